"""The workshop's strip of masteries: how near the carried towers are to mastering each tag."""

from config.engine.player.words import local, words
from config.schemas import Config
from ecs.world import World
from render.api import Rect, Ui, theme
from render.parts.abilities import mastery_name
from render.parts.marks import tag_icon
from render.parts.symbols import colour_of, draw_icon
from render.parts.wording import describe_mastery
from systems.masteries import parts_by_tag
from systems.run.workshop import FitPart, benches_of

_ICON, _PIP = 18, 9


def mastery_strip(ui: Ui, area: Rect, world: World, config: Config, fit: FitPart | None) -> None:
    """The nearest come first. It also shows what the `fit` that is pointed at would change."""
    needs = {tag: row.mastery.parts for tag, row in config.tag_config.items() if row.mastery}
    if not needs:
        return
    now = parts_by_tag(config, benches_of(world, config).carried.values())
    then = parts_by_tag(config, benches_of(world, config, fit).carried.values()) if fit else now
    width = ui.canvas.text(words("mastery.title"), area, theme.SMALL_BOLD)
    title, area = area.cut_left(width, gap=14)
    ui.hotspot(title, tip=words("mastery.about"))
    tags = sorted((tag for tag in now | then if tag in needs), key=lambda t: needs[t] - now[t])
    if not tags:
        ui.canvas.text(words("mastery.none"), area, theme.SMALL, theme.DISABLED)
    for tag in sorted(tags, key=lambda tag: now[tag] == then[tag] and now[tag] < needs[tag]):
        name = local(config.tag[tag].display_name)
        width = _ICON + ui.canvas.width_of(name, theme.SMALL_BOLD) + 8 + _PIP * needs[tag]
        if width > area.width:
            break
        chip, area = area.cut_left(width, gap=16)
        _chip(ui, chip, config, tag, needs[tag], (now[tag], then[tag]))


def _chip(ui: Ui, area: Rect, config: Config, tag: str, need: int, counts: tuple[int, int]) -> None:
    """A pip for each part needed: full if it is carried, and marked if it would come or go."""
    canvas, (now, then), icon = ui.canvas, counts, tag_icon(config, tag)
    colour, is_mastered = colour_of(icon), then >= need
    if is_mastered:
        canvas.box(area.inset(-5, 0), colour, corner=9, fill=0.14, stroke=1)
    place, rest = area.cut_left(_ICON, gap=2)
    draw_icon(canvas, place.x, place.y, icon, 14)
    name, style = (
        local(config.tag[tag].display_name),
        theme.SMALL_BOLD if is_mastered else theme.SMALL,
    )
    canvas.text(name, rest, style, colour if is_mastered else theme.MUTED)
    for pip in range(need):
        x, was, is_full = area.right - (need - pip - 0.5) * _PIP, pip < now, pip < then
        tint = colour if was == is_full else theme.ACCENT if is_full else theme.DANGER
        size, fill = 8 if was == is_full else 11, 1 if is_full else 0.05
        canvas.shape(x, area.y, size, tint, sides=4, corner=0.5, fill=fill, stroke=1)
    state = words("mastery.earned") if now >= need else words("mastery.lacking", count=need - now)
    ui.hotspot(
        area, tip="\n".join([mastery_name(config, tag), describe_mastery(config, tag), state])
    )
