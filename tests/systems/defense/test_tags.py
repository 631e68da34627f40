"""Each tag alone, stacked and with its partner. The numbers are those of the arena's TAGS."""

from copy import copy

import pytest

from systems.defense.towers.building import SellTower, UpgradeTower
from systems.defense.towers.estimate import firepower
from systems.defense.towers.stats import stats_of
from systems.run.making import assemble_set
from tests.systems.defense.arena import LASER, TAGS, Arena, tables, tagged

ONCE, EVERY_TICK = {"fire_rate": 0.01}, {"fire_rate": 30}
SLOWED = {"slow": 0.5, "slow_ticks": 99}


def duel(*tags, base=ONCE, state=None, **changes):
    """A laser of 10 damage, and an enemy of 100 health in front of it."""
    tower = tagged(*tags) | changes.pop("tower", {})
    arena = Arena(**{"muzzle": LASER} | changes, base=base, tower=tower)
    return arena, arena.tower(), arena.enemy(10.5, **state or {})


@pytest.mark.parametrize(
    ("tags", "burn", "ticks"),
    [
        (["fire"], 15, 30),
        (["fire", "fire"], 30, 30),
        (["inferno"], 7.5 * 0.2, 6),
        (["inferno", "inferno"], 15 * 0.2, 6),
        (["fire", "inferno"], 15 * 1.5 * 2, 60),
        (["fire", "inferno", "inferno"], 15 * 2 * 2, 60),
    ],
)
def test_a_burn_passes_armour_and_is_credited_apart(tags, burn, ticks):
    arena, tower, enemy = duel(*tags, enemy={"armour": 5})
    arena.run(1)
    assert enemy.burn_ticks == ticks
    arena.run(90)
    assert arena.dealt(tower) == {"hit": 5, "burn" if "fire" in tags else "kindle": burn}


def test_a_burn_meets_resistance_to_fire_whatever_the_towers_element():
    resist = {"fire": 0.5, "ice": 1}
    arena, tower, _ = duel("fire", base=ONCE | {"element": "ice"}, enemy={"resist": resist})
    arena.run(90)
    assert arena.dealt(tower) == {"burn": 7.5}


def test_a_burn_grows_with_the_muzzles_quality_and_the_towers_level():
    arena, tower, enemy = duel("fire", tower={"quality": 2})
    arena.send(UpgradeTower(tower.id))
    arena.run(1)
    assert enemy.burn_per_tick == 15 * 2 * 2 / 30


def test_inferno_feeds_no_other_towers_burn():
    arena, _, enemy = duel("inferno", state={"burn_per_tick": 1, "burn_ticks": 20})
    arena.run(1)
    assert (enemy.burn_per_tick, enemy.burn_ticks) == (1, 19)


@pytest.mark.parametrize(("old", "kept"), [(2, 2), (0.1, 0.5)])
def test_a_new_burn_refreshes_the_old_and_the_stronger_wins(old, kept):
    arena, _, enemy = duel("fire", state={"burn_per_tick": old, "burn_ticks": 3})
    arena.run(1)
    assert (enemy.burn_per_tick, enemy.burn_ticks) == (kept, 30)


def test_a_burn_outlives_its_tower_and_credits_no_other():
    arena, tower, enemy = duel("fire")
    far = arena.tower(0)
    arena.run(1)
    sold = copy(tower)
    arena.send(SellTower(tower.id))
    arena.run(40)
    assert (enemy.hp, arena.dealt(far), arena.dealt(sold)) == (75, {}, {"hit": 10, "burn": 15})


def test_a_shield_stops_whole_hits_with_their_tags():
    arena, _, enemy = duel("fire", "ice", base=EVERY_TICK, enemy={"shield_hits": 2})
    arena.run(2)
    assert (enemy.hp, enemy.burn_ticks, enemy.slow) == (100, 0, 1)
    arena.run(1)
    assert (enemy.hp, enemy.burn_ticks, enemy.slow) == (90, 30, 0.5)


@pytest.mark.parametrize(
    ("tags", "floor", "kept", "ticks"),
    [
        (["ice"], 0.25, 0.5, 30),
        (["ice", "ice"], 0.25, 0.375, 30),
        (["ice", "ice", "ice"], 0.375, 0.375, 30),
        (["absolute_zero"], 0.25, 0.875, 15),
        (["ice", "absolute_zero"], 0.25, 0.5, 30),
    ],
)
def test_a_slow_lasts_its_time_and_has_a_floor(tags, floor, kept, ticks):
    arena, _, enemy = duel(*tags, rules={"slow_floor_share": floor}, state={"pace": 1 / 16})
    arena.run(1 + ticks + 9)
    assert enemy.x == 10.5 + (1 + ticks * kept + 9) / 16


@pytest.mark.parametrize(
    ("tags", "hits", "frozen"),
    [
        (["absolute_zero"], 3, 6),
        (["ice", "absolute_zero"], 3, 6),
        (["absolute_zero", "absolute_zero"], 2, 12),
    ],
)
def test_hits_on_a_slowed_enemy_freeze_it_and_it_is_then_immune(tags, hits, frozen):
    arena, _, enemy = duel(*tags, base=EVERY_TICK, state={"pace": 1 / 64, "hp": 1e6})
    stood = arena.ticks_stood(enemy, 2 * (hits + frozen) + 15)
    first = 1 + hits  # the very first hit finds it unslowed
    second = first + frozen + 15 + hits - 1  # a hit counts on the tick that immunity ends
    assert stood == [start + n + 1 for start in (first, second) for n in range(frozen)]


def test_another_towers_slow_lets_frost_build_at_once():
    arena, _, enemy = duel("absolute_zero", state=SLOWED)
    arena.run(1)
    assert (enemy.frost, enemy.slow) == (34, 0.5)


@pytest.mark.parametrize(("stacks", "chance"), [(1, 0.25), (2, 0.75), (3, 1)])
def test_a_share_of_hits_are_critical(stacks, chance):
    arena, tower, _ = duel(*["crit"] * stacks, base=EVERY_TICK, state={"hp": 1e6})
    arena.run(2000)
    assert (arena.dealt(tower)["hit"], arena.dealt(tower)["critical"] % 20) == (2000 * 10, 0)
    deviation = (2000 * chance * (1 - chance)) ** 0.5
    assert abs(arena.dealt(tower)["critical"] / 20 - 2000 * chance) <= 3.5 * deviation


def test_each_pellet_and_each_victim_has_its_own_chance():
    muzzle = {"attack": "splash", "radius_cells": 1, "pellets": 2}
    arena, _, first = duel("crit", muzzle=muzzle)
    enemies = [first, *(arena.enemy(10.5) for _ in range(200))]
    arena.run(5)
    assert {100 - enemy.hp for enemy in enemies} == {20, 40, 60}


@pytest.mark.parametrize(
    ("stacks", "hp", "extra"), [(1, 25, 0), (1, 24.5, 10), (1, 49, 0), (2, 49, 10), (2, 50, 0)]
)
def test_execution_needs_health_below_its_share_before_the_hit(stacks, hp, extra):
    arena, tower, enemy = duel(*["execution"] * stacks, state={"hp": hp})
    arena.run(1)
    assert (enemy.hp, arena.dealt(tower)["execute"]) == (hp - 10 - extra, extra)


@pytest.mark.parametrize(
    ("stacks", "state", "extra"), [(1, {}, 0), (1, SLOWED, 5), (2, SLOWED, 15)]
)
def test_shatter_needs_a_slowed_enemy(stacks, state, extra):
    arena, tower, enemy = duel(*["shatter"] * stacks, state=state)
    arena.run(1)
    assert (enemy.hp, arena.dealt(tower)["shatter"]) == (90 - extra, extra)


@pytest.mark.parametrize("partner", ["ice", "absolute_zero"])
def test_shatter_follows_its_partners_slow_from_the_second_hit_and_through_a_freeze(partner):
    arena, tower, _ = duel("shatter", partner, base=EVERY_TICK)
    arena.run(6)
    assert arena.dealt(tower) == {"hit": 60, "shatter": 25}


@pytest.mark.parametrize(
    ("hp", "expected"),
    [
        (200, {"hit": 3, "critical": 10, "execute": 15, "shatter": 15}),
        (20, {"hit": 3, "critical": 10, "execute": 7}),
    ],
)
def test_bonuses_multiply_before_armour_and_are_credited_without_overkill(hp, expected):
    tags = "execution", "shatter", "crit", "crit", "crit"
    enemy, state = {"armour": 4, "resist": {"fire": 0.5}}, SLOWED | {"hp": hp, "full_hp": 1000}
    arena, tower, _ = duel(*tags, enemy=enemy, state=state)
    arena.run(1)  # 10, 30, 60 and 90, each less 4 and then halved
    assert (arena.dealt(tower), tower.kills) == (expected, int(hp == 20))


def test_a_kinds_innate_tag_stacks_with_the_same_one_rolled():
    arena, _, enemy = duel("fire", base=ONCE | {"innate_tags": ["fire"]})
    arena.run(1)
    assert enemy.burn_per_tick == 1


def test_a_disabled_tag_does_nothing_where_it_already_is():
    arena, _, enemy = duel("fire", "ice", fire={"enabled": False})
    arena.run(1)
    assert (enemy.burn_ticks, enemy.slow) == (0, 0.5)


@pytest.mark.parametrize(("hp", "extra"), [(95, 0), (80, 5), (24, 14)])
def test_two_tags_over_one_effect_each_keep_their_own_terms(hp, extra):
    tags = TAGS | {"bully": ("execute", {"below_share": 0.9, "bonus": 0.5}, {})}
    arena = Arena(muzzle=LASER, tags=tags, tower=tagged("execution", "bully"))
    tower = arena.tower()
    arena.enemy(10.5, hp=hp)
    arena.run(1)
    assert arena.dealt(tower)["execute"] == extra


@pytest.mark.parametrize(
    ("tags", "usual", "best"),
    [
        ((), 10, 10),
        (("crit",), 15, 15),  # a quarter of the hits are three times as strong
        (("shatter",), 10, 15),
        (("fire", "crit"), 30, 30),  # each hit renews a burn of 15 a second
        (("fire", "inferno"), 32.5, 32.5),
        (("ice", "execution", "shatter"), 10, 30),
    ],
)
def test_the_workshops_estimate_counts_what_tags_add(tags, usual, best):
    config = tables(tower=tagged(*tags))
    tower = assemble_set(config, config.defense_tower["plain"])
    assert firepower(config, stats_of(config, tower)) == (usual, best)
