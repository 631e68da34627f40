"""An ability: when it acts, on what conditions, on whom, and what it does."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, ClassVar, Self

from pydantic import ValidationInfo, field_validator

from config.engine.abilities.grammar import Action, Condition, Event, Setting, Target, a_or_an
from config.engine.diagnostics import Category, KeyPath, Problem
from config.engine.phrases import either, nearest, shown, way_out
from config.engine.schema.allowed import check_fields, held
from config.engine.schema.fields import Label, Name, Number
from config.engine.schema.table import Row, Section, about, listed, rule
from config.engine.schema.word import Word, words_in

MOST_WORDS = 8
"""The most conditions in one ability, and also the most actions."""


class AbilityRow(Row):
    key_fields = ("ability_id",)
    may_be_empty = True
    vocabulary: ClassVar[str]
    """The module or package that defines its words. It is imported when a table is checked."""

    ability_id: Name = about("Its id, by which other tables name it.")
    display_name: Label | None = about(
        "The name that players see, in place of its holder's name.", None
    )
    when: Event = about("The event at which it acts.")
    only_if: tuple[Condition, ...] = listed("Conditions, of which all must hold.", 0, MOST_WORDS)
    to: Target | None = about("Whom it acts on, if not its holder.", None)
    do: tuple[Action, ...] = listed("Its actions, in order.", 1, MOST_WORDS)
    first: Mapping[Name, Number] = about(
        "The value of each name that its words use in place of a number.", {}
    )
    per_stack: Mapping[Name, Number] = about(
        "What each stack after the first adds to those values.", {}
    )

    @classmethod
    @cache
    def words_for(cls, field: str) -> Mapping[str, type[Section]]:
        base = held(cls.model_fields[field], Word)
        words = words_in(cls.vocabulary, base) if base else {}
        for word in words.values():
            check_fields(word)
        return words

    @field_validator("when", "only_if", "to", "do", mode="before")
    @classmethod
    def _read_words(cls, value: Any, info: ValidationInfo) -> Any:
        field = str(info.field_name)
        base: Any = held(cls.model_fields[field], Word)

        def read(data: Any) -> Any:
            if data is None or isinstance(data, base):
                return data
            if isinstance(kind := base.pick(cls.words_for(field), data), Problem):
                raise ValueError(kind.message)
            return kind.model_validate(data)

        return [*map(read, value)] if isinstance(value, list | tuple) else read(value)

    def words(self) -> Iterator[tuple[KeyPath, Word]]:
        """Each of its words, with that word's path in the row."""
        yield ("when",), self.when
        yield from ((("only_if", place), each) for place, each in enumerate(self.only_if))
        yield from [(("to",), self.to)] if self.to else []
        yield from ((("do", place), each) for place, each in enumerate(self.do))

    @property
    def is_unconditional(self) -> bool:
        return all(each.is_certain for each in self.only_if)

    def with_numbers(self, given: Mapping[str, float] | None = None, stacks: int = 1) -> Self:
        """A copy with each named number filled in. Those in `given` override the row's own."""
        if not self.first:
            return self
        numbers = {**grown(self.first, self.per_stack, stacks), **(given or {})}
        words = {
            "when": self.when.with_numbers(numbers),
            "only_if": tuple(each.with_numbers(numbers) for each in self.only_if),
            "to": self.to and self.to.with_numbers(numbers),
            "do": tuple(each.with_numbers(numbers) for each in self.do),
        }
        return self.model_copy(update=words)

    def role_among(self, roles: tuple[str, ...]) -> str | None:
        """The first of a holder's roles to which its event can happen."""
        return next((each for each in roles if each in self.when.holders), None)

    def setting(self, holder: str, tables: Any) -> Setting:
        reached = self.to.role(holder, self.when) if self.to else holder
        return Setting(holder, self.when, reached or "", tables, self)

    def why_not_for(self, holder: str, tables: Any) -> Problem | None:
        """Why it cannot work for a holder of this role, or None if it can."""
        setting = self.setting(holder, tables)
        if self.to and not setting.reached:
            message = f"{shown(self.to.who)} is nobody when {a_or_an(holder)} meets the event "
            return Problem(Category.CROSS_FIELD, ("to",), f"{message}{self.when.word}; change one")
        for path, word in self.with_numbers().words():
            if isinstance(word, Condition | Target | Action) and (why := word.why_not(setting)):
                return Problem(Category.CROSS_FIELD, path, why)
        return None

    def misfit(self, name: str, value: float, is_step: bool = False) -> str | None:
        """Why a value cannot be used for this name, or None. A step is a `per_stack` value."""
        for _, word in self.words():
            for field in (field for field, each in word.named.items() if each == name):
                low, high = word.limits(field) or (0, 0)
                use = f"{name} is the {field} of {word.word}"
                if word.is_whole(field) and value % 1:
                    return f"{use}, which is a whole number; round {value:g}"
                if not (abs(value) <= high - low if is_step else low <= value <= high):
                    return f"{use}, which is from {low:,.15g} to {high:,.15g}; change {value:g}"
        return None

    @rule
    def _numbers_fit(self, tables: object) -> Iterator[Problem]:
        """Each name that stands for a number is in `first`, within the range of its field."""
        used = {name: (*path, field) for path, w in self.words() for field, name in w.named.items()}
        for name, path in used.items():
            if name not in self.first:
                advice = f"write a number, or give it one with first = {{ {name} = ... }}"
                message = f"{path[-1]} must be a number, not {shown(name)}; {advice}"
                yield Problem(Category.WRONG_TYPE, path, message)
                return
        yield from misfits([self], self.first, self.per_stack, list(used))

    @rule
    def _can_act(self, tables: object) -> Iterator[Problem]:
        """Its conditions, target and actions suit some holder of its event."""
        problems = []
        for holder in self.when.holders:
            if not (problem := self.why_not_for(holder, tables)):
                return
            problems.append(problem)
        # Report for the holder that most of the row suits, as the one meant.
        yield min(problems, key=lambda each: each.path == ("to",))


def grown(first: Mapping[str, float], step: Mapping[str, float], stacks: int) -> dict[str, float]:
    """Each named number at this many stacks."""
    return {name: value + step.get(name, 0) * (stacks - 1) for name, value in first.items()}


def misfits(
    rows: list[Any], first: Mapping[str, float], per_stack: Mapping[str, float], names: list[str]
) -> Iterator[Problem]:
    """The faults in a `first` and a `per_stack`, given the abilities and the names they use."""
    for field, numbers in (("first", first), ("per_stack", per_stack)):
        for name, value in numbers.items():
            if name not in names:
                advice = way_out(name, names) if names else "remove it"
                whose = either(dict.fromkeys(row.key for row in rows)) if rows else "its effect"
                message = f"{whose} has no use for {name}; {advice}"
                category = Category.UNKNOWN_FIELD if nearest(name, names) else Category.CROSS_FIELD
                yield Problem(category, (field, name), message)
                continue
            faults = (row.misfit(name, value, field == "per_stack") for row in rows)
            if fault := next(filter(None, faults), None):
                yield Problem(Category.OUT_OF_RANGE, (field, name), fault)
