"""A message's way out fits its fault."""

import pytest

from config.engine.phrases import way_out
from config.schemas import Config
from tests.folders import change, diagnostics


def advice_on(folder, table, **fields):
    change(folder, table, **fields)
    [found] = diagnostics(folder)
    return found.way_out


def test_an_unknown_field_is_answered_with_every_field(folder):
    fields = Config.schemas()["defense_enemy"].model_fields
    assert advice_on(folder, "defense_enemy", qqq=1) == f"use one of {', '.join(fields)}"


def test_any_tables_fields_and_the_tables_names_are_listed_whole_and_a_longer_list_is_counted():
    for names in (Config.schemas(), *(each.model_fields for each in Config.schemas().values())):
        assert way_out("?", names).endswith(list(names)[-1])
    assert way_out("?", [f"row{n}" for n in range(100)]).endswith("row63, or of the 36 others")


@pytest.mark.parametrize(
    ("layout", "says"),
    [
        (["S##.#B", "oooooo"], "its road ends at line 1 of the map, character 3, so close the gap"),
        (
            ["S#oooo", "oo###B"],
            "so fill in the corner at line 1 of the map, character 2",
        ),
    ],
)
def test_a_broken_road_is_told_apart_from_a_diagonal_one(folder, layout, says):
    assert says in advice_on(folder, "defense_map", layout=layout)
