"""What Dice brings to the run's screens and to the menu."""

from collections.abc import Iterator
from functools import partial

from components.dice.table import Harbour, Sitting, Wallet
from components.dice.trace import Trace
from components.run.inventory import Purse
from components.run.progress import Chronicle, NodeResult
from config.engine.player.figures import figure, percent
from config.engine.player.words import local, words
from config.schemas import Config
from config.schemas.dice.lucky import LuckyResultRow
from config.schemas.run.modes import NodeKind
from ecs.world import World
from render.api import Canvas, Colour, Rect, Ui, sound, theme
from render.dice import layout
from render.dice.art.buildings import harbour_scene
from render.dice.art.faces import clover, die, lucky_die
from render.dice.harbour import briefing
from render.dice.view import DiceView
from render.dice.wording import describe_rule
from render.run.games import Card, Entry, Lesson, Node, Picture, Tutorial
from render.run.seat import Seat
from render.run.widgets import gauge
from systems.dice import events
from systems.dice.harbour import Build, is_den
from systems.dice.odds import Faces, rule_odds
from systems.dice.roll.lucky import mode_of
from systems.dice.roll.throwing import Roll
from systems.setting import mode_row

_RATTLE = sound.Tone((310, 420, 350, 460), 0.05, 0.25, grit=0.7)


def _clover(canvas: Canvas, x: float, y: float, unit: float, colour: Colour) -> None:
    clover(canvas, (x, y), 38 * unit, colour)


def _throws(config: Config) -> Iterator[Card]:
    """Each rule as the first set that can fire it throws it, and then the lucky results."""
    told = set()
    for set_id, dice in config.dice_set.items():
        for name, odds in rule_odds(config, set_id).items():
            if name and odds.chance and name not in told:
                told.add(name)
                row, chance = config.dice_rule[name], percent(float(odds.chance))
                facts = words("reference.throw", dice=dice.dice_count, chance=chance)
                pays = words("reference.pays", prize=describe_rule(config, row))
                text = f"{local(row.display_name)}\n{facts}\n{pays}"
                yield Card(text, partial(_throw, faces=odds.example))
    for result in config.lucky_result.values():
        if result.enabled and (mode := mode_of(config, result, in_tutorial=False)):
            leads = words("reference.lucky", mode=local(mode.display_name))
            rests = words("side.rests", count=result.cooldown) if result.cooldown else ""
            text = f"{local(result.display_name)}\n{leads}\n{rests}"
            yield Card(text, partial(_lucky, row=result))


def _throw(canvas: Canvas, area: Rect, faces: Faces) -> None:
    for place, face in enumerate(faces):
        die(canvas, (area.x, area.y + place * 27), 24, face)


def _lucky(canvas: Canvas, area: Rect, row: LuckyResultRow) -> None:
    lucky_die(canvas, (area.x, area.y), 32, row)


def _verdict(world: World) -> str:
    if not world.has(NodeResult):
        return ""
    ending = "spoils.den" if is_den(world) else f"harbour.{world.single(NodeResult).outcome}"
    return words(ending, rolls=world.single(Wallet).rolls)


def _figures(chronicle: Chronicle, games: int) -> dict[str, str]:
    by_room = {1: ("buildings", "coins", "throws", "lucky_dice"), 2: ("buildings", "coins")}
    names = by_room.get(games, ("lucky_dice",))
    return {name: figure(chronicle.figures.get(name, 0)) for name in names}


def _harbour_built(seat: Seat) -> Picture | None:
    levels = seat.world.single(Harbour).levels
    return None if is_den(seat.world) else partial(harbour_scene, config=seat.config, levels=levels)


def _rolls(ui: Ui, area: Rect, seat: Seat) -> None:
    """Those that the run has saved for a den."""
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
    },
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
            Lesson("lucky", layout.METER),
        ),
        place=layout.COACH,
        place_on_map=layout.COACH,
    ),
    chapters={"throws": _throws},
    verdict=_verdict,
    figures=_figures,
    souvenir=_harbour_built,
    briefing=briefing,
    gauge=_rolls,
    switches=("slow_needle",),
)
