import math

import pytest

from components.defense.enemies import Enemy
from components.defense.terrain import Volcano
from components.defense.towers import Armoury
from config.schemas import Config
from ecs.session import Session
from systems.defense.events import Erupted, Killed
from systems.defense.waves.calling import CallWave
from systems.games import new_run
from systems.product import PRODUCT
from systems.run.nodes import EnterNode
from tests.pinned import v1_tables
from tests.systems.defense.arena import (
    FEATURE_MODULES,
    LASER,
    LATER_TAGS,
    TAGS,
    Arena,
    tagged,
    wave,
)
from tests.systems.defense.lands import SLOPES, land, mountain, pour, volcano


def weapon(arena, tower):
    return arena.world.single(Armoury).weapons[tower.weapon]


def test_heat_changes_each_parts_own_stats_and_lava_doubles_that():
    arena = volcano(
        muzzle={"heat_percent": 20}, bearing={"heat_percent": -25}, base={"heat_percent": 50}
    )
    cool, hot = arena.tower(3), arena.tower(4)
    pour(arena, 5, 0, radius=1)
    stats = [weapon(arena, each) for each in (cool, hot, arena.tower(5))]
    assert [(each.damage, each.reach, each.reload_ticks) for each in stats] == [
        (12, 3, 20),
        (14, 2, 15),
        (14, 2, 15),
    ]
    pour(arena, 3, 0)
    assert [weapon(arena, each).damage for each in (cool, hot)] == [14, 12]


def test_without_a_volcano_heat_counts_for_nothing():
    arena = land({}, muzzle={"heat_percent": 20})
    assert weapon(arena, arena.tower()).damage == 10


def test_an_eruption_is_announced_and_comes_where_it_was_said_to():
    arena = volcano()
    assert arena.run(200, Erupted) == [], "not before the first wave"
    arena.send(CallWave())
    arena.run(29)
    assert not arena.world.has(Volcano)
    arena.run(1)
    state = arena.world.single(Volcano)
    announced = list(state.coming)
    assert (len(announced) in (4, 5), state.lava) == (True, [])
    copy = Session(PRODUCT.rules, arena.session.config, arena.session.snapshot())
    assert (arena.run(30, Erupted), state.lava, state.coming) == ([30], announced, [])
    for _ in range(30):
        copy.step()
    assert copy.state_hash() == arena.session.state_hash()


@pytest.mark.parametrize(("abilities", "stride"), [([], 0.1), (["cinder_on_lava"], 0.22)])
def test_some_enemies_run_faster_on_lava(abilities, stride):
    arena = volcano(enemy={"abilities": abilities})
    pour(arena, 5, 1)
    on, off = arena.enemy(5.1, pace=0.1), arena.enemy(8.1, pace=0.1)
    arena.run(1)
    assert (on.x, off.x) == pytest.approx((5.1 + stride, 8.2))


@pytest.mark.parametrize(("own", "damage"), [(0, 5), (0.75, 2.5), (-0.5, 15)])
def test_all_but_those_weak_to_it_resist_fire(own, damage):
    arena = volcano(muzzle=LASER, enemy={"resist": {"fire": own}})
    _, enemy = arena.tower(), arena.enemy(10.5)
    arena.run(1)
    assert enemy.hp == 100 - damage


def test_a_stand_in_takes_over_anothers_squads_in_its_theme_alone():
    stands_in = {"stands_in": {"theme": "land", "enemy": "minion"}}
    arena = land({}, enemy=stands_in, waves=[wave(1, enemy="minion")])
    arena.send(CallWave())
    arena.run(1)
    assert arena.world.pool(Enemy)["hp"].tolist() == [100]


@pytest.mark.parametrize(
    ("tower_height", "flies", "reach"),
    [
        (4, False, 4),
        (5, False, 5),
        (6, False, 6),
        (9, False, 6),
        (3, False, 3),
        (0, False, 2),
        (6, True, 4),
        (0, True, 4),
    ],
)
def test_range_grows_downhill_and_shrinks_uphill_but_not_for_flyers(tower_height, flies, reach):
    for beyond, damage in ((0, 10), (0.001, 0)):
        heights = ["4" * 20, "4" * 20, "4" * 5 + str(tower_height) + "4" * 14]
        arena = mountain(heights, muzzle=LASER, enemy={"abilities": ["flies"] * flies})
        arena.tower(5, y=2)
        enemy = arena.enemy(5.5 + reach + beyond - 0.1, y=2.5)
        arena.run(1)
        assert enemy.hp == 100 - damage


@pytest.mark.parametrize(
    ("step", "flies", "stride"),
    [
        ("44", False, 0.1),
        ("43", False, 0.12),
        ("90", False, 0.14),
        ("45", False, 0.08),
        ("09", False, 0.06),
        ("90", True, 0.1),
    ],
)
def test_walkers_hurry_downhill_and_toil_uphill(step, flies, stride):
    arena = mountain(
        ["0" * 20, "0" * 5 + step + "0" * 13, "0" * 20], enemy={"abilities": ["flies"] * flies}
    )
    enemy = arena.enemy(5.6)
    arena.run(1)
    assert enemy.x == pytest.approx(5.6 + stride)


@pytest.mark.parametrize(
    ("tower_y", "traits", "deaths"),
    [
        (0, {}, 1),
        (2, {}, 0),
        (0, {"abilities": ["flies"]}, 0),
        (0, {"abilities": ["steadfast"]}, 0),
    ],
)
def test_a_walker_knocked_toward_a_cliff_dies(tower_y, traits, deaths):
    layout = ["o" * 20, "S" + "#" * 18 + "B", "o" * 10 + "o" * tower_y + "v" * (10 - tower_y)]
    arena = Arena(
        layout=layout, tags=TAGS | LATER_TAGS, tower=tagged("knock"), muzzle=LASER, enemy=traits
    )
    tower, before = arena.tower(10, tower_y), arena.energy
    arena.enemy(10.5)
    assert len(arena.run(1, Killed)) == deaths
    assert (arena.dealt(tower)["knock"], arena.energy - before) == (90 * deaths, 7 * deaths)


@pytest.mark.parametrize("crowd", [0, 60])
def test_a_tower_reaches_further_downhill_however_many_enemies_there_are(crowd):
    arena = mountain(["1" * 20, "0" * 20, "0" * 20])
    tower = arena.tower(10, reload_ticks=99)
    for _ in range(crowd):
        arena.enemy(1.5)
    reach = 4 * (1 + SLOPES["range_percent"] / 100)
    across = math.sqrt(reach * reach - 1)
    edge = 10.5 + across - 0.1  # they walk that far before the tower looks
    near, _ = arena.enemy(edge - 0.01), arena.enemy(edge + 0.01)
    arena.run(1)
    assert tower.target == near.id


@pytest.mark.parametrize(("mode", "theme", "battle"), [(100, 100, 1000), (0.01, 0.01, 0.01)])
def test_multipliers_at_the_ends_of_their_ranges_are_played_in_full(mode, theme, battle):
    arena = land(
        {"hp_multiplier": theme},
        nodes=["elite"],
        mode={"hp_multiplier": mode},
        battle={"hp_multiplier": battle, "gold": 1_000_000},
    )
    arena.send(CallWave())
    arena.run(1)
    elite = arena.session.config.feature_rules.elite
    [enemy] = arena.world.pool(Enemy)
    assert enemy.hp == pytest.approx(100 * mode * theme * battle * elite.hp_multiplier)


def test_a_battle_that_uses_no_feature_schedules_no_system_of_any():
    session = new_run(Config.from_data(v1_tables()), "defense", 1)
    session.send(EnterNode())
    modules = {system.__module__ for system in session.systems}
    assert modules.isdisjoint(each.__name__ for each in FEATURE_MODULES)
