"""What a battle has one of."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval

from ecs.rng import MAX_SEED

Amount = Annotated[int, Interval(ge=0, le=2**62)]


@dataclass(slots=True)
class Battle:
    level_index: Amount
    node_depth: Amount
    map_id: str
    seed: Annotated[int, Interval(ge=0, le=MAX_SEED)]
    """Kernels draw from it by index, so no stream stays open between ticks."""


@dataclass(slots=True)
class Energy:
    amount: Amount


@dataclass(slots=True)
class Base:
    health: Amount
    full_health: Annotated[int, Interval(ge=1, le=2**62)]


@dataclass(slots=True)
class Waves:
    total: Amount
    auto_start: bool
    called: Amount = 0
    rest_ticks: Amount = 0
    """Until the next wave is due. It runs once the last one has fully entered."""
