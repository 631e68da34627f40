"""What a run came to, for a script or for a person."""

from typing import Any

from config.engine.phrases import printable
from ecs.game import Pacing
from ecs.replay import Playback
from ecs.runs import outcome_in, terms_of
from ecs.session import Session


def run_report(session: Session[Any]) -> dict[str, Any]:
    world = session.world
    return (
        terms_of(session)
        | {"debug": session.debug, "seed": world.rng.master_seed}
        | _ending(session, world.tick, session.figures | {"outcome": session.outcome})
        | {"state_hash": session.state_hash()}
    )


def replay_report(playback: Playback[Any]) -> dict[str, Any]:
    """Its ending is the recorded one. Where today's rules lead is under `simulated`."""
    report = run_report(session := playback.session)
    if not playback.is_faithful and playback.finished:
        last = playback.last_hash
        report |= _ending(session, last.tick, playback.ending) | {"state_hash": last.state_hash}
    elif not playback.is_faithful:
        report["outcome"] = "stopped"
    return report | {
        "verified": playback.verified,
        "comparable": not playback.rules_changed,
        "rules_changed": playback.rules_changed,
        "first_difference": playback.first_difference,
        "differing": list(playback.differing),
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
    terms = ", ".join(filter(None, [report.get("difficulty"), "debug run" * report["debug"]]))
    outcome = "ending not recorded," if report["outcome"] == "unknown" else report["outcome"]
    lines = [
        f"{report.get('mode', rules.name)}{f' ({terms})' * bool(terms)}, seed {report['seed']}: "
        f"{outcome} after {report['ticks']:,} ticks{time}",
        *counted(report),
        f"state hash: {report['state_hash']}",
    ]
    if "verified" in report:
        lines.append(f"replay: {_verdict(report)}")
        if (today := report["simulated"]) and not report["verified"]:
            ended = f"under today's rules: {today['outcome']} after {today['ticks']:,} ticks"
            lines.append("; ".join([ended, *counted(today)]))
    return "\n".join(map(printable, lines))


def _verdict(report: dict[str, Any]) -> str:
    if report["verified"]:
        return "verified"
    if report["rules_changed"]:
        return "the rules have changed since it was recorded, so it cannot be checked"
    if report["first_difference"] is None:
        return "stopped before its end, with no difference so far"
    where = f", in {', '.join(report['differing'])}" * bool(report["differing"])
    return f"differs from its recording, first seen at tick {report['first_difference']:,}{where}"
