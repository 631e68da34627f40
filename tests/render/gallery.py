"""Draws every screen in each language, and prints any text that is cut short or untranslated.

With a folder, it also saves them there, at two sizes. With `--manual`, only the manual's pictures.
"""

import re
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from components.defense.battle import Base
from components.defense.enemies import Enemy
from components.dice.mini_games import Heist, SlapDown
from components.dice.table import CharmOffer, Rival
from components.run.hero import Vitals
from components.run.inventory import Part, Purse
from components.run.progress import Chronicle, Run
from components.run.visits import Event, Shop, Spoils
from config.engine.database import ConfigDB
from config.engine.debug import DebugConfigDB
from config.engine.mods.installed import InstalledMods
from config.engine.player.settings import SETTINGS
from config.engine.player.words import words
from config.schemas import Config
from ecs.game import Outcome
from ecs.session import Session
from ecs.storage.home import Home
from ecs.world import ROOT
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from render.engine.clock import SPEEDS
from render.engine.launch import open_window
from systems.defense.towers.armoury import form_of
from systems.dice.mini_games.heist import LeaveHeist, OpenDoor
from systems.dice.mini_games.slap_down import Aim, StopNeedle
from systems.games import new_run
from systems.product import PRODUCT
from systems.profile import PastRun
from systems.run.events import ChooseOption
from systems.run.nodes import EnterNode
from systems.run.relics import gain_relic
from systems.run.shop import open_shop
from systems.run.stages import stage_of
from systems.sweep.combat.settlement import EndRound
from tests.mods import write_mod
from tests.systems.dice.table import CLOVERS, Table, changed, only
from tests.systems.run.trip import BRIEF_EXPEDITION, landmarks

SHIPPED = Config.load()
SHIPPED_DATA = SHIPPED.to_data()
IN_THE_MANUAL = ("battle", "workshop", "sweep", "dice", "expedition")
ENGLISH = re.compile(r"(?<![-\w])(?!English|Tessera)[A-Za-z][a-z]{3}", re.ASCII)
window = open_window(PRODUCT, on_screen=False)
SETTINGS.reset()

# These import arcade, which must wait until `open_window` has found whether there is a display.
from render.engine.debug_layer import DebugLayer  # noqa: E402
from render.engine.drawing.canvas import Canvas  # noqa: E402
from render.engine.lobby import Lobby, Player  # noqa: E402
from render.engine.table_errors import FailureScreen  # noqa: E402
from tests.render.defense import build_screens, foe_screens  # noqa: E402
from tests.render.harness import hands  # noqa: E402
from tests.render.harness.lobby import seat  # noqa: E402


def press(names):
    hands.press(window, *names.split())


def show(session, home=None, in_menu=False):
    driver = Driver(session, None)
    seat(window, driver, in_menu=in_menu, home=home)
    window.on_update(0.001)
    while window.showing._loading:  # a kernel that was not in the cache
        window.on_update(0.001)


def played_until(mode, has_come, seed=1):
    driver = Driver(new_run(SHIPPED, mode, seed), bot_named("expert"))
    driver.session.recording = True
    while not has_come(driver.session.world):
        assert driver.advance()
    return driver.session


def cleared(world):
    return world.single(Run).nodes_cleared


def games():
    """Each generator here yields a screen's name once it is showing."""
    show(played_until("defense", lambda w: cleared(w) == 4 and stage_of(w) == "map"))
    yield "route"
    press("W")
    yield "workshop"
    show(played_until("defense", lambda w: cleared(w) > 5 and w.game == "defense" and busy(w)))
    for _ in range(45):
        window.on_update(1 / 60)
    yield "battle"
    press("ESCAPE")
    yield "pause"
    show(played_until("sweep", lambda w: w.game == "sweep" and w.tick > 150))
    yield "sweep"
    press("ESCAPE")
    yield "sweep-pause"
    show(new_run(SHIPPED, "dice", 1))
    yield "deal"
    asides = Heist, SlapDown, CharmOffer
    show(played_until("dice", lambda w: w.tick > 600 and not any(map(w.has, asides))))
    yield "dice"
    press("ESCAPE")
    yield "dice-pause"
    for kind in asides:
        show(played_until("dice", lambda w, kind=kind: w.has(kind)))
        yield kind.__name__.lower()
    show(played_until("expedition", lambda w: cleared(w) == 3 and stage_of(w) == "map"))
    yield "expedition"


def builds():
    """Sweep's run with many relics, and what a first loss and a first win open."""
    session = new_run(SHIPPED, "sweep", 1, kit=SHIPPED.modes["sweep"].kits[-1], ladder=1)
    world, offered = session.world, [row.key for row in SHIPPED.relic.values() if row.pool]
    for name in offered[:12]:
        gain_relic(world, SHIPPED, name)
    show(session)
    yield "sweep-map"
    world.single(Chronicle).notes.append(SHIPPED.event["altar"].display_name)
    open_shop(world, SHIPPED)
    yield "sweep-shop"
    world.remove(ROOT, Shop)
    world.put(Event("altar"))
    yield "sweep-event"
    session.send(ChooseOption(1))
    yield "sweep-offer"
    with tempfile.TemporaryDirectory() as folder:
        home = Home(PRODUCT, Path(folder))
        session = played_until("sweep", lambda w: w.in_node)
        session.world.single(Vitals).hp = 1
        show(session, home)
        while not session.outcome:
            session.send(EndRound())
        wait(6)
        assert window.showing.credit
        yield "first-unlocks"
        press("L")
        yield "sweep-mines"
        with home.changing() as profile:
            profile.history.append(PastRun("sweep", "normal", 1, Outcome.WON, 24, 1, 1, "", ""))
        show(new_run(SHIPPED, "sweep", 1), home, in_menu=True)
        press("U")
        yield "unlocks"
        press("ESCAPE KEY_2 KEY_2 TAB")
        yield "setting-out"
        press("ENTER")
        run = window.showing.screen.world.single(Run)
        assert (run.kit, run.ladder) == (SHIPPED.modes["sweep"].kits[1], 1)
        assert run.locked == tuple(home.profile.terms(SHIPPED)["locked"])


def endings():
    """Summaries, with a run stopped midway and called won, and then lost."""
    for mode, nodes in (("defense", 1), ("sweep", 7)):
        session = played_until(mode, lambda w, nodes=nodes: w.in_node and cleared(w) >= nodes)
        show(session)
        if mode == "sweep":
            wait(1)
            yield "sweep-boss"
            press("H")
            yield "sweep-hint"
        for outcome in (Outcome.WON, Outcome.LOST):
            world = session.world
            world.single(Run).outcome = outcome
            if outcome is Outcome.LOST and mode == "sweep":
                world.single(Vitals).hp = 0
            elif outcome is Outcome.LOST:
                world.single(Base).health = 0
            wait(1.5)
            yield f"ending-{mode}-{outcome}"


def tips():
    """The first tip of each of these screens."""
    for name, mode, has_come in (
        ("map", "expedition", lambda w: True),
        ("battle", "defense", lambda w: w.in_node and len(w.pool(Enemy)) > 3),
        ("fight", "sweep", lambda w: w.in_node and cleared(w) > 2),
        ("heist", "dice", lambda w: w.has(Heist)),
    ):
        with tempfile.TemporaryDirectory() as folder:
            show(played_until(mode, has_come), Home(PRODUCT, Path(folder)))
            wait(1.2)
            yield f"tip-{name}"
            window.showing.close()


def wait(seconds):
    for _ in range(round(seconds * 10)):
        window.on_update(0.1)


def foes():
    """A boss with two affixes, from the map to its first warning."""
    session = foe_screens.facing(
        foe_screens.before_the_boss(SHIPPED), "ash_bell", ("swift", "plated")
    )
    show(session)
    yield "boss-ahead"
    boss = foe_screens.play_to_arrival(session)
    show(session)
    for _ in range(5):
        window.on_update(0.1)
    yield "boss-arrives"
    bosses = window.showing.screen._view._bosses
    assert bosses.is_arriving
    hands.click(window, 400, 670)
    assert not bosses.is_arriving
    while not foe_screens.is_warning(session.world, boss):
        assert session.world.in_node
        window.on_update(0.1)
    yield "boss-warns"


def visits():
    """An event and its outcome, and each page of a Defense shop with a job on the anvil."""
    session = new_run(SHIPPED, "defense", 1)
    world = session.world
    world.single(Purse).gold = 900
    world.single(Chronicle).notes.append(SHIPPED.event["thunderhead"].display_name)
    world.put(Event("thunderhead"))
    show(session)
    yield "event"
    session.send(ChooseOption(1))
    yield "event-outcome"
    for kind in (Event, Spoils):
        world.remove(ROOT, kind)
    for entity, part in world.query(Part)[:3]:
        world.add(entity, replace(part, quality=4, tags=("crit", "shatter"), durability=entity - 1))
        world.spawn(replace(part, quality=4, tags=("execution",)))
    open_shop(world, SHIPPED)
    yield "shop"
    if any(offer.good.table == "relic" for offer in world.single(Shop).shelf):
        press("TAB")
        yield "shop-relics"
    for craft in SHIPPED.modes["defense"].shop_crafts:
        press("TAB")
        for _ in range(2):
            hands.click(window, 60, 200)
        yield f"shop-{craft}"
    press("W")
    hands.click(window, 60, 520)
    yield "workshop-swap"


def tower_builds():
    """Defense's workshop with a mastery, and a tower that takes its second fork by the keys."""
    show(session := build_screens.with_a_build(SHIPPED))
    press("W")
    yield "masteries"
    cell = build_screens.with_every_form(session)
    show(session)
    controls = window.showing.screen._view.controls
    controls.use(window.ui, cell)
    yield "forks"
    press("I")
    assert form_of(SHIPPED, controls.tower).fork == 1


def busy(world):
    return len(world.pool(Enemy)) > 24


def expedition():
    seen = set()
    for (kind, stage, theme), snapshot in landmarks().items():
        name = (
            f"{theme if kind in ('battle', 'elite', 'boss') else kind}"
            if stage == "game"
            else stage
        )
        if name not in seen:
            seen.add(name)
            show(Session(PRODUCT.rules, BRIEF_EXPEDITION, snapshot))
            yield f"expedition-{name}"
            if name == "shop":
                press("S")
                yield "expedition-sale"
                press("ESCAPE W A")
                yield "expedition-accessories"
    battles = (each for place, each in landmarks().items() if place[:2] == ("battle", "game"))
    session = Session(PRODUCT.rules, BRIEF_EXPEDITION, [*battles][-1])
    seat(window, Driver(session, None), watching=True)
    yield "expedition-watched"
    assert tooltips().count(words("clock.speed_tip")) == len(SPEEDS)
    for entity, part in session.world.query(Part):
        session.world.add(entity, replace(part, durability=1))
    show(session)
    session.world.single(Run).outcome = Outcome.WON
    wait(1.5)
    yield "ending-expedition"
    assert words("loadout_tip.last") not in tooltips()


def tooltips():
    window.compose()
    return [each.tip for each in window.ui._hotspots]


def fights():
    """Sweep's boards: a fresh one, a large one with every ground, and a round being settled."""
    session = new_run(SHIPPED, "sweep", 2)
    session.send(EnterNode())
    show(session)
    yield "sweep-first"
    board = {"board_width": 30, "board_height": 30, "fog_region_count": 2, "fog_target_ratio": 0.08}
    for ground in ("lava", "ice"):
        board |= {f"{ground}_region_count": 2, f"{ground}_target_ratio": 0.12}
    plans = changed_rows("board_gen", board_biome=["cavern"], max_gen_attempts=2, **board)
    foes = changed_rows("enemy", unit_count=3, unit_count_max=None)
    config = SHIPPED.replacing(plans | foes | changed_rows("variation", unlock_level=1))
    session = new_run(config, "sweep", 1)
    session.send(EnterNode())
    show(session)
    yield "sweep-large"
    press("E")
    wait(1)
    yield "sweep-settling"


def changed_rows(table, **fields):
    return {table: {"rows": [row | fields for row in SHIPPED_DATA[table]["rows"]]}}


def dice_tables():
    """The side panel's tabs, a win, a raid, Lucky Dice and the ends of its games, and a loss."""
    table = Table(SHIPPED)
    show(table.session)
    yield "dice-pays"
    press("T")
    table.world.single(Rival).raid_in = 3
    yield "dice-raid"
    table.roll(6, 6)
    press("T")
    wait(1.1)
    yield "dice-coins"
    for result in ("rocket", "thief"):
        table = Table(changed(SHIPPED, lucky_result=only(result)))
        show(table.session)
        table.roll(*CLOVERS)
        wait(4)
        if result == "rocket":
            yield "lucky-dice"
        wait(2)
        for number in range(3):
            table.send(Aim(number) if result == "rocket" else OpenDoor(number))
            wait(0.2 * number + 0.2)
            table.send(StopNeedle())
        table.send(LeaveHeist())
        wait(1)
        yield f"{result}-over"
    table = Table(SHIPPED)
    table.wallet.rolls = 1
    show(table.session)
    table.roll(2, 4)
    wait(4)
    yield "ending-dice-lost"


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


SCREENS = games, foes, builds, tower_builds, visits, endings, tips, expedition, menus
SCREENS += fights, dice_tables, front_pages, overlays


def faults(name=""):
    """The text that is cut short or untranslated in the screen that is showing.

    A screen whose name begins with "files" quotes paths, mods or errors, which are in English.
    """
    found, draw = set(), Canvas.text
    window.ui.memos.clear()

    def checked(canvas, text, area, style=None, *rest, **named):
        rest = (style, *rest) if style else rest
        if text and style and canvas.width_of(text, style) > area.width + 0.5:
            found.add(f"cut short: {text}")
        if SETTINGS.language != "en" and ENGLISH.search(text) and not name.startswith("files"):
            found.add(f"untranslated: {text}")
        return draw(canvas, text, area, *rest, **named)

    Canvas.text = checked
    window.compose()
    Canvas.text = draw
    return sorted(found)


def main(folder=None, only_the_manual=None):
    if only_the_manual:
        for name in (each for each in games() if each in IN_THE_MANUAL):
            window.save_screenshot(Path(folder) / f"{name}.png")
        return
    for size in [(1280, 720), (1920, 1080)][: 2 if folder else 1]:
        window.set_size(*size)
        window.flip()
        window.dispatch_events()
        for name in (name for screens in SCREENS for name in screens()):
            for SETTINGS.language in ("zh", "en"):
                for fault in faults(name):
                    print(f"{name}: {fault}")
                if folder:
                    window.save_screenshot(
                        Path(folder) / f"{size[1]}-{SETTINGS.language}-{name}.png"
                    )
            window.on_draw()


if __name__ == "__main__":
    main(*sys.argv[1:])
