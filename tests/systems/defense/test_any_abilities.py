"""Random abilities that pass the check: no crash, hang or desync, and no health unaccounted for.

Set TESSERA_BATTLES to play more battles than the usual six.
"""

import os
import random
from contextlib import suppress

import pytest

from components.defense.abilities import Credit
from components.defense.enemies import Enemy
from components.run.inventory import Satchel
from config.engine.diagnostics import ConfigError
from config.schemas.run.abilities import LENDER
from ecs.session import Session
from systems.defense.events import Leaked
from systems.defense.items import UseBattleItem
from systems.defense.towers.activating import ActivateTower
from systems.defense.towers.building import PlaceTower, SellTower, UpgradeTower, tower_at
from systems.defense.waves.calling import CallWave
from systems.games import new_run
from systems.product import PRODUCT
from systems.run.nodes import EnterNode
from tests.systems.defense.arena import statuses_with, tables, tagged, wave
from tests.systems.defense.lands import LAND
from tests.systems.defense.random_rows import some_ability, some_status

BATTLES = int(os.environ.get("TESSERA_BATTLES", 6))
TICKS = 500


def some_tables(luck):
    others = statuses_with(*(some_status(luck, number) for number in range(3)))
    config, names = tables(others=others), iter(range(99))

    def held(count, *roles):
        return {
            "abilities": [
                some_ability(luck, f"a{next(names)}", roles, config) for _ in range(count)
            ]
        }

    land = LAND | {"heat": {"fire_resist": 0.2}} | held(3, *LENDER)
    item = {"item_id": "flask", "display_name": "X", "gold": 1} | held(2, "item")
    items = config.to_data()["item"]["rows"]
    return tables(
        waves=[wave(12, 0.3), wave(6, 0.2, "minion")],
        muzzle={"attack": "splash", "radius_cells": 0.8, "pellets": 2} | held(6, "tower"),
        tower=tagged("fire", "ice", "absolute_zero"),
        rules={"upgrades": [{"price_percent": 1, "damage_multiplier": 2} | held(2, "tower")]},
        enemy={"phases": [{"hp_share": 0.6} | held(2, "enemy")]} | held(5, "enemy"),
        battle={"base_health": 10**6, "starting_energy": 10**6},
        mode={"themes": ["land"], "features": ["items"]},
        others=others | {"theme": {"rows": [land]}, "item": {"rows": [*items, item]}},
    )


def battle_of(seed):
    luck = random.Random(seed)
    while True:
        with suppress(ConfigError):  # such as a summons with no end
            session = new_run(some_tables(luck), "plain", seed)
            session.send(EnterNode())
            session.world.single(Satchel).items = ["flask", "flask"]
            return session


def command_at(tick, world):
    script = {
        0: PlaceTower(0, (3, 0)),
        1: PlaceTower(0, (4, 2)),
        2: CallWave(),
        60: PlaceTower(0, (9, 0)),
        90: UseBattleItem(0),
        100: ActivateTower(tower_at(world, (3, 0))),
        120: UpgradeTower(tower_at(world, (3, 0))),
        150: SellTower(tower_at(world, (4, 2))),
        180: CallWave(),
        210: UseBattleItem(0),
    }
    return script.get(tick)


@pytest.mark.parametrize("seed", range(BATTLES))
def test_random_abilities_play_the_same_however_they_are_run_and_all_health_is_credited(seed):
    session = battle_of(seed)
    world, twin, entered, leaked = session.world, session.clone(), {}, 0.0

    def note_arrivals():
        rows = world.pool(Enemy)
        for entity, health in zip(rows["id"].tolist(), rows["full_hp"].tolist(), strict=True):
            entered.setdefault(entity, health)

    while world.in_node and world.tick < TICKS:
        if command := command_at(world.tick, world):
            twin.advance(world.tick - twin.world.tick)
            assert twin.send(command) == session.send(command)
            twin = Session(PRODUCT.rules, twin.config, twin.snapshot())
        note_arrivals()
        session.step()
        note_arrivals()
        leaked += world.events.rows(Leaked)["hp"].sum()
    twin.advance(world.tick - twin.world.tick)
    assert twin.state_hash() == session.state_hash()
    rows, ledger = world.pool(Enemy), world.pool(Credit)
    gained = sum(entered.values()) + ledger["healed"].sum()
    assert gained == pytest.approx(ledger["dealt"].sum() + leaked + rows["hp"].sum())
