"""Saves restore a run, replays repeat it, and a fault in the code leaves a report."""

import os
import random
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.run.progress import Run
from config.schemas import Config
from ecs.errors import FileError, SessionError
from ecs.replay import REPLAY, read_replay, write_replay
from ecs.runs import open_replay, open_save
from ecs.saves import write_save
from ecs.session import UNLIMITED, Session
from ecs.storage.files import read_document, write_document
from headless.engine.crashes import reporting
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from systems.games import new_run
from systems.product import PRODUCT
from systems.run.seeking import seek_node
from tests import orchard
from tests.doctoring import places
from tests.runs import played, to_its_end
from tests.systems.run.trip import BRIEF_EXPEDITION

SHIPPED = Config.load()
SEEDS = int(os.environ.get("TESSERA_SEEDS", 1))


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("mode", SHIPPED.modes)
def test_a_run_restored_at_random_ticks_ends_as_the_unbroken_one(mode, seed, tmp_path):
    unbroken, session = played(new_run(SHIPPED, mode, seed)), new_run(SHIPPED, mode, seed)
    for tick in sorted(random.Random(seed).sample(range(unbroken.world.tick), 2)):
        assert played(session, ticks=tick - session.world.tick).world.tick == tick
        write_save(tmp_path / "save", session)
        session = open_save(tmp_path / "save", PRODUCT.rules)
    assert played(session).state_hash() == unbroken.state_hash()


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    path = tmp_path_factory.mktemp("replay") / "file"
    session = new_run(BRIEF_EXPEDITION, "expedition", 1)
    session.recording, driver = True, Driver(session, bot_named("expert"))
    while session.world.single(Run).nodes_cleared < 4:
        driver.advance(UNLIMITED)
    write_replay(path, session)
    return path, session.state_hash()


def test_a_replay_matches_twice_and_after_seeking_either_way(recorded):
    path, final = recorded
    for node in (0, 3):
        playback = to_its_end(open_replay(path, PRODUCT.rules))
        assert (playback.verified, playback.session.state_hash()) == (True, final)
        for target in (2, node):
            seek_node(playback, target)
            assert playback.session.world.single(Run).nodes_cleared == target
        assert (to_its_end(playback).verified, playback.session.state_hash()) == (True, final)


@given(st.data(), st.sampled_from([None, -1, 0, 3, 2**63, 1e308, "", "x", [], [[9, 9]], {}]))
def test_a_doctored_replay_is_refused_or_plays_to_its_end(recorded, data, value):
    body, path = read_document(recorded[0], REPLAY), recorded[0].with_name("doctored")
    holder = data.draw(st.sampled_from(body["journal"]))
    *steps, last = data.draw(st.sampled_from([place for place, _ in places(holder)]))
    for step in steps:
        holder = holder[step]
    holder[last] = deepcopy(value)
    path.unlink(missing_ok=True)
    write_document(path, REPLAY, body)
    with suppress(FileError):
        assert to_its_end(open_replay(path, PRODUCT.rules)).finished


def test_an_unexpected_error_leaves_a_replay_that_leads_to_it(home):
    def faulty(world, tables):
        return 1 / (700 - world.tick)

    game = replace(orchard.ORCHARD, systems=(*orchard.ORCHARD.systems, faulty))
    rules = replace(orchard.RULES, games=(game,))
    session = Session(rules, orchard.Tables(), 1)
    with pytest.raises(SessionError, match="crashes"), reporting(Driver(session, None)):
        [session.step() for _ in range(999)]
    [folder] = (home / "crashes").iterdir()
    assert "in faulty" in (folder / "traceback.txt").read_text()
    with pytest.raises(ZeroDivisionError):
        to_its_end(read_replay(folder / "crash.replay", rules))
