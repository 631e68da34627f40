"""What a battle has one of."""

from dataclasses import dataclass

from components.amounts import Amount, Positive, Seed


@dataclass(slots=True)
class Battle:
    level_index: Positive
    node_depth: Amount
    map_id: str
    seed: Seed
    """Kernels draw from it by index, so no stream stays open between ticks."""
    hit_seed: Seed
    """The same, for the chance of tags."""
    hit_draws: Amount = 0
    """How many of those indexes the shots so far have used up."""


@dataclass(slots=True)
class Haul:
    most_drops: Amount
    """None in a run's last node, where no part could be used."""
    kills: Amount = 0
    drops: Amount = 0
    """Parts, which are made when the battle is won."""
    since_tick: Amount = 0


@dataclass(slots=True)
class Energy:
    amount: Amount


@dataclass(slots=True)
class Base:
    health: Amount
    full_health: Positive


@dataclass(slots=True)
class Waves:
    total: Amount
    auto_start: bool
    called: Amount = 0
    rest_ticks: Amount = 0
    """Until the next wave is due. It runs once the last one has fully entered."""
