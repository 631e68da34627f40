from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from components.run.inventory import Assembly, Part
from config.schemas import Config
from config.schemas.run.parts import Slot
from ecs.rng import Draws
from render.parts.wording import describe_part
from systems.defense.towers.stats import stats_of
from systems.parts import quality_of
from systems.run.making import Supply, deal_parts, make_part
from tests.systems.defense.arena import TAGS, tables
from tests.systems.run.trip import Trip

SHIPPED = Config.load()
TRIPLES = list(product(range(1, 6), repeat=3))


def tower(*qualities):
    return Assembly(*(Part(s, "plain", q, (), 1) for s, q in zip(Slot, qualities, strict=True)))


def budgets(fewest, most):
    rows = [{"quality": quality, "fewest": fewest, "most": most} for quality in range(1, 6)]
    return {"rarity_tag_budget": {"rows": rows}}


def rolled(config, slot=Slot.MUZZLE, quality=5, count=2000, features=()):
    draws = Draws(1)
    return [
        make_part(config, draws, slot, quality, "", Supply(features)).tags for _ in range(count)
    ]


def test_a_towers_quality_is_the_nearest_to_its_parts_mean():
    for triple in TRIPLES:
        nearest = min(range(1, 6), key=lambda quality: abs(quality - Fraction(sum(triple), 3)))
        assert quality_of(tower(*triple)) == nearest, triple
    assert quality_of(tower(2, 2, 1)) == 2


def test_quality_scales_each_parts_own_stats_and_the_towers_price():
    config = tables(bearing={"turn_rate": 100}, muzzle={"fire_rate_multiplier": 0.5})
    for muzzle, bearing, base in TRIPLES:
        stats = stats_of(config, tower(muzzle, bearing, base))
        assert stats.damage == 10 * muzzle
        assert (stats.reach, stats.turn_rate) == (3 + bearing, 50 + 50 * bearing)
        assert stats.fire_rate == (9 + base) / 20
        assert stats.price == 30 * round((muzzle + bearing + base) / 3)


@pytest.mark.parametrize("quality", range(1, 6))
@pytest.mark.parametrize("slot", Slot)
@pytest.mark.parametrize("features", [(), ("more_tags",)])
def test_shipped_parts_get_every_tag_and_count_open_to_them_and_no_other(slot, quality, features):
    parts = rolled(SHIPPED, slot, quality, 500, features)
    budget = SHIPPED.rarity_tag_budget[quality]
    open_to_it = {
        tag.tag_id
        for tag in SHIPPED.tag.values()
        if slot in tag.slots and tag.least_quality <= quality and (features or not tag.needs)
    }
    assert {tag for tags in parts for tag in tags} == open_to_it
    assert {len(set(tags)) for tags in parts} == set(range(budget.fewest, budget.most + 1))
    assert all(len(set(tags)) == len(tags) for tags in parts)


@pytest.mark.parametrize(("quality", "seen"), [(2, False), (3, True), (4, True)])
def test_a_tag_starts_at_its_least_quality(quality, seen):
    config = tables(fire={"least_quality": 3}, others=budgets(3, 3))
    assert any("fire" in tags for tags in rolled(config, quality=quality, count=50)) is seen


@pytest.mark.parametrize("shut", [{"enabled": False}, {"weight": 0}, {"slots": ["base"]}])
def test_a_budget_is_not_filled_with_tags_that_are_shut(shut):
    others = dict.fromkeys(TAGS.keys() - {"fire", "ice"}, shut)
    parts = rolled(tables(others=budgets(3, 3), **others), count=50)
    assert set(parts) == {("fire", "ice"), ("ice", "fire")}
    assert rolled(tables(others=budgets(3, 3), tag=shut), count=5) == [()] * 5


def test_a_part_never_rolls_the_tag_that_its_kind_has():
    config = tables(muzzle={"innate_tags": ["fire"]}, others=budgets(3, 3))
    assert {tag for tags in rolled(config, count=50) for tag in tags} == TAGS.keys() - {"fire"}


def test_a_muzzles_burn_is_described_at_its_quality():
    part = Part(Slot.MUZZLE, "plain", 3, ("fire",), 1)
    assert "45 fire damage a second" in describe_part(tables(), part)


def test_tags_come_by_weight():
    parts = rolled(tables(others=budgets(1, 1), fire={"weight": 6}))
    assert abs(parts.count(("fire",)) - 1000) < 80  # 6 of 12; a standard deviation is 22


@pytest.mark.parametrize(("rolls", "blue"), [(1, 1 / 4), (2, 1 - 9 / 16)])
def test_qualities_come_by_the_loot_row_and_slots_come_evenly(rolls, blue):
    loot = {"level_index": 1, "node_depth": 0, "white": 3, "blue": 1}
    trip = Trip(others={"loot": {"rows": [loot]}})
    parts = deal_parts(trip.world, trip.config, Draws(1), 3000, rolls)
    qualities = Counter(part.quality for part in parts)
    assert qualities.keys() == {1, 3}
    assert abs(qualities[3] - 3000 * blue) < 100
    assert Counter(part.slot for part in parts) == dict.fromkeys(Slot, 1000)
