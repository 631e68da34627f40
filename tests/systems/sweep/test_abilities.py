"""Abilities in a fight. The hero has 500 health and strikes for 6; a foe has 900, and 10."""

import random

import pytest

from components.run.progress import Run
from components.sweep.fight import HERO
from components.sweep.log import Deed, Step
from config.api import ConfigError, describe
from config.engine.player.settings import SETTINGS
from config.engine.schema.table import rules_of
from config.schemas.sweep.abilities import SweepAbilityRow
from config.schemas.sweep.board import Ground
from config.schemas.sweep.enemy import Beat
from ecs.api import Outcome, read_save, write_save
from headless.sweep import bots
from render.sweep.wording import describe_step, is_blow
from systems.product import PRODUCT
from systems.sweep.abilities.counts import Count
from systems.sweep.board.digging import Dig
from systems.sweep.board.flags import Flag
from systems.sweep.combat.fighters import body
from systems.sweep.combat.forecast import forecast
from systems.sweep.combat.rewards import UseItem
from systems.sweep.combat.settlement import EndRound
from systems.sweep.combat.stats import FightStat, Waiver
from tests.systems.sweep.den import SHIPPED, Den, digs, flags, tables
from tests.systems.sweep.holders import ON_TARGET, ability, den, holding
from tests.taught import taught

END, MISFLAG, MINE = EndRound(), Flag((1, 0)), Dig((0, 0))


def test_the_manuals_enemy_heals_for_a_wrong_flag_and_not_for_a_mine():
    fight = den(foe=["gloat"]).play(END, END, MISFLAG, END)
    assert fight.dealt == [3 * 6 - 5]
    healed = next(step for step in fight.steps if step.deed is Deed.HEAL)
    assert describe_step(fight.config, healed, fight.kinds) == ("Gloat heals Foe: 5")
    assert fight.play(MINE, END).dealt == [4 * 6 - 5]
    assert den(foe=["gloat"]).play(MISFLAG, END).dealt == [6]  # it was at full health


def test_the_manuals_settings_give_the_first_goblins_and_the_hero_their_abilities():
    config = taught()
    assert config.enemy.resolve(1, 0).abilities == ("gloat", "vengeance")
    assert config.hero.abilities == ("surveyor",)


def test_every_third_right_flag_counts_across_rounds_and_strikes_all():
    fight = den(hero=["surveyor"], enemy={"unit_count": 2}).play(*flags(2), END)
    assert fight.dealt == [6 + 2 * 2, 0]
    assert fight.play(*flags(1, first=2), END).dealt == [10 + 4 + 6 + 2, 4]


def test_the_survivors_avenge_a_comrade_in_the_same_round():
    assert den(foe=["vengeance"], enemy={"unit_count": 3, "hp": 6}).play(END).taken == 2 * (10 + 3)


def test_thorns_answer_an_attack_once_and_never_each_other():
    thorns = ability("was_hit", "damage", ON_TARGET, amount=2)
    fight = den(hero=[thorns], foe=[thorns]).play(*flags(1), *digs(1), END)
    assert (fight.dealt, fight.taken) == ([6 + 1 + 2 + 2], 2 + 10)


def test_a_hero_who_falls_with_the_last_enemy_has_lost():
    fight = den(foe=[ability("death", "damage", ON_TARGET, amount=500)], enemy={"hp": 6})
    outlook = forecast(fight.world, fight.config)
    assert (outlook.kills, outlook.wins, outlook.taken) == (True, False, 500)
    assert fight.play(END).world.single(Run).outcome is Outcome.LOST


def test_nobody_falls_before_the_first_move():
    fight = den(hero=[ability("round_starts", "damage", {"who": "enemies"}, amount=999)])
    assert fight.dealt == [899]
    assert fight.play(END).world.single(Run).outcome is Outcome.WON


def test_a_reward_acts_after_its_own_effect():
    hex_ = ability(
        "used", "apply", ON_TARGET, [{"health_below": 1, "of": "target"}], status="weaken"
    )
    fight = den(knife=[hex_])
    fight.pack.items["knife_t1"] = 1
    assert fight.play(UseItem("knife_t1")).dealt == [8]
    assert fight.statuses(0) == [("weaken", 1, 1)]


def test_points_are_given_and_taken_as_far_as_there_are_any():
    gift = ability({"event": "dig", "every": 2}, "give_points", amount=1)
    toll = ability({"event": "mistake", "kind": "mine"}, "give_points", ON_TARGET, amount=-32)
    fight = den(hero=[gift], foe=[toll]).play(*digs(4))
    assert fight.round.action_points == 8 - 4 + 2
    assert fight.play(MINE).round.action_points == 0


def test_an_enemy_can_strip_a_status_before_the_next_round():
    strip = ability(
        "hit",
        "remove",
        ON_TARGET,
        [{"has_status": "attack_up", "of": "target"}],
        status="attack_up",
    )
    assert den(foe=[strip]).give("attack_up").play(END, END).dealt == [9 + 6]


def test_only_a_perfect_clear_sets_off_what_asks_for_one():
    bonus = ability({"event": "board_cleared", "perfect": True}, "damage", ON_TARGET, amount=100)
    config, board = holding(hero=[bonus]), ["*.", "oo"]
    assert Den(board, config=config).play(Dig((1, 0))).dealt == [2 * 10 + 100]
    assert Den(board, config=config).play(MINE, Dig((1, 0))).dealt == [10]


def test_the_ambush_is_a_row_that_a_designer_can_take_out():
    assert Den(settlement={"abilities": []}).play(MINE, END).taken == 10
    assert Den().play(MINE, END).taken == 10 + 2


def test_the_forecast_owns_up_to_chance_and_changes_nothing():
    lunge = ability("hit", "damage", ON_TARGET, [{"chance": 0.99}], amount=7)
    fight = den(foe=[lunge])
    before, outlook = fight.session.state_hash(), forecast(fight.world, fight.config)
    assert (outlook.taken, outlook.is_certain, fight.session.state_hash()) == (10, False, before)
    assert fight.play(END).taken == 10 + 7


def test_the_forecast_takes_a_wrong_flag_to_be_right():
    fights = [
        den(hero=["surveyor"], foe=["gloat"]).play(*flags(2), last)
        for last in (MISFLAG, Flag((4, 0)))
    ]
    wrong, right = (forecast(each.world, each.config) for each in fights)
    assert wrong == right
    assert right.dealt == 4 + 6 + 3 * 2


@pytest.mark.parametrize(
    ("holders", "told"),
    [
        ({"hero": [ability("death", "heal", amount=1)]}, "happens only to an enemy"),
        ({"foe": [ability("used", "heal", ON_TARGET, amount=1)]}, "happens only to a reward"),
        ({"foe": [ability("hit", "apply", status="attack_up")]}, "is a status of a hero"),
        ({"hero": [ability("hit", "give_points", amount=1)]}, "too late for points"),
        ({"knife": [ability("used", "heal", amount=1)]}, "say whom it is for with `to`"),
    ],
)
def test_an_ability_that_could_do_nothing_is_refused(holders, told):
    with pytest.raises(ConfigError, match=told):
        holding(**holders)


@pytest.mark.parametrize(
    ("language", "told"),
    [
        ("en", "On each wrong flag: heals itself by 5."),
        ("zh", "每次插错旗时\N{FULLWIDTH COLON}为自身恢复5生命。"),
    ],
)
def test_a_row_is_worded_for_its_holder(language, told, monkeypatch):
    monkeypatch.setattr(SETTINGS, "language", language)
    assert describe(taught().sweep_ability["gloat"], taught(), ("enemy",)) == told


def random_tables(seed):
    """Tables with three abilities for each side, of any words that the check accepts together."""
    chance, config = random.Random(seed), tables()
    statuses = [row["effect_id"] for row in SHIPPED["status_effect"]["rows"]]

    def word(field):
        kind = chance.choice(list(SweepAbilityRow.words_for(field).values()))
        values = {"amount": chance.randint(-3, 12), "every": chance.choice([1, 1, 2])}
        values |= dict.fromkeys(("status", "has_status"), chance.choice(statuses))
        values |= {"chance": 0.5, "health_below": 0.9, "unless": chance.random() < 0.3}
        values |= {"add": chance.randint(-2, 2), "times": 2, "share": 0.5, "item": "knife_t1"}
        values |= {
            "stat": chance.choice([*FightStat]),
            "rule": chance.choice([*Waiver]),
            "damage": "a",
        }
        values |= {
            "count": 2 if field == "do" else chance.choice([*Count]),
            "per": chance.choice([None, None, Count.FLAGS]),
        }
        values |= dict.fromkeys(("variation", "ground", "board_has"), chance.choice([*Ground]))
        values |= {"cells": 3} if field == "do" else {"ground": None}
        values[kind.named_by] = kind.word
        return {name: value for name, value in values.items() if name in kind.model_fields}

    def row(role):
        while True:
            data = {"when": word("when"), "to": word("to"), "do": [word("do")]}
            data["only_if"] = [word("only_if")] * (chance.random() < 0.3)
            try:
                made = SweepAbilityRow.model_validate(data | {"ability_id": "a"})
            except ValueError:
                continue
            is_sound = not any(any(rule(made, config)) for rule in rules_of(type(made), "section"))
            if is_sound and made.role_among((role,)) and not made.why_not_for(role, config):
                return data

    hero, foe = ([row(role) for _ in range(3)] for role in ("hero", "enemy"))
    pattern = chance.choices([*Beat], k=3)
    return holding(hero, foe, enemy={"unit_count": 3, "hp": 40, "pattern": pattern})


@pytest.mark.parametrize("seed", range(12))
def test_with_random_abilities_the_forecast_comes_true_and_all_health_is_accounted_for(seed):
    config = random_tables(seed)
    fight = Den(board=None, seed=seed, config=config)
    world = fight.world
    assert all(describe(row, config) for row in config.sweep_ability.values())
    while world.in_node and fight.round.number < 30:
        command, outlook = bots.expert(world, config), forecast(world, config)
        before = {who: body(world, who).hp for who in range(HERO, len(fight.foes))}
        health = dict(before)
        for step in fight.play(command).world.events.of(Step):
            if step.deed in (Deed.HEAL, Deed.REVIVE):
                health[step.who] += step.amount
            elif step.deed is Deed.ARRIVE:
                health[step.who] = 40
            elif is_blow(step):
                health[step.who] = max(health[step.who] - step.amount + step.blocked, 0)
        assert health == {who: body(world, who).hp for who in range(HERO, len(fight.foes))}
        if command == END and outlook.is_certain:
            assert outlook.taken == max(before[HERO] - health[HERO], 0)
            assert outlook.kills == (not health[outlook.target])
            assert outlook.wins == (world.single(Run).outcome is Outcome.WON)


def test_a_count_of_occasions_is_saved(tmp_path):
    fight = den(hero=["surveyor"]).play(*flags(2), END)
    write_save(tmp_path / "save", fight.session)
    loaded = read_save(tmp_path / "save", PRODUCT.rules)
    assert [loaded.send(each) for each in (*flags(1, first=2), END)] == [None, None]
    assert body(loaded.world, 0).hp == 900 - (6 + 2 * 2) - (4 + 6 + 2)
