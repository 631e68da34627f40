"""What a player's past runs have unlocked: rows of the tables, and steps of each ladder."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from config.schemas import Config
from config.schemas.run.unlocks import Unlock, Unlockable
from ecs.game import Outcome


class Deed(Protocol):
    """The fields of a past run that count towards unlocks."""

    @property
    def mode(self) -> str: ...
    @property
    def outcome(self) -> Outcome: ...
    @property
    def nodes_cleared(self) -> int: ...
    @property
    def ladder(self) -> int: ...


def unlockables(config: Config) -> Iterator[tuple[str, Unlockable, Unlock]]:
    """Each row of any table that has an `unlock`, with its name as TABLE.KEY and that unlock."""
    for table, schema in config.schemas().items():
        for key, row in getattr(config, table).items() if issubclass(schema, Unlockable) else ():
            if row.unlock:
                yield f"{table}.{key}", row, row.unlock


def progress(config: Config, history: Sequence[Deed], unlock: Unlock) -> dict[str, tuple[int, int]]:
    """For each thing that an unlock asks for: how much has been done, and how much is needed."""
    modes = {name for name, mode in config.modes.items() if unlock.game in mode.games}
    runs = [run for run in history if not unlock.game or run.mode in modes]
    wins = [run for run in runs if run.outcome is Outcome.WON]
    done = {
        "runs": len(runs),
        "wins": len(wins),
        "nodes": max((run.nodes_cleared for run in runs), default=0),
        "ladder": max((run.ladder for run in wins), default=0),
    }
    return {name: (done[name], needed) for name in done if (needed := getattr(unlock, name))}


def locked(config: Config, history: Sequence[Deed]) -> list[str]:
    """The rows that are still locked, each named as TABLE.KEY."""
    return [
        name
        for name, _, unlock in unlockables(config)
        if any(done < needed for done, needed in progress(config, history, unlock).values())
    ]


def top_step(config: Config, history: Sequence[Deed], mode: str) -> int:
    """The highest open step of a mode's ladder, which is one above the highest that was won."""
    won = (run.ladder for run in history if run.mode == mode and run.outcome is Outcome.WON)
    return min(max(won, default=-1) + 1, len(config.modes[mode].ladder))
