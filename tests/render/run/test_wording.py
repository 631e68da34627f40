"""A saved run holds some of the tables' texts as plain strings, which must still be translated."""

from types import SimpleNamespace

import pytest

from config.engine.player.settings import SETTINGS
from config.engine.player.words import local
from config.schemas import Config
from render.api import theme
from render.dice.wording import popups_of
from render.run.wording import node_note
from render.sweep.board import NUMBERS
from render.sweep.wording import step_name

CONFIG = Config.load()


@pytest.fixture(autouse=True)
def in_chinese(monkeypatch):
    monkeypatch.setattr(SETTINGS, "language", "zh")


def saved(text):
    return text.encode().decode()


def test_grades_and_events_are_translated_and_other_notes_are_left():
    for row in (*CONFIG.defense_rules.tiers, *CONFIG.event.values()):
        name = row.display_name
        assert node_note(CONFIG, saved(name)) == local(name) != name
    assert node_note(CONFIG, "Of a row that has gone") == "Of a row that has gone"


def test_the_statuses_and_rewards_in_a_fights_log_are_translated():
    for row in (*CONFIG.status_effect.values(), *CONFIG.reward.values()):
        name = row.display_name
        assert step_name(CONFIG, SimpleNamespace(name=saved(name))) == local(name) != name


def test_no_two_of_a_boards_numbers_share_a_colour_in_either_palette():
    swapped = [theme.COLOUR_BLIND.get(colour, colour) for colour in NUMBERS]
    assert len(set(NUMBERS)) == len(set(swapped)) == 8
    one, two = swapped[:2]
    assert (one[2] > one[0], two[2] > two[0]) == (True, False), "only the first is blue"


def test_a_rolls_popups_are_translated():
    popups = {key: a.text for key, rule in CONFIG.dice_rule.items() for a in rule.actions if a.text}
    assert popups
    for rule, text in popups.items():
        trace = SimpleNamespace(rule_id=rule, popups=(saved(text),))
        assert popups_of(CONFIG, trace) == local(text) != text
