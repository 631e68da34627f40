"""What the window works out for a player of Sweep. A bot has each as `view.NAME`."""

from dataclasses import dataclass

from components.run.progress import Run
from components.sweep.board import Cells
from components.sweep.fight import HERO, Round, Status
from config.engine.schema.progress import Place
from config.schemas import Config
from config.schemas.run.modes import NodeKind
from config.schemas.sweep.board import BoardGenRow, Ground
from config.schemas.sweep.enemy import Armor, Beat, Kind
from config.schemas.sweep.variation import VariationRow
from ecs.world import World
from systems.run.sights import roads
from systems.run.stages import chart_of
from systems.sweep.board import sight
from systems.sweep.board.planning import Plan, plan_at
from systems.sweep.combat.damage import beat_damage, beats_ahead
from systems.sweep.combat.fighters import armour_of, foe_numbered, kind_of, living
from systems.sweep.combat.forecast import forecast
from systems.sweep.combat.roster import RANKS, head_count, leader_at, new_foe, sweep_place
from systems.sweep.combat.stats import stats_of
from systems.sweep.combat.statuses import statuses_of


@dataclass(frozen=True, slots=True)
class FoeCard:
    enemy_id: str
    hp: int
    full_hp: int
    armour: Armor
    statuses: list[Status]
    beats: list[tuple[Beat, int]]
    """The beats of this round and the next two, with their damage.

    Only the first counts statuses.
    """
    shield: int = 0


@dataclass(frozen=True, slots=True)
class Costs:
    """What each action costs in action points. A chord costs a dig for each cell."""

    dig: int
    flag: int
    pull: int
    hint: int
    refresh: int
    """The cost of a new board, which is in banked points."""


@dataclass(frozen=True, slots=True)
class DelveAhead:
    """What the map tells of a delve before it is entered."""

    enemy: Kind
    head_count: tuple[int, int]
    """The fewest and the most of that enemy."""
    hp: int
    beats: list[tuple[Beat, int]]
    """The enemy's whole pattern, with each beat's damage."""
    board: BoardGenRow
    fogs: list[VariationRow]
    plan: Plan
    """It has the `biome` of the boards, and all the `variations` that they may have."""


def delve_at(
    world: World, config: Config, place: Place, kind: NodeKind, lane: int = 0
) -> DelveAhead:
    row, place = leader_at(world, config, place, kind, lane), sweep_place(world, config, place)
    foe = new_foe(world, config, row, place, RANKS[kind])
    beats = [(beat, beat_damage(row, foe.atk, beat)) for beat in row.pattern]
    plan = plan_at(world, config, place, RANKS[kind], row.board_variations)
    fogs = [each for each in plan.variations if each.kind is Ground.FOG]
    return DelveAhead(row, head_count(world, row), foe.hp, beats, plan.row, fogs, plan)


def delves_ahead(world: World, config: Config) -> dict[int, DelveAhead]:
    """The delves that can be entered next, by lane."""
    run = world.single(Run)
    return {
        lane: delve_at(world, config, (run.level_index, run.node_depth), kind, lane)
        for lane, kind in roads(world, config).items()
        if kind.is_delve
    }


def boss_ahead(world: World, config: Config) -> DelveAhead | None:
    """The level's next boss, if it has one left."""
    run, kind = world.single(Run), NodeKind.DELVE_BOSS
    for depth, stops in enumerate(chart_of(world, config).depths):
        for lane, stop in enumerate(stops):
            if stop.kind is kind and depth >= run.node_depth:
                return delve_at(world, config, (run.level_index, depth), kind, lane)
    return None


def foe_cards(world: World, config: Config) -> dict[int, FoeCard]:
    """A card for each living enemy, by the number that `Target` takes."""
    blows, cards = forecast(world, config).beats, {}
    for number in living(world):
        foe, statuses = foe_numbered(world, number), statuses_of(world, number)
        row, armour = kind_of(world, config, foe), armour_of(world, config, foe)
        (beat, _), *later = beats_ahead(row, foe, world.single(Round).number)
        beats = [(beat, blows[number].damage), *later]
        cards[number] = FoeCard(
            row.enemy_id, foe.hp, foe.full_hp, armour, statuses, beats, foe.shield
        )
    return cards


def hero_statuses(world: World, config: Config) -> list[Status]:
    return statuses_of(world, HERO)


def action_costs(world: World, config: Config) -> Costs:
    now = stats_of(world, config)
    return Costs(now.dig_cost, now.flag_cost, now.pull_cost, now.hint_cost, now.refresh_cost)


def mines_left(world: World, config: Config) -> int:
    return sight.mines_left(world.single(Cells))


SIGHTS = (foe_cards, hero_statuses, forecast, action_costs, mines_left)
