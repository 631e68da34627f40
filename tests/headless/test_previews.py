import re
from collections import Counter

import pytest

from components.sweep.board import Buried
from config.schemas import Config
from systems.games import new_run
from systems.run.nodes import EnterNode
from tests.processes import imported_by, tessera, tessera_json


def test_parts_as_json_follow_the_seed_the_quality_and_the_tables():
    flags = ["preview", "parts", "--seed", 1, "--quality", 3, "--count", 300]
    parts = tessera_json(*flags)["parts"]
    assert parts == tessera_json(*flags)["parts"]
    assert {(part["slot"], part["quality"], len(part["tags"])) for part in parts} == {
        (slot, 3, 1) for slot in ("muzzle", "bearing", "base")
    }
    without = tessera_json(*flags, "--set", "tag.fire.enabled=false")["parts"]
    assert [any("fire" in part["tags"] for part in each) for each in (parts, without)] == [1, 0]


def test_one_part_is_described_and_many_are_summed_up():
    assert re.search(
        r"Red (muzzle|bearing|base)\n", tessera("preview", "parts", "--quality", 5).stdout
    )
    many = tessera("preview", "parts", "--count", 99, "--quality", 2).stdout
    assert re.search(r"2 Green +100.0%", many)


def test_a_preview_compiles_nothing():
    assert not imported_by("preview", "parts") & {"numba", "arcade"}


def test_boards_as_json_are_those_of_a_run_and_follow_their_flags():
    [board] = tessera_json("preview", "board", "--seed", 5)["boards"]
    session = new_run(Config.load(), "sweep", 5)
    session.send(EnterNode())
    mines = [[int(sign == "*") for sign in line] for line in board["rows"]]
    assert mines == session.world.single(Buried).mines.tolist()
    flags = ["--width", 30, "--height", 16, "--density", 0.21, "--fog", 0.1, "--count", 3]
    for each in tessera_json("preview", "board", *flags)["boards"]:
        signs, (x, y) = Counter("".join(each["rows"])), each["start"]
        assert (len(each["rows"]), signs["*"], signs["f"], each["rows"][y][x]) == (16, 99, 38, ".")


def test_one_board_is_drawn_and_many_are_summed_up():
    assert tessera("preview", "board", "--level", 3).stdout.count("\n| ") == 9
    assert re.search(
        r"cells conceded +0 +0.000 +0", tessera("preview", "board", "--count", 50).stdout
    )


@pytest.mark.parametrize("preview", ["parts", "board", "roll"])
def test_a_bad_setting_is_refused_once_and_gives_no_result(preview):
    done = tessera("preview", preview, "--set", "hero.atack=9")
    assert (done.returncode, done.stdout, done.stderr.count("there is no field")) == (1, "", 1)
