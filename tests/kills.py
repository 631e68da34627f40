"""Run by a test: a process that saves without pause is killed, again and again."""

import os
import random
import signal
import sys
import time
from pathlib import Path

from config.loader import load_config
from headless.bots import bot_named
from headless.driver import Driver
from systems.autosave import Autosave
from systems.games import new_run

home, chance, ticks = Path(sys.argv[1]), random.Random(1), set()
session, autosave = new_run(load_config(), "dice", 1), Autosave(home)
Driver(session, bot_named("expert")).advance()
began = time.perf_counter()
autosave.keep(session)
seconds_a_save = time.perf_counter() - began

for _ in range(int(sys.argv[2])):
    if not (child := os.fork()):
        Driver(session, bot_named("expert")).advance()
        while True:
            autosave.keep(session)
    time.sleep(chance.uniform(0, 4 * seconds_a_save))
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    autosave.release()
    session = autosave.resume()
    assert (bool(session), autosave.trouble) == (True, "")
    ticks.add(session.world.tick)
print(len(ticks), *sorted(path.name for path in (home / "saves").iterdir()))
