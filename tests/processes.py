"""Runs the product in a process of its own, as a user does."""

import json
import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[1]
TESSERA = [sys.executable, str(PROJECT / "run.py")]


def environment(**changes):
    """This process's environment without its display. A change to None removes a variable."""
    merged = os.environ | {"DISPLAY": None, "WAYLAND_DISPLAY": None} | changes
    return {name: str(value) for name, value in merged.items() if value is not None}


def run(*command, cwd=PROJECT, **changes):
    return subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=environment(**changes),
        capture_output=True,
        encoding="utf-8",
        timeout=400,
    )


def python(code, cwd=PROJECT, **changes):
    """What the code prints."""
    done = run(sys.executable, "-c", code, cwd=cwd, **changes)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def tessera(*arguments, **changes):
    return run(*TESSERA, *arguments, **changes)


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
