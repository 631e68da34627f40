"""The four tricks, shields and company. The hero strikes for 6; a foe has 900 health, and 10."""

import pytest

from components.run.progress import Run
from components.sweep.log import Deed
from config.api import ConfigError
from config.schemas.sweep.enemy import MOST_FOUGHT
from ecs.api import Outcome
from headless.sweep import bots
from render.sweep.standing import standing_of
from render.sweep.wording import describe_step
from systems.sweep.board.digging import Dig
from systems.sweep.combat.forecast import forecast
from systems.sweep.combat.settlement import EndRound, Target
from tests.systems.sweep.den import Den, digs, flags, tables

END = EndRound()
IMP = {"enemy_id": "imp", "hp": 5, "atk": 2, "heavy_multiplier": 4, "pattern": ["heavy", "attack"]}


def with_imps(**enemy):
    return Den(enemy=enemy, bestiary=[IMP])


def test_a_guard_shields_the_weakest_enemy_against_one_strike():
    den = Den(enemy={"unit_count": 2, "pattern": ["guard", "charge"], "guard_shield": 4})
    den.play(Target(1), END)
    assert ([foe.shield for foe in den.foes], den.taken) == ([0, 2 * 4], 0)
    assert forecast(den.world, den.config).dealt == 0
    assert den.play(END).dealt == [0, 6]
    assert den.play(END).dealt == [0, 6 + 6]  # the 2 that were left have faded


def test_what_passes_a_shield_takes_health():
    den = Den(enemy={"pattern": ["guard"], "guard_shield": 7}).play(END, *digs(3), END)
    assert den.dealt == [6 + (6 + 3 - 7)]
    crush = next(step for step in den.steps if step.deed is Deed.DAMAGE_A)
    assert describe_step(den.config, crush, den.kinds) == "Crush on Foe: 3 (1 blocked)"


def test_a_boost_strengthens_those_who_strike_after_it_and_the_forecast_knows():
    den = with_imps(pattern=["boost"], boost_attack=3, escort=["imp"])
    assert forecast(den.world, den.config).taken == (2 + 3) * 4
    assert den.play(END, END).taken == (2 + 3) * 4 + (2 + 3 + 3)


def test_a_hinder_takes_points_from_the_next_round_alone():
    den = Den(enemy={"unit_count": 2, "pattern": ["hinder", "attack"], "hinder_points": 3})
    assert [den.play(END).round.action_points for _ in range(2)] == [8 - 2 * 3, 8]


def test_the_summoned_begin_their_pattern_in_the_next_round_and_three_stand_at_most():
    den = with_imps(pattern=["summon"], summons="imp")
    assert [den.play(END).taken for _ in range(4)] == [0, 8, 8 + 2 + 8, 18 + 8 + 2]
    assert [foe.full_hp for foe in den.foes] == [900, 5, 5]


def test_a_summoned_enemy_takes_a_new_number_and_the_card_of_a_fallen_one():
    den = with_imps(pattern=["summon"], summons="imp", escort=["imp", "imp"])
    standing = standing_of(den.play(Target(1)).world, den.config)
    [arrival] = standing.forecast.abilities
    assert describe_step(den.config, arrival, standing.kinds) == "Foe brings Imp 3"
    assert standing_of(den.play(END).world, den.config).on_cards == [0, 2, 3]


def test_a_kind_that_summons_itself_runs_out():
    den = Den(enemy={"pattern": ["summon"], "hp": 7})
    while den.world.in_node:
        den.play(END)
    assert (len(den.foes), den.world.single(Run).outcome) == (MOST_FOUGHT, Outcome.WON)


@pytest.mark.parametrize("trick", ["guard", "boost", "hinder", "summon"])
def test_weakening_an_enemy_foils_its_trick(trick):
    den = Den(enemy={"pattern": [trick]}).play(*flags(3), END)
    [foe] = den.foes
    assert (foe.shield, foe.atk, den.round.action_points) == (0, 10, 8)
    assert Deed.FOIL in {step.deed for step in den.steps}


def test_an_ambush_lands_on_a_trick_too():
    assert Den(enemy={"pattern": ["guard"]}).play(Dig((0, 0)), END).taken == 2


def test_each_of_a_mixed_band_has_its_own_armour_and_only_the_leader_its_rank():
    difficulty, imp = {"elite_hp_multiplier": 2}, IMP | {"hp": 50, "armor_type": "b"}
    den = Den(
        nodes=["delve_elite"], enemy={"escort": ["imp"]}, bestiary=[imp], difficulty=difficulty
    )
    assert [foe.full_hp for foe in den.foes] == [1800, 50]
    assert den.play(*digs(4), END, Target(1), *map(Dig, [(4, 1), (5, 1)]), END).dealt == [10, 6 + 3]


def test_an_escort_must_leave_room():
    with pytest.raises(ConfigError, match="there could be 4 enemies"):
        tables(enemy={"unit_count_max": 3, "escort": ["imp"]}, bestiary=[IMP])


def test_the_expert_kills_the_one_whose_blow_is_about_to_fall():
    den = with_imps(pattern=["charge"], hp=4, escort=["imp"])
    den.round.action_points = 0
    assert bots.expert(den.world, den.config) == Target(1)
