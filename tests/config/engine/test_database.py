"""`ConfigDB`: its states, its two channels, reloading and overrides."""

import pytest

from config.engine.database import ConfigDB, State
from config.engine.debug import DebugConfigDB
from config.engine.diagnostics import ConfigError
from config.schemas import Config
from headless.engine.starting import begin
from systems.product import PRODUCT
from tests.folders import change, contents
from tests.processes import imported_by


def loaded(folder, *settings):
    database = DebugConfigDB(Config, settings=settings)
    database.load_tables(folder)
    return database


def test_it_passes_through_each_state(folder):
    seen = []

    class Watched(DebugConfigDB):
        def __setattr__(self, name, value):
            seen.extend([value.name] if name == "state" else [])
            super().__setattr__(name, value)

    database = Watched(Config)
    database.load_tables(folder)
    database.reload()
    reading = ["LOADING", "VALIDATING", "READY"]
    assert seen == ["UNLOADED", *reading, "RELOADING", *reading]


def test_the_fatal_channel_raises_and_leaves_no_tables_to_fall_back_on(folder):
    database = ConfigDB(Config)
    database.load_tables(folder)
    change(folder, "hero", atk=0, max_hp=0)
    with pytest.raises(ConfigError) as caught:
        database.load_tables(folder)
    assert (len(caught.value.diagnostics), database.state) == (2, State.FAILED)
    with pytest.raises(LookupError, match="FAILED"):
        _ = database.config


def test_the_collecting_channel_only_collects_and_each_load_starts_afresh(folder):
    database = DebugConfigDB(Config)
    change(folder, "hero", atk=0)
    assert database.load_tables(folder, collect_only=True) is False
    assert [each.field for each in database.diagnostics] == ["atk"]
    assert database.state == State.FAILED
    change(folder, "hero", atk=1)
    assert (database.load_tables(folder, collect_only=True), database.diagnostics) == (True, ())


def test_a_negative_seeds_warning_reaches_the_collector(folder):
    database = loaded(folder)
    session = begin(PRODUCT, database, -7, {})
    assert (session.world.rng.master_seed, len(database.diagnostics)) == (7, 1)


@pytest.mark.parametrize(("kind", "spoken"), [(ConfigDB, 0), (DebugConfigDB, 1)])
def test_only_a_debug_run_speaks_of_inexact_rows(kind, spoken):
    heard = []
    database = kind(Config, heard.append)
    database.load_tables()
    database.config.difficulty.resolve(50, 50)
    assert len(heard) == spoken


def test_a_debug_run_is_quiet_about_the_depths_that_the_shipped_rows_share(folder):
    def heard():
        spoken = []
        database = DebugConfigDB(Config, spoken.append)
        database.load_tables(folder)
        database.config.difficulty.resolve(1, 5)
        assert [each.category for each in database.diagnostics] == ["inexact_row"]
        return len(spoken)

    change(folder, "difficulty", hp_multiplier=2)
    assert heard() == 0
    change(folder, "difficulty", 1, node_depth=2)
    assert heard() == 1


def test_a_reload_is_refused_at_the_gate_and_otherwise_announced_once(folder):
    database, announced = loaded(folder), []
    database.config_reloaded.append(lambda config: announced.append(config.hero.atk))
    change(folder, "hero", atk=9)
    database.set_reload_gate(True)
    assert database.reload() is False
    database.set_reload_gate(False)
    assert (database.config.hero.atk, announced) == (6, [])
    assert database.reload() is True
    assert (database.config.hero.atk, announced) == (9, [9])


def test_a_bad_reload_keeps_all_the_old_tables(folder):
    database, announced = loaded(folder), []
    database.config_reloaded.append(announced.append)
    change(folder, "hero", atk=9)
    change(folder, "enemy", hp=0)
    assert database.reload() is False
    assert (database.state, database.config, announced) == (State.READY, Config.load(), [])
    assert [each.field for each in database.diagnostics] == ["hp"]


def test_an_override_outlasts_a_reload_and_is_never_written(folder):
    before = contents(folder)
    database = loaded(folder, "action_economy.ap_per_round=12")
    assert database.reload()
    assert (database.config.action_economy.ap_per_round, database.diagnostics) == (12, ())
    assert database.has_override("action_economy.ap_per_round")
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("setting", "read", "value"),
    [
        ("reward.knife_t1.power=10", lambda c: c.reward["knife_t1"].power, 10),
        ("board_gen.(2,0).mine_density=0.18", lambda c: c.board_gen[2, 0].mine_density, 0.18),
        ("enemy.(1, 0, goblin).hp = 20", lambda c: c.enemy[1, 0].hp, 20),
        ("enemy.(1,0).armor_type=B", lambda c: c.enemy[1, 0].armor_type, "b"),
        ("enemy.(1,0).display_name=007", lambda c: c.enemy[1, 0].display_name, "007"),
        ("enemy.(1,0).display_name=7", lambda c: c.enemy[1, 0].display_name, "7"),
        ('enemy.(1,0).pattern=["heavy"]', lambda c: c.enemy[1, 0].pattern, ("heavy",)),
        ("enemy.(1,0).pattern=[charge, heavy]", lambda c: len(c.enemy[1, 0].pattern), 2),
        ("defense_enemy.drone.resist.ice=1", lambda c: c.defense_enemy["drone"].resist.ice, 1),
        (
            "defense_rules.upgrades[1].price_percent=5",
            lambda c: c.defense_rules.upgrades[1].price_percent,
            5,
        ),
    ],
)
def test_an_override_reaches_rows_lists_and_inner_tables(folder, setting, read, value):
    database = loaded(folder, setting)
    assert (read(database.config), database.diagnostics) == (value, ())


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("action_economy.ap_per_round=99", "from 1 to 32"),
        ("action_economy.ap_per_round=many", "whole number"),
        ("action_economy.ap_per_rond=9", 'did you mean "ap_per_round"'),
        ("action_economy.move_ap_cost=1", "frozen"),
        ("action_economy.dig_ap_cost=9", "more than a round's 8"),
        ("reward_config.p_min=99", "best damage_item"),
        ("heroes.atk=9", 'did you mean "hero"'),
        ("reward.knife.power=9", 'did you mean "knife_t1"'),
        ("reward.power=9", "name one before the field"),
        ("reward.knife_t1=9", "sets no field"),
        ("board_gen.(2,1).board_width=9", "use one of (1,0)"),
        ("defense_rules.upgrades.7.price_percent=1", "from 0 to 1"),
        ("hero.atk.low=1", "has no parts"),
        ("hero.schema_version=2", "sets no field"),
        ("hero.atk", "sets no field"),
        ("hero.atk=", "whole number"),
        ("hero.atk=7\nmax_hp=1", "whole number"),
        ("hero.atk=" + "[" * 99, "32 levels"),
        ("reward_config.active_p0=0,5", "cannot hold a comma"),
    ],
)
def test_a_bad_override_warns_and_is_ignored_while_others_hold(folder, setting, cause):
    database = loaded(folder, setting, "hero.max_hp=5")
    [warning] = database.diagnostics
    assert (warning.severity, cause in warning.message) == ("warning", True)
    assert database.config == loaded(folder, "hero.max_hp=5").config


def test_overrides_that_need_each_other_hold_in_any_order(folder):
    fog = [
        "board_gen.(1,0).fog_region_count=1",
        "hero.atk=0",
        "board_gen.(1,0).fog_target_ratio=0.1",
    ]
    for settings in (fog, fog[::-1]):
        database = loaded(folder, *settings)
        assert database.config.board_gen[1, 0].fog_region_count == 1
        assert len(database.diagnostics) == 1


def test_a_release_database_has_no_way_to_change():
    database = ConfigDB(Config)
    assert database.has_override("action_economy.ap_per_round") is False
    assert [name for name in dir(database) if "reload" in name or name == "overrides"] == []
    with pytest.raises(TypeError):
        database.load_tables(collect_only=True)


def test_a_release_run_does_not_even_import_overrides_or_the_watcher():
    debug_only = {
        "config.engine.debug",
        "config.engine.overrides",
        "config.engine.reading.watching",
        "watchfiles",
    }
    assert not imported_by("--ticks", 1) & debug_only
    assert imported_by("--ticks", 1, "--debug") >= debug_only
