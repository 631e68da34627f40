import pytest

from config.diagnostics import ConfigError
from config.loader import config_from_data, config_to_data, load_config
from tests.folders import copy_of_shipped, edit


@pytest.fixture
def folder(tmp_path):
    return copy_of_shipped(tmp_path)


def diagnostics(folder):
    with pytest.raises(ConfigError) as caught:
        load_config(folder)
    return caught.value.diagnostics


MISTAKES = [
    ("defense_base", "burn_seconds = 3", "burn_seconds = nan", "out_of_range"),
    ("defense_bearing", "turn_rate = 540", "turn_rat = 540", "unknown_field"),
    ("defense_enemy", "hp = 40", 'hp = "40"', "wrong_type"),
    ("defense_map", '    "S#########o', '    "S####.####o', "cross_field"),
    ("defense_rules", "refund_percent = 70", "refund_percent = 70%", "syntax"),
    ("defense_tower", 'muzzle = "prism"', 'muzzle = "prizm"', "dangling_reference"),
]


def test_every_mistake_is_reported_at_once_and_only_once(folder):
    expected = [
        (f"{table}.toml", edit(folder, table, old, new), category)
        for table, old, new, category in MISTAKES
    ]
    assert [(each.file, each.line, each.category) for each in diagnostics(folder)] == expected


def test_a_missing_table_is_named(folder):
    (folder / "modes.toml").unlink()
    assert [(each.file, each.category) for each in diagnostics(folder)] == [
        ("modes.toml", "missing_file")
    ]


def test_offspring_that_never_end_are_refused(folder):
    edit(folder, "defense_enemy", 'splits = { enemy = "mite"', 'splits = { enemy = "cluster"')
    [found] = diagnostics(folder)
    assert "never end" in found.message


def test_tables_survive_the_trip_through_a_save():
    assert config_from_data(config_to_data(load_config())) == load_config()
