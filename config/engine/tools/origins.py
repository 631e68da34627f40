"""The values in force as TOML, with a comment on each line that says where they came from."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import tomli_w

from config.engine.debug import DebugConfigDB
from config.engine.diagnostics import KeyPath
from config.engine.reading.positions import Positions
from config.engine.schema.table import file_of
from config.engine.tools.printing import one_line

_COMMENT_COLUMN = 40


def annotated_toml(database: DebugConfigDB[Any], only: str | None) -> str:
    """One table in the shape of its file, or else all, each under its name."""
    tables = database.config.to_data()
    if only:
        return _annotated(database, only, tables[only], ())
    return "\n".join(_annotated(database, name, data, (name,)) for name, data in tables.items())


def _annotated(database: DebugConfigDB[Any], name: str, data: Any, under: KeyPath) -> str:
    text = tomli_w.dumps({name: data} if under else data)
    written, source = Positions(text), Positions(database.sources.texts.get(name, ""))
    origins: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for path in _leaves(data, ()):
        if span := written.key((*under, *path)):
            origins[span.line][_origin(database, name, path, source)].append(str(path[-1]))
    return "\n".join(
        f"{line:<{_COMMENT_COLUMN}}  # {_remark(origins[number])}" if number in origins else line
        for number, line in enumerate(text.split("\n"), start=1)
    )


def _origin(database: DebugConfigDB[Any], name: str, path: KeyPath, source: Positions) -> str:
    for each in reversed(database.overrides):
        shared = min(len(path), len(each.path))
        if each.table == name and each.path[:shared] == path[:shared]:
            return one_line(f"--set {each}")
    if database.stack:
        origin = database.stack.origin(name, path)
        if origin.mod:
            return (
                one_line(f"mod {origin.mod.mod_id}, {origin.place}")
                if origin.is_written
                else "default"
            )
        path = origin.path
    if path in source and (span := source.key(path)):
        return f"{file_of(name)}:{span.line}"
    return "default" if name in database.sources.texts else "added to an older folder"


def _remark(fields_by_origin: dict[str, list[str]]) -> str:
    """The comment for a line. A short row is on one line, so it may have several origins."""
    usual, *others = fields_by_origin
    return "; ".join([usual, *(f"{', '.join(fields_by_origin[o])}: {o}" for o in others)])


def _leaves(data: Any, path: KeyPath) -> Iterator[KeyPath]:
    if isinstance(data, dict):
        for key, value in data.items():
            yield from _leaves(value, (*path, key))
    elif isinstance(data, list) and data and isinstance(data[0], dict):
        for index, value in enumerate(data):
            yield from _leaves(value, (*path, index))
    else:
        yield path
