"""Moves a run along, with or without a bot at the controls."""

from threading import Event

from components.run.progress import Run
from config.schemas import Config
from ecs.errors import SessionError
from ecs.game import Pacing, System
from ecs.rng import fresh_seed
from ecs.session import UNLIMITED, Session, Source
from ecs.waiting import Wait
from ecs.world import World
from headless.engine.terminal import compile_kernels
from headless.run.bots import Bot
from systems.games import explain, kernels_needed, new_run
from systems.run.starting import StartRun

MOST_COMMANDS, MOST_TICKS = 30_000, 2_000_000
"""That a bot spends on one node."""


class Driver:
    def __init__(self, session: Session[Config], bot: Bot | None, ticks: int | None = None) -> None:
        """It stops after `ticks` more ticks, if that is given."""
        self.session = session
        self._bot = bot
        self._observers: list[System[Config]] = []
        self._last_tick = None if ticks is None else session.world.tick + ticks
        self._node: tuple[World, int] | None = None
        self._node_began = 0, 0
        self._wait: Wait | None = None
        self._waiting_in: tuple[object, int] | None = None
        """The schedule and the count of commands when the bot began to wait."""
        self.sent: object | None = None
        """The command that the last `advance` had accepted, if any."""

    def observe(self, observer: System[Config]) -> None:
        """Add a last system to this session, and to any that takes its place."""
        self._observers.append(observer)
        self.session.observe(observer)

    def start_run(self, config: Config, start: StartRun, seed: int | None) -> None:
        """Swap the session for a new run; on a new seed, if none is given."""
        seed = fresh_seed() if seed is None else seed
        self.adopt(
            new_run(config, start.mode, seed, difficulty=start.difficulty, talents=start.talents)
        )

    def start_over(self, config: Config) -> None:
        """Swap the session for the start of the same run, on other tables."""
        world = self.session.world
        run = world.single(Run)
        self.start_run(
            config, StartRun(run.mode, run.difficulty, run.talents), world.rng.master_seed
        )

    @property
    def finished(self) -> bool:
        world = self.session.world
        return world.tick == self._last_tick or world.single(Run).outcome is not None

    def advance(self, most_ticks: int = 1) -> bool:
        """Play one command, or up to so many ticks. Returns False if there was nothing to do."""
        if self.finished:
            return False
        session, world = self.session, self.session.world
        self.sent = refusal = None
        with world.entities.esper:  # once, and not for each thing that the bot reads
            if (command := self._ask()) is not None and not (refusal := session.send(command)):
                self.sent = command
            elif session.pacing is Pacing.REAL_TIME:
                self._pass_ticks(most_ticks)
            elif self._bot:
                fault = "it sends nothing, and no time passes here"
                if refusal:
                    fault = f"{command} is refused: {explain(refusal)}"
                raise SessionError(f"the bot is stuck at tick {world.tick}; {fault}")
            else:
                return False
        if self._bot:
            self._watch_for_stalling()
        return True

    def _ask(self) -> object | None:
        """The bot's command, unless it is waiting or begins to."""
        session, world, wait = self.session, self.session.world, self._wait
        moment = session.schedule, world.commands
        is_same = moment == self._waiting_in and session.pacing is Pacing.REAL_TIME
        if not self._bot or (wait and is_same and not wait.is_over(world)):
            return None
        answer = self._bot(world, session.config)
        self._wait, self._waiting_in = answer if isinstance(answer, Wait) else None, moment
        return None if self._wait else answer

    def _pass_ticks(self, most: int) -> None:
        wait, now = self._wait or Wait(), self.session.world.tick
        ends = now + (1 if self._bot and not self._wait else most), self._last_tick, wait.tick
        self.session.stride(min(each for each in ends if each is not None) - now, wait.until)

    def _watch_for_stalling(self) -> None:
        """Tables can allow a fight in which neither side is ever hurt."""
        world = self.session.world
        node = world, world.single(Run).nodes_cleared
        if node != self._node:
            self._node, self._node_began = node, (world.commands, world.tick)
        commands, ticks = world.commands - self._node_began[0], world.tick - self._node_began[1]
        if commands > MOST_COMMANDS or ticks > MOST_TICKS:
            spent = f"{MOST_TICKS:,} ticks" if ticks > MOST_TICKS else f"{MOST_COMMANDS:,} commands"
            raise SessionError(
                f"the bot gave up on node {node[1] + 1}, which had not ended after {spent}; "
                "can anything in these tables end it?"
            )

    def adopt(self, session: Session[Config]) -> None:
        """Replace the current session, keeping its observers."""
        session.recording, self.session = self.session.recording, session
        for observer in self._observers:
            session.observe(observer)


def play_out(source: Source[Config], stop: Event) -> None:
    """Run to the end as fast as can be, or until told to stop."""
    compile_kernels(kernels_needed(source.session), stop)
    while not stop.is_set() and source.advance(UNLIMITED):
        compile_kernels(source.session.pending_kernels, stop)
