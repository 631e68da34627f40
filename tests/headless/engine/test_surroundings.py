"""Unusual surroundings: a full stdout, signals, no home folder, another platform."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from ecs.errors import FileError
from ecs.storage import home as home_module
from ecs.storage.home import home_folder
from headless.engine.stdout import StdoutError
from headless.engine.terminal import stop_on_signals
from tests.processes import PROJECT, TESSERA, environment, run

HOMELESS = """
import os, pwd
def nobody(uid): raise KeyError(uid)
pwd.getpwuid = nobody
"""
NO_HOME = dict.fromkeys(("HOME", "TESSERA_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"))


@pytest.mark.parametrize(
    "arguments", [["--headless", "--mode", "dice", "--json"], ["--help"], ["config", "show"]]
)
def test_a_full_stdout_is_one_line_and_status_1(arguments):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*TESSERA, *arguments], stdout=full, stderr=subprocess.PIPE, env=environment()
        )
    complaint = b"tessera: cannot write to standard output: no space left on device\n"
    assert (done.returncode, done.stderr) == (1, complaint)


@pytest.mark.parametrize(("platform", "closed"), [("win32", True), ("linux", False)])
def test_an_invalid_argument_is_a_closed_pipe_on_windows_only(platform, closed, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    assert StdoutError(OSError(errno.EINVAL, "Invalid argument")).reader_left is closed


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_a_signal_to_end_only_asks_to_stop(name):
    number = signal.Signals[name]
    before = signal.signal(number, lambda *_: None)
    with stop_on_signals() as stop:
        signal.raise_signal(number)
        assert stop.is_set()
        assert (signal.getsignal(number) is signal.SIG_DFL) == (name != "SIGHUP")
    signal.signal(number, before)


def test_under_nohup_a_hangup_stops_nothing():
    before = signal.signal(signal.SIGHUP, signal.SIG_IGN)
    with stop_on_signals() as stop:
        signal.raise_signal(signal.SIGHUP)
    signal.signal(signal.SIGHUP, before)
    assert not stop.is_set()


def test_with_no_home_the_profile_names_the_variable_to_set(tmp_path):
    done = run(sys.executable, "-c", f"{HOMELESS}import run; run.main()", "profile", **NO_HOME)
    assert (done.returncode, done.stderr.count("\n"), "TESSERA_HOME" in done.stderr) == (1, 1, True)


def test_with_no_home_a_crash_is_still_reported(tmp_path):
    crash = "import headless.engine.driver as d; d.play_out = lambda *_: 1 / 0"
    code = f"{HOMELESS}{crash}; import run; run.main()"
    done = run(sys.executable, "-c", code, "--headless", TMPDIR=tmp_path, **NO_HOME)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "ZeroDivisionError" in next(tmp_path.glob("tessera-*/traceback.txt")).read_text()


def test_a_tilde_left_by_an_older_platformdirs_is_no_folder(monkeypatch):
    monkeypatch.delenv("TESSERA_HOME")
    monkeypatch.setattr(home_module, "user_data_path", lambda *_: Path("~/.local/share/tessera"))
    with pytest.raises(FileError, match="TESSERA_HOME"):
        home_folder()


USUAL, MOVED = "Library/Application Support/tessera", "xdg/tessera"


@pytest.mark.parametrize(
    ("files", "wanted"),
    [
        ([], USUAL),
        ([f"{USUAL}/profile.json"], USUAL),
        ([f"{MOVED}/settings.toml"], MOVED),
        ([f"{USUAL}/profile.json", f"{MOVED}/settings.toml"], USUAL),
        ([f"{USUAL}/profile.json", f"{MOVED}/profile.json"], MOVED),
    ],
)
def test_on_macos_the_folder_is_where_the_files_are(files, wanted, tmp_path, monkeypatch):
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).touch()
    monkeypatch.delenv("TESSERA_HOME")
    monkeypatch.setenv("HOME", os.fspath(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", os.fspath(tmp_path / "xdg"))
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.delattr(home_module, "user_data_path")  # so its version cannot matter
    assert home_folder() == tmp_path / wanted


def test_a_battle_begins_with_no_home_folder_for_the_kernels(tmp_path):
    code = HOMELESS + "from headless import api\nprint(api.start('defense').send(api.EnterNode()))"
    changes = NO_HOME | {"NUMBA_CACHE_DIR": None, "PYTHONPATH": PROJECT}
    done = run(sys.executable, "-c", code, cwd=tmp_path, **changes)
    assert (done.stdout, done.stderr, list(tmp_path.iterdir())) == ("None\n", "", [])
