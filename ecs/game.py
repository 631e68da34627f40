"""What a game hands to the runtime: its state, commands and systems, as one record."""

import logging
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass
from enum import Enum, StrEnum, auto
from functools import wraps
from types import ModuleType
from typing import Any, Generic, TypeVar

from ecs.migration import Migration
from ecs.rng import Stream
from ecs.system import CompiledSystem, mark
from ecs.world import World

TICKS_PER_SECOND = 30

C = TypeVar("C")
S = TypeVar("S")

System = Callable[[World, C], None]
"""A system in plain Python. `ecs/system.py` has the compiled kind."""

Callees = tuple[CompiledSystem | None, ...]


def only_if(needed: Callable[[World, Any], object]) -> Callable[[S], S]:
    """Leave a system out of the nodes in which it has nothing to do, so that it costs nothing.

    `needed` is asked as a node is set up or loaded, so its answer must hold for the whole node.
    """

    return mark("needed", needed)


def is_needed(system: object, world: World, config: object) -> bool:
    needed = getattr(system, "needed", None)
    return needed is None or bool(needed(world, config))


def depends_on(sources: Callable[[World, Any], object]) -> Callable[[S], S]:
    """Run a `derive` system again only when `sources` gives an unequal value.

    It is asked after each command and each Python system, so it reads nothing that compiled
    systems change. It copies what could change in place, as in `tuple(cells)`.
    """
    return mark("sources", sources)


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a command changed nothing: the key of a text, and the values that it mentions."""

    reason: str
    details: Mapping[str, object] = field(default_factory=dict)
    lasting: bool = field(default=False, compare=False, repr=False)
    """Whether no waiting can lift it, so that a bot which insists is soon stopped."""


Handler = Callable[[World, C, Any], Refusal | None]


def checked(why_not: Handler[C]) -> Callable[[Callable[[World, C, Any], None]], Handler[C]]:
    """Give a handler its check, so that a command can be judged without being tried.

    `why_not` takes what the handler takes, and changes nothing. The handler then only changes.
    """

    def join(change: Callable[[World, C, Any], None]) -> Handler[C]:
        @wraps(change)
        def handler(world: World, config: C, command: Any) -> Refusal | None:
            if refusal := why_not(world, config, command):
                return refusal
            if change(world, config, command) is not None:  # type: ignore[func-returns-value]
                raise TypeError(f"{change.__name__} is @checked, so only its check may refuse")
            return None

        return mark("why_not", why_not)(handler)

    return join


class Outcome(StrEnum):
    WON = auto()
    LOST = auto()


class Pacing(Enum):
    REAL_TIME = auto()
    """Ticks come from the clock. Commands apply between them."""
    TURN_BASED = auto()
    """One tick follows each accepted command."""
    UNTIMED = auto()
    """Commands alone change it, and no tick passes."""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[C]):
    name: str
    components: ModuleType
    """The module or package that declares its state."""
    setup: System[C]
    commands: tuple[Handler[C], ...]
    """Handlers, each found by the annotation of its `command` parameter."""
    pacing: Pacing
    systems: tuple[System[C] | CompiledSystem, ...]
    """Each tick runs them in this order."""
    callees: Callable[[World], Callees] = lambda world: ()
    """Those that its systems `call` in this node, by number, with None for any that is unused."""
    kernels: tuple[Callable[..., Any], ...] = ()
    """Those that its Python code calls, so that they can be compiled before play needs them."""
    in_motion: Callable[[World], bool] = lambda world: False
    """In a turn-based game: whether ticks come from the clock too, for now."""
    derive: tuple[System[C], ...] = ()
    """Keep scratch components fresh. They run after set-up, a load and each command, or as
    their `depends_on` says."""
    resume: tuple[System[C], ...] = ()
    """In the first game: they run when a node's game returns to it."""
    untouched: Callable[[World], bool] = lambda world: False
    """Whether nothing has yet happened in its node, so that the tables may still change."""
    refit: tuple[System[C], ...] = ()
    """Set an untouched node up again on new tables. They open no stream."""
    audit: Callable[[World, C], Iterable[str]] = lambda world, config: ()
    """Says what is wrong with loaded state that its types cannot show, such as an index."""
    is_played: Callable[[World, C], bool] = lambda world, config: True
    """Whether this run can come to it, so that it is worth compiling at the start."""
    candidates: Callable[[World, C], Iterable[object]] | None = None
    """Every command that might be accepted now. `view.legal()` keeps those that would be."""
    sights: tuple[Callable[[World, C], Any], ...] = ()
    """What the window works out for a player, such as prices. A bot has each as `view.NAME`."""
    redraw: System[C] | None = None
    """Gives a fork new hidden components, drawn from its streams to agree with all that is seen."""


@dataclass(frozen=True)
class Choice:
    names: Collection[str]
    usual: str

    def __post_init__(self) -> None:
        if self.usual not in self.names:
            raise ValueError(f"the usual choice, {self.usual!r}, is not among {list(self.names)}")


@dataclass(frozen=True)
class Modes(Generic[C]):
    """For a product whose runs start under terms: a `mode`, a `difficulty`, or both."""

    choices: Callable[[C], Mapping[str, Choice]]
    """What the tables offer for each."""
    start: Callable[[C, dict[str, Any]], object]
    """The first command of a run under these terms. No tick follows it."""
    terms: Callable[[World, C], dict[str, Any]]
    """Those of a run under way, as JSON data."""
    options: Callable[[C, str], Mapping[str, Sequence[str | int]]] = lambda config, mode: {}
    """What a mode offers for a `kit` or a `ladder`. Each is among the terms only if it is given."""


def _no_tables(data: Any) -> Any:
    raise TypeError("these rules cannot store tables; use those of their Product")


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[C]):
    """All that a session is told about a product."""

    games: tuple[Game[C], ...]
    """A session starts in the first, whose state lasts while the others come and go."""
    streams: tuple[Stream, ...] = ()
    ticks_per_second: int = TICKS_PER_SECOND
    ending: type | None = None
    """A dataclass with an `outcome`. The run is over once the world has one that is not None."""
    figures: Callable[[World, C], dict[str, int]] = lambda world, config: {}
    """What reports and the lab count of a run. It gives the same names at any moment."""
    place: Callable[[World], str] = lambda world: "the run"
    """How far a run has come, in words. A change is autosaved, and shows that a bot gets on."""
    stage: Callable[[World], str] = lambda world: world.game
    """What a bot has as `view.stage`, until the run is over."""
    modes: Modes[C] | None = None
    revision: int = 1
    """Raise it when the same commands may give another result, so that older replays say so."""
    warn: Callable[[str], None] = logging.getLogger("tessera").warning

    # A Product gives its rules the rest.
    name: str = ""
    dump_tables: Callable[[C], Any] = _no_tables
    """To JSON data, for saves and replays."""
    load_tables: Callable[[Any], C] = _no_tables
    """From that data. Raises ValueError if it is bad."""
    migrations: tuple[Migration, ...] = ()
    """The steps that older saves and replays go through, oldest first."""

    def __post_init__(self) -> None:
        # No compiled system can change a dataclass, so none runs on past the end.
        kind = self.ending
        if kind and not (is_dataclass(kind) and "outcome" in kind.__dataclass_fields__):
            raise TypeError("the ending of Rules must be a dataclass with a field `outcome`")

    def outcome(self, world: World) -> Outcome | None:
        outcome = self.ending and world.has(self.ending) and world.single(self.ending).outcome
        return Outcome(outcome) if outcome else None

    @property
    def data_version(self) -> int:
        return len(self.migrations) + 1
