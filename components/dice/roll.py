"""What each stage of the pipeline adds to a roll, which is an entity for one tick."""

from dataclasses import dataclass, field

from components.dice.trace import CharmStep, Fallback, FallbackReason, Fault, FilterStep, RollSource
from config.schemas.dice.lucky import LuckyResultRow, TriggerSource
from config.schemas.dice.rules import DiceRuleRow
from ecs.catalog import scratch


@scratch
@dataclass(frozen=True, slots=True)
class Request:
    """A roll that has been paid for, and is thrown in this tick."""

    bet: int
    level: int
    source: RollSource
    faces: tuple[str, ...] | None = None
    """What the dice are to show in a preview, in place of a throw."""


@scratch
@dataclass(frozen=True, slots=True)
class Throw:
    """A throw of the normal dice.

    Only this can be made into `Facts`, so lucky results never are.
    """

    roll_number: int
    dice_set_id: str
    faces: tuple[str, ...]
    multiplier: int
    held: tuple[int, ...] = ()
    """The places of the dice that were held, and so were not thrown."""
    first_faces: tuple[str, ...] | None = None
    """The faces before a charm threw a die again, or None if none did."""


@scratch
@dataclass(frozen=True, slots=True)
class Facts:
    """All that a rule or a charm may ask about a throw."""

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
    """The lucky results that were gathered, and those that the filters have left."""

    gathered: tuple[str, ...]
    left: list[LuckyResultRow]
    filters: list[FilterStep] = field(default_factory=list)
    weights: dict[str, int] = field(default_factory=dict)
    draw: int | None = None


@scratch
@dataclass(frozen=True, slots=True)
class LuckyThrow:
    """What the special dice of Lucky Dice show."""

    result: LuckyResultRow
    slots: tuple[str, ...]


@scratch
@dataclass(frozen=True, slots=True)
class FellBack:
    to: Fallback
    reason: FallbackReason
