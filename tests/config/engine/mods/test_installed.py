"""Which installed mods a new run gets, and what its text then is."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from config.api import ConfigError, local, words
from config.engine.database import ConfigDB
from config.engine.mods import installed
from config.engine.mods.installed import InstalledMods
from config.engine.mods.mod import read_mod
from config.engine.player.settings import SETTINGS
from config.engine.player.words import added_languages, use_mods, use_text
from tests.config.engine.mods.garden import MOSS, Garden, garden, plants, stacked
from tests.folders import written

SATURDAY = datetime(2027, 1, 9, tzinfo=UTC)


@pytest.fixture
def database(mod, tmp_path, monkeypatch):
    """The present folder is that of the installed mods."""
    monkeypatch.setattr(Garden, "folder", folder := tmp_path / ".game")
    folder.mkdir()
    written(Garden.shipped(), garden())
    database = ConfigDB(Garden, installed=InstalledMods(Garden, Path()))
    database.load_tables()
    return database


def coins(count):
    return {"purse": {"coins": count}}


def statuses(database):
    database.refresh()
    return {each.mod_id: each.status for each in database.installed.entries}


def test_the_next_run_follows_what_is_installed_turned_off_and_removed(database, mod, tmp_path):
    mods, before = database.installed, database.config
    assert not database.refresh()
    for count in (20, 30):
        mods.install(read_mod(Garden, mod("a", coins(count)).rename(tmp_path / f".{count}")))
        assert (statuses(database), database.config.purse.coins) == ({"a": "on"}, count)
    mods.turn("a", on=False)
    assert statuses(database) == {"a": "off"}
    assert database.config == before
    assert database.refresh() is False
    mods.turn("a", on=True)
    assert (statuses(database), database.config.purse.coins) == ({"a": "on"}, 30)
    mods.remove(mods.entries[0])
    assert (statuses(database), database.config.purse.coins, before.purse.coins) == ({}, 10, 10)


def test_a_dated_mod_is_in_force_from_its_start_until_just_before_its_end(
    database, mod, monkeypatch
):
    mod("weekend", coins(20), starts=SATURDAY, ends="2027-01-11T08:00:00+08:00")
    seen = []
    for seconds in (-1, 0, 2 * 86_400 - 1, 2 * 86_400):
        monkeypatch.setattr(installed, "now", (SATURDAY + timedelta(seconds=seconds)).astimezone)
        seen.append((statuses(database)["weekend"], database.config.purse.coins))
    assert seen == [("waiting", 10), ("on", 20), ("on", 20), ("ended", 10)]


def test_broken_mods_and_those_that_need_them_are_left_out_and_the_rest_apply(database, mod):
    Path("cut.zip").write_bytes(b"PK")
    mod("bad", {"purse": {"most": -1}}), mod("child", needs=["bad"]), mod("loop", needs=["loop"])
    mod("dear", plants(MOSS | {"price": 70})), mod("good", coins(20))
    broken = dict.fromkeys(["bad", "child", "cut", "dear", "loop"], "broken")
    assert statuses(database) == broken | {"good": "on"}
    assert [each.mod_id for each in database.config.applied_mods] == ["good"]


def test_a_mod_that_trips_a_games_own_rule_is_the_one_left_out(database, mod):
    mod("a", {"purse": {"most": 0}}), mod("b", plants(MOSS))
    assert statuses(database) == {"a": "broken", "b": "on"}
    assert "ZeroDivisionError" in database.installed.entries[0].fault.message


def test_a_given_mod_takes_the_place_of_its_installed_self_and_its_errors_are_errors(database, mod):
    given = read_mod(Garden, mod("a", coins(30)))
    mod("a", coins(20)), mod("b", plants(MOSS))
    config = database.installed.apply(garden(), [given]).config
    assert (config.purse.coins, "moss" in config.plant) == (30, True)
    with pytest.raises(ConfigError, match="coins must be"):
        database.installed.apply(garden(), [read_mod(Garden, mod("c", coins(-1)).resolve())])


def test_text_comes_from_the_last_mod_then_the_game_and_then_english(database, mod, monkeypatch):
    names = {"moss": {"display_name": "Mousse"}, "rose": {"display_name": "Rosier"}}
    french = {"language_name": "Français", "menu": {"seed": "Graine {seed}", "back": "Dos"}}
    a = mod("a", plants(MOSS) | {"text/fr": french | {"rows": {"plant": names}}})
    later = {"text/fr": {"menu": {"back": "Retour", "bak": "?"}}}
    stack = stacked(a, mod("b", plants({"plant_id": "rose", "display_name": "Briar"}) | later))
    assert "did you mean menu.back?" in stack.warnings[0].message
    config = Garden.from_data(stack.config.to_stored())
    use_text(Garden), use_mods(config.applied_mods)
    monkeypatch.setattr(SETTINGS, "language", "fr")
    assert added_languages() == {"fr": "Français"}
    shown = words("menu.seed", seed=7), words("menu.back"), words("menu.quit")
    assert shown == ("Graine 7", "Retour", "Quit")
    assert [local(each.display_name) for each in config.plant.values()] == [
        "Briar",
        "Fern",
        "Mousse",
    ]


def test_a_saves_text_that_does_not_fit_gives_way_to_the_games(mod):
    stored = stacked(mod("a", {"text/en": {"menu": {"seed": "{seed}"}}})).config.to_stored()
    stored["mod"]["rows"][0]["text"]["en"]["menu.seed"] = "{seed.__class__}"
    use_text(Garden), use_mods(Garden.from_data(stored).applied_mods)
    assert words("menu.seed", seed=7) == "Seed 7"
    with pytest.raises(ConfigError, match="damaged"):
        Garden.from_data(stored | {"mod": {"rows": [3]}})
