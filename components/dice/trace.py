"""Why a roll came to what it did. `--trace` writes its fields under these names, so they stay."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from annotated_types import Interval, Len

from components.amounts import Amount, Positive
from config.schemas.dice.faces import MOST_DICE
from config.schemas.dice.lucky import FEWEST_SLOTS, MOST_SLOTS, TriggerSource


class RollSource(StrEnum):
    PLAYER = auto()
    AUTO = auto()
    PREVIEW = auto()


class FilterType(StrEnum):
    """The filters of Lucky Dice, in the order in which they apply."""

    ENABLED = auto()
    PROGRESS = auto()
    SOURCE = auto()
    COOLDOWN = auto()
    TUTORIAL = auto()


class Fallback(StrEnum):
    DEFAULT_RESULT = auto()
    NORMAL_REWARD = auto()


class FallbackReason(StrEnum):
    EMPTY_POOL = auto()
    NO_DEFAULT = auto()
    """The pool was empty, and no default result could stand in."""
    NO_MODE = auto()


class FinalOutcome(StrEnum):
    NO_MATCH = auto()
    NO_REWARD = auto()
    """A rule fired, but paid nothing and led nowhere."""
    NORMAL_REWARD = auto()
    MODE_ENTERED = auto()
    FALLBACK_REWARD = auto()


class FaultCode(StrEnum):
    UNREGISTERED_ACTION = auto()


@dataclass(frozen=True, slots=True)
class Fault:
    code: FaultCode
    action: str


@dataclass(frozen=True, slots=True)
class FilterStep:
    filter: FilterType
    before: Amount
    after: Amount
    removed: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class CharmStep:
    """What one action of a charm did."""

    charm_id: str
    """The charm's id, or that of a relic, a kit or a step of the ladder."""
    ability_id: str
    coins: Amount = 0
    bonus_added: Amount = 0
    rolls: Amount = 0
    meter: Amount = 0
    die: Amount | None = None
    """The place of the die that it changed, threw again or held."""
    action: str = ""


@dataclass(slots=True, kw_only=True)
class Trace:
    """The record of one roll. The world keeps the latest. Steps that did not happen leave None."""

    roll_number: Positive
    """Its number in the run. Its id joins this to the run's seed, which is kept from bots."""
    roll_source: RollSource
    level: Positive
    dice_set_id: str
    dice_set_type: str = "normal"
    dice_count: Positive
    faces: Annotated[tuple[str, ...], Len(1, MOST_DICE)]
    first_faces: Annotated[tuple[str, ...], Len(1, MOST_DICE)] | None = None
    """The faces before a charm threw a die again."""
    held: tuple[Amount, ...] = ()
    """The places of the dice that were held over from the throw before."""
    bet: Positive
    multiplier: Positive
    """How many times the roll counts: its bet, plus any bonus."""
    reward_percent: Annotated[int, Interval(ge=-100, le=2**53)]
    """The percent that perks added to `coins`."""

    face_counts: dict[str, Positive]
    numbers: tuple[Amount, ...]
    number_sum: Amount
    clover_count: Amount
    normalized_key: str
    ordered_key: str

    rule_id: str | None = None
    priority: int | None = None
    matchers: tuple[str, ...] | None = None
    actions: tuple[str, ...] | None = None
    errors: tuple[Fault, ...]
    coins: Amount
    """The coins paid by the rule, by charms and by a fallback."""
    bonus_added: Amount
    popups: tuple[str, ...]
    charms_held: tuple[str, ...] = ()
    charms: tuple[CharmStep, ...] = ()

    trigger_source: TriggerSource | None = None
    lucky_multiplier: float | None = None
    candidates: tuple[str, ...] | None = None
    filters: tuple[FilterStep, ...] | None = None
    activity: str | None = None
    weights: dict[str, Amount] | None = None
    draw: Amount | None = None
    """The number that picked the result, from 0 to just under the sum of the weights."""
    fallback: Fallback | None = None
    fallback_reason: FallbackReason | None = None
    result_key: str | None = None
    slots: Annotated[tuple[str, ...], Len(FEWEST_SLOTS, MOST_SLOTS)] | None = None

    target_key: str | None = None
    mode_key: str | None = None
    mode_coins: Amount | None = None
    """What the mode paid, or None until it has."""
    final_outcome: FinalOutcome
