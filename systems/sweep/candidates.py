"""Every command that a fight might accept just now."""

from collections.abc import Iterator

from components.run.hero import Pack
from components.sweep.board import NO_NUMBER, Cells, Mark
from config.schemas import Config
from ecs.world import World
from systems.sweep.board.aids import AskHint, Refresh, UseAid
from systems.sweep.board.digging import Chord, Dig
from systems.sweep.board.flags import Flag, Pull
from systems.sweep.board.sight import (
    DIGGABLE,
    cells_where,
    counting_any,
    has_mark,
    marked,
    within_reach,
)
from systems.sweep.combat.fighters import living
from systems.sweep.combat.rewards import UseItem
from systems.sweep.combat.settlement import EndRound, Target
from systems.sweep.variations.grounds import hindered


def candidates(world: World, config: Config) -> Iterator[object]:
    cells, pack = world.single(Cells), world.single(Pack)
    numbered = cells.numbers != NO_NUMBER
    yield from map(Dig, marked(cells, *DIGGABLE))
    yield from map(Flag, marked(cells, Mark.CLOSED))
    yield from map(Pull, marked(cells, Mark.FLAG))
    yield from map(Chord, cells_where(numbered & counting_any(cells, has_mark(cells, *DIGGABLE))))
    yield from map(Target, living(world))
    yield from map(UseItem, pack.items)
    for item in pack.aids:
        row = config.aux_item[item]
        near = within_reach(hindered(cells, config, row.ground), row.radius)
        yield from (UseAid(item, cell) for cell in cells_where(near))
    yield from (AskHint(), Refresh(), EndRound())
