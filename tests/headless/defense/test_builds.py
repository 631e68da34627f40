"""The lab's tables of builds and endings, on runs whose outcome is plain from their tables."""

import pytest

from components.defense.abilities import Credit
from components.run.inventory import Fitted, Part
from config.schemas.run.parts import Slot
from headless import api
from headless.defense.builds import NO_TAG, main_tag
from systems.run.nodes import EnterNode
from tests.systems.defense.arena import tables, tagged, wave
from tests.systems.run.trip import Trip

SHOP = {"shop": {"stock": 1, "quality_rolls": 1, "gold_per_tag": 0}}


def breakdowns(**changes):
    config = tables(nodes=["shop", "boss"], tower=tagged("ice"), others=SHOP, **changes)
    return api.simulate("plain", 2, bot="casual", tables=config)["breakdowns"]


def test_a_won_run_counts_for_its_boss_its_main_tag_and_its_parts():
    totals = breakdowns(mode={"gold": 9}, enemy={"hp": 1})
    assert totals["boss"] == {"plain": {"battles": 2, "won": 2}}
    assert totals["main_tag"] == {"ice": {"runs": 2, "won": 2}}
    assert totals["node"] == {"1": {"reached": 2, "lost": 0}, "2": {"reached": 2, "lost": 0}}
    assert totals["gold"] == {
        "won": {"runs": 2, "gold_left": 18, "cheapest_visit": 20, "spent_out": 2}
    }
    assert set(totals["part"]["defense_muzzle.plain"].values()) == {2}


@pytest.mark.parametrize("is_drawn", [True, False])
def test_a_boss_is_not_mistaken_for_an_escort_with_more_health(is_drawn):
    boss = {"hp": 1, "phases": [{"hp_share": 0.5}], "boss": {"rule": "It walks."}}
    escorted = wave(enemy="minion", boss=is_drawn)
    waves = [escorted] if is_drawn else [escorted, wave()]
    assert list(breakdowns(enemy=boss, waves=waves)["boss"]) == ["plain"]


def test_a_lost_run_counts_at_its_node_and_for_no_winner():
    totals = breakdowns(mode={"gold": 20}, enemy={"hp": 1e6, "base_damage": 10})
    assert totals["boss"] == {"plain": {"battles": 2, "won": 0}}
    assert totals["node"]["2"] == {"reached": 2, "lost": 2}
    assert totals["gold"] == {  # it has bought the one part, and could pay for another
        "lost": {"runs": 2, "gold_left": 20, "cheapest_visit": 20, "spent_out": 0}
    }
    assert list(totals["part"]["defense_muzzle.plain"].values()) == [2, 2, 0, 0, 0]


@pytest.mark.parametrize(
    ("damage", "tag"), [((0, 0), NO_TAG), ((10, 19), "ice"), ((10, 21), "fire"), ((10, 20), "fire")]
)
def test_the_main_tag_weighs_each_towers_stacks_by_its_damage(damage, tag):
    trip = Trip(tower=tagged("ice", "ice"))
    for slot in Slot:
        trip.world.spawn(Part(slot, "plain", 1, ("fire",) * (slot is Slot.BASE), 100), Fitted(1))
    trip.do(EnterNode())
    for slot, dealt in enumerate(damage):
        trip.world.append(Credit(tower=slot, slot=slot, ability=0, dealt=dealt))
    assert main_tag(trip.world, trip.config) == tag
