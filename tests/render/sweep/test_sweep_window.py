import pytest

from components.run.progress import Chronicle
from components.sweep.board import Cells
from ecs.runs import open_save
from render.engine.drawing import theme
from systems.games import new_run
from systems.product import PRODUCT
from systems.run.nodes import EnterNode
from systems.sweep.board.digging import Dig
from systems.sweep.board.flags import Flag
from systems.sweep.board.sight import forced_moves
from tests.folders import written
from tests.processes import module, tessera_json
from tests.render.harness.player import MAIN_BUTTON, SUMMARY_BUTTON, playing
from tests.systems.sweep.den import tables

END_ROUND, FIRST_CELL, CELL = (1170, 490), (132, 164), 64


def first_moves(config):
    """Four that the numbers force, found in a twin of the window's run."""
    twin = new_run(config, "den", 5)
    twin.send(EnterNode())
    for _ in range(4):
        move = next(forced_moves(twin.world.single(Cells)))
        twin.send(Flag(move.cell) if move.is_mine else Dig(move.cell))
        yield move


@pytest.mark.parametrize("by_keys", [False, True])
def test_real_input_wins_a_fight(display, tmp_path, by_keys):
    config = tables(enemy={"hp": 10}, reward_config={"cell_reward_chance": 0})  # the attack is 6
    flags = ["--mode", "den", "--seed", 5, "--data-root", written(tmp_path / "tables", config)]
    moves = list(first_moves(config))
    assert {move.is_mine for move in moves} == {False, True}
    with playing(display, *flags, "--save", tmp_path / "save") as player:
        player.wait_for_colour(*MAIN_BUTTON, theme.ACCENT)
        player.click(*MAIN_BUTTON)
        for (x, y), is_mine in ((move.cell, move.is_mine) for move in moves):
            if by_keys:
                player.press(
                    *["Left", "Up"] * 8, *["Right"] * x, *["Down"] * y, "f" if is_mine else "Return"
                )
            else:
                player.click(
                    FIRST_CELL[0] + x * CELL, FIRST_CELL[1] + y * CELL, 3 if is_mine else 1
                )
        player.press("e") if by_keys else player.click(*END_ROUND)
        player.wait_for_colour(*SUMMARY_BUTTON, theme.ACCENT)
        player.press("l")
        player.wait_for_colour(1030, 528, theme.PANEL)  # the log, with the summary put aside
        player.press("Escape", "q")
        assert player.report()["outcome"] == "won"
    figures = open_save(tmp_path / "save", PRODUCT.rules).world.single(Chronicle).figures
    assert (figures["rounds"], figures["mistakes"]) == (1, 0)


def test_watching_a_bot_changes_no_hash(display):
    flags = ["--mode", "sweep", "--seed", 7, "--bot", "casual", "--ticks", 40]
    assert tessera_json(*flags, "--speed", 16, DISPLAY=display) == tessera_json(
        *flags, "--headless"
    )


def test_the_screen_draws_from_nothing_that_is_buried_and_any_cell_can_be_reached(display):
    sides = module("tests.render.sweep.sweep_screens", DISPLAY=display)
    assert sides.split() == ["8", "30", "64"]
