"""What a run came to, for a script or for a person."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from config.engine.model import Tables
from config.engine.phrases import printable
from ecs.game import OPTIONS, Pacing
from ecs.playback import Playback
from ecs.runs import outcome_in, terms_of
from ecs.session import Session
from ecs.state.differences import Findings

_LONGEST_VALUE = 100


def run_report(session: Session[Any]) -> dict[str, Any]:
    world = session.world
    return (
        terms_of(session)
        | {"debug": session.debug, "seed": world.rng.master_seed}
        | _ending(session, world.tick, session.figures | {"outcome": session.outcome})
        | {"state_hash": session.state_hash()}
        | mods_report(session.config)
    )


def mods_report(config: Any) -> dict[str, list[str]]:
    """The report's key for mods, with each one's id and version. Empty if there are none."""
    mods = config.applied_mods if isinstance(config, Tables) else ()
    return {"mods": list(map(str, mods))} if mods else {}


def replay_report(playback: Playback[Any]) -> dict[str, Any]:
    """A replay's report. Its ending is the recorded one, and today's is under `simulated`."""
    report = run_report(session := playback.session)
    if not playback.is_faithful and playback.simulated:
        last = playback.last_hash
        report |= _ending(session, last.tick, playback.ending) | {"state_hash": last.state_hash}
    elif not playback.is_faithful:
        report["outcome"] = "stopped"
    return report | {
        "verified": playback.verified,
        "comparable": not playback.rules_changed,
        "rules_changed": playback.rules_changed,
        "first_difference": playback.first_difference,
        "agreed_tick": None if playback.rules_changed else playback.agreed_tick,
        "differing": list(playback.differing),
        **findings_report(playback.findings),
        "simulated": playback.simulated and _ending(session, *playback.simulated),
    }


def _ending(session: Session[Any], ticks: int, ending: dict[str, Any] | None) -> dict[str, Any]:
    figures = {name: ending and ending.get(name) for name in session.figures}
    return {"outcome": outcome_in(ending), "ticks": ticks} | figures


def describe(report: dict[str, Any], session: Session[Any]) -> str:
    def counted(ending: dict[str, Any]) -> list[str]:
        return [
            f"{name.replace('_', ' ')}: {'not recorded' if ending[name] is None else ending[name]}"
            for name in session.figures
        ]

    rules = session.rules
    played = (game for game in rules.games if game.is_played(session.world, session.config))
    minutes, seconds = divmod(report["ticks"] // rules.ticks_per_second, 60)
    is_timed = any(game.pacing is Pacing.REAL_TIME for game in played)
    time = f" ({minutes}:{seconds:02} of game time)" * is_timed
    stated = [report.get("difficulty"), *options_in(report), "debug run" * report["debug"]]
    terms = ", ".join(filter(None, stated))
    outcome = "ending not recorded," if report["outcome"] == "unknown" else report["outcome"]
    lines = [
        f"{report.get('mode', rules.name)}{f' ({terms})' * bool(terms)}, seed {report['seed']}: "
        f"{outcome} after {report['ticks']:,} ticks{time}",
        *(f"mod: {each}" for each in report.get("mods", ())),
        *counted(report),
        f"state hash: {report['state_hash']}",
    ]
    if "verified" in report:
        lines.append(f"replay: {_verdict(report)}")
        lines += list_findings(report, ("the recording", "play"))
        if (today := report["simulated"]) and not report["verified"]:
            ended = f"under today's rules: {today['outcome']} after {today['ticks']:,} ticks"
            lines.append("; ".join([ended, *counted(today)]))
    return "\n".join(map(printable, lines))


def options_in(terms: dict[str, Any]) -> list[str]:
    """Any kit and any step of a ladder, in words."""
    return [f"{name} {terms[name]}" for name in OPTIONS if terms.get(name)]


def _verdict(report: dict[str, Any]) -> str:
    if report["verified"]:
        return "verified"
    if report["rules_changed"]:
        return "the rules have changed since it was recorded, so it cannot be checked"
    if report["first_difference"] is None:
        checked = f"it was last checked at tick {report['agreed_tick']:,}"
        return f"stopped before its end, with no difference so far; {checked}"
    where = parting(report["first_difference"], report["agreed_tick"], report["differing"])
    return f"differs from its recording, {where}"


def parting(tick: int, agreed_tick: int | None, names: Sequence[str]) -> str:
    """Where a difference was first seen, and how far that may be from where it began."""
    seen = f"first seen at tick {tick:,}" + f", in {', '.join(names)}" * bool(names)
    if agreed_tick is None:
        return f"{seen}\nNo earlier tick is known to agree."
    if tick - agreed_tick <= 1:
        return f"{seen}\nThey agree at tick {agreed_tick:,}."
    return (
        f"{seen}\nThey were last seen to agree at tick {agreed_tick:,}. The difference began in "
        f"ticks {agreed_tick + 1:,} to {tick:,}, and perhaps in another component.\n"
        "Record with --hash-every 1 to find the tick and the component."
    )


def findings_report(findings: Findings) -> dict[str, Any]:
    return {"differences": [asdict(each) for each in findings.first], "more": findings.more}


def list_findings(report: dict[str, Any], sides: tuple[str, str]) -> list[str]:
    """A line for each difference of a `findings_report`. `sides` are the names of a and b."""
    lines = []
    for each in report["differences"]:
        owner = [f"{key} {each[key]}" for key in ("entity", "row") if each[key] is not None]
        place = ", ".join(filter(None, [*owner, each["component"], each["field"]]))
        values = [
            f"{_spelt(each[key]) if each['only_in'] in (None, key) else 'absent'} in {side}"
            for key, side in zip("ab", sides, strict=True)
        ]
        lines.append(f"  {place}: {', '.join(values)}")
    return lines + [f"  and {report['more']:,} more"] * bool(report["more"])


def _spelt(value: object) -> str:
    """A value as JSON, which gives a float all its digits.

    Only a list or an object is cut short.
    """
    text = json.dumps(value, ensure_ascii=False)
    is_long = isinstance(value, dict | list) and len(text) > _LONGEST_VALUE
    return f"{text[:_LONGEST_VALUE]}..." if is_long else text
