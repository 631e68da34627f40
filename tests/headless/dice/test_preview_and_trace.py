"""`preview roll` and `--trace`, as a designer and an analyst meet them."""

from pathlib import Path

import pytest

from components.dice.mini_games import Entry
from ecs.errors import FileError
from headless.engine.driver import Driver
from headless.engine.trace import TraceFile
from headless.run.bots import bot_named
from systems.games import new_run
from systems.product import PRODUCT
from tests.commands import rolls_in
from tests.processes import imported_by, tessera, tessera_json
from tests.runs import to_its_end
from tests.systems.dice.table import CONFIG

LUCKY_KEYS = ("filters", "fallback", "result_key", "target_key", "mode_key")


def test_given_faces_are_traced_with_null_where_a_step_did_not_happen():
    [trace] = tessera_json("preview", "roll", "--faces", "Clover, 2", "--seed", 4)["rolls"]
    assert (
        trace.items()
        >= {
            "roll_session_id": "4-1",
            "faces": ["clover", "2"],
            "normalized_key": "2_clover",
            "ordered_key": "(clover,2)",
            "number_sum": 2,
            "clover_count": 1,
            "rule_id": "clover_bonus",
            "actions": ["grant_reward", "add_multiplier"],
            "final_outcome": "normal_reward",
            **dict.fromkeys(LUCKY_KEYS),
        }.items()
    )


def test_thrown_rolls_are_a_runs_own_and_come_with_exact_odds(tmp_path):
    preview = tessera_json("preview", "roll", "--seed", 4, "--count", 20)
    tessera_json("--headless", "--mode", "dice", "--seed", 4, "--trace", tmp_path / "t")
    played = rolls_in(tmp_path / "t")[:20]
    assert [each["faces"] for each in preview["rolls"]] == [each["faces"] for each in played]
    odds = {each["rule_id"]: (each["exact"], each["expected_payout"]) for each in preview["rules"]}
    assert (odds["clover_bonus"], odds["pair"], preview["warnings"]) == (
        ("5/18", 40),
        ("5/36", 120),
        [],
    )


def test_a_person_is_shown_the_odds_and_warned_of_rules_that_never_fire():
    done = tessera(
        *("preview", "roll", "--set", "dice_rule.pair.priority=0"),
        *("--set", "dice_rule.high_sum.match.0.least=13"),
    )
    assert "clover_bonus      5/18  27.78%" in done.stdout
    assert (
        "pair can never fire with normal_main: each throw that matches it goes to numbers"
        in done.stderr
    )
    assert "high_sum can never fire with normal_main: no throw matches it" in done.stderr


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--faces", "rocket,2"], "a result of Lucky Dice"),
        (["--faces", "2,clovr"], 'did you mean "clover"'),
        (["--faces", "2,3,4"], "dice_count of normal_main is 2"),
        (["--mode", "sweep"], "dice, dice_trio"),
    ],
)
def test_a_preview_that_makes_no_sense_says_why(flags, told):
    done = tessera("preview", "roll", *flags)
    assert (done.returncode, told in done.stderr) == (2, True), done.stderr


def test_a_preview_of_rolls_compiles_nothing():
    assert not imported_by("preview", "roll") & {"numba", "arcade"}


def test_a_trace_file_gets_a_line_a_roll_is_appended_to_and_changes_no_outcome(tmp_path):
    path, flags = tmp_path / "rolls.jsonl", ["--headless", "--mode", "dice", "--seed", 5]
    report = tessera_json(*flags, "--trace", path, "--record", tmp_path / "replay")
    first = rolls_in(path)
    assert report == tessera_json(*flags)
    assert [each["roll_session_id"] for each in first] == [f"5-{n + 1}" for n in range(len(first))]
    assert all((each["mode_key"] is None) == (each["mode_coins"] is None) for each in first)
    assert {each["target_key"] for each in first} >= {"slap_down", "treasure_heist", None}
    tessera_json("replay", tmp_path / "replay", "--headless", "--trace", path)
    assert rolls_in(path) == first * 2


def test_a_roll_whose_mini_game_is_given_up_is_still_written(tmp_path):
    driver = Driver(new_run(CONFIG, "dice", 5), bot_named("expert"))
    with TraceFile(tmp_path / "t", PRODUCT, "expert") as file:
        driver.share_with(file.follow)
        for _ in range(2):
            driver.start_over(CONFIG)
            while not driver.session.world.has(Entry):
                driver.advance()
    unpaid = [
        each for each in rolls_in(tmp_path / "t") if each["mode_key"] and not each["mode_coins"]
    ]
    assert [each["mode_coins"] for each in unpaid] == [None, None]


def test_a_full_disk_is_reported_after_the_run_and_does_not_stop_it():
    driver = Driver(new_run(CONFIG, "dice", 5), bot_named("random"))
    file = TraceFile(Path("/dev/full"), PRODUCT, "random")
    driver.share_with(file.follow)
    to_its_end(driver)
    with pytest.raises(FileError, match="no space left"), file:
        assert driver.finished
