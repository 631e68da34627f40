"""The counts that compiled systems keep, against those of someone who watches every tick."""

from collections import Counter, defaultdict

import pytest

from components.defense.battle import Base, Waves
from components.defense.enemies import Enemy
from config.schemas import Config
from headless.defense.breakdowns import BREAKDOWNS, fates_by_wave
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from systems.defense.events import Killed, Leaked
from systems.games import new_run
from tests.headless.engine.lab.experiments import brief


def with_splitters(health):
    def change(data):
        squads = [{"enemy": each, "count": 9, "gap_seconds": 0.5} for each in ("cluster", "dart")]
        for row in data["defense_battle"]["rows"]:
            row |= {"base_health": health, "rest_seconds": 1}
            row["waves"] = [row["waves"][0] | {"squads": squads}] * 3

    return brief(change)


@pytest.mark.parametrize(("health", "is_lost"), [(1000, False), (10, True)])
def test_each_enemy_is_counted_under_its_kind_and_the_wave_in_which_it_appeared(health, is_lost):
    config = with_splitters(health)
    names, session = list(config.defense_enemy), new_run(config, "defense", 1)
    driver, world = Driver(session, bot_named("casual")), session.world
    seen, keys = defaultdict(Counter), {}
    while not world.in_node:
        driver.advance()
    while world.in_node:
        tick, before = world.tick, world.pool(Enemy)["id"].tolist()
        driver.advance()
        if world.tick == tick:
            continue
        for entity in before:
            seen[keys[entity]]["ticks_alive"] += 1
        for entity, kind in world.pool(Enemy)[["id", "kind"]].tolist():
            if entity not in keys:
                keys[entity] = world.single(Waves).called, names[kind]
                seen[keys[entity]]["entered"] += 1
        for event, fate in ((Killed, "killed"), (Leaked, "leaked")):
            for each in world.events.of(event):
                seen[keys[each.enemy]][fate] += 1

    fates, amounts = fates_by_wave(world, config), ("entered", "killed", "leaked", "ticks_alive")
    counted = {key: Counter({n: getattr(each, n) for n in amounts}) for key, each in fates.items()}
    assert counted == seen
    assert {(2, "mite"), (2, "dart")} < seen.keys()
    assert (len(world.pool(Enemy)) > 0) == is_lost
    lost = health - world.single(Base).health
    assert 0 < lost == sum(each.base_damage for each in fates.values())


def test_an_ability_is_listed_under_its_own_name_or_else_its_holders():
    config, name_of = Config.load(), BREAKDOWNS["ability"].name_of
    assert name_of(config, "kindle") == "Burns (kindle)"
    assert name_of(config, "shockwave_blast") == "Shockwave (shockwave_blast)"
    assert name_of(config, "of_other_tables") == "of_other_tables"
