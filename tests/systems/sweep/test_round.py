import pytest

from components.run.hero import Vitals
from components.run.progress import Run
from components.sweep.board import NO_NUMBER, Mark
from components.sweep.fight import Fight
from ecs.game import Outcome
from render.sweep.board_wording import describe_hint
from systems.sweep.board.aids import AskHint, Refresh, UseAid
from systems.sweep.board.digging import Chord, Dig
from systems.sweep.board.flags import Flag, Pull
from systems.sweep.combat.rewards import UseItem
from systems.sweep.combat.settlement import EndRound, Target
from systems.sweep.events import Deduction
from tests.systems.sweep.den import Den, digs, flags

CASCADE = ["...*.", "...*.", "....o"]
"""A dig at the left opens the nine cells there."""
ONE_LEFT = ["*.o", "ooo"]
CORNER = ["*..", ".o.", "..r", "***", "..."]


def test_each_action_costs_its_own_points():
    costs = {"dig_ap_cost": 3, "flag_place_ap_cost": 2, "flag_pull_ap_cost": 1}
    den = Den(action_economy=costs).play(Dig((0, 1)), Flag((0, 0)), Pull((0, 0)))
    assert (den.round.action_points, den.reason(Dig((1, 1)))) == (2, "few_points")
    assert den.play(Flag((0, 0))).reason(Pull((0, 0))) == "no_points"


@pytest.mark.parametrize(
    ("per_cell", "cap", "charge"), [(1, 8, 8), (1, 0, 9), (3, 0, 27), (2, 20, 18), (0, 8, 0)]
)
def test_a_cascade_is_free_and_charges_damage_a_up_to_its_cap(per_cell, cap, charge):
    den = Den(CASCADE, settlement={"damage_a_per_cell": per_cell, "damage_a_cap": cap})
    assert (den.play(Dig((0, 0))).round.action_points, den.round.damage_a) == (7, charge)


def test_a_cascade_goes_round_a_flag_and_the_flag_tells_nothing():
    den = Den(CASCADE).play(Flag((0, 2)), Dig((0, 0)))
    assert (den.cells.marks[2, 0], den.round.mistakes, den.steps) == (Mark.FLAG, 0, [])
    assert den.reason(Dig((0, 2))) == "flagged"


def test_a_dug_mine_is_exposed_and_pays_nothing_ever_after():
    den = Den().play(Dig((0, 0)))
    assert den.cells.marks[0, 0] == Mark.EXPOSED
    assert den.round.damage_a == 0
    assert den.cells.flawless is False
    assert {den.reason(each((0, 0))) for each in (Dig, Flag)} == {"not_closed"}


def test_a_chord_costs_a_dig_for_each_closed_neighbour_or_is_refused_whole():
    den = Den(CORNER, action_economy={"ap_per_round": 7})
    assert den.reason(Chord((1, 1))) == "flags_differ"
    assert den.play(Flag((0, 0))).reason(Chord((1, 1))) == "few_points"
    den.play(EndRound(), Chord((1, 1)))
    assert (den.round.action_points, den.round.damage_a, den.dealt) == (0, 7, [6 + 2 + 3])
    assert (den.reason(Chord((1, 1))), den.reason(Chord((0, 4)))) == ("nothing_around", "no_number")


def test_a_chord_on_a_wrong_flag_digs_the_mine():
    den = Den(CORNER).play(Flag((1, 0)), Chord((1, 1)))
    assert den.cells.marks[0, 0] == Mark.EXPOSED
    assert den.cells.marks[0, 1] == Mark.FLAG
    assert den.round.mistakes == 1


def test_unspent_points_are_banked_and_buy_a_new_board_after_a_verdict():
    den = Den(action_economy={"rap_refresh_cost": 9}).play(*digs(3), EndRound())
    assert den.pack.banked_points == 5
    assert den.round.action_points == 8
    assert den.reason(Refresh()) == "few_banked"
    den.play(*digs(6)[3:], EndRound(), *flags(1), Flag((1, 0)), Refresh())
    assert (den.pack.banked_points, den.round.damage_b, den.round.mistakes) == (1, 2, 1)
    assert den.cells.marks.shape == (8, 8)
    assert den.cells.flawless is True
    assert den.world.single(Fight).clears == 0


@pytest.mark.parametrize(
    ("percent", "before", "blasts"),
    [(200, [], 2), (100, [], 1), (200, [Dig((0, 0))], 1), (200, [AskHint()], 1)],
)
def test_a_clear_pays_and_a_perfect_one_pays_its_percent(percent, before, blasts):
    den = Den(ONE_LEFT, settlement={"p_perfect": percent}, enemy={"unit_count": 2})
    den.play(*before, Dig((1, 0)))
    assert den.dealt == [10 * blasts] * 2
    assert den.round.number == 1
    assert den.world.single(Fight).boards == 2


def test_a_clear_judges_the_flags_and_the_round_goes_on():
    den = Den(ONE_LEFT).play(Flag((0, 0)), Dig((1, 0)))
    assert (den.round.damage_b, den.round.locked, den.round.action_points) == (2, 1, 6)


@pytest.mark.parametrize(
    ("board", "before", "hint", "says"),
    [
        (
            ["*o", "oo", ".*", ".*"],
            [],
            Deduction((0, 0), True, ((1, 0),)),
            "circled 1 has only just room",
        ),
        (
            ["*..", "ooo", "ooo"],
            [Flag((1, 0))],
            Deduction((1, 0), False, ((2, 1),)),
            "Pull its flag",
        ),
    ],
)
def test_a_hint_costs_points_and_explains_a_forced_move(board, before, hint, says):
    den = Den(board).play(*before, AskHint())
    [given] = den.world.events.of(Deduction)
    assert (den.round.action_points, den.cells.flawless) == (6 - len(before), False)
    assert given == hint
    assert says in describe_hint(den.cells, given)


def test_a_hint_that_needs_the_subset_rule_names_both_numbers():
    den = Den(["*..*.", "ooooo"]).play(AskHint())
    [given] = den.world.events.of(Deduction)
    assert (den.round.action_points, den.cells.flawless, len(given.clues)) == (6, False, 2)
    assert "the diamond's 1 lacks fill the circled 1" in describe_hint(den.cells, given)


def test_fog_is_safe_shows_no_number_and_gives_way_to_dust():
    den = Den(["*fff*", ".....", "ooooo"])
    den.pack.aids["probe_dust"] = 2
    assert den.reason(Flag((1, 0))) == "known_safe"
    assert den.play(Dig((1, 0))).cells.numbers[0, 1] == NO_NUMBER
    assert den.reason(Chord((1, 0))) == "no_number"
    assert den.reason(UseAid("probe_dust", (1, 1))) == "not_fog"
    den.play(UseAid("probe_dust", (1, 0)))
    assert (den.cells.numbers[0].tolist(), den.round.action_points) == ([-1, 1, 0, -1, -1], 7)
    assert den.reason(UseAid("probe_dust", (1, 0))) == "nothing_hidden"
    assert den.play(UseAid("probe_dust", (3, 0))).reason(UseAid("probe_dust", (3, 0))) == "no_item"


def test_an_aid_has_its_own_target_and_radius():
    den = Den(["*f..f*", "......", "oooooo"], aux_item={"target": "any_cell", "radius": 2})
    den.pack.aids["probe_dust"] = 1
    den.play(UseAid("probe_dust", (2, 2)))
    assert den.cells.numbers[0].tolist() == [-1, 1, -1, -1, 1, -1]


def test_a_variation_that_hides_nothing_shows_its_numbers():
    den = Den(["*f.", "...", "ooo"], variation={"info_mask": "none"})
    assert den.play(Dig((1, 0))).cells.numbers[0, 1] == 1


@pytest.mark.parametrize(
    ("reward", "dealt", "taken", "statuses", "items"),
    [
        ("spark_aoe", [3, 3], 20, [], {}),
        ("heal_minor", [0, 0], 17, [], {}),
        ("attack_up_basic", [0, 0], 20, [("attack_up", 1, 2)], {}),
        ("knife_t1", [0, 0], 20, [], {"knife_t1": 1}),
    ],
)
def test_instant_rewards_act_at_once_and_items_are_kept(reward, dealt, taken, statuses, items):
    den = Den(CORNER, reward=reward, enemy={"unit_count": 2})
    den.world.single(Vitals).hp -= 20
    den.play(Dig((2, 2)))
    assert (den.dealt, den.taken, den.statuses(), den.pack.items) == (dealt, taken, statuses, items)


def test_items_are_free_a_knife_hits_the_target_and_healing_stops_at_full():
    den = Den(enemy={"unit_count": 2, "armor_type": "a"})
    den.pack.items.update(knife_t1=1, heal_pack=1)
    assert den.play(Target(1), UseItem("knife_t1")).reason(UseItem("heal_pack")) == "unhurt"
    den.world.single(Vitals).hp -= 4
    den.play(UseItem("heal_pack"))
    assert (den.dealt, den.taken, den.round.action_points, den.pack.items) == ([0, 8], 0, 8, {})
    assert den.reason(UseItem("knife_t1")) == "no_item"


def test_a_fight_is_won_in_mid_round_by_its_last_kill():
    den = Den(enemy={"unit_count": 2, "hp": 8})
    den.pack.items["knife_t1"] = 2
    assert den.play(UseItem("knife_t1")).reason(Target(0)) == "no_foe"
    assert (den.play(UseItem("knife_t1")).world.single(Run).outcome, den.taken) == (Outcome.WON, 0)
