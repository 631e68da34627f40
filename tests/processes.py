"""Runs the product in a process of its own, as a user does.

`run` starts any program afresh. The others start Python warm, as a fork of `tests/warm_start.py`,
unless the caller asks for a cold start or gives a variable that is read on import.
"""

import atexit
import json
import os
import signal
import socket
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile

PROJECT = Path(__file__).parents[1]
_RUN_PY = PROJECT / "run.py"
TESSERA = [sys.executable, str(_RUN_PY)]

_PATIENCE_SECONDS = 400
_READ_LATE = {"TESSERA_HOME", "DISPLAY", "XMODIFIERS", "LIBGL_ALWAYS_SOFTWARE", "FONTCONFIG_FILE"}
"""The variables that a warm process has not yet read."""


def environment(**changes):
    """This process's environment without its display. A change to None removes a variable."""
    merged = os.environ | {"DISPLAY": None, "WAYLAND_DISPLAY": None} | changes
    return {name: str(value) for name, value in merged.items() if value is not None}


_AS_THE_TESTS_BEGAN = environment()


def run(*command, cwd=PROJECT, **changes):
    return subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=environment(**changes),
        capture_output=True,
        encoding="utf-8",
        timeout=_PATIENCE_SECONDS,
    )


class Python:
    """A running `python WORDS`, with a little of the interface of `subprocess.Popen`.

    Leaving it as a context kills it.
    """

    def __init__(self, *words, cwd=PROJECT, stdin=None, is_cold=False, **changes):
        self.returncode = None
        self._outputs = [TemporaryFile("w+", encoding="utf-8") for _ in range(2)]  # noqa: SIM115
        request = {
            "words": list(map(str, words)),
            "cwd": str(Path(cwd).absolute()),
            "environment": environment(**changes),
            "is_cold": is_cold or not changes.keys() <= _READ_LATE,
            "seconds": _PATIENCE_SECONDS,
        }
        with Path(os.devnull).open("rb") as nothing:
            self.pid = _ask_starter(request, stdin or nothing, *self._outputs)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.send_signal(signal.SIGKILL)
        self.wait()
        for output in self._outputs:
            output.close()

    def poll(self):
        return self._status(os.WNOHANG)

    def wait(self):
        return self._status(0)

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def communicate(self):
        """Waits for its end, and gives what it wrote to stdout and to stderr."""
        self.wait()
        for output in self._outputs:
            output.seek(0)
        return [output.read() for output in self._outputs]

    def _status(self, options):
        if self.returncode is None:
            self.returncode = _ask_starter({"status_of": self.pid, "options": options})
            assert self.returncode != -signal.SIGALRM, f"it ran for {_PATIENCE_SECONDS} seconds"
        return self.returncode


def _ask_starter(request, *streams):
    line, text = _line_to_starter(), f"{json.dumps(request)}\n".encode()
    sent = socket.send_fds(line, [text], [each.fileno() for each in streams])
    line.sendall(text[sent:])
    answer = line.recv(1 << 8)
    assert answer, "tests/warm_start.py has failed"
    return json.loads(answer)


@cache
def _line_to_starter():
    ours, theirs = socket.socketpair()
    command = [sys.executable, "-m", "tests.warm_start"]
    with theirs:
        starter = subprocess.Popen(command, cwd=PROJECT, env=_AS_THE_TESTS_BEGAN, stdin=theirs)
    atexit.register(starter.wait)
    atexit.register(ours.close)  # which is called first, and ends the starter
    return ours


def finished(*words, **options):
    """Runs `python WORDS` to its end, and gives what `run` does."""
    with Python(*words, **options) as process:
        return subprocess.CompletedProcess(words, process.wait(), *process.communicate())


def python(code, **options):
    """What the code prints."""
    done = finished("-c", code, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def module(name, *arguments, **options):
    """What a module prints when it is run as a program. It must end well, and not complain."""
    done = finished("-m", name, *arguments, **options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    return done.stdout.strip()


def tessera(*arguments, **options):
    return finished(_RUN_PY, *arguments, **options)


def tessera_json(*arguments, **options):
    done = tessera(*arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def imported_by(*arguments):
    """Every module and package that a command loads."""
    code = (
        f"import sys, run; sys.argv[1:] = {list(map(str, arguments))}\n"
        "try: run.main()\n"
        "finally: print(*sys.modules)"
    )
    return set(python(code, is_cold=True).splitlines()[-1].split())
