"""Tags that act after the hits. The tower's laser hits for 10, once a second, up the road."""

import pytest

from components.defense.abilities import Credit, Status
from components.defense.towers import Targeting
from systems.defense.events import Arc, Killed, Reached
from tests.systems.defense.arena import LASER, TAGS, Arena, armed, tagged


@pytest.mark.parametrize(("stacks", "per_tick"), [(1, 0.25), (2, 0.5)])
def test_doses_of_venom_stack_and_pass_armour(stacks, per_tick):
    arena = armed(*["venom"] * stacks, enemy={"armour": 4, "hp": 1000})
    tower, enemy = arena.tower(), arena.enemy(10.5)
    arena.run(31 + 20)  # hits on ticks 1 and 31
    assert (arena.dealt(tower)["hit"], arena.dealt(tower)["venom"]) == (12, (50 + 20) * per_tick)
    arena.world.despawn(enemy.id)
    arena.run(1)
    assert len(arena.world.pool(Status)) == 0


def test_venom_is_poison_and_a_shield_stops_it():
    arena = armed("venom", enemy={"resist": {"poison": 0.5}, "shield_hits": 1})
    tower, _ = arena.tower(), arena.enemy(10.5)
    arena.run(31 + 8)
    assert arena.dealt(tower)["venom"] == 8 * 0.125


@pytest.mark.parametrize(("stacks", "healths"), [(1, [90, 95, 100, 100]), (2, [90, 95, 95, 100])])
def test_pierce_carries_on_to_those_behind(stacks, healths):
    arena = armed(*["pierce"] * stacks, muzzle={"shot_speed": 3000})
    arena.tower(5, y=2, targeting=Targeting.NEAREST)
    enemies = [arena.enemy(x, y=y) for x, y in ((7, 2.5), (8.9, 2.5), (9.9, 2.5), (8, 1.5))]
    arena.run(1)
    assert [each.hp for each in enemies] == healths


@pytest.mark.parametrize(
    ("stacks", "healths"), [(1, [90, 95, 95, 100, 100]), (3, [90, 95, 95, 95, 100])]
)
def test_chain_leaps_to_the_nearest_that_it_has_not_been_to(stacks, healths):
    arena = armed(*["chain"] * stacks)
    tower = arena.tower(targeting=Targeting.NEAREST)
    enemies = [arena.enemy(x) for x in (10.5, 11.5, 12.75, 14, 15.75)]
    assert len(arena.run(1, Arc)) == healths.count(95)
    assert [each.hp for each in enemies] == healths
    assert arena.dealt(tower)["chain"] == 5 * healths.count(95)


def test_a_burn_spreads_from_the_dead_to_their_neighbours():
    arena = armed("spread", "fire")
    tower = arena.tower(targeting=Targeting.NEAREST)
    _, near, far = arena.enemy(10.5, hp=10), arena.enemy(11.9), arena.enemy(12.1)
    assert arena.run(1, Reached) == [1]
    giver = arena.world.pool(Credit)[near.burn_credit].tower
    assert (near.burn_per_tick, near.burn_ticks, giver) == (0.5, 60, tower.id)
    assert far.burn_ticks == 0


def test_one_burst_sets_off_the_next_but_only_from_the_burning():
    arena = armed("burst")
    tower = arena.tower(targeting=Targeting.NEAREST)
    last = arena.enemy(14.7)
    arena.enemy(13.3, hp=20)
    arena.enemy(11.9, hp=20, burn_ticks=9, burn_credit=arena.burn_of(tower))
    arena.enemy(10.5, hp=10)
    assert len(arena.run(1, Killed)) == 3
    assert (arena.dealt(tower)["burst"], last.hp) == (40, 100)


def test_knockback_pushes_once_in_its_time_and_never_the_steadfast():
    for steadfast, pushes in ((False, 2), (True, 0)):
        arena = armed("knock", enemy={"abilities": ["steadfast"] * steadfast, "hp": 1000})
        _, enemy = arena.tower(), arena.enemy(9.4, pace=1 / 16)
        arena.run(61)  # hits on ticks 1, 31 and 61, at which it is over a quarter into a step
        assert enemy.x == pytest.approx(9.4 + 61 / 16 - pushes * 0.25)


def test_no_knockback_holds_an_enemy_for_ever():
    knock = {"knock": ("knock", {"chance": 1, "cells": 8, "immune_seconds": 0.05}, {})}
    arena = Arena(
        tags=TAGS | knock,
        tower=tagged("knock", "ice", "ice", "ice"),
        muzzle=LASER | {"damage": 0},
        base={"fire_rate": 60},
    )
    arena.tower(18)
    arena.enemy(17, pace=0.05)
    arena.run(500)
    assert arena.health == 8
