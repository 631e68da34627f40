"""Tables as a programmer declares them for a game of their own."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Literal

import pytest
from pydantic import create_model

from config.api import ConfigError, Name, RefersTo, Row, Section, Table, TableChanges, Tables, Whole
from config.engine.schema.json_schema import json_schema
from ecs.api import Migration


class Colour(StrEnum):
    RED = "red"


class Inner(Section):
    size: int = 1


def model_with(hint):
    section = create_model("Rules", __base__=Section, value=(hint, ...))
    return type("Config", (Tables,), {"__annotations__": {"rules": section}})


@pytest.mark.parametrize(
    ("hint", "right", "told"),
    [
        (int, 3, "a whole number"),
        (float | None, 1.5, "a number"),
        (bool, True, "true or false"),
        (Colour, "red", '"red"'),
        (Inner, {"size": 2}, "a table"),
        (tuple[str, ...], ["a"], "a list, each text"),
        (tuple[Inner, ...], [{"size": 2}], "a list, each a table of size"),
        (Mapping[Name, Whole], {"a": 1}, "a table of names"),
    ],
)
def test_a_plain_field_with_no_description_is_read_and_checked(hint, right, told):
    model, head = model_with(hint), {"schema_version": 1}
    data = {"rules": head | {"value": right}}
    assert model.from_data(data).to_data() == data
    assert "value" in json_schema(model, "rules")["properties"]
    with pytest.raises(ConfigError, match=f"value must be {told}"):
        model.from_data({"rules": head | {"value": "many"}})
    for wrong in ([["x"]], {"size": "x", "a": "x"}, float("inf"), [{"size": "x"}]):
        with pytest.raises(ConfigError):
            model.from_data({"rules": head | {"value": wrong}})


@pytest.mark.parametrize(
    "hint",
    [
        list[int],
        dict[str, int],
        tuple[int, int],
        tuple[tuple[int, ...], ...],
        Literal[1],
        int | str,
    ],
)
def test_a_field_that_could_not_be_checked_is_refused_as_it_is_declared(hint):
    with pytest.raises(TypeError, match=r"Rules\.value cannot be a field"):
        model_with(hint).schemas()


def test_a_row_must_name_its_key():
    class Card(Row):
        name: Name

    class Config(Tables):
        card: Table[Card]

    with pytest.raises(TypeError, match="Card must name its key"):
        Config.schemas()


def test_a_reference_to_no_table_is_refused():
    data = {"rules": {"schema_version": 1, "value": "a"}}
    with pytest.raises(TypeError, match='RefersTo names no table: did you mean "rules"'):
        model_with(Annotated[Name, RefersTo("rule")]).from_data(data)


def test_a_new_table_gets_its_version_and_steps_are_numbered_in_order():
    class Config(Tables):
        old: Inner
        new: Inner
        migrations = (Migration(tables=TableChanges(version=2, new_tables={"new": "size = 7"})),)

    data = {"old": {"schema_version": 1, "size": 1}}
    assert Config.from_data(data).new.size == 7
    Config.migrations[0].tables(data)  # as for a save
    assert Config.from_data(data).new.size == 7
    Config.migrations = (Migration(tables=TableChanges(version=1)),)
    with pytest.raises(TypeError, match="leads to version=2"):
        Config.from_data(data)
