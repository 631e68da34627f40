"""The row of badges that names a board's biome and variations, in a fight and on the map."""

from collections.abc import Sequence
from functools import partial

from config.schemas import Config
from config.schemas.sweep.variation import BiomeRow, VariationRow
from render.api import Rect, Ui, local, theme
from render.sweep.board_wording import describe_biome, describe_variation
from render.sweep.grounds import COLOURS, variation_sign
from render.sweep.scenery import emblem, palette_of

_SIGN, _SPACE, _GAP = 18, 5, 12


def board_badges(
    ui: Ui,
    area: Rect,
    config: Config,
    biome: BiomeRow | None,
    variations: Sequence[VariationRow],
    align: float,
) -> None:
    """Draw the badges, with tooltips. Names are left out, from the first, until the rest fit."""
    canvas = ui.canvas
    badges = [
        (
            row.display_name,
            COLOURS[row.kind],
            partial(variation_sign, row=row),
            describe_variation(config, row),
        )
        for row in variations
    ]
    if biome:
        sign, tip = partial(emblem, biome=biome), describe_biome(config, biome)
        badges.insert(0, (biome.display_name, palette_of(biome).light, sign, tip))
    widths = [_SPACE + canvas.width_of(local(name), theme.SMALL_BOLD) + 1 for name, *_ in badges]
    room = area.width - len(badges) * (_SIGN + _GAP) + _GAP
    for number in range(len(widths)):
        widths[number] *= sum(widths) <= room
    area = area.cut_left(max(room - sum(widths), 0) * align, gap=0)[1]
    for (name, colour, sign, tip), width in zip(badges, widths, strict=True):
        if area.width < _SIGN - 1:
            break
        badge, area = area.cut_left(_SIGN + width, gap=_GAP)
        icon, label = badge.cut_left(_SIGN, gap=_SPACE)
        sign(canvas, icon.x, icon.y, _SIGN)
        if width:
            canvas.text(local(name), label, theme.SMALL_BOLD, colour)
        ui.hotspot(badge, tip=tip)
