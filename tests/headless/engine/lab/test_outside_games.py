"""A game that gives the lab nothing but its rules. The runs are played in this process."""

import html
import re
import shlex
import statistics
from pathlib import Path

import pytest

from headless.api import simulate
from headless.engine import stalling
from headless.engine.lab import job
from headless.engine.lab.record import Figure, RunRecord
from headless.engine.lab.tally import Spread, Tally
from tests.commands import status_of
from tests.folders import contents
from tests.headless.engine.lab.experiments import DICE, installed, refusal, rows_of, wager
from tests.processes import tessera_json

pytestmark = pytest.mark.usefixtures("in_process")


def test_it_gets_its_own_figures_and_nothing_of_ours(tmp_path, json_of, capsys):
    game = wager(tmp_path)
    words = ["--game", game, "sim", "--runs", 20, "--set", "table.prize=0", "--out", "out"]
    summary, rows = json_of(*words), rows_of(Path("out"))
    assert list(rows[0])[:7] == [
        "seed",
        "bot",
        "outcome",
        "won",
        "net_profit",
        "loans",
        "data_root",
    ]
    assert not {"mode", "difficulty"} & {*summary, *rows[0]}
    profit, mean = (
        summary["figures"]["net_profit"],
        statistics.mean(int(r["net_profit"]) for r in rows),
    )
    assert profit["ci"][0] < profit["mean"] == mean < profit["ci"][1] < 0
    assert (summary["win_rate"], summary["lost_at"]) == (0, {})

    assert status_of(*words) == 0
    assert capsys.readouterr().out.startswith("wager, steady bot, seeds 1 to 20: won 0 of 20")
    page = html.unescape(Path("out/report.html").read_text(encoding="utf-8"))
    assert re.findall(r"<h[123]>(.*?)<", page) == [
        *("Wager", "Win rate", "The average run"),
        *("Net profit, % of all runs", "Loans, % of all runs", "Watch a run", "Runs"),
    ]
    assert [path for path, data in contents(Path("out")).items() if bytes(tmp_path) in data] == []
    [command] = re.findall(r'class="command">tessera(.*?)<', page)
    watched = tessera_json(*shlex.split(command), 2, "--headless", cwd="out")
    assert watched["state_hash"] == rows[1]["state_hash"]


def test_compare_and_tune_take_a_figure_below_zero(tmp_path, json_of):
    game = wager(tmp_path)
    tables, flags = game / "tables", ["--game", game, "--runs", 30]
    found = json_of("compare", tables, tables, "--set-after", "table.prize=500", *flags)
    assert found["changes"]["net_profit"]["verdict"] == "clear fall"
    tuned = json_of("tune", "--vary", "table.prize=0..900", "--target", "net_profit=-3000", *flags)
    # Half of the nine bets are won, so a prize of 333 loses 3,000.
    assert (tuned["status"], tuned["value"]) == ("confirmed", pytest.approx(333, abs=200))


def test_it_gives_the_same_from_python_and_from_workers_once_installed(tmp_path):
    game = wager(tmp_path)
    path = installed(game, tmp_path / "site")
    there = tessera_json("--game", "wager", "sim", "--runs", 4, "--jobs", 2, PYTHONPATH=path)
    assert simulate(runs=4, game=game).items() <= there.items()


def test_results_of_another_game_or_of_other_code_are_never_mixed(tmp_path, json_of):
    game = wager(tmp_path)
    words = ["sim", "--runs", 2, "--out", tmp_path / "out"]
    json_of("--game", game, *words)
    assert "results of another game" in json_of(*words, *DICE, status=1)["error"]
    (game / "luck.py").write_text("LUCK = 2")
    assert "another version of the game's code" in refusal("--game", game, *words)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("ending=Purse,", "", "no run of wager ever ends"),
        ('"loans"', '"won"', "give your figure another name"),
        ('"steady": steady, "twin": steady', "", "has no bot"),
    ],
)
def test_a_game_that_cannot_be_measured_is_refused_before_any_run(
    tmp_path, old, new, cause, capsys
):
    assert status_of("--game", wager(tmp_path, old, new), "sim") in (1, 2)
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("place", ["", "place=lambda world: str(world.commands),"])
def test_a_run_that_goes_on_for_ever_fails(tmp_path, place, monkeypatch, capsys):
    for module in (stalling, job):
        monkeypatch.setattr(module, "MOST_COMMANDS", 20)
    game = wager(tmp_path, "ending=Purse,", f"ending=Purse, {place}").name
    assert status_of("--game", game, "sim", "--runs", 1, "--set", "table.bets=1000") == 1
    errors = capsys.readouterr().err
    assert "had not ended after" in errors
    assert f"tessera --game {game} --bot steady --set table.bets=1000 --seed 1\n" in errors


def test_a_figure_whose_values_cancel_out_is_still_shown():
    records = [RunRecord(0, "won", figures={"gap": gap}) for gap in (-1, 1)]
    assert Tally(records, {"gap": Figure("Gap", least=-5)}).figures == ["gap"]


def test_a_spread_keeps_every_run_in_a_bounded_number_of_bins():
    spread = Spread()
    for value in range(-10_000, 10_000):
        spread.add(value)
    assert len(spread.bins) <= 1000
    assert spread.in_bins_of(5000) == dict.fromkeys([-10_000, -5000, 0, 5000], 5000)
