"""`--trace`, as an analyst meets it."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from ecs.replay import read_recording
from ecs.running.journal import Sent
from headless.engine.trace import TraceFile
from systems.games import new_run
from systems.product import PRODUCT
from tests.commands import lines_in, status_of
from tests.folders import written
from tests.headless.engine.lab.experiments import CONFIG, WAGER, brief
from tests.processes import PROJECT

PAGE = (PROJECT / "docs/traces.md").read_text(encoding="utf-8")
DICE = ["--headless", "--mode", "dice", "--seed", 5]


def of_every_game(data):
    mode = data["modes"]["rows"][0]
    mode |= {"nodes": ["battle", "event", "delve", "harbour", "boss"], "dice_game": "duo"}
    gift = {"label": "Take it", "outcomes": [{"text": "A part.", "prize": {}}]}
    for row in data["event"]["rows"]:
        row |= {"options": [gift]}  # so that the bot chooses something
    for row in data["dice_game"]["rows"]:
        row |= {"price_percent": 30}  # so that the run goes on
    for row in data["defense_battle"]["rows"]:
        row |= {"waves": row["waves"][-1:], "base_health": 1000, "starting_energy": 60}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A folder with the trace and the replay of a run that goes through all three games."""
    folder = tmp_path_factory.mktemp("traced")
    flags = ["--data-root", written(folder / "tables", brief(of_every_game)), "--seed", 1]
    files = ["--trace", folder / "runs.jsonl", "--record", folder / "run.replay"]
    assert status_of("--headless", *flags, *files) == 0
    return folder


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_it_has_every_decision_in_order_and_the_runs_ending(played):
    lines, replay = (
        lines_in(played / "runs.jsonl"),
        read_recording(played / "run.replay", PRODUCT.rules),
    )
    _, *sent = (each for each in replay.journal if isinstance(each, Sent))
    decisions = [(e["tick"], e["command"], e["fields"]) for e in lines if e["event"] == "command"]
    assert decisions == [(each.tick, each.command, each.fields) for each in sent]
    assert (lines[0]["event"], lines[-1]["event"]) == ("run_started", "run_ended")
    assert lines[-1]["figures"] | {"outcome": lines[-1]["outcome"]} == replay.ending
    assert {each["run_id"] for each in lines} == {replay.run_id}
    kinds = [each["kind"] for each in lines if each["event"] == "node_entered"]
    assert kinds == ["battle", "event", "delve", "harbour", "boss"]
    assert [each["node"] for each in lines if each["event"] == "node_ended"] == [1, 3, 4, 5]
    assert {each["node"] for each in lines if "roll_session_id" in each} == {4}


def test_a_battles_results_agree_with_what_happened_in_it(played):
    lines = lines_in(played / "runs.jsonl")
    leaks = Counter(each["enemy"] for each in lines if each["event"] == "enemy_leaked")
    results = [each for each in lines if each["event"] == "enemy_result"]
    assert leaks
    assert leaks == sum((Counter({e["enemy"]: e["leaked"]}) for e in results), Counter())
    kills = (e["kills"] for e in lines if e["event"] == "node_ended" and e["node"] in (1, 5))
    assert sum(each["killed"] for each in results) == sum(kills)


def test_the_docs_name_every_event_and_key(played):
    pages = PAGE + (PROJECT / "docs/simulating.md").read_text(encoding="utf-8")
    lines = [each for each in lines_in(played / "runs.jsonl") if each["event"] != "roll"]
    events = {each["event"] for each in lines}
    first_cells = re.findall(r"^\| ([^|]*) \|", PAGE.partition("| `event` | When")[2], re.M)
    listed = set(re.findall(r"`(\w+)`", "".join(first_cells)))
    assert listed ^ events == {"roll", "run_resumed"}
    assert {key for each in lines for key in each if f"`{key}`" not in pages} == set()


def test_the_docs_queries_run_in_duckdb_even_after_a_line_was_cut_short(played):
    import duckdb  # here, since tests that need only `rolls_in` import this module

    Path("runs.jsonl").write_text((played / "runs.jsonl").read_text() + '{"run_id": "12')
    assert status_of(*DICE, "--trace", "runs.jsonl") == status_of(*DICE, "--trace", "dice") == 0
    lines = lines_in(played / "runs.jsonl") + lines_in("dice")
    view, *queries, _ = re.findall(r"```sql\n(.*?)```", PAGE, re.DOTALL)[0].split(";")
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
        database.execute(view)
        modes, enemies, bets = (database.execute(each).fetchall() for each in queries)
    wins = [each["outcome"] == "won" for each in lines if each["event"] == "run_ended"]
    assert modes == [("defense", 1, wins[0]), ("dice", 1, wins[1])]
    assert sum(row[1] for row in enemies) == sum(e["event"] == "enemy_leaked" for e in lines)
    assert {row[0]: row[1] for row in bets} == Counter(e["bet"] for e in lines if "bet" in e)


def test_a_replay_gives_the_same_lines(played):
    assert status_of("replay", played / "run.replay", "--headless", "--trace", "again") == 0
    assert lines_in("again") == lines_in(played / "runs.jsonl")


def test_a_run_keeps_its_id_through_a_save_and_another_players_run_has_another():
    assert status_of(*DICE, "--ticks", 3, "--save", "save", "--trace", "halves") == 0
    assert status_of("--headless", "--load", "save", "--trace", "halves") == 0
    assert status_of(*DICE, "--trace", "whole") == 0
    halves = lines_in("halves")
    assert [each for each in halves if each["event"] != "run_resumed"] == lines_in("whole")
    assert len(halves) == len(lines_in("whole")) + 1

    sessions = [new_run(CONFIG, "dice", 5) for _ in range(3)]
    for session, player in zip(sessions, ("casual", None, None), strict=True):
        with TraceFile(Path("unplayed"), PRODUCT, player) as file:
            file.follow(session)
    assert len({halves[0]["run_id"], *(each.run_id for each in sessions)}) == 4
    assert lines_in("unplayed") == []


def test_a_trace_of_0_1_0_is_carried_on():
    Path("old").write_text('{"roll_session_id": "1-1"}\n')
    assert status_of(*DICE, "--ticks", 1, "--trace", "old") == 0
    assert [each.get("event") for each in lines_in("old")][:3] == [None, "run_started", "command"]


def test_an_outside_game_is_traced_with_no_code_of_its_own(capsys):
    assert status_of("--game", WAGER, "--headless", "--seed", 2, "--trace", "t", "--json") == 0
    report, (first, *bets, last) = json.loads(capsys.readouterr().out), lines_in("t")
    assert (first["game"], first["seed"]) == ("wager", 2)
    assert [(e["command"], e["step"]) for e in bets] == [("wager.Bet", n + 1) for n in range(9)]
    assert last["figures"] == {"net_profit": report["net_profit"], "loans": 0}
