"""Blocking, endless waves and items."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.defense.battle import Base, Overtime, Waves
from components.defense.enemies import Enemy, Squad
from components.defense.terrain import NO_WAY, FlowField, Obstacles
from components.defense.towers import Tower
from components.run.inventory import Purse, Satchel
from components.run.progress import Run
from components.run.visits import Spoils
from ecs.session import Session
from systems.defense.items import UseBattleItem
from systems.defense.map.blocking import PlaceBarricade, SellBarricade
from systems.defense.map.paths import blocked_cells
from systems.defense.plans import battle_plan
from systems.defense.towers.building import PlaceTower, SellTower
from systems.defense.waves.calling import CallWave
from systems.defense.waves.overtime import MOST_WAVES, Bank, wave_at
from systems.product import PRODUCT
from tests.systems.defense.arena import LASER, LATER_TAGS, TAGS, Arena, splitting, tagged, wave

YARD = ["______", "S____B", "______"]
BLOCKING = {"features": ["blocking"]}


def distance(arena):
    """The steps from the gate to the base."""
    field = arena.world.single(FlowField)
    return field.distances[field.gates[0]]


def test_towers_and_barricades_reroute_but_cannot_seal_a_gate():
    arena = Arena(layout=YARD, mode=BLOCKING)
    assert (arena.send(PlaceBarricade((2, 1))), distance(arena), arena.energy) == (None, 7, 992)
    arena.tower(2, 0)
    for command in (PlaceBarricade((2, 2)), PlaceTower(0, (3, 2))):
        assert arena.send(command).reason == "defense.seals_gate"
    assert arena.send(PlaceTower(0, (2, 1))).reason == "defense.spot_taken"
    before = arena.energy
    assert arena.send(SellBarricade((2, 1))) is None
    assert distance(arena) == 5
    assert arena.energy - before == 5


def test_open_ground_is_only_road_where_blocking_is_off():
    arena = Arena(layout=YARD)
    assert arena.send(PlaceBarricade((2, 1))).reason == "defense.not_open"
    assert arena.send(PlaceTower(0, (2, 1))).reason == "defense.not_a_spot"


def test_nothing_lands_on_an_enemy_or_shuts_one_in():
    arena = Arena(layout=["_.____", "_.____", "_____B", "S_____"], mode=BLOCKING)
    arena.world.spawn(
        Enemy(x=0.5, y=0.5, cell=0, leg=0, dx=0, dy=0, pace=0.1, kind=0, hp=1, full_hp=1)
    )
    assert arena.send(PlaceBarricade((0, 1))).reason == "defense.seals_enemy"
    arena.run(1)
    assert {arena.send(PlaceBarricade((0, y))).reason for y in (0, 1)} == {"defense.enemy_there"}


def test_what_is_sold_with_enemies_about_blocks_until_they_are_gone():
    arena = Arena(layout=YARD, mode=BLOCKING, waves=[wave(), wave()], muzzle={"damage": 0})
    tower = arena.tower(2, 1)
    arena.send(CallWave())
    arena.run(1)
    arena.send(SellTower(tower.id))
    assert (distance(arena), arena.world.single(Obstacles).rubble) == (7, [8])
    arena.run(80)
    assert (arena.health, distance(arena), arena.world.single(Obstacles).rubble) == (8, 5, [])


_cells = st.tuples(st.integers(0, 5), st.integers(0, 3))
_moves = (
    st.builds(PlaceBarricade, _cells)
    | st.builds(SellBarricade, _cells)
    | st.builds(PlaceTower, st.just(0), _cells)
    | st.integers(0, 5)
)


@settings(max_examples=60)
@given(st.lists(st.tuples(_moves, st.integers(0, 9)), min_size=30, max_size=60))
def test_no_building_and_selling_seals_a_path_strands_an_enemy_or_holds_a_wave(moves):
    """The moves are made over and over, for as long as the wave lasts."""
    arena = Arena(
        layout=["S_____", "______", "_____B", "S_____"],
        mode=BLOCKING,
        waves=[wave(4, 0.5)],
        muzzle=LASER | {"damage": 0},
        tags=TAGS | LATER_TAGS,
        tower=tagged("knock"),
        battle={"starting_energy": 10**9},
        enemy={"speed": 6},
    )
    world = arena.world
    arena.send(CallWave())
    # No way opens while an enemy is about, so none walks to a cell twice unless something is built.
    while world.in_node:
        for move, ticks in moves:
            towers = world.pool(Tower)["id"].tolist() or [0]
            before = world.single(FlowField).distances
            arena.send(SellTower(towers[move % len(towers)]) if isinstance(move, int) else move)
            field, enemies = world.single(FlowField), world.pool(Enemy)
            assert NO_WAY not in field.distances[[*field.gates, *enemies["cell"]]]
            assert not set(blocked_cells(world)) & set(enemies["cell"].tolist())
            open_now = field.distances != NO_WAY
            assert not len(enemies) or np.all(field.distances[open_now] >= before[open_now])
            for _ in range(ticks + 1):
                if world.in_node:
                    arena.session.step()
        assert world.tick < 3000
    assert arena.health == 10 - 4 * 2
    loaded = Session(PRODUCT.rules, arena.session.config, arena.session.snapshot())
    assert loaded.state_hash() == arena.session.state_hash()


def overtime(**changes):
    """An arena whose only wave is beaten, so that it may bank its pay or call extra waves."""
    arena = Arena(
        nodes=2,
        mode={"features": ["endless"]},
        **{"waves": [wave(4, 0.1)], "battle": {"gold": 100, "parts": 1}} | changes,
    )
    assert arena.send(Bank()).reason == "defense.not_won"
    arena.world.single(Waves).called = 1
    arena.run(2)
    assert (arena.world.has(Overtime), arena.world.in_node) == (True, True)
    return arena


def clear(arena):
    """Remove every enemy, and those that have yet to enter."""
    for kind in (Enemy, Squad):
        arena.world.pool(kind)["gone"][:] = 1
        arena.world.compact(kind)


@pytest.mark.parametrize(
    ("waves", "gold", "parts"), [(0, 100, 1), (2, 120, 1), (3, 130, 2), (9, 190, 3)]
)
def test_banking_pays_for_each_extra_wave(waves, gold, parts):
    arena = overtime()
    for _ in range(waves):
        assert arena.send(CallWave()) is None
        assert arena.send(Bank()).reason == "defense.wave_is_on"
        clear(arena)
    assert arena.send(Bank()) is None
    assert (arena.world.single(Purse).gold, len(arena.world.single(Spoils).parts)) == (gold, parts)


def test_a_fall_in_overtime_forfeits_the_extra_and_not_the_run():
    arena = overtime()
    arena.send(CallWave())
    clear(arena)
    assert arena.finish().outcome is None
    assert (arena.health, arena.world.single(Purse).gold) == (0, 100)


def test_extra_waves_grow_and_stay_within_the_limits():
    arena = overtime(enemy=splitting("minion", 3))
    config = arena.session.config
    second, last = (wave_at(config, battle_plan(arena.world, config), n) for n in (2, MOST_WAVES))
    assert (second.squads[0].count, second.hp_multiplier) == (int(4 * 1.25 * 1.25), 1.2 * 1.2)
    assert (last.squads[0].count * 4, last.hp_multiplier) == (1_000_000, 1e12)


def test_the_longest_squad_allowed_still_fits_when_it_grows():
    arena = overtime(waves=[wave(25, 600)])  # four hours to the second
    for number in (1, 2, 50, MOST_WAVES):
        [squad] = wave_at(
            arena.session.config, battle_plan(arena.world, arena.session.config), number
        ).squads
        assert squad.count > 25
        assert 0.95 * 4 * 3600 < (squad.count - 1) * squad.gap_seconds <= 4 * 3600


def test_endless_waves_reach_ten_thousand_enemies_and_can_be_saved():
    arena = overtime(battle={"base_health": 10**12, "gold": 100})
    arena.tower()
    while len(enemies := arena.world.pool(Enemy)) < 10_000:
        arena.send(CallWave())
        arena.run(1)
    assert np.all((enemies["hp"] > 0) & (enemies["hp"] < 1e6))
    copy = Session(PRODUCT.rules, arena.session.config, arena.session.snapshot())
    assert len(copy.world.pool(Enemy)) == len(enemies)


def test_the_last_battle_of_a_run_has_no_overtime():
    arena = Arena(mode={"features": ["endless"]})
    arena.world.single(Waves).called = 1
    arena.run(1)
    assert arena.world.single(Run).outcome == "won"


def test_each_item_does_what_its_row_says_once():
    arena = Arena(mode={"features": ["items"]})
    arena.world.put(Satchel(["shockwave", "scrambler", "cold_snap", "patch_kit", "battery"]))
    reasons = [arena.send(UseBattleItem(place)).reason for place in (0, 3, 5, -1)]
    assert reasons == ["defense.no_enemies", "defense.base_whole", *["defense.no_item"] * 2]
    enemy, arena.world.single(Base).health = arena.enemy(5, pace=0.1, shield_hits=3), 5
    for _ in range(5):
        assert arena.send(UseBattleItem(0)) is None
    assert (enemy.hp, enemy.shield_hits) == (pytest.approx(100 * 0.65 * 0.85), 0)
    assert (arena.health, arena.energy, arena.world.single(Satchel).items) == (10, 1180, [])
    arena.run(5 * 30 + 1)
    assert enemy.x == pytest.approx(5.1)
