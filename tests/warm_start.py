"""Starts many Python programs for the price of one start.

Imports, kernels and the expert's trials are most of what a short command costs. This program pays
for them once. Then it forks a process for each program that it is asked to start, and that process
runs and ends as any other does. It never imports arcade, so each process chooses its own display.

Its input is a socket, on which `tests/processes.py` sends one line of JSON for each request.
"""

import gc
import json
import os
import runpy
import signal
import socket
import sys
from importlib import import_module

from config.schemas import Config
from systems.games import new_run
from tests.runs import played


def load_what_most_programs_need():
    """An Expedition loads the kernels of every game, and makes the expert's first trials."""
    gc.set_threshold(50_000)  # as the command does
    import_module("headless.engine.commands.dispatch")
    import_module("headless.api")
    session = new_run(Config.from_data(Config.load().to_data()), "expedition", 1)
    session.recording = True
    played(session)
    gc.freeze()


def next_program():
    """Returns only in a forked process, with what it is to run and its three streams."""
    with socket.socket(fileno=os.dup(0)) as line:
        while True:
            text, streams, *_ = socket.recv_fds(line, 1 << 12, 3)
            if not text:
                sys.exit()
            while not text.endswith(b"\n"):
                text += line.recv(1 << 16)
            request = json.loads(text)
            if "status_of" in request:
                has_ended, status = os.waitpid(request["status_of"], request["options"])
                answer = os.waitstatus_to_exitcode(status) if has_ended else None
            elif not (answer := os.fork()):
                return request | {"streams": streams}
            for stream in streams:
                os.close(stream)
            line.sendall(f"{json.dumps(answer)}\n".encode())


def become(words, cwd, environment, is_cold, seconds, streams):
    """Do what `python WORDS` would."""
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.chdir(cwd)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # as in a terminal, even if pytest is under nohup
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.alarm(seconds)
    if is_cold:
        os.execve(sys.executable, [sys.executable, *words], environment)
    os.environ.clear()
    os.environ.update(environment)
    match words:
        case ["-c", code, *rest]:
            sys.argv = ["-c", *rest]
            exec(code, {"__name__": "__main__"})
        case ["-m", module, *rest]:
            sys.argv = [module, *rest]
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case _:
            sys.argv = words
            runpy.run_path(words[0], run_name="__main__")


if __name__ == "__main__":
    load_what_most_programs_need()
    become(**next_program())
