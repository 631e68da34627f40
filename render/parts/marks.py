"""Quality, tags and abilities, marked by shape as well as colour."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from components.run.inventory import Assembly, Part
from config.engine.player.words import listed, words
from config.schemas import Config
from config.schemas.run.abilities import Icon, with_brought
from render.api import Canvas, Rect, Ui, theme
from render.parts.abilities import ability_name, as_played, describe_all
from render.parts.art import QUALITIES
from render.parts.caching import cached_by_language
from render.parts.symbols import colour_of, draw_icon
from render.parts.wording import (
    describe_loose_tag,
    describe_mastery,
    describe_tag,
    part_power,
    tag_name,
)
from systems.defense.towers.stats import Stats, stats_of
from systems.masteries import mastery_abilities
from systems.parts import stacks_of, tags_of

_PIP_STEP = 9
_ICON, _FRAME = 18, 2


class Mark(NamedTuple):
    """An icon with a name and a tooltip."""

    icon: Icon
    name: str
    tip: str
    stacks: int = 1
    is_mastered: bool = False
    """Whether it is a tag whose mastery its tower has. It is then framed, as in the workshop."""


def pips(canvas: Canvas, area: Rect, quality: int) -> Rect:
    """From the left. Returns the room that is left."""
    for pip in range(quality):
        x = area.left + 4 + pip * _PIP_STEP
        canvas.shape(x, area.y, 8, QUALITIES[quality], sides=4, corner=0.5)
    return area.cut_left(quality * _PIP_STEP, gap=6)[1]


def tag_icon(config: Config, tag: str) -> Icon:
    return config.ability[config.tag_config[tag].all_abilities[0]].icon


@cached_by_language
def part_marks(config: Config, part: Part) -> Sequence[Mark]:
    """One for each of its tags."""
    marks = []
    for tag, stacks in Counter(tags_of(config, part)).items():
        tip = describe_loose_tag(config, tag, stacks, part_power(config, part))
        marks.append(Mark(tag_icon(config, tag), tag_name(config, tag, stacks), tip, stacks))
    return marks


@cached_by_language
def tower_marks(config: Config, tower: Assembly, level: int = 0, fork: int = 0) -> Sequence[Mark]:
    """One for each of its tags, and for each other ability that is not worked into its stats."""
    stats = stats_of(config, tower, level, fork)
    return *_tag_marks(config, tower, stats), *_ability_marks(config, tower, stats)


def _tag_marks(config: Config, tower: Assembly, stats: Stats) -> Iterator[Mark]:
    """A mastery is told on the mark of its tag."""
    played = list(as_played(stats.abilities))
    for tag, stacks in stacks_of(config, tower).items():
        held = [each for each in played if each.tag == tag]
        tip = describe_tag(config, tag, stacks, held, stats.power)
        if is_mastered := tag in tower.masteries:
            tip += f"\n{describe_mastery(config, tag)}\n{words('mastery.earned')}"
        yield Mark(tag_icon(config, tag), tag_name(config, tag, stacks), tip, stacks, is_mastered)


def _ability_marks(config: Config, tower: Assembly, stats: Stats) -> Iterator[Mark]:
    """Those that the run gives to every tower share the last."""
    mastered = {row.key for row in with_brought(config, mastery_abilities(config, tower.masteries))}
    of_the_run, shared = [row.key for row in with_brought(config, tower.conditions.abilities)], []
    for other in (each for each in stats.abilities.acting if each and not each.tag):
        if other.row.key in mastered:
            continue
        name = ability_name(config, tower, other.row.key)
        [sentence] = describe_all(config, [other], stats.power)
        if other.row.key in of_the_run:
            shared.append(words("part.tag", name=name, effects=sentence))
        else:
            yield Mark(other.row.icon, name, f"{name}\n{sentence}")
    if shared:
        tip = "\n".join([words("holding.of_the_run"), *shared])
        yield Mark(Icon.STAR, str(len(shared)), tip, len(shared))


def mark_row(ui: Ui, area: Rect, marks: Sequence[Mark], card: Rect) -> None:
    """With their names if there is room, and otherwise with only their counts.

    If even those do not fit, the last place counts the rest, and its tooltip names them.
    Their tooltips keep to the side of the `card` that they are on.
    """
    canvas, labels, gap = ui.canvas, [each.name for each in marks], 6
    if not names_fit(canvas, area, marks):
        labels, gap = [str(each.stacks) if each.stacks > 1 else "" for each in marks], 2
    for number, (mark, label) in enumerate(zip(marks, labels, strict=True)):
        width, rest = _width(canvas, mark, label), marks[number:]
        if width + (_ICON + gap) * (len(rest) > 1) > area.width:
            if area.width >= _ICON:
                canvas.text(f"+{len(rest)}", area, theme.SMALL, theme.MUTED)
                names = listed(each.name for each in rest)
                ui.hotspot(area._replace(width=_ICON), tip=names, spares=card)
            break
        chip, area = area.cut_left(width, gap)
        icon, text = chip.inset(_FRAME * mark.is_mastered, 0).cut_left(_ICON, gap=3)
        if mark.is_mastered:
            frame = Rect.around(chip.x, chip.y, chip.width, _ICON + 3)
            canvas.box(frame, colour_of(mark.icon), corner=6, fill=0.14, stroke=1)
        draw_icon(canvas, icon.x, icon.y, mark.icon)
        canvas.text(label, text, theme.SMALL, colour_of(mark.icon))
        ui.hotspot(chip, tip=mark.tip, spares=card)


def names_fit(canvas: Canvas, area: Rect, marks: Sequence[Mark]) -> bool:
    return sum(_width(canvas, each, each.name) + 6 for each in marks) <= area.width + 6


def _width(canvas: Canvas, mark: Mark, label: str) -> float:
    text = canvas.width_of(label, theme.SMALL) + 6 if label else 0
    return _ICON + text + 2 * _FRAME * mark.is_mastered
