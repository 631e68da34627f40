"""A session: one world, its tables and its journal, and the one door for commands."""

import copy
from collections.abc import Sequence
from functools import partial
from numbers import Integral
from typing import Any, Generic, Protocol, Self

import numpy as np

from ecs.catalog import Catalog, catalog_of
from ecs.compiled.loop import Limit
from ecs.errors import RngError, SessionError, StateError
from ecs.game import C, Game, Outcome, Pacing, Refusal, Rules, System, is_needed
from ecs.kernel import Kernel
from ecs.rng import RngService
from ecs.running.journal import HASH_EVERY_TICKS, Checkpoint, Entry, Hashed, Reloaded, Sent
from ecs.running.nodes import clear_node, derive, derive_changed, games_present, hand_over
from ecs.running.schedule import Schedule
from ecs.state import codec
from ecs.state.copying import duplicate
from ecs.state.hashing import take_hash
from ecs.state.snapshot import Snapshot, rebuild_world, take_snapshot
from ecs.waiting import Sign
from ecs.world import World

UNLIMITED = 2**48
"""A number of ticks that no run reaches, for `advance`."""
_KEYS_OF_A_REPORT = {
    "mode",
    "difficulty",
    "debug",
    "mods",
    "seed",
    "outcome",
    "ticks",
    "state_hash",
}


class Session(Generic[C]):
    """One run in play. It starts from a master seed, or carries on from a snapshot or a world."""

    def __init__(self, rules: Rules[C], config: C, start: int | Snapshot | World) -> None:
        self.rules = rules
        self.config = config
        self.catalog = catalog_of(rules.games)
        self.debug = False
        """Whether this is a designer's trial run.

        Saves and replays keep it, but it is not hashed.
        """
        self.run_id: str | None = None
        """The run's id in traces, once it has been traced. Saves and replays keep this too."""
        self.recording = False
        """Whether the journal also takes hashes, and a snapshot at each node, as a replay needs."""
        self._hash_every = HASH_EVERY_TICKS
        self.unfinished: Sent | None = None
        """The command whose handler is running, or has raised an error."""
        self._observers: tuple[System[C], ...] = ()
        self._is_midway = False
        """Whether a tick or a command has begun, and not ended."""
        if isinstance(start, Snapshot):
            self.restore(start)
        elif isinstance(start, World):
            self._adopt(start, config)
        else:
            rng = RngService(rules.streams, rules.warn)
            rng.set_master_seed(start)
            world = World(rng, rules.games[0].name)
            rules.games[0].setup(world, config)
            derive(self.catalog, world, config)
            self._adopt(world, config)

    @property
    def game(self) -> Game[C]:
        return self.catalog.games[self.world.game]

    @property
    def hash_every(self) -> int:
        """The most ticks between two hashes of a recording."""
        return self._hash_every

    @hash_every.setter
    def hash_every(self, ticks: int) -> None:
        if not isinstance(ticks, Integral) or not 1 <= ticks <= HASH_EVERY_TICKS:
            raise ValueError(
                f"hash_every must be a whole number from 1 to {HASH_EVERY_TICKS}, not {ticks!r}"
            )
        self._hash_every = int(ticks)

    @property
    def systems(self) -> list[Any]:
        """The game's systems that this node needs."""
        return [each for each in self.game.systems if is_needed(each, self.world, self.config)]

    @property
    def pending_kernels(self) -> list[Kernel]:
        """The kernels that would have to be compiled before this node's next tick."""
        return [each for each in self.schedule.kernels if not each.ready]

    @property
    def outcome(self) -> Outcome | None:
        """None until the run is over. No time passes after that, and no command is accepted."""
        return self.rules.outcome(self.world)

    @property
    def figures(self) -> dict[str, int]:
        counted = self.rules.figures(self.world, self.config)
        if odd := [name for name, each in counted.items() if not isinstance(each, Integral)]:
            raise SessionError(f"the figure {odd[0]} must be a whole number; round or scale it")
        if taken := counted.keys() & _KEYS_OF_A_REPORT:
            raise SessionError(f"every report has a {min(taken)}; give your figure another name")
        return {name: int(each) for name, each in counted.items()}

    @property
    def pacing(self) -> Pacing:
        """How time passes at this moment."""
        if self.outcome:
            return Pacing.UNTIMED
        game = self.game
        moves = game.pacing is Pacing.REAL_TIME or game.in_motion(self.world)
        return Pacing.REAL_TIME if moves else game.pacing

    def send(self, command: object) -> Refusal | None:
        """Apply a command now, between ticks, or say why not. A refusal changes nothing."""
        world, kind = self.world, type(command)
        if refusal := admit(self.rules, self.catalog, world, command):
            return refusal
        # The handler gets what a replay would give it: the command as the journal holds it.
        fields, command = codec.round_trip(command)
        sent = Sent(world.tick, self.catalog.name_of(kind), fields)
        with world.entities.esper:
            self._begin()
            self.unfinished = sent
            refusal = self.catalog.handlers[kind](world, self.config, command)
            if not isinstance(refusal, Refusal | None):
                handler = self.catalog.handlers[kind].__name__
                raise TypeError(f"{handler} must return None or a Refusal, and not {refusal!r}")
            self.unfinished = None
            if not refusal:
                world.commands += 1
                self.journal.append(sent)
                self._follow_command()
            self._is_midway = False
        return refusal

    def step(self) -> None:
        """Run one tick."""
        with self.world.entities.esper:
            self._begin()
            self._tick()
            self._is_midway = False

    def advance(self, ticks: int, until: Sequence[Sign] = ()) -> int:
        """Run up to this many ticks, and return how many passed.

        It stops early if the node ends, the clock stops, or one of the signs in `until` holds.
        """
        world, schedule, first = self.world, self.schedule, self.world.tick
        while world.tick < first + ticks and self.pacing is Pacing.REAL_TIME:
            self.stride(first + ticks - world.tick, until)
            if self.schedule is not schedule or any(sign.holds(world) for sign in until):
                break
        return world.tick - first

    def stride(self, ticks: int, until: Sequence[Sign] = ()) -> None:
        """Run one part of `advance`: at least one tick, and a few hundredths of a second at
        most."""
        world, stretch = self.world, self.schedule.only_stretch
        runs_on = stretch and not self._observers and self.game.pacing is Pacing.REAL_TIME
        if stretch and runs_on and ticks > 1 and all(sign.can_tell(world) for sign in until):
            if self.recording:
                ticks = min(ticks, self._ticks_to_hash(world.tick))
            stretch.more_ticks = ticks - 1
            if until:
                limits: Any = np.array([sign.limit(world) for sign in until], Limit.dtype)
                stretch.limits = limits
        self.step()

    def observe(self, observer: System[C]) -> None:
        """Add a last system, such as a renderer. It also runs after each accepted command."""
        self._observers += (observer,)
        self._schedule()

    def clone(self) -> Self:
        """An exact copy with the same journal, but with no observers."""
        self._refuse_if_midway()
        twin = copy.copy(self)
        twin.world, twin.journal, twin._observers = duplicate(self.world), [*self.journal], ()
        twin._schedule(like=self.schedule)
        return twin

    def snapshot(self) -> Snapshot:
        self._refuse_if_midway()
        return take_snapshot(self.world, self.catalog)

    def state_hash(self) -> str:
        return self.hashed().state_hash

    def hashed(self) -> Hashed:
        """The hash, as a journal holds it."""
        self._refuse_if_midway()
        return take_hash(self.world, self.catalog)

    def restore(self, snapshot: Snapshot, config: C | None = None) -> None:
        """Go to a snapshot's state, and begin a new journal. A bad one changes nothing."""
        config = self.config if config is None else config
        self._adopt(self._rebuilt(snapshot, config), config)

    @property
    def can_swap_tables(self) -> bool:
        """Between nodes, and in one where nothing has happened yet."""
        return self.world.game == self.rules.games[0].name or self.game.untouched(self.world)

    def swap_tables(self, config: C) -> None:
        """Carry on under other tables, with no random draw.

        On a StateError, nothing has changed.
        """
        if not self.can_swap_tables:
            raise StateError("tables cannot change in the middle of a node")
        self.world, self.config = self._rebuilt(self.snapshot(), config, swapping=True), config
        self.journal.append(Reloaded(self.world.tick, self.rules.dump_tables(config)))
        self._schedule()

    def _rebuilt(self, snapshot: Snapshot, config: C, swapping: bool = False) -> World:
        try:
            rng = RngService(self.rules.streams, self.rules.warn)
            world = rebuild_world(snapshot, self.catalog, rng)
            if swapping and not world.in_node:  # the last node's state fits only the old tables
                clear_node(self.catalog, world)
                world.node = None
            for game in games_present(self.catalog, world):
                for system in game.refit if swapping else ():
                    system(world, config)
                derive(self.catalog, world, config, only=game)
                for problem in game.audit(world, config):
                    raise StateError(problem)
        except KeyError as error:
            raise StateError(f"it refers to {error}, which its tables do not have") from None
        except (LookupError, RngError) as error:
            raise StateError(str(error)) from None
        return world

    def _adopt(self, world: World, config: C) -> None:
        self.world, self.config, self._is_midway = world, config, False
        self.journal: list[Entry] = [Checkpoint(self.snapshot())]
        self._last_hash: Hashed | None = None
        self.first_config = config
        """The tables that were in force where the journal begins."""
        self._schedule()

    def _schedule(self, like: Schedule | None = None) -> None:
        systems = like.systems if like else self.systems
        callees = like.callees if like else self.game.callees(self.world)
        self.schedule = Schedule(systems, callees, partial(derive_changed, self.catalog))
        end_tick = partial(_end_tick, self.catalog)
        self.world.entities.esper.schedule((*self.schedule.processors, end_tick, *self._observers))

    def _begin(self) -> None:
        self._refuse_if_midway()
        self._is_midway = True
        self.world.events.clear()

    def _refuse_if_midway(self) -> None:
        if self._is_midway:
            raise SessionError(
                f"this run cannot go on: an error or an interruption left tick {self.world.tick} "
                "half done. Start it again, or load a save"
            )

    def _follow_command(self) -> None:
        world = self.world
        if world.hand_over is None:
            derive(self.catalog, world, self.config)
            starts_run = self.rules.modes and world.commands == 1
            if self.game.pacing is Pacing.TURN_BASED and not starts_run:
                self._tick()
                return
        else:
            hand_over(self.catalog, world, self.config)
            self._change_game()
        for observer in self._observers:
            observer(world, self.config)

    def _tick(self) -> None:
        world = self.world
        world.entities.esper.process(world, self.config)
        if world.hand_over is not None:
            self._change_game()
        if self.recording and self._ticks_to_hash(world.tick - 1) == 1:
            self._record_hash()

    def _ticks_to_hash(self, tick: int) -> int:
        every = self._hash_every
        return min(every - tick % every, HASH_EVERY_TICKS - tick % HASH_EVERY_TICKS)

    def _record_hash(self) -> None:
        """Journal a whole hash at first and at the usual ticks, and a fine one at other ticks."""
        last, now = self._last_hash, take_hash(self.world, self.catalog)
        is_whole = now.tick % HASH_EVERY_TICKS == 0
        self.journal.append(now if is_whole or not last else now.since(last))
        self._last_hash = now

    def _change_game(self) -> None:
        entered, self.world.hand_over = self.world.hand_over, None
        self._schedule()
        if entered and self.recording:
            self.journal.append(Checkpoint(take_snapshot(self.world, self.catalog)))


def admit(rules: Rules[C], catalog: Catalog, world: World, command: object) -> Refusal | None:
    """Refuse a command of another game than the one being played, or of a run that is over."""
    if isinstance(command, type):
        raise TypeError(f"{command.__name__} is a class; a command is {command.__name__}(...)")
    if type(command) not in catalog.handlers:
        raise TypeError(f"{type(command).__name__} is not a command of any game")
    is_due = catalog.owners[type(command)] == world.game and not rules.outcome(world)
    return None if is_due else Refusal("session.wrong_game")


class Source(Protocol[C]):
    """What moves a session along for a window or a headless loop: a bot, a replay, a clock."""

    session: Session[C]

    @property
    def finished(self) -> bool: ...

    def advance(self, most_ticks: int = 1) -> bool:
        """Play one command, or up to so many ticks. Returns False if there was nothing to do."""


def _end_tick(catalog: Catalog, world: World, config: Any) -> None:
    """Count the tick and change game if asked.

    It runs before the observers, which see the result.
    """
    world.tick += 1
    if world.hand_over is not None:
        hand_over(catalog, world, config)
