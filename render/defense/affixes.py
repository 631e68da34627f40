"""A battle's affixes in words, and the badges that name them."""

from collections.abc import Iterator, Sequence

from config.engine.player.figures import figure
from config.engine.player.words import local, words
from config.schemas import Config
from config.schemas.defense.affix import AffixRow
from render.api import Rect, Ui, theme
from render.defense.answers import describe_answer
from render.parts.abilities import describe_lent
from render.parts.symbols import colour_of, draw_icon
from render.run.games import Card

_BADGE_HEIGHT, _ICON_ROOM = 24, 28


def affix_card(config: Config, row: AffixRow) -> Card:
    return Card(
        describe_affix(config, row),
        lambda canvas, area: draw_icon(canvas, area.x, area.y, row.icon, area.width * 0.7),
    )


def describe_affix(config: Config, row: AffixRow) -> str:
    lines = local(row.display_name), *affix_rules(config, row), local(row.hint)
    return "\n".join(filter(None, [*lines, describe_answer(config, row.answered_by)]))


def affix_rules(config: Config, row: AffixRow) -> Iterator[str]:
    if row.speed_percent:
        yield words("affix.speed", percent=row.speed_percent)
    if row.armour:
        yield words("affix.armour", armour=figure(row.armour))
    if row.shield_hits:
        yield words("affix.shield", hits=row.shield_hits)
    for element, share in row.resist:
        if share > 0:
            yield words("affix.resist", element=words(f"element.{element}"), share=share)
    yield from describe_lent(config, row.abilities)
    if row.hp_multiplier != 1:
        yield words("affix.health", times=f"{row.hp_multiplier:g}")


def affix_badges(ui: Ui, area: Rect, config: Config, affixes: Sequence[AffixRow]) -> None:
    """In a line that ends at the area's right."""
    for row in reversed(affixes):
        name, colour = local(row.display_name), colour_of(row.icon)
        place, area = area.cut_right(ui.canvas.width_of(name, theme.SMALL_BOLD) + _ICON_ROOM + 12)
        badge = Rect.around(place.x, place.y, place.width, _BADGE_HEIGHT)
        ui.canvas.box(badge, theme.NIGHT, corner=_BADGE_HEIGHT / 2)
        ui.canvas.box(badge, colour, corner=_BADGE_HEIGHT / 2, fill=0.12, stroke=1)
        icon, label = badge.cut_left(_ICON_ROOM, gap=0)
        draw_icon(ui.canvas, icon.x + 2, icon.y, row.icon, 14)
        ui.canvas.text(name, label, theme.SMALL_BOLD, colour)
        ui.hotspot(badge, tip=describe_affix(config, row))
