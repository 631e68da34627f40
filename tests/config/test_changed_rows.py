"""A row made at run time is held to what a row from a file is."""

import pytest

from config.schemas import Config

CONFIG = Config.load()
SQUAD = next(iter(CONFIG.defense_battle.values())).waves[0].squads[0]


def test_a_changed_row_keeps_its_other_fields():
    assert dict(SQUAD.changed(CONFIG, count=7)) == dict(SQUAD) | {"count": 7}


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"count": 0}, "count"),
        ({"count": "7"}, "count"),
        ({"cuont": 7}, "cuont"),
        ({"count": 1000, "gap_seconds": 600}, "seconds to enter"),
    ],
)
def test_a_change_that_a_file_could_not_hold_is_refused(fields, told):
    with pytest.raises(ValueError, match=told):
        SQUAD.changed(CONFIG, **fields)


def test_a_warning_does_not_refuse_a_change():
    row = CONFIG.difficulty[1, 0].changed(CONFIG, hp_multiplier=10, boss_hp_multiplier=10)
    assert row.scale("hp", "boss") == 10
