import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.defense.towers import Targeting, Tower
from ecs.game import Refusal
from systems.defense.events import Fired
from systems.defense.geometry import cosine_and_sine
from systems.defense.towers.building import PlaceTower, SellTower, SetTargeting, UpgradeTower
from tests.systems.defense.arena import LASER, Arena


@given(
    st.sampled_from(Targeting),
    st.lists(st.tuples(st.integers(4, 150), st.integers(-3, 3), st.integers(1, 4)), max_size=25),
)
def test_a_tower_picks_the_best_in_range_and_ties_go_to_the_lower_id(targeting, placed):
    arena = Arena()
    tower = arena.tower(targeting=targeting, reload_ticks=9)
    enemies = [arena.enemy(x / 8, pace=1e-300, y=1.5 + y / 8, hp=hp) for x, y, hp in placed]
    arena.run(1)

    def gap(enemy):
        return (enemy.x - tower.x) ** 2 + (enemy.y - tower.y) ** 2

    rank = {
        Targeting.FIRST: lambda enemy: -enemy.x,
        Targeting.LAST: lambda enemy: enemy.x,
        Targeting.STRONGEST: lambda enemy: -enemy.hp,
        Targeting.WEAKEST: lambda enemy: enemy.hp,
        Targeting.NEAREST: gap,
    }[targeting]
    in_range = [(rank(enemy), enemy.id) for enemy in enemies if gap(enemy) <= 16]
    assert tower.target == min(in_range, default=(0, 0))[1]


@pytest.mark.parametrize(("locked", "healths"), [(False, (90, 90)), (True, (80, 100))])
def test_a_lock_keeps_a_target_from_shot_to_shot(locked, healths):
    arena = Arena(muzzle=LASER)
    arena.send(SetTargeting(arena.tower().id, Targeting.STRONGEST, locked))
    one, other = arena.enemy(8), arena.enemy(13)
    arena.run(31)
    assert (one.hp, other.hp) == healths


@pytest.mark.parametrize(("muzzle", "tick"), [({}, 26), (LASER, 26), ({"attack": "splash"}, 1)])
def test_only_a_shell_is_fired_before_lining_up(muzzle, tick):
    arena = Arena(muzzle=muzzle, bearing={"turn_rate": 7 * 30})
    arena.tower()
    arena.enemy(10.5)  # 180 degrees away, at 7 a tick
    assert arena.run(30, Fired) == [tick]


def test_a_tower_leads_a_moving_target():
    arena = Arena(muzzle={"shot_speed": 7.5})
    tower = arena.tower()
    arena.enemy(10.5, pace=0.15)  # as it goes 3, a shot goes 5
    arena.run(1)
    assert (tower.aim_x, tower.aim_y) == pytest.approx((3 / 5, 4 / 5))


@pytest.mark.parametrize("degrees", [0.03, 7, 90, 180])
def test_the_turn_step_needs_no_c_library(degrees):
    exact = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    assert cosine_and_sine(degrees) == pytest.approx(exact, abs=1e-14)


def test_a_shell_flies_over_enemies_and_hits_all_that_its_blast_touches():
    arena = Arena(muzzle={"attack": "splash", "radius_cells": 0.5})
    arena.tower(y=2)
    enemies = [arena.enemy(x, y=2.5) for x in (14.25, 13.51, 13.49, 11.5)]
    arena.run(10)
    assert [enemy.hp for enemy in enemies] == [90, 90, 100, 100]


def test_a_laser_pierces_to_the_end_of_its_range():
    arena = Arena(muzzle=LASER)
    arena.tower(y=2, targeting=Targeting.NEAREST)
    places = [(11.5, 2.5), (13, 2.7), (14.7, 2.5), (14.8, 2.5), (13, 2.8), (9, 2.5)]
    enemies = [arena.enemy(x, y=y) for x, y in places]
    arena.run(1)
    assert [enemy.hp for enemy in enemies] == [90, 90, 90, 100, 100, 100]


@pytest.mark.parametrize(
    ("enemy", "damage"),
    [
        ({"armour": 4}, 6),
        ({"armour": 50}, 2.5),
        ({"resist": {"fire": 0.5, "ice": 1}}, 5),
        ({"armour": 4, "resist": {"fire": -0.5}}, 9),
    ],
)
def test_armour_comes_off_a_hit_before_resistance(enemy, damage):
    arena = Arena(muzzle=LASER, enemy=enemy)
    arena.tower()
    victim = arena.enemy(10.5)
    arena.run(1)
    assert victim.hp == 100 - damage


def test_piercing_ignores_a_share_of_armour():
    arena = Arena(muzzle=LASER | {"armour_piercing": 0.75}, enemy={"armour": 8})
    arena.tower()
    enemy = arena.enemy(10.5)
    arena.run(1)
    assert enemy.hp == 100 - (10 - 2)


def test_each_pellet_meets_the_shield_and_the_armour():
    arena = Arena(muzzle=LASER | {"pellets": 5}, enemy={"shield_hits": 2, "armour": 4})
    arena.tower()
    enemy = arena.enemy(10.5)
    arena.run(1)
    assert (enemy.shield_hits, enemy.hp) == (0, 100 - 3 * 6)


def test_pellets_kill_once():
    arena = Arena(muzzle=LASER | {"pellets": 5})
    tower = arena.tower()
    arena.enemy(10.5, hp=15)
    arena.run(1)
    assert (tower.kills, arena.dealt(tower)["hit"]) == (1, 15)


def test_a_base_that_ignores_shields_leaves_them_standing():
    arena = Arena(muzzle=LASER, base={"ignores_shields": True}, enemy={"shield_hits": 2})
    arena.tower()
    enemy = arena.enemy(10.5)
    arena.run(1)
    assert (enemy.shield_hits, enemy.hp) == (2, 90)


@pytest.mark.parametrize("targeting", Targeting)
def test_a_tower_cannot_aim_inside_its_blind_circle(targeting):
    arena = Arena(bearing={"blind_cells": 2})
    tower = arena.tower(y=2, targeting=targeting, reload_ticks=9)
    arena.enemy(10.5 + 1.99, y=2.5)
    arena.run(1)
    assert tower.target == 0
    seen = arena.enemy(10.5 - 2, y=2.5, pace=1e-300)
    arena.run(1)
    assert tower.target == seen.id


@pytest.mark.parametrize(("idle", "fired"), [(300, [1, 2, 3, 31]), (30, [1, 2, 31])])
def test_stored_shots_go_off_in_a_burst_and_the_rate_then_holds(idle, fired):
    arena = Arena(muzzle=LASER, base={"stored_shots": 2})
    arena.tower()
    arena.run(idle)
    arena.enemy(10.5)
    assert arena.run(45, Fired) == fired


def test_each_copy_costs_more_and_selling_refunds_a_share_of_all_spent():
    arena = Arena()
    arena.tower(1)
    second = arena.tower(2)
    arena.send(UpgradeTower(second.id))
    assert arena.energy == 1000 - 30 - 45 - 60
    arena.send(SellTower(second.id))
    assert arena.energy == 1000 - 30 - 45 - 60 + (45 + 60) * 70 // 100
    assert len(arena.world.query(Tower)) == 1


def test_an_upgrade_multiplies_damage():
    arena = Arena(muzzle=LASER)
    arena.send(UpgradeTower(arena.tower().id))
    enemy = arena.enemy(10.5)
    arena.run(1)
    assert enemy.hp == 80


def test_each_refusal_names_its_cause():
    arena = Arena(battle={"starting_energy": 100})
    tower = arena.tower(0).id
    assert arena.send(UpgradeTower(tower)) is None
    for command, refusal in {
        PlaceTower(0, (1, 0)): Refusal("defense.no_energy", {"lacking": 45 - 10}),
        PlaceTower(0, (0, 0)): Refusal("defense.spot_taken"),
        PlaceTower(0, (1, 1)): Refusal("defense.not_a_spot"),
        PlaceTower(0, (-1, 0)): Refusal("defense.not_a_spot"),
        PlaceTower(1, (1, 0)): Refusal("defense.empty_slot"),
        UpgradeTower(tower): Refusal("defense.last_level"),
        SellTower(arena.enemy(5).id): Refusal("defense.no_tower"),
    }.items():
        assert arena.send(command) == refusal
