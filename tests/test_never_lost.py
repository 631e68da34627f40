"""A run outlasts kills, damage, full disks, other copies of the game, and faults in the code."""

import errno
import json
import os
import random
import sys
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace

import pytest
from filelock import FileLock
from hypothesis import given, settings
from hypothesis import strategies as st

from components.run.progress import Run
from config.loader import load_config
from ecs.errors import FileError, SessionError
from ecs.files import read_document, write_document
from ecs.replay import REPLAY, read_replay, write_replay
from ecs.saves import write_save
from ecs.session import Session
from headless.bots import bot_named
from headless.crashes import reporting
from headless.driver import Driver
from systems.autosave import Autosave
from systems.games import new_run, read_run_replay, read_run_save, seek_node
from tests import orchard
from tests.doctoring import places
from tests.processes import run
from tests.systems.run.trip import BRIEF_EXPEDITION

SHIPPED = load_config()
SEEDS = int(os.environ.get("TESSERA_SEEDS", 1))
EXAMPLES = int(os.environ.get("TESSERA_EXAMPLES", 30))


def played(session, steps=10**9):
    driver = Driver(session, bot_named("expert"))
    for _ in range(steps):
        if not driver.advance():
            break
    return session


def to_its_end(playback):
    while playback.advance():
        pass
    return playback


@pytest.fixture
def saved(tmp_path):
    """A save, and the one before it. Gives the hashes of both."""
    autosave, session, hashes = Autosave(tmp_path), new_run(SHIPPED, "dice", 1), []
    for _ in range(2):
        autosave.keep(played(session, 9))
        hashes.append(session.state_hash())
    autosave.release()
    return tmp_path / "saves/auto-1.save", *hashes


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_200_kills_while_saving_each_leave_a_save_that_loads(tmp_path):
    done = run(sys.executable, "-m", "tests.kills", tmp_path, 200)
    assert done.returncode == 0, done.stderr
    different_saves, *files = done.stdout.split()
    assert int(different_saves) > 1
    assert set(files) - {"auto-1.lock"} == {"auto-1.save", "auto-1.save.bak"}


def test_a_damaged_save_gives_way_to_the_one_before_and_is_kept(saved, tmp_path):
    path, earlier, _ = saved
    path.write_bytes(damaged := path.read_bytes()[:-9])
    autosave = Autosave(tmp_path)
    assert autosave.resume().state_hash() == earlier
    assert "auto-1.save.damaged-1" in autosave.trouble
    assert path.with_name("auto-1.save.damaged-1").read_bytes() == damaged


def test_a_newer_save_is_neither_opened_nor_written_over(saved, tmp_path):
    path, autosave = saved[0], Autosave(tmp_path)
    path.write_text(newer := json.dumps({"format": "tessera.save", "version": 99}))
    assert autosave.resume() is None
    assert "upgrade" in autosave.trouble
    autosave.keep(played(new_run(SHIPPED, "dice", 2), 3))
    assert (path.read_text(), path.with_name("auto-2.save").exists()) == (newer, True)


def test_a_full_disk_is_reported_and_keeps_the_old_save(saved, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path, _, latest = saved
    autosave = Autosave(tmp_path)
    session = autosave.resume()
    monkeypatch.setattr(os, "fsync", full)
    autosave.keep(played(session, 5))
    assert "no space left" in autosave.trouble
    assert read_run_save(path).state_hash() == latest


def test_a_run_in_a_read_only_folder_goes_on_and_says_that_it_is_not_saved(saved, monkeypatch):
    def read_only(lock):
        """Permissions would not stop root, as whom the tests may run."""
        raise OSError(errno.EROFS, "Read-only file system", lock.lock_file)

    path, _, latest = saved
    monkeypatch.setattr(FileLock, "acquire", read_only)
    autosave = Autosave(path.parents[1])
    session = autosave.resume()
    assert (session.state_hash(), "nothing will be saved" in autosave.trouble) == (latest, True)
    autosave.keep(played(session, 5))
    assert autosave.trouble.endswith("auto-1.lock: read-only file system")
    assert read_run_save(path).state_hash() == latest


def test_a_second_copy_leaves_the_run_of_the_first_alone(saved, tmp_path):
    first, second = Autosave(tmp_path), Autosave(tmp_path)
    assert (first.resume().state_hash(), second.resume()) == (saved[2], None)
    second.keep(played(new_run(SHIPPED, "dice", 2), 3))
    assert read_run_save(saved[0]).state_hash() == saved[2]
    assert read_run_save(tmp_path / "saves/auto-2.save").world.rng.master_seed == 2


def test_a_continued_run_has_one_whole_replay_and_leaves_no_save(tmp_path):
    autosave, session = Autosave(tmp_path), new_run(SHIPPED, "dice", 1)
    session.recording = True
    autosave.keep(played(session, 40), with_replay=True)
    autosave.release()
    autosave.keep(continued := played(autosave.resume()))
    write_replay(tmp_path / "whole", continued)
    playback = read_run_replay(tmp_path / "whole")
    assert playback.session.world.tick == 0
    assert to_its_end(playback).verified
    assert list(tmp_path.glob("saves/*.save*")) == []


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("mode", SHIPPED.modes)
def test_a_run_restored_at_random_ticks_ends_as_the_unbroken_one(mode, seed, tmp_path):
    unbroken, session = played(new_run(SHIPPED, mode, seed)), new_run(SHIPPED, mode, seed)
    for tick in sorted(random.Random(seed).sample(range(unbroken.world.tick), 2)):
        driver = Driver(session, bot_named("expert"))
        while session.world.tick < tick:
            assert driver.advance()
        write_save(tmp_path / "save", session)
        session = read_run_save(tmp_path / "save")
    assert played(session).state_hash() == unbroken.state_hash()


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    path, session = (
        tmp_path_factory.mktemp("replay") / "file",
        new_run(BRIEF_EXPEDITION, "expedition", 1),
    )
    session.recording, driver = True, Driver(session, bot_named("expert"))
    while session.world.single(Run).nodes_cleared < 4:
        driver.advance()
    write_replay(path, session)
    return path, session.state_hash()


def test_a_replay_matches_twice_and_after_seeking_either_way(recorded):
    path, final = recorded
    for node in (0, 3):
        playback = to_its_end(read_run_replay(path))
        assert (playback.verified, playback.session.state_hash()) == (True, final)
        for target in (2, node):
            seek_node(playback, target)
            assert playback.session.world.single(Run).nodes_cleared == target
        assert (to_its_end(playback).verified, playback.session.state_hash()) == (True, final)


@settings(max_examples=EXAMPLES)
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
        assert to_its_end(read_run_replay(path)).finished


def test_an_unexpected_error_leaves_a_replay_that_leads_to_it(tmp_path, monkeypatch):
    def faulty(world, tables):
        return 1 / (700 - world.tick)

    monkeypatch.setenv("TESSERA_HOME", str(tmp_path))
    game = replace(orchard.ORCHARD, systems=(*orchard.ORCHARD.systems, faulty))
    rules = replace(orchard.RULES, games=(game,))
    session = Session(rules, orchard.Tables(), 1)
    with pytest.raises(SessionError, match="crashes"), reporting(Driver(session, None)):
        [session.step() for _ in range(999)]
    [folder] = (tmp_path / "crashes").iterdir()
    assert "in faulty" in (folder / "traceback.txt").read_text()
    with pytest.raises(ZeroDivisionError):
        to_its_end(read_replay(folder / "crash.replay", rules))
