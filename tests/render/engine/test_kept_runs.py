"""The real window is hung up on, killed and made to fail, and the next one has the run."""

import signal
from contextlib import suppress

from components.run.inventory import Purse
from ecs.errors import FileError
from ecs.runs import open_save
from render.engine.drawing import theme
from systems.product import PRODUCT
from tests.commands import rolls_in
from tests.processes import finished, module
from tests.render.harness.player import MAIN_BUTTON, playing

ROLL = (710, 580)


def throws_saved(home):
    with suppress(FileError):
        return open_save(home / "saves/auto-1.save", PRODUCT.rules).world.tick
    return None


def throw(player, times, trace):
    player.wait_for_colour(*MAIN_BUTTON, theme.ACCENT)
    player.click(*MAIN_BUTTON)
    player.wait_for_colour(*ROLL, theme.ACCENT)

    def has_thrown():
        if not (done := len(rolls_in(trace)) >= times):
            player.press("space")
        return done

    player.wait_for("the throws", has_thrown)


def test_a_hangup_keeps_every_throw(display, home, tmp_path):
    trace = tmp_path / "trace"
    with playing(display, "--mode", "dice", "--seed", 3, "--trace", trace) as player:
        throw(player, 5, trace)
        for _ in ("from the shell", "from the terminal"):
            player.send_signal(signal.SIGHUP)
        assert player.status() == 130
    assert throws_saved(home) == len(rolls_in(trace)) >= 5


def test_a_killed_run_with_save_record_and_debug_is_kept_as_a_debug_run(display, home, tmp_path):
    trace, flags = tmp_path / "trace", ["--save", tmp_path / "s", "--record", tmp_path / "r"]
    with playing(display, "--mode", "dice", "--seed", 3, "--debug", "--trace", trace, *flags) as p:
        throw(p, 2, trace)
        p.wait_for("the save", lambda: throws_saved(home) == len(rolls_in(trace)))
    assert open_save(home / "saves/auto-1.save", PRODUCT.rules).debug
    assert not (tmp_path / "s").exists()


def test_a_failing_handler_leaves_a_report_and_the_last_good_save(display, home):
    flags = ["--mode", "defense", "--set", "hero.atkk=1"]
    done = finished("-m", "tests.render.engine.failing_key", *flags, DISPLAY=display)
    assert "This setting is ignored" in done.stderr, "a live debug window warns, and goes on"
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "half_a_change" in next(home.glob("crashes/*/traceback.txt")).read_text()
    world = open_save(home / "saves/auto-1.save", PRODUCT.rules).world
    assert (world.in_node, world.tick, world.single(Purse).gold != 999) == (True, 0, True)


def test_the_menu_continues_each_modes_run_and_a_long_history_costs_no_more(display):
    module("tests.render.menu.menu_screens", DISPLAY=display)
