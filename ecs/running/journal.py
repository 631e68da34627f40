"""The journal: every accepted command in order, with the hashes, snapshots and reloads between."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

from ecs.state.snapshot import Count, Snapshot

HASH_EVERY_TICKS = 300


@dataclass(frozen=True, slots=True)
class Sent:
    tick: Count
    command: str
    fields: dict[str, Any]
    entry: Literal["command"] = "command"


@dataclass(frozen=True, slots=True)
class Hashed:
    tick: Count
    state_hash: str
    """Empty where none was taken."""
    components: dict[str, str] = field(default_factory=dict)
    """A short digest of each, to say which one differs."""
    entry: Literal["hash"] = "hash"


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """The state where the journal begins, and at the start of each node."""

    snapshot: Snapshot
    rules_changed: bool = False
    """Whether the entries before it were recorded under other rules than those after it."""
    entry: Literal["snapshot"] = "snapshot"

    @property
    def tick(self) -> int:
        return self.snapshot.tick


@dataclass(frozen=True, slots=True)
class Reloaded:
    tick: Count
    tables: Any
    entry: Literal["tables"] = "tables"


Entry = Annotated[Sent | Hashed | Checkpoint | Reloaded, Field(discriminator="entry")]
