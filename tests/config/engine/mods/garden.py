"""Tiny tables with every shape of field, so that a test of mods costs little."""

from collections.abc import Mapping
from typing import Annotated

from config.api import (
    Category,
    Label,
    Name,
    Problem,
    RefersTo,
    Row,
    Section,
    Table,
    Tables,
    Whole,
    about,
    listed,
    ranged,
    rule,
)
from config.engine.mods.mod import read_mods
from config.engine.mods.stack import apply_mods
from config.engine.schema.progress import ProgressRow


class Bloom(Section):
    petals: Whole = ranged("Of each flower.", 1, 99)
    days: Whole = ranged("That it lasts.", 1, 99, default=7)


class Plant(Row):
    key_fields = ("plant_id",)

    plant_id: Name = about("Its key.")
    display_name: Label = about("Its name.")
    price: Whole = ranged("Of a seed.", 1, 99)
    bloom: Bloom | None = about("If it flowers.", None)
    soils: Mapping[Name, Whole] = about("By weight.", {})
    tags: tuple[Name, ...] = listed("Any.", 0, 9)


class Bed(ProgressRow):
    plants: tuple[Annotated[Name, RefersTo("plant")], ...] = listed("What grows.", 1, 9)
    blooms: tuple[Bloom, ...] = listed("In turn.", 0, 9)


class Purse(Section):
    coins: Whole = ranged("At the start.", 0, 99)
    most: Whole = ranged("Ever.", 0, 99, default=50)

    @rule
    def _buys_any_plant(self, config):
        """It divides by zero when `most` is 0, so that a test can have a rule that crashes."""
        if max(each.price for each in config.plant.values()) / self.most > 1:
            yield Problem(Category.CROSS_FIELD, ("most",), "a plant costs more; raise it")


class Garden(Tables):
    plant: Table[Plant]
    bed: Table[Bed]
    purse: Purse


ROSE = {"plant_id": "rose", "display_name": "Rose", "price": 5, "bloom": {"petals": 5, "days": 3}}
FERN = {"plant_id": "fern", "display_name": "Fern", "price": 2, "soils": {"clay": 1, "peat": 2}}
MOSS = {"plant_id": "moss", "display_name": "Moss", "price": 1}
FIRST_BED = {"level_index": 1, "node_depth": 0}
DATA = {
    "plant": {"rows": [ROSE, FERN]},
    "bed": {"rows": [FIRST_BED | {"plants": ["rose", "fern"], "blooms": [{"petals": 3}]}]},
    "purse": {"coins": 10},
}


def garden(data=DATA):
    return Garden.from_data({name: {"schema_version": 1} | each for name, each in data.items()})


def stacked(*paths):
    return apply_mods(garden(), read_mods(Garden, paths))


def plants(*rows, **rest):
    return {"plant": rest | {"rows": list(rows)}}
