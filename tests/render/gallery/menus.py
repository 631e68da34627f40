"""The menu and its pages, and what the engine shows by itself."""

import tempfile
from pathlib import Path

from components.run.progress import Run
from config.engine.database import ConfigDB
from config.engine.debug import DebugConfigDB
from config.engine.mods.installed import InstalledMods
from ecs.storage.home import Home
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from render.engine.debug_layer import DebugLayer
from render.engine.lobby import Lobby, Player
from render.engine.table_errors import FailureScreen
from systems.games import new_run
from systems.product import PRODUCT
from tests.mods import write_mod
from tests.render.gallery import SHIPPED, window
from tests.render.gallery.staging import played_until, press, show, wait
from tests.render.harness.lobby import seat
from tests.systems.dice.table import Table


def front_pages():
    """The menu of a new player and of one with runs under way, and what opens over it."""
    with tempfile.TemporaryDirectory() as folder:
        home, mods = (
            Home(PRODUCT, Path(folder)),
            InstalledMods(PRODUCT.tables, Path(folder, "mods")),
        )
        database = ConfigDB(PRODUCT.tables, installed=mods)
        database.load_tables()
        driver = Driver(new_run(SHIPPED, "sweep", 1), None)
        player = Player(driver.adopt, home, database)
        lobby = window.showing = Lobby(PRODUCT, window.ui, driver, player, list)
        yield "menu-first"
        press("S KEY_4 KEY_2")
        yield "keypad"
        press("ENTER M")
        yield "files-no-mods"
        write_mod(mods.folder, "sturdy", {"hero": {"max_hp": 150}}, description="More health.")
        write_mod(mods.folder, "festival", starts="2999-01-01T12:00:00Z")
        write_mod(mods.folder, "wrong", {"hero": {"atk": 0}})
        lobby.update(1)
        yield "files-mods"
        lobby.notices.showing.clear()
        press("ESCAPE KEY_2")
        yield "loading"
        lobby.stop_loading()
        press("ENTER")
        lobby.update(0.1)
        lobby.to_menu()
        yield "menu-continue"
        press("KEY_2")
        yield "give-up"
        lobby.close()


def overlays():
    """What the engine shows by itself: a bot's bar, a debug run's mark, and errors in tables."""
    seat(window, Driver(Table(SHIPPED).session, bot_named("expert")), watching=True)
    yield "watching"
    with tempfile.TemporaryDirectory() as folder:
        wrong = write_mod(Path(folder), "wrong", {"hero": {"atk": 0, "max_hpp": 9}})
        database = DebugConfigDB(PRODUCT.tables, mods=[wrong])
        database.load_tables(collect_only=True)
    window.showing = FailureScreen(database.diagnostics, list)
    yield "files-errors"
    show(Table(SHIPPED).session)
    window.debug = DebugLayer(database, lambda: False)
    window.debug.serve(PRODUCT, window.showing.source, list)
    yield "files-debug"
    window.debug = None


def menus():
    with tempfile.TemporaryDirectory() as folder:
        home = Home(PRODUCT, Path(folder))
        ended = played_until("dice", lambda w: w.single(Run).outcome)
        home.finish(ended)
        show(ended, home)
        wait(3)
        yield "summary"
        pages = {"menu": "M", "talents": "T", "settings": "ESCAPE O", "history": "ESCAPE H"}
        for name, keys in pages.items():
            press(keys)
            yield name
        window.showing.watch(next(Path(folder).glob("replays/*")))
        window.showing.stop_loading()
        press("PAGEDOWN PAGEUP")
        yield "replay"
        show(ended, home, in_menu=True)
        press("G")
        for number in range(len(window.showing.menu._reference._chapters)):
            yield f"reference-{number}"
            press("TAB")
        press("ESCAPE L")
        yield "tutorials"
        for number in range(1, 4):
            show(ended, in_menu=True)  # with no profile, so every kit and step is open
            press(f"KEY_{number} TAB TAB")
            yield f"setting-out-{number}"
            press("ESCAPE")
            press(f"L KEY_{number}")
            window.showing.stop_loading()
            yield f"tutorial-{number}-start"
            press("ENTER")
            wait(1)
            while lessons := window.showing.menu._coach._lessons[1:]:
                yield f"tutorial-{number}-{lessons[0].name}"
                window.showing.menu._coach._lessons.remove(lessons[0])
