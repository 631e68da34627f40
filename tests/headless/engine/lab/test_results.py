"""What an experiment writes, and what it says. The runs are played in this process."""

import codecs
import html
import re
import shlex
import shutil
import sqlite3
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from config.schemas import Config
from ecs.errors import FileError
from headless.engine.lab import job
from headless.engine.lab.report import page
from tests.commands import status_of
from tests.folders import change, contents, edit
from tests.headless.engine.lab.experiments import DICE, rows_of, wager

SIM = ["sim", *DICE, "--runs", 2]
TUNE = ["tune", *DICE, "--runs", 8, "--vary", "dice_game.duo.rolls=5..30", "--target", "throws=20"]


@pytest.fixture(autouse=True)
def played(in_process, monkeypatch):
    """The seeds played so far."""
    seeds, real = [], job.play_run
    monkeypatch.setattr(job, "play_run", lambda work, seed: seeds.append(seed) or real(work, seed))
    monkeypatch.setattr(page, "charts_of_runs", lambda sides: [])  # slow, and tested in a browser
    return seeds


@pytest.fixture
def during_first_run(monkeypatch):
    def arrange(action):
        real = job.play_run

        def play_run(*task):
            monkeypatch.setattr(job, "play_run", real)
            action()
            return real(*task)

        monkeypatch.setattr(job, "play_run", play_run)

    return arrange


@pytest.fixture
def search(tmp_path_factory):
    """A quick one, in a small game."""
    flags = ["--game", wager(tmp_path_factory.mktemp("game")), "--runs", 8]
    return ["tune", *flags, "--vary", "table.prize=0..9000", "--target", "net_profit=20000"]


def report_of(folder):
    return html.unescape(Path(folder, "report.html").read_text(encoding="utf-8"))


def test_every_result_says_what_was_played_and_names_no_absolute_path(
    folder, tmp_path, json_of, capsys
):
    out = tmp_path / "out"
    words = [
        *SIM,
        "--difficulty",
        "hard",
        "--data-root",
        folder,
        "--set",
        "hero.atk=9",
        "--out",
        out,
    ]
    summary = json_of(*words)
    played = {"mode": "dice", "bot": "casual", "difficulty": "hard", "data_root": "tables"}
    assert summary.items() >= (played | {"settings": ["hero.atk=9"]}).items()
    assert rows_of(out)[1].items() >= (played | {"settings": "hero.atk=9"}).items()
    assert status_of(*words) == 0
    for text in (capsys.readouterr().out, report_of(out)):
        assert "hard difficulty" in text
        assert "Tables: tables, with hero.atk=9" in text
    assert [path for path, data in contents(out).items() if bytes(tmp_path) in data] == []
    plain = json_of(*SIM)
    assert (plain["difficulty"], plain["data_root"]) == ("normal", None)
    assert plain["tables_hash"] != summary["tables_hash"]


def test_a_comparison_says_what_each_side_played(folder, json_of):
    found = json_of("compare", folder, "tables", *SIM[1:], "--set-after", "hero.atk=9")
    assert (found["difficulty"], found["before"]["settings"]) == ("normal", [])
    assert (found["after"]["data_root"], found["after"]["settings"]) == ("tables", ["hero.atk=9"])


def test_a_failed_run_names_no_folder_and_its_advice_runs(folder, monkeypatch, capsys, json_of):
    def fail(*task):
        raise OSError("cannot read '/home/my name/a.nbi' or C:\\Users\\me\\b.nbi, 1/2 way")

    change(folder, "modes", list(Config.load().modes).index("dice"), mode_id="-dice")
    monkeypatch.setattr(job, "take_notes", fail)
    assert status_of("sim", "--mode=-dice", "--runs", 1, "--data-root", folder, "--out=-out") == 1
    assert rows_of(Path("-out"))[0]["error"] == "OSError: cannot read 'a.nbi' or b.nbi, 1/2 way"
    advice = capsys.readouterr().err.partition("To see one: tessera")[2]
    assert json_of(*shlex.split(advice), "--headless", "--ticks", 1)["mode"] == "-dice"
    monkeypatch.chdir(Path("-out").rename("sent on"))
    [advice] = re.findall(r'class="command">tessera(.*?)<', report_of("."))
    assert json_of(*shlex.split(advice), 1, "--headless", "--ticks", 1)["mode"] == "-dice"


def test_a_sim_replaces_neither_its_input_nor_edited_tables_nor_foreign_files(json_of, played):
    words = [*SIM, "--set", "hero.atk=9", "--out", "out"]
    assert [json_of(*words)["resumed"] for _ in range(2)] == [0, 2]
    own_input = json_of(*words, "--data-root", "out/tables-played", status=2)
    assert "which is being read" in own_input["error"]
    for name in ("report.html", "runs.csv", "tables-played/hero.toml"):
        path = Path("out", name)
        ours = path.read_bytes()
        path.write_bytes(b"# mine\n" + ours[-50:])
        before = contents(Path("out"))
        assert f"already holds {path.name}" in json_of(*words, "--seed", 3, status=1)["error"]
        assert contents(Path("out")) == before
        path.write_bytes(ours)
    assert played == [1, 2]


def test_runs_on_a_step_of_the_ladder_are_resumed_and_never_mixed_with_plain_ones(json_of):
    words = ["sim", *DICE, "--runs", 1, "--out", "out"]
    assert [json_of(*words, "--ladder", 1)["resumed"] for _ in range(2)] == [0, 1]
    assert "another ladder" in json_of(*words, status=1)["error"]


def test_a_database_of_someone_elses_is_left_alone(tmp_path, json_of):
    with closing(sqlite3.connect("runs.sqlite")) as database:
        database.execute("CREATE TABLE runs (miles)")
    before = contents(tmp_path)
    assert "not the lab's" in json_of(*SIM, "--out", ".", status=1)["error"]
    assert contents(tmp_path) == before


def test_a_report_that_fails_costs_neither_the_csv_nor_the_summary(monkeypatch, json_of):
    def fail(path, data):
        raise FileError(f"cannot write {path}: no space left on device")

    json_of(*SIM, "--seed", 7, "--out", "out")
    monkeypatch.setattr(page, "write_file", fail)
    assert json_of(*SIM, "--out", "out", status=1)["runs"] == 2
    assert [row["seed"] for row in rows_of(Path("out"))] == ["1", "2"]
    assert not Path("out/report.html").exists()


def test_tune_reads_its_tables_once_and_keeps_their_form(folder, during_first_run, capsys):
    for path in folder.iterdir():
        path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", b"\r\n"))
    before = {path.name: data for path, data in contents(folder).items()}
    during_first_run(lambda: shutil.rmtree(folder))
    assert status_of(*TUNE, "--data-root", folder, "--set", "hero.atk=9") == 0
    printed = capsys.readouterr().out
    rolls = Config.load(Path("tuned")).dice_game["duo"].rolls
    before["dice_game.toml"] = before["dice_game.toml"].replace(b"= 120", b"= %d" % rolls, 1)
    before["hero.toml"] = before["hero.toml"].replace(b"atk = 6", b"atk = 9")
    assert {path.name: path.read_bytes() for path in Path("tuned").glob("*.toml")} == before
    assert f"duo.rolls={rolls}, and also what --set gave: hero.atk=9" in printed
    assert "played before" not in printed
    assert "--data-root . --seed" in report_of("tuned")


def test_two_searches_at_once_each_keep_their_result(during_first_run, json_of, search):
    during_first_run(lambda: json_of(*search[:-1], "net_profit=5000"))
    found = json_of(*search)
    assert found["tables"] == "tuned"
    first, second = (
        tomllib.loads(Path(name, "table.toml").read_text()) for name in ("tuned", "tuned-2")
    )
    assert found["value"] == first["prize"] > second["prize"]


def test_a_search_replaces_only_its_own_result(json_of, played, monkeypatch, search):
    words, out = [*search, "--out", "out"], Path("out")
    json_of(*words[:-3], "net_profit=999999", "--out", out, status=1)  # which leaves no result
    json_of(*words)
    before, count = contents(out), len(played)
    for other in (["table.bets=1..9", *words[-4:]], [*words[-5:-3], "net_profit=9", *words[-2:]]):
        assert "another search" in json_of(*words[:-5], *other, status=1)["error"]
    assert "another command" in json_of("sim", *search[1:3], "--out", out, status=1)["error"]
    assert (contents(out), len(played)) == (before, count)
    assert 0 < json_of(*words)["resumed"] <= len(played) == count

    def lost(work, session, steps):
        return job.RunRecord(session.world.rng.master_seed, "lost")

    monkeypatch.setattr(job, "take_notes", lost)
    monkeypatch.setattr("headless.engine.lab.ledger.Ledger.has", lambda *_: False)
    assert json_of(*words, status=1)["status"] == "out_of_reach"
    assert [*out.glob("*.toml"), *out.glob("*.html"), *out.glob("*.csv")] == []


def test_tables_edited_in_mid_search_are_not_replaced(during_first_run, json_of, search):
    json_of(*search)
    during_first_run(lambda: edit(Path("tuned"), "table", "bets = 9", "bets = 7"))
    assert "already holds table.toml" in json_of(*search, "--out", "tuned", status=1)["error"]
    assert "bets = 7" in Path("tuned/table.toml").read_text()


@pytest.mark.parametrize(("step", "out"), [("mkdir", []), ("touch", ["--out", "."])])
def test_a_read_only_folder_is_refused_before_any_run(step, out, monkeypatch, json_of, played):
    def refuse(*arguments, **options):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, step, refuse)  # since root may write anywhere
    assert "permission denied" in json_of(*TUNE, *out, status=1)["error"]
    assert played == []


def test_a_user_with_no_home_folder_can_simulate(monkeypatch, json_of, tmp_path):
    def unknown(uid):
        raise KeyError(uid)

    for name in ("TESSERA_HOME", "HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", unknown)
    assert (json_of(*SIM)["runs"], list(tmp_path.iterdir())) == (2, [])
