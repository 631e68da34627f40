"""What Dice brings to the run's screens and to the menu."""

from collections.abc import Iterator
from functools import partial

from components.dice.mini_games import Heist, SlapDown
from components.dice.table import CharmOffer, Sitting, Wallet
from components.dice.trace import Trace
from components.run.inventory import Purse
from components.run.progress import Chronicle, NodeResult
from config.engine.player.figures import figure, percent
from config.engine.player.words import local, words
from config.schemas import Config
from config.schemas.dice.game import BuildingRow
from config.schemas.dice.lucky import LuckyResultRow
from config.schemas.run import pictures
from config.schemas.run.modes import NodeKind
from ecs.world import World
from render.api import Canvas, Colour, Rect, Ui, sound, theme
from render.dice import layout, skyline
from render.dice.art.buildings import building
from render.dice.art.faces import clover, die, lucky_die
from render.dice.harbour import briefing
from render.dice.music import HARBOUR
from render.dice.topics import topics
from render.dice.view import DiceView
from render.dice.wording import describe_charm, describe_gifts, describe_rival, describe_rule
from render.engine.drawing.pen import Pen
from render.parts.pictures import draw_picture
from render.run.games import Art, Card, Entry, Lesson, Node, Tutorial
from render.run.seat import Seat
from render.run.widgets import gauge
from systems.dice import events
from systems.dice.harbour import Build
from systems.dice.odds import rule_odds
from systems.dice.outfit import Faces
from systems.dice.roll.lucky import mode_of
from systems.dice.roll.throwing import Roll
from systems.dice.standing import is_den
from systems.setting import mode_row

_RATTLE = sound.Tone((310, 420, 350, 460), 0.05, 0.25, grit=0.7)
_HORN = sound.Tone((147, 147, 196), 0.16, 0.3, grit=0.2)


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


def _charms(config: Config) -> Iterator[Card]:
    for name, row in config.dice_charm.items():
        text = f"{local(row.display_name)}\n{describe_charm(config, name, {})}"
        yield Card(text, partial(_pictured, picture=row.picture))


def _harbour(config: Config) -> Iterator[Card]:
    for rival in config.dice_rival.values():
        text = f"{local(rival.display_name)}\n{describe_rival(rival)}"
        yield Card(text, partial(_pictured, picture=rival.picture))
    for row in config.dice_building.values():
        prices = words("reference.prices", prices=" + ".join(map(figure, row.prices)))
        lines = [local(row.display_name), *describe_gifts(row, "perk_tip"), prices]
        yield Card("\n".join(lines), partial(_building, row=row))


def _pictured(canvas: Canvas, area: Rect, picture: pictures.Picture) -> None:
    draw_picture(canvas, area.x, area.y, 36, picture)


def _building(canvas: Canvas, area: Rect, row: BuildingRow) -> None:
    building(Pen(canvas, area.x, area.y + 24, 0.38), row.outline, theme.of_hue(row.hue), 1)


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
            Lesson("lucky", layout.METER),
        ),
        is_interrupted=lambda world: any(map(world.has, (Heist, SlapDown, CharmOffer))),
    ),
    chapters={"throws": _throws, "charms": _charms, "harbour": _harbour},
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
