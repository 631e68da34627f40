"""How statuses meet each other, and the words that no example of the manual has."""

import pytest

from components.defense.abilities import Credit, Roll
from components.defense.battle import Base
from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies
from components.defense.terrain import Grid, Volcano
from components.run.inventory import Satchel
from systems.defense.abilities import searching
from systems.defense.enemies.deaths import MOST_ROUNDS
from systems.defense.events import Fired, Killed
from systems.defense.items import UseBattleItem
from systems.defense.towers.building import UpgradeTower
from systems.defense.vocabulary.actions.summon import MOST_ALIVE
from systems.defense.waves.calling import CallWave
from tests.systems.defense.arena import (
    LASER,
    Arena,
    ability,
    armed,
    healing,
    statuses_with,
    tagged,
    wave,
)
from tests.systems.defense.lands import land

EVERY_TICK, TARGET = {"fire_rate": 30}, {"who": "target"}
EARN = {"action": "energy", "amount": 1}


def holds(*arguments, **more):
    """The field that gives a part or an enemy one ability, made as `ability` makes it."""
    return {"abilities": [ability("tried", *arguments, **more)]}


def use(arena, item):
    arena.world.single(Satchel).items = [item]
    assert arena.send(UseBattleItem(0)) is None


def test_a_short_freeze_never_cuts_a_long_one_short():
    arena = Arena(
        muzzle=LASER, base=EVERY_TICK, tower=tagged("absolute_zero"), mode={"features": ["items"]}
    )
    _, enemy = arena.tower(), arena.enemy(10.5, pace=1 / 64, hp=1e6)
    use(arena, "cold_snap")
    assert len(arena.ticks_stood(enemy, 150)) == 150


@pytest.mark.parametrize(("tag", "hp", "burn_ticks"), [("burst", 75, 0), ("spread", 100, 60)])
def test_an_enemy_killed_by_its_burns_last_tick_dies_burning(tag, hp, burn_ticks):
    arena = armed(tag)
    tower = arena.tower(reload_ticks=99)
    arena.enemy(10.5, hp=1, burn_ticks=1, burn_per_tick=1, burn_credit=arena.burn_of(tower))
    neighbour = arena.enemy(11.0)
    arena.run(1)
    assert (neighbour.hp, neighbour.burn_ticks) == (hp, burn_ticks)


def test_an_items_damage_is_credited_to_its_ability():
    arena = Arena(mode={"features": ["items"]})
    enemies = [arena.enemy(5.0), arena.enemy(6.0, hp=20)]
    use(arena, "shockwave")
    [row] = (each for each in arena.world.pool(Credit) if each.dealt)
    assert [each.hp for each in enemies] == [65, 13]
    assert ([*arena.session.config.ability][row.ability], row.dealt) == ("shockwave_blast", 42)


def test_a_status_with_immunity_cannot_be_kept_up():
    daze = {"status_id": "daze", "display_name": "D", "flags": ["stunned"], "immune_seconds": 1}
    dazes = holds("hit", {"action": "apply", "status": "daze", "seconds": 0.5}, to=TARGET)
    arena = Arena(
        muzzle=LASER | dazes,
        base=EVERY_TICK,
        enemy={"hp": 1e6, "speed": 0.3},
        others=statuses_with(daze),
    )
    _, enemy = arena.tower(), arena.enemy(9.0)
    assert len(arena.ticks_stood(enemy, 1 + 3 * 45)) == 3 * 15


@pytest.mark.parametrize("status", ["burn", "venom"])
def test_a_status_is_removed_whether_it_is_a_field_or_a_row(status):
    gives = holds(
        "hit", {"action": "apply", "status": status, "seconds": 9, "strength": 30}, to=TARGET
    )
    cure = ability(
        "cure", {"event": "timer", "seconds": 0.5}, {"action": "remove", "status": status}
    )
    arena = Arena(muzzle=LASER | gives, base={"fire_rate": 0.01}, enemy={"abilities": [cure]})
    _, enemy = arena.tower(), arena.enemy(10.5)
    arena.run(60)
    assert enemy.hp == 100 - 10 - 14  # from tick 2 until the cure, on tick 15


def test_no_tower_aims_at_an_untargetable_enemy():
    hidden = {"status_id": "hidden", "display_name": "H", "flags": ["untargetable"]}
    hides = holds("spawned", {"action": "apply", "status": "hidden", "seconds": 2})
    arena = Arena(muzzle=LASER, enemy=hides, others=statuses_with(hidden))
    arena.enemy(10.5)
    arena.run(1)
    arena.tower()
    assert arena.run(70, Fired) == [61]


def test_a_tower_gains_an_upgrades_abilities_at_that_level():
    upgrade = {"price_percent": 0, "damage_multiplier": 1} | holds("fired", EARN)
    arena = Arena(muzzle=LASER, rules={"upgrades": [upgrade]})
    tower, _ = arena.tower(), arena.enemy(10.5)
    arena.run(60)
    arena.send(UpgradeTower(tower.id))
    arena.run(60)
    assert arena.energy == 970 + 2


def test_a_land_lends_each_ability_to_those_whose_event_it_has():
    abilities = [
        ability("toll", "leak", {"action": "damage", "amount": 3}, to={"who": "base"}),
        ability("grant", "built", EARN),
        ability("dawn", "wave_starts", EARN | {"amount": 10}),
        ability("dusk", "wave_ends", EARN | {"amount": 100}),
    ]
    arena = land(
        {"abilities": abilities}, waves=[wave(), wave()], muzzle={"damage": 0}, enemy={"speed": 30}
    )
    arena.tower()
    arena.send(CallWave())
    arena.run(60)
    assert (arena.energy, arena.world.single(Base).health) == (970 + 111, 10 - 2 - 3)


def test_health_falls_below_a_share_only_once():
    mends = holds({"event": "health_falls_below", "share": 0.75}, {"action": "heal", "amount": 25})
    arena = Arena(muzzle=LASER, base=EVERY_TICK, enemy=mends)
    _, enemy = arena.tower(), arena.enemy(10.5)
    arena.run(8)
    assert enemy.hp == 100 - 80 + 25


def test_lava_with_a_time_cools():
    pours = holds("death", {"action": "change_ground", "ground": "lava", "seconds": 1})
    arena = Arena(muzzle=LASER | {"damage": 100}, enemy=pours)
    arena.tower()
    arena.enemy(10.5)
    arena.run(1 + 30)
    assert arena.world.single(Volcano).lava == [30]
    arena.run(1)
    assert arena.world.single(Volcano).lava == []


def test_deaths_that_set_each_other_off_stop_at_a_stated_depth():
    bursts = holds(
        "death", {"action": "damage", "amount": 100}, to={"who": "enemies", "within_cells": 0.3}
    )
    arena = Arena(enemy=bursts)
    for place in range(50):  # each is older than the one that kills it, and so needs a new round
        arena.enemy(15 - place / 4)
    arena.enemy(2.5, hp=0, gone=1)
    assert len(arena.run(1, Killed)) == MOST_ROUNDS + 1


def test_summons_by_chance_stop_at_a_stated_population():
    summon = {"action": "summon", "enemy": "plain", "count": 100}
    arena = Arena(enemy={"speed": 0.1} | holds("spawned", summon, only_if=[{"chance": 0.99}]))
    arena.enemy(2.0)
    arena.run(10)
    assert MOST_ALIVE <= len(arena.world.pool(Enemy)) < MOST_ALIVE + 100
    assert arena.world.single(Roll).summoned == len(arena.world.pool(Enemy)) - 1


@pytest.mark.parametrize("listing", [searching.WOUNDED, 0], ids=["healers", "an aura"])
def test_a_crowd_looks_only_at_those_who_still_need_it(listing, monkeypatch):
    arena, looks, plain = Arena(enemy=healing(0.25, 2)), [], searching.distance_squared
    for _ in range(300):
        arena.enemy(5.0)
    arena.run(2)
    enemies, bodies, act = arena.world.pool(Enemy), arena.world.single(Bodies), Act()
    enemies["hp"][:] = 50.0
    monkeypatch.setattr(searching, "distance_squared", lambda *at: looks.append(at) or plain(*at))
    for row in range(300):
        searching.choose_open(
            5.0, 1.5, 2.0, row, listing, enemies, arena.world.single(Grid), bodies, act
        )
        enemies["hp"][bodies.chosen[: act.chosen]] = 100.0
    assert set(enemies["hp"]) == {100.0}
    assert len(looks) < 2 * 300
