"""`tessera diff`, which finds where two saves or two replays first differ."""

import json as jsonlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from config.engine.phrases import printable
from config.engine.tools.flags import BAD_DATA, DONE, Game, UsageError

_CAUSES = {"tables": "The tables", "seed": "The seeds", "command": "The commands"}


def diff(a: Path, b: Path, /, *, game: Game, json: bool = False) -> int:
    """Find the first tick, entity and field in which two saves or two replays differ.

    The status is 1 if they differ, and 0 if they do not.

    Args:
        a: A save or a replay.
        b: Another of the same kind.
        json: Print the result, or the error, as JSON.
    """
    from ecs.comparing import compare_replays, compare_saves
    from headless.engine.report import findings_report

    kind = _shared_kind(a, b)
    found = (compare_saves if kind == "save" else compare_replays)(a, b, game.rules)
    report = {
        "ok": True,
        "same": found.cause is None,
        "kind": kind,
        "cause": found.cause,
        "tick": found.tick,
        "agreed_tick": found.agreed_tick,
        "components": found.components,
        "values_tick": found.values_tick,
        **findings_report(found.findings),
        "spans": found.spans,
        "hashes_compared": found.hashes_compared,
    }
    lines = _of_saves(report) if kind == "save" else _of_replays(report)
    print(jsonlib.dumps(report) if json else printable("\n".join([f"A: {a}", f"B: {b}", *lines])))
    return DONE if report["same"] else BAD_DATA


def _shared_kind(a: Path, b: Path) -> str:
    """Whether two files are saves or replays. A file of neither kind is refused when it is read."""
    from ecs.storage.files import kind_of

    kinds = [kind for kind in map(kind_of, (a, b)) if kind in ("save", "replay")]
    if len(set(kinds)) > 1:
        raise UsageError(
            f"{a} is a {kinds[0]} and {b} is a {kinds[1]}; give two of a kind. "
            "`tessera replay FILE --ticks N --save FILE` takes a save from a replay"
        )
    return kinds[0] if kinds else "save"


def _of_saves(report: dict[str, Any]) -> Iterator[str]:
    from headless.engine.report import list_findings

    (ours, _), (theirs, _) = report["spans"]
    when = f"at tick {ours:,}" if ours == theirs else f"at ticks {ours:,} and {theirs:,}"
    if report["same"]:
        yield f"The saves are the same, {when}."
    else:
        yield f"The saves differ {when}, in {', '.join(report['components'])}"
        yield from list_findings(report, ("A", "B"))


def _of_replays(report: dict[str, Any]) -> Iterator[str]:
    from headless.engine.report import list_findings, parting

    tick, agreed, values_tick = report["tick"], report["agreed_tick"], report["values_tick"]
    ours, theirs = report["spans"]
    if ours != theirs:
        yield "A holds ticks {:,} to {:,}, and B holds {:,} to {:,}.".format(*ours, *theirs)
    if not report["hashes_compared"]:
        yield "They were hashed in different ways, so their states are compared at snapshots only."
    if report["same"]:
        first, last = max(ours[0], theirs[0]), min(ours[1], theirs[1])
        yield f"They agree at each check that both have, from tick {first:,} to {agreed:,}."
        if agreed < last:
            yield f"From there to tick {last:,}, only their commands could be compared."
    elif report["cause"] in _CAUSES:
        yield f"{_CAUSES[report['cause']]} differ at tick {tick:,}:"
    else:
        yield f"The states differ, {parting(tick, agreed, report['components'])}"
        if values_tick == tick:
            yield "The fields that differ there:"
        else:
            yield f"To see the fields, compare a save of each run at tick {tick:,}."
            if report["differences"]:
                yield f"The next snapshot is of tick {values_tick:,}, where these differ:"
    yield from list_findings(report, ("A", "B"))
