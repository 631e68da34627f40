"""These tests make the shipped tables old, by inventing a newer version."""

from dataclasses import replace

import pytest

from config.engine.diagnostics import ConfigError
from config.engine.tools.authoring import migrate_folder
from config.engine.versions import TableChanges
from config.schemas import Config
from ecs.migration import Migration
from tests.folders import change, contents_by_name, diagnostics, edit

SHIPPED_META = (Config.shipped() / "meta.toml").read_text(encoding="utf-8")
NOW = Config.versions().latest
FROZEN_META = SHIPPED_META.replace("Tesserae", "Shards")
SHIPPED = Config.load()
CLEAN = replace(SHIPPED, meta=SHIPPED.meta.model_copy(update={"token_name": "Shards"}))
"""Older data gets the frozen contents of a new table, whatever is shipped by then."""


def rename_attack(document):
    document["atk"] = document.item("attack") if hasattr(document, "item") else document["attack"]
    del document["attack"]


@pytest.fixture
def old_folder(folder, monkeypatch):
    """Of a version in which the hero had an `attack`, and there was no `meta` table."""
    step = TableChanges(
        version=NOW + 1, new_tables={"meta": FROZEN_META}, edits={"hero": rename_attack}
    )
    monkeypatch.setattr(Config, "migrations", (*Config.migrations, Migration(tables=step)))
    edit(folder, "hero", "atk = 6", "attack = 6")
    (folder / "meta.toml").unlink()
    return folder


def test_an_older_folder_loads_whole_and_is_not_written(old_folder):
    before = contents_by_name(old_folder)
    assert Config.load(old_folder) == CLEAN
    assert contents_by_name(old_folder) == before


def test_older_tables_in_a_save_load_whole(old_folder):
    data = {name: table | {"schema_version": NOW} for name, table in CLEAN.to_data().items()}
    data["hero"]["attack"] = data["hero"].pop("atk")
    del data["meta"]
    assert Config.from_data(data) == CLEAN
    Config.migrations[-1].tables(data)  # as the chain does, before it edits the snapshots
    assert {table["schema_version"] for table in data.values()} == {NOW + 1}
    assert Config.from_data(data) == CLEAN


def test_migrating_keeps_comments_and_a_backup(old_folder):
    before = contents_by_name(old_folder)
    assert contents_by_name(migrate_folder(Config, old_folder)) == before
    hero = (old_folder / "hero.toml").read_text(encoding="utf-8")
    assert hero.startswith(f"schema_version = {NOW + 1}\n\n# The hero of Sweep")
    assert "\natk = 6      # the base attack" in hero
    assert (old_folder / "meta.toml").exists()
    assert Config.load(old_folder) == CLEAN


def test_a_folder_with_mistakes_is_not_migrated(old_folder):
    change(old_folder, "hero", attack=None)
    before = contents_by_name(old_folder)
    with pytest.raises(ConfigError, match="atk is missing"):
        migrate_folder(Config, old_folder)
    assert (contents_by_name(old_folder), list(old_folder.glob("backup*"))) == (before, [])


def test_a_newer_folder_is_one_error(folder):
    for path in list(folder.iterdir()):
        change(folder, path.stem, novelty=1)
        path.write_text(path.read_text().replace(f"schema_version = {NOW}", "schema_version = 99"))
    (folder / "invention.toml").touch()
    [found] = diagnostics(folder)
    assert (found.category, found.way_out) == ("version", "upgrade it")


@pytest.mark.parametrize("version", [None, 0, -1, "1", True, 1.5, float("nan"), 99])
def test_a_version_that_is_not_ours_is_refused(folder, version):
    change(folder, "hero", schema_version=version)
    assert [(each.file, each.category) for each in diagnostics(folder)] == [
        ("hero.toml", "version")
    ]
