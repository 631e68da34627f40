"""What the check says of Dice's tables."""

import pytest

from config.schemas import Config
from config.schemas.run import modes
from config.schemas.run.modes import NodeKind
from tests.folders import change, diagnostics

PAY = {"type": "grant_reward", "coins": 1}


@pytest.mark.parametrize(
    ("table", "row", "fields", "category", "told"),
    [
        ("dice_set", 0, {"dice_count": 7}, "out_of_range", "from 1 to 6 dice"),
        (
            "dice_set",
            0,
            {"faces": ["clover", "a_b"]},
            "out_of_range",
            "no digit, space or underscore",
        ),
        ("dice_set", 0, {"faces": ["clover", 2.5]}, "out_of_range", "a whole number from 0 to 99"),
        ("dice_set", 0, {"faces": ["clover", True]}, "out_of_range", "not true"),
        ("dice_set", 0, {"faces": ["clover", "rocket"]}, "cross_field", "a result of Lucky Dice"),
        ("dice_rule", 1, {"actions": [{"type": "grant_rewrd"}]}, "out_of_range", '"grant_reward"?'),
        (
            "dice_rule",
            1,
            {"actions": [{"type": "grant_reward"}]},
            "missing_field",
            "coins or per_pip",
        ),
        ("dice_rule", 1, {"actions": [PAY | {"times": 1}]}, "cross_field", "no use for times"),
        (
            "dice_rule",
            1,
            {"actions": [{"type": "trigger_lucky_dice"}] * 2},
            "cross_field",
            "one place",
        ),
        (
            "dice_rule",
            1,
            {"actions": [{"type": "enter_mode", "mode": "chest_norml"}]},
            "dangling_reference",
            'did you mean "chest_normal"',
        ),
        (
            "dice_rule",
            1,
            {"match": [{"type": "contains_face", "face": "clovr"}]},
            "dangling_reference",
            'did you mean "clover"',
        ),
        (
            "dice_rule",
            1,
            {"match": [{"type": "exact_combo", "keys": ["2+3"]}]},
            "out_of_range",
            "join faces with _",
        ),
        (
            "dice_rule",
            1,
            {"match": [{"type": "number_sum_range", "least": 9, "most": 3}]},
            "cross_field",
            "swap them",
        ),
        ("lucky_set", 0, {"slot_count": 5}, "out_of_range", "from 2 to 4 slots"),
        ("lucky_result", 0, {"target_key": "slapdown"}, "dangling_reference", '"slap_down"?'),
        (
            "lucky_result",
            2,
            {"variant": "bonus"},
            "dangling_reference",
            "no bonus variant of chest",
        ),
        ("lucky_result", 0, {"variant": "tutorial"}, "cross_field", "for the tutorial alone"),
        ("lucky_result", 3, {"is_default": True}, "cross_field", "chest is already the default"),
        ("lucky_result", 0, {"lucky_sets": ["lucky_dice"]}, "cross_field", "add lucky_trio"),
        ("lucky_mode", 0, {"coins": None}, "missing_field", "coins, slap_down or heist"),
        ("lucky_mode", 1, {"coins": 5}, "cross_field", "both coins and slap_down"),
        ("lucky_mode", 3, {"variant": "bonus"}, "duplicate_key", "already the bonus variant"),
        ("lucky_mode", 0, {"mode_key": "chest normal"}, "out_of_range", "a name of"),
        ("lucky_mode", 0, {"mode_key": "slap_down_tutorial"}, "duplicate_key", "an earlier row"),
        ("lucky_weight", 0, {"max_level": 2}, "cross_field", "swap them"),
        ("dice_game", 0, {"activity": "regata"}, "dangling_reference", 'did you mean "regatta"'),
        ("dice_game", 0, {"bets": [1, 2, 2]}, "duplicate_key", "bets already has 2"),
        ("dice_game", 0, {"bets": [0, 2]}, "out_of_range", "raise it to 1 or more"),
        ("dice_game", 0, {"bets": 5}, "wrong_type", "put its entries in brackets"),
        ("dice_game", 0, {"bets": [5], "rolls": 4}, "cross_field", "the lowest bet takes 5"),
        ("dice_building", 0, {"prices": ["8"]}, "wrong_type", "write 8, without quotes"),
        ("modes", 2, {"dice_game": None}, "cross_field", "no game to play"),
    ],
)
def test_one_mistake_gets_one_message_that_names_it(folder, table, row, fields, category, told):
    change(folder, table, row, **fields)
    [found] = diagnostics(folder)
    assert (found.category, told in found.message) == (category, True), found.message


def test_faces_load_however_they_are_spelt(folder):
    change(folder, "dice_set", faces=[2.0, "3", " 4 ", "05", "\N{FULLWIDTH DIGIT SIX}", "Clover"])
    assert Config.load(folder) == Config.load()


def test_without_dice_each_of_its_nodes_is_named_as_unplayable(folder, monkeypatch):
    others = {kind: kind.game for kind in NodeKind if kind.game != "dice"}
    monkeypatch.setattr(modes, "_games_by_kind", lambda: others)
    assert {(each.file, each.message) for each in diagnostics(folder)} == {
        ("modes.toml", f'no installed game plays a "{kind}"; use another kind of node')
        for kind in ("harbour", "den")
    }
