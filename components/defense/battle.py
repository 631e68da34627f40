"""What a battle has one of."""

from dataclasses import dataclass, field

from components.amounts import Amount, Positive, Seed
from components.run.progress import NodeResult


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


@dataclass(frozen=True, slots=True)
class Overtime:
    """The battle is won, and the player may bank that or call more waves."""

    won: NodeResult


@dataclass(slots=True)
class Volcano:
    """Cells are given by number."""

    ticks: Amount
    """Until it next erupts."""
    eruptions: Amount = 0
    lava: list[Amount] = field(default_factory=list)
    coming: list[Amount] = field(default_factory=list)


@dataclass(slots=True)
class Obstacles:
    """What blocks open ground beside towers, by the number of its cell."""

    barricades: list[Amount] = field(default_factory=list)
    rubble: list[Amount] = field(default_factory=list)
    """Left by what is sold, until no enemy is about. So none can be walked back and forth."""
