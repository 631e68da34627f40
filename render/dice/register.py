"""What Dice brings to the run's screens and to the menu."""

from functools import partial

from components.dice.mini_games import Heist, SlapDown
from components.dice.table import CharmOffer, Sitting, Wallet
from components.dice.trace import Trace
from components.run.inventory import Purse
from components.run.progress import Chronicle, NodeResult
from config.schemas.run.modes import NodeKind
from ecs.world import World
from render.api import Canvas, Colour, Rect, Ui, figure, sound, theme, words
from render.dice import layout, skyline
from render.dice.art.faces import clover, die
from render.dice.briefing import briefing
from render.dice.cards import charm_cards, harbour_cards, throw_cards
from render.dice.music import HARBOUR
from render.dice.topics import topics
from render.dice.view import DiceView
from render.dice.wording import describe_charm
from render.run.games import Art, Entry, Lesson, Node, Tutorial
from render.run.seat import Seat
from render.run.widgets import gauge
from systems.dice import events
from systems.dice.harbour import Build
from systems.dice.roll.throwing import Roll
from systems.dice.standing import is_den
from systems.setting import mode_row

_RATTLE = sound.Tone((310, 420, 350, 460), 0.05, 0.25, grit=0.7)
_HORN = sound.Tone((147, 147, 196), 0.16, 0.3, grit=0.2)


def _clover(canvas: Canvas, x: float, y: float, unit: float, colour: Colour) -> None:
    clover(canvas, (x, y), 38 * unit, colour)


def _verdict(world: World) -> str:
    if not world.has(NodeResult):
        return ""
    ending = "spoils.den" if is_den(world) else f"harbour.{world.single(NodeResult).outcome}"
    return words(ending, rolls=world.single(Wallet).rolls)


def _figures(chronicle: Chronicle, games: int) -> dict[str, str]:
    by_room = {1: ("buildings", "coins", "throws", "lucky_dice"), 2: ("buildings", "coins")}
    names = by_room.get(games, ("lucky_dice",))
    return {name: figure(chronicle.figures.get(name, 0)) for name in names}


def _rolls(ui: Ui, area: Rect, seat: Seat) -> None:
    """Show the rolls that the run has saved for a den."""
    if NodeKind.DEN in mode_row(seat.world, seat.config).kinds:
        rolls = figure(seat.world.single(Purse).rolls)
        die(ui.canvas, gauge(ui, area, rolls, words("map.rolls_tip")), 19, "5")


ENTRY = Entry(
    view=DiceView,
    state=Sitting,
    sounds={
        Trace: _RATTLE,
        events.Built: sound.BUILD,
        events.Slapped: sound.KILL,
        events.Opened: sound.POP,
        events.Collected: sound.COINS,
        events.CharmTaken: sound.CHIME,
        events.GuardsHired: sound.COINS,
        events.RaidSighted: _HORN,
        events.Raided: sound.KILL,
    },
    song=lambda land: HARBOUR,
    nodes={
        NodeKind.HARBOUR: Node(theme.HEALTH, _clover, has_gold=False),
        NodeKind.DEN: Node(theme.HEALTH, _clover, is_contest=False),
    },
    tutorial=Tutorial(
        NodeKind.HARBOUR,
        (
            Lesson("roll", layout.CONTROLS, Roll),
            Lesson("explain", layout.SIDE),
            Lesson("build", layout.CARDS, Build),
            Lesson("lucky", layout.METER.inset(8, 0)._replace(height=28)),
        ),
        is_interrupted=lambda world: any(map(world.has, (Heist, SlapDown, CharmOffer))),
    ),
    chapters={"throws": throw_cards, "charms": charm_cards, "harbour": harbour_cards},
    unlockables={"dice_charm": partial(describe_charm, chances={})},
    verdict=_verdict,
    figures=_figures,
    art=Art(skyline.parade, skyline.poster, skyline.souvenir),
    topics=topics,
    spare_panel=layout.SIDE,
    briefing=briefing,
    gauge=_rolls,
    switches=("slow_needle",),
)
