"""Offers of a few rows of any table, of which the player takes one or none."""

from collections.abc import Mapping, Sequence

from components.run.progress import Chronicle, Offered, Run
from config.schemas import Config
from config.schemas.run.features import MOST_CHOICES
from config.schemas.run.stats import Stat
from ecs.rng import Draws
from ecs.world import World
from systems.holdings import stat


def is_unlocked(world: World, table: str, name: str) -> bool:
    return not (world.has(Run) and f"{table}.{name}" in world.single(Run).locked)


def deal_offer(
    world: World,
    config: Config,
    draws: Draws,
    table: str,
    weights: Mapping[str, int],
    count: int | None = None,
) -> list[str]:
    """Draw up to `count` different rows by weight, leaving out any that are locked."""
    if count is None:
        usual = config.feature_rules.offers.choices
        count = min(max(stat(world, config, Stat.CHOICES, usual), 1), MOST_CHOICES)
    names = [name for name in weights if is_unlocked(world, table, name)]
    return draws.sample(names, [weights[name] for name in names], count)


def note_offer(world: World, table: str, names: Sequence[str]) -> None:
    """Record an offer in the run's chronicle, from which the lab tells what each row is worth."""
    if names:
        world.single(Chronicle).offers.append(Offered(table, tuple(names)))


def note_taken(world: World, table: str, name: str) -> None:
    """Record that a row was taken, from the latest offer that had it."""
    for offer in reversed(world.single(Chronicle).offers):
        if offer.table == table and name in offer.names:
            offer.taken += (name,)
            return
