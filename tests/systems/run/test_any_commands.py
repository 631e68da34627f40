"""Whole runs of random commands, legal or not, on the shipped parts, tags, events and shop."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.defense.towers import Tower
from components.run.inventory import Fitted, Part, Purse
from components.run.progress import Run
from components.run.visits import Shop, Spoils
from ecs.session import Session
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from systems.defense.towers.building import PlaceTower, SellTower, UpgradeTower
from systems.defense.waves.calling import CallWave
from systems.games import new_run
from systems.product import PRODUCT
from systems.run.events import ChooseOption
from systems.run.nodes import EnterNode, LeaveNode
from systems.run.shop import Buy
from systems.run.spoils import TakePart
from systems.run.stages import Stage, stage_of
from systems.run.starting import StartRun
from systems.run.workshop import FitPart, RemovePart, SetCarried, TakeApart
from tests.doctoring import is_refused_or_plays_on
from tests.systems.run.brief_battles import CONFIG, with_brief_battles

RUINOUS = with_brief_battles(wear=150)


def any_command(chance, world):
    ids = [0, -1, 10**30, *(e for e, _ in world.query(Part)), *world.pool(Tower)["id"].tolist()]
    entity, place = chance.choice(ids), chance.randint(-1, 4)
    fighting = [PlaceTower(place % 2, (chance.randint(-1, 20), 0)), CallWave()]
    if stage_of(world) is Stage.GAME and chance.random() < 0.7:
        return chance.choice(fighting)
    return chance.choice(
        [
            *fighting,
            *[UpgradeTower(entity), SellTower(entity), StartRun("defense"), LeaveNode()],
            *[EnterNode(), Buy(place), TakePart(place), FitPart(entity, place)] * 2,
            *[RemovePart(entity), TakeApart(place), SetCarried(place, chance.random() < 0.7)],
            *[ChooseOption(place % 3, tuple(chance.choices(ids, k=n))) for n in (0, 0, 1, 2)],
        ]
    )


def owned(world):
    """The parts by id, leaving out their durability, which is all that may change in one."""
    return {entity: replace(part, durability=0) for entity, part in world.query(Part)}


def due(world, command, stage_before):
    """The parts that an accepted command or a tick should have brought."""
    if isinstance(command, Buy):
        return [world.single(Shop).wares[command.ware].part]
    if isinstance(command, TakePart):
        return [world.single(Spoils).choices[command.choice]]
    if stage_of(world) is Stage.SPOILS and stage_before is not Stage.SPOILS:
        return world.single(Spoils).parts + world.single(Spoils).drops
    return []


def step(session, command):
    """Send a command, or with None let time pass, and check all that must hold."""
    world = session.world
    parts, stage = owned(world), stage_of(world)
    if command is None:
        for _ in range(20):
            if stage_of(world) is Stage.GAME:
                session.step()
    else:
        before = session.snapshot(), len(session.journal)
        if session.send(command):
            assert (session.snapshot(), len(session.journal)) == before
            return False
    now, paid = owned(world), command.parts if isinstance(command, ChooseOption) else ()
    assert {e: now[e] for e in now if e in parts} == {e: parts[e] for e in parts if e not in paid}
    gained = Counter(replace(part, durability=0) for part in due(world, command, stage))
    assert Counter(now[e] for e in now if e not in parts) == gained
    sockets = [(fitted.bench, part.slot) for _, part, fitted in world.query(Part, Fitted)]
    assert len(set(sockets)) == len(sockets)
    assert world.single(Purse).gold >= 0
    assert all(part.durability >= 0 for _, part in world.query(Part))
    return True


def has_a_way_on(session):
    """Whether, in a copy, the casual bot comes to a battle, a further node or an end."""
    copy = Session(PRODUCT.rules, session.config, session.snapshot())
    world, driver = copy.world, Driver(copy, bot_named("casual"))
    node = world.single(Run).nodes_cleared
    for _ in range(100):
        if stage_of(world) in (Stage.GAME, Stage.OVER) or world.single(Run).nodes_cleared > node:
            return True
        driver.advance()
    return False


def test_random_commands_keep_every_promise_through_whole_runs():
    endings, accepted = Counter(), Counter()
    for seed in range(12):
        config = CONFIG if seed % 3 else RUINOUS
        chance, session = random.Random(seed), new_run(config, "defense", seed)
        world = session.world
        for _ in range(5000):
            stage = stage_of(world)
            if stage is Stage.OVER:
                break
            mends = stage is Stage.MAP and chance.random() < 0.3
            command = bot_named("casual")(world, config) if mends else any_command(chance, world)
            if step(session, command):
                accepted[type(command)] += 1
                assert stage_of(world) is Stage.GAME or has_a_way_on(session)
            step(session, None)
        endings[world.single(Run).outcome, world.single(Run).stranded] += 1
        assert not step(session, any_command(chance, world))
    assert endings.keys() == {("won", False), ("lost", False), ("lost", True)}
    assert accepted.keys() >= {
        *(FitPart, RemovePart, TakeApart, SetCarried, Buy, TakePart, ChooseOption, LeaveNode)
    }


@pytest.fixture(scope="module")
def stops():
    """A snapshot at each stage between battles, and one after an event's choice."""
    driver, found = Driver(new_run(CONFIG, "defense", 2), bot_named("casual")), {}
    world = driver.session.world
    while driver.advance():
        if stage_of(world) is not Stage.GAME:
            found[stage_of(world), world.single(Run).nodes_cleared == 2] = driver.session.snapshot()
    assert found.keys() >= {(Stage.SPOILS, True), (Stage.SPOILS, False), (Stage.SHOP, False)}
    return list(found.values())


@settings(max_examples=150)
@given(st.data(), st.sampled_from([-1, 0, 1, 3, 7, 2**53, "x", "base", None, [], True]))
def test_a_save_with_any_one_value_changed_is_refused_or_can_be_finished(stops, data, value):
    snapshot = data.draw(st.sampled_from(stops))
    assert is_refused_or_plays_on(CONFIG, snapshot, data, value, "casual", 300)
