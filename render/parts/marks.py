"""Quality and tags, marked by shape as well as colour."""

from collections.abc import Mapping

from config.schemas import Config
from config.schemas.run.tags import EffectKind
from render.api import Canvas, Rect, Shapes, Ui, icons, theme
from render.engine.drawing.shapes import Values
from render.parts.art import QUALITIES
from render.parts.wording import describe_tag, tag_name

EFFECTS = {
    "critical": theme.ENERGY,
    "execute": theme.PINK,
    "shatter": theme.of_hex("b9a8ff"),
    "burn": theme.ORANGE,
    "stoke": theme.of_hex("ff6a45"),
    "slow": theme.CYAN,
    "freeze": theme.of_hex("c4f0ff"),
    "venom": theme.LIME,
    "pierce": theme.TEXT,
    "chain": theme.of_hex("7fe9ff"),
    "spread": theme.GOLD,
    "burst": theme.of_hex("ff7a5c"),
    "knock": theme.SHIELD,
}

_PIP_STEP = 9
_ICON = 18


def pips(canvas: Canvas, area: Rect, quality: int) -> Rect:
    """From the left. Returns the room that is left."""
    for pip in range(quality):
        x = area.left + 4 + pip * _PIP_STEP
        canvas.shape(x, area.y, 8, QUALITIES[quality], sides=4, corner=0.5)
    return area.cut_left(quality * _PIP_STEP, gap=6)[1]


def ice_block(canvas: Shapes, x: Values, y: Values, size: Values) -> None:
    colour = EFFECTS["freeze"]
    canvas.shape(x, y, size, colour, sides=6, corner=0, aim=icons.UP, fill=0.35, stroke=1.5)


def effect_icon(canvas: Canvas, x: float, y: float, kind: EffectKind) -> None:
    colour = EFFECTS[kind]
    match kind:
        case EffectKind.CRITICAL:
            icons.spark(canvas, x, y, 15, colour)
        case EffectKind.EXECUTE:
            canvas.shape(x, y - 2, 16, colour, sides=3, corner=0.5, aim=(0, 1))
        case EffectKind.SHATTER:
            for side in (-1, 1):
                shard = x + side * 3.5, y - side * 2
                canvas.shape(*shard, 10, colour, sides=3, corner=0, aim=(side, 0))
        case EffectKind.BURN:
            icons.flame(canvas, x, y + 2, 15)
        case EffectKind.STOKE:
            canvas.shape(x, y + 2, 19, colour, sides=3, corner=1, aim=icons.UP, fill=0, stroke=1.5)
            canvas.shape(x, y + 2, 8, theme.ENERGY, sides=3, corner=0, aim=icons.UP)
        case EffectKind.SLOW:
            icons.snowflake(canvas, x, y, 14)
        case EffectKind.FREEZE:
            ice_block(canvas, x, y, 15)
        case EffectKind.VENOM:
            icons.drop(canvas, x, y, 14)
        case EffectKind.PIERCE:
            canvas.shape(x - 1, y, 15, colour, height=2)
            canvas.shape(x + 4, y, 10, colour, sides=3, corner=0)
        case EffectKind.CHAIN:
            for side in (-1, 1):
                canvas.shape(x + side * 3.5, y - side * 2, 10, colour, fill=0, stroke=1.8)
        case EffectKind.SPREAD:
            for across, down in ((0, -3), (-5, 4), (5, 4)):
                canvas.shape(x + across, y + down, 9, colour, sides=3, corner=0, aim=icons.UP)
        case EffectKind.BURST:
            canvas.shape(x, y, 15, colour, fill=0, stroke=1.5)
            icons.spark(canvas, x, y, 10, colour)
        case EffectKind.KNOCK:
            canvas.shape(x + 5, y, 3, colour, height=13)
            canvas.shape(x - 1, y, 13, colour, sides=3, corner=0, aim=(-1, 0))


def tag_row(
    ui: Ui, area: Rect, config: Config, stacks: Mapping[str, int], power: float = 1
) -> None:
    """With their names if there is room, and otherwise with only their counts."""
    canvas = ui.canvas
    labels = {tag: tag_name(config, tag, count) for tag, count in stacks.items()}
    needed = sum(canvas.width_of(each, theme.SMALL) + _ICON + 12 for each in labels.values())
    if needed > area.width + theme.GAP:
        labels = {tag: str(count) if count > 1 else "" for tag, count in stacks.items()}
    for tag, label in labels.items():
        width = _ICON + (canvas.width_of(label, theme.SMALL) + 4 if label else 0)
        if width > area.width:
            break
        chip, area = area.cut_left(width, gap=theme.GAP if label else 2)
        icon, text = chip.cut_left(_ICON, gap=3)
        kind = config.tag_config[tag].effect
        effect_icon(canvas, icon.x, icon.y, kind)
        canvas.text(label, text, theme.SMALL, EFFECTS[kind])
        ui.hotspot(chip, tip=describe_tag(config, tag, stacks[tag], power))
