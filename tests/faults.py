"""Breaks each write, rename and lock of a whole run in turn, and checks the next start.

    python -m tests.faults MODE [SAMPLE]

It tries every fault at every operation, or a seeded sample of so many. It prints each case after
which the run was lost or credited twice, and then the counts.

Operations are found by Python's audit hooks, so a new one in the product is broken too.
"""

import errno
import gc
import os
import random
import signal
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from components.run.progress import Run
from config.schemas import Config
from ecs.errors import SessionError
from ecs.runs import open_replay
from ecs.storage.autosave import EVERY_SECONDS, Autosave
from ecs.storage.home import Home
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from systems.games import new_run
from systems.product import PRODUCT
from tests.runs import to_its_end

CONFIG = Config.load()
FAULTS = {
    "kill": None,
    "no space": errno.ENOSPC,
    "no permission": errno.EACCES,
    "no space from here on": errno.ENOSPC,
    "no permission in this folder from here on": errno.EACCES,
}
EVENTS = ("os.rename", "os.remove", "os.mkdir", "os.truncate", "os.chmod", "os.utime", "os.link")
SAVES_BY_TIME = 8
"""In a run, besides those at each change of node."""


class Saboteur:
    """Once made, it stays for the life of the process."""

    def __init__(self, folder, fault, target):
        self.folder, self.fault, self.target = str(folder), fault, target
        self.operations, self.broken_folder = [], None
        self.sync, os.fsync = os.fsync, self.write
        sys.addaudithook(self.hear)

    def hear(self, event, details):
        if event == "fcntl.flock":
            self.meet("lock", os.path.realpath(f"/proc/self/fd/{details[0]}"))
        elif event in EVENTS or (event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)):
            self.meet(event.removeprefix("os."), str(details[0]))

    def write(self, descriptor):
        """Data is synced after it is written. A fault here leaves it without its end."""

        def tear():
            os.ftruncate(descriptor, max(os.fstat(descriptor).st_size - 40, 0))

        self.meet("write", os.path.realpath(f"/proc/self/fd/{descriptor}"), tear)
        self.sync(descriptor)

    def meet(self, kind, path, harm=lambda: None):
        if not path.startswith(self.folder):
            return
        folder = Path(path).parent
        if is_target := len(self.operations) == self.target:
            self.broken_folder = folder
        self.operations.append(f"{kind} {Path(path).name}")
        lasts = self.broken_folder and (
            (self.fault == "no space from here on" and kind == "write")
            or (self.fault.startswith("no permission in") and folder == self.broken_folder)
        )
        if is_target or lasts:
            harm()
            if self.fault == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            raise OSError(FAULTS[self.fault], os.strerror(FAULTS[self.fault]), path)


def started(folder, mode, seed=1):
    session = new_run(CONFIG, mode, seed, difficulty="easy")
    session.recording = True
    return session, Autosave(Home(PRODUCT, folder), session)


def play(autosave, session, steps, seconds_a_step=0, at_each_save=lambda session: None):
    """As a window does, but it waits for the thread, so that operations come in one order."""
    driver, number = Driver(session, bot_named("expert")), 0
    while number != steps and driver.advance():
        number += 1
        saved = autosave.current.saved
        autosave.note(session, seconds_a_step)
        autosave.wait()
        if autosave.current.saved != saved:
            at_each_save(session)
    autosave.close(session)
    return number


def whole_run(folder, mode, steps, log):
    """Half of it, then another start and the rest. It logs how far each sound save had come."""

    def logged(session):
        print(session.world.commands, file=log, flush=True)

    pace = EVERY_SECONDS * SAVES_BY_TIME / steps
    session, autosave = started(folder, mode)
    play(autosave, session, steps // 2, pace, logged)
    _, autosave = started(folder, mode, seed=2)
    for run in autosave.runs:
        if session := autosave.resume(run):  # a refused lock looks like another window's
            play(autosave, session, None, pace, logged)


def in_a_child(work):
    """Returns its exit code, or the negative of the signal that ended it."""
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    try:
        work()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


class Sweep:
    def __init__(self, mode):
        self.mode = mode
        with tempfile.TemporaryDirectory() as folder:
            session, autosave = started(Path(folder), "dice", seed=9)
            play(autosave, session, None)
            self.profile = (Path(folder) / "profile.json").read_bytes()
            """Each attempt begins with it, so that there is a profile to lose."""
            session, autosave = started(Path(folder), mode)
            self.steps = play(autosave, session, None)
        self.credit = autosave.current.credit

    def attempt(self, fault, target):
        """Returns the operations, if it lived to list them, and what the next start had."""
        with tempfile.TemporaryDirectory() as name:
            home, log, listing = (Path(name).resolve() / each for each in ("home", "log", "list"))
            home.mkdir()
            (home / "profile.json").write_bytes(self.profile)
            before = Home(PRODUCT, home).profile

            def work():
                with log.open("w") as file:
                    saboteur = Saboteur(home, fault, target)
                    whole_run(home, self.mode, self.steps, file)
                listing.write_text("\n".join(saboteur.operations))

            status = in_a_child(work)
            assert status == (-signal.SIGKILL if fault == "kill" else 0), f"it ended with {status}"
            saved = max(map(int, log.read_text().split()), default=0)
            operations = listing.read_text().splitlines() if listing.exists() else []
            return operations, self.next_start(home, before, saved)

    def next_start(self, folder, before, saved):
        _, autosave = started(folder, self.mode, seed=2)
        assert autosave.troubles == [], autosave.troubles
        runs, history = autosave.runs, Home(PRODUCT, folder).profile.history
        credits = len(history) - len(before.history)
        if not (saved or runs or credits):
            return "nothing saved yet"
        assert len(runs) + credits == 1, f"{len(runs)} runs and {credits} credits"
        if runs:
            session = autosave.resume(runs[0])
            assert session.world.commands >= saved, "the run went back past a sound save"
            play(autosave, session, None)
        home = Home(PRODUCT, folder)
        assert home.profile.history[:-1] == before.history
        assert home.profile.history[-1].state_hash == self.credit.state_hash
        assert (home.profile.tokens, home.trouble) == (before.tokens + self.credit.tokens, None)
        playback = open_replay(home.replay_named(home.profile.history[-1].replay), PRODUCT.rules)
        assert playback.session.world.tick == 0, "the replay lacks its beginning"
        assert to_its_end(playback).verified, "the replay differs"
        assert playback.session.world.single(Run).outcome
        assert not list(folder.glob("saves/*.save")), "a save is left"
        return "the run" if runs else "its credit"


def main(mode, sample=None):
    gc.set_threshold(50_000)  # as the command does
    sweep, results = Sweep(mode), Counter()
    operations, _ = sweep.attempt("no space", None)
    cases = [(fault, target) for target in range(len(operations)) for fault in FAULTS]
    if sample:  # half of them from the ending, where the most happens
        chance, ending = random.Random(1), len(cases) * 3 // 4
        halves = cases[:ending], cases[ending:]
        cases = [case for half in halves for case in chance.sample(half, int(sample) // 2)]
    for fault, target in cases:
        try:
            results[sweep.attempt(fault, target)[1]] += 1
        except (AssertionError, SessionError) as error:
            results["FAILED"] += 1
            print(f"{fault} at {target}, {operations[target]}: {error}", flush=True)
    kinds = Counter(each.split()[0] for each in operations)
    print(f"{len(operations)} operations:", ", ".join(f"{n} {k}" for k, n in kinds.items()))
    print(f"{len(cases)} faults:", ", ".join(f"{n} {k}" for k, n in results.items()))
    return bool(results["FAILED"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
