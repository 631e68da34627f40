"""A run as a user's bot or script meets it: what a player could see, and commands to send."""

import math
import os
from collections.abc import Callable
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np

from config.engine.player.words import explain
from config.engine.tools.flags import UsageError
from ecs.catalog import is_hidden, is_scratch
from ecs.errors import SessionError
from ecs.foresight import check, fork, legal_commands
from ecs.game import Pacing
from ecs.product import Bot as Player
from ecs.product import Product
from ecs.records import Pooled
from ecs.replay import recorded, write_replay
from ecs.rng import MAX_SEED
from ecs.running.journal import HASH_EVERY_TICKS
from ecs.saves import write_save
from ecs.session import UNLIMITED, Session
from ecs.state.copying import copied
from ecs.waiting import Wait
from ecs.world import World
from headless.engine.driver import Driver
from headless.engine.interrupts import deferring_interrupts
from headless.engine.outputs import check_output
from headless.engine.report import run_report
from headless.engine.stalling import BotError, moment_of
from headless.engine.starting import bot_asked

T = TypeVar("T")
Integer = int | np.integer[Any]

_NOT_OF_A_VIEW = {
    "send": "a bot returns its command",
    "step": "a bot returns None to let a tick pass",
    "clone": "a bot looks ahead in view.fork(seed)",
}


class View:
    """A run as a bot sees it. All that it gives is a copy, so only commands change the run."""

    def __init__(self, product: Product, world: World, tables: Any) -> None:
        self._product, self._world = product, world
        self.tables = tables

    def __getattr__(self, name: str) -> Any:
        """One of the `sights` of a game, such as its prices."""
        games = [] if name.startswith("_") else self._product.rules.games
        sights = {(each.__name__, game.name): each for game in games for each in game.sights}
        for game in (self._world.game, games[0].name) if sights else ():
            if sight := sights.get((name, game)):
                return copied(sight(self._world, self.tables))
        if owners := [game for known, game in sights if known == name]:
            raise LookupError(f"view.{name} is there only while {' or '.join(owners)} is played")
        known = ", ".join(sorted({known for known, _ in sights})) or "none"
        advice = _NOT_OF_A_VIEW.get(name, f"components come by `read`, and the sights are: {known}")
        raise AttributeError(f"a view has no {name}; {advice}")

    @property
    def tick(self) -> int:
        return self._world.tick

    @property
    def stage(self) -> str:
        """The name of the game being played, or of a part of the run; or "over"."""
        rules = self._product.rules
        return "over" if rules.outcome(self._world) else str(rules.stage(self._world))

    def has(self, kind: type) -> bool:
        """Whether there is at least one just now."""
        if issubclass(_seen(kind), Pooled):
            return len(self._world.pool(kind)) > 0
        return self._world.has(kind) or bool(self._world.query(kind))

    def read(self, kind: type[T]) -> T:
        """A component of which there is one. LookupError if there is none just now."""
        if self.has(kind) and not self._world.has(kind):
            raise LookupError(f"there can be more than one {kind.__name__}; use read_all")
        if not self._world.has(kind):
            raise LookupError(f"there is no {kind.__name__} while the stage is {self.stage}")
        component: T = copied(self._world.single(kind))
        return component

    def read_all(self, kind: type[T]) -> dict[int, T]:
        """By entity, or by place for rows that are no entities. A pool's are numpy records."""
        if issubclass(_seen(kind), Pooled):
            rows: Any = self._world.pool(kind)
            ids = rows["id"].tolist() if "id" in rows.dtype.names else range(len(rows))
            return dict(zip(ids, rows.copy(), strict=True))
        return {entity: copied(each) for entity, each in self._world.query(kind)}

    def check(self, command: object) -> str | None:
        """What `send` would give, without sending it: None, or the reason for a refusal."""
        refusal = check(self._product.rules, self._world, self.tables, plain(command))
        return explain(refusal, self.tables) if refusal else None

    def legal(self) -> list[Any]:
        """The commands that would be accepted now.

        One that takes several things is listed with one.
        """
        return legal_commands(self._product.rules, self._world, self.tables)

    def fork(self, seed: Integer) -> "Play":
        """A copy to play, in which all that is hidden or yet to come is drawn from this seed."""
        session = fork(self._product.rules, self._world, self.tables, checked_seed(seed))
        return Play(self._product, session)

    def advice(self, bot: str | None = None) -> object | None:
        """What one of the game's own bots would send now."""
        if self.stage == "over":
            return None
        answer = player_for(self._product, bot)(self._world, self.tables)
        return None if isinstance(answer, Wait) else answer

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise TypeError("a view cannot be copied, since it hides some state; use view.fork(seed)")


Bot = Callable[[View], object | None]
"""A user's bot. It returns the next command, None to let one tick pass, or a `Wait`."""


class Play(View):
    """A run that a script controls. `api.start` and `api.load` return one."""

    def __init__(self, product: Product, session: Session[Any]) -> None:
        super().__init__(product, session.world, session.config)
        self._session = session

    def send(self, command: object) -> str | None:
        """Send a command. Returns None if it is accepted, or else why not, with nothing changed."""
        with deferring_interrupts():
            refusal = self._session.send(plain(command))
        return explain(refusal, self.tables) if refusal else None

    def step(self, ticks: Integer = 1) -> int:
        """Run ticks, and return how many passed, which is fewer if the run waits for a command."""
        session, first = self._session, self.tick
        last = first + math.ceil(min(ticks, UNLIMITED))
        with deferring_interrupts() as interrupted:
            while self.tick < last and session.pacing is Pacing.REAL_TIME and not interrupted:
                session.stride(last - self.tick)
        return self.tick - first

    def finish(self, bot: str | Bot | None = None, ticks: Integer | None = None) -> dict[str, Any]:
        """Let a bot play to the end, or for so many ticks, and give the report."""
        most = None if ticks is None else max(int(ticks), 0)
        driver = Driver(self._session, player_for(self._product, bot), most)
        try:
            with deferring_interrupts() as interrupted:
                while not interrupted and driver.advance(UNLIMITED):
                    pass
        except BotError as error:
            if (own := error.__cause__) is None:
                raise
            own.add_note(f"The bot failed {moment_of(self._world)}.")
            raise own from own.__cause__  # a script may want to catch its own error
        return self.report()

    def report(self) -> dict[str, Any]:
        """The run's report, as `tessera --headless --json` prints it."""
        return run_report(self._session)

    def clone(self) -> Self:
        """An exact copy, hidden state and all. Neither touches the other."""
        return type(self)(self._product, self._session.clone())

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Self:
        return self.clone()

    def __reduce_ex__(self, protocol: Any) -> Any:
        raise TypeError("a run cannot be pickled; hand it on with play.save and api.load")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a save for `tessera --load`. It may replace a save, but no other kind of file."""
        check_output("save", Path(path))
        write_save(Path(path), self._session)

    def record(self, path: str | os.PathLike[str], hash_every: Integer = HASH_EVERY_TICKS) -> None:
        """Write a replay of all that has been played, since it was started, loaded or forked."""
        check_output("record", Path(path))
        write_replay(Path(path), recorded(self._session, int(hash_every)))


def player_for(product: Product, bot: str | Bot | None) -> Player:
    """A `Driver`'s bot for a function of a view, a FILE.py:FUNCTION, or a product's bot's name."""
    if callable(bot):
        return lambda world, tables: plain(bot(View(product, world, tables)))
    try:
        return bot_asked(product, bot)[1]
    except UsageError as error:
        raise ValueError(str(error)) from None


def checked_seed(seed: Integer) -> int:
    if (
        isinstance(seed, bool)
        or not isinstance(seed, int | np.integer)
        or not 0 <= seed <= MAX_SEED
    ):
        raise SessionError(f"a seed is a whole number from 0 to {MAX_SEED}, not {seed!r}")
    return int(seed)


def plain(command: object) -> object:
    """The command with a tuple for each numpy array, such as a cell from `np.argwhere`."""
    if not is_dataclass(command) or isinstance(command, type):
        return command
    values = {field.name: getattr(command, field.name) for field in fields(command)}
    arrays = {name: tuple(v.tolist()) for name, v in values.items() if isinstance(v, np.ndarray)}
    return replace(command, **arrays) if arrays else command


def _seen(kind: type[T]) -> type[T]:
    if not isinstance(kind, type):
        raise TypeError(f"name a component by its class, and not by {kind!r}")
    if is_hidden(kind) or is_scratch(kind):
        raise LookupError(f"a player cannot see {kind.__name__}, so neither can a bot")
    return kind
