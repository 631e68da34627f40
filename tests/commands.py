"""Runs a command line in the tests' own process, lists its flags, and reads its trace."""

import json
from pathlib import Path

import run
from headless.engine.commands import dispatch


def status_of(*words, game=None):
    """The exit status. `game` is a `Product`, in place of the one that the words would find."""
    words = list(map(str, words))
    if game is None:
        return run._dispatch(words)
    return dispatch.status_of(lambda: dispatch.run_command(game, words), "--json" in words)


def lines_in(trace):
    """Without one that is still being written."""
    return list(map(json.loads, Path(trace).read_text(encoding="utf-8").split("\n")[:-1]))


def rolls_in(trace):
    return [each for each in lines_in(trace) if each["event"] == "roll"]


def flags_of(app):
    """Every flag of a command and of its subcommands."""
    if app.default_command:
        arguments = app.assemble_argument_collection()
        yield from (each.name for each in arguments if each.name.startswith("--"))
    for name in app:
        yield from [name] if name.startswith("-") else flags_of(app[name])
