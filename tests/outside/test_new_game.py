"""A game written outside the checkout, through `tessera new` and `--game`."""

import json
import re
import shutil
import sys

import pytest

from headless import api
from tests.pinned import PIN
from tests.processes import PROJECT, imported_by, run, tessera, tessera_json


@pytest.fixture(scope="module")
def swarm(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games") / "swarm"
    assert tessera("new", folder).returncode == 0
    return folder


@pytest.fixture
def copy(swarm, tmp_path):
    return shutil.copytree(swarm, tmp_path / "swarm")


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_the_new_game_is_under_400_lines_and_imports_only_the_faces(swarm):
    files = [
        p for p in swarm.rglob("*") if p.suffix in (".py", ".toml") and p.parent.name != "tests"
    ]
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    assert 100 < text.count("\n") < 400
    ours = set(re.findall(r"^from ((?:ecs|config|render|headless|systems)\S*)", text, re.M))
    assert ours == {"ecs.api", "config.api", "render.api"}
    assert "starter" not in text.lower()


def test_its_own_tests_pass_and_may_import_it(copy):
    (copy / "tests/test_more.py").write_text("from swarm.rules import Steer\n")
    done = run(sys.executable, "-m", "pytest", "-q", copy, cwd=copy.parent, PYTHONPATH=PROJECT)
    assert (done.returncode, "2 passed" in done.stdout) == (0, True), done.stdout


def test_it_is_saved_replayed_and_continued_to_the_same_end(swarm, tmp_path):
    game, save, replay = ("--game", swarm, "--headless"), tmp_path / "save", tmp_path / "replay"
    whole = api.start(seed=3, game=swarm).finish()
    assert tessera_json(*game, "--seed", 3, "--ticks", 703, "--save", save)["outcome"] == "stopped"
    assert tessera_json(*game, "--load", save, "--record", replay) == whole
    assert tessera_json("replay", replay, *game).items() >= (whole | {"verified": True}).items()


def test_a_run_ends_on_the_same_tick_however_many_are_asked_for(swarm):
    at_once, one_by_one = (api.start(seed=1, game=swarm) for _ in range(2))
    at_once.step(10**6)
    while one_by_one.step():
        pass
    assert at_once.report() == one_by_one.report()
    assert (at_once.report()["outcome"], at_once.stage, at_once.advice()) == ("lost", "over", None)


def test_a_save_of_another_product_is_refused_by_name(swarm, tmp_path):
    api.start(game=swarm).save(theirs := tmp_path / "theirs")
    api.start().save(ours := tmp_path / "ours")
    for flags, told in (
        (["--load", theirs], "a save of swarm, and not of tessera; open it with --game swarm"),
        (["--load", ours, "--game", swarm], "a save of tessera, and not of swarm"),
        (["--load", PIN / "saves/sweep.save.gz", "--game", swarm], "a save of Tessera 0.1.0"),
    ):
        done = tessera("--headless", *flags)
        assert (done.returncode, told in done.stderr, done.stderr.count("\n")) == (1, True, 1)


def test_its_tables_are_checked_and_copied(swarm, tmp_path):
    assert "--game" in tessera("config", "init", tmp_path / "mine", "--game", swarm).stdout
    replace_in(tmp_path / "mine/ship.toml", "health = ", "helth = ")
    done = tessera("--game", swarm, "config", "check", tmp_path / "mine", "--json")
    [found] = json.loads(done.stdout)["diagnostics"]
    assert (found["file"], found["line"], "health" in found["message"]) == ("ship.toml", 3, True)


def test_headless_imports_neither_its_screen_nor_our_games(swarm):
    loaded = imported_by("--game", swarm, "--headless", "--ticks", 1)
    assert "swarm.rules" in loaded
    assert not {"arcade", "swarm.view", "systems", "components", "config.schemas"} & loaded


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        ("rules.py", "TICK_RATE = 30", "TICK_RATE = thirty", "NameError|rules.py|= thirty"),
        ("state.py", "class Ship(Single):", "class Ship(Single)", "SyntaxError|state.py"),
        ("config.py", "Table[EnemyRow]", "list[int]", "the table enemy must be"),
        (
            "bots.py",
            "25 / (",
            "25 / 0 / (",
            "ZeroDivisionError|bots.py|the bot failed at tick|of seed 1",
        ),
        ("rules.py", "    return None", "    return 'no'", "steer must return None or a Refusal"),
        ("bots.py", "    ship, since", "    return Steer\n    ship, since", "Steer is a class"),
        ("rules.py", ".kills,", ".x,", "the figure kills must be a whole number"),
    ],
)
def test_a_mistake_in_its_code_is_told_in_a_few_lines(copy, file, old, new, told):
    replace_in(copy / "swarm" / file, old, new)
    done = tessera("--game", copy, "--headless", "--ticks", 60, "--seed", 1, NUMBA_DISABLE_JIT=1)
    assert [each for each in told.split("|") if each not in done.stderr] == [], done.stderr
    assert (done.returncode, done.stderr.count("\n") < 9) == (1, True)


@pytest.mark.parametrize(
    ("words", "status", "told"),
    [
        (["new", "config"], 2, "is taken"),
        (["new", "numpy"], 2, "is taken"),
        (["new", "class"], 2, "is taken"),
        (["new", "3d"], 2, "begin with a letter"),
        (["new", "swarm"], 1, "is there already"),
        (["--game", "swram"], 2, 'no installed game is called "swram"'),
        (["config", "check", "swarm/swarm/tables"], 1, "for another game's, give --game"),
        (["--game"], 2, "give --game once"),
        (["--game", "swarm", "--headless", "--mode", "hard"], 2, "swarm has no mode"),
        (["--game", "swarm", "--headless", "--bot", "expert"], 2, "use one of dodger"),
    ],
)
def test_wrong_usage_is_named_and_writes_nothing(copy, words, status, told):
    done = tessera(*words, cwd=copy.parent)
    assert (done.returncode, told in done.stderr) == (status, True), done.stderr
    assert [each.name for each in copy.parent.iterdir()] == ["swarm"]


def test_the_package_itself_may_be_named_and_never_hides_ours(swarm):
    assert tessera_json("config", "check", "--game", "swarm", cwd=swarm)["ok"]
    assert tessera_json("config", "check", "--game", ".", cwd=swarm / "swarm")["ok"]


def test_a_script_whose_neighbour_hides_a_package_of_ours_is_told_which_file(swarm):
    done = run(
        sys.executable, "-c", "import swarm", cwd=swarm / "swarm", PYTHONPATH=f"{swarm}:{PROJECT}"
    )
    assert f"{swarm / 'swarm/config.py'} hides Tessera's own package config" in done.stderr


def test_a_run_under_way_waits_for_the_migration_of_a_renamed_field(copy):
    code = (
        "import sys; from headless.engine.finding import find_product\n"
        "from ecs.runs import new_run; from ecs.storage.autosave import Autosave\n"
        "from ecs.storage.home import Home\n"
        f"game = find_product({str(copy)!r})\n"
        "session = new_run(game.rules, game.tables.load(), 1)\n"
        "autosave = Autosave(Home(game), session); print(len(autosave.runs), autosave.troubles)\n"
        "session.advance(int(sys.argv[1])); autosave.close(session)"
    )

    def sit_down(ticks):
        return run(sys.executable, "-B", "-c", code, ticks, NUMBA_DISABLE_JIT=1).stdout

    assert sit_down(5) == "0 []\n"
    for file in ("state.py", "rules.py"):
        path = copy / "swarm" / file
        path.write_text(path.read_text().replace("next_shot_tick", "loaded_at"))
    assert re.match(r"0 .*autosave\.unread.*next_shot_tick.*needs a migration", sit_down(0))
    step = 'Migration(snapshots=(rename_field("arena.Ship", "next_shot_tick", "loaded_at"),))'
    with (copy / "swarm/config.py").open("a") as file:
        file.write(f"    from ecs.api import Migration, rename_field\n    migrations = ({step},)\n")
    assert sit_down(0) == "1 []\n"
