import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest

from ecs.replay import REPLAY
from ecs.saves import write_save
from ecs.session import Session
from ecs.storage.files import read_document, write_document
from render.engine import launch
from systems.product import PRODUCT
from tests.commands import status_of
from tests.folders import copy_of_shipped, edit, written
from tests.processes import (
    PROJECT,
    TESSERA,
    environment,
    imported_by,
    python,
    tessera,
    tessera_json,
)
from tests.systems.defense.arena import FEATURE_MODULES, tables, wave


def test_the_expert_plays_all_ten_nodes():
    report = tessera_json("--mode", "defense", "--headless", "--seed", 1)
    assert re.fullmatch("[0-9a-f]{32}", report.pop("state_hash"))
    assert report.pop("ticks") > 1000
    terms = {"mode": "defense", "difficulty": "normal", "talents": [], "debug": False, "seed": 1}
    assert report == terms | {"kit": "marshal", "outcome": "won", "nodes_cleared": 10}


def test_a_lost_game_is_no_error():
    done = tessera("--headless", "--seed", 7, "--bot", "random")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("defense (normal, kit marshal), seed 7: lost after")


def test_headless_never_imports_arcade():
    modules = imported_by("--headless", "--ticks", "100")
    assert "numba" in modules
    assert not modules & {"arcade", "pyglet", "render"}


@pytest.mark.parametrize(("mode", "other"), [("defense", "sweep"), ("sweep", "defense")])
def test_a_run_compiles_its_own_games_kernels_and_no_others(mode, other):
    """On 0.1.0's tables, whose Defense needs none of the optional systems."""
    flags = ["--headless", "--ticks", "9", "--json", "--mode", mode]
    code = (
        f"import run; run._run({flags} + ['--data-root', 'tests/stored/v1-tables'])\n"
        "from ecs.running.schedule import kernels_of\n"
        "from systems.games import RULES\n"
        "kernels = (each for game in RULES.games for each in kernels_of(game, optional=True))\n"
        "print(*{each.__module__.removeprefix('systems.') for each in kernels if each.ready})"
    )
    ready = set(python(code, is_cold=True).splitlines()[-1].split())
    assert ready.isdisjoint(each.__name__.removeprefix("systems.") for each in FEATURE_MODULES)
    assert {name.partition(".")[0] for name in ready} & {mode, other} == {mode}


def test_the_lab_leaves_the_compiler_to_its_workers():
    assert "numba" not in imported_by("sim", "--runs", 1, "--jobs", 1, "--bot", "random")


def test_help_imports_neither_numba_nor_arcade():
    assert not imported_by("--help") & {"arcade", "numba", "numpy"}


@pytest.mark.parametrize("display", [None, ":no-such-display"])
def test_with_no_display_it_says_so_in_one_line_and_runs_headless(display):
    done = tessera("--ticks", 40, "--json", DISPLAY=display)
    assert done.stderr == "tessera: there is no display, so this runs headless\n"
    assert json.loads(done.stdout)["ticks"] == 40


def test_a_negative_seed_warns_and_plays():
    done = tessera("--headless", "--seed", -7, "--ticks", 0, "--json")
    assert "negative" in done.stderr
    assert json.loads(done.stdout)["seed"] == 7


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--seed", "1.5"], 2, "whole number"),
        (["--seed", -(2**63)], 1, "out of range"),
        (["--ticks", -1], 2, "--ticks"),
        (["--ticks", 10**12 + 1], 2, "1000000000000"),
        (["--bot", "genius"], 2, "expert"),
        (["--mode", "defence"], 2, 'did you mean "defense"'),
        (["--frobnicate"], 2, "--frobnicate"),
        (["repaly"], 2, 'did you mean "replay"'),
        (["--seed", 1, "config", "check"], 2, "before its flags"),
        (["bench", "--scene", "vast"], 2, "huge"),
        (["preview", "parts", "--quality", 6], 2, "--quality"),
        (["preview", "parts", "--count", 0], 2, "--count"),
        (["preview", "parts", "--quality", 2, "--depth", 3], 2, "not both"),
        (["preview", "board", "--width", 9], 2, "all of"),
        (["preview", "board", "--width", 7, "--height", 9, "--density", 0.1], 2, "8 to 64"),
        (["preview", "board", "--width", 8, "--height", 8, "--density", 0.001], 2, "no mine"),
        (["--headless", "--screenshot", "a.png"], 2, "needs the renderer"),
        (["--save", "a", "--record", "a"], 2, "would overwrite"),
        (["--save", "nowhere/a"], 1, "no folder nowhere"),
        (["--record", "."], 1, "not an ordinary file"),
        (["--load", "absent"], 1, "no such file"),
        (["--load", "\x1b[2J"], 1, r"\x1b[2J"),
        (["replay", __file__], 1, "not a Tessera replay"),
        (["--data-root", "."], 1, "holds no tables"),
    ],
)
def test_bad_input_is_named_with_the_right_status(arguments, status, cause, tmp_path):
    done = tessera(*arguments, "--json", cwd=tmp_path)
    assert done.returncode == status
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
    assert json.loads(done.stdout)["ok"] is False
    assert not list(tmp_path.iterdir())


def test_every_error_in_the_tables_is_listed_at_once(tmp_path):
    folder = copy_of_shipped(tmp_path)
    lines = [
        edit(folder, "defense_enemy", "hp = 40", "hp = -1"),
        edit(folder, "defense_tower", 'base = "steel"', 'base = "steal"'),
    ]
    done = tessera("--headless", "--data-root", folder, "--json")
    assert done.returncode == 1
    assert [each["line"] for each in json.loads(done.stdout)["diagnostics"]] == lines
    assert 'did you mean "steel"' in done.stderr


def test_flags_that_disagree_with_a_save_are_refused(tmp_path):
    tessera_json("--headless", "--seed", 1, "--ticks", 0, "--save", tmp_path / "save")
    resume = ["--headless", "--ticks", 5, "--load", tmp_path / "save"]
    assert (
        tessera_json(*resume, "--seed", 1, "--data-root", copy_of_shipped(tmp_path))["ticks"] == 5
    )
    done = tessera(*resume, "--seed", 2)
    assert (done.returncode, "--seed disagrees" in done.stderr) == (2, True)


def test_other_tables_cannot_join_a_save_in_mid_battle():
    save = PROJECT / "tests/stored/v1.save"
    done = tessera("--headless", "--load", save, "--set", "defense_rules.refund_percent=1")
    assert (done.returncode, "disagree with the save's" in done.stderr) == (2, True)


def test_a_setting_changes_the_game():
    flags = "--headless", "--seed", 7
    report = tessera_json(*flags, "--set", "defense_enemy.drone.hp=1e6")
    assert report["outcome"] == "lost"
    assert report["nodes_cleared"] < tessera_json(*flags)["nodes_cleared"]


@pytest.mark.parametrize(
    "flags", [["--headless"], ["--json"], ["--ticks", "1"], ["--screenshot", "a.png"], []]
)
def test_a_bad_setting_is_refused_by_all_that_give_a_result(flags, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(launch, "has_display", lambda: bool(flags))
    monkeypatch.setattr(launch, "open_window", lambda _: pytest.fail("it went on"))
    assert status_of(*flags, "--set", "defense_enemy.drone.sped=2") == 1
    printed = capsys.readouterr()
    assert ('did you mean "speed"' in printed.err, "state" in printed.out) == (True, False)


def test_tables_with_no_mode_called_defense_play_their_first(folder):
    edit(folder, "modes", 'mode_id = "defense"', 'mode_id = "siege"')
    assert tessera_json("--headless", "--ticks", 1, "--data-root", folder)["mode"] == "siege"


def test_a_save_opens_without_the_shipped_tables(tmp_path):
    flags = ["--headless", "--ticks", "0", "--json", "--load", f"{PROJECT}/tests/stored/v1.save"]
    code = (
        f"import pathlib, config.schemas as s\n"
        f"s.Config.shipped = lambda: pathlib.Path({str(tmp_path)!r})\n"
        f"import sys, run; sys.argv[1:] = {flags}\n"
        "run.main()"
    )
    assert json.loads(python(code, is_cold=True))["ticks"] == 3000


def test_a_save_of_no_run_is_refused(tmp_path):
    write_save(tmp_path / "save", Session(PRODUCT.rules, tables(), 1))
    done = tessera("--headless", "--load", tmp_path / "save")
    assert (done.returncode, "no run was started" in done.stderr) == (1, True)


def test_a_replay_that_differs_fails_its_check(tmp_path):
    path = tmp_path / "replay"
    played = tessera_json("--headless", "--ticks", 900, "--record", path)
    assert (
        tessera_json("replay", path, "--headless").items() >= (played | {"verified": True}).items()
    )
    body = read_document(path, REPLAY)
    body["tables"]["defense_enemy"]["rows"][0]["hp"] += 1
    write_document(path, REPLAY, body)
    done = tessera("replay", path, "--headless")
    assert (done.returncode, "first seen at tick 300" in done.stdout) == (1, True)


def heeds_sigterm(pid):
    caught = Path(f"/proc/{pid}/status").read_text().partition("SigCgt:")[2].split()[0]
    return int(caught, 16) >> signal.SIGTERM - 1 & 1


def test_ctrl_c_stops_quietly_between_ticks_and_still_saves(tmp_path):
    # So large a crowd takes minutes to reach the tick at which the bot would give up.
    endless = tables(
        waves=[wave(20_000, 0.001)] * 1000, enemy={"speed": 0.1}, battle={"base_health": 10**9}
    )
    flags = ["--mode", "plain", "--data-root", written(tmp_path / "tables", endless)]
    words = [*TESSERA, "--headless", "--json", *flags, "--save", tmp_path / "save"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment()
    ) as game:
        while not heeds_sigterm(game.pid):  # as it does from the moment that it heeds Ctrl-C
            assert game.poll() is None
            time.sleep(0.02)
        time.sleep(1)
        game.send_signal(signal.SIGINT)
        report, complaints = game.communicate()
    assert (game.returncode, b"Traceback" in complaints) == (130, False)
    assert tessera_json("--headless", "--ticks", 0, "--load", tmp_path / "save") == json.loads(
        report
    )


@pytest.mark.parametrize("arguments", [["--headless", "--ticks", "0"], ["--help"]])
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*TESSERA, *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
