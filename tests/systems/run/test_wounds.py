"""Leaks that hurt the hero. The hero has 100 health, and a whole base has 10."""

import pytest

from components.defense.battle import Base
from components.run.hero import Vitals
from config.schemas import Config
from systems.run.nodes import EnterNode, LeaveNode
from tests.systems.defense.arena import tables
from tests.systems.run.trip import Trip

WOUNDS = {"health_per_point": 5, "least_base_percent": 25}
OTHERS = {
    "feature_rules": Config.load().to_data()["feature_rules"] | {"wounds": WOUNDS},
    "hero": {"max_hp": 100, "atk": 1},
}
CONFIG = tables(nodes=3, mode={"features": ["wounds"]}, others=OTHERS)


def test_what_the_base_loses_hurts_the_hero_and_so_weakens_the_next_base():
    trip = Trip(CONFIG)
    assert trip.fight(health=6).hurt == 20
    assert trip.world.single(Vitals).hp == 80
    base = trip.do(LeaveNode(), EnterNode()).world.single(Base)
    assert (base.health, base.full_health) == (8, 8)
    assert trip.end_battle().hurt == 0


@pytest.mark.parametrize(("hp", "health"), [(100, 10), (91, 10), (90, 9), (31, 4), (5, 3), (0, 3)])
def test_a_base_has_the_heros_share_of_health_rounded_up_and_never_less_than_the_floor(hp, health):
    trip = Trip(CONFIG)
    trip.world.single(Vitals).hp = hp
    assert trip.do(EnterNode()).world.single(Base).health == health


def test_leaks_never_take_the_heros_last_point():
    trip = Trip(CONFIG)
    trip.world.single(Vitals).hp = 4
    assert (trip.fight(health=1).hurt, trip.world.single(Vitals).hp) == (3, 1)


def test_without_the_feature_the_base_and_the_hero_are_apart():
    trip = Trip(nodes=3, others=OTHERS)
    trip.world.single(Vitals).hp = 50
    assert trip.fight(health=6).hurt == 0
    assert trip.world.single(Base).full_health == 10
