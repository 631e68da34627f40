"""The commands, on the shipped tables and on a game from outside."""

import json
from pathlib import Path

import pytest

from config.engine.tools.flags import BAD_DATA, DONE, WRONG_USAGE
from tests.commands import status_of
from tests.config.engine.workbook.zoo import type_in
from tests.folders import contents_by_name
from tests.processes import PROJECT

STARTER = ("--game", PROJECT / "headless" / "new_game")


@pytest.fixture
def config(capsys, tmp_path, monkeypatch):
    """Runs `tessera config`, and gives its status and its JSON."""
    monkeypatch.chdir(tmp_path)

    def ran(*words):
        status = status_of("config", *words, "--json")
        return status, json.loads(capsys.readouterr().out)

    return ran


def test_every_shipped_table_goes_there_and_back(config, folder):
    before = contents_by_name(folder)
    assert config("export", "all.xlsx", "--data-root", folder, "--set", "hero.atk=9")[0] == DONE
    changes = [{"key": "hero.atk", "old": 6, "new": 9}]
    answer = {"ok": True, "changes": changes, "diagnostics": []}
    assert config("import", "all.xlsx", "--into", folder) == (DONE, answer)
    hero = before["hero.toml"].replace(b"atk = 6", b"atk = 9")
    assert contents_by_name(folder) == before | {"hero.toml": hero}


def test_an_outside_game_has_its_own_workbook(config):
    config("export", "game.xlsx", *STARTER)
    type_in("game.xlsx", "ship", 2, health=0)
    status, answer = config("import", "game.xlsx", "--as-mod", "tough", *STARTER)
    assert (status, [each["cell"] for each in answer["diagnostics"]]) == (BAD_DATA, ["ship!A2"])
    assert not Path("tough").exists()
    type_in("game.xlsx", "ship", 2, health=77)
    assert config("import", "game.xlsx", "--as-mod", "tough", *STARTER)[0] == DONE
    assert config("show", "ship", "--mod", "tough", *STARTER)[1]["health"] == 77
    assert "--as-mod" in config("import", "game.xlsx", "--into", "tough", *STARTER)[1]["error"]
    [found] = config("import", "game.xlsx", "--into", "ours")[1]["diagnostics"]
    assert "give --game" in found["message"]


@pytest.mark.parametrize(
    "line", ["export a.csv", "import a.xlsx", "import a.xlsx --into a --as-mod b"]
)
def test_wrong_usage_is_told(config, line):
    assert config(*line.split())[0] == WRONG_USAGE
