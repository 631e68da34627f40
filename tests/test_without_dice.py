"""One game can be taken out, with edits to four files beyond its own folders and tables."""

import json
import re
import shutil
import sys

from config.schemas.dice.register import DiceTables
from headless.engine.finding import PACKAGES
from tests.folders import editing
from tests.processes import PROJECT, run


def cut(path, *patterns):
    text = path.read_text(encoding="utf-8")
    for pattern in patterns:
        text, count = re.subn(pattern, "", text)
        assert count, pattern
    path.write_text(text, encoding="utf-8")


def test_the_other_games_play_on(tmp_path):
    dice = shutil.ignore_patterns("dice")
    for package in PACKAGES:
        shutil.copytree(PROJECT / package, tmp_path / package, ignore=dice)
    shutil.copy(PROJECT / "run.py", tmp_path)
    for table in DiceTables.schemas():
        (tmp_path / f"config/tables/{table}.toml").unlink()

    cut(tmp_path / "config/schemas/__init__.py", r".*dice\.register.*", r"Dice\w+, ", ', "dice"')
    cut(tmp_path / "headless/api/__init__.py", r"from \w+\.dice.*")
    with editing(tmp_path / "config/tables", "modes") as modes:
        modes["rows"] = [row for row in modes["rows"] if row["nodes"] != ["harbour"]]
        expedition = modes["rows"][-1]
        del expedition["dice_game"]
        for branch in expedition["branches"]:
            branch["kinds"] = ["event" if kind == "den" else kind for kind in branch["kinds"]]
    with editing(tmp_path / "config/tables", "ladder") as ladder:
        climbed = {step for row in modes["rows"] for step in row.get("ladder", ())}
        ladder["rows"] = [row for row in ladder["rows"] if row["step_id"] in climbed]

    def result_of(*words):
        done = run(sys.executable, "run.py", *words, "--json", cwd=tmp_path, PYTHONPATH=tmp_path)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    assert result_of("config", "check") == {"ok": True, "diagnostics": []}
    assert "dice_game" not in result_of("config", "show")
    summary = result_of("sim", "--mode", "expedition", "--runs", 1, "--out", "results")
    assert summary["figures"]["nodes_cleared"]["mean"] > 5
    assert result_of("--mode", "expedition", "--ticks", 1, "--screenshot", "a.png")["ticks"] == 1
