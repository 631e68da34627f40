"""The one rule for outputs, on the files of a run and of `tessera config`."""

import io
import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from matplotlib.figure import Figure
from PIL import Image

from config.engine.tools import output, printing
from config.engine.versions import TableChanges
from config.schemas import Config
from ecs.errors import FileError
from ecs.migration import Migration
from headless.engine.outputs import check_outputs
from tests.commands import status_of
from tests.folders import contents
from tests.processes import tessera

PLAY = ["--headless", "--mode", "dice", "--seed", "1", "--ticks", "30"]
CURVE = ["config", "curve", "difficulty", "--levels", "1", "--depths", "2"]
WRITERS = {
    "a.save": [*PLAY, "--save"],
    "a.replay": [*PLAY, "--record"],
    "a.trace": [*PLAY, "--trace"],
    "a.csv": [*CURVE, "--csv"],
}


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    """One real file of each kind, and some notes."""
    folder = tmp_path_factory.mktemp("samples")
    for name, words in WRITERS.items():
        assert status_of(*words, folder / name) == 0
    (folder / "notes.txt").write_text("my own notes")
    assert all(contents(folder).values())
    return folder


@pytest.fixture
def files(samples, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(samples, tmp_path / "files"))
    return Path.cwd()


@pytest.mark.parametrize("own", WRITERS)
def test_an_output_replaces_its_own_kind_and_no_other(own, files, capsys):
    before = contents(files)
    for other in sorted({*WRITERS, "notes.txt"} - {own}):
        assert status_of(*WRITERS[own], other) == 1
        assert f"{other} is not " in capsys.readouterr().err
    assert contents(files) == before
    (files / own).chmod(0o600)
    assert status_of(*WRITERS[own], own) == 0
    assert {path.stat().st_mode & 0o777 for path in files.glob(f"{own}*")} == {0o600}


def test_a_save_carries_on_in_place_and_an_empty_file_is_free(files, capsys):
    (files / "empty").touch()
    again = ["--headless", "--ticks", 5, "--json", "--load", "a.save", "--save", "a.save"]
    assert (status_of(*again), status_of(*again, "--record", "empty")) == (0, 0)
    assert [json.loads(line)["ticks"] for line in capsys.readouterr().out.splitlines()] == [35, 40]


@pytest.mark.parametrize("name", ["a.save.bak", "a.save.old"])
def test_a_saves_backup_replaces_no_file_of_another_kind(name, files):
    (files / "notes.txt").rename(name)
    assert status_of(*WRITERS["a.save"], "a.save") == 1
    assert (files / name).read_text() == "my own notes"


def test_no_output_is_an_input_or_another_output_under_any_name(files, folder, capsys):
    os.link("a.replay", "twin")
    Path("link").symlink_to("new")
    before = contents(files.parent)
    for words in (
        ["replay", "a.replay", "--headless", "--trace", "twin"],
        [*PLAY, "--save", "new", "--trace", "link"],
        [*CURVE, "--data-root", folder, "--csv", folder / "hero.toml"],
        [*CURVE, "--csv", "b.png", "--plot", "b.png"],
    ):
        assert (status_of(*words), "would overwrite" in capsys.readouterr().err) == (2, True)
    assert contents(files.parent) == before


def test_a_screenshot_replaces_only_a_screenshot(tmp_path):
    done = tessera("--mode", "dice", "--ticks", 1, "--screenshot", tmp_path / "shot.png")
    assert done.returncode == 0, done.stderr
    Image.new("RGB", (2, 2)).save(tmp_path / "art.png")
    check_outputs(False, None, screenshot=tmp_path / "shot.png")
    with pytest.raises(FileError, match="not a screenshot"):
        check_outputs(False, None, screenshot=tmp_path / "art.png")


@pytest.mark.parametrize("name", ["a.png", "a.svg", "a.pdf"])
def test_a_plot_replaces_only_a_plot_and_is_checked_before_the_csv_is_written(name, tmp_path):
    words = [*CURVE, "--csv", tmp_path / "a.csv", "--plot", tmp_path / name]
    Figure().savefig(picture := io.BytesIO(), format=name[2:])  # the user's own plot
    (tmp_path / name).write_bytes(picture.getvalue())
    assert (status_of(*words), contents(tmp_path)) == (1, {tmp_path / name: picture.getvalue()})
    (tmp_path / name).unlink()
    assert (status_of(*words), status_of(*words)) == (0, 0)


def test_the_users_plot_settings_do_not_reach_a_plot(tmp_path):
    assert status_of(*CURVE, "--plot", tmp_path / "plain.png") == 0
    (tmp_path / "matplotlibrc").write_text("text.usetex: True\nfigure.facecolor: red\nnonsense: 1")
    jupyter = "module://matplotlib_inline.backend_inline"
    done = tessera(
        *CURVE, "--plot", "b.png", cwd=tmp_path, MPLBACKEND=jupyter, MATPLOTLIBRC=tmp_path
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "b.png").read_bytes() == (tmp_path / "plain.png").read_bytes()


@pytest.mark.parametrize(("command", "place"), [("schema", "."), ("init", "schemas")])
def test_schemas_replace_only_schemas(command, place, tmp_path):
    assert [status_of("config", "schema", tmp_path / place) for _ in range(2)] == [0, 0]
    (tmp_path / place / "tag.schema.json").write_text('{"title": "My own tags"}')
    (tmp_path / place / "hero.schema.json").unlink()
    before = contents(tmp_path)
    assert (status_of("config", command, tmp_path), contents(tmp_path)) == (1, before)


def test_migrating_keeps_line_ends_and_byte_order_marks(folder, monkeypatch):
    version = Config.versions().latest
    step = Migration(tables=TableChanges(version=version + 1))
    monkeypatch.setattr(Config, "migrations", (*Config.migrations, step))
    hero = folder / "hero.toml"
    text = hero.read_text(encoding="utf-8").replace("\n", "\r\n")
    hero.write_bytes(text.encode("utf-16"))
    assert status_of("config", "migrate", folder) == 0
    migrated = text.replace(f"version = {version}", f"version = {version + 1}")
    assert hero.read_bytes() == migrated.encode("utf-16")


def test_a_read_only_file_is_left_alone(files, monkeypatch, capsys):
    monkeypatch.setattr(output.os, "access", lambda path, mode: False)  # root may write anything
    assert status_of(*WRITERS["a.csv"], "a.csv") == 1
    assert "a.csv: it is read-only" in capsys.readouterr().err


@pytest.mark.parametrize("command", [["check"], ["show", "hero"], ["curve", "enemy"]])
def test_a_config_command_refuses_a_bad_setting(command, capsys):
    assert status_of("config", *command, "--set", "hero.atkk=3", "--json") == 1
    printed = json.loads(capsys.readouterr().out)
    assert (printed["ok"], printed["diagnostics"][0]["severity"]) == (False, "error")


def test_the_advice_of_init_runs_when_pasted(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert status_of("config", "init", "./-my (new) tables") == 0
    _, check, play = capsys.readouterr().out.splitlines()
    assert status_of(*shlex.split(check)[1:]) == 0
    assert status_of(*shlex.split(play)[1:], *PLAY) == 0


@pytest.mark.parametrize(
    ("word", "spelt"),
    [
        (r"C:\tables\new-1", r"C:\tables\new-1"),
        (r"C:\my tables", r'"C:\my tables"'),
        ("C:\\my tables\\", r'"C:\my tables\\"'),
        ("it's", '"it\'s"'),
        ("R&D", '"R&D"'),
        ("enemy.(1,0).hp=3", '"enemy.(1,0).hp=3"'),
        ('name="x"', r'"name=\"x\""'),
    ],
)
def test_advice_on_windows_is_in_double_quotes(word, spelt, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert printing.command("tessera", word) == f"tessera {spelt}"
