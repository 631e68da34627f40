"""The components of which a battle has only one."""

from dataclasses import dataclass, field

from components.amounts import Amount, Positive, Seed
from components.run.progress import Muster, NodeResult
from ecs.catalog import hidden
from ecs.records import Single


@dataclass(slots=True)
class Battle:
    level_index: Positive
    node_depth: Amount
    map_id: str
    land: str | None = None
    muster: Muster = field(default_factory=Muster)
    """`land` and `muster` are copies, since the run's own change when it reaches its next level."""


@hidden
class Seeds(Single):
    """Compiled systems draw from these by index, so no stream stays open between ticks."""

    enemy_seed: Seed
    """Decides each enemy's gate, lane, forks and drop."""
    hit_seed: Seed
    """Decides everything that abilities leave to chance."""
    hit_draws: Amount = 0
    """How many indexes of `hit_seed` the shots have used so far."""


class BattleStats(Single):
    most_drops: Amount
    """It is 0 in a run's last node, where no part could be used."""
    kills: Amount = 0
    drops: Amount = 0
    """How many parts have dropped. The parts themselves are made when the battle is won."""
    busy_ticks: Amount = 0
    """The time in battle, which counts only ticks with an enemy on the field or entering it."""


class Energy(Single):
    amount: Amount


class Base(Single):
    health: Amount
    full_health: Positive


class Waves(Single):
    total: Amount
    auto_start: bool
    called: Amount = 0
    rest_ticks: Amount = 0
    """The ticks until the next wave is due.

    They count down once the last wave has fully entered.
    """


@dataclass(frozen=True, slots=True)
class Overtime:
    """The battle is won, and the player may bank that or call more waves."""

    won: NodeResult
