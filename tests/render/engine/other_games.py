"""Run by a test: games that are not ours in the real window, with real input."""

import shutil
import subprocess
from dataclasses import replace
from importlib import import_module

import pytest

from config.engine.player.settings import SETTINGS
from config.engine.player.words import use_text, words
from ecs.errors import SessionError
from ecs.replay import write_replay
from ecs.runs import new_run, open_replay
from ecs.storage.home import Home, home_folder
from headless.engine.commands.sitting import Sitting
from headless.engine.driver import Driver
from headless.engine.finding import ROOT, find_product
from render.engine.screen import Screen
from render.engine.settings import change, load_settings
from tests.render.engine import pile
from tests.render.harness.desk import ID, OTHER, to, wait, window, xdo
from tests.render.harness.lobby import seat

STARTER = find_product(str(ROOT / "headless" / "new_game"))
Ship = import_module("starter.state").Ship
UP_LEFT = 25, 38
"""The codes of the keys that are W and A on a US keyboard."""


def launch(product, home=None, bot=None, **player):
    window.product = product
    use_text(product.tables)
    load_settings(product)
    config = product.tables.load() if product is STARTER else product.tables()
    driver = Driver(new_run(product.rules, config, 3), bot)
    driver.session.recording = True
    lobby = seat(window, driver, in_menu=True, home=home, watching=bool(bot), **player)
    wait(0.6)
    return lobby


def press(*keys):
    for key in keys:
        xdo("key", key)
        wait(0.6)


def steering(lobby):
    wait(0.1)
    ship = lobby.screen.world.single(Ship)
    return ship.steer_x, ship.steer_y


def texts():
    seen, draw = [], window.ui.canvas.text
    window.ui.canvas.text = lambda text, *rest, **named: (
        seen.append(text),
        draw(text, *rest, **named),
    )[1]
    window.compose()
    del window.ui.canvas.text
    return seen


def it_waits_for_a_key_and_steers_in_any_layout():
    for layout in ("fr", "ru", "us"):
        subprocess.run(["setxkbmap", layout], check=True)
        lobby = launch(STARTER)
        assert (lobby.in_menu, lobby.screen.world.tick) == (False, 0)
        xdo("keydown", *UP_LEFT)
        assert steering(lobby) == (-1, -1), layout
        xdo("keydown", "shift", "keyup", *UP_LEFT, "keyup", "shift")
        wait(0.04)
        assert steering(lobby) == (0, 0), layout
        assert lobby.screen.world.tick > 0
    xdo(*to(1200, 340), "mousedown", 1)
    assert steering(lobby) == (1, 0)
    xdo("mouseup", 1, "keydown", "Down", "windowfocus", "--sync", OTHER, "keyup", "Down")
    tick = lobby.screen.world.tick
    wait(0.6)
    assert lobby.screen.world.tick == tick
    xdo("windowfocus", "--sync", ID, "key", "Return")
    assert (steering(lobby), lobby.screen.in_pause_menu) == ((0, 0), False)


def the_files_of_any_moment_continue():
    """They are all that a kill leaves."""
    lobby = launch(STARTER, home=(home := Home(STARTER)))
    press("Up", "Escape")
    window.on_update(4)
    lobby._autosave.wait()
    state = lobby.screen.session.state_hash()
    lobby = launch(STARTER, home=Home(STARTER, shutil.copytree(home.folder, home_folder() / "b")))
    assert {"Starter", "Continue"} <= set(texts())
    press("Return")
    assert lobby.screen.session.state_hash() == state, "and it waits for the player"
    home = Home(STARTER, shutil.copytree(home.folder, home_folder() / "c"))
    lobby = launch(STARTER, home=home, is_unattended=True)
    assert (lobby.in_menu, bool(lobby.runs)) == (False, True), "but a script is not asked"


def a_reload_takes_hold_and_the_ending_leads_on():
    lobby = launch(STARTER)
    press("Up")
    config = lobby.screen.config
    lobby.screen.session.swap_tables(replace(config, arena=config.arena.changed(config, seconds=1)))
    wait(2)
    assert {"Victory", "Kills", "Health left"} <= set(texts())
    press("Return")
    assert (lobby.screen.session.outcome, lobby.screen.world.tick) == (None, 0)


def a_watcher_sends_nothing_and_a_replay_winds():
    lobby = launch(STARTER, bot=lambda world, config: None)
    xdo("keydown", "a", "key", "f", "f", "f")
    wait(0.8)
    xdo("keyup", "a")
    assert (lobby.screen.world.commands, lobby.screen.clock.speed) == (0, 16)
    write_replay(path := home_folder() / "a.replay", lobby.screen.session)
    screen = seat(window, open_replay(path, STARTER.rules), watching=True).screen
    press("space", "Next")
    assert screen.world.tick == 300
    press("Prior")
    assert screen.world.tick == 0


def it_has_its_own_settings_and_title_in_any_language():
    launch(STARTER)
    change(window.ui, "language", "zh")
    assert words("window.title") == "Starter"
    assert [path.parent.name for path in home_folder().rglob("settings.toml")] == ["starter"]
    launch(pile.PRODUCT)
    assert SETTINGS.language == "en"


def a_turn_based_game_needs_only_compose():
    lobby = launch(pile.PRODUCT, home=(home := Home(pile.PRODUCT)))
    assert {"Small pile", "Large pile"} <= set(texts())
    press("Return")
    xdo(*to(840, 360), "click", 1)
    press("2")
    assert {"1 left", words("session.wrong_game")} <= set(texts())
    press("1", "F9")
    assert "Victory" in texts()
    press("m")
    lobby.watch(next(home.folder.glob("replays/*")))
    wait(0.6)
    press("space", "Prior")
    assert {"4 left", "Move 0"} <= set(texts())
    press("Next")
    assert {"1 left", "Move 1"} <= set(texts())


def a_missing_or_broken_screen_is_told():
    (home_folder() / "bad_view.py").write_text("\nimport no_such_module")
    for screen, told in ((None, "--headless"), ("bad_view:Screen", 'bad_view.py", line 2')):
        with pytest.MonkeyPatch.context() as patch, pytest.raises(SessionError, match=told):  # noqa: PT012
            patch.syspath_prepend(home_folder())
            _ = Sitting(
                replace(pile.PRODUCT, rules=None, screen=screen), False, 1, None, False
            ).window
    with pytest.raises(TypeError, match=r"Mine\.danger must be a property"):
        type("Mine", (Screen,), {"danger": lambda self: 1})


it_waits_for_a_key_and_steers_in_any_layout()
the_files_of_any_moment_continue()
a_reload_takes_hold_and_the_ending_leads_on()
a_watcher_sends_nothing_and_a_replay_winds()
it_has_its_own_settings_and_title_in_any_language()
a_turn_based_game_needs_only_compose()
a_missing_or_broken_screen_is_told()
