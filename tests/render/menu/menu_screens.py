"""Run by a test: the menu over runs under way, tips, endings, a long history and mistakes."""

import cProfile
import logging
import pstats
import tracemalloc

from components.run.progress import Run
from config.engine.player.settings import SETTINGS
from ecs.game import Outcome
from ecs.replay import write_replay
from ecs.runs import open_replay
from ecs.storage.home import Home, home_folder
from headless.engine.driver import Driver
from render.engine.launch import open_window
from systems.defense.waves.calling import CallWave
from systems.games import new_run
from systems.product import PRODUCT
from systems.run.nodes import EnterNode
from tests.ecs.copies import SHIPPED, Copy
from tests.systems.defense.arena import Arena, tables, wave
from tests.systems.past_runs import long_history

window = open_window(PRODUCT, on_screen=False)

from render.engine.settings import load_settings  # noqa: E402
from tests.render.harness.hands import click, press  # noqa: E402
from tests.render.harness.lobby import seat  # noqa: E402

CONTINUE = {"defense": (80, 558), "dice": (590, 558)}
GIVE_UP, NEXT_RUN = (540, 400), (730, 421)


def open_menu():
    driver = Driver(new_run(SHIPPED, "defense", 0), None)
    driver.session.recording = True
    seat(window, driver, in_menu=True, home=Home(PRODUCT))
    return driver


def in_play(driver):
    window.showing.stop_loading()
    window.on_update(0.1)
    world = driver.session.world
    return world.single(Run).mode, world.rng.master_seed, world.tick


def cards():
    battle = Copy().start("defense", 5).play(30).close().session.world.tick
    for seed in (6, 7):
        Copy().start("dice", seed).play(2).close()
    driver = open_menu()
    click(window, *CONTINUE["defense"])
    assert in_play(driver) == ("defense", 5, battle), "a battle comes back paused"
    press(window, "ESCAPE", "M")
    click(window, *NEXT_RUN)
    click(window, *CONTINUE["dice"])
    assert in_play(driver) == ("dice", 6, 1)
    press(window, "ESCAPE", "M", "KEY_2")
    assert in_play(driver)[0] == "sweep", "another mode starts with no question"
    press(window, "ESCAPE", "M", "KEY_1", "ESCAPE")
    assert ("defense", 5) in Copy().offered
    press(window, "KEY_1")
    click(window, *GIVE_UP)
    assert in_play(driver)[::2] == ("defense", 0)
    window.showing.close()
    assert sorted(Copy().offered) == [("dice", 6), ("dice", 7)]


def tip_after(seconds):
    """The topic of the tip that then shows."""
    for _ in range(round(seconds * 4)):
        window.on_update(0.25)
        window.compose()
    tip = window.showing.menu._tips._tip
    return tip.topic.name if tip else None


def open_battle(**options):
    arena = Arena(waves=[wave(60)], battle={"base_health": 1000})
    arena.send(CallWave())
    seat(window, Driver(arena.session, None), home=Home(PRODUCT), **options)
    return arena


def tips_come_once_and_are_in_nobodys_way():
    open_battle(watching=True)
    assert tip_after(2) is None
    SETTINGS.hide_tips = True
    open_battle()
    assert tip_after(2) is None
    SETTINGS.reset()
    arena = open_battle()
    assert (tip_after(2), arena.world.tick) == ("enemy.plain", 8 * 3), "and the battle goes on"
    *controls, tip = window.ui.areas(answering=True)
    assert not any(map(tip.overlaps, controls))
    assert tip_after(10) is None, "it goes by itself"
    window.showing.close()
    assert Home(PRODUCT).profile.met == ["enemy.plain"]
    open_battle()
    assert tip_after(2) is None
    press(window, "ESCAPE", "M", "L", "R", "ESCAPE", "ENTER", "SPACE")
    assert tip_after(2) == "enemy.plain", "after a reset"
    press(window, "F1")
    assert tip_after(2) is None
    window.showing.close()


def an_ending_leads_to_the_same_seed_or_a_new_one():
    for letter, is_same in (("S", True), ("N", False)):
        driver = Driver(new_run(SHIPPED, "sweep", 5, difficulty="hard", ladder=2), None)
        driver.session.world.single(Run).outcome = Outcome.LOST
        seat(window, driver)
        press(window, letter)
        run = driver.session.world.single(Run)
        assert (run.outcome, run.mode, run.difficulty, run.ladder) == (None, "sweep", "hard", 2)
        assert (in_play(driver)[1] == 5) is is_same


def a_replay_skips_the_wait_for_the_first_wave():
    session = new_run(tables(), "plain", 1)
    session.recording = True
    session.send(EnterNode())
    session.advance(30 * 30)
    session.send(CallWave())
    session.advance(300)
    write_replay(path := home_folder() / "wait.replay", session)
    world = seat(window, open_replay(path, PRODUCT.rules), watching=True).screen.world
    for _ in range(40):
        window.on_update(0.1)
    assert 900 < world.tick < 900 + 4 * 30, "half a minute of waiting, and then at its own pace"


def history_frame(runs):
    """The calls that a frame makes, and the most memory that it takes."""
    long_history(home_folder(), runs)
    open_menu()
    press(window, "H")
    window.compose()
    tracemalloc.start()
    with cProfile.Profile() as profile:
        window.compose()
    memory = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return pstats.Stats(profile).total_calls, memory


def mistaken_settings():
    (home_folder() / "settings.toml").write_text("reduced_motion = True")
    load_settings(PRODUCT)
    open_menu()
    [notice] = window.showing.notices.showing
    assert "settings.toml, line 1" in notice


cards()
tips_come_once_and_are_in_nobodys_way()
an_ending_leads_to_the_same_seed_or_a_new_one()
a_replay_skips_the_wait_for_the_first_wave()
for few, many in zip(history_frame(10), history_frame(10_000), strict=True):
    assert many < few * 1.2, (few, many)
logging.disable()  # the mistake goes to the terminal too
mistaken_settings()
