"""Every command that a fight might accept just now."""

from collections.abc import Iterator

from components.run.hero import Pack
from components.sweep.board import NO_NUMBER, Cells, Mark
from config.schemas import Config
from ecs.world import World
from systems.sweep.board.aids import AskHint, Refresh, UseAid
from systems.sweep.board.digging import DIGGABLE, Chord, Dig
from systems.sweep.board.flags import Flag, Pull
from systems.sweep.board.sight import cells_where, has_mark, marked, within_reach
from systems.sweep.combat.fighters import living
from systems.sweep.combat.rewards import UseItem
from systems.sweep.combat.settlement import EndRound, Target


def candidates(world: World, config: Config) -> Iterator[object]:
    cells, pack = world.single(Cells), world.single(Pack)
    numbered = cells.numbers != NO_NUMBER
    yield from map(Dig, marked(cells, *DIGGABLE))
    yield from map(Flag, marked(cells, Mark.CLOSED))
    yield from map(Pull, marked(cells, Mark.FLAG))
    yield from map(Chord, cells_where(numbered & within_reach(has_mark(cells, *DIGGABLE))))
    yield from map(Target, living(world))
    yield from map(UseItem, pack.items)
    for item in pack.aids:
        near_fog = within_reach((cells.fog == 1) & ~numbered, config.aux_item[item].radius)
        yield from (UseAid(item, cell) for cell in cells_where(near_fog))
    yield from (AskHint(), Refresh(), EndRound())
