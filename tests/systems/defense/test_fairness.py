import math

import pytest

from components.defense.enemies import Enemy
from components.defense.towers import Shot, Targeting
from systems.defense.events import Fired, Hit, Killed, Leaked
from tests.systems.defense.arena import LASER, Arena, splitting


@pytest.mark.parametrize("attack", ["bullet", "splash"])
def test_a_shot_fired_at_the_edge_of_range_arrives(attack):
    arena = Arena(muzzle={"attack": attack, "shot_speed": 6}, base={"fire_rate": 0.1})
    tower, edge = arena.tower(5), 5.5 + math.sqrt(4 * 4 - 1)
    enemy = arena.enemy(edge - 0.101, pace=0.1)  # in range for one tick, and fleeing
    assert arena.run(1, Fired) == [1]
    while len(arena.world.pool(Shot)):
        arena.run(1)
    assert enemy.x - tower.x > 4 + 3
    assert enemy.hp == 90


@pytest.mark.parametrize(("x", "shots"), [(10.5 + 4, 1), (10.5 + 4.000001, 0)])
def test_range_ends_at_the_enemys_middle(x, shots):
    arena = Arena()
    arena.tower(y=2)
    arena.enemy(x, y=2.5, pace=1e-300)
    assert len(arena.run(1, Fired)) == shots


def test_a_fast_shot_cannot_pass_through_an_enemy():
    arena = Arena(muzzle={"shot_speed": 3000}, enemy={"radius_cells": 0.05})
    arena.tower(y=2)
    target, in_the_way = arena.enemy(14.4, y=2.5), arena.enemy(12.3, y=2.5)
    arena.run(1)  # in which it could fly 100 cells
    assert (in_the_way.hp, target.hp) == (90, 100)


def test_a_shot_whose_target_died_does_no_harm_to_the_next_in_its_row():
    arena = Arena(muzzle={"shot_speed": 3}, base={"fire_rate": 0.1})
    arena.tower()
    target, bystander = arena.enemy(13), arena.enemy(8)
    arena.run(2)
    arena.world.despawn(dead := target.id)
    newcomer = arena.enemy(8.5)
    assert arena.world.pool(Shot)["target"].tolist() == [dead]
    assert arena.run(60, Hit) == []
    assert (bystander.hp, newcomer.hp, len(arena.world.pool(Shot))) == (100, 100, 0)


def test_an_enemy_dies_and_pays_once_however_many_hits_land():
    arena = Arena(muzzle=LASER | {"damage": 60}, enemy=splitting("minion", 2))
    towers = [arena.tower(x) for x in (9, 10, 11)]
    arena.enemy(10.5)
    before = arena.energy
    assert arena.run(1, Killed) == [1]
    assert arena.energy == before + 7
    assert [(arena.dealt(tower)["hit"], tower.kills) for tower in towers] == [
        (60, 0),
        (40, 1),
        (0, 0),
    ]
    assert len(arena.world.pool(Enemy)) == 2


def test_a_burn_and_a_hit_in_one_tick_kill_once_and_the_dead_draw_no_fire():
    arena = Arena(muzzle=LASER)
    tower = arena.tower(targeting=Targeting.WEAKEST)
    arena.enemy(10.5, hp=1, burn_ticks=5, burn_per_tick=3, burn_credit=arena.burn_of(tower))
    living = arena.enemy(10.5)
    assert arena.run(1, Killed) == [1]
    assert arena.dealt(tower)["burn"] == 1
    assert arena.dealt(tower)["hit"] == 10
    assert tower.kills == 1
    assert living.hp == 90


@pytest.mark.parametrize(("hp", "health", "kills", "leaks"), [(10, 10, 1, 0), (11, 8, 0, 1)])
def test_one_that_dies_as_it_arrives_does_not_hurt_the_base(hp, health, kills, leaks):
    arena = Arena(muzzle=LASER)
    arena.tower(19)
    arena.enemy(19.4, pace=0.25, hp=hp)
    arena.run(1)
    events = arena.world.events
    assert (arena.health, len(events.of(Killed)), len(events.of(Leaked))) == (health, kills, leaks)


def test_a_slow_tower_does_not_dither_between_two_targets():
    arena = Arena(muzzle=LASER, bearing={"turn_rate": 30})
    tower = arena.tower(targeting=Targeting.STRONGEST, aim_x=0, aim_y=1)
    east, west = arena.enemy(11.5), arena.enemy(9.5)
    fired = []
    for tick in range(1, 46):  # each is 45 degrees away, at a degree a tick
        east.hp, west.hp = (60, 50) if tick % 2 else (50, 60)
        fired += arena.run(1, Fired)
    fired += arena.run(1, Fired)
    assert len(fired) == 1
    assert tower.aim_x > 0


@pytest.mark.parametrize("rate", [0.7, 7, 13, 29, 45])
def test_a_fire_rate_that_is_no_whole_number_of_ticks_is_kept_on_average(rate):
    arena = Arena(muzzle=LASER | {"damage": 0}, base={"fire_rate": rate})
    arena.tower()
    arena.enemy(10.5)
    assert abs(len(arena.run(30 * 20, Fired)) - rate * 20) <= 1


def test_waiting_banks_no_shots():
    arena = Arena(muzzle=LASER)
    arena.tower()
    arena.run(300)
    arena.enemy(10.5)
    assert arena.run(61, Fired) == [1, 31, 61]
