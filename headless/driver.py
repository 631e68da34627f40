"""Moves a run along, a tick at a time, with or without a bot at the controls."""

from components.run.progress import Run
from config.schemas import Config
from ecs.errors import SessionError
from ecs.game import Pacing
from ecs.session import Session
from headless.bots import Bot


class Driver:
    def __init__(self, session: Session[Config], bot: Bot | None, ticks: int | None = None) -> None:
        """It stops after `ticks` more ticks, if that is given."""
        self.session = session
        self._bot = bot
        self._last_tick = None if ticks is None else session.world.tick + ticks

    @property
    def finished(self) -> bool:
        world = self.session.world
        return world.tick == self._last_tick or world.single(Run).outcome is not None

    def advance(self) -> bool:
        """Play one tick or one command. Returns False if there was nothing to do."""
        if self.finished:
            return False
        session = self.session
        command = self._bot and self._bot(session.world, session.config)
        if command is not None and session.send(command) is None:
            return True
        if session.game.pacing is Pacing.REAL_TIME:
            session.step()
            return True
        if self._bot:
            raise SessionError(f"the bot is stuck at tick {session.world.tick}, on {command}")
        return False
