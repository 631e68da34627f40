"""What Defense brings to the run's screens and to the menu."""

from collections.abc import Callable, Iterator
from functools import partial

from components.defense.battle import Base, Battle, Waves
from components.run.inventory import Part
from components.run.progress import Chronicle
from config.engine.player.figures import figure
from config.engine.player.words import local, words
from config.schemas import Config
from config.schemas.defense.enemy import bosses_of
from config.schemas.run.modes import NodeKind
from config.schemas.run.parts import Slot, kinds_of, table_of
from config.schemas.run.quality import WORST
from ecs.game import TICKS_PER_SECOND
from ecs.world import World
from render.api import Canvas, Colour, icons, sound, theme
from render.defense import layout, skyline
from render.defense.affixes import affix_card
from render.defense.bosses import boss_at_crossroads, boss_card, boss_on_map
from render.defense.enemies import art_of
from render.defense.grounds import ground_cards
from render.defense.music import song_of
from render.defense.preview import battle_ahead, scout_battle
from render.defense.topics import topics
from render.defense.view import BattleView
from render.defense.wording import describe_enemy
from render.parts.abilities import describe_status
from render.parts.art import ELEMENTS, part_icon, turret_icon, turret_of
from render.parts.goods import good_icon, good_tip
from render.parts.marks import tag_icon
from render.parts.symbols import draw_icon
from render.parts.wording import describe_fork, describe_kind, describe_loose_tag, describe_theme
from render.run.games import Art, Card, Entry, Lesson, Node, Picture, Tutorial
from systems.defense import events
from systems.defense.towers.building import PlaceTower, UpgradeTower
from systems.defense.waves.calling import CallWave

_ICON = 22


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


def _plain_part(config: Config, slot: Slot, kind: str) -> Part:
    return Part(slot, kind, WORST, (), kinds_of(config, slot)[kind].durability)


def _what_it_does(slot: Slot, config: Config, kind: str) -> str:
    return describe_kind(config, _plain_part(config, slot, kind)).partition("\n")[2]


def _parts(config: Config) -> Iterator[Card]:
    for slot in Slot:
        for kind in kinds_of(config, slot):
            part = _plain_part(config, slot, kind)
            yield Card(describe_kind(config, part), partial(part_icon, config=config, part=part))
    for muzzle in config.defense_muzzle.values():
        for fork in (config.defense_fork[name] for name in muzzle.forks):
            name, _, rest = describe_fork(config, fork).partition("\n")
            title = words("part.fork_of", fork=name, muzzle=muzzle.display_name)
            picture, colour = fork.picture or turret_of(muzzle), ELEMENTS["physical"]
            yield Card(f"{title}\n{rest}", partial(turret_icon, picture=picture, colour=colour))


def _tags(config: Config) -> Iterator[Card]:
    for tag in (name for name, row in config.tag.items() if row.enabled):
        icon = _at_middle(draw_icon, tag_icon(config, tag), _ICON)
        yield Card(describe_loose_tag(config, tag), icon)


def _statuses(config: Config) -> Iterator[Card]:
    for row in config.status.values():
        yield Card(describe_status(config, row), _at_middle(draw_icon, row.icon, _ICON))


def _enemies(config: Config) -> Iterator[Card]:
    for number, row in enumerate(config.defense_enemy.values()):
        if not row.boss:
            portrait = partial(art_of(config).portrait, kind=number)
            yield Card(describe_enemy(config, row, row.hp, with_land=True), portrait)


def _bosses(config: Config) -> Iterator[Card]:
    for row in bosses_of(config, None):
        card, facts = boss_card(config, row), describe_enemy(config, row, row.hp, with_land=True)
        yield card._replace(text=card.text + facts[facts.index("\n") :])


def _affixes(config: Config) -> Iterator[Card]:
    return (affix_card(config, row) for row in config.defense_affix.values())


def _goods(config: Config) -> Iterator[Card]:
    for row in (*config.item.values(), *config.accessory.values()):
        yield Card(good_tip(config, row), _at_middle(good_icon, 28, row))


def _lands(config: Config) -> Iterator[Card]:
    for row in config.theme.values():
        icon = _at_middle(icons.hexagon, 28, theme.of_hue(row.hue))
        yield Card(f"{local(row.display_name)}\n{describe_theme(config, row)}", icon)


def _at_middle(draw: Callable[..., object], *details: object) -> Picture:
    return lambda canvas, area: draw(canvas, area.x, area.y, *details)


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


_CHAPTERS = {
    "parts": _parts,
    "tags": _tags,
    "battle_statuses": _statuses,
    "enemies": _enemies,
    "bosses": _bosses,
    "affixes": _affixes,
    "goods": _goods,
    "lands": _lands,
    "ground": ground_cards,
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
    chapters=_CHAPTERS,
    unlockables={table_of(slot): partial(_what_it_does, slot) for slot in Slot},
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
