"""Tags: which parts may get one, how many a part gets, and what each does."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.phrases import shown
from config.engine.schema.fields import AnyCase, Flag, Label, Name, Number, Prose, RefersTo, Whole
from config.engine.schema.table import Row, Section, about, listed, ranged, rule
from config.schemas.run.features import Needs
from config.schemas.run.parts import MOST_TAGS, Slot
from config.schemas.run.quality import BEST, WORST, ByQuality

if TYPE_CHECKING:
    from config.schemas import Config


class TagRow(Row):
    """The tags, and which new parts may get each."""

    key_fields = ("tag_id",)

    tag_id: Name = about("What other tables call it.")
    display_name: Label = about("What the player sees.")
    slots: tuple[Annotated[Slot, AnyCase], ...] = listed("The parts that may get it.", 1, len(Slot))
    least_quality: Whole = ranged("No worse part gets it.", WORST, BEST)
    weight: Whole = ranged("Its odds against the others that a part may get.", 0, 1_000_000)
    enabled: Flag = about("If false, no part gets it, and it does nothing where it is.", True)
    needs: Needs = about("Parts roll it only in a mode with this feature.", None)

    @rule
    def _does_something(self, config: "Config") -> Iterator[Problem]:
        """Each tag has a row in `tag_config.toml`."""
        # A row there that names no tag is reported itself, and is probably this one's.
        if self.tag_id not in config.tag_config and config.tag_config.keys() <= config.tag.keys():
            message = (
                f"tag_config.toml has no row {shown(self.tag_id)}; "
                "add one there, to say what this tag does"
            )
            yield Problem(Category.DANGLING_REFERENCE, ("tag_id",), message)


class TagBudgetRow(ByQuality):
    """How many tags a new part gets. It gets fewer if fewer are open to it."""

    fewest: Whole = ranged("The fewest.", 0, MOST_TAGS, "tags")
    most: Whole = ranged("The most. Each count between is as likely.", 0, MOST_TAGS, "tags")

    @rule
    def _in_order(self, config: object) -> Iterator[Problem]:
        """`fewest` is not above `most`."""
        if self.fewest > self.most:
            message = f"fewest is above most; lower it to {self.most} or less"
            yield Problem(Category.CROSS_FIELD, ("fewest",), message)


class Trigger(StrEnum):
    BEFORE_HIT = auto()
    AFTER_HIT = auto()


class EffectKind(StrEnum):
    """In the order in which they act."""

    CRITICAL = auto()
    EXECUTE = auto()
    SHATTER = auto()
    BURN = auto()
    STOKE = auto()
    SLOW = auto()
    FREEZE = auto()
    VENOM = auto()
    PIERCE = auto()
    CHAIN = auto()
    SPREAD = auto()
    BURST = auto()
    KNOCK = auto()

    @property
    def phase(self) -> Trigger:
        return Trigger.BEFORE_HIT if self in _BEFORE_HIT else Trigger.AFTER_HIT

    @property
    def follows(self) -> bool:
        """Whether it has a system of its own, which acts once all the tick's hits have landed."""
        return list(EffectKind).index(self) >= list(EffectKind).index(EffectKind.VENOM)


_BEFORE_HIT = (EffectKind.CRITICAL, EffectKind.EXECUTE, EffectKind.SHATTER)
_BURN, _SLOW = ("burn_per_second", "seconds"), ("slow_share", "seconds")
_TAKES = {
    EffectKind.CRITICAL: ("chance", "bonus"),
    EffectKind.EXECUTE: ("below_share", "bonus"),
    EffectKind.SHATTER: ("bonus",),
    EffectKind.BURN: _BURN,
    EffectKind.STOKE: ("bonus", "extra_seconds", *_BURN),
    EffectKind.SLOW: _SLOW,
    EffectKind.FREEZE: ("frost_percent", "freeze_seconds", "immune_seconds", *_SLOW),
    EffectKind.VENOM: ("share", "seconds"),
    EffectKind.PIERCE: ("share", "cells"),
    EffectKind.CHAIN: ("share", "cells", "jumps"),
    EffectKind.SPREAD: ("cells", *_BURN),
    EffectKind.BURST: ("share", "cells", *_BURN),
    EffectKind.KNOCK: ("chance", "cells", "immune_seconds"),
}


class Parameters(Section):
    chance: Number = ranged("critical, knock: the share of hits that do it.", 0, 1, default=0.0)
    bonus: Number = ranged(
        "critical, execute, shatter: added to a hit, so 1 doubles it. stoke: added to a burn.",
        0,
        100,
        default=0.0,
    )
    below_share: Number = ranged("execute: of the enemy's full health.", 0, 1, default=0.0)
    burn_per_second: Number = ranged(
        "burn; stoke, spread or burst on a tower with no burn.", 0, 1e9, "hp", 0.0
    )
    slow_share: Number = ranged(
        "slow; freeze on a tower with no slow: the share of speed lost.", 0, 1, default=0.0
    )
    seconds: Number = ranged("How long that burn, slow or venom lasts.", 0, 600, "seconds", 0.0)
    extra_seconds: Number = ranged("stoke: added to a burn.", 0, 600, "seconds", 0.0)
    frost_percent: Whole = ranged("freeze: built by a hit on a slowed enemy.", 0, 100, "%", 0)
    freeze_seconds: Number = ranged("freeze: how long it stands still.", 0, 10, "seconds", 0.0)
    immune_seconds: Number = ranged(
        "freeze, knock: before either can happen again.", 0, 600, "seconds", 0.0
    )
    share: Number = ranged(
        "venom, pierce, chain: of the tower's damage. burst: of the dead one's full health.",
        0,
        10,
        default=0.0,
    )
    cells: Number = ranged("pierce, chain, spread, burst, knock: how far.", 0, 8, "cells", 0.0)
    jumps: Whole = ranged("chain: how many more enemies it reaches.", 0, 8, default=0)


class TagConfigRow(Row):
    """What each tag does."""

    key_fields = ("tag_id",)

    tag_id: Annotated[Name, RefersTo("tag")] = about("Which tag.")
    phase: Annotated[Trigger, AnyCase] = about("When it acts.")
    description: Prose = about("What the player reads, above the numbers.")
    effect: Annotated[EffectKind, AnyCase] = about("What kind of thing it does.")
    first: Parameters = about("The effect's parameters with one stack.")
    per_stack: Parameters = about("Added by each further stack.", Parameters())

    @rule
    def _acts_in_its_phase(self, config: object) -> Iterator[Problem]:
        """critical, execute and shatter act before the hit, and the other effects after it."""
        if self.phase is not self.effect.phase:
            message = f'{self.effect} cannot act in this phase; write "{self.effect.phase}"'
            yield Problem(Category.CROSS_FIELD, ("phase",), message)

    @rule
    def _has_its_parameters(self, config: object) -> Iterator[Problem]:
        """`first` has each of its effect's parameters above 0. No other parameter is set."""
        takes = _TAKES[self.effect]
        strays = [
            (field, name)
            for field in ("first", "per_stack")
            for name in Parameters.model_fields
            if getattr(getattr(self, field), name) and name not in takes
        ]
        lacking = [name for name in takes if not getattr(self.first, name)]
        if strays:
            message = f"{self.effect} has no use for {strays[0][1]}; it takes {', '.join(takes)}"
            yield Problem(Category.CROSS_FIELD, strays[0], message)
        elif lacking:
            message = f"{self.effect} lacks a parameter; set {', '.join(lacking)} above 0"
            yield Problem(Category.CROSS_FIELD, ("first",), message)
