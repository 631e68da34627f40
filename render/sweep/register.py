"""What Sweep brings to the run's screens and to the menu."""

from collections.abc import Iterator
from functools import partial

from components.run.hero import Vitals
from components.run.progress import Chronicle, Run
from components.sweep.fight import Fight, Round
from config.schemas import Config
from config.schemas.run.modes import NodeKind
from config.schemas.sweep.enemy import Armor, Beat, Kind
from ecs.world import World
from render.api import Canvas, Colour, figure, icons, sound, theme, words
from render.run.games import Art, Card, Entry, Lesson, Node, Tutorial
from render.run.seat import Seat
from render.sweep import layout, skyline
from render.sweep.board import mine
from render.sweep.board_wording import board_cards
from render.sweep.fighters import fight_ahead
from render.sweep.music import DELVE
from render.sweep.portraits import enemy_card, portrait
from render.sweep.topics import topics
from render.sweep.view import FightView
from render.sweep.wording import describe_armour, describe_enemy
from systems.sweep.board.digging import Dig
from systems.sweep.board.flags import Flag
from systems.sweep.combat.damage import beat_damage
from systems.sweep.combat.settlement import EndRound
from systems.sweep.events import Cracked, Dug, RewardFound
from systems.sweep.sights import boss_ahead


def _flag(canvas: Canvas, x: float, y: float, unit: float, colour: Colour) -> None:
    icons.flag(canvas, x + 2, y, 28 * unit, colour)


def _star(canvas: Canvas, x: float, y: float, unit: float, colour: Colour) -> None:
    icons.spark(canvas, x, y, 34 * unit, colour)


def _mine(canvas: Canvas, x: float, y: float, unit: float, colour: Colour) -> None:
    mine(canvas, x, y, 36 * unit)


def _foes(config: Config) -> Iterator[Card]:
    """A card for each kind of enemy, with the figures that it has when it is first met."""
    residents = {row.enemy_id: row for row in reversed(list(config.enemy.values()))}
    rows: list[Kind] = [*reversed(residents.values()), *config.bestiary.values()]
    for row in rows:
        beats = " → ".join(_beat_name(row, beat) for beat in row.pattern)
        facts = words("reference.foe", hp=figure(row.hp), beats=beats)
        name, *more = describe_enemy(config, row).split("\n")
        armour = [describe_armour(config, row.armor_type)] * (row.armor_type is not Armor.NONE)
        yield Card("\n".join([name, facts, *armour, *more]), partial(portrait, row=row))


def _beat_name(row: Kind, beat: Beat) -> str:
    damage = beat_damage(row, row.atk, beat)
    return figure(damage) if damage and not beat.is_trick else words(f"sweep_ability.beat.{beat}")


def _boss(seat: Seat) -> Card | None:
    boss = boss_ahead(seat.world, seat.config)
    return enemy_card(seat.config, boss.enemy) if boss else None


def _verdict(world: World) -> str:
    facts = {"rounds": world.single(Round).number, "level": world.single(Run).level_index}
    hp = world.single(Vitals).hp
    return words("fight.won" if hp else "fight.lost", hp=hp, **facts)


def _figures(chronicle: Chronicle, games: int) -> dict[str, str]:
    by_room = {1: ("rounds", "clears", "perfect_clears", "mistakes"), 2: ("rounds", "clears")}
    names = by_room.get(games, ("perfect_clears",))
    counts = {name: figure(chronicle.figures.get(name, 0)) for name in names}
    return {"kills": figure(chronicle.kills), **counts}


ENTRY = Entry(
    view=FightView,
    state=Fight,
    sounds={Dug: sound.POP, Cracked: sound.CLICK, RewardFound: sound.COINS},
    song=lambda land: DELVE,
    nodes={
        NodeKind.DELVE: Node(theme.SHIELD, _flag, has_gold=False),
        NodeKind.DELVE_ELITE: Node(theme.GOLD, _star, has_gold=False),
        NodeKind.DELVE_BOSS: Node(theme.DANGER, _mine, has_gold=False),
    },
    tutorial=Tutorial(
        NodeKind.DELVE,
        (
            Lesson("dig", layout.BOARD_PANEL, Dig),
            Lesson("flag", layout.BOARD_PANEL, Flag),
            Lesson("end", layout.BUTTONS, EndRound),
            Lesson("foes", layout.FOES),
        ),
    ),
    chapters={"foes": _foes, "boards": board_cards},
    verdict=_verdict,
    figures=_figures,
    outlook=fight_ahead,
    boss=_boss,
    art=Art(skyline.parade, skyline.poster, skyline.souvenir),
    topics=topics,
    spare_panel=layout.LOG,
)
