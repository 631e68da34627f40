"""Runs the command many times for the price of one start.

Imports, kernels and the expert's trials are most of what a short command costs. This program pays
for them once. Then, for each request on its input, it forks a process that runs the command and
ends as any other does, and it prints that process's exit status.
"""

import gc
import json
import os
import runpy
import signal
import sys
from importlib import import_module
from pathlib import Path


def load_what_most_commands_need():
    """The run loads Defense's kernels, and makes the expert's first trials."""
    import_module("headless.engine.commands.dispatch")
    import_module("headless.api").start("defense", seed=1).finish()
    gc.freeze()


def next_request():
    """Returns only in a forked process, with the request that it is to carry out."""
    for line in sys.stdin:
        if not (child := os.fork()):
            return json.loads(line)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
    sys.exit()


def become(command, cwd, environment, streams, seconds):
    for number, path in enumerate(streams):
        os.dup2(os.open(path, os.O_RDWR | os.O_CREAT), number)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    signal.alarm(seconds)
    sys.argv, sys.path[0] = command, str(Path(command[0]).parent)
    runpy.run_path(command[0], run_name="__main__")


if __name__ == "__main__":
    load_what_most_commands_need()
    become(**next_request())
