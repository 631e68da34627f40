"""The pinned runs of 0.1.0: its commands, played again with no bot, must show what it showed.

Each is a file in `tests/stored/0.1.0/runs`, which that version wrote and nothing writes again:

- `seed` and `tables` (those that replace a table of `tests/stored/v1-tables`), or else a `save`
- `commands`: each a tick, a name and fields. `{"nth": ["tower", 2]}` stands for an entity's id
- `sights`: each a tick, how many of the commands had been sent, and what `sight` then gave
- `report`: how it ended, without the hash
"""

import gzip
import json
import tomllib
from collections import deque
from pathlib import Path

from config.schemas import Config
from ecs.migration import edit_command
from ecs.runs import open_save
from ecs.session import Session
from ecs.state import codec
from headless.engine.report import run_report
from systems.product import PRODUCT
from tests.pinned.sight import entities, sight

STORED = Path(__file__).parents[1] / "stored"
PIN = STORED / "0.1.0"
NAMES = sorted(path.name.removesuffix(".json.gz") for path in (PIN / "runs").glob("*.json.gz"))

_TOLERANCE = 1e-4  # fractions are stored to five places


def pinned(name):
    return json.loads(gzip.decompress((PIN / "runs" / f"{name}.json.gz").read_bytes()))


def v1_tables():
    """As their files hold them, before any migration."""
    files = (STORED / "v1-tables").glob("*.toml")
    return {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in files}


def tick_by_tick(session, ticks):
    for _ in range(ticks):
        session.step()


def in_one_advance(session, ticks):
    session.advance(ticks)


def play(name, pass_ticks=tick_by_tick):
    """Raise AssertionError at the first thing that differs. Returns the session at its end."""
    run = pinned(name)
    if "save" in run:
        session = open_save(PIN / "saves" / run["save"], PRODUCT.rules)
    else:
        session = Session(PRODUCT.rules, Config.from_data(v1_tables() | run["tables"]), run["seed"])

    def go_to(tick):
        if tick > session.world.tick:
            pass_ticks(session, tick - session.world.tick)
        expect(tick, session.world.tick, "the tick")

    def expect(wanted, found, what):
        for difference in differences(wanted, found, what):
            raise AssertionError(f"{name}, tick {session.world.tick}: {difference}")

    commands = deque(run["commands"])
    for tick, sent, seen in run["sights"]:
        while len(run["commands"]) - len(commands) < sent:
            due, command, fields = commands.popleft()
            go_to(due)
            if today := _command(session, command, fields):
                expect(None, session.send(today), f"{command}'s refusal")
        go_to(tick)
        expect(seen, sight(session), "sight")
    report = run_report(session)
    expect(run["report"], {key: report[key] for key in run["report"]}, "report")
    return session


def differences(wanted, found, where):
    if isinstance(wanted, dict) and isinstance(found, dict) and wanted.keys() == found.keys():
        for key in wanted:
            yield from differences(wanted[key], found[key], f"{where}.{key}")
    elif isinstance(wanted, list) and isinstance(found, list) and len(wanted) == len(found):
        for place, pair in enumerate(zip(wanted, found, strict=True)):
            yield from differences(*pair, f"{where}[{place}]")
    elif wanted != found and not _is_near(wanted, found):
        yield f"{where} was {wanted!r} in 0.1.0, and is {found!r}"


def _is_near(wanted, found):
    are_numbers = isinstance(wanted, float) and isinstance(found, int | float)
    return are_numbers and abs(wanted - found) <= _TOLERANCE


def _command(session, name, fields):
    """As the migrations leave it, which may be None."""

    def with_ids(value):
        if isinstance(value, dict):
            kind, place = value["nth"]
            return entities(session, kind)[place]
        return [with_ids(each) for each in value] if isinstance(value, list) else value

    entry = {"command": name, "fields": {key: with_ids(each) for key, each in fields.items()}}
    for step in PRODUCT.rules.migrations:
        edit_command(entry, step)
    if not entry:
        return None
    return codec.decode(session.catalog.command(entry["command"]), entry["fields"], name)
