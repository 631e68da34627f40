"""The rules across fields in the tables of parts, tags, events and grades."""

import pytest

from tests.folders import change, diagnostics, editing

PRIZE = {"text": "A part.", "prize": {"same_kind": True}}
TIER = {"display_name": "Tier", "health_percent": 50}


@pytest.mark.parametrize(
    ("table", "fields", "category", "words"),
    [
        ("defense_bearing", {"blind_cells": 60}, "cross_field", "see nothing"),
        ("defense_base", {"innate_tags": ["fier"]}, "dangling_reference", '"fire"?'),
        ("defense_tower", {"base_tags": ["ice", "ice"]}, "duplicate_key", "two parts"),
        ("defense_rules", {"tiers": [TIER]}, "cross_field", "lower it to 0"),
        ("defense_rules", {"tiers": [TIER, TIER]}, "cross_field", "below the last"),
        ("modes", {"benches": 1}, "cross_field", "raise benches"),
        ("modes", {"towers": []}, "cross_field", "no tower"),
        ("status_effect", {"unit": "flat"}, "cross_field", 'unit = "percent"'),
        (
            "event",
            {"options": [{"label": "A", "cost": 1, "outcomes": [{"text": "A"}]}]},
            "wrong_type",
            "cost must be a table",
        ),
        ("loot", {"white": 0, "green": 0, "blue": 0}, "weight_sum", "raise one"),
        ("quality", {"quality": 2}, "duplicate_key", "also 2"),
        ("quality", {"quality": 6}, "out_of_range", "5 or less"),
        ("rarity_tag_budget", {"fewest": 2}, "cross_field", "above most"),
        ("tag", {"slots": ["barrel"]}, "out_of_range", "bearing"),
        ("tag_config", {"tag_id": "fier"}, "dangling_reference", '"fire"?'),
        ("tag_config", {"phase": "before_hit"}, "cross_field", 'write "after_hit"'),
        ("tag_config", {"first": {"seconds": -3}}, "out_of_range", "from 0 to 3,600"),
        ("tag_config", {"per_stack": {"chance": 0.1}}, "cross_field", "no use for chance"),
        ("tag_config", {"first": {"burn_per_secnd": 1, "seconds": 1}}, "unknown_field", "mean"),
        ("event", {"text": "x" * 201}, "out_of_range", "200 characters"),
        ("event", {"options": [{"label": "A", "outcomes": [PRIZE]}]}, "cross_field", "add parts"),
        (
            "event",
            {"options": [{"label": "A", "requires": {"tag": "ise"}, "outcomes": [{"text": "A"}]}]},
            "dangling_reference",
            '"ice"?',
        ),
    ],
)
def test_one_mistake_is_one_message(folder, table, fields, category, words):
    change(folder, table, **fields)
    [found] = diagnostics(folder)
    assert (found.file, found.category) == (f"{table}.toml", category)
    assert words in found.message


@pytest.mark.parametrize(
    ("table", "file", "words"),
    [
        ("quality", "quality.toml", "quality = 5"),
        ("rarity_tag_budget", "rarity_tag_budget.toml", "quality = 5"),
        ("tag_config", "tag.toml", "add one there"),
        ("tag", "tag_config.toml", 'no row "ignite_burst"'),
    ],
)
def test_a_missing_last_row_is_one_message(folder, table, file, words):
    with editing(folder, table) as data:
        data["rows"].pop()
    with editing(folder, "kit") as data:
        for kit in data["rows"]:
            kit.pop("tag_odds", None)  # or a kit that names the tag would be a second mistake
    [found] = diagnostics(folder)
    assert (found.file, words in found.message) == (file, True)


def test_some_event_must_be_possible(folder):
    with editing(folder, "event") as data:
        for row in data["rows"]:
            row["weight"] = 0
    assert [each.category for each in diagnostics(folder)] == ["weight_sum"]


def test_a_status_on_the_wrong_side_is_told_so(folder):
    change(folder, "status_effect", target_side="enemy")
    [found] = (each for each in diagnostics(folder) if each.file == "status_effect.toml")
    assert 'target_side = "hero"' in found.message
