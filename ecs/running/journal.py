"""The journal: every accepted command in order, with the hashes, snapshots and reloads between."""

from dataclasses import dataclass, field
from itertools import chain
from typing import Annotated, Any, Literal

from pydantic import Field

from ecs.state.snapshot import Count, Snapshot

HASH_EVERY_TICKS = 300
"""A recording takes a whole hash at each multiple of this. It may take fine ones in between."""
OUTSIDE_COMPONENTS = ("world",)
"""Reported when two hashes differ but no component does, as when only the next id differs."""
_SHORT_HASH = 16
"""How many characters of the state's hash a `Changed` keeps."""


@dataclass(frozen=True, slots=True)
class Sent:
    """An accepted command, by its saved name."""

    tick: Count
    command: str
    fields: dict[str, Any]
    entry: Literal["command"] = "command"


@dataclass(frozen=True, slots=True)
class Hashed:
    """A whole hash: that of the state, and a digest of every component."""

    tick: Count
    state_hash: str
    """Empty in an entry that only marks the passing of time."""
    components: dict[str, str] = field(default_factory=dict)
    """A short digest of each kind of component, to tell which one differs."""
    entry: Literal["hash"] = "hash"

    def since(self, earlier: "Hashed") -> "Changed":
        names = self.differing(earlier)
        digests = ";".join(f"{name}={self.components.get(name, '')}" for name in names)
        return Changed(self.tick, self.state_hash[:_SHORT_HASH], digests)

    def differing(self, other: "Hashed") -> tuple[str, ...]:
        """The components whose digests differ. There are none if either hash has no digests."""
        ours, theirs = self.components, other.components
        names = ours | theirs if ours and theirs else ()
        return tuple(sorted(name for name in names if ours.get(name) != theirs.get(name)))


@dataclass(frozen=True, slots=True)
class Changed:
    """A fine hash. There may be one every tick, so it lists only the digests that have changed."""

    tick: Count
    state_hash: str
    digests: str
    """For example `orchard.Apple=6a13208a;orchard.Tree=`. An empty digest means none is left."""
    entry: Literal["changes"] = "changes"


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
    """New tables, which were swapped in at this tick."""

    tick: Count
    tables: Any
    entry: Literal["tables"] = "tables"


Entry = Annotated[Sent | Hashed | Changed | Checkpoint | Reloaded, Field(discriminator="entry")]


def hashes_agree(one: Hashed | Changed, other: Hashed | Changed) -> bool:
    return one.state_hash[:_SHORT_HASH] == other.state_hash[:_SHORT_HASH]


def hash_at(journal: list[Entry], place: int) -> Hashed:
    """The latest hash at this place in a journal, with the digest of every component."""
    digests: dict[str, str] = {}
    hashes = (each for each in journal[place::-1] if isinstance(each, Hashed | Changed))
    latest = next(hashes)
    for entry in chain([latest], hashes):
        if isinstance(entry, Hashed):
            digests = entry.components | digests
            break
        for pair in entry.digests.split(";"):
            name, _, digest = pair.rpartition("=")
            digests.setdefault(name, digest)
    present = {name: digest for name, digest in digests.items() if digest}
    return Hashed(latest.tick, latest.state_hash, present)
