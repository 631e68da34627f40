"""Edits a TOML text so that it holds new data, and keeps its comments and layout.

The library tomlkit does this too, but it attaches the comment above a heading to the table before
it, and so would remove the wrong comment with a row.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from config.engine.diagnostics import KeyPath
from config.engine.pairing import pair
from config.engine.reading.positions import Entry, Positions
from config.engine.rewriting.brackets import Piece, refilled
from config.engine.rewriting.spelling import assignment, dotted, headed, is_list_of_tables, spelt

_ROWS = ("rows",)


def rewritten(
    text: str,
    old: dict[str, Any],
    new: dict[str, Any],
    keys: Sequence[str] = (),
    *,
    renames: bool = False,
) -> str:
    """The text, changed wherever `new` differs from `old`. `keys` are the fields that name a row.

    `old` is what the text holds. It may leave out keys, and round values, which then stay as they
    are written. With `renames`, a value that has passed to a new field keeps its line and comment.
    """
    ending = "" if text.endswith("\n") else "\n"
    return _Document(text + ending, keys, renames).changed(old, new).removesuffix(ending)


@dataclass(slots=True)
class _Holder:
    """Something that contains assignments: the top of the file, a heading, or a pair of braces."""

    path: KeyPath
    entries: list[Entry] = field(default_factory=list)
    values: dict[Entry, str | None] = field(default_factory=dict)
    """The new text of each value that changes. None removes its assignment."""
    added: dict[KeyPath, Any] = field(default_factory=dict)


@dataclass(slots=True)
class _Block:
    """A heading with the comment above it and the assignments under it, or the top of the file."""

    holder: _Holder
    start: int
    end: int
    text: str = ""
    """The text that will be written in its place."""
    after: str = ""
    """Comments that stand apart, before the next block. They stay if this one goes."""


class _Document:
    def __init__(self, text: str, keys: Sequence[str], renames: bool) -> None:
        self._text, self._keys, self._positions = text, keys, Positions(text)
        self._renames = renames
        self._blocks = _blocks(text, self._positions.statements)
        self._headed = {block.holder.path: block for block in self._blocks}
        self._under: dict[KeyPath, list[_Block]] = defaultdict(list)
        for block in self._blocks:
            for depth in range(len(block.holder.path)):
                self._under[block.holder.path[: depth + 1]].append(block)

    def changed(self, old: dict[str, Any], new: dict[str, Any]) -> str:
        self._change_block(self._blocks[0], old, new)
        return "".join(block.text + block.after for block in self._blocks)

    def _change_block(self, block: _Block, old: dict[str, Any], new: dict[str, Any]) -> None:
        holder, parts, at = block.holder, [], block.start
        self._change_table(holder, holder.path, old, new)
        for entry in sorted(holder.values, key=lambda each: each.start):
            if (value := holder.values[entry]) is None and (heir := self._heir(holder, entry, old)):
                parts.append(f"{self._text[at : entry.start]}{dotted(heir)} = ")
                at = entry.value_start or at
                del holder.added[heir]
            elif value is None:
                parts.append(self._text[at : _line_start(self._text, entry.start)])
                at = _line_end(self._text, entry.end)
            else:
                parts += [self._text[at : entry.value_start], value]
                at = entry.end
        parts.append(self._text[at : block.end])
        if not holder.path and is_list_of_tables(holder.added.get(_ROWS)):
            self._blocks[-1].after += "".join(headed(_ROWS, e) for e in holder.added.pop(_ROWS))
        block.text = "".join(parts + [assignment(*each) for each in holder.added.items()])

    def _heir(self, holder: _Holder, removed: Entry, old: dict[str, Any]) -> KeyPath | None:
        """The new field that has the value of a removed one, if the field was only renamed."""
        if not self._renames or removed.path[:-1] != holder.path:
            return None
        value = old[str(removed.path[-1])]
        return next((path for path, each in holder.added.items() if each == value), None)

    def _change_table(
        self, holder: _Holder, path: KeyPath, old: dict[str, Any], new: dict[str, Any]
    ) -> None:
        for key in old | new:
            if old.get(key) != new.get(key):
                self._change_field(holder, (*path, key), old.get(key), new.get(key))

    def _change_field(self, holder: _Holder, path: KeyPath, old: Any, new: Any) -> None:
        """Change one field. None, as `old` or `new`, means that the field is left out."""
        entry = self._positions.entry(path)
        is_assigned = entry is not None and entry.value_start is not None
        if new is None:
            self._remove(holder, path)
        elif path not in self._positions or (old is None if is_assigned else _differ(old, new)):
            self._remove(holder, path)
            holder.added[path[len(holder.path) :]] = new
        elif entry and is_assigned:
            holder.values[entry] = self._value(entry, old, new)
        elif isinstance(new, list):
            self._change_headed_list(path, old or [], new)
        elif entry:
            self._change_block(self._headed[path], old or {}, new)
        else:
            self._change_table(holder, path, old or {}, new)

    def _remove(self, holder: _Holder, path: KeyPath) -> None:
        if entry := self._positions.entry(path):
            within = [entry] * (entry.value_start is not None)
        elif path in self._positions:
            within = [each for each in holder.entries if each.path[: len(path)] == path]
        else:
            return
        holder.values |= dict.fromkeys(within)
        for block in self._under[path]:
            block.text = ""

    def _change_headed_list(self, path: KeyPath, old: list[Any], new: list[Any]) -> None:
        """Change a list of [[headings]]. The entries that stay are moved into their new order."""
        origins = self._pair(path, old, new)
        kept = {was: each for was, each in zip(origins, new, strict=True) if was is not None}
        for was, each in kept.items():
            if old[was] != each:
                self._change_block(self._headed[*path, was], old[was], each)
        places = dict(zip(kept, sorted(kept), strict=True))
        lifted = {was: self._lift((*path, was)) for was in kept if places[was] != was}
        for was in set(range(len(old))) - set(kept):
            for block in self._under[*path, was]:
                block.text = ""
        opening: list[str] = []
        following: dict[int, list[str]] = {}
        texts = opening
        for origin, each in zip(origins, new, strict=True):
            if origin is None:
                texts.append(headed(path, each))
            else:
                texts = following[places[origin]] = [lifted.get(origin, "")]
        for place, texts in following.items():
            self._under[*path, place][-1].text += "".join(texts)
        first = self._headed[*path, 0]
        first.text = "".join(opening) + first.text

    def _lift(self, path: KeyPath) -> str:
        """Take a table's text out, with that of the tables under it."""
        blocks = self._under[path]
        text = "".join(block.text + block.after for block in blocks[:-1]) + blocks[-1].text
        for block in blocks:
            block.text, block.after = "", block.after * (block is blocks[-1])
        return text

    def _value(self, entry: Entry, old: Any, new: Any) -> str:
        written = self._text[entry.value_start : entry.end]
        if old == new:
            return written
        if isinstance(old, dict) and isinstance(new, dict):
            pieces = self._in_braces(entry, old, new)
        elif isinstance(old, list | tuple) and isinstance(new, list | tuple) and old and new:
            entries, origins = self._positions.inside(entry), self._pair(entry.path, old, new)
            pieces = [
                Piece(n, spelt(each) if n is None else self._value(entries[n], old[n], each))
                for n, each in zip(origins, new, strict=True)
            ]
        else:
            keeps_point = type(new) is int and re.fullmatch(r"[+-]?\d+\.\d+", written)
            return f"{new}.0" if keeps_point else spelt(new)
        return refilled(self._text, entry, self._positions.inside(entry), pieces)

    def _in_braces(self, around: Entry, old: dict[str, Any], new: dict[str, Any]) -> list[Piece]:
        holder, pieces = _Holder(around.path, self._positions.inside(around)), []
        self._change_table(holder, around.path, old, new)
        for index, entry in enumerate(holder.entries):
            value = holder.values.get(entry, self._text[entry.value_start : entry.end])
            if value is not None:
                pieces.append(Piece(index, self._text[entry.start : entry.value_start] + value))
        added = (f"{dotted(path)} = {spelt(value)}" for path, value in holder.added.items())
        return pieces + [Piece(None, text) for text in added]

    def _pair(self, path: KeyPath, old: Sequence[Any], new: Sequence[Any]) -> list[int | None]:
        return pair(old, new, self._keys if path == _ROWS else ())


def _differ(old: Any, new: Any) -> bool:
    """Whether `new` cannot be written under the headings or dotted keys that hold `old`."""
    if isinstance(old or new, dict):
        return not isinstance(new, dict)
    return not is_list_of_tables(new)


def _blocks(text: str, statements: list[Entry]) -> list[_Block]:
    blocks = [_Block(_Holder(()), 0, 0)]
    for entry in statements:
        if entry.value_start is None:
            start = _with_lines_above(text, entry.start, blocks[-1].end)
            blocks.append(_Block(_Holder(entry.path), start, start))
        else:
            blocks[-1].holder.entries.append(entry)
        blocks[-1].end = _line_end(text, entry.end)
    for block, next_start in zip(blocks, [*(b.start for b in blocks[1:]), len(text)], strict=True):
        block.text, block.after = text[block.start : block.end], text[block.end : next_start]
    return blocks


def _with_lines_above(text: str, heading: int, earliest: int) -> int:
    """Where the comment right above a heading begins, with the blank lines above that."""
    start = _line_start(text, heading)
    for is_wanted in (str.strip, str.isspace):
        while start > earliest and is_wanted(text[(above := _line_start(text, start - 1)) : start]):
            start = above
    return start


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def _line_end(text: str, at: int) -> int:
    return text.index("\n", at) + 1
