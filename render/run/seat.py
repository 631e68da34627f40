"""The player's seat at a session: every screen sends its commands from here."""

from functools import partial

from config.engine.player.words import explain, words
from config.schemas import Config
from ecs.game import Refusal
from ecs.session import Session
from ecs.world import World
from render.api import Look, Rect, Ui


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

    def button(
        self,
        ui: Ui,
        area: Rect,
        label: str,
        command: object,
        refusal: Refusal | None = None,
        *,
        keys: tuple[int, ...] = (),
        tip: str = "",
        look: Look = Look.PLAIN,
    ) -> None:
        """One that sends a command. It is disabled by a refusal, and while the player watches."""
        send = partial(self.send, ui, command)
        ui.button(area, label, send, keys=keys, tip=tip, why_not=self.why_not(refusal), look=look)
