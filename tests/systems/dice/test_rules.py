"""From the tables to a throw, its facts, the rule that it fires, and that rule's actions."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from components.dice.roll import Throw
from components.dice.table import Bonus, Die
from components.dice.trace import Fault
from config.schemas.dice.faces import Face, faces_in, is_ordered, normalized_key, ordered_key
from config.schemas.dice.lucky import LuckySetRow
from config.schemas.dice.rules import Action, ActionType, DiceSetRow, Matcher, MatcherType
from systems.dice.roll.rules import EXECUTORS, MATCHERS
from systems.dice.roll.throwing import Roll, facts_of, throw_dice
from tests.systems.dice.table import CLOVERS, CONFIG, Table, rule, unchecked

MAIN = CONFIG.dice_set["normal_main"]


def facts(*faces):
    return facts_of([MAIN.faces], tuple(map(str, faces)))


def test_the_shipped_sets_rules_results_and_modes_can_be_read_and_the_sets_differ_in_type():
    lucky = CONFIG.lucky_set["lucky_dice"]
    assert (MAIN.faces, MAIN.dice_count) == (("2", "3", "4", "5", "6", "clover"), 2)
    assert (type(MAIN), type(lucky), lucky.slot_count) == (DiceSetRow, LuckySetRow, 3)
    assert CONFIG.dice_rule.keys() >= {"double_clover", "clover_bonus", "numbers"}
    assert list(CONFIG.lucky_result) == ["rocket", "thief", "chest", "bomb", "key", "gem", "star"]
    assert CONFIG.lucky_mode.keys() >= {
        f"{target}_{variant}"
        for target in ("slap_down", "treasure_heist")
        for variant in ("normal", "bonus", "tutorial")
    }


@pytest.mark.parametrize("count", range(1, 7))
def test_a_roll_has_as_many_faces_as_its_set_has_dice_and_a_number(count):
    table = Table(seed=9, dice_set={"normal_main": {"dice_count": count}}).play(Roll(1))
    trace = table.trace
    assert [die.face for _, die in table.world.query(Die)] == list(trace.faces)
    assert (len(trace.faces), trace.dice_count, trace.roll_number) == (count, count, 1)
    assert set(trace.faces) <= set(MAIN.faces)
    assert (trace.dice_set_id, trace.dice_set_type) == ("normal_main", "normal")
    assert trace.rule_id


def test_throwing_the_dice_pays_nothing_matches_nothing_and_starts_nothing():
    table = Table()
    table.world.entities.esper.schedule([throw_dice])
    before = dict(table.world.rng.counters)
    table.play(Roll(1))
    [(roll, _)] = table.world.query(Throw)
    kinds = {type(each).__name__ for each in table.world.components(roll)}
    assert (kinds, table.wallet.coins) == ({"Request", "Throw", "Effects"}, 0)
    assert table.world.rng.counters == before | {"dice": 1}


def test_facts_of_two_numbers():
    found = facts(3, 2)
    assert (found.number_sum, found.clover_count, found.numbers) == (5, 0, (3, 2))
    assert (found.normalized_key, found.ordered_key) == ("2_3", "(3,2)")


def test_the_unordered_key_ignores_order_and_the_ordered_key_does_not():
    one, other = facts(2, "clover"), facts("clover", 2)
    assert one.normalized_key == other.normalized_key == "2_clover"
    assert one.ordered_key != other.ordered_key
    assert normalized_key(["10", "9", "a"]) == "9_10_a"


def test_facts_of_two_clovers_and_of_three_dice():
    assert (facts(*CLOVERS).clover_count, facts(*CLOVERS).number_sum) == (2, 0)
    three = facts(2, "clover", 2)
    assert (three.face_counts, three.number_sum) == ({"2": 2, "clover": 1}, 4)
    assert three.normalized_key == "2_2_clover"


def test_a_lucky_result_cannot_become_facts():
    with pytest.raises(ValueError, match="'rocket' is not a face of the normal dice"):
        facts("rocket", "rocket")


def _checked(value):
    try:
        return TypeAdapter(Face).validate_python(value)
    except ValueError:
        return None


TRICKY = ["2_3", "(2)", "2,3", "02", "a_b", "a b", "A", "", *"²٢⑴İ\uff12\uff3f\uff08\uff0c"]
FACES = st.one_of(st.integers(-1, 100), st.text(max_size=3), st.sampled_from(TRICKY)).map(_checked)
THROWS = st.lists(FACES, min_size=1, max_size=6).map(lambda faces: [f for f in faces if f])


@settings(max_examples=300)
@given(THROWS)
def test_a_key_gives_back_its_kind_and_its_faces_so_no_two_can_collide(faces):
    assume(faces)
    assert (is_ordered(ordered_key(faces)), is_ordered(normalized_key(faces))) == (True, False)
    assert faces_in(ordered_key(faces)) == faces
    assert sorted(faces_in(normalized_key(faces))) == sorted(faces)
    assert [_checked(face) for face in faces] == faces


@pytest.mark.parametrize(
    ("faces", "expected"),
    [
        (CLOVERS, "double_clover"),
        ((2, "clover"), "clover_bonus"),
        ((2, 6), "numbers"),
        ((2, 3), "numbers"),
        ((6, 6), "pair"),
        ((4, 6), "high_sum"),
        ((2, 2, "clover"), "clover_bonus"),
        ((2, 5, 2), "pair"),
        ((5, 5, 5), "triple"),
        ((3, 4, 5), "run"),
        ((5, 4, 3), "numbers"),
        (("clover", 3, "clover"), "double_clover"),
    ],
)
def test_a_throw_fires_the_rule_that_it_should(faces, expected):
    assert Table(mode="dice" if len(faces) == 2 else "dice_trio").roll(*faces).rule_id == expected


def test_the_shipped_rules_still_work_when_the_main_set_gets_a_third_die():
    table = Table(dice_set={"normal_main": {"dice_count": 3}})
    assert (table.roll(2, 3, 4).rule_id, table.wallet.coins) == ("numbers", 90)
    assert table.roll(2, 2, "clover").rule_id == "clover_bonus"
    assert table.roll("clover", 2, "clover").filters


MATCHES = [
    ({"type": "exact_combo", "keys": ["clover_2", "4_4"]}, "2 clover", "3 clover"),
    ({"type": "exact_combo", "keys": ["(2, 3)"]}, "2 3", "3 2"),
    ({"type": "all_numbers"}, "2 3 4", "2 3 clover"),
    ({"type": "contains_face", "face": 5}, "5 2", "4 2"),
    ({"type": "face_count", "face": "clover", "count": 1}, "clover 2", "clover clover"),
    ({"type": "face_count", "face": "clover", "count": 0}, "3 2", "clover 2"),
    ({"type": "face_count_range", "face": 2, "least": 2, "most": 3}, "2 2 2 3", "2 2 2 2"),
    ({"type": "face_count_range", "face": 2, "least": 2}, "2 2", "2 3"),
    ({"type": "dice_count", "count": 3}, "2 3 4", "2 3"),
    ({"type": "number_pair"}, "4 2 4", "clover clover 4"),
    ({"type": "number_of_a_kind", "count": 3}, "4 4 4 4", "4 4 5 5"),
    ({"type": "number_sum_range", "least": 5, "most": 8}, "2 3", "4 5"),
    ({"type": "number_sum_range", "most": 8}, "2 6", "3 6"),
]


@pytest.mark.parametrize(("fields", "yes", "no"), MATCHES)
def test_a_matcher_takes_what_it_names_and_no_more(fields, yes, no):
    matcher = Matcher(**fields)
    answers = [MATCHERS[matcher.type](matcher, facts(*each.split())) for each in (yes, no)]
    assert answers == [True, False]


def test_all_nine_matchers_and_five_actions_are_registered_by_type():
    assert set(MATCHERS) == set(MatcherType) == {fields["type"] for fields, _, _ in MATCHES}
    assert (len(MATCHERS), len(EXECUTORS), set(EXECUTORS)) == (9, 5, set(ActionType))


@pytest.mark.parametrize(("priority", "winner"), [(11, "mine"), (10, "numbers"), (9, "numbers")])
def test_a_higher_priority_wins_and_equals_go_by_row(priority, winner):
    table = Table(dice_rule={"mine": rule({"type": "all_numbers"}, priority=priority)})
    trace = table.roll(2, 3)
    assert (trace.rule_id, trace.priority) == (winner, max(priority, 10))
    assert trace.matchers == ("all_numbers",)


def test_every_matcher_of_a_rule_must_hold():
    both = [{"type": "number_pair"}, {"type": "number_sum_range", "least": 10}]
    table = Table(dice_rule={"mine": rule(None) | {"match": both}})
    assert [table.roll(*f).rule_id for f in ((5, 5), (4, 4), (4, 6))] == [
        "mine",
        "pair",
        "high_sum",
    ]


def test_no_match_is_traced_and_pays_nothing():
    table = Table(dice_rule={"numbers": None})
    trace = table.roll(2, 3)
    assert (trace.rule_id, trace.actions, trace.final_outcome) == (None, None, "no_match")
    assert table.wallet.coins == 0


def test_numbers_pay_by_their_sum_and_the_trace_says_why():
    table = Table()
    trace = table.roll(2, 3, bet=2)
    assert (trace.rule_id, trace.actions, trace.number_sum) == ("numbers", ("grant_reward",), 5)
    assert (trace.coins, table.wallet.coins, trace.final_outcome) == (100, 100, "normal_reward")
    assert (trace.filters, trace.result_key, trace.mode_key, trace.fallback) == (None,) * 4


def test_one_clover_pays_and_then_makes_the_next_roll_count_once_more():
    table = Table()
    trace = table.roll(2, "clover")
    assert (trace.actions, trace.coins) == (("grant_reward", "add_multiplier"), 20)
    assert [table.roll(2, 3).coins for _ in range(2)] == [100, 50]


def test_a_chain_of_clovers_adds_up_to_its_cap():
    table = Table()
    assert [table.roll(2, "clover").multiplier for _ in range(6)] == [1, 2, 3, 4, 4, 4]


@pytest.mark.parametrize(("earned", "bet", "multiplier"), [(1, 5, 6), (5, 1, 2), (3, 3, 6)])
def test_a_bonus_covers_no_more_than_the_bet_that_earned_it(earned, bet, multiplier):
    table = Table()
    table.roll(2, "clover", bet=earned)
    assert table.roll(2, 3, bet=bet).multiplier == multiplier
    assert table.world.single(Bonus).bets == []


def test_two_clovers_start_lucky_dice_and_pay_no_normal_reward():
    trace = Table().roll(*CLOVERS)
    assert (trace.rule_id, trace.actions) == ("double_clover", ("trigger_lucky_dice",))
    assert (trace.coins, trace.trigger_source, trace.final_outcome) == (0, "combo", "mode_entered")


def test_a_new_combination_needs_a_row_and_its_actions_run_in_order():
    actions = [
        {"type": "show_popup", "text": "One"},
        {"type": "grant_reward", "coins": 7, "per_pip": 2},
        {"type": "show_popup", "text": "Two"},
        {"type": "enter_mode", "mode": "chest_normal"},
    ]
    table = Table(dice_rule={"mine": rule({"type": "exact_combo", "keys": ["2_6"]}, *actions)})
    trace, chest = table.roll(6, 2), CONFIG.lucky_mode["chest_normal"].coins
    assert (trace.actions, trace.popups) == (tuple(a["type"] for a in actions), ("One", "Two"))
    assert (trace.mode_key, trace.filters, table.wallet.coins) == ("chest_normal", None, 23 + chest)


def test_an_unregistered_action_is_traced_and_the_others_still_run():
    pay, add = CONFIG.dice_rule["clover_bonus"].actions
    actions = pay, Action.model_construct(type="launch"), add
    table = Table(unchecked(CONFIG, "dice_rule", "clover_bonus", actions=actions))
    trace = table.roll(2, "clover")
    assert trace.errors == (Fault("unregistered_action", "launch"),)
    assert (trace.actions[1], trace.coins, trace.bonus_added) == ("launch", 20, 1)
