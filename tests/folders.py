"""Folders of tables, for tests that come in through the designer's door."""

import shutil

import tomli_w

from config.folder import SHIPPED_TABLES
from config.loader import config_to_data


def copy_of_shipped(folder):
    return shutil.copytree(SHIPPED_TABLES, folder / "tables")


def written(folder, config):
    folder.mkdir(exist_ok=True)
    for name, table in config_to_data(config).items():
        (folder / f"{name}.toml").write_text(tomli_w.dumps(table), encoding="utf-8")
    return folder


def edit(folder, table, old, new):
    """Change the first `old` that starts a line. Returns the number of that line."""
    path = folder / f"{table}.toml"
    before, found, after = path.read_text(encoding="utf-8").partition(f"\n{old}")
    assert found, f"{table} has no line that starts with {old!r}"
    path.write_text(f"{before}\n{new}{after}", encoding="utf-8")
    return before.count("\n") + 2
