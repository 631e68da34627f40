"""Which enemies a delve, which is a node that Sweep plays, has, and how strong they are."""

from functools import lru_cache

from components.run.hero import Lineup
from components.run.progress import Chronicle, Run
from components.sweep.fight import Foe
from config.engine.schema.progress import Place
from config.schemas import Config
from config.schemas.run.features import Feature
from config.schemas.run.modes import NodeKind
from config.schemas.run.stats import Stat
from config.schemas.sweep.enemy import BestiaryRow, Kind, Rank, SweepEnemyRow
from ecs.rng import Draws
from ecs.world import World
from systems.holdings import stat
from systems.run.stages import chart_of
from systems.setting import difficulty_of, is_on

RANKS = {
    NodeKind.DELVE: Rank.ORDINARY,
    NodeKind.DELVE_ELITE: Rank.ELITE,
    NodeKind.DELVE_BOSS: Rank.BOSS,
}


def sweep_place(world: World, config: Config, place: Place) -> Place:
    """The level and depth in Sweep's tables that a delve at this place of the run uses."""
    if not is_on(world, config, Feature.DELVING):
        return place
    row = config.delve.locate(*place)[0]
    return row.sweep_level, row.sweep_depth


@lru_cache(maxsize=256)
def resident(config: Config, place: Place, rank: Rank) -> SweepEnemyRow:
    """The row of enemy.toml for a place: the last at or before it, in its level, that suits the
    rank."""
    nearest = config.enemy.locate(*place)[0]
    rows = (config.enemy[key] for key in sorted(config.enemy) if key[0] == nearest.level_index)
    suited = [row for row in rows if row.rank in (None, rank)] or [nearest]
    return [suited[0], *(row for row in suited if row.node_depth <= place[1])][-1]


def contenders(config: Config, place: Place, rank: Rank) -> list[Kind]:
    """Every kind of enemy that can be dealt to a delve there."""
    rivals = [
        row
        for row in config.bestiary.values()
        if row.weight
        and row.rank is rank
        and place[0] in row.levels
        and place[1] >= row.first_depth
    ]
    own = resident(config, place, rank)
    return [own, *rivals] if own.weight or not rivals else [*rivals]


def deal_lineup(world: World, config: Config) -> None:
    """Deal an enemy to each delve of the level, so that the map can show them.

    Delves that lie beside or behind each other get different enemies where they can.
    """
    level, lineup, behind = world.single(Run).level_index, Lineup(), list[str]()
    with world.rng.open_stream("lineup") as draws:
        for depth, stops in enumerate(chart_of(world, config).depths):
            beside: list[str] = []
            for lane, kind in ((n, s.kind) for n, s in enumerate(stops) if s.kind.is_delve):
                place = sweep_place(world, config, (level, depth))
                row = _deal(contenders(config, place, RANKS[kind]), behind, beside, draws)
                beside.append(row.enemy_id)
                if isinstance(row, BestiaryRow):
                    lineup.enemies[f"{depth}/{lane}"] = row.enemy_id
            behind = beside or behind
    world.put(lineup)


def _deal(rows: list[Kind], behind: list[str], beside: list[str], draws: Draws) -> Kind:
    fresh = [row for row in rows if row.enemy_id not in beside] or rows
    fresh = [row for row in fresh if row.enemy_id not in behind] or fresh
    return draws.weighted(fresh, [row.weight for row in fresh]) if fresh[1:] else fresh[0]


def leader_at(world: World, config: Config, place: Place, kind: NodeKind, lane: int) -> Kind:
    """The kind of enemy that leads the delve at a place of the run."""
    is_dealt = world.has(Lineup) and place[0] == world.single(Run).level_index
    name = world.single(Lineup).enemies.get(f"{place[1]}/{lane}") if is_dealt else None
    if name:
        return config.bestiary[name]
    return resident(config, sweep_place(world, config, place), RANKS[kind])


def head_count(world: World, row: Kind) -> tuple[int, int]:
    """The fewest and the most of a kind, without their escort. The first meeting has the fewest."""
    met = row.enemy_id in world.single(Chronicle).foes_met
    return row.unit_count, (met and row.unit_count_max) or row.unit_count


def new_foe(world: World, config: Config, row: Kind, place: Place, rank: Rank) -> Foe:
    """An enemy whose health and attack are scaled by the difficulty. A half rounds up."""
    difficulty = config.difficulty.locate(*place)[0]
    hp_percent = stat(world, config, Stat.ENEMY_HEALTH, difficulty_of(world, config).hp_percent)
    percents = {"hp": hp_percent, "atk": stat(world, config, Stat.ENEMY_ATTACK, 100)}
    hp, atk = (
        int(getattr(row, name) * difficulty.scale(name, rank) * (percent / 100) + 0.5)
        for name, percent in percents.items()
    )
    kind = row.enemy_id if isinstance(row, BestiaryRow) else None
    return Foe(max(hp, 1), max(hp, 1), atk, kind=kind)
