"""What the window works out for a player of Sweep. A bot has each as `view.NAME`."""

from dataclasses import dataclass

from components.run.progress import Run
from components.sweep.board import Cells
from components.sweep.fight import HERO, Round, Status
from config.engine.schema.progress import Place
from config.schemas import Config
from config.schemas.run.modes import NodeKind
from config.schemas.sweep.board import BoardGenRow, VariationRow
from config.schemas.sweep.enemy import Armor, Beat, SweepEnemyRow
from ecs.world import World
from systems.run.sights import roads
from systems.setting import difficulty_of
from systems.sweep.board import sight
from systems.sweep.combat.damage import beat_damage, beats_ahead
from systems.sweep.combat.fighters import enemy_row, foes, living
from systems.sweep.combat.forecast import forecast
from systems.sweep.combat.statuses import statuses_of
from systems.sweep.delves import head_count, new_foe, sweep_place


@dataclass(frozen=True, slots=True)
class FoeCard:
    enemy_id: str
    hp: int
    full_hp: int
    armour: Armor
    statuses: list[Status]
    beats: list[tuple[Beat, int]]
    """For this round and the next two, with the damage. Only this round's counts statuses."""


@dataclass(frozen=True, slots=True)
class Costs:
    """In action points. A chord costs a dig for each cell."""

    dig: int
    flag: int
    pull: int
    hint: int
    refresh: int
    """In banked points."""


@dataclass(frozen=True, slots=True)
class DelveAhead:
    enemy: SweepEnemyRow
    head_count: tuple[int, int]
    """The fewest and the most."""
    hp: int
    beats: list[tuple[Beat, int]]
    """Its whole pattern, with the damage."""
    board: BoardGenRow
    fogs: list[VariationRow]


def delve_at(world: World, config: Config, place: Place, kind: NodeKind) -> DelveAhead:
    place, hp_percent = sweep_place(world, config, place), difficulty_of(world, config).hp_percent
    row, board = config.enemy.locate(*place)[0], config.board_gen.locate(*place)[0]
    foe = new_foe(row, config.difficulty.locate(*place)[0], kind, hp_percent)
    beats = [(beat, beat_damage(row, foe.atk, beat)) for beat in row.pattern]
    fogs = [each for each in config.variation.values() if each.suits(place[0], board)]
    return DelveAhead(row, head_count(world, row), foe.hp, beats, board, fogs)


def delves_ahead(world: World, config: Config) -> dict[int, DelveAhead]:
    """By lane, those that lie open on the map."""
    run = world.single(Run)
    return {
        lane: delve_at(world, config, (run.level_index, run.node_depth), kind)
        for lane, kind in roads(world, config).items()
        if kind.is_delve
    }


def foe_cards(world: World, config: Config) -> dict[int, FoeCard]:
    """Of the living, by the number that `Target` takes."""
    row, blows, cards = enemy_row(world, config), forecast(world, config).beats, {}
    for number in living(world):
        foe, statuses = foes(world)[number], statuses_of(world, number)
        (beat, _), *later = beats_ahead(row, foe.atk, world.single(Round).number)
        beats = [(beat, blows[number].damage), *later]
        cards[number] = FoeCard(row.enemy_id, foe.hp, foe.full_hp, row.armor_type, statuses, beats)
    return cards


def hero_statuses(world: World, config: Config) -> list[Status]:
    return statuses_of(world, HERO)


def action_costs(world: World, config: Config) -> Costs:
    row = config.action_economy
    flag, pull = row.flag_place_ap_cost, row.flag_pull_ap_cost
    return Costs(row.dig_ap_cost, flag, pull, row.hint_ap_cost, row.rap_refresh_cost)


def mines_left(world: World, config: Config) -> int:
    return sight.mines_left(world.single(Cells))


SIGHTS = (foe_cards, hero_statuses, forecast, action_costs, mines_left)
