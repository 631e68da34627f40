"""The forge, and what the bots do there. A part of quality Q costs 10 Q gold."""

import pytest

from components.run.inventory import Fitted, Part
from config.engine.diagnostics import ConfigError
from config.schemas import Config
from config.schemas.run.parts import Slot
from config.schemas.run.stats import Stat
from ecs.game import Refusal
from headless.run.bots import bot_named
from systems.run.forge import MergeParts, MoveTag, Repair, RepairAll
from systems.run.nodes import EnterNode, LeaveNode
from systems.run.sights import prices
from systems.run.workshop import FitPart
from tests.systems.defense.arena import tables
from tests.systems.run.trip import Trip

RULES = Config.load().to_data()["feature_rules"]
FORGE = {"price_percent": 50, "repair_all_percent": 80, "merge_percent": 150}
FORGE |= {"move_tag_percent": 20}
BUDGETS = [{"quality": q, "fewest": 0, "most": min(q - 1, 3)} for q in range(1, 6)]
SHOP = {"stock": 1, "quality_rolls": 1, "gold_per_tag": 0}


def forge_tables(node="forge", forge=FORGE, **mode):
    others = {"feature_rules": RULES | {"forge": forge}, "rarity_tag_budget": {"rows": BUDGETS}}
    return tables(
        nodes=[node, "battle"],
        mode={"gold": 100} | mode,
        others=others | {"shop": SHOP},
        shatter={"slots": ["bearing"]},
        inferno={"least_quality": 4},
    )


USUAL = forge_tables()


def visit(config=USUAL):
    return Trip(config).do(EnterNode())


def test_repairing_all_mends_only_the_benches_for_a_share_of_the_single_prices():
    trip = visit()
    assert trip.reason(RepairAll()) == "run.none_worn"
    trip.alter(1, quality=4, durability=0)  # 20 gold
    trip.alter(2, durability=50)  # 2.5, so 3
    spare = trip.give("muzzle", 1, durability=10)
    assert prices(trip.world, trip.config).repair_all == 19  # 80% of 23, rounded up
    assert trip.do(RepairAll()).gold == 81
    assert {e: part.durability for e, part in trip.parts.items()} == {
        1: 100,
        2: 100,
        3: 100,
        spare: 10,
    }


def test_a_merge_gives_a_new_and_finer_part_with_the_tags_that_it_can_bear():
    trip = visit()
    trip.alter(1, quality=2, tags=("crit",), durability=0)
    other = trip.give("muzzle", 5, "inferno", "crit", "ice", "fire")
    assert trip.do(MergeParts(1, other)).gold == 100 - 45
    assert trip.parts[1] == Part(Slot.MUZZLE, "plain", 3, ("crit", "ice"), 100)
    assert other not in trip.parts


@pytest.mark.parametrize("node", ["forge", "shop"])
def test_the_prices_stat_changes_what_every_craft_shows_and_costs(node):
    trip = visit(forge_tables(node, gold=200, shop_crafts=["repair", "merge", "move_tag"]))
    trip.run.gains[Stat.PRICES] = 10
    trip.alter(1, quality=2, durability=0)
    other = trip.give("muzzle", 2, "crit")
    shown = prices(trip.world, trip.config)
    assert (shown.repairs[1], shown.tag_moves[1], shown.merges[1]) == (10 + 10, 4 + 10, 45 + 10)
    assert shown.repair_all == 16  # 80% of the one repair
    assert trip.do(Repair(1), MoveTag(1, other, "crit"), MergeParts(1, other)).gold == 200 - 89


def test_a_spare_takes_the_bench_of_the_part_that_is_melted_into_it():
    trip = visit()
    trip.do(MergeParts(spare := trip.give("muzzle", 1), 1))
    assert trip.world.get(spare, Fitted) == Fitted(0)


def test_a_merge_needs_a_second_part_of_the_slot_that_is_as_fine():
    trip = visit()
    fine, best, twin = trip.give("muzzle", 2), trip.give("muzzle", 5), trip.give("muzzle", 5)
    pairs = (1, 1), (1, 99), (1, 2), (fine, 1), (best, twin)
    reasons = "same_part", "no_part", "no_match", "no_match", "best_already"
    assert [trip.reason(MergeParts(*each)) for each in pairs] == [f"run.{r}" for r in reasons]
    poor = visit(forge_tables(gold=29))
    spare = poor.give("muzzle", 1)
    assert poor.send(MergeParts(1, spare)) == Refusal("run.no_gold", {"lacking": 1})


def test_a_tag_leaves_one_part_for_another_and_a_full_part_gives_one_up():
    trip = visit()
    trip.alter(1, quality=2)
    source = trip.give("muzzle", 4, "crit", "ice")
    trip.do(MoveTag(1, source, "crit"))
    assert (trip.parts[1].tags, trip.parts[source].tags, trip.gold) == (("crit",), ("ice",), 96)
    assert trip.reason(MoveTag(1, source, "ice")) == "run.no_room_for_tag"
    trip.do(MoveTag(1, source, "ice", replaces="crit"))
    assert (trip.parts[1].tags, trip.parts[source].tags, trip.gold) == (("ice",), (), 92)


def test_a_tag_moves_only_to_a_part_that_could_have_rolled_it():
    trip = visit()
    trip.alter(1, quality=3, tags=("crit",))
    source = trip.give("muzzle", 5, "crit", "shatter", "inferno")
    refusals = {
        MoveTag(1, source, "crit"): "has_tag",
        MoveTag(1, source, "shatter"): "wrong_slot",
        MoveTag(1, source, "inferno"): "too_plain",
        MoveTag(1, source, "moon"): "lacks_tag",
        MoveTag(1, source, "crit", replaces="ice"): "lacks_tag",
        MoveTag(2, source, "crit"): "rolls_no_tags",
        MoveTag(source, source, "crit"): "same_part",
    }
    assert {each: trip.reason(each).removeprefix("run.") for each in refusals} == refusals


def test_a_shop_has_only_its_modes_crafts_and_a_forge_only_those_with_a_price():
    shop = visit(forge_tables("shop", shop_crafts=["merge"]))
    shop.alter(1, durability=1)
    assert shop.reason(Repair(1)) == "run.not_now"
    shop.do(MergeParts(1, shop.give("muzzle", 1)))
    old = visit(forge_tables(forge={"price_percent": 50}))
    assert old.reason(MergeParts(1, old.give("muzzle", 1))) == "run.not_now"
    with pytest.raises(ConfigError, match=r"set forge\.merge_percent"):
        forge_tables("shop", {"price_percent": 50}, shop_crafts=["merge"])


def test_the_workshop_is_open_at_a_forge():
    trip = visit()
    trip.do(FitPart(spare := trip.give("muzzle", 1), 0))
    assert trip.world.get(spare, Fitted) == Fitted(0)


def test_the_expert_pays_for_what_helps_and_keeps_its_gold_if_nothing_does():
    trip, expert = visit(), bot_named("expert")
    assert expert(trip.world, trip.config) == LeaveNode()
    trip.alter(1, quality=5, durability=0)
    assert expert(trip.world, trip.config) == RepairAll()
    source = trip.do(RepairAll()).give("muzzle", 1, "crit")
    assert expert(trip.world, trip.config) == MoveTag(1, source, "crit")
