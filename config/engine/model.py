"""`Tables`: one class that says which tables a product has, and where they lie."""

import sys
from copy import copy
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Self, dataclass_transform, get_args, get_type_hints

from config.engine.collector import Collector
from config.engine.loader import build
from config.engine.mods.applied import MANIFEST, AppliedMod, dump_mods, load_mods
from config.engine.reading.folder import read_data, read_folder
from config.engine.schema.allowed import check_fields
from config.engine.schema.table import Row, Section, Table
from config.engine.versions import KEY, Versions
from ecs.migration import Migration


@dataclass_transform(frozen_default=True)
class Tables:
    """Checked, read-only tables. Each field of a subclass is read from the file of its name.

    A field is a `Section`, whose file holds one row, or a `Table` of rows.
    """

    folder: ClassVar[Path]
    """The folder that holds `tables` and `text`. By default, that of the subclass's module."""
    migrations: ClassVar[tuple[Migration, ...]] = ()
    """The steps that older folders, saves and replays go through, oldest first."""
    applied_mods: ClassVar[tuple[AppliedMod, ...]] = ()
    """The mods that made these tables, in order. They play no part when tables are compared."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)
        # Hashed by identity, so that tables are cheap to use as the key of a cache.
        cls.__hash__ = object.__hash__  # type: ignore[method-assign]
        if "folder" not in vars(cls):
            cls.folder = Path(getattr(sys.modules[cls.__module__], "__file__", "")).parent

    @classmethod
    @cache
    def schemas(cls) -> dict[str, type[Section]]:
        """For each table, the schema of its rows, or of its one row."""
        hints = get_type_hints(cls)
        return {each.name: _schema(each.name, hints[each.name]) for each in fields(cls)}  # type: ignore[arg-type]

    @classmethod
    def versions(cls) -> Versions:
        return Versions(cls.migrations)

    @classmethod
    def shipped(cls) -> Path:
        """The folder of the product's own tables."""
        return cls.folder / "tables"

    @classmethod
    def load(cls, folder: Path | None = None) -> Self:
        """The shipped tables, or a folder's. Raises one ConfigError that lists every mistake."""
        return build(cls, read_folder(cls, folder or cls.shipped()), Collector())[0]

    @classmethod
    def from_data(cls, data: Any) -> Self:
        """The reverse of `to_data` and of `to_stored`, checked as a folder is."""
        tables = build(cls, read_data(cls, data), Collector())[0]
        return tables.with_mods(load_mods(data[MANIFEST])) if MANIFEST in data else tables

    def to_data(self) -> dict[str, Any]:
        """Each table as JSON data, in the shape of its file."""
        head = {KEY: self.versions().latest}
        return {name: head | _dump(getattr(self, name)) for name in self.schemas()}

    def to_stored(self) -> dict[str, Any]:
        """`to_data` with the names and text of any mods, as a save or a replay holds the tables."""
        mods = {KEY: self.versions().latest} | dump_mods(self.applied_mods)
        return self.to_data() | ({MANIFEST: mods} if self.applied_mods else {})

    def with_mods(self, mods: tuple[AppliedMod, ...]) -> Self:
        """A copy that is marked as having been made by these mods."""
        marked = copy(self)
        vars(marked)["applied_mods"] = mods
        return marked

    def replacing(self, tables: dict[str, Any]) -> Self:
        """A checked copy, with some tables replaced by data in the shape of their files."""
        head = {KEY: self.versions().latest}
        return self.from_data(self.to_stored() | {name: head | tables[name] for name in tables})


def _schema(name: str, hint: Any) -> type[Section]:
    if name == MANIFEST:
        raise TypeError(f"no table can be called {name}, since a mod's own file is; rename it")
    schema = (get_args(hint) or (hint,))[0]
    is_section = isinstance(schema, type) and issubclass(schema, Section)
    if not is_section or issubclass(schema, Row) != bool(get_args(hint)):
        raise TypeError(f"the table {name} must be annotated with a Section, or as Table[a Row]")
    if issubclass(schema, Row) and not hasattr(schema, "key_fields"):
        raise TypeError(f'{schema.__name__} must name its key, as in key_fields = ("name",)')
    check_fields(schema)
    return schema  # type: ignore[no-any-return]


def _dump(table: Table[Any] | Section) -> dict[str, Any]:
    if isinstance(table, Section):
        return table.model_dump(mode="json", exclude_none=True)
    return {"rows": [_dump(row) for row in table.values()]}
