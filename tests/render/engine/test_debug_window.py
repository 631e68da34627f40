"""A designer's edits, seen in the real window."""

import pytest
from PIL import Image

from components.defense.battle import Energy
from config.engine.reading.toml import read_toml
from ecs.runs import open_save
from render.engine.drawing import theme
from systems.product import PRODUCT
from tests.folders import change, written
from tests.processes import tessera, tessera_json
from tests.render.harness.player import MAIN_BUTTON, SUMMARY_BUTTON, playing
from tests.systems.defense.arena import tables, wave

MARK, ONE_ERRORS_BUTTON = (640, 1), (990, 470)
ENERGY, NOTICE = (600, 24, 100, 24), (560, 3, 160, 14)


@pytest.fixture
def arena(tmp_path):
    return written(tmp_path / "arena", tables(waves=[wave(100)], battle={"base_health": 1000}))


def notice_is(player, colour):
    return player.wait_for(colour, lambda: player.sees(colour, *NOTICE))


def test_a_save_shows_a_bad_one_lands_softly_and_a_battle_refuses_both(display, arena, tmp_path):
    flags = ["--save", tmp_path / "save", "--record", tmp_path / "replay"]
    with playing(display, "--mode", "plain", "--data-root", arena, *flags) as player:
        player.enter_first_battle()
        player.wait_for_colour(*MARK, theme.ENERGY)
        energy = player.look(*ENERGY)
        change(arena, "defense_battle", starting_energy=777)
        player.wait_for("the new energy", lambda: player.look(*ENERGY) != energy)
        change(arena, "defense_battle", starting_energy=-1)
        player.wait_for_colour(*ONE_ERRORS_BUTTON, theme.ACCENT)
        player.press("Escape", "n", "F5")
        notice_is(player, theme.DANGER)
        player.press("Escape", "q")
        player.report(complaints="starting_energy")
    assert open_save(tmp_path / "save", PRODUCT.rules).world.single(Energy).amount == 777
    assert tessera_json("replay", tmp_path / "replay", "--headless")["verified"]


def test_f6_starts_the_same_run_over_on_the_new_tables(display, arena):
    with playing(display, "--mode", "plain", "--data-root", arena, "--seed", 9) as player:
        player.enter_first_battle()
        player.press("n")
        change(arena, "defense_battle", base_health=1)
        notice_is(player, theme.DANGER)
        player.press("F6")
        notice_is(player, theme.ACCENT)
        player.press("Return", "n", "f", "f", "f")
        player.wait_for_colour(*SUMMARY_BUTTON, theme.ACCENT)
        player.press("q")
        assert player.report().items() >= {"seed": 9, "outcome": "lost"}.items()


def test_f6_reads_a_scenario_again_and_f7_writes_one(display, tmp_path):
    (start := tmp_path / "start.toml").write_text("node_depth = 4\ngold = 1")
    with playing(display, "--scenario", start, cwd=tmp_path) as player:
        player.wait_for_colour(*MAIN_BUTTON, theme.ACCENT)
        start.write_text("node_depth = 4\ngold = 777")
        player.press("F6", "F7", "Escape", "q")
        assert player.report(complaints="--scenario scenario-1.toml")["debug"]
    assert read_toml(tmp_path / "scenario-1.toml").items() >= read_toml(start).items()


def test_bad_tables_at_the_start_are_shown_until_they_are_mended(display, arena):
    change(arena, "hero", atk=0)
    with playing(display, "--mode", "plain", "--data-root", arena, scripted=False) as player:
        player.wait_for_colour(*ONE_ERRORS_BUTTON, theme.ACCENT)
        change(arena, "hero", atk=1)
        player.wait_for_colour(*MAIN_BUTTON, theme.ACCENT)


def test_giving_up_on_bad_tables_is_a_failure(display, arena):
    change(arena, "hero", atk=0)
    with playing(display, "--data-root", arena, scripted=False) as player:
        player.wait_for_colour(*ONE_ERRORS_BUTTON, theme.ACCENT)
        player.click(*ONE_ERRORS_BUTTON)
        assert player.status() == 1


def test_a_script_is_not_kept_waiting_by_bad_tables(display, arena, tmp_path):
    change(arena, "hero", atk=0)
    flags = ["--data-root", arena, "--ticks", 1, "--screenshot", tmp_path / "a.png"]
    assert tessera(*flags, DISPLAY=display).returncode == 1
    with Image.open(tmp_path / "a.png") as image:
        assert image.getpixel(ONE_ERRORS_BUTTON) == (0x3F, 0xE0, 0xC5)


def test_a_release_run_has_no_mark_and_ignores_f5(display):
    with playing(display, "--mode", "defense") as player:
        player.enter_first_battle()
        player.wait_for_colour(*MARK, theme.NIGHT)
        player.press("F5", "F6", "Escape", "q")
        assert player.report()["outcome"] == "stopped"
