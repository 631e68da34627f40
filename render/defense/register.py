"""What Defense brings to the run's screens and to the menu."""

from functools import partial

from components.defense.battle import Base, Battle, Waves
from components.run.progress import Chronicle
from config.engine.player.figures import figure
from config.engine.player.words import words
from config.schemas.run.modes import NodeKind
from config.schemas.run.parts import Slot, table_of
from ecs.game import TICKS_PER_SECOND
from ecs.world import World
from render.api import Canvas, Colour, icons, sound, theme
from render.defense import layout, skyline
from render.defense.bosses import boss_at_crossroads, boss_on_map
from render.defense.chapters import CHAPTERS, what_it_does
from render.defense.music import song_of
from render.defense.preview import battle_ahead, scout_battle
from render.defense.topics import topics
from render.defense.view import BattleView
from render.run.games import Art, Entry, Lesson, Node, Tutorial
from systems.defense import events
from systems.defense.towers.building import PlaceTower, UpgradeTower
from systems.defense.waves.calling import CallWave


def _swords(canvas: Canvas, x: float, y: float, unit: float, colour: Colour) -> None:
    for side in (-1, 1):
        canvas.shape(x, y, 32 * unit, colour, height=4 * unit, aim=(0.7071 * side, 0.7071))
        guard, aim = (x + 7 * side * unit, y + 7 * unit), (-0.7071 * side, 0.7071)
        canvas.shape(*guard, 12 * unit, colour, height=3 * unit, aim=aim)


def _starred_swords(canvas: Canvas, x: float, y: float, unit: float, colour: Colour) -> None:
    _swords(canvas, x, y, unit, colour)
    icons.spark(canvas, x, y - 17 * unit, 15 * unit, colour)


def _eye(canvas: Canvas, x: float, y: float, unit: float, colour: Colour) -> None:
    finish = {"fill": 0.3, "stroke": 4 * unit}
    canvas.shape(x, y, 36 * unit, colour, sides=9, corner=1, aim=icons.UP, **finish)
    canvas.shape(x, y, 11 * unit, colour)


def _verdict(world: World) -> str:
    base, waves = world.single(Base), world.single(Waves)
    if (overtime := waves.called - waves.total) > 0:
        return words("battle.banked" if base.health else "battle.forfeit", count=overtime)
    if not base.health:
        return words("battle.fell", called=waves.called, total=waves.total)
    return words("battle.held", health=figure(base.health), full=figure(base.full_health))


def _figures(chronicle: Chronicle, games: int) -> dict[str, str]:
    minutes, seconds = divmod(chronicle.figures.get("battle_ticks", 0) // TICKS_PER_SECOND, 60)
    return {
        "kills": figure(chronicle.kills),
        "time": f"{minutes}:{seconds:02}",
        "gold": figure(chronicle.gold_won),
        "parts": figure(chronicle.parts_gained),
    }


ENTRY = Entry(
    view=BattleView,
    state=Battle,
    sounds={
        events.Fired: sound.SHOT,
        events.Killed: sound.KILL,
        events.Leaked: sound.HURT,
        events.Built: sound.BUILD,
        events.Sold: sound.COINS,
        events.WaveStarted: sound.ALERT,
        events.PhaseBegan: sound.RUMBLE,
        events.Erupted: sound.RUMBLE,
        events.ItemUsed: sound.CHIME,
    },
    song=song_of,
    nodes={
        NodeKind.BATTLE: Node(theme.SHIELD, _swords),
        NodeKind.ELITE: Node(theme.PINK, _starred_swords),
        NodeKind.BOSS: Node(theme.DANGER, _eye),
    },
    tutorial=Tutorial(
        NodeKind.BATTLE,
        (
            Lesson("place", layout.CARDS, PlaceTower),
            Lesson("call", layout.WAVE_BAR, CallWave),
            Lesson("upgrade", layout.INSPECTOR, UpgradeTower),
            Lesson("hold", layout.HEALTH.inset(-6, 0)),
        ),
    ),
    chapters=CHAPTERS,
    unlockables={table_of(slot): partial(what_it_does, slot) for slot in Slot},
    verdict=_verdict,
    figures=_figures,
    outlook=battle_ahead,
    scout=scout_battle,
    boss=boss_on_map,
    art=Art(skyline.parade, skyline.poster, skyline.souvenir, skyline.bustle),
    boss_of_land=boss_at_crossroads,
    topics=topics,
    spare_panel=layout.INSPECTOR,
)
