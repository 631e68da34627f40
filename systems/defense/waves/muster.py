"""What the seed decides as a level begins: its boss, and the affixes of each battle.

A level takes one number from its stream, and keeps it in a `Muster`. All else is worked out from
that number, so the map can show what is coming, and a loaded or cloned run gets the same battles.
"""

from collections.abc import Iterator
from enum import IntEnum

from components.run.progress import Crossroads, Muster, Run
from config.schemas import Config
from config.schemas.defense.affix import AffixRow
from config.schemas.defense.enemy import EnemyRow, bosses_of
from config.schemas.run.modes import NodeKind
from ecs.rng import MAX_SEED, Draws
from ecs.splitmix import python_bits
from ecs.world import World
from systems.run.audit import missing_rows
from systems.setting import mode_row

_SEEDS = 1_000_000
"""There are few seeds, so that a bot which reads a muster learns little of the run's own seed."""
_UNDRAWN = Muster()


class Purpose(IntEnum):
    """What a draw is for. Each purpose has its own draws, so that a new affix changes no wave."""

    BOSS = 0
    AFFIXES = 1
    WAVES = 2


def muster_level(world: World, config: Config) -> None:
    """Draw a level's muster. If the tables leave nothing to chance, the stream is not used."""
    if not (mode_row(world, config).has_battles and _has_draws(config)):
        return
    past: tuple[str, ...] = ()
    # The run still has the land of the level that has just ended.
    if world.has(Muster) and (boss := boss_in(config, muster_of(world), world.single(Run).theme)):
        past = (*muster_of(world).past_bosses, boss.enemy_id)
    with world.rng.open_stream("muster") as draws:
        world.put(Muster(draws.integer(0, _SEEDS), past))


def _has_draws(config: Config) -> bool:
    waves = (wave for row in config.defense_battle.values() for wave in row.waves)
    return bool(config.defense_affix) or any(wave.budget or wave.boss for wave in waves)


def muster_of(world: World) -> Muster:
    return world.single(Muster) if world.has(Muster) else _UNDRAWN


def audit_muster(world: World, config: Config) -> Iterator[str]:
    muster = muster_of(world)
    yield from missing_rows(config, (("defense_affix", name) for name in muster.affixes))
    yield from missing_rows(config, [("defense_enemy", muster.boss)] if muster.boss else [])
    if muster.boss in config.defense_enemy and not config.defense_enemy[muster.boss].boss:
        yield "the level's boss is no boss in its tables"


def draws_for(muster: Muster, purpose: Purpose, depth: int = 0, elite: bool = False) -> Draws:
    seed = muster.seed
    for part in (purpose.value, depth, int(elite)):
        seed = python_bits(seed, part) & MAX_SEED
    return Draws(seed)


def boss_in(config: Config, muster: Muster, land: str | None) -> EnemyRow | None:
    """The level's boss in a land. A run meets a boss again only when the land has no other."""
    if muster.boss:
        return config.defense_enemy[muster.boss]
    bosses = bosses_of(config, land)
    unmet = [row for row in bosses if row.enemy_id not in muster.past_bosses]
    return draws_for(muster, Purpose.BOSS).choice(unmet or bosses) if bosses else None


def boss_of_land(world: World, config: Config, land: str | None) -> EnemyRow | None:
    """The boss that would end the run's level in that land, if the level ends in a drawn boss."""
    nodes, run = mode_row(world, config).nodes, world.single(Run)
    if nodes[-1] is not NodeKind.BOSS:
        return None
    row = config.defense_battle.locate(run.level_index, len(nodes) - 1)[0]
    return boss_in(config, muster_of(world), land) if any(w.boss for w in row.waves) else None


def boss_ahead(world: World, config: Config) -> EnemyRow | None:
    """The boss that ends the run's level. None while the land has yet to be chosen."""
    return None if world.has(Crossroads) else boss_of_land(world, config, world.single(Run).theme)


def affixes_at(
    config: Config, muster: Muster, depth: int, elite: bool, count: int
) -> tuple[AffixRow, ...]:
    if depth == muster.affix_depth:
        return tuple(config.defense_affix[name] for name in muster.affixes)
    rows, draws = (
        list(config.defense_affix.values()),
        draws_for(muster, Purpose.AFFIXES, depth, elite),
    )
    return tuple(draws.sample(rows, [row.weight for row in rows], count))
