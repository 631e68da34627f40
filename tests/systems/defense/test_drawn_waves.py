"""Waves, bosses and affixes that the seed draws."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from components.defense.enemies import Enemy
from components.run.progress import Muster
from config.engine.diagnostics import ConfigError
from config.schemas.defense.answer import Answer
from ecs.foresight import fork
from ecs.session import Session
from headless.defense.bots.appraisal import crowd_of, firepower_of, shots_per_hp
from headless.defense.bots.merits import assayer_of
from systems.defense.answers import is_answer
from systems.defense.enemies.cohorts import fates_of
from systems.defense.outlook import battles_ahead, bosses
from systems.defense.plans import battle_plan, next_battle, plan_at
from systems.defense.towers.stats import stats_of
from systems.defense.waves.calling import CallWave
from systems.games import RULES, new_run
from systems.run.inventory import carried_towers
from systems.run.nodes import EnterNode, LeaveNode
from systems.run.starting import ChooseTheme
from tests.systems.defense.arena import ENEMY, ability, tables, tagged, wave

ENERGY = {"action": "energy", "amount": 5}
DIES = ability("dies", "spawned", {"action": "damage", "share": 1, "of": "full_health"})
LANDS = [
    {"theme_id": name, "display_name": name, "description": name, "hue": 0}
    for name in ("fen", "moor")
]


def kind(name, **fields):
    return {"enemy_id": name, "display_name": name, **ENEMY, "speed": 30, "base_damage": 0} | fields


def recruit(name, role="foot", cost=10, theme=None, **terms):
    return kind(name, in_waves={"role": role, "cost": cost} | terms, theme=theme)


def boss(name, theme=None, **terms):
    """It dies as it appears, since its arrival would end the run."""
    fields = {"theme": theme, "phases": [{"hp_share": 0.5}], "abilities": [DIES]}
    return kind(name, boss={"rule": "Big."} | terms, base_damage=None, **fields)


def formation(name, *ranks, **fields):
    """Each rank is a role and a share."""
    ranks = [{"role": role, "share": share, "seconds": 1} for role, share in ranks or [("foot", 1)]]
    return {"formation_id": name, "display_name": name, "ranks": ranks} | fields


def affix(name, **fields):
    return {"affix_id": name, "display_name": name} | fields


def drawn(enemies=(), formations=(), affixes=(), waves=({"budget": 100},), **changes):
    rows = {
        "defense_enemy": [kind("plain"), *(enemies or [recruit("pawn")])],
        "defense_formation": formations or [formation("file")],
        "defense_affix": affixes,
        "theme": LANDS,
    }
    others = {name: {"rows": list(each)} for name, each in rows.items()}
    return tables(waves=list(waves), others=others, **changes)


def plans(config, seeds=range(12), place=(1, 0), elite=False):
    world = new_run(config, "plain", 1).world
    for seed in seeds:
        world.put(Muster(seed))
        yield plan_at(world, config, place, elite)


def kinds_in(*some_plans):
    return {squad.enemy for plan in some_plans for each in plan.waves for squad in each.squads}


def fight(session):
    """Enter the next battle, and play it to its end with no tower."""
    assert session.send(EnterNode()) is None
    while session.world.in_node:
        session.send(CallWave())
        session.advance(60)


@cache
def campaign():
    """Two acts of a battle and a boss. The fen has two bosses, and the moor has one."""
    enemies = [recruit("pawn"), recruit("toad", theme="fen"), recruit("crow", theme="moor")]
    enemies += [boss("hag", "fen"), boss("eel", "fen"), boss("wolf", "moor")]
    return drawn(
        enemies,
        affixes=[affix("one"), affix("two", abilities=[ability("x", "leak", ENERGY)])],
        waves=[{"budget": 50}, {"budget": 30, "boss": True}],
        nodes=["battle", "boss"],
        mode={"levels": 2, "themes": ["fen", "moor"]},
        battle={"affixes": 1},
    )


def test_ranks_share_the_budget_and_the_last_spends_what_rounding_left():
    enemies = [recruit("ogre", "big", 40), recruit("rat", "small", 2)]
    [plan] = plans(drawn(enemies, [formation("mob", ("big", 2), ("small", 1))]), [0])
    # Two thirds of 100 buy 1.67 ogres, so two come. The 20 that are left buy ten rats.
    squads = [(each.enemy, each.count, each.gap_seconds) for each in plan.waves[0].squads]
    assert squads == [("ogre", 2, 1), ("rat", 10, 1 / 9)]


def test_a_budget_too_small_for_anyone_still_brings_one_beside_the_written_squads():
    [plan] = plans(drawn(waves=[wave(3) | {"budget": 1}]), [0])
    assert [(each.enemy, each.count) for each in plan.waves[0].squads] == [
        ("plain", 3),
        ("pawn", 1),
    ]


def test_an_enemy_comes_from_its_first_place_on_and_never_with_no_weight():
    late = recruit("late", first_depth=2), recruit("later", first_level=2, first_depth=1)
    config = drawn([recruit("pawn"), *late, recruit("never", weight=0)])
    met = {at: kinds_in(*plans(config, place=at)) for at in [(1, 1), (1, 2), (2, 0), (2, 1)]}
    assert met == {
        (1, 1): {"pawn"},
        (1, 2): {"pawn", "late"},
        (2, 0): {"pawn", "late"},
        (2, 1): {"pawn", "late", "later"},
    }


def test_a_battle_keeps_to_its_cast_and_has_every_formation_before_any_again():
    formations = [formation("a"), formation("b"), formation("c", first_wave=3)]
    formations += [formation("unfilled", ("wing", 1)), formation("escort", weight=0)]
    enemies = [recruit(name) for name in "pqrs"]
    config = drawn(enemies, formations, waves=[{"budget": 10}] * 6, battle={"kinds_per_role": 2})
    every = list(plans(config))
    assert (max(len(kinds_in(plan)) for plan in every), kinds_in(*every)) == (2, set("pqrs"))
    for plan in every:
        names = [each.formation.formation_id for each in plan.waves]
        assert (set(names[:2]), names[2], set(names[3:])) == ({"a", "b"}, "c", {"a", "b", "c"})


def test_a_land_has_its_own_enemies_and_bosses():
    assert kinds_in(*plans(campaign())) == {"pawn", "toad", "hag", "eel"}


def test_a_run_with_no_land_draws_from_all_bosses_and_meets_its_bosss_enemies():
    enemies = [recruit("pawn", weight=1), recruit("toad", theme="fen", weight=1000)]
    enemies += [boss("hag", "fen"), boss("wolf", "moor", escort="pack")]
    formations = [formation("file"), formation("pack", weight=0)]
    config = drawn(enemies, formations, waves=[{"budget": 10, "boss": True}])
    waves = [plan.waves[0] for plan in plans(config)]
    met = {(*(squad.enemy for squad in w.squads), w.formation.formation_id) for w in waves}
    assert met == {("hag", "toad", "file"), ("wolf", "pawn", "pack")}


def test_what_the_map_shows_is_what_comes_in_the_run_in_a_fork_and_after_a_save():
    config = campaign()
    session = new_run(config, "plain", 2)
    ahead, leader = battles_ahead(session.world, config)[0], bosses(session.world, config)["fen"]
    shown = {each.enemy: each.count for each in ahead.enemies}
    copies = fork(RULES, session.world, config, 99), Session(RULES, config, session.snapshot())
    for each in (*copies, session):
        fight(each)
        entered = Counter[str]()
        for _, name, fates in fates_of(each.world, config):
            entered[name] += fates.entered
        affixes = tuple(row.affix_id for row in battle_plan(each.world, config).affixes)
        assert (entered, entered[leader], affixes) == (shown, 1, ahead.affixes)


def test_the_next_act_is_drawn_as_it_begins_and_has_a_boss_that_was_not_met():
    config = campaign()
    session = new_run(config, "plain", 1)
    world, [first] = session.world, bosses(session.world, config).values()
    for _ in range(2):
        fight(session)
        last, unseen = battle_plan(world, config), next_battle(world, config)
        assert session.send(LeaveNode()) is None
    [other] = {"hag", "eel"} - {first}
    assert (unseen, bosses(world, config)) == (None, {"fen": other, "moor": "wolf"})
    session.send(ChooseTheme("moor"))
    assert (bosses(world, config), battle_plan(world, config)) == ({"moor": "wolf"}, last)
    assert Session(RULES, config, session.snapshot()).state_hash() == session.state_hash()


def test_a_boss_that_arrives_destroys_a_base_of_any_health():
    config = drawn(
        [boss("hag") | {"abilities": []}], waves=[{"boss": True}], battle={"base_health": 10**12}
    )
    fight(session := new_run(config, "plain", 1))
    assert session.outcome == "lost"


def test_tables_that_leave_nothing_to_the_seed_take_nothing_from_it():
    world = new_run(tables(), "plain", 1).world
    assert (world.has(Muster), world.rng.counters["muster"]) == (False, 0)


def test_affixes_change_every_enemy_and_an_elite_has_one_more():
    numbers = {"speed_percent": 50, "armour": 3, "shield_hits": 2, "hp_multiplier": 2}
    affixes = [
        affix("tough", resist={"fire": 0.4, "ice": 0.4, "poison": 0.4}, **numbers),
        affix("rich", abilities=[ability("pays", "spawned", ENERGY)]),
    ]
    pawn = recruit("pawn") | {"speed": 2, "armour": 1, "resist": {"fire": -0.5, "ice": 0.6}}
    config = drawn([pawn], affixes=affixes, nodes=["elite"], battle={"affixes": 1})
    rank = config.feature_rules.elite
    assert {tuple(e.affix_id for e in p.affixes) for p in plans(config)} == {("tough",), ("rich",)}
    session = new_run(config, "plain", 1)
    session.send(EnterNode())
    session.send(CallWave())
    session.advance(1)
    plan, [enemy] = battle_plan(session.world, config), session.world.pool(Enemy)
    row = plan.enemies["pawn"]
    assert (rank.affixes, plan.abilities, row.armour) == (1, ("pays",), 4)
    assert (enemy.pace, enemy.shield_hits, enemy.hp) == (3 / 30, 2, 200 * rank.hp_multiplier)
    assert dict(row.resist) == {"physical": 0, "fire": -0.5, "ice": 0.6, "poison": 0.4}


def test_a_tower_answers_a_boss_by_any_one_of_its_traits_and_the_expert_counts_that():
    hag = boss("hag", answered_by={"applies": ["slow"]})
    config = drawn([recruit("pawn"), hag], waves=[wave(), {"boss": True}], tower=tagged("ice"))
    world = new_run(config, "plain", 1).world
    stats = stats_of(config, carried_towers(world)[0])  # fires one bullet, up to four cells
    met = [{"range_cells": 4}, {"attacks": ["bullet"]}, {"applies": ["slow"], "pellets": 2}]
    unmet = [{"range_cells": 4.1}, {"attacks": ["laser"]}, {"applies": ["burn"]}, {"pellets": 2}]
    unmet += [{"ignores_shields": True}, {"armour_piercing": 0.1}, {}]
    assert [each for each in met + unmet if is_answer(stats, Answer(**each))] == met
    plan, shot = next_battle(world, config), firepower_of(assayer_of(config), stats)[0]
    shots = [
        shots_per_hp(crowd_of(config, p, 0, 1), shot) for p in (plan, replace(plan, boss=None))
    ]
    assert shots[0] < shots[1]


SPLITS = ability("splits", "death", {"action": "summon", "enemy": "plain", "count": 10})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"waves": [{}]}, "this wave brings no enemy"),
        ({"waves": [{"boss": True}]}, "no enemy is a boss"),
        ({"enemies": [recruit("pawn"), kind("hag", boss={"rule": "Big."})]}, "needs a phase"),
        ({"enemies": [recruit("pawn") | {"base_damage": None}]}, "base_damage is missing"),
        ({"enemies": [recruit("toad", theme="fen")]}, "no formation suits this wave"),
        ({"formations": [formation("late", first_wave=2)]}, "no formation suits this wave"),
        (  # 100,000 families of 11, and 8 ranks' rounding
            {
                "enemies": [recruit("pawn", cost=1) | {"abilities": [SPLITS]}],
                "waves": [{"budget": 100_000}],
            },
            "this wave can have 1,100,088 enemies",
        ),
        (
            {
                "enemies": [recruit("pawn", cost=1)],
                "waves": [{"budget": 100_000}] * 101,
                "battle": {"rest_seconds": 0},
            },
            "10,100,808 enemies alive at once",
        ),
    ],
)
def test_tables_from_which_no_wave_or_too_large_a_one_could_be_drawn_are_refused(changes, message):
    with pytest.raises(ConfigError) as refusal:
        drawn(**changes)
    [found] = refusal.value.diagnostics
    assert message in found.message
