"""What each stage of the pipeline adds to a roll, which is an entity for one tick."""

from dataclasses import dataclass, field

from components.dice.trace import CharmStep, Fallback, FallbackReason, Fault, FilterStep, RollSource
from config.schemas.dice.lucky import LuckyResultRow, TriggerSource
from config.schemas.dice.rules import DiceRuleRow
from ecs.catalog import scratch


@scratch
@dataclass(frozen=True, slots=True)
class Request:
    bet: int
    level: int
    source: RollSource
    faces: tuple[str, ...] | None = None
    """In place of a throw, for a preview."""


@scratch
@dataclass(frozen=True, slots=True)
class Throw:
    """Of normal dice. Nothing else can be made into facts."""

    roll_number: int
    dice_set_id: str
    faces: tuple[str, ...]
    multiplier: int
    held: tuple[int, ...] = ()
    """The places of the dice that sat it out."""
    first_faces: tuple[str, ...] | None = None
    """As they lay before any was thrown again."""


@scratch
@dataclass(frozen=True, slots=True)
class Facts:
    faces: tuple[str, ...]
    face_counts: dict[str, int]
    numbers: tuple[int, ...]
    number_sum: int
    clover_count: int
    normalized_key: str
    ordered_key: str


@scratch
@dataclass(frozen=True, slots=True)
class Match:
    rule: DiceRuleRow


@scratch
@dataclass(slots=True)
class Effects:
    """What has come of the roll so far."""

    actions: list[str] = field(default_factory=list)
    errors: list[Fault] = field(default_factory=list)
    coins: int = 0
    bonus_added: int = 0
    popups: list[str] = field(default_factory=list)
    charms: list[CharmStep] = field(default_factory=list)


@scratch
@dataclass(frozen=True, slots=True)
class Trigger:
    """The roll leads away from the table: to Lucky Dice, or straight to a mode."""

    source: TriggerSource
    multiplier_percent: int
    mode_key: str | None = None


@scratch
@dataclass(slots=True)
class Candidates:
    gathered: tuple[str, ...]
    left: list[LuckyResultRow]
    filters: list[FilterStep] = field(default_factory=list)
    weights: dict[str, int] = field(default_factory=dict)
    draw: int | None = None


@scratch
@dataclass(frozen=True, slots=True)
class LuckyThrow:
    """Of the special dice."""

    result: LuckyResultRow
    slots: tuple[str, ...]


@scratch
@dataclass(frozen=True, slots=True)
class FellBack:
    to: Fallback
    reason: FallbackReason
