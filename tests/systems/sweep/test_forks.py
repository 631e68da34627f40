"""A fork's mines agree with all that has been seen, and depend on nothing else."""

from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from components.sweep.board import NO_NUMBER, NO_REWARD, Buried, Cells, Mark
from ecs.errors import SessionError
from ecs.foresight import fork
from ecs.rng import Draws
from headless import api
from headless.sweep import bots
from systems.sweep.board.aids import AskHint, Refresh
from systems.sweep.board.digging import Dig
from systems.sweep.board.redrawing import draw_mines
from tests.systems.sweep.den import Den

FOGGY = {"variation": {"unlock_level": 1}}
FOG = {"fog_region_count": 2, "fog_target_ratio": 0.2, "mine_density": 0.18}
TOSS_UP = ["*.", "oo", "oo"]
UNEVEN = ["..*.f.", "*....*", "oo.o..", "oo*..."]
"""The layouts that agree with it have different numbers of mines beside its clues."""


def forked(den, seed):
    return fork(den.session.rules, den.world, den.config, seed)


def agrees(cells, mines):
    for (y, x), mark in np.ndenumerate(cells.marks):
        count = mines[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2].sum()
        never = (Mark.OPEN, Mark.SAFE) if mines[y, x] else (Mark.LOCKED, Mark.EXPOSED)
        if mark in never or cells.numbers[y, x] not in (NO_NUMBER, count):
            return False
        if cells.fog[y, x] and (mines[y, x] or not count):
            return False
    return mines.sum() == cells.mines


@pytest.mark.parametrize("bot", [bots.casual, bots.random])
def test_forks_agree_with_numbers_verdicts_fog_and_dust_all_through_a_fight(bot):
    den, marks, others = Den(None, board_gen=FOG, **FOGGY), set(), 0
    for seed in range(60):
        den.play(bot(den.world, den.config))
        buried = forked(den, seed).world.single(Buried)
        assert agrees(den.cells, buried.mines)
        taken = (buried.mines == 1) | (den.cells.marks == Mark.OPEN)
        assert (buried.rewards[taken] == NO_REWARD).all()
        marks |= set(den.cells.marks.flat)
        others += (buried.mines != den.world.single(Buried).mines).any()
    assert others > 10  # late in a board, only the true layout agrees
    assert {Mark.FLAG, Mark.LOCKED, Mark.SAFE} <= marks


def test_the_largest_board_is_drawn_again_with_cells_opened_all_over_it():
    size = {"board_width": 64, "board_height": 64, "mine_density": 0.3, "fog_region_count": 16}
    den = Den(None, board_gen=FOG | size, **FOGGY)
    den.round.action_points = 99
    safe = np.argwhere(den.world.single(Buried).mines == 0).tolist()
    for y, x in Draws(1).shuffled(safe)[:99]:
        den.send(Dig((x, y)))
    assert agrees(den.cells, forked(den, 1).world.single(Buried).mines)


def test_every_layout_that_agrees_is_about_as_likely_as_any_other():
    cells, layouts = Den(UNEVEN).cells, []
    for places in combinations(np.flatnonzero(cells.marks == Mark.CLOSED), cells.mines):
        mines = np.zeros_like(cells.marks)
        mines.flat[list(places)] = 1
        layouts += [mines.tobytes()] * bool(agrees(cells, mines))
    drawn = Counter(draw_mines(cells, True, Draws(n)).tobytes() for n in range(15 * len(layouts)))
    assert drawn.keys() == set(layouts)
    chi_squared = sum((count - 15) ** 2 / 15 for count in drawn.values())
    assert chi_squared < len(layouts) + 3 * (2 * len(layouts)) ** 0.5


def test_fights_that_look_alike_fork_alike_whatever_their_mines_rewards_and_seed():
    one, other = Den(["*.r.", "oo..", "oo.*"], seed=1), Den([".*.*", "oo..", "oo.."], seed=2)
    other.world.single(Buried).items_given = 3
    assert (one.cells.numbers == other.cells.numbers).all()
    hashes = [forked(one, seed).state_hash() for seed in range(8)]
    assert hashes == [forked(other, seed).state_hash() for seed in range(8)]
    assert len({forked(one, seed).world.single(Buried).mines.tobytes() for seed in range(8)}) > 2


def knives(session):
    buried = session.world.single(Buried)
    held = np.argwhere(buried.rewards != NO_REWARD).tolist()
    return [(x, y) for y, x in held if buried.names[buried.rewards[y, x]].startswith("knife")]


def test_the_first_boards_knife_is_in_a_fork_until_it_has_been_found():
    den = Den(None)
    assert [len(knives(forked(den, seed))) for seed in range(10)] == [1] * 10
    den.play(Dig(*knives(den.session)))
    assert [len(knives(forked(den, seed))) for seed in range(10)] == [0] * 10


def test_an_item_found_on_an_earlier_board_makes_a_forks_next_one_rarer():
    den = Den(None, reward_config={"active_p0": 1, "active_decay": 0.001})
    den.pack.banked_points = 99
    buried = den.play(Refresh()).world.single(Buried)
    items = [n for n, name in enumerate(buried.names) if den.config.reward[name].is_item]
    ((y, x),) = np.argwhere(np.isin(buried.rewards, items)).tolist()
    den.play(Dig((x, y)), Refresh())
    assert forked(den, 1).world.single(Buried).items_given == 1


def test_where_a_fork_needs_a_guess_a_hint_is_refused_and_the_expert_guesses():
    den = Den(TOSS_UP)
    assert den.reason(AskHint()) == "no_forced_move"
    assert isinstance(bots.expert(den.world, den.config), Dig)


def test_numbers_that_no_mines_agree_with_are_an_error():
    den = Den(TOSS_UP)
    den.world.single(Cells).mines = 2
    with pytest.raises(SessionError, match="agree with this board"):
        forked(den, 1)


@pytest.mark.parametrize("bot", ["expert", "casual", "random"])
def test_a_fork_is_saved_and_loaded_and_a_bot_finishes_it(bot, tmp_path):
    play = api.start("sweep", 3, tables=api.load_tables(settings=["modes.sweep.levels=1"]))
    for _ in range(6):
        play.send(play.advice())
    copy = play.fork(5)
    copy.save(tmp_path / "fork.save")
    report = copy.finish(bot)
    assert report["outcome"] in ("won", "lost")
    assert api.load(tmp_path / "fork.save").finish(bot) == report
