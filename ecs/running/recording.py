"""What a replay holds, apart from how it is stored and how it is played."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ecs.game import C
from ecs.running.journal import (
    HASH_EVERY_TICKS,
    Checkpoint,
    Entry,
    Hashed,
)
from ecs.session import Session
from ecs.state.snapshot import Snapshot


@dataclass(frozen=True, slots=True)
class Replay:
    """A journal, with the tables that it began on and the state and result that it ended in."""

    product: str | None
    data_version: int
    revision: int | None
    """The revision of the rules that it was played under. None if the file is too old to say."""
    debug: bool
    ending: dict[str, Any] | None
    layouts: dict[str, str]
    tables: Any
    journal: list[Entry]
    snapshot: Snapshot | None
    """The state in which the journal ends."""
    run_id: str | None = None


def ending_of(session: Session[C]) -> dict[str, Any]:
    return session.figures | {"outcome": session.outcome}


def is_of_other_rules(replay: Replay, session: Session[C]) -> bool:
    """Whether any part of a replay was recorded under other rules or components than today's."""
    rules = session.rules
    return (
        (replay.revision, replay.data_version) != (rules.revision, rules.data_version)
        or not replay.layouts.items() <= session.catalog.layouts.items()
        or any(isinstance(entry, Checkpoint) and entry.rules_changed for entry in replay.journal)
    )


def is_unbroken(journal: list[Entry]) -> bool:
    """Whether a journal is in order, has no long gap, and ends in a hash.

    Since gaps are limited, a short file cannot ask for a huge number of ticks.
    """
    in_step = all(0 <= b.tick - a.tick <= HASH_EVERY_TICKS for a, b in pairwise(journal))
    return in_step and isinstance(journal[-1], Hashed)
