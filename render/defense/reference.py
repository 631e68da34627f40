"""The reference's chapters about battles: what towers are made of, and what they meet."""

from collections.abc import Callable, Iterator
from functools import partial

from components.run.inventory import Part
from config.engine.player.words import local
from config.schemas import Config
from config.schemas.run.parts import Slot
from config.schemas.run.quality import WORST
from render.api import icons, theme
from render.defense.enemies import EnemyArt
from render.defense.preview import describe_enemy
from render.parts.art import part_icon
from render.parts.goods import good_icon, good_tip
from render.parts.marks import effect_icon
from render.parts.wording import describe_part, describe_tag, describe_theme
from render.run.games import Card, Picture
from systems.parts import kinds_of


def _parts(config: Config) -> Iterator[Card]:
    for slot in Slot:
        for kind, row in kinds_of(config, slot).items():
            part = Part(slot, kind, WORST, (), row.durability)
            text = describe_part(config, part).rpartition("\n")[0]
            yield Card(text, partial(part_icon, config=config, part=part))


def _tags(config: Config) -> Iterator[Card]:
    for tag in (name for name, row in config.tag.items() if row.enabled):
        icon = _at_middle(effect_icon, config.tag_config[tag].effect)
        yield Card(describe_tag(config, tag, 1, 1), icon)


def _enemies(config: Config) -> Iterator[Card]:
    art = EnemyArt(config)
    for number, row in enumerate(config.defense_enemy.values()):
        yield Card(describe_enemy(config, row, 1), partial(art.portrait, kind=number))


def _goods(config: Config) -> Iterator[Card]:
    for row in (*config.item.values(), *config.accessory.values()):
        yield Card(good_tip(row), _at_middle(good_icon, 28, row))


def _lands(config: Config) -> Iterator[Card]:
    for row in config.theme.values():
        icon = _at_middle(icons.hexagon, 28, theme.of_hue(row.hue))
        yield Card(f"{local(row.display_name)}\n{describe_theme(config, row)}", icon)


def _at_middle(draw: Callable[..., object], *details: object) -> Picture:
    return lambda canvas, area: draw(canvas, area.x, area.y, *details)


CHAPTERS = {"parts": _parts, "tags": _tags, "enemies": _enemies, "goods": _goods, "lands": _lands}
