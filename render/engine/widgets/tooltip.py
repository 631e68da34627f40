"""The note that appears beside what the pointer rests on."""

from render.engine.drawing import theme
from render.engine.drawing.canvas import WHOLE, Canvas
from render.engine.drawing.rect import Rect

_WIDTH = 300


def tooltip(
    canvas: Canvas, about: Rect, tip: str, why_not: str | None, spares: Rect | None = None
) -> None:
    """The first line of a tip that has several is its heading.

    It goes above or below what it is about, or else to the left or right of what it `spares`.
    """
    heading, body = tip.split("\n", 1) if "\n" in tip else ("", tip)
    parts = (
        (heading, theme.SMALL_BOLD, theme.WHITE),
        (body, theme.SMALL, theme.TEXT),
        (why_not, theme.SMALL, theme.DANGER),
    )
    lines = [
        (line, style, colour)
        for text, style, colour in parts
        if text
        for line in canvas.wrap(text, style, _WIDTH)
    ]
    if not lines:
        return
    longest = max(canvas.width_of(line, style) for line, style, _ in lines)
    width = min(longest, _WIDTH) + 2 * theme.PADDING
    height = len(lines) * theme.SMALL.height * theme.LINE_SPACING + 2 * theme.GAP
    left = about.x - width / 2
    top = about.bottom + theme.GAP if about.y < WHOLE.y else about.top - theme.GAP - height
    rightmost = WHOLE.right - theme.GAP - width
    sides = (spares.left - theme.GAP - width, spares.right + theme.GAP) if spares else ()
    if fitting := [each for each in sides if theme.GAP <= each <= rightmost]:
        left = min(fitting, key=lambda each: round(abs(each + width / 2 - about.x)))
        top = about.y - height / 2
    area = Rect(
        min(max(left, theme.GAP), rightmost),
        max(min(top, WHOLE.bottom - theme.GAP - height), theme.GAP),
        width,
        height,
    )
    canvas.box(area.inset(-1), theme.LINE)
    canvas.box(area, theme.NIGHT)
    rows = area.inset(theme.PADDING, theme.GAP).rows(len(lines), gap=0)
    for (line, style, colour), row in zip(lines, rows, strict=True):
        canvas.text(line, row, style, colour)
