import json
import re
from collections import Counter
from functools import partial

import pytest

from components.sweep.board import Buried
from config.engine.tools.flags import UsageError
from config.schemas import Config
from config.schemas.sweep.enemy import Rank
from headless.run.preview_flags import PreviewFlags
from headless.sweep.preview import board
from systems.games import new_run
from systems.run.nodes import EnterNode
from tests.processes import tessera, tessera_json


def test_boards_as_json_are_those_of_a_run_and_follow_their_flags():
    [first] = tessera_json("preview", "board", "--seed", 5)["boards"]
    session = new_run(Config.load(), "sweep", 5)
    session.send(EnterNode())
    mines = [[int(sign == "*") for sign in line] for line in first["rows"]]
    assert mines == session.world.single(Buried).mines.tolist()
    flags = ["--width", 30, "--height", 16, "--density", 0.21, "--fog", 0.1, "--count", 3]
    for each in tessera_json("preview", "board", *flags)["boards"]:
        signs, (x, y) = Counter("".join(each["rows"])), each["start"]
        assert (len(each["rows"]), signs["*"], signs["f"], each["rows"][y][x]) == (16, 99, 38, ".")


def test_one_board_is_drawn_and_many_are_summed_up():
    assert tessera("preview", "board", "--level", 1).stdout.count("\n| ") == 8
    assert re.search(
        r"cells conceded +0 +0.000 +0", tessera("preview", "board", "--count", 50).stdout
    )


def test_a_biome_and_a_rank_choose_among_a_rows_boards(capsys):
    ask = partial(board, level=3, depth=7, flags=PreviewFlags(seed=1, json=True))
    ask(biome="cavern", rank=Rank.BOSS)
    [made] = json.loads(capsys.readouterr().out)["boards"]
    row = Config.load().board_gen.locate(3, 7)[0]
    assert (len(made["rows"][0]), made["variations"]) == (row.boss_board_width, ["fog", "lava"])
    assert made["lava"]
    assert made["subset_steps"] >= row.boss_min_subset_steps
    with pytest.raises(UsageError, match='did you mean "cavern"'):
        ask(biome="cavren")
