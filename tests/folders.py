"""Folders of tables, for tests that come in through the designer's door."""

import re
import shutil
from contextlib import contextmanager

import tomli_w

from config.engine.debug import DebugConfigDB
from config.engine.reading.toml import read_toml
from config.schemas import Config
from tests.processes import PROJECT


def shipped(table):
    return read_toml(Config.shipped() / f"{table}.toml")


def copy_of_shipped(folder):
    return shutil.copytree(Config.shipped(), folder / "tables")


def written(folder, config):
    folder.mkdir(exist_ok=True)
    for name, table in config.to_data().items():
        (folder / f"{name}.toml").write_text(tomli_w.dumps(table), encoding="utf-8")
    return folder


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def contents_by_name(folder):
    """Like `contents`, but without subfolders and by name, so that two folders can be compared."""
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def add_examples(folder, page):
    """Add each TOML block of a page of the manual to the file that its first line names."""
    text = (PROJECT / "docs" / page).read_text(encoding="utf-8")
    blocks = re.findall(r"```toml\n# (\S+)\n(.*?)```", text, re.DOTALL)
    assert blocks, f"{page} has no examples"
    for file, block in blocks:
        with (folder / file).open("a", encoding="utf-8") as table:
            table.write(f"\n{block}")
    return folder


def edit(folder, table, old, new):
    """Change the first `old` that starts a line. Returns the number of that line."""
    path = folder / f"{table}.toml"
    before, found, after = path.read_text(encoding="utf-8").partition(f"\n{old}")
    assert found, f"{table} has no line that starts with {old!r}"
    path.write_text(f"{before}\n{new}{after}", encoding="utf-8")
    return before.count("\n") + 2


@contextmanager
def editing(folder, table):
    """Gives the table's data, and writes it back."""
    path = folder / f"{table}.toml"
    data = read_toml(path)
    yield data
    path.write_text(tomli_w.dumps(data), encoding="utf-8")


def change(folder, table, row=0, /, **fields):
    """In one row, or in the only one. None removes a field."""
    with editing(folder, table) as data:
        place = data["rows"][row] if "rows" in data else data
        place.update(fields)
        for name in [name for name, value in fields.items() if value is None]:
            del place[name]


def diagnostics(folder):
    database = DebugConfigDB(Config)
    database.load_tables(folder, collect_only=True)
    return database.diagnostics


def categories(folder):
    return [str(each.category) for each in diagnostics(folder)]
