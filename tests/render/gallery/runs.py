"""The screens of each mode's run: maps, battles, visits and endings."""

import tempfile
from dataclasses import replace
from pathlib import Path

from components.defense.battle import Base
from components.defense.enemies import Enemy
from components.dice.mini_games import Heist, SlapDown
from components.dice.table import CharmOffer
from components.run.hero import Vitals
from components.run.inventory import Part, Purse
from components.run.progress import Chronicle, Run
from components.run.visits import Event, Shop, Spoils
from config.engine.player.words import words
from ecs.game import Outcome
from ecs.session import Session
from ecs.storage.home import Home
from ecs.world import ROOT
from headless.engine.driver import Driver
from render.engine.clock import SPEEDS
from systems.defense.towers.armoury import form_of
from systems.games import new_run
from systems.product import PRODUCT
from systems.profile import PastRun
from systems.run.events import ChooseOption
from systems.run.relics import gain_relic
from systems.run.shop import open_shop
from systems.run.stages import stage_of
from systems.sweep.combat.settlement import EndRound
from tests.render.defense import build_screens, foe_screens
from tests.render.gallery import SHIPPED, window
from tests.render.gallery.staging import cleared, played_until, press, show, wait
from tests.render.harness import hands
from tests.render.harness.lobby import seat
from tests.systems.run.trip import BRIEF_EXPEDITION, landmarks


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
