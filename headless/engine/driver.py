"""Moves a run along, with or without a bot at the controls."""

from collections.abc import Callable
from threading import Event
from typing import Any

from ecs.errors import StateError
from ecs.game import Pacing, Refusal
from ecs.product import Bot
from ecs.runs import kernels_needed, new_run, terms_of
from ecs.session import UNLIMITED, Session, Source
from ecs.waiting import Wait
from headless.engine.finding import describe_error
from headless.engine.stalling import BotError, Watchdog, moment_of, refused, stuck
from headless.engine.terminal import compile_kernels


class Driver:
    """Plays a session: it asks the bot for commands, and lets ticks pass in between."""

    def __init__(self, session: Session[Any], bot: Bot | None, ticks: int | None = None) -> None:
        """If `ticks` is given, it stops after that many more ticks."""
        self.session = session
        self._bot = bot
        self._followers: list[Callable[[Session[Any]], None]] = []
        self._last_tick = None if ticks is None else session.world.tick + ticks
        self._watchdog = Watchdog()
        self._wait: Wait | None = None
        self._waiting_in: tuple[object, int] | None = None
        """The schedule and the count of commands when the bot began to wait."""
        self.debug = False
        """Whether each run that takes this one's place is a debug run."""
        self.sent: object | None = None
        """The command that the last `advance` had accepted, if any."""

    def share_with(self, follower: Callable[[Session[Any]], None]) -> None:
        """Call `follower` with this session now, and later with any session that replaces it."""
        self._followers.append(follower)
        follower(self.session)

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
            if (command := self._ask()) is not None and not (refusal := self._send(command)):
                self.sent = command
                self._watchdog.note_accepted(session, command)
            elif session.pacing is Pacing.REAL_TIME:
                if refusal:
                    self._watchdog.note_refused(session, command, refusal)
                self._pass_ticks(most_ticks)
            elif refusal:
                raise stuck(session, refused(session, command, refusal))
            elif self._bot:
                raise stuck(session, "it sends nothing, and no time passes here")
            else:
                return False
        if self._bot:
            self._watchdog.check_spending(session, self.sent)
        return True

    def _ask(self) -> object | None:
        """The bot's next command, or None if there is no bot or it is waiting."""
        session, world, wait = self.session, self.session.world, self._wait
        moment = session.schedule, world.commands
        is_same = moment == self._waiting_in and session.pacing is Pacing.REAL_TIME
        if not self._bot or (wait and is_same and not wait.is_over(world)):
            return None
        try:
            answer = self._bot(world, session.config)
        except BrokenPipeError:
            raise
        except (Exception, SystemExit) as error:
            raise BotError(f"the bot failed {moment_of(world)}: {describe_error(error)}") from error
        self._wait, self._waiting_in = answer if isinstance(answer, Wait) else None, moment
        return None if self._wait else answer

    def _send(self, command: object) -> Refusal | None:
        """Send a bot's command. An error before any handler has run is blamed on the bot."""
        session, commands = self.session, self.session.world.commands
        try:
            return session.send(command)
        except (TypeError, StateError) as error:
            if session.unfinished or session.world.commands != commands:
                raise
            fault = f"the bot gave {command!r:.200} {moment_of(session.world)}"
            raise BotError(f"{fault}, which cannot be sent: {error}") from None

    def _pass_ticks(self, most: int) -> None:
        wait, now = self._wait or Wait(), self.session.world.tick
        ends = now + (1 if self._bot and not self._wait else most), self._last_tick, wait.tick
        self.session.stride(min(each for each in ends if each is not None) - now, wait.until)

    def adopt(self, session: Session[Any]) -> None:
        """Replace the current session, and tell its followers."""
        session.hash_every = self.session.hash_every
        session.recording, self.session = self.session.recording, session
        session.debug |= self.debug
        self._watchdog = Watchdog()
        for follower in self._followers:
            follower(session)


def play_out(source: Source[Any], stop: Event) -> None:
    """Run to the end as fast as can be, or until told to stop."""
    compile_kernels(kernels_needed(source.session), stop)
    while not stop.is_set() and source.advance(UNLIMITED):
        compile_kernels(source.session.pending_kernels, stop)
