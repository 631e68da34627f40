"""What a run came to, for a script or for a person."""

from typing import Any

from components.run.progress import Run
from config.engine.phrases import printable
from config.schemas import Config
from ecs.game import TICKS_PER_SECOND
from ecs.replay import Playback
from ecs.session import Session
from systems.games import outcome_in
from systems.setting import difficulty_of


def run_report(session: Session[Config]) -> dict[str, Any]:
    world = session.world
    run = world.single(Run)
    return {
        "mode": run.mode,
        "difficulty": difficulty_of(world, session.config).difficulty_id,
        "talents": list(run.talents),
        "debug": session.debug,
        "seed": world.rng.master_seed,
        "outcome": run.outcome or "stopped",
        "ticks": world.tick,
        "nodes_cleared": run.nodes_cleared,
        "state_hash": session.state_hash(),
    }


def replay_report(playback: Playback[Config]) -> dict[str, Any]:
    """Its ending is the recorded one. Where today's rules lead is under `simulated`."""
    report = run_report(playback.session)
    if not playback.is_faithful and playback.finished:
        last = playback.last_hash
        report |= _ending(last.tick, playback.ending) | {"state_hash": last.state_hash}
    elif not playback.is_faithful:
        report["outcome"] = "stopped"
    return report | {
        "verified": playback.verified,
        "comparable": not playback.rules_changed,
        "rules_changed": playback.rules_changed,
        "first_difference": playback.first_difference,
        "differing": list(playback.differing),
        "simulated": playback.simulated and _ending(*playback.simulated),
    }


def _ending(ticks: int, ending: dict[str, Any] | None) -> dict[str, Any]:
    cleared = ending.get("nodes_cleared") if ending else None
    return {"outcome": outcome_in(ending), "ticks": ticks, "nodes_cleared": cleared}


def describe(report: dict[str, Any], config: Config) -> str:
    minutes, seconds = divmod(report["ticks"] // TICKS_PER_SECOND, 60)
    time = f" ({minutes}:{seconds:02} of game time)" * config.modes[report["mode"]].has_battles
    terms = report["difficulty"] + ", debug run" * report["debug"]
    outcome = "ending not recorded," if report["outcome"] == "unknown" else report["outcome"]
    cleared = "not recorded" if report["nodes_cleared"] is None else report["nodes_cleared"]
    lines = [
        f"{report['mode']} ({terms}), seed {report['seed']}: {outcome} after "
        f"{report['ticks']:,} ticks{time}",
        f"nodes cleared: {cleared}",
        f"state hash: {report['state_hash']}",
    ]
    if "verified" in report:
        lines.append(f"replay: {_verdict(report)}")
        if (simulated := report["simulated"]) and not report["verified"]:
            lines.append(
                f"under today's rules: {simulated['outcome']} after {simulated['ticks']:,} ticks; "
                f"nodes cleared: {simulated['nodes_cleared']}"
            )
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
