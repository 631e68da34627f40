"""A session: one world, its tables and its journal, and the one door for commands."""

from functools import partial
from typing import Any, Generic, Protocol

from ecs import codec
from ecs.catalog import Catalog, catalog_of
from ecs.errors import RngError, StateError
from ecs.game import C, Game, Pacing, Refusal, Rules, System, is_needed
from ecs.journal import HASH_EVERY_TICKS, Checkpoint, Entry, Hashed, Reloaded, Sent
from ecs.rng import RngService
from ecs.snapshot import Snapshot, rebuild_world, take_snapshot
from ecs.world import ROOT, World


class Session(Generic[C]):
    """Starts from a master seed, or carries on from a snapshot."""

    def __init__(self, rules: Rules[C], config: C, start: int | Snapshot) -> None:
        self.rules = rules
        self.config = config
        self.catalog = catalog_of(rules.games)
        self.debug = False
        """Whether it is a designer's trial. Saves and replays keep this; the hash does not."""
        self.recording = False
        """Whether the journal also takes periodic hashes, as a replay needs."""
        self.unfinished: Sent | None = None
        """The command whose handler is running, or has raised an error."""
        self._observers: tuple[System[C], ...] = ()
        if isinstance(start, Snapshot):
            self.restore(start)
        else:
            rng = RngService(rules.streams, rules.warn)
            rng.set_master_seed(start)
            world = World(rng, rules.games[0].name)
            rules.games[0].setup(world, config)
            _derive(self.catalog, world, config)
            self._adopt(world, config)

    @property
    def game(self) -> Game[C]:
        return self.catalog.games[self.world.game]

    @property
    def systems(self) -> list[System[C]]:
        """Those of the game that this node needs."""
        return [each for each in self.game.systems if is_needed(each, self.world, self.config)]

    @property
    def pacing(self) -> Pacing:
        """How time passes at this moment."""
        game = self.game
        moves = game.pacing is Pacing.REAL_TIME or game.in_motion(self.world)
        return Pacing.REAL_TIME if moves else game.pacing

    def send(self, command: object) -> Refusal | None:
        """Apply a command now, between ticks, or say why not. A refusal changes nothing."""
        world, game, kind = self.world, self.game, type(command)
        if kind not in self.catalog.handlers:
            raise TypeError(f"{kind.__name__} is not a command of any game")
        if self.catalog.owners[kind] != game.name:
            return Refusal("session.wrong_game")
        sent = Sent(world.tick, self.catalog.name_of(kind), codec.encode(command))
        # The handler gets what a replay would give it: the command as the journal holds it.
        command = codec.decode(kind, sent.fields, sent.command)
        world.events.clear()
        self.unfinished = sent
        refusal = self.catalog.handlers[kind](world, self.config, command)
        self.unfinished = None
        if refusal:
            return refusal
        world.commands += 1
        self.journal.append(sent)
        if world.hand_over is None:
            _derive(self.catalog, world, self.config)
            if game.pacing is Pacing.TURN_BASED:
                self._tick()
                return None
        else:
            _hand_over(self.catalog, world, self.config)
            self._change_game()
        for observer in self._observers:
            observer(world, self.config)
        return None

    def step(self) -> None:
        """Run one tick."""
        self.world.events.clear()
        self._tick()

    def observe(self, observer: System[C]) -> None:
        """Add a last system, such as a renderer. It also runs after each accepted command."""
        self._observers += (observer,)
        self._schedule()

    def snapshot(self) -> Snapshot:
        return take_snapshot(self.world, self.catalog)

    def state_hash(self) -> str:
        return self.snapshot().digest()

    def restore(self, snapshot: Snapshot, config: C | None = None) -> None:
        """Go to a snapshot's state, and begin a new journal. A bad one changes nothing."""
        config = self.config if config is None else config
        self._adopt(self._rebuilt(snapshot, config), config)

    @property
    def can_swap_tables(self) -> bool:
        """Between nodes, and in one where nothing has happened yet."""
        return self.game is self.rules.games[0] or self.game.untouched(self.world)

    def swap_tables(self, config: C) -> None:
        """Carry on with other tables, drawing nothing. A StateError changes nothing."""
        if not self.can_swap_tables:
            raise StateError("tables cannot change in the middle of a node")
        self.world, self.config = self._rebuilt(self.snapshot(), config, swapping=True), config
        self.journal.append(Reloaded(self.world.tick, self.rules.dump_tables(config)))
        self._schedule()

    def _rebuilt(self, snapshot: Snapshot, config: C, swapping: bool = False) -> World:
        try:
            rng = RngService(self.rules.streams, self.rules.warn)
            world = rebuild_world(snapshot, self.catalog, rng)
            if swapping and not world.in_node:  # what is left of it fits the old tables
                _clear_node(self.catalog, world)
                world.node = None
            for game in _games_present(self.catalog, world):
                for system in (*(game.refit if swapping else ()), *game.derive):
                    system(world, config)
                for problem in game.audit(world, config):
                    raise StateError(problem)
        except KeyError as error:
            raise StateError(f"it refers to {error}, which its tables do not have") from None
        except (LookupError, RngError) as error:
            raise StateError(str(error)) from None
        return world

    def _adopt(self, world: World, config: C) -> None:
        self.world, self.config = world, config
        self.journal: list[Entry] = [Checkpoint(self.snapshot())]
        self.first_config = config
        """The tables that were in force where the journal begins."""
        self._schedule()

    def _schedule(self) -> None:
        end_tick = partial(_end_tick, self.catalog)
        self.world.schedule((*self.systems, end_tick, *self._observers))

    def _tick(self) -> None:
        world = self.world
        world.process(self.config)
        if world.hand_over is not None:
            self._change_game()
        if self.recording and world.tick % HASH_EVERY_TICKS == 0:
            self.journal.append(Hashed.of(self.snapshot()))

    def _change_game(self) -> None:
        entered, self.world.hand_over = self.world.hand_over, None
        self._schedule()
        if entered:
            self.journal.append(Checkpoint(self.snapshot()))


class Source(Protocol[C]):
    """What moves a session along for a window or a headless loop: a bot, a replay, a clock."""

    session: Session[C]

    @property
    def finished(self) -> bool: ...

    def advance(self) -> bool:
        """Play one tick or one command. Returns False if there was nothing to do."""


def _end_tick(catalog: Catalog, world: World, config: Any) -> None:
    """Runs between a game's systems and the observers, so that they see a settled world."""
    world.tick += 1
    if world.hand_over is not None:
        _hand_over(catalog, world, config)


def _hand_over(catalog: Catalog, world: World, config: Any) -> None:
    home = next(iter(catalog.games.values()))
    if world.hand_over:
        _clear_node(catalog, world)
        world.game = world.node = world.hand_over
        catalog.games[world.game].setup(world, config)
    else:
        world.game = home.name
        for system in home.resume:
            system(world, config)
    _derive(catalog, world, config)


def _clear_node(catalog: Catalog, world: World) -> None:
    """Remove the last node's pools and singles, and each entity with a component of its game."""

    def of_node(kind: type) -> bool:
        return world.node is not None and catalog.owners.get(kind) == world.node

    for pooled, rows in list(world.pools()):
        if of_node(pooled):
            rows["gone"][:] = 1
            world.compact(pooled)
    for entity, components in world.outside_pools():
        kinds = [type(each) for each in components if of_node(type(each))]
        if entity == ROOT:
            for kind in kinds:
                world.remove(ROOT, kind)
        elif kinds:
            world.despawn(entity)


def _games_present(catalog: Catalog, world: World) -> list[Game[Any]]:
    home, *others = catalog.games.values()
    return [home, *(game for game in others if game.name == world.node)]


def _derive(catalog: Catalog, world: World, config: Any) -> None:
    for game in _games_present(catalog, world):
        for system in game.derive:
            system(world, config)
