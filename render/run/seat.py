"""The player's seat at a session: every screen sends its commands from here."""

from config.engine.player.words import explain, words
from config.schemas import Config
from ecs.game import Refusal
from ecs.session import Session
from ecs.world import World
from render.api import Ui


class Seat:
    def __init__(self, session: Session[Config], watching: bool) -> None:
        self.session, self.watching = session, watching

    @property
    def world(self) -> World:
        return self.session.world

    @property
    def config(self) -> Config:
        return self.session.config

    def why_not(self, refusal: Refusal | None = None) -> str | None:
        """What a button should say, given its command's own check."""
        if self.watching:
            return words("hint.watching")
        return explain(refusal) if refusal else None

    def send(self, ui: Ui, command: object) -> bool:
        reason = self.why_not()
        if not reason and (refusal := self.session.send(command)):
            reason = explain(refusal)
        if reason:
            ui.notify(reason)
        return not reason
