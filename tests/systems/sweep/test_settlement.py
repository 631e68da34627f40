"""The hero's attack is 6, and an enemy's 10. Each value is worked out from the rule."""

import pytest

from components.run.progress import Run
from components.sweep.board import Mark
from components.sweep.fight import HERO
from components.sweep.log import Segment, Source, Step
from config.schemas.sweep.settlement import SourceLabels
from ecs.game import Outcome
from render.sweep.wording import describe_status, describe_step
from systems.sweep.board.digging import Dig
from systems.sweep.board.flags import Flag, Pull
from systems.sweep.combat.forecast import forecast
from systems.sweep.combat.settlement import EndRound, Target
from systems.sweep.combat.statuses import statuses_of
from tests.systems.sweep.den import Den, digs, flags

END = EndRound()
WRONG_FLAGS = [Flag((x, 1)) for x in range(6)]


@pytest.mark.parametrize(("armour", "a", "b"), [("none", 4, 4), ("a", 2, 6), ("b", 6, 2)])
def test_the_usual_armour_matrix(armour, a, b):
    den = Den(enemy={"armor_type": armour}).play(*digs(4), *flags(2), END)
    assert (den.blows(), den.dealt) == ({"base": 6, "damage_a": a, "damage_b": b}, [6 + a + b])


@pytest.mark.parametrize(("column", "armour"), [(0, "none"), (1, "a"), (2, "b")])
def test_each_cell_of_the_matrix_is_its_own(column, armour):
    matrix = {
        line: {name: 100 * (3 * y + x + 1) for x, name in enumerate(["none", "a", "b"])}
        for y, line in enumerate(["base", "dmg_a", "dmg_b"])
    }
    den = Den(enemy={"armor_type": armour}, settlement={"armor_effectiveness": matrix})
    blows = den.play(*digs(1), *flags(1), END).blows()
    assert blows == {"base": 6 * (column + 1), "damage_a": column + 4, "damage_b": 2 * (column + 7)}


def test_each_component_is_floored_apart_and_only_once():
    den = Den(enemy={"armor_type": "a"}, hero={"atk": 7}, settlement={"damage_b_per_flag": 5})
    den.give("attack_up").play(*digs(3), *flags(1), END)
    # 10.5, 2.25 and 11.25. Floored together they make 24; floored at each factor, B is 10.
    assert (den.blows(), den.dealt) == ({"base": 10, "damage_a": 2, "damage_b": 11}, [23])


@pytest.mark.parametrize(
    ("magnitude", "stacks", "base"), [(40, 2, 10), (40, 3, 12), (-40, 2, 1), (-40, 3, 0)]
)
def test_the_offence_pool_is_clamped_at_both_ends(magnitude, stacks, base):
    den = Den(attack_up={"magnitude": magnitude, "max_stack": 9}).give("attack_up", stacks)
    assert den.play(END).dealt == [base]


@pytest.mark.parametrize(("magnitude", "stacks", "taken"), [(-30, 2, 4), (-30, 4, 0), (70, 2, 20)])
def test_the_defence_pool_is_clamped_at_both_ends(magnitude, stacks, taken):
    den = Den(defense_up={"magnitude": magnitude, "max_stack": 9}).give("defense_up", stacks)
    assert den.play(END).taken == taken


def test_an_enemy_plays_its_pattern_in_a_loop():
    den = Den(enemy={"pattern": ["attack", "charge", "heavy"]})
    assert [den.play(END).taken for _ in range(4)] == [10, 10, 40, 50]


def test_output_and_defence_multiply_before_the_floor_and_ambush_comes_after():
    den = Den(enemy={"pattern": ["heavy"]}).give("defense_up").give("weaken", who=0)
    assert den.give("ambush", 2, who=0).play(END).taken == 30 * 35 * 70 // 10_000 + 2 * 2 == 11
    beat = next(step for step in den.steps if step.segment is Segment.ENEMY)
    assert describe_step(den.config, beat, den.kinds) == (
        "Foe strikes hard: 30 × 35% power × 70% guard + 4 ambush = 11"
    )


@pytest.mark.parametrize(
    ("policy", "after", "blows"),
    [
        ("stack", [(2, 2)], [9, 12, 12, 6]),
        ("refresh", [(1, 2)], [9, 9, 9, 6]),
        ("independent", [(1, 1), (2, 2)], [9, 12, 12, 6]),
    ],
)
def test_each_stack_policy(policy, after, blows):
    den = Den(attack_up={"stack_policy": policy}).give("attack_up")
    dealt = [den.play(END).blows()["base"]]
    assert [each[1:] for each in den.give("attack_up", 2).statuses()] == after
    assert dealt + [den.play(END).blows()["base"] for _ in range(3)] == blows


def test_independent_copies_end_one_by_one():
    den = Den(attack_up={"stack_policy": "independent", "max_stack": 1}).give("attack_up").play(END)
    assert [den.give("attack_up").play(END).blows()["base"], den.play(END).blows()["base"]] == [
        12,
        9,
    ]


@pytest.mark.parametrize(("cap", "stacks"), [(4, 4), (6, 6), (16, 7), (0, 0)])
def test_mistakes_give_ambush_up_to_the_rounds_cap_on_any_beat(cap, stacks):
    den = Den(enemy={"advantage_per_round_cap": cap, "pattern": ["charge"]})
    assert den.play(Dig((0, 0)), *WRONG_FLAGS, END).taken == 2 * stacks
    assert den.play(Dig((2, 0)), END).taken == 2 * stacks + 2 * bool(cap)


def test_ambush_goes_to_the_first_living_enemy_whatever_the_target():
    den = Den(enemy={"unit_count": 3})
    den.foes[0].hp = 0
    den.play(Target(2), Dig((0, 0)))
    assert [den.statuses(number) for number in range(3)] == [[], [("ambush", 1, 1)], []]


def test_a_mine_charges_once_however_often_it_is_flagged():
    mine = (0, 0)
    den = Den().play(Flag(mine), Pull(mine), Flag(mine), Pull(mine), Flag(mine), END)
    assert den.blows()["damage_b"] == 2
    assert den.reason(Pull(mine)) == "locked"
    assert den.reason(Flag(mine)) == "not_closed"
    assert den.play(END).dealt == [6 + 2 + 6]


def test_a_wrong_flag_is_removed_and_leaves_its_cell_known_safe():
    den = Den().play(Flag((0, 1)), END)
    assert (den.cells.marks[1, 0], den.cells.flawless, den.dealt) == (Mark.SAFE, False, [6])
    assert den.play(Dig((0, 1))).round.damage_a == 1


@pytest.mark.parametrize(
    ("moves", "taken"),
    [
        (flags(3), 3),
        (flags(2), 10),
        ([*flags(3), Flag((0, 1))], 12),
        ([*flags(3), Dig((8, 0))], 12),
    ],
)
def test_three_new_locks_and_no_mistake_weaken(moves, taken):
    assert Den().play(*moves, END).taken == taken


@pytest.mark.parametrize(("immune", "beats"), [(1, [3, 10, 3]), (0, [3, 3, 3]), (2, [3, 10, 10])])
def test_a_weakened_target_is_then_immune(immune, beats):
    den = Den(settlement={"weaken_flags": 2, "weaken_immune_rounds": immune})
    totals = [0] + [den.play(*flags(2, first), END).taken for first in (0, 2, 4)]
    assert [totals[n + 1] - totals[n] for n in range(3)] == beats


def test_the_hero_strikes_first_and_only_the_target_which_then_does_not_strike():
    den = Den(enemy={"unit_count": 3, "hp": 7}).play(Target(1), *digs(5), END)
    assert (den.dealt, den.taken) == ([0, 7, 0], 20)
    assert den.play(END).dealt == [6, 7, 0]


def test_the_hero_falls_at_0():
    den = Den(hero={"max_hp": 20}).play(END)
    assert den.world.single(Run).outcome is None
    assert den.play(END).world.single(Run).outcome == Outcome.LOST


def test_steps_come_in_the_tables_order_each_with_a_label():
    den = Den().play(*flags(1), Flag((0, 1)), END)
    steps = den.world.events.of(Step)
    assert steps == den.steps
    assert list(dict.fromkeys(step.segment for step in steps)) == [
        "action",
        *den.config.settlement.segment_order,
    ]
    assert {step.source for step in steps} == {
        None,
        "flag_hit",
        "flag_miss",
        "hero_attack",
        "enemy_action",
    }
    assert set(Source) == SourceLabels.model_fields.keys()


@pytest.mark.parametrize("hp", [900, 12])
@pytest.mark.parametrize(
    "moves", [[], flags(3), [*digs(3), *flags(2)], [Dig((0, 0)), *flags(3, 1)]]
)
def test_the_forecast_comes_true_when_the_flags_are_right(hp, moves):
    den = Den(enemy={"unit_count": 2, "hp": hp, "armor_type": "b"}).give("defense_up").play(*moves)
    outlook = forecast(den.world, den.config)
    den.play(END)
    assert den.taken == outlook.taken
    assert den.dealt[0] == min(outlook.dealt, hp)
    assert (not den.foes[0].hp) == outlook.kills


def test_the_forecast_gives_the_beat_of_a_target_that_it_expects_to_kill():
    den = Den(enemy={"hp": 6}).give("defense_up").play(Dig((0, 0)))
    outlook = forecast(den.world, den.config)
    assert (outlook.wins, outlook.taken, outlook.beats[0].damage) == (True, 0, 7 + 2)


def test_a_tooltip_turns_a_percent_into_damage_by_the_reference_blow():
    den = Den().give("defense_up", 2)
    assert "-60% to the damage that you take: a blow of 12 becomes 4" in describe_status(
        den.config, statuses_of(den.world, HERO)
    )
