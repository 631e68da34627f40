"""A small game with a field of every shape, and functions that edit its workbook."""

import re
from collections.abc import Mapping
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import openpyxl
from pydantic import field_validator

from config.api import Flag, Label, Name, Number, RefersTo, Row, Section, Table, Tables, Whole
from config.engine.schema.table import about, ranged
from config.engine.schema.word import Word, words_in


class Diet(StrEnum):
    MEAT = "meat"
    LEAVES = "leaves"


class Size(Section):
    tall: Number = ranged("To the shoulder.", 0, 9, "m", 1.0)
    wide: Number = ranged("Across.", 0, 9, "m", 1.0)


class Dish(Section):
    food: Name
    kilos: Whole = ranged("How much.", 1, 99)


class Meal(Section):
    hour: Whole = ranged("When.", 0, 23)
    dishes: tuple[Dish, ...] = ()


class Animal(Row):
    key_fields = ("animal_id",)

    animal_id: Name
    title: Label = about("On its sign.")
    legs: Whole = ranged("How many it has.", 0, 8)
    diet: Diet = Diet.LEAVES
    tame: Flag = False
    asleep: Whole = ranged("Of the day.", 0, 100, "%", 30)
    friend: Annotated[Name | None, RefersTo("animal")] = None
    litters: tuple[Whole, ...] = (1,)
    nicknames: tuple[Label, ...] = ()
    size: Size = Size()
    meals: tuple[Meal, ...] = ()


class Area(Section):
    area_id: Name
    inside: "tuple[Area, ...]" = ()


class Park(Section):
    seed: Whole
    share: Number
    plan: tuple[str, ...]
    prices: Mapping[Name, Whole]
    areas: tuple[Area, ...] = ()


class Act(Word):
    named_by, sort = "act", "an act"

    act: Name


class Jump(Act):
    word = "jump"

    high: Whole = ranged("How high.", 1, 5, "m")


class Sing(Act):
    word = "sing"

    high: Flag = about("Whether it sings high.")


class Trick(Row):
    key_fields = ("trick_id",)
    may_be_empty = True

    trick_id: Name
    acts_in_the_order_in_which_they_come: tuple[Act, ...]

    @classmethod
    def words_for(cls, field):
        return words_in(__name__, Act) if field.startswith("acts") else {}

    @field_validator("acts_in_the_order_in_which_they_come", mode="before")
    @classmethod
    def _pick(cls, acts):
        return [cls.words_for("acts").get(each.get("act"), Jump)(**each) for each in acts]


class Zoo(Tables):
    folder = Path(__file__).parent

    animal: Table[Animal]
    park: Park
    trick: Table[Trick]


@contextmanager
def opened(path):
    book = openpyxl.load_workbook(path)
    yield book
    book.save(path)


def cell(sheet, row, header):
    return sheet.cell(row, [each.value for each in sheet[1]].index(header) + 1)


def type_in(path, sheet, row, **values):
    """`size__tall` stands for the header `size.tall`, and `meals_n` for `meals #`."""
    with opened(path) as book:
        for name, value in values.items():
            header = re.sub("(^|_)n$", " #", name).strip().replace("__", ".")
            cell(book[sheet], row, header).value = value


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
