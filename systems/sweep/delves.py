"""Sweep as a part of the run: what the hero takes into a delve, its fight, and what it pays."""

from components.run.hero import Pack, Vitals
from components.run.progress import Chronicle, NodeResult, Pay, Run, Trip
from components.run.visits import Spoils
from components.sweep.fight import Fight, Foe, Round
from components.sweep.log import Log, Segment
from config.engine.schema.progress import Place
from config.schemas import Config
from config.schemas.run.features import Feature
from config.schemas.run.modes import NodeKind
from config.schemas.sweep.enemy import DifficultyRow, SweepEnemyRow
from ecs.game import Outcome
from ecs.world import World
from systems.run.stages import node_kind
from systems.setting import difficulty_of, is_on, mode_row
from systems.sweep.abilities.events import FightStarts, RoundStarts
from systems.sweep.board.making import install_board
from systems.sweep.combat.fighters import foes, goes_on
from systems.sweep.combat.holders import happen

_RANKS = {NodeKind.DELVE_ELITE: "elite", NodeKind.DELVE_BOSS: "boss"}


def open_delve(world: World, config: Config) -> None:
    """A hero with no health passes it by."""
    run = world.single(Run)
    if not world.single(Vitals).hp:
        world.put(Spoils())
        return
    place = sweep_place(world, config, (run.level_index, run.node_depth))
    world.put(Trip(node_kind(world, config), *place))
    world.enter("sweep")


def sweep_place(world: World, config: Config, place: Place) -> Place:
    """Which of Sweep's rows a delve at that place of the run has."""
    if not is_on(world, config, Feature.DELVING):
        return place
    row = config.delve.locate(*place)[0]
    return row.sweep_level, row.sweep_depth


def delve_pay(world: World, config: Config) -> Pay:
    if not is_on(world, config, Feature.DELVING):
        return Pay()
    run = world.single(Run)
    row = config.delve.resolve(run.level_index, run.node_depth)
    return Pay(
        parts=row.parts,
        quality_rolls=row.quality_rolls,
        accessories=row.accessories,
        upgrades=min(world.single(Fight).perfect_clears, row.most_upgrades),
    )


def pack_aids(world: World, config: Config) -> None:
    """Give the hero what counters any fog that the level's boards will have."""
    mode, level = mode_row(world, config), world.single(Run).level_index
    depths = sorted(mode.depths_of(lambda kind: kind.is_delve))
    places = [sweep_place(world, config, (level, depth)) for depth in depths]
    world.single(Pack).aids = {
        item: count
        for variation in config.variation.values()
        if any(variation.suits(place[0], config.board_gen.locate(*place)[0]) for place in places)
        for item in variation.counter_item_ids
        if (count := config.aux_item[item].count_per_level)
    }


def begin_fight(world: World, config: Config) -> None:
    trip, percent = world.single(Trip), difficulty_of(world, config).hp_percent
    place, kind = (trip.level_index, trip.node_depth), trip.kind
    row, met = config.enemy.resolve(*place), world.single(Chronicle).foes_met
    with world.rng.open_stream("encounter") as draws:
        count = draws.integer(*head_count(world, row))
    if row.enemy_id not in met:
        met.append(row.enemy_id)
    difficulty = config.difficulty.resolve(*place)
    entities = [world.spawn(new_foe(row, difficulty, kind, percent)) for _ in range(count)]
    world.put(Fight(*place, entities), Round(1, config.action_economy.ap_per_round), Log())
    install_board(world, config)
    for event in (FightStarts, RoundStarts):
        happen(world, config, event, (Segment.ACTION, None), opening=True)


def head_count(world: World, row: SweepEnemyRow) -> tuple[int, int]:
    """The fewest and the most. The first meeting with a kind has the fewest."""
    met = row.enemy_id in world.single(Chronicle).foes_met
    return row.unit_count, (met and row.unit_count_max) or row.unit_count


def new_foe(
    row: SweepEnemyRow, difficulty: DifficultyRow, kind: NodeKind, hp_percent: int = 100
) -> Foe:
    """Scaled to the nearest whole number, with a half going up."""
    hp, atk = (
        int(getattr(row, stat) * difficulty.scale(stat, _RANKS.get(kind)) * share + 0.5)
        for stat, share in (("hp", hp_percent / 100), ("atk", 1))
    )
    return Foe(max(hp, 1), max(hp, 1), atk)


def settle_fight(world: World, config: Config) -> None:
    """A hero who falls with the last enemy has lost."""
    if goes_on(world):
        return
    fight, is_won = world.single(Fight), world.single(Vitals).hp > 0
    figures = {
        "rounds": world.single(Round).number,
        "clears": fight.clears,
        "perfect_clears": fight.perfect_clears,
        "mistakes": fight.mistakes,
    }
    outcome, kills = Outcome.WON if is_won else Outcome.LOST, sum(not foe.hp for foe in foes(world))
    pay = delve_pay(world, config) if is_won else Pay()
    world.put(NodeResult(outcome, kills=kills, figures=figures, pay=pay))
    world.leave()
