"""Notices that a bot is getting nowhere, and says why, so that no run goes on for ever."""

from typing import Any

from config.engine.player.words import explain
from ecs.errors import SessionError
from ecs.game import Refusal
from ecs.session import Session
from ecs.world import World

MOST_COMMANDS, MOST_TICKS = 30_000, 2_000_000
"""The most that a bot may spend in one place of a run, such as one node."""
MOST_REPEATS = 30
"""How often a bot may repeat a command whose refusal is `lasting`."""
TICKS_BETWEEN_LOOKS, COMMANDS_BETWEEN_LOOKS = 1500, 500
"""How often to check for a repeated state, while a bot is only refused or no time passes."""
IDLE_TICKS_BETWEEN_LOOKS = 50_000
"""How often to check whether the state still changes, while no command is accepted."""


class BotError(SessionError):
    """The bot is at fault, and not the game. What it raised, if anything, is the `__cause__`."""


def moment_of(world: World) -> str:
    return f"at tick {world.tick} of seed {world.rng.master_seed}"


def stuck(session: Session[Any], fault: str) -> BotError:
    return BotError(f"the bot is stuck {moment_of(session.world)}; {fault}")


def refused(session: Session[Any], command: object, refusal: Refusal) -> str:
    return f"{command} is refused: {explain(refusal, session.config)}"


class Watchdog:
    """Raises BotError when a bot is stuck.

    A bot may be refused for a while, if the state changes.
    """

    def __init__(self) -> None:
        self._place: tuple[World, str] | None = None
        self._place_began = 0, 0
        self._schedule: object = None
        self._tick = self._accepted = 0
        """The tick of the last accepted command, and how many were accepted on it."""
        self._repeated, self._repeats = "", 0
        self._next_look: int | None = None
        self._states: set[str] = set()
        self._idle: tuple[int, object] = 0, None
        """The tick of the last command or look, and the state that a look then found."""

    def note_refused(self, session: Session[Any], command: object, refusal: Refusal) -> None:
        hopeless, tick = repr(command) if refusal.lasting else "", session.world.tick
        self._repeats = self._repeats + 1 if hopeless == self._repeated else 1
        self._repeated = hopeless
        if hopeless and self._repeats >= MOST_REPEATS:
            fault = f"it has sent one command {MOST_REPEATS} times, and waiting cannot help"
            raise stuck(session, f"{fault}. {refused(session, command, refusal)}")
        if self._next_look is None:
            self._next_look = tick + TICKS_BETWEEN_LOOKS
            self._states.clear()
        elif tick >= self._next_look:
            self._next_look = tick + TICKS_BETWEEN_LOOKS
            if self._has_been_here(session):
                fault = "it is refused again and again, while nothing but the clock moves"
                raise stuck(session, f"{fault}. {refused(session, command, refusal)}")

    def note_accepted(self, session: Session[Any], command: object) -> None:
        if session.world.tick != self._tick:
            self._tick, self._accepted = session.world.tick, 0
            self._states.clear()
        self._accepted, self._repeats, self._next_look = self._accepted + 1, 0, None
        if self._accepted % COMMANDS_BETWEEN_LOOKS == 0 and self._has_been_here(session):
            fault = f"{self._accepted:,} commands were accepted with no time passing"
            raise stuck(session, f"{fault}, and they go round in a circle. The last was {command}")

    def check_spending(self, session: Session[Any], sent: object | None) -> None:
        """Stop a run that stays too long in one place, as tables can allow a game that never
        ends."""
        world = session.world
        if sent is not None or session.schedule is not self._schedule:
            self._schedule, place = session.schedule, (world, session.rules.place(world))
            if place != self._place:
                self._place, self._place_began = place, (world.commands, world.tick)
            self._idle = world.tick, None
        elif world.tick >= self._idle[0] + IDLE_TICKS_BETWEEN_LOOKS:
            if (state := session.hashed().components) == self._idle[1]:
                fault = "nothing but the clock moves, so the game is waiting for a command"
                raise stuck(session, f"{fault}. view.legal() lists those that it would take")
            self._idle = world.tick, state
        commands, ticks = world.commands - self._place_began[0], world.tick - self._place_began[1]
        if commands > MOST_COMMANDS or ticks > MOST_TICKS:
            spent = f"{MOST_TICKS:,} ticks" if ticks > MOST_TICKS else f"{MOST_COMMANDS:,} commands"
            last = f" Its last command was {sent}." * (sent is not None)
            raise SessionError(
                f"the bot gave up on {session.rules.place(world)}, which had not ended after "
                f"{spent}.{last} Can this bot end it, and can anything in these tables?"
            )

    def _has_been_here(self, session: Session[Any]) -> bool:
        """Whether this state has been seen before, ignoring the clock and the count of commands."""
        state = repr(session.hashed().components)
        is_known = state in self._states
        self._states.add(state)
        return is_known
