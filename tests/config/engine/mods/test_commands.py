"""Mods of the shipped tables and of an outside game, as a designer and a player use them."""

import os
import random
import re
import shutil
from contextlib import nullcontext, suppress
from copy import deepcopy
from pathlib import Path

import pytest

from config.api import ConfigError
from config.engine.mods.mod import read_mod
from config.engine.mods.stack import apply_mods
from config.engine.mods.writing import write_difference
from config.engine.reading.toml import read_toml
from config.engine.reading.watching import Watcher
from config.engine.schema.allowed import value_at
from config.schemas import Config
from ecs.runs import open_save
from headless import api
from headless.engine.finding import ROOT, find_product
from headless.engine.lab import experiments
from headless.engine.lab.job import OneByOne
from systems.product import PRODUCT
from tests.doctoring import places
from tests.folders import change
from tests.processes import PROJECT

EXAMPLES = PROJECT / "examples/mods"
PAGE = (PROJECT / "docs/mods.md").read_text(encoding="utf-8")
SHIPPED = Config.load()
STARTER = find_product(str(ROOT / "headless" / "new_game"))
FORKS = int(os.environ.get("TESSERA_EXAMPLES", 4))


@pytest.fixture
def drones(mod):
    return shutil.copytree(EXAMPLES / "tough-drones", Path("drones"))


def fork(draws):
    """The shipped tables after some edits, each of which moves, drops or copies something."""
    data, config = SHIPPED.to_data(), SHIPPED
    for table in draws.sample(sorted(data), 12):
        edited = deepcopy(data[table])
        spots = [(path, value) for path, value in places(edited) if path != ("schema_version",)]
        for path, value in draws.sample(spots, min(2, len(spots))):
            parent, last = value_at(edited, path[:-1]), path[-1]
            if parent is None or value_at(edited, path) is not value:
                continue
            alike = [each for other, each in spots if other[-1:] == path[-1:]]
            if isinstance(value, list) and draws.random() < 0.5:
                draws.shuffle(value)
            elif draws.random() < 0.3:
                del parent[last]
            else:
                parent[last] = deepcopy(draws.choice(alike))
        with suppress(ConfigError):
            config = Config.from_data(data | {table: edited})
            data[table] = edited
    return config


@pytest.mark.parametrize("seed", range(FORKS))
def test_the_difference_of_a_fork_applied_as_a_mod_gives_the_fork(seed, tmp_path):
    forked = fork(random.Random(seed))
    assert write_difference(SHIPPED, forked, tmp_path)
    modded = apply_mods(SHIPPED, [read_mod(Config, tmp_path)]).config
    assert repr(modded.to_data()) == repr(forked.to_data())


def test_diff_holds_only_the_change_and_replaces_only_what_it_wrote(tessera, folder):
    tessera("mod new mine")
    assert "already holds mod.toml" in tessera("mod new mine", status=1)
    change(folder, "hero", atk=9)
    assert tessera("mod diff tables --out mine --json")["tables"] == ["hero"]
    assert read_toml(Path("mine/hero.toml")) == {"atk": 9}
    change(folder, "hero", atk=SHIPPED.hero.atk)
    change(folder, "defense_enemy", hp=1)
    tessera("mod diff tables --out mine")
    assert sorted(os.listdir("mine")) == ["defense_enemy.toml", "mod.toml"]  # noqa: PTH208
    with Path("mine/defense_enemy.toml").open("a") as file:
        file.write("speed = 2\n")
    for out in ("mine", "tables"):
        assert "name a new folder" in tessera(f"mod diff tables --out {out}", status=1)


def test_show_names_the_mod_of_each_value_and_a_setting_comes_last(tessera, drones, mod):
    mod("first", {"defense_enemy": {"order": ["dart", "drone"]}})
    shown = tessera(
        "config show defense_enemy --mod drones --mod first --set defense_enemy.drone.bounty=1"
    )
    drone = shown.split("[[rows]]")[2]
    assert re.search(r"\nhp = 60.0 +# mod tough-drones, drones.defense_enemy.toml:3\n", drone)
    assert re.search(r"\nbounty = 1 +# --set", drone)
    lines = (Config.shipped() / "defense_enemy.toml").read_text(encoding="utf-8").split("\n")
    assert lines[int(re.search(r'"drone" +# defense_enemy.toml:(\d+)', drone)[1]) - 1].endswith(
        '"drone"'
    )
    assert "give it with --mod" in tessera("config show --data-root drones", status=1)


def test_a_save_and_a_replay_outlive_the_mod(tessera, drones, mod):
    tessera("mod install " + tessera("mod pack drones --json")["path"])
    play = "--headless --mode dice --seed 1 --ticks 2 --json"
    assert "mods" not in tessera(play), "a bot's run does not depend on what is installed"
    report = tessera(f"{play} --installed-mods --save a.save --record a.replay")
    assert (report["mods"], report["debug"]) == (["tough-drones 1.0.0"], False)
    tessera(f"mod install {mod('tough-drones', version='2.0')}")
    assert [each["version"] for each in tessera("mod list --json")["mods"]] == ["2.0"]
    for step in ("mod list", "mod remove tough-drones"):
        tessera(step)
        assert open_save(Path("a.save"), PRODUCT.rules).config.defense_enemy["drone"].hp == 60
        replayed = tessera("replay a.replay --headless --json")
        assert (replayed["verified"], replayed["mods"]) == (True, report["mods"])
    assert "none is" in tessera("mod remove tough-drones", status=2)


def test_an_outside_game_packs_and_installs_into_its_own_folder(tessera, mod, home):
    mod("base"), mod("frail", {"ship": {"health": 1}}, needs=["base"]), mod("bad", {"ship": "a=1"})
    for line in ("mod install frail", "mod pack frail", "mod install bad"):
        tessera(line, status=1, game=STARTER)
    Path("other.zip").write_text("mine")
    tessera("mod pack frail --mod base --out other.zip", status=1, game=STARTER)
    assert sorted(map(str, Path().glob("*.zip"))) + list(home.rglob("*.zip")) == ["other.zip"]
    for line in (
        "mod install base",
        "mod pack frail",
        "mod pack frail",
        "mod install frail-1.0.0.zip",
    ):
        tessera(line, game=STARTER)
    assert tessera("config show ship --installed-mods --json", game=STARTER)["health"] == 1
    assert (home / "games/starter/mods/frail.zip").is_file()
    tessera("mod remove base", game=STARTER)
    assert "frail needs base" in tessera("mod list", game=STARTER)


def test_compare_puts_a_mod_on_one_side_and_keeps_its_merged_tables(tessera, mod, monkeypatch):
    monkeypatch.setattr(experiments, "Processes", lambda jobs: nullcontext(OneByOne()))
    monkeypatch.setattr("headless.engine.lab.report.page.write_report", lambda *_, **__: None)
    row = {"game_id": "duo", "rolls": 1}
    mod("both", {"hero": {"atk": 9}}), mod("poor", {"dice_game": {"rows": [row]}})
    found = tessera("compare --mod both --mod-after poor --mode dice --runs 2 --out lab --json")
    assert [each["field"] for each in found["differences"]] == ["dice_game.duo.rolls"]
    assert found["after"]["mods"] == ["both 1.0.0", "poor 1.0.0"]
    assert Config.load(Path("lab/tables-after")) == api.load_tables(mods=["both", "poor"])
    assert "both 1.0.0; poor 1.0.0" in Path("lab/runs.csv").read_text(encoding="utf-8")


def test_a_save_in_a_mods_folder_its_new_text_or_its_zip_is_noticed(mod, tmp_path):
    (tables := tmp_path / "tables").mkdir()
    (packed := Path("b.zip")).write_bytes(b"")
    with Watcher(tables, [mod("a"), packed]) as watcher:
        mod("a", {"text/zh": ""})
        assert watcher.saved(60)
        Path("a/text/zh.toml").write_text("#")
        assert watcher.saved(60)
        packed.write_bytes(b"PK")
        assert watcher.saved(60)


def test_the_manuals_mod_applies_and_its_error_is_the_real_one(tessera, mod):
    blocks = re.findall(r"```toml\n# (\S+)\.toml\n(.*?)```", PAGE, re.DOTALL)
    config = api.load_tables(mods=mod("manual", dict(blocks)))
    assert (config.defense_enemy["wisp"].hp, "kite" in config.defense_enemy) == (20, False)
    assert config.defense_battle[1, 0].maps == ("downs", "fens", "ring")
    assert config.applied_mods[0].originals == {"defense_enemy.wisp.display_name": "Wisp"}
    mod("no-meadow", {"defense_map": '[[rows]]\nmap_id = "meadow"\nremove = true\n'})
    printed = tessera("config check no-meadow", status=1).replace("\\", "/")
    assert re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1] in printed
