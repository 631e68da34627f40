"""`tessera config`, as a designer runs it."""

import csv
import json
import signal
import subprocess
import tomllib

import jsonschema
import pytest
from PIL import Image

from config.engine.schema.json_schema import json_schema
from config.schemas import Config
from tests.folders import change, contents, edit, shipped
from tests.processes import TESSERA, environment, imported_by, tessera, tessera_json


def test_init_writes_tables_that_pass_and_name_their_schemas(tmp_path):
    folder = tmp_path / "my 表"
    assert tessera("config", "init", folder).returncode == 0
    assert Config.load(folder) == Config.load()
    for name in Config.schemas():
        text = (folder / f"{name}.toml").read_text(encoding="utf-8")
        schema = folder / text.splitlines()[0].removeprefix("#:schema ")
        jsonschema.validate(tomllib.loads(text), json.loads(schema.read_text(encoding="utf-8")))


def test_init_overwrites_nothing(folder):
    change(folder, "hero", atk=9)
    done = tessera("config", "init", folder)
    assert (done.returncode, "name a new folder" in done.stderr) == (1, True)
    assert Config.load(folder).hero.atk == 9


@pytest.mark.parametrize(
    "fields",
    [{"hp": 0}, {"hpp": 1}, {"armor_type": "c"}, {"unit_count_max": 4}, {"pattern": []}],
)
def test_the_json_schema_lets_an_editor_catch_mistakes(fields):
    data = shipped("enemy")
    data["rows"][0] |= fields
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data, json_schema(Config, "enemy"))


def test_schema_writes_one_for_each_table(tmp_path):
    assert tessera("config", "schema", tmp_path / "a/b").returncode == 0
    assert len(list(tmp_path.glob("a/b/*.schema.json"))) == len(Config.schemas())


def test_check_reports_to_people_and_to_scripts(folder):
    assert tessera_json("config", "check", folder) == {"ok": True, "diagnostics": []}
    line = edit(folder, "hero", "atk = 6", "atk = 0")
    done = tessera("config", "check", "--data-root", folder)
    assert (done.returncode, done.stdout, f"hero.toml:{line}:7" in done.stderr) == (1, "", True)
    done = tessera("config", "check", "--data-root", folder, "--json")
    message = "atk must be a whole number from 1 to 999 hp, not 0; raise it to 1 or more"
    found = {"severity": "error", "category": "out_of_range", "file": "hero.toml", "line": line}
    found |= {"column": 7, "row": None, "field": "atk", "value": "0", "message": message}
    assert (done.returncode, json.loads(done.stdout)) == (1, {"ok": False, "diagnostics": [found]})


def test_a_warning_does_not_fail_the_check():
    report = tessera_json("config", "check", "--set", "difficulty.(1,0).hp_multiplier=9")
    assert report["ok"] is True
    assert {each["severity"] for each in report["diagnostics"]} == {"warning"}


def test_check_imports_neither_numba_nor_arcade():
    modules = imported_by("config", "check")
    assert "pydantic" in modules
    assert not modules & {"numba", "arcade", "pyglet", "matplotlib"}


def test_check_watches_until_ctrl_c(folder):
    command = [*TESSERA, "config", "check", folder, "--watch", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment(), **pipes) as watcher:
        try:
            verdicts = [json.loads(watcher.stdout.readline())["ok"]]
            for atk in (0, 5):
                change(folder, "hero", atk=atk)
                verdicts.append(json.loads(watcher.stdout.readline())["ok"])
        finally:
            watcher.send_signal(signal.SIGINT)
        assert (verdicts, watcher.stderr.read()) == ([True, False, True], b"")


def test_show_says_where_each_value_came_from(folder):
    edit(folder, "reward_config", "k_dmg = 0", "")
    flags = ["--data-root", folder, "--set", "reward_config.p_min=9"]
    lines = tessera("config", "show", "reward_config", *flags).stdout.splitlines()
    origins = dict(map(str.strip, line.split("#")) for line in lines)
    assert origins["t_fog_min = 2"] == "reward_config.toml:6"
    assert origins["k_dmg = 0"] == "default"
    assert origins["p_min = 9"] == "--set reward_config.p_min=9"


def test_show_prints_toml_and_json_of_the_same_data():
    everything = Config.load().to_data()
    assert tomllib.loads(tessera("config", "show").stdout) == everything
    assert tessera_json("config", "show") == everything
    assert tessera_json("config", "show", "reward") == everything["reward"]


@pytest.mark.usefixtures("fixed_rows")
def test_curve_resolves_every_place_and_keeps_names_inert(folder, tmp_path):
    change(folder, "enemy", display_name="=1+1")
    files = ["--csv", tmp_path / "a.csv", "--plot", tmp_path / "a.png"]
    done = tessera(
        "config", "curve", "enemy", "--data-root", folder, "--levels", 3, "--depths", 2, *files
    )
    assert (done.returncode, "=1+1" in done.stdout) == (0, True)
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text(encoding="utf-8").splitlines()))
    assert [(row["row"], row["miss"]) for row in rows] == [
        ("(1,0)", "exact"),
        ("(1,0)", "depth_floor"),
        ("(2,0)", "exact"),
        ("(2,0)", "depth_floor"),
        ("(2,0)", "level_floor"),
        ("(2,0)", "both"),
    ]
    assert (rows[0]["display_name"], rows[0]["hp"]) == ("'=1+1", "18")
    with Image.open(tmp_path / "a.png") as plot:
        assert (0, 128, 128) in {colour[:3] for _, colour in plot.getcolors(1 << 16)}


def test_migrate_leaves_a_current_folder_alone(folder):
    before = contents(folder)
    done = tessera("config", "migrate", folder)
    assert (done.returncode, "nothing was changed" in done.stdout) == (0, True)
    assert len(list(folder.iterdir())) == len(Config.schemas())
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["show", "heros"], 2, 'did you mean "hero"'),
        (["curve", "hero"], 2, "board_gen"),
        (["curve", "enemy", "--levels", 0], 2, "--levels"),
        (["curve", "enemy", "--levels", 10**9], 2, "limit"),
        (["curve", "enemy", "--plot", "a.doc"], 2, ".png"),
        (["curve", "enemy", "--csv", "nowhere/a.csv"], 1, "cannot write"),
        (["check", "nowhere"], 1, "cannot be read"),
        (["check", __file__], 1, "this is a file"),
        (["migrate", "."], 1, "holds no tables"),
        (["init", __file__], 1, "cannot write"),
        (["schema", __file__], 1, "cannot write"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(arguments, status, cause, tmp_path):
    done = tessera("config", *arguments, cwd=tmp_path)
    assert done.returncode == status
    assert cause in done.stderr
    assert "Traceback" not in done.stderr
    assert not list(tmp_path.iterdir())
