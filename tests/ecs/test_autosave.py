"""A run outlasts kills, damage, full disks, a spoilt profile and other copies of the game."""

import errno
import json
import os
import shutil
import sys
import threading

import pytest
from filelock import FileLock, Timeout

from ecs.runs import open_replay, open_save
from ecs.saves import write_save
from ecs.storage import home as home_module
from ecs.storage import slot as slot_module
from ecs.storage.autosave import EVERY_SECONDS
from ecs.storage.home import Home
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from systems.dice.roll.throwing import Roll
from systems.games import new_run
from systems.product import PRODUCT
from tests.ecs.copies import SHIPPED, Copy
from tests.pinned import PIN
from tests.processes import module
from tests.runs import played, to_its_end


def full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def seeds_credited():
    return [each.seed for each in Home(PRODUCT).profile.history]


def replay_of(run):
    return Home(PRODUCT).replay_named(run.replay)


def is_whole(path):
    playback = open_replay(path, PRODUCT.rules)
    began = playback.session.world.tick
    return began == 0 and to_its_end(playback).verified


@pytest.fixture
def saved(home):
    """A save, and the one before it. Gives the hashes of both."""
    first = Copy().start().play(9).close()
    return home / "saves/auto-1.save", first.state_hash, Copy().resume().play(1).close().state_hash


@pytest.mark.skipif(sys.platform != "linux", reason="it forks, and reads /proc")
def test_after_a_fault_at_any_write_the_next_start_has_the_run_or_its_credit():
    printed = module("tests.faults", "dice", 12)
    for seen in ("write", "rename", "lock", "12 faults", "the run", "its credit"):
        assert seen in printed


@pytest.mark.parametrize("mode", SHIPPED.modes)
def test_a_kill_in_the_middle_of_a_node_loses_only_the_last_seconds(mode):
    killed = Copy().start(mode).play(25, seconds=EVERY_SECONDS / 5).die()
    then, now = Copy().resume().session.world, killed.session.world
    assert then.in_node
    assert now.tick - then.tick <= 5 >= now.commands - then.commands


def test_a_player_who_stops_to_think_is_saved_once_and_loses_nothing(monkeypatch):
    copy, writes, write = Copy().start().play(7), [], slot_module.write_captured
    monkeypatch.setattr(slot_module, "write_captured", lambda *a: writes.append(write(*a)))
    for _ in range(5):
        copy.autosave.note(copy.session, EVERY_SECONDS)
        copy.autosave.wait()
    assert (copy.die().state_hash, len(writes)) == (Copy().resume().state_hash, 1)


def test_play_goes_on_while_the_disk_is_slow(monkeypatch):
    copy, done, threads = Copy().start(), threading.Event(), set()
    monkeypatch.setattr(os, "fsync", lambda _: (threads.add(threading.get_ident()), done.wait(60)))
    driver = Driver(copy.session, bot_named("expert"))
    for _ in range(9):
        driver.advance()
        copy.autosave.note(copy.session, EVERY_SECONDS)
    assert not copy.autosave.current.saved
    done.set()
    copy.autosave.wait()
    assert (len(threads), threading.get_ident() in threads) == (1, False)
    assert copy.close().state_hash == Copy().resume().state_hash


def test_a_run_that_was_killed_twice_has_one_whole_replay_and_leaves_no_save(home):
    Copy().start().play(40, seconds=0.4).die()
    Copy().resume().play(40, seconds=0.4).die()
    assert is_whole(replay_of(Copy().resume().play().autosave.current.credit))
    assert {path.suffix for path in home.glob("saves/*")} <= {".lock"}


def test_a_damaged_journal_costs_only_the_beginning_of_the_replay(saved):
    journal = saved[0].with_suffix(".journal")
    journal.write_bytes(journal.read_bytes().replace(b'"tick": 3', b'"tick": 1'))
    Copy().resume().play()
    [past] = Home(PRODUCT).profile.history
    assert open_replay(replay_of(past), PRODUCT.rules).session.world.tick > 0


def test_each_mode_keeps_a_run_and_giving_one_up_leaves_the_others():
    copy = Copy().start("sweep", 3).play(5).start("dice", 4).play(5)
    assert copy.offered == [("dice", 4), ("sweep", 3)]
    copy.resume(1).play(5).close()
    again = Copy()
    assert sorted(again.offered) == [("dice", 4), ("sweep", 3)]
    again.autosave.give_up(again.autosave.runs[again.offered.index(("dice", 4))])
    again.start("dice", 5).play(5).close()
    assert sorted(Copy().offered) == [("dice", 5), ("sweep", 3)]
    assert copy.state_hash in [run.session.state_hash() for run in Copy().autosave.runs]


def test_a_second_window_gets_every_run_but_the_one_in_play():
    first = Copy().start("sweep", 3).play(5).start("dice", 4).play(5)
    second = Copy()
    assert second.offered == [("sweep", 3)]
    second.resume().play(5)
    assert (first.autosave.resume(first.autosave.runs[1]), first.offered) == (None, [("dice", 4)])
    assert "another window" in first.said
    second.start("dice", 5).play(5).close()
    first.close()
    assert sorted(Copy().offered) == [("dice", 4), ("dice", 5), ("sweep", 3)]


def test_a_window_cannot_give_up_or_replay_what_another_has_since_played(saved):
    one, other = Copy(), Copy()
    Copy().resume().play().start("sweep", 2).play(3).close()  # in the same slot
    one.autosave.give_up(one.autosave.runs[0])
    assert other.resume().session is None
    assert (Copy().offered, seeds_credited()) == ([("sweep", 2)], [1])


@pytest.mark.parametrize("trouble", ["empty", "newer", "held", "full"])
def test_an_ended_run_is_kept_until_it_can_be_credited(trouble, home, monkeypatch):
    profile, lock = home / "profile.json", FileLock(home / "profile.lock")
    with monkeypatch.context() as patch:
        patch.setattr(home_module, "LOCK_SECONDS", 0)
        if trouble == "held":
            lock.acquire()
        elif trouble == "full":
            patch.setattr(home_module, "write_document", full)
        else:
            newer = json.dumps({"format": "tessera.profile", "version": 99})
            profile.write_text(newer if trouble == "newer" else "")
        assert "Your run is kept" in Copy().start().play().close().said
        assert (Copy().close().offered, seeds_credited()) == ([], [])
    lock.release()
    profile.unlink(missing_ok=True)
    for _ in range(2):
        assert (Copy().close().offered, seeds_credited(), Home(PRODUCT).profile.tokens) == (
            [],
            [1],
            6,
        )
    assert is_whole(replay_of(Home(PRODUCT).profile.history[0]))


def test_a_run_won_on_a_full_disk_is_credited_when_there_is_room(saved, monkeypatch):
    copy = Copy().resume()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        copy.play(9, seconds=EVERY_SECONDS)
        assert copy.said.count("no space left") == 1
        copy.play().start("sweep").play(3)
        assert (open_save(saved[0], PRODUCT.rules).state_hash(), seeds_credited()) == (saved[2], [])
    copy.close()
    assert (seeds_credited(), Copy().offered) == ([1], [("sweep", 1)])


def test_a_damaged_save_gives_way_to_the_one_before_and_is_kept(saved):
    path, earlier, _ = saved
    path.write_bytes(damaged := path.read_bytes()[:-9])
    copy = Copy().resume()
    assert (copy.state_hash, "auto-1.save.damaged-1" in copy.said) == (earlier, True)
    assert path.with_name("auto-1.save.damaged-1").read_bytes() == damaged
    assert is_whole(replay_of(copy.play().autosave.current.credit))


def test_a_damaged_save_with_none_before_it_is_kept_and_named_once(saved):
    for path in saved[0], saved[0].with_suffix(".save.bak"):
        path.write_text("{")
    assert ("no earlier one" in Copy().said, Copy().said, Copy().offered) == (True, "", [])
    assert saved[0].with_suffix(".save.damaged-1").read_text() == "{"


def test_a_newer_save_is_neither_opened_nor_written_over(saved):
    path = saved[0]
    path.write_text(newer := json.dumps({"format": "tessera.save", "version": 99}))
    copy = Copy()
    assert (copy.offered, "upgrade" in copy.said) == ([], True)
    copy.start().play(3).close()
    assert (path.read_text(), path.with_name("auto-2.save").exists()) == (newer, True)


def test_a_run_in_a_read_only_folder_goes_on_and_says_that_it_is_not_saved(saved, monkeypatch):
    def read_only(lock):
        """Permissions would not stop root, as whom the tests may run."""
        raise OSError(errno.EROFS, "Read-only file system", lock.lock_file)

    path, _, latest = saved
    monkeypatch.setattr(FileLock, "acquire", read_only)
    copy = Copy().resume()
    assert (copy.state_hash, "nothing will be saved" in copy.said) == (latest, True)
    assert copy.play(5).said.endswith("auto-1.lock: read-only file system")
    assert open_save(path, PRODUCT.rules).state_hash() == latest


def test_where_every_lock_seems_held_the_search_for_a_slot_ends(monkeypatch):
    tried = []

    def held(lock):
        tried.append(lock)
        assert len(tried) <= slot_module.MOST_TRIES
        raise Timeout(lock.lock_file)

    monkeypatch.setattr(FileLock, "acquire", held)
    assert "cannot lock a file" in Copy().start().play(1).said


def test_half_a_command_is_never_saved(saved, monkeypatch):
    def faulty(world, config, command):
        world.commands += 1
        raise ZeroDivisionError

    copy = Copy().resume()
    for kind in copy.session.catalog.handlers:
        monkeypatch.setitem(copy.session.catalog.handlers, kind, faulty)
    with pytest.raises(ZeroDivisionError):
        copy.session.send(Roll(1))
    with pytest.raises(RuntimeError, match="half a change"):
        copy.close()
    assert open_save(saved[0], PRODUCT.rules).state_hash() == saved[2]


def test_a_debug_run_is_kept_but_earns_nothing_when_continued_or_loaded(tmp_path):
    write_save(tmp_path / "save", Copy(debug=True).start(debug=True).play(9).close().session)
    assert Copy().resume().play().autosave.current.session.outcome == "won"
    assert Copy(open_save(tmp_path / "save", PRODUCT.rules)).play().close().offered == []
    assert (seeds_credited(), Copy().offered) == ([], [])


def test_a_debug_window_leaves_real_runs_alone_and_keeps_its_latest_of_a_mode(saved):
    for seed in (2, 3):
        Copy(debug=True).start(seed=seed, debug=True).play(3).close()
    assert (Copy(debug=True).offered, Copy().offered) == ([("dice", 3)], [("dice", 1), ("dice", 3)])


def test_a_run_started_over_in_a_debug_window_is_a_debug_run():
    driver = Driver(new_run(SHIPPED, "dice", 1), None)
    driver.debug = True
    driver.start_over(SHIPPED)
    assert driver.session.debug


def test_loading_a_copy_of_the_autosave_does_not_make_two_runs_of_it(saved, tmp_path):
    shutil.copy(saved[0], tmp_path / "save")
    Copy(open_save(tmp_path / "save", PRODUCT.rules)).play().close()
    assert (Copy().offered, seeds_credited()) == ([], [1])
    assert is_whole(replay_of(Home(PRODUCT).profile.history[0]))


def test_loading_a_run_that_has_ended_earns_nothing():
    Copy(played(Copy().start(seed=2).session)).close()
    assert seeds_credited() == []


def test_a_run_that_0_1_0_left_is_continued_with_its_journal(home):
    shutil.unpack_archive(PIN / "home.zip", home)
    copy = Copy()
    assert (copy.offered, copy.said) == ([("expedition", 9)], "")
    assert not copy.resume().session.debug
    copy.play(1).close()
    (home / "saves/auto-1.replay").unlink()
    assert Copy().resume().session.journal[0].tick == 0
