"""An ability in a sentence, made from its row and from one text for each of its words.

A word's text is under `TABLE.FIELD.WORD`, as in `ability.do.heal`, and its blanks are the word's
fields. docs/engine.md lists what else a text may say.
"""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from typing import Any

from config.engine.abilities.grammar import Condition, Event, Subject
from config.engine.abilities.row import AbilityRow
from config.engine.model import Tables
from config.engine.player.phrasing import Blank, Filled, blanks_in, fill
from config.engine.player.settings import SETTINGS
from config.engine.player.words import local, texts_of, unfilled
from config.engine.schema.allowed import held, marker
from config.engine.schema.fields import RefersTo
from config.engine.schema.word import Word
from ecs.errors import SessionError

_TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}


def describe(
    row: AbilityRow,
    tables: Tables,
    roles: tuple[str, ...] = (),
    *,
    stacks: int = 1,
    numbers: Mapping[str, float] | None = None,
    notes: Callable[[Word], str] = lambda word: "",
) -> str:
    """An ability as a sentence, for a holder with these roles or else for its likeliest holder.

    `notes` gives each word's `{note}`: what a game can add about it from its other tables.
    """
    row = row.with_numbers(numbers, stacks)
    suited = (each for each in row.when.holders if not row.why_not_for(each, tables))
    return _Teller(row, tables, row.role_among(roles) or next(suited), notes).sentence()


def gaps_in_text(model: type[Tables], language: str) -> Iterator[str]:
    """A line for each word whose text is missing in a language, or leaves out one of its fields."""
    texts = texts_of(model.folder, language)
    for table, schema in model.schemas().items():
        for field in schema.model_fields:
            for name, word in schema.words_for(field).items():
                key = f"{table}.{field}.{name}"
                text = texts.get(key, texts.get(f"abilities.{field}.{name}"))
                gaps = ["is missing"] if text is None else _gaps(table, word, text, texts)
                yield from (f"{key} {gap}" for gap in gaps)


def _gaps(table: str, word: Any, text: str, texts: Mapping[str, str]) -> Iterator[str]:
    said = blanks_in(text) | {word.named_by, "every", "of"} | {"unless" * ("{if}" in text)}
    said |= blanks_in(texts.get(f"{table}.limits", "")) if issubclass(word, Event) else set()
    for name, field in word.model_fields.items():
        if name not in said:
            yield f"does not say {{{name}}}"
        elif f"{{{name}}}" in text:
            keys = (f"{table}.{name}.{each.value}" for each in held(field, Enum) or ())
            yield from (f"lacks {key}" for key in keys if name != "of" and key not in texts)


class _Teller:
    """Puts one row into words."""

    def __init__(
        self, row: AbilityRow, tables: Tables, holder: str, notes: Callable[[Word], str]
    ) -> None:
        self.notes = notes
        self.row, self.tables, self.setting = row, tables, row.setting(holder, tables)
        self.table = next(name for name, each in tables.schemas().items() if type(row) is each)
        self.parties = {
            "self": self._own(f"self.{holder}") or self._joint("self"),
            "target": self._own(f"target.{row.when.word}")
            or self._own(f"target_of.{holder}")
            or self._joint("target"),
        }

    def sentence(self) -> str:
        of_each = [c for c in self.row.only_if if c.subject(self.setting) is Subject.EACH]
        of_all = [each for each in self.row.only_if if each not in of_each]
        comma = self._joint("comma")
        limits = self._own("limits") and self._say(f"{self.table}.limits", self.row.when)
        parts = {
            "occasion": comma.join(
                filter(None, [self._occasion(), *self._conditions(of_all), limits])
            ),
            "actions": self._series(list(self._actions()), "and", comma),
            "each": comma.join(self._conditions(of_each)),
        }
        text = self._say("abilities.sentence", self.row.when, parts)
        return text[:1].upper() + text[1:]

    def _occasion(self) -> str:
        event = self.row.when
        when = self._say(key := f"{self.table}.when.{event.word}", event)
        if event.every == 1 or "every" in blanks_in(self._text(key)):
            return when
        return self._say("abilities.every", event, {"when": when})

    def _conditions(self, conditions: list[Condition]) -> Iterator[str]:
        """The conditions' texts.

        `{if}` becomes "if", "and", or "unless" if negated without "not".
        """
        follows_if = False
        for condition in conditions:
            blanks = blanks_in(self._text(key := f"{self.table}.only_if.{condition.word}"))
            is_turned = condition.unless and "unless" not in blanks
            joint = "unless" if is_turned else "also_if" if follows_if else "if"
            yield self._say(key, condition, {"if": self._joint(joint), "of": self._of(condition)})
            follows_if = "if" in blanks and not is_turned

    def _of(self, condition: Condition) -> str:
        subject = condition.subject(self.setting)
        if subject is Subject.TARGET:
            return self.parties["target"]
        if subject is Subject.EACH:
            return self._joint("of_each")
        return self._own(f"of_self.{self.setting.holder}") or self._joint("of_self")

    def _actions(self) -> Iterator[str]:
        """The actions' texts.

        `{who}` is given in full once, then by any short form such as "them".
        """
        to = self.row.to
        who = self._say(f"{self.table}.to.{to.word}", to) if to else self.parties["self"]
        is_own = not to or to.word == Subject.SELF
        if to and to.word == Subject.TARGET and self._has_named_target():
            who = self._own("again.target") or who
        for action in self.row.do:
            given = {"who": who, "others": "" if is_own else who}
            yield self._say(key := f"{self.table}.do.{action.word}", action, given)
            if to and "who" in blanks_in(self._text(key)) and self._own(f"again.{to.word}"):
                who = self._say(f"{self.table}.again.{to.word}", to)

    def _has_named_target(self) -> bool:
        return any(
            each.subject(self.setting) is Subject.TARGET
            and "of" in blanks_in(self._text(f"{self.table}.only_if.{each.word}"))
            for each in self.row.only_if
        )

    def _say(self, key: str, word: Word, given: Mapping[str, str] | None = None) -> str:
        ready = {**self.parties, "note": self.notes(word), **(given or {})}

        def filler(blank: Blank) -> Filled:
            if blank.name in ready:
                return Filled(ready[blank.name], bool(ready[blank.name]))
            return self._field(word, blank)

        try:
            return fill(self._text(key), filler)
        except (AttributeError, TypeError, ValueError) as error:
            raise SessionError(f"{key} in text/{SETTINGS.language}.toml is bad: {error}") from None

    def _field(self, word: Word, blank: Blank) -> Filled:
        """Fill a blank.

        It counts as set if a field is not at its default, or another value is true.
        """
        name, _, inner = blank.name.partition(".")
        value, field = getattr(word, name), type(word).model_fields.get(name)
        is_set = bool(value != field.default if field else value)
        reference = marker(field, RefersTo) if field else None
        rows = getattr(self.tables, reference.table) if reference else None
        if inner:
            value = getattr(rows[value], inner) if rows and value else None
            name, rows, is_set = inner, None, bool(value)
        if value is None or isinstance(value, bool) or blank.form == "?":
            return Filled("", is_set)
        if test := _TESTS.get(blank.form[:1]):
            other = blank.form[1:]
            return Filled("", test(value, other if isinstance(value, str) else float(other)))
        values = value if isinstance(value, tuple) else (value,)
        form = "" if blank.form == "and" else blank.form
        texts = [self._value(name, each, form, rows) for each in values]
        joint = "and" if blank.form == "and" else "or"
        between = self._text("between.items")
        said = self._series(texts, f"{joint}_item", between)
        return Filled(said, is_set and all(texts))

    def _value(self, field: str, value: Any, form: str, rows: Any) -> str:
        if not isinstance(value, str):
            return _number(value, form)
        if form:
            return self._own(f"{form}.{value}")
        if isinstance(value, Enum):
            return self._text(f"{self.table}.{field}.{value.value}")
        return local(getattr(rows[value], "display_name", None) or value if rows else value)

    def _series(self, items: list[str], joint: str, between: str) -> str:
        return self._joint(joint).join(filter(None, [between.join(items[:-1]), *items[-1:]]))

    def _own(self, key: str) -> str:
        """One of this table's optional texts, or "" if it has none."""
        return unfilled(type(self.tables), f"{self.table}.{key}") or ""

    def _joint(self, name: str) -> str:
        return self._text(f"abilities.{name}")

    def _text(self, key: str) -> str:
        """A required text. The engine supplies those of the words that all games share."""
        for each in (key, f"abilities.{key.partition('.')[2]}"):
            if (text := unfilled(type(self.tables), each)) is not None:
                return text
        raise SessionError(f"text/en.toml lacks {key}")


def _number(value: float, form: str) -> str:
    """Format a number.

    `%` makes a percent, `+` adds the sign, `-` negates, and `th` gives "2nd".
    """
    if form == "th":
        last = 0 if 10 < value % 100 < 14 else int(value % 10)
        return f"{value:,}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last, 'th') }"
    if not re.fullmatch(r"[+-]?%?", form):
        raise ValueError(f"a number has no form {form}")
    value *= (100 if "%" in form else 1) * (-1 if "-" in form else 1)
    return f"{round(value, 4) + 0:{'+' * ('+' in form)},.12g}{'%' * ('%' in form)}"
