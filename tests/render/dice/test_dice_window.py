import pytest

from components.dice.mini_games import ALARM
from components.dice.table import Wallet
from ecs.runs import open_save
from render.engine.drawing import theme
from systems.dice.roll.throwing import Roll
from systems.product import PRODUCT
from tests.commands import rolls_in
from tests.processes import tessera_json
from tests.render.harness.cases import serving
from tests.render.harness.player import MAIN_BUTTON, playing
from tests.systems.dice.table import CLOVERS, SHIPPED, Table

ROLL, SLAP, LEAVE, LUCKY_BORDER = (710, 580), (710, 520), (710, 650), (640, 138)
BUILDINGS = [(100, 300), (290, 300), (480, 300)]
FIRST_DOOR, SECOND_DOOR = (100, 200), (260, 200)


@pytest.fixture(scope="module")
def screens(display, tmp_path_factory):
    """Runs a case of dice_screens.py, and returns the words that it printed."""
    home = tmp_path_factory.mktemp("home")
    with serving("tests.render.dice.dice_screens", DISPLAY=display, TESSERA_HOME=home) as ask:

        def words_of(case, complaints=0):
            printed, errors = ask(case)
            assert len(errors.splitlines()) == complaints, errors
            return printed.split()

        yield words_of


def seed_that_opens_with(result):
    """In a heist, the first two doors are not both alarms."""
    tables = (Table(SHIPPED, seed=seed).play(Roll(1)) for seed in range(1000))
    return next(
        seed
        for seed, each in enumerate(tables)
        if (each.trace.faces, each.trace.result_key) == (CLOVERS, result)
        and each.hidden[:2] != [ALARM, ALARM]
    )


def slap_down(player):
    for building in BUILDINGS:
        player.wait_for_colour(*SLAP, theme.RAISED)
        player.click(*building)
        player.wait_for_colour(*SLAP, theme.ACCENT)
        player.press("space")
    player.wait_for_colour(*SLAP, theme.PANEL)
    player.click(*ROLL)  # Collect lies where Roll will


def heist(player):
    player.wait_for_colour(*FIRST_DOOR, theme.RAISED)
    player.click(*FIRST_DOOR)
    player.click(*SECOND_DOOR)
    player.click(*LEAVE)
    player.wait_for_colour(*LEAVE, theme.ACCENT)
    player.press("Return")


@pytest.mark.parametrize(
    ("result", "mode", "play"),
    [("rocket", "slap_down_normal", slap_down), ("thief", "treasure_heist_normal", heist)],
)
def test_real_input_goes_from_two_clovers_through_a_mini_game_and_back(
    display, tmp_path, result, mode, play
):
    files = [
        each for name in ("save", "record", "trace") for each in (f"--{name}", tmp_path / name)
    ]
    with playing(
        display, "--mode", "dice", "--seed", seed_that_opens_with(result), *files
    ) as player:
        player.wait_for_colour(*MAIN_BUTTON, theme.ACCENT)
        player.click(*MAIN_BUTTON)
        player.wait_for_colour(*ROLL, theme.ACCENT)
        player.click(*ROLL)
        player.wait_for_colour(*LUCKY_BORDER, theme.ENERGY)
        player.click(*ROLL)
        play(player)
        player.wait_for_colour(170, 600, theme.of_hex("0b2029"))  # the felt
        player.press("space", "Escape", "q")
        report = player.report()
    lucky, after = rolls_in(tmp_path / "trace")
    assert (lucky["faces"], lucky["mode_key"]) == (list(CLOVERS), mode)
    wallet = open_save(tmp_path / "save", PRODUCT.rules).world.single(Wallet)
    assert wallet == Wallet(118, lucky["mode_coins"] + after["coins"])
    assert lucky["mode_coins"] > 0
    again = tessera_json("replay", tmp_path / "record", "--headless")
    assert (again["verified"], again["state_hash"]) == (True, report["state_hash"])


def test_one_to_six_dice_two_to_four_slots_and_new_rows_are_drawn_from_the_tables(screens):
    assert "".join(screens("dice_and_slots")) == "122334425364"


def test_the_side_panel_spells_out_a_face_that_is_a_word(screens):
    assert screens("a_face_that_is_a_word") == ["2", "2"]


def test_an_animation_that_is_skipped_or_fails_changes_no_outcome(screens):
    printed = screens("animations", complaints=3)
    assert (printed[1], printed) == ("1", printed[:2] * 5)


def test_the_needle_keeps_its_own_pace_can_be_slowed_and_cannot_be_stopped_from_a_pause(screens):
    second, slowed, paused, slaps, slaps_later = map(int, screens("needle"))
    assert (abs(second - 31) <= 1, slowed - second, paused - slowed) == (True, 15, 0)
    assert (slaps, slaps_later) == (3, 2)


def test_the_coach_keeps_off_a_heist(screens):
    assert screens("the_coach_and_a_heist") == ["explain", "None", "explain"]


def test_the_briefing_counts_the_rolls_of_the_difficulty(screens):
    assert screens("briefing_on_easy")[:4] == ["You", "have", "138", "rolls."]  # 115%


def test_auto_roll_keeps_the_bet_and_stops_at_lucky_dice(screens):
    assert screens("auto_roll") == ["1", "chest", "auto", "2"]


def test_charms_are_taken_swapped_and_declined_and_guards_hired_in_time(screens):
    """The first throw sets a raid off, and its warning covers two more."""
    assert screens("an_offer_and_a_raid") == ["True", "True", "False", "0", "3", "True"]


def test_random_input_ends_a_game_with_no_error_and_drawing_reads_nothing_hidden(screens):
    assert screens("random_input") == ["False", "False", "True"]


def test_watching_a_bot_changes_no_hash(display):
    flags = ["--mode", "dice_trio", "--seed", 1, "--bot", "casual", "--ticks", 120]
    assert tessera_json(*flags, "--speed", 16, DISPLAY=display) == tessera_json(
        *flags, "--headless"
    )
