"""What 0.1.0 stored opens whole, and goes on doing so when the rules or the tables change."""

import json
import shutil
from dataclasses import asdict, replace

import pytest

from components.defense.battle import Overtime
from components.defense.enemies import Enemy
from components.run.progress import NodeResult, Run
from config.migrations import MIGRATIONS
from config.migrations.from_0_1 import FROM_0_1
from config.schemas import Config
from ecs.errors import StateError
from ecs.replay import REPLAY, prepend_replay, read_replay, write_replay
from ecs.runs import open_replay, open_save, outcome_in
from ecs.saves import SAVE, read_save
from ecs.storage.files import read_document, write_document
from ecs.storage.home import Home
from ecs.storage.journal_log import JournalLog
from headless.engine.report import describe, replay_report
from systems.product import PRODUCT
from systems.run.seeking import seek_node
from tests.pinned import PIN, STORED, differences, pinned, tick_by_tick
from tests.pinned.sight import sight
from tests.processes import tessera_json
from tests.runs import to_its_end

REPORTS = json.loads((PIN / "replays" / "reports.json").read_text(encoding="utf-8"))


def replay(name):
    return PIN / "replays" / f"{name}.replay.gz"


def ending_of(report):
    return {key: report[key] for key in ("outcome", "ticks", "nodes_cleared")}


@pytest.fixture
def old_home(home):
    shutil.unpack_archive(PIN / "home.zip", home)
    return Home(PRODUCT, home)


@pytest.fixture
def harsher_rules(monkeypatch):
    """Under which every battle is lost."""

    def load_tables(data):
        for row in data["defense_enemy"]["rows"]:
            row["hp"] *= 100
        return Config.from_data(data)

    changed = replace(PRODUCT.rules, load_tables=load_tables, revision=99)
    monkeypatch.setitem(vars(PRODUCT), "rules", changed)


@pytest.mark.parametrize("name", REPORTS)
def test_the_recorded_ending_of_a_replay_is_known_without_playing_it(name):
    playback = open_replay(replay(name), PRODUCT.rules)
    ending = {"ticks": playback.last_hash.tick, "outcome": outcome_in(playback.ending)}
    assert playback.ending | ending == ending_of(REPORTS[name])
    assert playback.session.debug == (name in ("dice-debug", "sweep-reloaded"))


@pytest.mark.parametrize("name", REPORTS)
def test_a_replay_seeks_and_plays_to_its_recorded_ending(name):
    playback, wanted = open_replay(replay(name), PRODUCT.rules), REPORTS[name]
    seek_node(playback, last := max(wanted["nodes_cleared"] - 1, 0))
    assert playback.session.world.single(Run).nodes_cleared == last
    report = replay_report(to_its_end(playback))
    assert report.items() >= (wanted | {"simulated": ending_of(wanted)}).items()
    assert (report["rules_changed"], report["first_difference"]) == (True, None)


@pytest.mark.parametrize("name", ["v1", "v1-sweep", "v1-dice", "v1-expedition"])
def test_the_oldest_replays_end_as_they_did(name):
    playback = open_replay(STORED / f"{name}.replay", PRODUCT.rules)
    playback.seek(max(playback.checkpoints))
    report = replay_report(to_its_end(playback))
    assert report["simulated"] == ending_of(report)


@pytest.mark.parametrize("name", ["v1", "v1-sweep", "v1-dice"])
def test_a_stored_save_still_opens_and_plays(name):
    report = tessera_json("--headless", "--load", STORED / f"{name}.save")
    assert (report["seed"], report["outcome"]) == (5, "won")


def test_a_stored_table_folder_still_loads():
    assert Config.load(STORED / "v1-tables") == open_save(STORED / "v1.save", PRODUCT.rules).config


def test_a_win_under_older_rules_is_still_a_win_and_rejoins_at_each_node(harsher_rules):
    playback, cleared = open_replay(replay("defense"), PRODUCT.rules), set()
    while playback.advance():
        run = playback.session.world.single(Run)
        cleared.add(run.nodes_cleared)
        if run.outcome and not playback.finished:
            assert replay_report(playback)["outcome"] == "stopped"
    assert cleared == {0, 1, 3, 5, 7, 9}  # the nodes that are battles
    report = replay_report(playback)
    assert ending_of(report) == ending_of(REPORTS["defense"])
    assert (report["simulated"]["outcome"], playback.shows_recorded_state) == ("lost", False)
    text = describe(report, playback.session)
    for words in (": won after", "the rules have changed", "under today's rules: lost"):
        assert words in text


def test_an_ending_that_cannot_be_told_is_not_made_up(tmp_path):
    body = read_document(replay("dice"), REPLAY)
    body["journal"][-1]["components"] = {}  # as in the replay of a crash
    write_document(tmp_path / "replay", REPLAY, body)
    playback = to_its_end(open_replay(tmp_path / "replay", PRODUCT.rules))
    report = replay_report(playback)
    assert (report["outcome"], report["nodes_cleared"]) == ("unknown", None)
    assert "ending not recorded" in describe(report, playback.session)


def test_only_a_save_with_other_tables_is_of_a_debug_run():
    saves = {path.name: open_save(path, PRODUCT.rules).debug for path in (PIN / "saves").iterdir()}
    assert [name for name in saves if saves[name]] == ["dice-debug.save.gz"]


def test_what_a_node_paid_is_kept_in_its_result_and_in_overtime():
    path = PIN / "saves/expedition-crossroads.save.gz"
    root, world = (
        read_document(path, SAVE)["snapshot"]["entities"][0][1],
        open_save(path, PRODUCT.rules).world,
    )
    for stored, result in (
        (root["run.NodeResult"], world.single(NodeResult)),
        (root["defense.Overtime"]["won"], world.single(Overtime).won),
    ):
        fields = asdict(result)
        assert fields.pop("pay") | fields == stored | {"hurt": 0}
        assert result.pay.gold > 0


def test_a_players_folder_opens_whole(old_home):
    profile = old_home.profile
    assert (profile.tokens, profile.talents) == (55, ["field_kit", "haggler", "scrapper"])
    assert len(profile.history) == 6
    for run in profile.history:
        ending = open_replay(old_home.replay_named(run.replay), PRODUCT.rules).ending
        assert ending == {"outcome": run.outcome, "nodes_cleared": run.nodes_cleared}


def test_a_run_begun_in_0_1_keeps_its_replay_from_the_start(old_home, tmp_path):
    session = open_save(old_home.folder / "saves/auto-1.save", PRODUCT.rules)
    session.recording = True
    prepend_replay(replay("defense-lost"), session)  # of another run
    assert len(session.journal) == 1
    prepend_replay(old_home.folder / "saves/auto-1.replay", session)
    tick_by_tick(session, 400)
    write_replay(tmp_path / "replay", session)
    playback = read_replay(tmp_path / "replay", PRODUCT.rules)
    assert playback.session.world.tick == 0
    assert to_its_end(playback).session.state_hash() == session.state_hash()
    assert (playback.rules_changed, playback.first_difference) == (True, None)


def reverse_rows(tables):
    for name in ("enemy", "muzzle", "bearing", "base", "tower"):
        tables[f"defense_{name}"]["rows"].reverse()


@pytest.mark.parametrize("name", ["save-defense-boss", "save-frost", "save-expedition-wave"])
def test_a_step_that_reorders_enemies_and_parts_changes_nothing_in_a_save(name):
    def edit_tables(tables):
        if FROM_0_1.tables:
            FROM_0_1.tables(tables)
        reverse_rows(tables)

    run, steps = pinned(name), (replace(FROM_0_1, tables=edit_tables), *MIGRATIONS[1:])
    session = read_save(PIN / "saves" / run["save"], replace(PRODUCT.rules, migrations=steps))
    assert next(iter(session.config.defense_enemy)) == "kite"
    for tick, _, seen in (each for each in run["sights"] if not each[1]):
        tick_by_tick(session, tick - session.world.tick)
        assert list(differences(seen, sight(session), "sight")) == []


def test_reordered_tables_cannot_be_laid_under_a_battle():
    session = open_save(PIN / "saves/defense-boss.save.gz", PRODUCT.rules)
    reverse_rows(data := session.config.to_data())
    assert Config.from_data(data) != session.config
    with pytest.raises(StateError, match="in the middle of a node"):
        session.swap_tables(Config.from_data(data))


def test_a_run_that_goes_on_under_new_rules_is_not_called_a_desync(tmp_path):
    session, log = open_save(PIN / "saves/frost.save.gz", PRODUCT.rules), tmp_path / "journal"
    JournalLog(log, PRODUCT.rules).extend(session.journal, session.snapshot())
    for revision, changed in ((PRODUCT.rules.revision, False), (PRODUCT.rules.revision + 1, True)):
        assert JournalLog(log, replace(PRODUCT.rules, revision=revision)).restore(session)
        write_replay(tmp_path / "replay", session)
        assert open_replay(tmp_path / "replay", PRODUCT.rules).rules_changed == changed


def test_a_save_of_100_000_enemies_is_within_the_limits(tmp_path):
    body = read_document(PIN / "saves/defense-shields.save.gz", SAVE)
    state, count = body["snapshot"], 100_000
    enemies = state["pools"]["defense.Enemy"]
    enemies |= {name: column[:1] * count for name, column in enemies.items()}
    enemies["id"] = list(range(state["next_id"], state["next_id"] + count))
    state["next_id"] += count
    write_document(tmp_path / "save", SAVE, body)
    assert len(open_save(tmp_path / "save", PRODUCT.rules).world.pool(Enemy)) == count
