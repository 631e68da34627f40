"""Finds where each key and value stands in a TOML text. No parser of TOML 1.1 reports that."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import tomli

from config.engine.diagnostics import Diagnostic, Excerpt, KeyPath, Problem
from config.engine.reading.syntax import mask_strings

_KEY = r"(?P<key>[\w-]++(?:[ \t]*+\.[ \t]*+[\w-]++)*+)"
_HEADING = re.compile(rf"(?P<brackets>\[\[?)[ \t]*+{_KEY}[ \t]*+\]\]?")
_ASSIGNMENT = re.compile(rf"{_KEY}[ \t]*+=[ \t]*+")
_PLAIN_VALUE = re.compile(r"[^\s,\]}]++(?: \d[^\s,\]}]*+)?")  # a date may have a space and a time
_BETWEEN = re.compile(r"[\s,]*+")
_BRACKET = re.compile(r"[\[\]{}]")
_WORD = re.compile(r"[\w-]+")


class Span(NamedTuple):
    line: int
    column: int
    start: int
    end: int


class Entry(NamedTuple):
    """A heading, a key with its value, or an item of a list, by its offsets in the text."""

    path: KeyPath
    start: int
    end: int
    key: tuple[int, int]
    """The start and end of its key. For an item of a list, these are of the item itself."""
    value_start: int | None
    """None for a heading, which has no value."""


class Positions:
    def __init__(self, text: str) -> None:
        self._text, self._masked = text, mask_strings(text)
        self._first: dict[KeyPath, Entry] = {}
        """For each path, the first entry that is at it or under it."""
        self._inside: dict[KeyPath, list[Entry]] = {}
        """The entries within brackets, found on demand, since a file may have millions of
        values."""
        self.statements = self._noted(self._statements())
        """The headings and the assignments that stand outside any brackets, in order."""

    def __contains__(self, path: KeyPath) -> bool:
        self._open_along(path)
        return path in self._first

    def key(self, path: KeyPath) -> Span | None:
        """Where a key or heading stands. If the text lacks it, the nearest enclosing one."""
        self._open_along(path)
        while path and path not in self._first:
            path = path[:-1]
        return self._span(*self._first[path].key) if path else None

    def value(self, path: KeyPath) -> Span | None:
        """Where a value stands if it is written on one line, and otherwise where its key does."""
        entry = self.entry(path)
        if not entry or entry.value_start is None:
            return self.key(path)
        is_one_line = self._text.find("\n", entry.value_start, entry.end) < 0
        return self._span(entry.value_start, entry.end) if is_one_line else self.key(path)

    def diagnose(self, problem: Problem, file: str) -> Diagnostic:
        """A problem with its line, column and excerpt, as far as the text has its path."""
        span = (self.key if problem.is_about_a_key else self.value)(problem.path)
        return Diagnostic(
            severity=problem.severity,
            category=problem.category,
            file=file,
            line=span.line if span else 1,
            column=span.column if span else None,
            field=problem.field,
            message=problem.message,
            excerpt=Excerpt.of(self._text, span.start, span.end) if span else None,
        )

    def entry(self, path: KeyPath) -> Entry | None:
        """The entry at a path.

        None for a table implied by dotted keys, or a list of [[headings]].
        """
        self._open_along(path)
        entry = self._first.get(path)
        return entry if entry and entry.path == path else None

    def inside(self, entry: Entry) -> list[Entry]:
        """The items of a list in brackets, or the assignments of a table in braces."""
        if entry.path not in self._inside:
            self._inside[entry.path] = self._noted(self._entries_in(entry))
        return self._inside[entry.path]

    def _open_along(self, path: KeyPath) -> None:
        for depth in range(1, len(path)):
            entry = self._first.get(path[:depth])
            if entry and len(entry.path) == depth:
                self.inside(entry)

    def _noted(self, found: Iterator[Entry]) -> list[Entry]:
        entries = list(found)
        for entry in entries:
            path = entry.path
            while path and path not in self._first:
                self._first[path], path = entry, path[:-1]
        return entries

    def _statements(self) -> Iterator[Entry]:
        table: KeyPath = ()
        lengths: Counter[KeyPath] = Counter()
        at = self._next(0)
        while True:
            if heading := _HEADING.match(self._masked, at):
                table = _headed(self._names(heading), heading["brackets"] == "[[", lengths)
                entry = Entry(table, at, heading.end(), heading.span("key"), None)
            elif assignment := _ASSIGNMENT.match(self._masked, at):
                entry = self._assigned(table, assignment)
            else:
                return
            yield entry
            at = self._next(entry.end)

    def _entries_in(self, around: Entry) -> Iterator[Entry]:
        if around.value_start is None or self._masked[around.value_start] not in "[{":
            return
        at, index = self._next(around.value_start + 1), 0
        while at < around.end - 1:
            if assignment := _ASSIGNMENT.match(self._masked, at):
                entry = self._assigned(around.path, assignment)
            else:
                end = self._end_of_value(at)
                entry = Entry((*around.path, index), at, end, (at, end), at)
            yield entry
            at, index = self._next(entry.end), index + 1

    def _assigned(self, table: KeyPath, assignment: re.Match[str]) -> Entry:
        path, (start, value_start) = (*table, *self._names(assignment)), assignment.span()
        end = self._end_of_value(value_start)
        return Entry(path, start, end, assignment.span("key"), value_start)

    def _end_of_value(self, start: int) -> int:
        if self._masked[start] not in "[{":
            plain = _PLAIN_VALUE.match(self._masked, start)
            return plain.end() if plain else start + 1
        depth = 0
        for bracket in _BRACKET.finditer(self._masked, start):
            depth += 1 if bracket[0] in "[{" else -1
            if not depth:
                return bracket.end()
        return len(self._masked)

    def _next(self, at: int) -> int:
        between = _BETWEEN.match(self._masked, at)
        return between.end() if between else at

    def _names(self, keyed: re.Match[str]) -> list[str]:
        parts = _WORD.finditer(self._masked, *keyed.span("key"))
        spelt = (self._text[part.start() : part.end()] for part in parts)
        return [tomli.loads(f"a = {each}")["a"] if each[0] in "\"'" else each for each in spelt]

    def _span(self, start: int, end: int) -> Span:
        line = bisect_right(self._line_starts, start)
        return Span(line, start - self._line_starts[line - 1] + 1, start, end)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(each.end() for each in re.finditer("\n", self._text))]


def _headed(names: list[str], is_list: bool, lengths: Counter[KeyPath]) -> KeyPath:
    """The table that a heading opens. `lengths` counts the [[headings]] of each list so far."""
    path: KeyPath = ()
    for number, name in enumerate(names, start=1):
        path = (*path, name)
        if is_list and number == len(names):
            lengths[path] += 1
        if path in lengths:
            path = (*path, lengths[path] - 1)
    return path
