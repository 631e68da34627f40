"""What a run came to, for a script or for a person."""

from typing import Any

from components.run.progress import Run
from config.phrases import printable
from config.schemas import Config
from ecs.game import TICKS_PER_SECOND
from ecs.replay import Playback
from ecs.session import Session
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
    return run_report(playback.session) | {
        "verified": playback.verified,
        "comparable": playback.comparable,
        "first_difference": playback.first_difference,
        "differing": list(playback.differing),
    }


def describe(report: dict[str, Any], config: Config) -> str:
    minutes, seconds = divmod(report["ticks"] // TICKS_PER_SECOND, 60)
    time = f" ({minutes}:{seconds:02} of game time)" * config.modes[report["mode"]].has_battles
    terms = report["difficulty"] + ", debug run" * report["debug"]
    lines = [
        f"{report['mode']} ({terms}), seed {report['seed']}: {report['outcome']} after "
        f"{report['ticks']:,} ticks{time}",
        f"nodes cleared: {report['nodes_cleared']}",
        f"state hash: {report['state_hash']}",
    ]
    if "verified" in report:
        lines.append(f"replay: {_verdict(report)}")
    return "\n".join(lines)


def _verdict(report: dict[str, Any]) -> str:
    if report["verified"]:
        return "verified"
    if not report["comparable"]:
        return "not comparable; it was recorded by a version whose state has other fields"
    if report["first_difference"] is None:
        return "stopped before its end, with no difference so far"
    where = f", in {', '.join(report['differing'])}" * bool(report["differing"])
    return printable(
        f"differs from its recording, first seen at tick {report['first_difference']:,}{where}"
    )
