"""Bots from users' files, and what is said of a bot that fails."""

import csv
import json
import shlex
from pathlib import Path

import pytest

from headless import api
from headless.engine import stalling
from headless.engine.stalling import BotError
from tests.processes import tessera

pytestmark = pytest.mark.usefixtures("in_process")

BETTOR = """
from __future__ import annotations
import random
from dataclasses import dataclass
from headless import api

@dataclass
class Plan:
    bet: int

print("loading", random.Random(1).random())

def play(view):
    from stakes import BET
    print("thinking")
    command = view.advice()
    bet = Plan(BET if view.tick == 0 else 1).bet
    return api.Roll(bet) if isinstance(command, api.Roll) else command
"""
DICE = ["--mode", "dice", "--set", "dice_game.duo.rolls=12"]


def write(folder, **files):
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        Path(folder, f"{name}.py").write_text(text)


def bettor(folder="my bots", name="bot", bet=1):
    write(folder, **{name: BETTOR, "stakes": f"BET = {bet}"})
    return f"{folder}/{name}.py:play"


def cautious(view):
    return api.Roll(1) if isinstance(view.advice(), api.Roll) else view.advice()


@pytest.mark.parametrize(
    ("folder", "name"), [("my bots", "config"), ("-x", "random"), ("C:", "my-bot.v2")]
)
def test_a_file_plays_as_its_function_does_whatever_it_is_called(folder, name, json_of):
    tables = api.load_tables(settings=DICE[-1])
    expected = api.start("dice", 3, tables=tables).finish(cautious)["state_hash"]
    bot = bettor(folder, name)
    assert json_of("--headless", *DICE, "--seed", 3, f"--bot={bot}")["state_hash"] == expected
    assert api.start("dice", 3, tables=tables).finish(bot)["state_hash"] == expected


def test_neighbours_hide_nothing_and_can_all_be_reached():
    source = """
import config, random, tools.deep
from . import random as mine
from config.api import Tables
def play(view):
    raise ValueError(config.A + mine.B + tools.deep.C + random.randint(0, 0))
"""
    write(".", bot=source, config="A = 1", random="B = 20")
    write("tools", deep="from .deeper import C", deeper="C = 300")
    assert "ValueError: 321" in api.simulate("dice", 1, bot="bot.py:play")["failures"][0]["error"]


@pytest.mark.parametrize(
    ("bot", "source", "status", "told"),
    [
        ("gone.py:play", "", 2, "there is no file gone.py"),
        ("bot.py", "def play(view): ...", 2, "bot.py:FUNCTION|play"),
        ("bot.py:paly", "def play(view): ...", 2, 'did you mean "play"'),
        ("bot.py:play", "def play(world, tables): ...", 2, "must take one argument"),
        ("bot.py:play", "\ndef play(view)", 1, "SyntaxError|bot.py|line 2"),
        ("bot.py:play", "import nowhere", 1, "No module named 'nowhere'|line 1"),
        ("bot.py:play", "raise SystemExit(0)", 1, "SystemExit|line 1"),
    ],
)
def test_a_mistake_is_told_before_any_run(bot, source, status, told, json_of):
    write(".", bot=source)
    error = json_of("sim", "--bot", bot, "--out", "out", status=status)["error"]
    assert [each for each in told.split("|") if each not in error] == []
    assert not Path("out").exists()


def test_other_processes_give_the_same_results_and_no_print_spoils_the_json(json_of, tmp_path):
    words = ["sim", *DICE, "--runs", 3, "--bot", tmp_path / bettor()]
    done = tessera(*words, "--jobs", 2, "--json", cwd=tmp_path)
    assert (json.loads(done.stdout), "thinking" in done.stderr) == (json_of(*words), True)
    assert json.loads(done.stdout)["bot"] == "my bots/bot.py:play"


@pytest.mark.parametrize("edited", ["bot.py", "stakes.py", "weights.txt"])
def test_runs_of_an_edited_bot_are_not_mixed_with_earlier_ones(edited, json_of, monkeypatch):
    monkeypatch.setattr("headless.engine.lab.report.page.write_report", lambda *args: None)
    words = ["sim", *DICE, "--runs", 1, "--bot", bettor("."), "--out", "out"]
    write(".", stakes="BET, WEIGHTS = 1, 'weights.txt'")
    Path("weights.txt").write_text("1")
    json_of(*words)
    write(".", unrelated="")
    assert json_of(*words)["resumed"] == 1
    Path(edited).write_text(Path(edited).read_text() + "\n# edited")
    assert "another version of the bot" in json_of(*words, status=1)["error"]


def test_two_bots_are_paired_and_each_can_be_watched(json_of, tmp_path, monkeypatch):
    bots = bettor("old one"), bettor("new one", bet=2)
    words = ["--runs", 2, "--bot", tmp_path / bots[0], "--bot-after", bots[1], "--out", "out"]
    result = json_of("compare", *DICE, *words)
    assert (result["bot"], result["bot_after"], result["differing"]) == (*bots, 2)
    assert {seed for seeds in result["differing_seeds"].values() for seed in seeds} == {1, 2}
    with Path("out/runs.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert [row["bot"] for row in rows] == [bots[0], bots[0], bots[1], bots[1]]
    for row in rows[::2]:
        watch = shlex.split(result["watch"][row["side"]])[1:]
        assert json_of(*watch, row["seed"], "--headless")["state_hash"] == row["state_hash"]
    report = Path("out/report.html").read_text()
    assert (f"../{bots[1]}" in report, str(tmp_path) in report) == (True, False)


def test_simulate_gives_the_rows_of_the_csv_and_the_worst_seeds(json_of):
    tables = api.load_tables(settings=DICE[-1])
    summary = api.simulate("dice", 4, bot=bettor(), tables=tables, rows=True)
    json_of("sim", *DICE, "--runs", 4, "--bot", bettor(), "--out", "out")
    with Path("out/runs.csv").open() as file:
        written = [row | {"data_root": "", "settings": ""} for row in csv.DictReader(file)]
    rows = summary["rows"]
    assert [{k: "" if v is None else str(v) for k, v in row.items()} for row in rows] == written
    lost = sorted((row["ticks"], row["seed"]) for row in rows if not row["won"])
    assert summary["worst_seeds"] == [seed for _, seed in lost] != []


def test_an_error_is_told_with_its_file_line_seed_and_tick(json_of, tmp_path, home):
    write("a b", bot="def play(view):\n    return view.advice() if view.tick < 3 else 1 // 0")
    words = ["--mode", "dice", "--seed", 5, "--bot", tmp_path / "a b/bot.py:play"]
    played = json_of("--headless", *words, status=1)["error"]
    failure = json_of("sim", "--runs", 1, *words, status=1)["failures"][0]["error"]
    for error in (played, failure):
        for part in ("tick 3 of seed 5", "ZeroDivisionError", 'bot.py", line 2', "1 // 0"):
            assert part in error
    assert (str(tmp_path) in failure, (home / "crashes").exists()) == (False, False)
    with pytest.raises(ZeroDivisionError, match="tick 3 of seed 5"):
        api.start("dice", 5).finish("a b/bot.py:play")


def in_battle(seed=7):
    play = api.start("defense", seed)
    play.send(api.EnterNode())
    return play


def test_a_command_that_waiting_cannot_help_fails_at_once_even_as_the_battle_moves():
    play = in_battle()
    play.send(api.CallWave())
    with pytest.raises(BotError, match=r"PlaceTower\(slot=0.*marked squares"):
        play.finish(lambda view: api.PlaceTower(0, (-1, 0)))
    assert play.tick < stalling.MOST_REPEATS


def test_any_refusal_fails_while_nothing_moves():
    play = in_battle()
    place = play.advice()
    with pytest.raises(BotError, match=r"nothing but the clock moves\. PlaceTower"):
        play.finish(lambda view: place)
    assert play.tick == 2 * stalling.TICKS_BETWEEN_LOOKS


def test_a_bot_may_insist_until_it_has_the_energy(monkeypatch):
    monkeypatch.setattr(stalling, "TICKS_BETWEEN_LOOKS", 20)
    play, refusals = in_battle(), []
    while not play.read(api.Waves).called:
        play.send(command) if (command := play.advice()) else play.step()
    upgrade = api.UpgradeTower(min(play.read_all(api.Tower)))

    def insistent(view):
        refusals.append(view.check(upgrade))
        return upgrade if all(refusals[:-1]) else "done"

    with pytest.raises(BotError, match="'done'"):
        play.finish(insistent)
    assert (len(refusals) > 100, "energy" in refusals[0], refusals[-2]) == (True, True, None)


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        (lambda view: api.SetAutoStart(not view.read(api.Waves).auto_start), "no time passing"),
        (lambda view: "wait", "gave 'wait' at tick 0 of seed 7"),
        (lambda view: False, "bool is not a command"),
        (lambda view: api.CallWave, "CallWave is a class"),
        (lambda view: api.UpgradeTower("first"), "gave UpgradeTower"),
    ],
)
def test_a_bot_that_gets_nowhere_is_told_why(bot, told):
    with pytest.raises(BotError, match=told):
        in_battle().finish(bot)
