"""The changes that turn one set of tables into another, as a mod would spell them."""

import json
from collections.abc import Mapping
from typing import Any

from config.engine.model import Tables
from config.engine.mods.merging import ADD, MOST_REMOVED_ENTRIES, ORDER, REMOVE, REPLACE
from config.engine.schema.fields import tidy
from config.engine.schema.progress import ProgressRow
from config.engine.schema.table import Row, Section, Table
from config.engine.schema.word import Word

Changes = dict[str, Any]


def changes_between(before: Tables, after: Tables) -> dict[str, Changes]:
    """The changes to each table that differs, by the table's name."""
    pairs = {name: (getattr(before, name), getattr(after, name)) for name in before.schemas()}
    changes = {
        name: _of_rows(old, new) if isinstance(old, Table) else _of_fields(old, new)
        for name, (old, new) in pairs.items()
    }
    return {name: each for name, each in changes.items() if each}


def _of_rows(before: Table[Row], after: Table[Row]) -> Changes:
    rows = [_key_of(row) | {REMOVE: True} for key, row in before.items() if key not in after]
    for key, row in after.items():
        if key not in before:
            rows.append(_key_of(row) | _written(row))
        elif changes := _of_fields(before[key], row):
            rows.append(_key_of(row) | changes)
    merged = [key for key in before if key in after] + [key for key in after if key not in before]
    order = [after[key].address for key, there in zip(after, merged, strict=True) if key != there]
    return {name: each for name, each in ((ORDER, order), ("rows", rows)) if each}


def _key_of(row: Row) -> Changes:
    names = ProgressRow.key_fields if isinstance(row, ProgressRow) else row.key_fields
    return row.model_dump(mode="json", include=set(names))


def _written(section: Section) -> Changes:
    """A section's data, without the fields that its file left to their defaults."""
    return section.model_dump(mode="json", exclude_none=True, exclude_unset=True)


def _of_fields(before: Section, after: Section) -> Changes:
    old, new = (each.model_dump(mode="json", exclude_none=True) for each in (before, after))
    written = _written(after)
    changes: Changes = {name: {REMOVE: True} for name in old if name not in new}
    for name, value in new.items():
        if _is_same(old.get(name), value):
            continue
        one, other = getattr(before, name), getattr(after, name)
        whole = written.get(name, value)
        if isinstance(value, list):
            changes[name] = _of_list(old.get(name, []), value, whole)
        elif not isinstance(value, dict):
            changes[name] = value
        elif isinstance(other, Word):
            changes[name] = {REPLACE: value} if type(one) is type(other) else value
        elif isinstance(other, Section) and type(one) is type(other):
            changes[name] = _unless_mistaken(_of_fields(one, other), whole)
        elif isinstance(other, Mapping) and isinstance(one, Mapping):
            changes[name] = _unless_mistaken(_of_mapping(old[name], value), whole)
        else:
            changes[name] = _unless_mistaken(whole if one is None else {}, whole)
    return changes


def _of_mapping(old: Changes, new: Changes) -> Changes:
    """Changes to single entries, or none if they cannot give the new order, which draws follow."""
    merged = [key for key in old if key in new] + [key for key in new if key not in old]
    if merged != list(new) or any(isinstance(each, dict) for each in new.values()):
        return {}
    removed = {key: {REMOVE: True} for key in old if key not in new}
    return removed | {key: each for key, each in new.items() if not _is_same(old.get(key), each)}


def _unless_mistaken(changes: Changes, whole: Changes) -> Changes:
    """The changes, or a whole replacement if their keys could be mistaken for an edit's words."""
    return {REPLACE: whole} if changes.keys() <= {ADD, REMOVE, REPLACE} else changes


def _of_list(old: list[Any], new: list[Any], whole: list[Any]) -> Changes | list[Any]:
    """An add-and-remove edit if one will do, so that another mod can edit the same list too."""
    names = {each for each in new if isinstance(each, str)}
    gone = dict.fromkeys(each for each in old if isinstance(each, str) and each not in names)
    kept = [each for each in old if not (isinstance(each, str) and each in gone)]
    is_clear = len(gone) <= MOST_REMOVED_ENTRIES and all(tidy(each) == each for each in gone)
    if not (kept and is_clear and _is_same(kept, new[: len(kept)])):
        return whole
    return {name: each for name, each in ((ADD, whole[len(kept) :]), (REMOVE, list(gone))) if each}


def _is_same(one: Any, other: Any) -> bool:
    """Whether two values are equal, down to the order of their keys."""
    return json.dumps(one) == json.dumps(other)
