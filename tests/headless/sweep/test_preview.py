import re
from collections import Counter

from components.sweep.board import Buried
from config.schemas import Config
from systems.games import new_run
from systems.run.nodes import EnterNode
from tests.processes import tessera, tessera_json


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
