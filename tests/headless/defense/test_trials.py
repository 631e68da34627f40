"""The bots judge rows that they have never seen, by trying them."""

import math

import pytest

from components.run.inventory import Accessory, Part, Satchel, Sortie
from config.schemas import Config
from config.schemas.run.abilities import Element
from config.schemas.run.parts import Slot
from headless.defense.bots.merits import Assayer, Merit, assayer_of
from headless.defense.bots.proving_ground import ProvingGround
from headless.defense.bots.tactics import rescue
from headless.defense.bots.wishes import best_wish
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from headless.run.bots.outfitting import gauge
from systems.defense.items import UseBattleItem
from systems.defense.towers.building import PlaceTower, UpgradeTower
from systems.games import new_run
from tests.systems.defense.arena import BASE, RULES, TAGS, Arena, ability, tables, wave

SHIPPED = Config.load()
TARGET = {"who": "target"}
MAUL = ability("maul", "hit", {"action": "damage", "share": 1, "of": "hit"}, to=TARGET)
FIZZLE = MAUL | {"ability_id": "fizzle", "only_if": [{"health_above": 0.99}, {"health_below": 0.5}]}
DRUM = ability(
    "drum",
    "always",
    {"action": "change", "stat": "fire_rate", "percent": 100},
    to={"who": "towers", "within_cells": 2},
)
MINT = ability("mint", {"event": "timer", "seconds": 2}, {"action": "energy", "amount": 3})
HONE = ability("hone", "always", {"action": "change", "stat": "damage", "percent": 50})


def unwritten(config):
    """An assayer with no logbook, which plays every trial itself."""
    return Assayer(config, ProvingGround(config).play)


def two_towers(*abilities):
    """For `others=`: a plain tower, and a dearer one whose base has these."""
    special = {**BASE, "price": 15, "abilities": list(abilities)}
    bases = {"plain": BASE, "special": special}
    towers = [{"tower_id": b, "muzzle": "plain", "bearing": "plain", "base": b} for b in bases]
    rows = [{"base_id": name, "display_name": name, **row} for name, row in bases.items()]
    others = {"defense_base": {"rows": rows}, "defense_tower": {"rows": towers}}
    return {"others": others, "mode": {"towers": [*bases]}}


def wish_in(arena):
    return best_wish(arena.world, arena.session.config).command


@pytest.fixture(scope="module")
def merit_of():
    assayer = unwritten(tables(**two_towers(MAUL, FIZZLE, DRUM, MINT, HONE)))
    return lambda *abilities, tags=(): assayer.merit("plain", tags, abilities)


def test_a_trial_measures_what_the_row_says(merit_of):
    assert merit_of("maul").multiplier == pytest.approx(2, rel=0.15)
    assert merit_of("mint").energy == pytest.approx(3 / 2, rel=0.05)
    assert merit_of("drum").help == pytest.approx(1, rel=0.15)
    assert merit_of("drum").help_reach == 2**2
    assert merit_of("fizzle") == Merit()
    # It fires once a second, and halves one enemy's speed for a second.
    assert merit_of(tags=("ice",)).hindrance == pytest.approx(0.5, rel=0.25)


def test_a_slow_that_bunches_a_crowd_under_a_blast_counts_once():
    merit = assayer_of(SHIPPED).merit("mister", ("ice",), ())
    assert (merit.multiplier, merit.hindrance > 1) == (pytest.approx(1, abs=0.1), True)


def test_a_fixed_change_is_not_counted_twice(merit_of):
    assert merit_of("hone") == Merit()
    assert merit_of("hone", "maul") == merit_of("maul")


def test_trials_find_the_element_of_a_damage_and_whether_it_follows_the_fire_rate():
    def nature(tag):
        (extra,) = assayer_of(SHIPPED).merit("repeater", (tag,), ()).extras
        return extra.element, extra.is_steady

    assert nature("fire") == (Element.FIRE, True)
    assert nature("venom") == (Element.POISON, False)


def test_tags_that_work_on_one_another_are_tried_together():
    def merit(*tags):
        return assayer_of(SHIPPED).merit("repeater", tags, ())

    assert merit("shatter") == Merit()
    assert merit("ice", "shatter").multiplier > merit("ice").multiplier * 1.2
    (both,), (fire,), (inferno,) = (
        merit(*tags).extras for tags in (("fire", "inferno"), ("fire",), ("inferno",))
    )
    assert both.share > fire.share + inferno.share


def test_no_answer_depends_on_what_was_asked_before():
    asked = [(muzzle, (tag,), ()) for tag in SHIPPED.tag for muzzle in ("mister", "spike")]
    forwards, backwards = unwritten(SHIPPED), unwritten(SHIPPED)
    answers = {each: forwards.merit(*each) for each in asked}
    assert {each: backwards.merit(*each) for each in reversed(asked)} == answers


def test_tables_share_their_trials_only_if_they_would_give_the_same():
    assert assayer_of(tables()) is assayer_of(tables(waves=[wave(3)]))
    assert assayer_of(tables()) is not assayer_of(tables(muzzle={"damage": 11}))


def test_the_expert_prefers_a_strong_new_tag_to_a_useless_one():
    config = tables(tags=TAGS | {"strong": (MAUL, {}, {}), "useless": (FIZZLE, {}, {})})
    gain = gauge(new_run(config, "plain", 1).world, config)
    strong, useless = (Part(Slot.MUZZLE, "plain", 1, (tag,), 100) for tag in ("strong", "useless"))
    assert gain(strong) > 0 == gain(useless)


def test_the_expert_builds_an_aura_beside_other_towers_and_not_alone():
    arena = Arena(**two_towers(DRUM), rules={"upgrades": [], "copy_price_percent": 0})
    assert wish_in(arena).slot == 0
    for x in (15, 17):
        arena.tower(x)
    wish = wish_in(arena)
    assert wish.slot == 1
    assert all(math.dist(wish.cell, (x, 0)) <= 2 for x in (15, 17))


@pytest.mark.parametrize(("own", "slot"), [(MINT, 1), (FIZZLE, 0)])
def test_the_expert_pays_more_for_a_tower_that_earns(own, slot):
    arena = Arena(**two_towers(own), waves=[wave()] * 3)
    assert wish_in(arena).slot == slot


def test_what_a_tower_earns_counts_in_the_workshop_too():
    config = tables(tags=TAGS | {"rich": (MINT, {}, {})})
    gain = gauge(new_run(config, "plain", 1).world, config)
    assert gain(Part(Slot.MUZZLE, "plain", 1, ("rich",), 100)) > 0


@pytest.mark.parametrize(("own", "choice"), [(MAUL, UpgradeTower), (FIZZLE, PlaceTower)])
def test_the_expert_buys_an_upgrade_for_its_ability(own, choice):
    upgrade = RULES["upgrades"][0] | {"price_percent": 50, "damage_multiplier": 1}
    arena = Arena(rules={"upgrades": [upgrade | {"abilities": [own]}]})
    arena.tower()
    assert isinstance(wish_in(arena), choice)


def test_the_expert_fits_the_accessory_that_does_most():
    goods = [
        SHIPPED.to_data()["accessory"]["rows"][0] | {"accessory_id": name, "abilities": [own]}
        for name, own in (("dud", FIZZLE), ("claw", MAUL))
    ]
    grades = [row | {"accessory_slots": 1} for row in tables().to_data()["quality"]["rows"]]
    others = {"accessory": {"rows": goods}, "quality": {"rows": grades}}
    session = new_run(tables(others=others, mode={"features": ["accessories"]}), "plain", 1)
    for kind in ("dud", "claw"):
        session.world.spawn(Accessory(kind))
    driver = Driver(session, bot_named("expert"))
    while not session.world.in_node:
        driver.advance()
    assert session.world.single(Sortie).towers[0].accessories == ("claw",)


def besieged(enemy_hp):
    """An enemy that would fell the base is two cells from it, and in a tower's range."""
    look = SHIPPED.to_data()["item"]["rows"][0]
    effects = {
        "tickle": {"action": "damage", "amount": 1},
        "smite": {"action": "damage", "amount": 1000},
    }
    items = [
        look | {"item_id": name, "abilities": [ability(name, "used", do, to={"who": "all"})]}
        for name, do in effects.items()
    ]
    arena = Arena(enemy={"base_damage": 10}, others={"item": {"rows": items}})
    arena.world.single(Satchel).items += effects
    arena.tower(17)
    arena.enemy(17.5, pace=0.03, hp=enemy_hp)
    return arena


def test_the_expert_uses_the_item_that_saves_the_base():
    arena = besieged(enemy_hp=100)
    assert rescue(arena.world, arena.session.config) == UseBattleItem(1)


def test_the_expert_keeps_its_items_if_the_towers_will_do():
    arena = besieged(enemy_hp=10)
    assert rescue(arena.world, arena.session.config) is None


def test_a_tower_that_fells_the_base_on_trial_spoils_no_later_trial():
    ruin = {"action": "damage", "share": 1, "of": "health"}
    config = tables(**two_towers(ability("ruin", "fired", ruin, to={"who": "base"}), MAUL))
    spoilt = unwritten(config)
    assert spoilt.merit("plain", (), ("ruin",)).multiplier < 0.1
    assert spoilt.merit("plain", (), ("maul",)) == unwritten(config).merit("plain", (), ("maul",))
