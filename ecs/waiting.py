"""How a bot says when it next wants to look, so that the ticks between stay in compiled code."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from ecs.records import Pooled, Single, address_of, field_names, whole
from ecs.state.store import WORD_BYTES
from ecs.world import World

_LOWEST, _HIGHEST = -(2**63), 2**63 - 1

_Limit = tuple[int, int, int]
"""The fields of the loop's `Limit`."""


@cache
def _whole_fields(kind: type) -> tuple[str, ...]:
    """The whole-number fields of a `Single`. Any other class has none."""
    if not issubclass(kind, Single):
        return ()
    return tuple(name for name in field_names(kind) if kind.dtype[name].kind == "i")


@dataclass(frozen=True, slots=True)
class Reaches:
    """A sign that holds once a whole-number field of a `Single` is at least this value."""

    kind: type[Single]
    field: str
    value: int

    def __post_init__(self) -> None:
        if not (isinstance(self.kind, type) and self.field in _whole_fields(self.kind)):
            name = getattr(self.kind, "__name__", self.kind)
            raise TypeError(f"{name}.{self.field} is not a whole-number field of a Single")
        object.__setattr__(self, "value", whole(self.value, "Reaches.value"))

    def holds(self, world: World) -> bool:
        """Whether the value is reached.

        Also true if there is no such component, to end the wait.
        """
        return (
            not world.has(self.kind) or getattr(world.single(self.kind), self.field) >= self.value
        )

    def can_tell(self, world: World) -> bool:
        """Whether the compiled loop can watch this sign by itself."""
        return world.has(self.kind)

    def limit(self, world: World) -> _Limit:
        place = field_names(self.kind).index(self.field)
        address = address_of(world.single(self.kind)) + place * WORD_BYTES
        return address, _LOWEST, self.value - 1


@dataclass(frozen=True, slots=True)
class Empties:
    """A sign that holds once a pool has no rows."""

    kind: type[Pooled]

    def holds(self, world: World) -> bool:
        return not len(world.stores[self.kind])

    def can_tell(self, world: World) -> bool:
        return True

    def limit(self, world: World) -> _Limit:
        return world.stores[self.kind].count_address, 1, _HIGHEST


Sign = Reaches | Empties


@dataclass(frozen=True, slots=True)
class Wait:
    """Let ticks pass until this tick, or until any of these signs holds, or the node ends.

    At least one tick passes.
    """

    tick: int | None = None
    until: Sequence[Sign] = ()

    def __post_init__(self) -> None:
        if self.tick is not None:
            object.__setattr__(self, "tick", whole(self.tick, "Wait.tick"))
        signs = (self.until,) if isinstance(self.until, Sign) else tuple(self.until)
        if not all(isinstance(each, Sign) for each in signs):
            raise TypeError("Wait.until takes `Reaches` and `Empties`")
        object.__setattr__(self, "until", signs)

    def is_over(self, world: World) -> bool:
        is_time = self.tick is not None and world.tick >= self.tick
        return is_time or any(sign.holds(world) for sign in self.until)
