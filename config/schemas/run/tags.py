"""Tags: which parts may get one, how many a part gets, and what each does."""

from collections.abc import Iterator, Mapping
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

from config.engine.abilities.holding import HeldAs
from config.engine.abilities.row import misfits
from config.engine.diagnostics import Category, Problem
from config.engine.phrases import shown
from config.engine.schema.fields import AnyCase, Flag, Label, Name, Number, Prose, RefersTo, Whole
from config.engine.schema.table import Row, Section, about, listed, ranged, rule
from config.schemas.run.abilities import OfTowers, Role, ability_list, with_brought
from config.schemas.run.features import Needs
from config.schemas.run.parts import MOST_TAGS, Slot
from config.schemas.run.quality import BEST, WORST, ByQuality

if TYPE_CHECKING:
    from config.schemas import Config

_TOWER = HeldAs((Role.TOWER,))


class TagRow(Row):
    """The tags, and which new parts may get each."""

    key_fields = ("tag_id",)

    tag_id: Name = about("Its id, by which other tables name it.")
    display_name: Label = about("The name that players see.")
    slots: tuple[Annotated[Slot, AnyCase], ...] = listed(
        "The kinds of part that may roll it.", 1, len(Slot)
    )
    least_quality: Whole = ranged("The least quality of a part that may roll it.", WORST, BEST)
    weight: Whole = ranged(
        "Its weight in the draw among the tags that a part may roll.", 0, 1_000_000
    )
    enabled: Flag = about(
        "If false, no part rolls it, and it does nothing on parts that have it.", True
    )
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

    fewest: Whole = ranged("The fewest tags that a new part rolls.", 0, MOST_TAGS, "tags")
    most: Whole = ranged(
        "The most tags that it rolls. Each count in between is equally likely.",
        0,
        MOST_TAGS,
        "tags",
    )

    @rule
    def _in_order(self, config: object) -> Iterator[Problem]:
        """`fewest` is not above `most`."""
        if self.fewest > self.most:
            message = f"fewest is above most; lower it to {self.most} or less"
            yield Problem(Category.CROSS_FIELD, ("fewest",), message)


class Trigger(StrEnum):
    BEFORE_HIT = auto()
    AFTER_HIT = auto()


class Mastery(Section):
    """The reward for committing to a tag."""

    parts: Whole = ranged("How many parts of the carried towers must have the tag.", 2, 12, "parts")
    abilities: OfTowers = ability_list(
        "The abilities that each carried tower with the tag then gains.", 1
    )


class TagConfigRow(Row):
    """What each tag does. A tower has a stack of a tag for each time that its parts carry it."""

    key_fields = ("tag_id",)

    tag_id: Annotated[Name, RefersTo("tag")] = about("The tag, from tag.toml.")
    description: Prose | None = about("What the player reads, above the numbers.", None)
    effect: Annotated[Name | None, RefersTo("ability")] = about("Its main ability.", None)
    phase: Annotated[Trigger | None, AnyCase] = about(
        "When `effect` acts. It changes nothing, and is checked against that ability.", None
    )
    abilities: OfTowers = ability_list("Any further abilities.")
    first: Mapping[Name, Number] = about(
        "The values of its abilities' named numbers with one stack, in place of their own.", {}
    )
    per_stack: Mapping[Name, Number] = about("What each further stack adds to those values.", {})
    mastery: Mastery | None = about("What carrying enough of it gives.", None)

    @property
    def all_abilities(self) -> tuple[str, ...]:
        return (self.effect, *self.abilities) if self.effect else self.abilities

    @rule
    def _suits_a_tower(self, config: "Config") -> Iterator[Problem]:
        """It has an `effect` or `abilities`, which a tower can hold."""
        if not self.all_abilities:
            message = "this tag does nothing; name a row of ability.toml as its effect"
            yield Problem(Category.MISSING_FIELD, ("effect",), message)
        elif self.effect in self.abilities:
            message = f"{self.effect} is already its effect; remove it from this list"
            yield Problem(Category.DUPLICATE_KEY, ("abilities",), message)
        elif self.effect and (fault := _TOWER.why_not(config.ability[self.effect], config)):
            yield Problem(Category.CROSS_FIELD, ("effect",), fault)

    @rule
    def _acts_in_its_phase(self, config: "Config") -> Iterator[Problem]:
        """`phase` is before_hit if that is the event of its effect, and otherwise after_hit."""
        if self.phase and self.effect:
            is_before = config.ability[self.effect].when.word == Trigger.BEFORE_HIT
            if self.phase is not (right := Trigger.BEFORE_HIT if is_before else Trigger.AFTER_HIT):
                message = f'{self.effect} cannot act in this phase; write "{right}"'
                yield Problem(Category.CROSS_FIELD, ("phase",), message)

    @rule
    def _numbers_fit(self, config: "Config") -> Iterator[Problem]:
        """Each name in `first` and `per_stack` is one that its abilities use, and is in range."""
        if rows := with_brought(config, self.all_abilities):
            names = list(dict.fromkeys(name for row in rows for name in row.first))
            yield from misfits(rows, self.first, self.per_stack, names)
