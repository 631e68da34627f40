"""A board in words: its variations, its biome and its hints; and their pages of the reference."""

from collections.abc import Iterator
from functools import partial

from components.sweep.board import Cells, Mark
from config.schemas import Config
from config.schemas.sweep.aids import AuxItemRow
from config.schemas.sweep.board import Ground
from config.schemas.sweep.reward import RewardPool, RewardRow
from config.schemas.sweep.variation import BiomeRow, VariationRow
from render.api import Canvas, Rect, figure, listed, local, words
from render.run.games import Card
from render.run.pack import describe_aid
from render.sweep.grounds import COLOURS, ground_sign, variation_sign
from render.sweep.scenery import emblem
from systems.sweep.board.sight import mark_at
from systems.sweep.events import Deduction


def describe_hint(cells: Cells, hint: Deduction) -> str:
    numbers = [int(cells.numbers[y, x]) for x, y in hint.clues]
    rule = ("known", "single", "subset")[len(numbers)]
    text = words(f"why.{rule}_{'mine' if hint.is_mine else 'safe'}", numbers=numbers)
    return f"{text} {words('why.pull')}" if mark_at(cells, hint.cell) is Mark.FLAG else text


def variation_rule(row: VariationRow) -> str:
    """A variation's rule, in one line."""
    if row.kind is None:
        cells = words("variation.and").join(words(f"reach.{each}") for each in row.counts)
        return words("variation.counts", cells=cells)
    if row.kind is Ground.FOG:
        form = "fog" if row.hides_numbers else "safe_fog" if row.is_safe else "thin_fog"
        return words(f"variation.{form}")
    return words(f"variation.{row.kind}", burn=figure(row.burn), percent=row.charge_percent)


def describe_variation(config: Config, row: VariationRow) -> str:
    lines = [local(row.display_name), variation_rule(row)]
    if row.kind is not Ground.FOG:
        lines.append(words(f"variation.more_{row.kind or 'counts'}"))
    if names := [local(config.aux_item[item].display_name) for item in row.counter_item_ids]:
        lines.append(words("variation.countered", items=listed(names)))
    return "\n".join(lines)


def describe_biome(config: Config, biome: BiomeRow) -> str:
    own = [each for each in config.variation.values() if biome.biome_id in each.biome_tag]
    names = listed(local(each.display_name) for each in own)
    pools = (
        [row for row in config.reward.values() if row.weight and row.pool_tag == pool]
        for pool in (biome.pool_tag, RewardPool.CLEAR_DEFAULT)
    )
    prizes = (_describe_prize(config, row) for row in next(filter(None, pools)))
    boards = words("biome.boards", variations=names) if own else words("biome.plain")
    return "\n".join([local(biome.display_name), boards, *prizes])


def _describe_prize(config: Config, row: RewardRow) -> str:
    status = local(config.status_effect[row.effect_id].display_name) if row.effect_id else ""
    effect = words(f"biome.{row.category}", power=figure(row.power), status=status)
    return words("biome.prize", name=local(row.display_name), effect=effect)


def variation_card(config: Config, row: VariationRow) -> Card:
    return Card(describe_variation(config, row), partial(_variation_picture, row))


def board_cards(config: Config) -> Iterator[Card]:
    yield from (variation_card(config, row) for row in config.variation.values())
    for item in config.aux_item.values():
        yield Card(describe_aid(item), partial(_aid_picture, item))
    for biome in config.biome.values():
        yield Card(describe_biome(config, biome), partial(_biome_picture, biome))


def _variation_picture(row: VariationRow, canvas: Canvas, area: Rect) -> None:
    variation_sign(canvas, area.x, area.y, area.width, row)


def _aid_picture(row: AuxItemRow, canvas: Canvas, area: Rect) -> None:
    """Draw the sign of the ground that an aid counters, struck out."""
    size, colour = area.width, COLOURS[row.ground]
    ground_sign(canvas, area.x, area.y, size * 0.55, row.ground)
    canvas.shape(area.x, area.y, size * 0.95, colour, fill=0, stroke=2)
    canvas.shape(area.x, area.y, size * 0.9, colour, height=2, aim=(0.7071, 0.7071))


def _biome_picture(row: BiomeRow, canvas: Canvas, area: Rect) -> None:
    emblem(canvas, area.x, area.y, area.width * 0.8, row)
