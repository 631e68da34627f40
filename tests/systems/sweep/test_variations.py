"""Lava, ice, the global variations, and the items and abilities that change a board."""

import numpy as np
import pytest

from components.run.hero import Vitals
from components.sweep.board import NO_NUMBER, Buried, Mark, Tile
from components.sweep.log import Deed
from ecs.foresight import fork, legal_commands
from headless.sweep.reading import read_closely
from systems.sweep.board.aids import AskHint, Refresh, UseAid
from systems.sweep.board.digging import Chord, Dig
from systems.sweep.board.flags import Flag
from systems.sweep.board.sight import forced_moves, marked
from systems.sweep.combat.forecast import forecast
from systems.sweep.combat.settlement import EndRound
from tests.systems.sweep.den import Den
from tests.systems.sweep.holders import holding
from tests.systems.sweep.plain_solver import neighbours

HOT = ["*.*.!.*.*.*.", "~~~~........", "oooooooooooo"]
FROZEN = ["..=..*.", "..=..*.", "..=..#."]
"""The two columns left of the ice are blanks, and so are the ice and the column after it."""
LONE_MINE = [*["ooooooo"] * 3, "ooo*ooo", *["ooooooo"] * 3]


def with_ability(when, action, board, **more):
    """A fight in which the hero has one ability."""
    return Den(board, config=holding(hero=[{"when": when, "do": [action], **more}]))


def where(mask):
    return {(x, y) for y, x in np.argwhere(mask).tolist()}


def test_a_dig_in_lava_burns_and_charges_double_past_the_cap():
    den = Den(HOT, settlement={"damage_a_cap": 2}).play(Dig((0, 1)), Dig((5, 1)), Dig((6, 1)))
    assert (den.taken, den.cells.tiles[1, 0]) == (3, Tile.PLAIN)
    assert den.play(EndRound()).blows()["damage_a"] == 2 + 1


def test_lava_burns_over_a_mine_too_but_not_for_a_flag_and_never_takes_the_last_health():
    den = Den(HOT).play(Dig((4, 0)), Flag((1, 1)))
    assert (den.taken, den.round.mistakes) == (3, 1)
    den.world.put(Vitals(2))
    den.play(Dig((2, 1)), Dig((3, 1)))
    assert den.world.single(Vitals).hp == 1


def test_a_cascade_runs_through_lava_without_a_burn():
    den = Den([".~.*."]).play(Dig((0, 0)))
    assert (len(marked(den.cells, Mark.OPEN)), den.taken, den.round.damage_a) == (3, 0, 3)


def test_a_cascade_stops_at_ice_and_the_second_dig_carries_it_on():
    den = Den(FROZEN).play(Dig((0, 0)), Dig((2, 0)))
    assert (len(marked(den.cells, Mark.OPEN)), den.round.action_points) == (6, 6)
    den.play(Dig((2, 0)))
    assert len(marked(den.cells, Mark.OPEN)) == 6 + 1 + 6


def test_a_crack_tells_nothing_of_a_mine():
    over_mine, over_none = (Den(board).play(Dig((0, 0))) for board in (["#.."], ["=.*"]))
    for grid in ("marks", "numbers", "tiles"):
        assert (getattr(over_mine.cells, grid) == getattr(over_none.cells, grid)).all()
    assert over_mine.round.mistakes == 0
    assert over_mine.play(Dig((0, 0))).round.mistakes == 1


def test_digging_around_a_number_cracks_its_ice():
    den = Den(["*=.", "oo.", "..*"]).play(Flag((0, 0)), Chord((0, 1)))
    assert (den.cells.tiles[0, 1], den.cells.marks[2, 0]) == (Tile.CRACKED, Mark.OPEN)


@pytest.mark.parametrize(
    ("counting", "ones"),
    [
        ("cross", {(3, 2), (2, 3), (4, 3), (3, 4)}),
        ("long_cross", {(3, 1), (3, 2), (1, 3), (2, 3), (4, 3), (5, 3), (3, 4), (3, 5)}),
        ("knight", {(2, 1), (4, 1), (1, 2), (5, 2), (1, 4), (5, 4), (2, 5), (4, 5)}),
    ],
)
def test_a_global_variation_changes_which_numbers_count_a_mine(counting, ones):
    assert where(Den(None).draw(LONE_MINE, counting=counting).cells.numbers == 1) == ones


def test_cascades_and_chords_reach_what_a_number_counts():
    den = Den(None).draw(["o.*", "...", "..."], counting="knight").play(Chord((0, 0)))
    # Knight's moves join the rim into a ring, which leaves out the middle.
    assert set(marked(den.cells, Mark.CLOSED)) == {(1, 1), (2, 0)}


def test_an_aid_cools_or_melts_only_its_own_ground_within_its_radius():
    den = Den(HOT)
    den.pack.aids = {"frost_flask": 1, "ember_salt": 1}
    assert den.reason(UseAid("frost_flask", (6, 1))) == "not_lava"
    assert den.reason(UseAid("ember_salt", (1, 1))) == "not_ice"
    uses = legal_commands(den.session.rules, den.world, den.config)
    assert len([each for each in uses if isinstance(each, UseAid)]) == 5
    den.play(UseAid("frost_flask", (3, 1)))
    assert where(den.cells.tiles == Tile.LAVA) == {(0, 1), (1, 1)}
    assert (den.round.action_points, den.pack.aids) == (8, {"ember_salt": 1})


@pytest.mark.parametrize(("opens", "opened"), [(False, 6), (True, 15)])
def test_an_aid_that_opens_lets_a_cascade_run_on(opens, opened):
    den = Den(FROZEN, ember_salt={"opens": opens}).play(Dig((0, 0)))
    den.pack.aids = {"ember_salt": 1}
    assert len(marked(den.play(UseAid("ember_salt", (2, 1))).cells, Mark.OPEN)) == opened


def test_dust_that_opens_charges_for_the_fog_and_shows_its_numbers():
    den = Den(["*.*.", "fff.", "oooo"], probe_dust={"opens": True})
    den.pack.aids = {"probe_dust": 1}
    den.play(UseAid("probe_dust", (1, 1)))
    assert (den.cells.numbers[1].tolist(), den.round.damage_a) == ([1, 2, 1, NO_NUMBER], 3)


@pytest.mark.parametrize(("name", "tile"), [("ice", Tile.ICE), ("lava", Tile.LAVA)])
def test_cover_falls_on_the_next_cells_to_dig_and_not_in_the_forecast(name, tile):
    action = {"action": "cover", "variation": name, "cells": 3}
    den = with_ability({"event": "round_ends"}, action, ["*.*.*.", "......", "oooooo"])
    before = den.session.state_hash()
    forecast(den.world, den.config)
    assert den.session.state_hash() == before
    covered = sorted(where(den.play(EndRound()).cells.tiles == tile))
    first = covered[0][0]
    assert covered == [(first, 1), (first + 1, 1), (first + 2, 1)]
    assert (den.steps[-1].deed, den.steps[-1].amount) == (Deed(name), 3)


def test_fog_takes_only_the_numbers_that_the_proof_can_spare():
    action = {"action": "cover", "variation": "fog", "cells": 9}
    den = with_ability({"event": "round_ends"}, action, ["*..", "ooo"]).play(EndRound())
    # The 0 clears both safe cells, so both 1s can go.
    assert den.cells.numbers[1].tolist() == [NO_NUMBER, NO_NUMBER, 0]
    den = with_ability({"event": "round_ends"}, action, ["*.*", "ooo"]).play(EndRound())
    # Of 1, 2 and 1, the 2 and either 1 prove a mine, and then it takes the other 1.
    assert den.cells.numbers[1].tolist() == [1, 2, 1]
    assert den.send(AskHint()) is None


def test_uncover_begins_where_the_open_cells_end():
    action = {"action": "uncover", "ground": "lava", "cells": 4}
    den = with_ability({"event": "round_ends"}, action, HOT).play(EndRound())
    assert where(den.cells.tiles == Tile.LAVA) == {(4, 0)}


def test_abilities_open_and_flag_only_what_is_proved_and_never_clear_a_board():
    board, when = ["*...", "oooo"], {"event": "round_starts"}
    den = with_ability(when, {"action": "open_cells", "cells": 9}, board).play(EndRound())
    assert (len(marked(den.cells, Mark.CLOSED)), den.round.damage_a) == (2, 2)
    den = with_ability(when, {"action": "flag_mines", "cells": 9}, board).play(EndRound())
    assert (marked(den.cells, Mark.FLAG), den.round.action_points) == ([(0, 0)], 8)
    den = with_ability(when, {"action": "flag_mines", "cells": 9}, ["*.", "oo"]).play(EndRound())
    assert not marked(den.cells, Mark.FLAG)


@pytest.mark.parametrize(
    ("when", "only_if", "times"),
    [
        ({"event": "dig", "ground": "lava"}, [], 1),
        ({"event": "dig", "ground": "ice"}, [], 1),
        ({"event": "crack"}, [], 1),
        ({"event": "dig"}, [{"board_has": "ice"}], 2),
        ({"event": "new_board"}, [], 1),
    ],
)
def test_abilities_hear_of_the_ground(when, only_if, times):
    damage, board = {"action": "damage", "amount": 1}, ["*.*.*.", "~.=..."]
    den = with_ability(when, damage, board, to={"who": "enemies"}, only_if=only_if)
    den.pack.banked_points = 8
    den.play(Dig((0, 1)), Dig((1, 1)), Dig((2, 1)), Dig((2, 1)), Refresh())
    assert den.dealt == [times]


def test_the_expert_digs_plain_ground_first_and_then_reaches_for_an_aid():
    den = Den(["*.*.*", "~~~~.", "ooooo"])
    den.pack.aids = {"frost_flask": 1}
    assert read_closely(den.world, den.config)[1:] == (Dig((4, 1)), None, 0)
    den.draw(["*.*.*", "~~~~~", "ooooo"])
    _, dig, aid, burn = read_closely(den.world, den.config)
    assert (dig.cell[1], aid.item, burn) == (1, "frost_flask", 3)


@pytest.mark.parametrize("counting", ["cross", "long_cross", "knight"])
def test_hints_and_forks_follow_a_global_variation(counting):
    size = {"board_width": 20, "board_height": 12, "mine_density": 0.2, "board_biome": [counting]}
    den = Den(None, board_gen=size)
    near = neighbours(20, 12, tuple(map(str, den.config.variation[counting].counts)))
    den.round.action_points = 99
    for _ in range(30):
        move = next(forced_moves(den.cells))
        den.play(Flag(move.cell) if move.is_mine else Dig(move.cell))
    other = fork(den.session.rules, den.world, den.config, 1).world.single(Buried).mines
    assert (den.round.mistakes, other.sum()) == (0, den.cells.mines)
    for x, y in marked(den.cells, Mark.OPEN):
        assert den.cells.numbers[y, x] == sum(other[b, a] for a, b in near[x, y])
