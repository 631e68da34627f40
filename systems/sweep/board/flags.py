"""Placing and pulling flags, and judging them."""

from dataclasses import dataclass

from components.amounts import Cell
from components.sweep.board import Buried, Cells, Mark
from components.sweep.fight import HERO
from components.sweep.log import Deed, Segment, Source
from config.schemas import Config
from ecs.game import Refusal, checked
from ecs.world import World
from systems.sweep.abilities.events import FlagLocked
from systems.sweep.board.sight import mark_at, marked
from systems.sweep.combat.charges import charge_flags
from systems.sweep.combat.costs import make_mistake, spend, why_not_spend
from systems.sweep.combat.fighters import log_step
from systems.sweep.combat.holders import happen
from systems.sweep.combat.stats import stats_of


@dataclass(frozen=True, slots=True)
class Flag:
    cell: Cell


@dataclass(frozen=True, slots=True)
class Pull:
    cell: Cell


def why_not_flag(world: World, config: Config, command: Flag) -> Refusal | None:
    mark = mark_at(world.single(Cells), command.cell)
    if mark is not Mark.CLOSED:
        return Refusal("sweep.known_safe" if mark is Mark.SAFE else "sweep.not_closed")
    return why_not_spend(world, stats_of(world, config).flag_cost)


@checked(why_not_flag)
def flag(world: World, config: Config, command: Flag) -> None:
    spend(world, stats_of(world, config).flag_cost)
    world.single(Cells).marks[command.cell[::-1]] = Mark.FLAG


def why_not_pull(world: World, config: Config, command: Pull) -> Refusal | None:
    mark = mark_at(world.single(Cells), command.cell)
    if mark is not Mark.FLAG:
        return Refusal("sweep.locked" if mark is Mark.LOCKED else "sweep.no_flag")
    return why_not_spend(world, stats_of(world, config).pull_cost)


@checked(why_not_pull)
def pull(world: World, config: Config, command: Pull) -> None:
    spend(world, stats_of(world, config).pull_cost)
    world.single(Cells).marks[command.cell[::-1]] = Mark.CLOSED


def judge_flags(world: World, config: Config, segment: Segment) -> None:
    """Lock each right flag, and turn each wrong one into a cell that is marked safe."""
    cells, mines = world.single(Cells), world.single(Buried).mines
    verdicts = {(x, y): bool(mines[y, x]) for x, y in marked(cells, Mark.FLAG)}
    for (x, y), right in verdicts.items():
        cells.marks[y, x] = Mark.LOCKED if right else Mark.SAFE
    if locked := sum(verdicts.values()):
        charge = charge_flags(world, config, locked)
        log_step(world, (segment, Source.FLAG_HIT), Deed.LOCK, HERO, locked, terms=(charge,))
    for _ in range(locked):
        happen(world, config, FlagLocked, (segment, Source.FLAG_HIT))
    for _ in range(len(verdicts) - locked):
        make_mistake(world, config, (segment, Source.FLAG_MISS), Deed.MISS)
