"""A turn-based game in two modes: take stones from a pile until none is left."""

import sys
from dataclasses import dataclass
from functools import partial

from config.api import Tables
from ecs.api import Choice, Game, Modes, Outcome, Pacing, Product, Refusal, Rules, World
from render.api import MIDDLE, NUMBER_KEYS, Rect, Screen, theme

SIZES = {"small_pile": 4, "large_pile": 9}


class NoTables(Tables):
    pass


@dataclass
class Pile:
    mode: str
    stones: int
    outcome: Outcome | None = None


@dataclass(frozen=True)
class Begin:
    mode: str


@dataclass(frozen=True)
class Take:
    count: int


def begin(world: World, config: NoTables, command: Begin) -> None:
    world.put(Pile(command.mode, SIZES[command.mode]))


def take(world: World, config: NoTables, command: Take) -> Refusal | None:
    pile = world.single(Pile)
    if command.count > pile.stones:
        return Refusal("session.wrong_game")
    pile.stones -= command.count
    pile.outcome = None if pile.stones else Outcome.WON
    return None


class PileScreen(Screen):
    def compose(self, ui):
        left = f"{self.world.single(Pile).stones} left"
        ui.canvas.text(left, Rect(0, 200, 1280, 50), theme.TITLE, align=MIDDLE)
        for count, cell in enumerate(Rect(340, 320, 600, 80).columns(3), 1):
            send = partial(self.send, Take(count))
            ui.button(cell, str(count), send, keys=NUMBER_KEYS[count - 1])


GAME = Game(
    name="pile",
    components=sys.modules[__name__],
    setup=lambda world, config: None,
    commands=(begin, take),
    pacing=Pacing.TURN_BASED,
    systems=(),
)
MODES = Modes(
    choices=lambda config: {"mode": Choice(SIZES, "small_pile")},
    start=lambda config, terms: Begin(terms["mode"]),
    terms=lambda world, config: {"mode": world.single(Pile).mode},
)
PRODUCT = Product(
    name="pile",
    rules=Rules(games=(GAME,), ending=Pile, modes=MODES),
    tables=NoTables,
    screen=PileScreen,
)
