"""Tells a designer what an import has changed, or where it has met a clash."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from config.engine.diagnostics import KeyPath
from config.engine.pairing import pair
from config.engine.phrases import counted, shown
from config.engine.workbook.merging import Clash

_MOST_LISTED = 40


class Change(NamedTuple):
    steps: KeyPath
    """The path as --set names it, with a row's key in place of its index."""
    old: Any
    new: Any

    @property
    def key(self) -> str:
        return ".".join(map(str, self.steps))

    def to_json(self) -> dict[str, Any]:
        return {"key": self.key, "old": self.old, "new": self.new}

    def __str__(self) -> str:
        if isinstance(self.old, list):
            return f"{self.key}: put in another order"
        if isinstance(self.old, dict) or isinstance(self.new, dict):
            return f"{self.key}: {'added' if self.old is None else 'removed'}"
        return f"{self.key}: {_spoken(self.old)} -> {_spoken(self.new)}"


def changes(old: Any, new: Any, keys: Sequence[str], steps: KeyPath = ()) -> Iterator[Change]:
    """Each value that differs, and each entry that was added or removed."""
    if old == new:
        return
    if isinstance(old or new, dict) and isinstance(new or old, dict):
        for key in (old := old or {}) | (new := new or {}):
            inner = steps if keys else (*steps, key)
            yield from changes(old.get(key), new.get(key), keys, inner)
    elif isinstance(old or new, list):
        yield from _changes_in_list(old or [], new or [], keys, steps)
    else:
        yield Change(steps, old, new)


def _changes_in_list(
    old: list[Any], new: list[Any], keys: Sequence[str], steps: KeyPath
) -> Iterator[Change]:
    def step_to(entries: list[Any], index: int) -> KeyPath:
        key = ",".join(str(entries[index].get(name, "")) for name in keys)
        return (*steps, f"({key})" if len(keys) > 1 else key or index)

    origins = pair(old, new, keys)
    kept = [was for was in origins if was is not None]
    for index in sorted(set(range(len(old))) - set(kept)):
        yield Change(step_to(old, index), old[index], None)
    for index, was in enumerate(origins):
        if was is None:
            yield Change(step_to(new, index), None, new[index])
        else:
            yield from changes(old[was], new[index], (), step_to(old, was))
    if kept != sorted(kept):
        yield Change(steps, old, new)


def as_text(found: Sequence[Change], folder: str) -> str:
    lines = [str(each) for each in found[:_MOST_LISTED]]
    if len(found) > _MOST_LISTED:
        lines.append(f"... and {len(found) - _MOST_LISTED:,} more, which --json lists")
    return "\n".join([*lines, f"{folder}: {counted(len(found), 'change')}."])


def explained(clash: Clash, file: Path) -> str:
    way_out = "make the two agree, or undo one of them"
    if isinstance(clash.base, list):
        return f"these rows were put in another order both here and in {file}; {way_out}"
    if isinstance(clash.base, dict):
        what = ", ".join(f"{key} {shown(value)}" for key, value in list(clash.base.items())[:2])
        here, there = ("deleted", "changed") if clash.ours is None else ("changed", "deleted")
        fault = f"since the export, the row with {what} was {here} here and {there} in {file}"
        return f"{fault}; {way_out}"
    base, ours, theirs = map(_spoken, clash[1:])
    return (
        f"this was {base} at the export, and is now {ours} here but {theirs} in {file}; {way_out}"
    )


def _spoken(value: Any) -> str:
    """A cell's value, in a message."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(shown, value))}]"
    return "blank" if value is None else shown(value)
