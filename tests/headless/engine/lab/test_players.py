"""`tessera report`, and the breakdowns that it shares with `sim`."""

import csv
import html
import os
import re
import shlex
import shutil
from collections import Counter
from pathlib import Path
from threading import Event

import pytest

from ecs.replay import REPLAY, prepend_replay, write_replay
from ecs.saves import read_save, write_save
from ecs.storage.files import read_document, write_document
from headless.engine.driver import Driver, play_out
from headless.engine.lab import experiments, players, replays
from headless.run.bots import bot_named
from systems.games import new_run
from systems.product import PRODUCT
from tests.commands import status_of
from tests.folders import contents, written
from tests.headless.engine.lab.experiments import CONFIG, WAGER, brief, rows_of, wager
from tests.processes import PROJECT

pytestmark = pytest.mark.usefixtures("in_process")
GAME = ["--game", WAGER]
OF_A_REPORT = {"bot", "kit", "ladder", "data_root", "skipped", "left_out", "worst_replays"}
OF_A_SIM = {"bot", "data_root", "seed", "resumed", "interrupted"}


@pytest.fixture(autouse=True)
def with_no_workers(in_process, monkeypatch):
    monkeypatch.setattr(players, "Processes", experiments.Processes)


def record(path, seed, *flags):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    assert status_of("--headless", "--seed", seed, "--record", path, *flags) == 0


def without(keys, summary):
    return {key: value for key, value in summary.items() if key not in keys}


def reasons(summary, key="skipped"):
    return {Path(each["path"]).name: each["reason"] for each in summary[key]}


def tampered(source, target, change):
    body = read_document(Path(source), REPLAY)
    change(body)
    write_document(Path(target), REPLAY, body)


def test_a_report_of_a_bots_replays_is_sim_on_those_seeds(tmp_path, json_of):
    flags = ["--data-root", written(tmp_path / "tables", brief()), "--bot", "casual"]
    for name, seed in (("b/first", 3), ("b/deep/second.replay", 2), ("a.replay", 1)):
        record(name, seed, *flags)
    sim = json_of("sim", "--runs", 3, "--out", "sim", *flags)
    shutil.rmtree("tables")
    report = json_of("report", "b", "a.replay", "b/first", "--out", "report")
    assert without(OF_A_REPORT, report) == without(OF_A_SIM, sim)
    assert (report["skipped"], report["data_root"]) == ([], "as recorded")
    assert (report["kit"], report["ladder"]) == ("marshal", 0)  # which sim leaves unsaid
    rows = rows_of(Path("report"))
    assert [row.pop("replay") for row in rows] == [
        *("../a.replay", "../b/deep/second.replay", "../b/first")
    ]
    assert [without(OF_A_SIM | OF_A_REPORT, e) for e in rows] == [
        without(OF_A_SIM, e) for e in rows_of(Path("sim"))
    ]

    totals = sim["breakdowns"]
    for by in ("enemy", "map"):
        for amount, figure in (("leaked", "leaks"), ("base_damage", "base_health_lost")):
            total = sum(each[amount] for each in totals[by].values())
            assert total == pytest.approx(3 * sim["figures"][figure]["mean"])
    assert sum(each["lost"] for each in totals["map"].values()) == 3 - sim["wins"]
    taken = sum(each["damage_taken"] for each in totals["wave"].values())
    dealt = sum(each["dealt"] - each["healed"] for each in totals["ability"].values())
    assert taken == pytest.approx(dealt, rel=0.001)
    with Path("sim/breakdowns.csv").open(encoding="utf-8") as file:
        cells = Counter()
        for row in csv.DictReader(file):
            cells.update(
                {(row["by"], row["key"], n): int(row[n]) for n in totals[row["by"]][row["key"]]}
            )
    assert dict(cells) == {
        (by, key, name): value
        for by, keys in totals.items()
        for key, amounts in keys.items()
        for name, value in amounts.items()
    }


def test_what_cannot_be_counted_is_named_and_changes_no_figure(json_of, capsys):
    dice = ["--mode", "dice", "--bot", "casual"]
    record("all/1.replay", 1, *dice)
    record("all/2.replay", 2, *dice)
    clean = json_of("report", "all")
    assert (clean["runs"], clean["data_root"]) == (2, None)
    record("all/stopped.replay", 3, *dice, "--ticks", 5, "--save", "all/half.save")
    assert status_of("--headless", "--load", "all/half.save", "--record", "all/rest.replay") == 0
    shutil.copy("all/1.replay", "all/copy.replay")
    for name in ("2.replay.bak", "._2.replay"):
        shutil.copy("all/2.replay", f"all/{name}")
    shutil.copy(PROJECT / "tests/stored/v1-dice.replay", "all/old.replay")
    Path("all/cut.REPLAY").write_bytes(Path("all/2.replay").read_bytes()[:5000])
    Path("all/empty.replay").touch()
    os.mkfifo("all/pipe.replay")
    record("all/wager.replay", 1, *GAME)
    tampered("all/2.replay", "all/hash.replay", lambda b: b["journal"].pop(_last_command(b)))
    record("all/tables.replay", 4, *dice, "--set", "dice_game.duo.rolls=9")
    record("all/trio.replay", 4, "--mode", "dice_trio")

    report = json_of("report", "all", "all/half.save")
    assert without(OF_A_REPORT, report) == without(OF_A_REPORT, clean)
    told = reasons(report)
    assert told.pop("hash.replay").startswith("today's rules do not reproduce it")
    assert told.pop("wager.replay").startswith("it is a replay of wager")
    assert told == {
        "copy.replay": "it is the same run as 1.replay",
        "cut.REPLAY": "it is damaged or cut short",
        "empty.replay": "it is not a Tessera replay",
        "half.save": "it is a save, not a replay",
        "old.replay": "the rules have changed since it was recorded",
        "pipe.replay": "it is not an ordinary file",
        "rest.replay": "it does not begin at the start of a run, but from a save or a scenario",
        "stopped.replay": "its run was not played to the end",
    }
    assert reasons(report, "left_out") == {
        "tables.replay": "played on other tables",
        "trio.replay": "played with --mode dice_trio",
    }
    two = ["report", "all/1.replay", "all/tables.replay", "all/trio.replay"]
    assert json_of(*two, "--mode", "dice_trio")["worst_replays"] in ([], ["all/trio.replay"])
    assert json_of(*two, "--set", "dice_game.duo.rolls=9")["worst_replays"] == ["all/tables.replay"]
    assert status_of("report", "all/cut.REPLAY") == 1
    assert "skipped all/cut.REPLAY: it is damaged" in capsys.readouterr().err


def _last_command(body):
    return max(n for n, entry in enumerate(body["journal"]) if entry["entry"] == "command")


def test_a_replay_that_edited_rules_play_otherwise_is_skipped(tmp_path, json_of):
    record("1.replay", 1, "--game", game := wager(tmp_path))
    assert json_of("--game", game, "report", ".")["runs"] == 1
    edited = wager(tmp_path, "STAKE = 1000", "STAKE = 900")
    assert "can be counted" in json_of("--game", edited, "report", "1.replay", status=1)["error"]


def test_a_players_run_with_talents_counts_after_it_was_put_away_and_carried_on(json_of):
    session = new_run(CONFIG, "dice", 1, talents=list(CONFIG.meta.talent)[:2])
    for ticks in (3, None):
        session.recording = True
        play_out(Driver(session, bot_named("random"), ticks), Event())
        write_save(Path("save"), session)
        write_replay(Path("1.replay"), session)
        prepend_replay(Path("1.replay"), session := read_save(Path("save"), PRODUCT.rules))
    assert json_of("report", ".")["figures"]["ticks"]["mean"] == session.world.tick


def test_replays_of_a_scenario_count_only_under_it(json_of):
    Path("den.toml").write_text('mode = "dice"\nrolls_left = 5\n')
    record("1.replay", 1, "--scenario", "den.toml")
    sim = json_of("sim", "--runs", 1, "--scenario", "den.toml")
    assert json_of("report", ".", "--scenario", "den.toml")["results_hash"] == sim["results_hash"]
    json_of("report", ".", status=1)


def test_players_who_share_a_seed_are_each_set_beside_the_bots_run_of_it(json_of):
    for bot, seed in (("casual", 1), ("random", 1), ("casual", 2)):
        record(f"{bot}{seed}.replay", seed, "--mode", "dice", "--bot", bot)
    report = json_of("report", ".", "--bot", "expert", "--out", "out")
    sim = json_of("sim", "--mode", "dice", "--runs", 2)
    assert (report["runs"], report["beside"]["results_hash"]) == (3, sim["results_hash"])
    rows = rows_of(Path("out"))
    assert [(row["side"], row["seed"]) for row in rows] == [
        *(("bot", "1"), ("bot", "2"), ("players", "1"), ("players", "1"), ("players", "2"))
    ]
    one, two, *theirs = (int(row["coins"]) for row in rows)
    change = report["changes"]["coins"]
    assert (change["before"], change["after"]) == pytest.approx(
        ((2 * one + two) / 3, sum(theirs) / 3)
    )


def test_an_outside_game_gets_a_report_whose_commands_work(tmp_path, json_of, monkeypatch):
    game = ["--game", wager(tmp_path), "--set", "table.prize=700"]
    for seed in range(1, 5):
        record(f"their replays/{seed}.replay", seed, *game)
    report = json_of("report", *game, tmp_path / "their replays", "--bot", "twin", "--out", "out")
    assert report["results_hash"] == json_of("sim", *game, "--runs", 4)["results_hash"]
    assert {each["verdict"] for each in report["changes"].values()} == {"no change"}
    assert [path for path, data in contents(Path("out")).items() if bytes(tmp_path) in data] == []
    page = html.unescape(Path("out/report.html").read_text(encoding="utf-8"))
    bots, players = re.findall(r'class="command">tessera(.*?)<', page)
    monkeypatch.chdir("out")
    again = json_of(*shlex.split(players), "--headless")
    assert (
        json_of(*shlex.split(bots), again["seed"], "--headless")["state_hash"]
        == again["state_hash"]
    )


def test_it_refuses_what_makes_no_sense_and_replaces_only_its_own_results(json_of, monkeypatch):
    record("in/1.replay", 1, *GAME)
    record("in/2.replay", 2, *GAME)
    Path("none").mkdir()
    json_of("sim", *GAME, "--runs", 1, "--out", "sim")
    before = contents(Path("sim"))
    for words, status, told in (
        ([], 2, "name some replays"),
        (["in", "gone"], 2, "no file or folder gone"),
        (["none"], 1, "no replay in none"),
        (["in", "--bot", "nobody"], 2, "no bot"),
        (["in", "--mode", "dice"], 2, "has no mode"),
        (["in", "--out", "sim"], 1, "another command"),
    ):
        assert told in json_of("report", *GAME, *words, status=status)["error"]
    assert contents(Path("sim")) == before
    for path in ("in/1.replay", "in"):
        json_of("report", *GAME, path, "--out", "out")
    assert len(rows_of(Path("out"))) == 2
    monkeypatch.setattr(replays, "MOST_REPLAYS", 1)
    assert "at most 1 replays" in json_of("report", *GAME, "in", status=2)["error"]
