"""The games, and all else that the runtime needs to know about this product."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from components.run.progress import Outcome, Run
from config.engine.loader import config_from_data, config_to_data
from config.engine.player.words import words
from config.migrations import MIGRATIONS
from config.schemas import Config
from ecs.errors import FileError, SessionError
from ecs.game import Refusal, Rules
from ecs.kernel import Kernel
from ecs.replay import Playback, read_replay
from ecs.running.schedule import kernels_of
from ecs.saves import read_save
from ecs.session import Session
from ecs.state.snapshot import Snapshot
from ecs.world import World
from systems.registry import game_entries
from systems.run.register import RUN, RUN_STREAMS
from systems.run.starting import StartRun
from systems.setting import mode_row

_ENTRIES = game_entries().values()
STREAMS = (*RUN_STREAMS, *(stream for entry in _ENTRIES for stream in entry.streams))

RULES_REVISION = 1
"""Raise it, once in a release, when the same commands may give another result."""


def _ending(world: World) -> dict[str, Any]:
    run = world.single(Run) if world.has(Run) else Run(mode="")
    return {"outcome": run.outcome, "nodes_cleared": run.nodes_cleared}


RULES = Rules[Config](
    games=(RUN, *(entry.game for entry in _ENTRIES)),
    streams=STREAMS,
    dump_tables=lru_cache(maxsize=2)(config_to_data),  # an autosave asks every few seconds
    load_tables=config_from_data,
    warn=logging.getLogger("tessera").warning,
    migrations=MIGRATIONS,
    revision=RULES_REVISION,
    ending=_ending,
)


def new_run(
    config: Config,
    mode: str,
    seed: int,
    warn: Callable[[str], None] = RULES.warn,
    *,
    difficulty: str | None = None,
    talents: tuple[str, ...] = (),
) -> Session[Config]:
    """A session on the map, before the first node of a mode."""
    session = Session(replace(RULES, warn=warn), config, seed)
    if refusal := session.send(StartRun(mode, difficulty, talents)):
        raise SessionError(explain(refusal))
    return session


def is_under_way(world: World) -> bool:
    """Whether anything has been done since `new_run`."""
    return world.commands > 1


def kernels_needed(session: Session[Config]) -> list[Kernel]:
    """The pending ones: this node's, and those that every node of the mode's games will call."""
    mode = mode_row(session.world, session.config)
    games = [entry.game for name, entry in game_entries().items() if name in mode.games]
    kernels = [*session.schedule.kernels, *(each for game in games for each in kernels_of(game))]
    return [each for each in dict.fromkeys(kernels) if not each.ready]


def read_run_save(path: Path) -> Session[Config]:
    session = read_save(path, RULES)
    _require_run(path, session)
    return session


def read_run_replay(path: Path) -> Playback[Config]:
    """A playback at the first moment at which there is a run to show."""
    playback = read_replay(path, RULES)
    while not playback.session.world.has(Run) and playback.advance():
        pass
    _require_run(path, playback.session)
    return playback


def seek_node(playback: Playback[Config], cleared: int) -> None:
    """To where so many nodes had been cleared, or as near as the recording goes."""

    def cleared_in(snapshot: Snapshot) -> int:
        name = playback.session.catalog.name_of(Run)
        return int(snapshot.entities[0][1].get(name, {}).get("nodes_cleared", 0))

    before = (place for place, each in playback.checkpoints.items() if cleared_in(each) < cleared)
    playback.seek(max(before, default=0))
    world = playback.session.world
    while (
        not (world.has(Run) and world.single(Run).nodes_cleared >= cleared) and playback.advance()
    ):
        world = playback.session.world


def outcome_in(ending: dict[str, Any] | None) -> str:
    """Of a replay's ending: won, lost, stopped, or unknown if the file does not say."""
    outcome = (ending.get("outcome") or "stopped") if ending else None
    return str(outcome) if outcome in (*Outcome, "stopped") else "unknown"


def explain(refusal: Refusal) -> str:
    return words(refusal.reason, **refusal.details)


def _require_run(path: Path, session: Session[Config]) -> None:
    if not session.world.has(Run):
        raise FileError(f"cannot read {path}: no run was started in it")
