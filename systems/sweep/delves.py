"""Sweep as a part of the run: what the hero takes into a delve, its fight, and what it pays."""

from components.run.hero import Pack, Vitals
from components.run.progress import Chronicle, NodeResult, Pay, Run, Trip
from components.run.visits import Spoils
from components.sweep.fight import Fight, Round
from components.sweep.log import Log, Segment
from config.schemas import Config
from config.schemas.run.features import Feature
from config.schemas.sweep.enemy import Rank
from ecs.game import Outcome
from ecs.world import World
from systems.run.stages import node_kind, open_lanes
from systems.setting import is_on, mode_row
from systems.sweep.abilities.events import FightStarts, RoundStarts
from systems.sweep.board.making import install_board
from systems.sweep.board.planning import draw_biomes, plan_at
from systems.sweep.combat.fighters import foes, goes_on
from systems.sweep.combat.holders import happen
from systems.sweep.combat.roster import (
    RANKS,
    deal_lineup,
    head_count,
    leader_at,
    new_foe,
    sweep_place,
)
from systems.sweep.combat.settlement import begin_round


def open_delve(world: World, config: Config) -> None:
    """Enter the fight. A hero who has no health left passes the node by, with no spoils."""
    run = world.single(Run)
    if not world.single(Vitals).hp:
        world.put(Spoils())
        return
    place = sweep_place(world, config, (run.level_index, run.node_depth))
    world.put(Trip(node_kind(world, config), *place))
    world.enter("sweep")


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
    """Give the hero what counters any variation that the level's boards will have."""
    mode, level = mode_row(world, config), world.single(Run).level_index
    depths = sorted(mode.depths_of(lambda kind: kind.is_delve))
    places = [sweep_place(world, config, (level, depth)) for depth in depths]
    met = {each.key for at in places for each in plan_at(world, config, at).variations}
    world.single(Pack).aids = {
        item: count
        for variation in config.variation.values()
        if variation.key in met
        for item in variation.counter_item_ids
        if (count := config.aux_item[item].count_per_level)
    }


def prepare_level(world: World, config: Config) -> None:
    deal_lineup(world, config)
    draw_biomes(world, config)
    pack_aids(world, config)


def begin_fight(world: World, config: Config) -> None:
    trip, run, met = world.single(Trip), world.single(Run), world.single(Chronicle).foes_met
    place, rank = (trip.level_index, trip.node_depth), RANKS[trip.kind]
    lane = open_lanes(world)[0]
    row = leader_at(world, config, (run.level_index, run.node_depth), trip.kind, lane)
    with world.rng.open_stream("encounter") as draws:
        count = draws.integer(*head_count(world, row))
    if row.enemy_id not in met:
        met.append(row.enemy_id)
    band = [(row, rank)] * count + [(config.bestiary[name], Rank.ORDINARY) for name in row.escort]
    entities = [world.spawn(new_foe(world, config, kind, place, its)) for kind, its in band]
    world.put(Fight(*place, entities, rank=rank), Log())
    begin_round(world, config, 1)
    install_board(world, config)
    for event in (FightStarts, RoundStarts):
        happen(world, config, event, (Segment.ACTION, None), opening=True)


def settle_fight(world: World, config: Config) -> None:
    """End the node once one side has fallen. A hero who falls with the last enemy has lost."""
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
