"""Words that the manual has no example of, with their effects worked out by hand."""

import pytest

from components.defense.abilities import Status
from components.defense.enemies import Enemy
from config.engine.diagnostics import ConfigError
from systems.defense.towers.activating import ActivateTower
from systems.defense.towers.building import SellTower
from systems.defense.waves.calling import CallWave
from tests.systems.defense.arena import LASER, Arena, ability, statuses_with, tables, wave
from tests.systems.defense.lands import LAND

COUNTER = {"status_id": "charge", "display_name": "Charge", "stacking": "separate"}
HARMLESS = {"range_cells": 0.5}
SECOND = {"event": "timer", "seconds": 1}
TICK = {"event": "timer", "seconds": 0.03}


def has(*rows):
    return {"abilities": list(rows)}


def hurt(amount):
    return {"action": "damage", "amount": amount}


def test_an_enemy_grows_by_those_who_die_near_it():
    feed = {"action": "grow", "share": 0.5, "of": "target_full_health"}
    feeds = ability("feeds", {"event": "death_nearby", "within_cells": 2}, feed)
    arena = Arena(muzzle=LASER, bearing={"range_cells": 1.2}, enemy=has(feeds))
    near, far = arena.enemy(12.5).id, arena.enemy(12.6).id
    arena.enemy(10.5, kind="minion")
    arena.tower()
    arena.run(30)
    healths = [(each.id, each.hp, each.full_hp) for each in arena.world.pool(Enemy)]
    assert healths == [(near, 104, 104), (far, 100, 100)]


def test_each_tower_hears_of_a_death_within_its_own_range():
    def pays(cells, amount):
        event = {"event": "death_nearby", "within_cells": cells}
        return ability(f"pays_{amount}", event, {"action": "energy", "amount": amount})

    arena = Arena(muzzle=LASER | has(pays(1, 100), pays(3, 10)))
    for x in (10, 12, 14):
        arena.tower(x)
    arena.enemy(10.5, kind="minion")
    before = arena.energy
    arena.run(30)
    assert arena.energy - before == 1 + 100 + 10 + 10


def test_a_line_between_two_towers_hurts_those_on_it_once():
    wire = ability("wire", SECOND, hurt(25), to={"who": "between", "within_cells": 2})
    arena = Arena(muzzle=has(wire), bearing=HARMLESS)
    for cell in ((10, 0), (10, 2), (15, 2)):
        arena.tower(*cell)
    for x in (10.3, 10.8, 15.5):
        arena.enemy(x)
    arena.run(30)
    assert arena.world.pool(Enemy)["hp"].tolist() == [75, 100, 100]


def test_a_status_that_stacks_counts_charges():
    load = {"action": "apply", "status": "charge", "stacks": 5, "seconds": 60}
    spend = {"action": "remove", "status": "charge", "stacks": 2}
    pay = {"action": "energy", "amount": 1}
    spends = ability("spends", SECOND, spend, pay, only_if=[{"has_status": "charge", "stacks": 2}])
    arena = Arena(
        muzzle=has(ability("loads", "built", load), spends), others=statuses_with(COUNTER)
    )
    arena.tower()
    arena.run(150)
    assert (arena.energy, len(arena.world.pool(Status))) == (970 + 2, 1)


def test_a_pawned_tower_pays_a_share_of_its_price_and_cannot_be_sold_meanwhile():
    pawned = {"status_id": "pawned", "display_name": "Pawned", "flags": ["bound", "disabled"]}
    deal = {"action": "refund", "share": 1.5}, {"action": "apply", "status": "pawned", "seconds": 1}
    pawn = ability("pawn", {"event": "activated", "most_times": 1}, *deal)
    arena = Arena(muzzle=has(pawn), others=statuses_with(pawned))
    tower = arena.tower().id
    arena.send(ActivateTower(tower))
    assert arena.energy == 970 + 45
    assert arena.send(ActivateTower(tower)).reason == "defense.used_up"
    arena.run(29)
    assert arena.send(SellTower(tower)).reason == "defense.bound"
    arena.run(1)
    assert arena.send(SellTower(tower)) is None


def test_an_ability_that_finds_nobody_does_nothing_and_spends_nothing():
    once = SECOND | {"most_times": 1, "cooldown_seconds": 60}
    near = {"who": "enemies", "within_cells": 2}
    pounce = ability("pounce", once, hurt(7), {"action": "energy", "amount": -5}, to=near)
    arena = Arena(muzzle=has(pounce), bearing=HARMLESS)
    arena.tower(10)
    arena.run(75)
    assert arena.energy == 970
    enemy = arena.enemy(10.5)
    arena.run(75)
    assert (enemy.hp, arena.energy) == (93, 965)


def test_a_tower_with_no_such_ability_has_no_button():
    arena = Arena()
    assert arena.send(ActivateTower(arena.tower().id)).reason == "defense.no_button"


def test_the_tower_that_has_dealt_most_is_crowned_and_its_shots_then_heal():
    crown = {"action": "apply", "status": "charge", "seconds": 60}
    deadliest = {"who": "towers", "most": 1, "prefer": "deadliest"}
    crowns = ability("crowns", {"event": "health_falls_below", "share": 0.975}, crown, to=deadliest)
    drink = {"action": "heal", "share": 0.5, "of": "harm"}
    drinks = ability("drinks", "was_hit", drink, only_if=[{"has_status": "charge", "of": "target"}])
    arena = Arena(
        muzzle=LASER, enemy={"hp": 1000} | has(crowns, drinks), others=statuses_with(COUNTER)
    )
    arena.tower(9)
    stronger = arena.tower(11, weapon=1).id
    enemy = arena.enemy(10.5)
    arena.run(60)
    assert arena.world.pool(Status)["holder"].tolist() == [stronger]
    assert enemy.hp == 1000 - 2 * (10 + 20) + 10


def test_a_condition_holds_in_every_third_wave():
    third = [{"wave": 2, "then_every": 3}]
    toll = ability("toll", "wave_starts", {"action": "energy", "amount": 100}, only_if=third)
    arena = Arena(muzzle=has(toll), waves=[wave()] * 7, rules={"early_energy_per_second": 0})
    arena.tower()
    paid = []
    for _ in range(6):
        assert arena.send(CallWave()) is None
        arena.run(2)
        paid.append((arena.energy - 970) // 100)
    assert paid == [0, 1, 1, 1, 2, 2]


@pytest.mark.parametrize(
    ("cells", "place"), [(0.25, (2.5, 2.25)), (2, (1.5, 1.5)), (9, (0.5, 1.5))]
)
def test_an_enemy_is_sent_back_round_corners_but_not_past_its_gate(cells, place):
    back = {"action": "send_back", "cells": cells}
    recoils = ability("recoils", TICK | {"most_times": 1}, back, only_if=[{"near_base": 1.01}])
    arena = Arena(layout=["ooo", "S##", "oo#", "ooB"], enemy=has(recoils))
    arena.send(CallWave())
    arena.run(1 + 30)  # it enters, and walks three squares
    [enemy] = arena.world.pool(Enemy)
    assert (enemy.x, enemy.y) == pytest.approx(place)
    arena.run(45)
    assert arena.health == 8


@pytest.mark.parametrize(
    ("when", "action", "complaint"),
    [
        (
            "built",
            {"action": "apply", "status": "disabled", "seconds": 1, "stacks": 2},
            "no stacks",
        ),
        ("kill", {"action": "damage", "share": "40%"}, "write 0.4, with no %"),
        ("kill", {"action": "damage", "share": 1, "of": "harm"}, "nothing to measure"),
    ],
)
def test_a_word_that_cannot_work_there_is_refused(when, action, complaint):
    to = {"to": {"who": "target"}} if when == "kill" else {}
    with pytest.raises(ConfigError, match=complaint):
        tables(muzzle=has(ability("odd", when, action, **to)))


def test_a_row_suits_only_holders_that_those_which_it_brings_suit():
    pay = {"action": "energy", "amount": 1}
    others, first = {"unheld": ability("second", "kill", pay)}, ability("first", SECOND, pay)
    tables(muzzle=has(first | {"brings": ["second"]}), others=others)
    with pytest.raises(ConfigError, match="first could never act for an enemy: second could"):
        tables(enemy=has(first | {"brings": ["second"]}), others=others)


def test_a_land_cannot_lend_every_enemy_a_summons_that_is_sure_to_come():
    def land(**more):
        spawn = ability("spawn", "death", {"action": "summon", "enemy": "minion"}, **more)
        return tables(mode={"themes": ["land"]}, others={"theme": {"rows": [LAND | has(spawn)]}})

    land(only_if=[{"chance": 0.5}])
    with pytest.raises(ConfigError, match="its summons would never end"):
        land()
