"""How a fight begins and ends."""

from components.run.hero import Vitals
from components.run.progress import Chronicle, NodeResult, Pay, Trip
from components.sweep.fight import Fight, Foe, Round
from components.sweep.log import Log
from config.schemas import Config
from config.schemas.run.modes import NodeKind
from config.schemas.sweep.enemy import DifficultyRow, SweepEnemyRow
from ecs.game import Outcome
from ecs.world import World
from systems.setting import difficulty_of
from systems.sweep.board.installing import install_board
from systems.sweep.combat.fighters import foes, living
from systems.sweep.delves import delve_pay

_RANKS = {NodeKind.DELVE_ELITE: "elite", NodeKind.DELVE_BOSS: "boss"}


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
    alive, fight = living(world), world.single(Fight)
    if alive and world.single(Vitals).hp:
        return
    figures = {
        "rounds": world.single(Round).number,
        "clears": fight.clears,
        "perfect_clears": fight.perfect_clears,
        "mistakes": fight.mistakes,
    }
    outcome, kills = Outcome.LOST if alive else Outcome.WON, len(foes(world)) - len(alive)
    pay = Pay() if alive else delve_pay(world, config)
    world.put(NodeResult(outcome, kills=kills, figures=figures, pay=pay))
    world.leave()
