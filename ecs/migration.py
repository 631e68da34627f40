"""Brings what an older version stored up to date, a step at a time, from JSON to JSON.

An edit changes data in place and never imports a component, so it still works when that has gone.
Components and commands go by their saved names, such as `orchard.Apple`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ecs.errors import SessionError

Edit = Callable[[Any], None]


class StepTables(NamedTuple):
    """The tables that a snapshot was played on, before a migration step and after it."""

    before: Any
    after: Any


SnapshotEdit = Callable[[dict[str, Any], StepTables], None]


@dataclass(frozen=True, slots=True, kw_only=True)
class Migration:
    """From one version of a product's stored data to the next. Its parts apply in this order."""

    files: Mapping[str, tuple[Edit, ...]] = field(default_factory=dict)
    """Edits of a file's whole body, by the name of its format, such as "replay"."""
    tables: Edit | None = None
    """An edit of all the tables, in the form that `Rules.dump_tables` gave them."""
    snapshots: tuple[SnapshotEdit, ...] = ()
    commands: tuple[Edit, ...] = ()
    """Edits of a journal entry's `command` and `fields`. An edit removes one by emptying it."""


def migrate(kind: str, body: dict[str, Any], steps: Iterable[Migration]) -> None:
    """Take the body of a save or a replay through some steps."""
    for step in steps:
        for edit in step.files.get(kind, ()):
            edit(body)
        tables = _edit_tables(body, step)
        for entry in body.get("journal", ()):
            if entry["entry"] == "tables":
                tables = _edit_tables(entry, step)
            elif entry["entry"] == "snapshot":
                _edit_snapshot(entry["snapshot"], tables, step)
            elif entry["entry"] == "command":
                edit_command(entry, step)
        if "journal" in body:
            body["journal"] = [entry for entry in body["journal"] if entry]
        if body["snapshot"] is not None:
            _edit_snapshot(body["snapshot"], tables, step)


def edit_command(entry: dict[str, Any], step: Migration) -> None:
    for edit in step.commands:
        if entry:
            edit(entry)


def _edit_tables(holder: dict[str, Any], step: Migration) -> StepTables:
    before = holder["tables"]
    if step.tables:
        holder["tables"] = deepcopy(before)
        step.tables(holder["tables"])
    return StepTables(before, holder["tables"])


def _edit_snapshot(snapshot: dict[str, Any], tables: StepTables, step: Migration) -> None:
    for edit in step.snapshots:
        edit(snapshot, tables)


# Edits of snapshots. Each serves a pooled record and a dataclass alike.


def rename_component(old: str, new: str) -> SnapshotEdit:
    def edit(snapshot: dict[str, Any], tables: StepTables) -> None:
        for holder in _holders(snapshot, old):
            holder[new] = holder.pop(old)

    return edit


def remove_component(name: str) -> SnapshotEdit:
    """Remove a component. An entity that had no other goes with it, unless it is the root."""

    def edit(snapshot: dict[str, Any], tables: StepTables) -> None:
        root, *others = snapshot["entities"]
        snapshot["entities"] = [root, *(each for each in others if list(each[1]) != [name])]
        for holder in _holders(snapshot, name):
            del holder[name]

    return edit


def rename_field(component: str, old: str, new: str) -> SnapshotEdit:
    return move_fields(component, component, **{old: new})


def remove_field(component: str, name: str) -> SnapshotEdit:
    def edit(snapshot: dict[str, Any], tables: StepTables) -> None:
        for holder in _holders(snapshot, component):
            holder[component].pop(name, None)

    return edit


def move_fields(component: str, to: str, /, **fields: str) -> SnapshotEdit:
    """Move fields to another component of the same entity, which is made if need be.

    Each keyword is a field's old name, and its value is the new name.
    """

    def edit(snapshot: dict[str, Any], tables: StepTables) -> None:
        for holder in _holders(snapshot, component):
            source = holder[component]
            moved = {new: source.pop(old) for old, new in fields.items() if old in source}
            holder.setdefault(to, {}).update(moved)

    return edit


def change_field(component: str, name: str, change: Callable[[Any], Any]) -> SnapshotEdit:
    """Replace each value with what `change` makes of it."""

    def edit(snapshot: dict[str, Any], tables: StepTables) -> None:
        for holder in _holders(snapshot, component):
            fields, is_pool = holder[component], holder is snapshot["pools"]
            if name in fields:
                fields[name] = list(map(change, fields[name])) if is_pool else change(fields[name])

    return edit


def _holders(snapshot: dict[str, Any], component: str) -> Iterator[dict[str, Any]]:
    """Each dict of a snapshot that has this component as a key: the pools, or an entity's."""
    if "." not in component:
        raise SessionError(f'a migration must name {component} with its game: "GAME.{component}"')
    holders = (snapshot["pools"], *(components for _, components in snapshot["entities"]))
    return (holder for holder in holders if component in holder)


# Edits of commands


def rename_command(old: str, new: str, **fields: str) -> Edit:
    """Rename a command. Each keyword is a field's old name, and its value is the new name."""

    def edit(entry: dict[str, Any]) -> None:
        if entry["command"] == old:
            entry["command"] = new
            entry["fields"] = {fields.get(key, key): each for key, each in entry["fields"].items()}

    return edit


def remove_command(name: str) -> Edit:
    def edit(entry: dict[str, Any]) -> None:
        if entry["command"] == name:
            entry.clear()

    return edit
