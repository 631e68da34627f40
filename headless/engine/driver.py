"""Moves a run along, with or without a bot at the controls."""

from threading import Event
from typing import Any

from config.engine.player.words import explain
from ecs.errors import SessionError
from ecs.game import Pacing, System
from ecs.product import Bot
from ecs.runs import kernels_needed, new_run, terms_of
from ecs.session import UNLIMITED, Session, Source
from ecs.waiting import Wait
from ecs.world import World
from headless.engine.terminal import compile_kernels

MOST_COMMANDS, MOST_TICKS = 30_000, 2_000_000
"""That a bot spends in one place of a run."""


class Driver:
    def __init__(self, session: Session[Any], bot: Bot | None, ticks: int | None = None) -> None:
        """It stops after `ticks` more ticks, if that is given."""
        self.session = session
        self._bot = bot
        self._observers: list[System[Any]] = []
        self._last_tick = None if ticks is None else session.world.tick + ticks
        self._place: tuple[World, str] | None = None
        self._place_began = 0, 0
        self._schedule: object = None
        self._wait: Wait | None = None
        self._waiting_in: tuple[object, int] | None = None
        """The schedule and the count of commands when the bot began to wait."""
        self.debug = False
        """Whether each run that takes this one's place is a debug run."""
        self.sent: object | None = None
        """The command that the last `advance` had accepted, if any."""

    def observe(self, observer: System[Any]) -> None:
        """Add a last system to this session, and to any that takes its place."""
        self._observers.append(observer)
        self.session.observe(observer)

    def start_over(self, config: Any) -> None:
        """Swap the session for the start of the same run, on other tables."""
        session, terms = self.session, terms_of(self.session)
        self.adopt(new_run(session.rules, config, session.world.rng.master_seed, **terms))

    @property
    def finished(self) -> bool:
        return self.session.world.tick == self._last_tick or self.session.outcome is not None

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
                    fault = f"{command} is refused: {explain(refusal, session.config)}"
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
        """Tables can allow a game that nothing ever ends."""
        world = self.session.world
        if self.sent is not None or self.session.schedule is not self._schedule:
            self._schedule, place = self.session.schedule, (world, self.session.rules.place(world))
            if place != self._place:
                self._place, self._place_began = place, (world.commands, world.tick)
        commands, ticks = world.commands - self._place_began[0], world.tick - self._place_began[1]
        if commands > MOST_COMMANDS or ticks > MOST_TICKS:
            spent = f"{MOST_TICKS:,} ticks" if ticks > MOST_TICKS else f"{MOST_COMMANDS:,} commands"
            raise SessionError(
                f"the bot gave up on {self.session.rules.place(world)}, which had not ended after "
                f"{spent}; can anything in these tables end it?"
            )

    def adopt(self, session: Session[Any]) -> None:
        """Replace the current session, keeping its observers."""
        session.recording, self.session = self.session.recording, session
        session.debug |= self.debug
        for observer in self._observers:
            session.observe(observer)


def play_out(source: Source[Any], stop: Event) -> None:
    """Run to the end as fast as can be, or until told to stop."""
    compile_kernels(kernels_needed(source.session), stop)
    while not stop.is_set() and source.advance(UNLIMITED):
        compile_kernels(source.session.pending_kernels, stop)
