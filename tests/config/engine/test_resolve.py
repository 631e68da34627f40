import pytest

from config.engine.debug import DebugConfigDB
from config.engine.diagnostics import ConfigError
from config.schemas import Config
from tests.folders import editing

pytestmark = pytest.mark.usefixtures("fixed_rows")


@pytest.fixture
def database(folder):
    def with_rows(*places):
        with editing(folder, "difficulty") as data:
            like = data["rows"][0]
            data["rows"] = [like | {"level_index": a, "node_depth": b} for a, b in places]
        database = DebugConfigDB(Config)
        database.load_tables(folder)
        return database

    return with_rows


def ask(database, level, depth):
    """The row's place, and the warnings that this request added."""
    before = len(database.diagnostics)
    row = database.resolve(database.config.difficulty, level, depth)
    return row.key, [each.message for each in database.diagnostics[before:]]


def test_a_place_gets_the_nearest_row_below_with_one_warning_for_each_row_and_kind(database):
    tables = database((2, 6), (1, 0), (1, 4), (2, 0))
    assert ask(tables, 3, 3) == ((2, 0), ["(3,3) resolves to (2,0) by both"])
    assert ask(tables, 3, 4) == ((2, 0), [])
    assert ask(tables, 1, 4) == ((1, 4), [])
    assert ask(tables, 99, 99) == ((2, 6), ["(99,99) resolves to (2,6) by both"])
    assert ask(tables, 3, 0) == ((2, 0), ["(3,0) resolves to (2,0) by level_floor"])
    assert ask(tables, 2, 5) == ((2, 0), ["(2,5) resolves to (2,0) by depth_floor"])


def test_a_level_below_the_table_rises_to_its_first(database):
    assert ask(database((2, 0)), 1, 5) == ((2, 0), ["(1,5) resolves to (2,0) by base_ceil"])


@pytest.mark.parametrize("forget", ["reset_diagnostics", "load_tables"])
def test_a_reset_or_a_load_lets_a_warning_come_again(database, folder, forget):
    tables = database((1, 0))
    first = ask(tables, 1, 1)
    tables.load_tables(folder) if forget == "load_tables" else tables.reset_diagnostics()
    assert tables.diagnostics == ()
    assert ask(tables, 1, 1) == first


def test_each_table_has_its_own_warnings(database):
    tables = database((1, 0))
    for table in (tables.config.difficulty, tables.config.enemy):
        tables.resolve(table, 1, 1)
    assert [each.file for each in tables.diagnostics] == ["difficulty.toml", "enemy.toml"]


@pytest.mark.parametrize("place", [(0, 3), (2, -1)])
def test_a_place_outside_the_run_is_an_error_and_is_not_resolved(database, place):
    tables = database((1, 0))
    with pytest.raises(ConfigError):
        ask(tables, *place)
    assert [(e.severity, e.category) for e in tables.diagnostics] == [("error", "out_of_domain")]


def test_an_enemys_name_is_never_approximated(database):
    tables = database((1, 0))
    assert tables.resolve(tables.config.enemy, 1, 1, "goblin").enemy_id == "goblin"
    with pytest.raises(ConfigError, match="dangling_reference"):
        tables.resolve(tables.config.enemy, 1, 1, "bugbear")
