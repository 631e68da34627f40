"""Tooltips are worded from the rows, and a battle shows what its abilities do."""

import random
import re
from dataclasses import replace

import pytest

from components.run.inventory import Assembly, Part
from config.engine.player.settings import SETTINGS
from config.schemas import Config
from config.schemas.run.abilities import BattleAbility, Role
from config.schemas.run.parts import Slot
from render.defense.wording import describe_enemy
from render.parts.abilities import describe_all, describe_lent, describe_status
from render.parts.marks import tower_marks
from render.parts.wording import describe_good, describe_mastery, describe_part, name_slots
from systems.defense.abilities.held import Held
from tests.processes import module
from tests.render.defense.designs import designed
from tests.systems.defense.random_rows import some_ability

SHIPPED = Config.load()


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    return designed(tmp_path_factory.mktemp("tables"))


def tower(base, *tags):
    parts = (Slot.MUZZLE, "repeater", tags), (Slot.BEARING, "swivel", ()), (Slot.BASE, base, ())
    return Assembly(*(Part(slot, kind, 1, rolled, 100) for slot, kind, rolled in parts))


def tips(config, built, level=0):
    return {mark.name: mark.tip.split("\n") for mark in tower_marks(config, built, level)}


def test_a_towers_tags_have_its_own_numbers_and_leave_out_what_it_switches_off():
    alone, fed = (
        tips(SHIPPED, tower("steel", "inferno")),
        tips(SHIPPED, tower("furnace", "inferno"), 1),
    )
    assert "burns the target for 2 s (2.5 fire damage a second" in alone["Inferno"][-1]
    assert fed["Inferno"][2:] == ["Its burn is 100% stronger and 1.5 s longer."]
    # 4 a second, doubled by Inferno, and times 1.6 at the second level
    assert "for 4.5 s (12.8 fire damage a second" in fed["Fire"][-1]


def test_a_mastery_is_told_on_its_tags_mark_and_has_none_of_its_own():
    plain = tower("steel", "inferno")
    (mark,) = tower_marks(SHIPPED, replace(plain, masteries=("inferno",)))
    assert (mark.name, mark.is_mastered) == ("Inferno", True)
    assert mark.tip.endswith(f"{describe_mastery(SHIPPED, 'inferno')}\nMastered.")
    assert [each.is_mastered for each in tower_marks(SHIPPED, plain)] == [False]


def test_a_part_and_an_upgrade_give_a_tower_their_abilities_under_their_own_names(config):
    stun = "Every 5th hit: stuns the target for 0.5 s."
    assert stun in describe_part(config, tower("steel").muzzle)
    assert tips(config, tower("steel")) == {"Repeater": ["Repeater", stun]}
    assert list(tips(config, tower("steel"), 1)) == ["Repeater", "Level 2"]


def test_an_enemy_tells_its_abilities_and_its_phases_in_either_language(config, monkeypatch):
    def lines(name):
        return describe_enemy(config, config.defense_enemy[name], 1).split("\n")

    assert lines("warden")[-2] == (
        "Every 8 s, after a warning of 2 s, if it is below 50% health: "
        "disables the 2 nearest towers within 3 squares for 4 s."
    )
    assert lines("monolith")[-2] == "At 65% health: Summons 4 × Drone."
    assert lines("shepherd")[-1].endswith("Shield +20.")
    monkeypatch.setattr(SETTINGS, "language", "zh")
    assert lines("warden")[-1].endswith("对自身造成5伤害。")


def test_an_elite_says_who_has_each_of_its_abilities(config):
    of_towers, of_enemies = describe_lent(config, config.feature_rules.elite.abilities)
    assert of_towers.startswith("Every tower")
    assert of_enemies.startswith("Every enemy")
    assert "at most once in 4 s and 3 times in all" in of_enemies
    assert "Faded for 2 s (no tower aims at it; ignores heights and cliffs)" in of_enemies


def test_a_status_gives_numbers_only_if_every_dose_has_them(config):
    assert "+25% fire rate" in describe_status(config, config.status["rallied"])
    slow = describe_status(config, config.status["slow"])
    assert "Less speed" in slow
    assert "100" not in slow


def test_a_good_tells_all_of_its_abilities():
    told = describe_good(SHIPPED, SHIPPED.accessory["drill"])
    assert told == "+6% damage. Ignores 60% of armour."


@pytest.mark.parametrize("language", ["en", "zh"])
def test_any_valid_ability_makes_a_whole_sentence(language, monkeypatch):
    monkeypatch.setattr(SETTINGS, "language", language)
    luck = random.Random(language)
    for role in [Role.TOWER, Role.ENEMY, Role.ITEM, Role.BATTLE] * 12:
        row = BattleAbility.model_validate(some_ability(luck, "any", (role,), SHIPPED))
        (sentence,) = describe_all(SHIPPED, [Held(row, role)])
        assert not re.search(r"[][{}|]|  | [,.:]|^[,.: ]|\(\)", sentence)


def test_statuses_auras_warnings_and_the_ledger_are_drawn(display, tmp_path):
    module("tests.render.defense.ability_screens", tmp_path, DISPLAY=display)


def test_the_kinds_of_part_that_are_lacking_are_joined_with_or():
    told = [name_slots(list(Slot)[:count]) for count in (1, 2, 3)]
    assert told == ["muzzles", "muzzles or bearings", "muzzles, bearings or bases"]
