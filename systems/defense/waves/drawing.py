"""A battle's waves, with each budget turned into squads.

A battle first draws its cast: a few kinds of enemy for each role. Each wave that has a budget then
takes a formation, whose ranks share the budget and spend it on members of the cast.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from config.engine.schema.progress import Place
from config.schemas import Config
from config.schemas.defense.battle import BattleRow, SquadPlan
from config.schemas.defense.enemy import EnemyRow, InWaves, recruits_at
from config.schemas.defense.formation import FormationRow
from ecs.rng import Draws

_Cast = dict[str, list[tuple[str, InWaves]]]
"""For each role, the enemies that may fill it, each with its `in_waves` terms."""


class Wave(NamedTuple):
    squads: tuple[SquadPlan, ...]
    hp_multiplier: float
    formation: FormationRow | None = None
    """None for a wave that is written out."""


def draw_waves(
    config: Config,
    row: BattleRow,
    place: Place,
    land: str | None,
    boss: EnemyRow | None,
    draws: Draws,
) -> Iterator[Wave]:
    """Draw a battle's waves. A run with no land meets the enemies of its boss's land."""
    land = land or (boss.theme if boss else None)
    cast, used = _cast(config, max(place, row.key), land, row.kinds_per_role, draws), Counter[str]()
    rows = config.defense_formation.values()
    formations = [each for each in rows if each.can_be_drawn(cast, len(row.waves))]
    for number, wave in enumerate(row.waves, start=1):
        squads, formation, leader = list(wave.squads), None, boss if wave.boss else None
        if leader:
            squads.insert(0, SquadPlan(enemy=leader.enemy_id, count=1, gap_seconds=0))
        if wave.budget:
            formation = _escort(config, leader, cast) or _formation(formations, number, used, draws)
            used[formation.formation_id] += 1
            squads += _spend(wave.budget, formation, cast, draws)
        yield Wave(tuple(squads), wave.hp_multiplier, formation)


def _cast(config: Config, place: Place, land: str | None, kinds: int, draws: Draws) -> _Cast:
    pools: _Cast = defaultdict(list)
    for name, terms in recruits_at(config, place, land).items():
        pools[terms.role].append((name, terms))
    return {
        role: draws.sample(pool, [terms.weight for _, terms in pool], kinds)
        for role, pool in pools.items()
    }


def _escort(config: Config, leader: EnemyRow | None, cast: _Cast) -> FormationRow | None:
    if not (leader and leader.boss and leader.boss.escort):
        return None
    formation = config.defense_formation[leader.boss.escort]
    return formation if formation.can_be_filled(cast) else None


def _formation(
    formations: list[FormationRow], wave: int, used: Counter[str], draws: Draws
) -> FormationRow:
    """Draw a formation, from those that the battle has used least often."""
    rows = [row for row in formations if row.first_wave <= wave]
    uses = [used.get(row.formation_id, 0) for row in rows]
    fewest = min(uses)
    weights = [row.weight * (times == fewest) for row, times in zip(rows, uses, strict=True)]
    return draws.weighted(rows, weights)


def _spend(budget: int, formation: FormationRow, cast: _Cast, draws: Draws) -> Iterator[SquadPlan]:
    """Spend a budget on a formation's ranks.

    Each gets at least one enemy, and passes on the rest.
    """
    shares = sum(rank.share for rank in formation.ranks)
    for rank in formation.ranks:
        enemy, terms = draws.choice(cast[rank.role])
        count = max(round(budget * rank.share / shares / terms.cost), 1)
        budget, shares = budget - count * terms.cost, shares - rank.share
        gap = rank.seconds / max(count - 1, 1)
        yield SquadPlan(enemy=enemy, count=count, gap_seconds=gap, delay_seconds=rank.delay_seconds)
