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

CHOICES, OPTIONS = ("mode", "difficulty"), ("kit", "ladder")
"""The terms of a run that a flag can set: those of `Modes.choices`, and of `Modes.options`."""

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
    """Run a `derive` system again only when the value that `sources` returns has changed.

    `sources` is called after each command and each Python system, so it must not read anything that
    compiled systems change. It must copy what could change in place, as in `tuple(cells)`.
    """
    return mark("sources", sources)


@dataclass(frozen=True, slots=True)
class Refusal:
    """Why a command changed nothing: the key of a text, and the values that it mentions."""

    reason: str
    details: Mapping[str, object] = field(default_factory=dict)
    lasting: bool = field(default=False, compare=False, repr=False)
    """True if waiting cannot help. A bot that keeps sending the command is then soon stopped."""


Handler = Callable[[World, C, Any], Refusal | None]


def checked(why_not: Handler[C]) -> Callable[[Callable[[World, C, Any], None]], Handler[C]]:
    """Give a handler a separate check, so that a command can be judged without being tried.

    `why_not` takes the handler's arguments, changes nothing, and returns a `Refusal` or None. The
    handler then only makes the change.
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
    """No ticks pass. Only commands change the state."""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[C]):
    """One game's state, commands and systems. A node is one visit to a game within a run."""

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
    """The callees that this node's systems `call`, by number, with None for each unused one."""
    kernels: tuple[Callable[..., Any], ...] = ()
    """The kernels that its Python code calls, so that they can be compiled before play."""
    in_motion: Callable[[World], bool] = lambda world: False
    """For a turn-based game: whether the clock also gives ticks at this moment."""
    derive: tuple[System[C], ...] = ()
    """Systems that rebuild scratch components.

    They run after set-up, a load and each command, or as their `depends_on` says.
    """
    resume: tuple[System[C], ...] = ()
    """For the first game: systems that run when a node ends and play returns to it."""
    untouched: Callable[[World], bool] = lambda world: False
    """Whether nothing has yet happened in its node, so that the tables may still change."""
    refit: tuple[System[C], ...] = ()
    """Systems that set up an untouched node again under new tables. They must open no stream."""
    audit: Callable[[World, C], Iterable[str]] = lambda world, config: ()
    """Yields each fault of loaded state that the types cannot catch, such as a bad index."""
    is_played: Callable[[World, C], bool] = lambda world, config: True
    """Whether this run can reach the game, so that it is worth compiling at the start."""
    candidates: Callable[[World, C], Iterable[object]] | None = None
    """Every command that might be accepted now. `view.legal()` keeps those that would be."""
    sights: tuple[Callable[[World, C], Any], ...] = ()
    """Functions of what the window shows a player, such as prices. A bot reads `view.NAME`."""
    redraw: System[C] | None = None
    """Gives a fork new hidden components, drawn so as to agree with all the player has seen."""


@dataclass(frozen=True)
class Choice:
    """The values that a term such as `mode` may take, and the one that is used by default."""

    names: Collection[str]
    usual: str

    def __post_init__(self) -> None:
        if self.usual not in self.names:
            raise ValueError(f"the usual choice, {self.usual!r}, is not among {list(self.names)}")


@dataclass(frozen=True)
class Modes(Generic[C]):
    """How a run is started. A run's terms are what was chosen for it, such as its `mode`."""

    choices: Callable[[C], Mapping[str, Choice]]
    """The choices that the tables offer, under "mode", "difficulty" or both."""
    start: Callable[[C, dict[str, Any]], object]
    """The first command of a run under these terms. No tick follows it."""
    terms: Callable[[World, C], dict[str, Any]]
    """The terms of a run under way, as JSON data."""
    options: Callable[[C, str], Mapping[str, Sequence[str | int]]] = lambda config, mode: {}
    """The values that a mode offers for `kit` and `ladder`. These two terms are optional."""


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
    """The numbers that reports and the lab show for a run. The names must never vary."""
    place: Callable[[World], str] = lambda world: "the run"
    """How far a run has come, in words. Each change is autosaved, and renews a bot's time limit."""
    stage: Callable[[World], str] = lambda world: world.game
    """The value of `view.stage` for a bot, until the run is over."""
    modes: Modes[C] | None = None
    revision: int = 1
    """Raise it when the same commands may give another result, so that older replays say so."""
    warn: Callable[[str], None] = logging.getLogger("tessera").warning

    # A Product fills in the remaining fields.
    name: str = ""
    dump_tables: Callable[[C], Any] = _no_tables
    """Turns the tables into JSON data, for saves and replays."""
    load_tables: Callable[[Any], C] = _no_tables
    """Turns that data back into tables. Raises ValueError if it is bad."""
    migrations: tuple[Migration, ...] = ()
    """The steps that older saves and replays go through, oldest first."""

    def __post_init__(self) -> None:
        # Compiled code cannot change a dataclass, so the compiled loop cannot miss the ending.
        kind = self.ending
        if kind and not (is_dataclass(kind) and "outcome" in kind.__dataclass_fields__):
            raise TypeError("the ending of Rules must be a dataclass with a field `outcome`")

    def outcome(self, world: World) -> Outcome | None:
        outcome = self.ending and world.has(self.ending) and world.single(self.ending).outcome
        return Outcome(outcome) if outcome else None

    @property
    def data_version(self) -> int:
        return len(self.migrations) + 1
