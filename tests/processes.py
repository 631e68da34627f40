"""Runs the product in a process of its own, as a user does."""

import atexit
import json
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

PROJECT = Path(__file__).parents[1]
TESSERA = [sys.executable, str(PROJECT / "run.py")]

_PATIENCE_SECONDS = 400
_READ_LATE = ("TESSERA_HOME", "DISPLAY", "PYTEST_CURRENT_TEST")
"""The variables that nothing reads as it is imported."""
_SET_ON_IMPORT = ("LD_LIBRARY_PATH", "PYGAME_HIDE_SUPPORT_PROMPT")
"""The variables that libraries set for themselves, once any test has imported them."""


def environment(**changes):
    """This process's environment without its display. A change to None removes a variable."""
    merged = os.environ | {"DISPLAY": None, "WAYLAND_DISPLAY": None} | changes
    return {name: str(value) for name, value in merged.items() if value is not None}


_USUAL = environment()


def run(*command, cwd=PROJECT, **changes):
    return subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=environment(**changes),
        capture_output=True,
        encoding="utf-8",
        timeout=_PATIENCE_SECONDS,
    )


def python(code, cwd=PROJECT, **changes):
    """What the code prints."""
    done = run(sys.executable, "-c", code, cwd=cwd, **changes)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def tessera(*arguments, cwd=PROJECT, **changes):
    """Forked from a process that has already started, unless its surroundings are special."""
    wanted = environment(**changes)
    if any(name not in _READ_LATE + _SET_ON_IMPORT for name, _ in wanted.items() ^ _USUAL.items()):
        return run(*TESSERA, *arguments, cwd=cwd, **changes)
    command, starter = [TESSERA[1], *map(str, arguments)], _warm_starter()
    with tempfile.TemporaryDirectory() as folder:
        outputs = Path(folder, "stdout"), Path(folder, "stderr")
        request = {
            "command": command,
            "cwd": str(Path(cwd).absolute()),
            "environment": wanted,
            "streams": [os.devnull, *map(str, outputs)],
            "seconds": _PATIENCE_SECONDS,
        }
        print(json.dumps(request), file=starter.stdin, flush=True)
        status = int(starter.stdout.readline())
        printed = [each.read_text(encoding="utf-8") for each in outputs]
    return subprocess.CompletedProcess(command, status, *printed)


@cache
def _warm_starter():
    command = [sys.executable, "-m", "tests.warm_start"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    starter = subprocess.Popen(command, cwd=PROJECT, env=_USUAL, **pipes)
    atexit.register(starter.communicate)
    return starter


def tessera_json(*arguments, **changes):
    done = tessera(*arguments, "--json", **changes)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def imported_by(*arguments):
    """Every module and package that a command loads."""
    code = (
        f"import sys, run; sys.argv[1:] = {list(map(str, arguments))}\n"
        "try: run.main()\n"
        "finally: print(*sys.modules)"
    )
    return set(python(code).splitlines()[-1].split())
