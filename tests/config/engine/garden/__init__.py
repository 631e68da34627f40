"""A toy game with words of its own. It uses only the names that an outside game may."""

import sys
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from config import api
from config.api import AnyCase, Flag, Label, Name, Number, RefersTo, Whole, about, listed, ranged
from ecs.api import Game, Pacing, Product, Rules, Stream


@dataclass
class Plant:
    kind: str
    height: int = 0


class Counts(api.Tally):
    pass


@dataclass(frozen=True)
class Acted:
    ability: str
    holder: int
    who: int


class Sky(StrEnum):
    SUN = auto()
    RAIN = auto()
    SNOW = auto()


class Dawn(api.Event):
    """A day begins."""

    word, holders = "dawn", ("plant", "gnome")

    skies: tuple[Annotated[Sky, AnyCase], ...] = listed("Under these; any if left out.", 0, 3)

    def suits(self, now):
        return not self.skies or now.details["sky"] in self.skies


class Grew(api.Event):
    """It has grown."""

    word, holders, target = "grew", ("plant",), "plant"


class TallerThan(api.Condition):
    """A plant is tall."""

    word, judges = "taller_than", ("plant",)

    taller_than: Whole = ranged("This.", 0, 1000)

    def holds(self, now, who):
        return now.world.get(who, Plant).height > self.taller_than


class Plants(api.Target):
    """The plants."""

    word, finds = "plants", "plant"

    most: Whole | None = ranged("The first so many.", 1, 9, default=None)

    def find(self, now):
        return [entity for entity, _ in now.world.query(Plant)][: self.most]


class Grow(api.Action):
    """Makes a plant taller."""

    word, acts_on, causes = "grow", ("plant",), ("grew",)

    amount: Whole = ranged("By this.", -9, 9)
    share: Number = ranged("And this share of its height.", 0, 1, default=0)
    quietly: Flag = about("Whether it sets off nothing.", False)

    def act(self, now, who):
        plant = now.world.get(who, Plant)
        plant.height += self.amount + int(plant.height * self.share)
        now.world.emit(Acted(now.ability.key, now.holder.who, who))
        if not self.quietly:
            RUNNER.happen(now.world, now.tables, Grew, [holder(now.world, now.tables, who, now)])


class Sow(api.Action):
    """Adds a plant."""

    word, acts_on = "sow", ()

    kind: Annotated[Name, RefersTo("kind")] = about("Of this kind.")

    def act(self, now, who):
        now.world.spawn(Plant(self.kind))


class Habit(api.Ability):
    """What plants and gnomes do."""

    vocabulary = __name__


class Kind(api.Row):
    """The plants."""

    key_fields = ("kind_id",)

    kind_id: Name = about("Its name.")
    display_name: Label = about("What the player sees.")
    stacks: Whole = ranged("Of its habits.", 1, 99, default=1)
    habits: Annotated[tuple[Name, ...], RefersTo("habit"), api.HeldAs(("plant",))] = ()


class Gnome(api.Section):
    """The gardener."""

    habits: Annotated[tuple[Name, ...], RefersTo("habit"), api.HeldAs(("gnome",))] = ()


class Config(api.Tables):
    habit: api.Table[Habit]
    kind: api.Table[Kind]
    gnome: Gnome


RUNNER = api.Runner("luck", Counts)


def holder(world, tables, who, cause=None):
    kind = tables.kind[world.get(who, Plant).kind]
    habits = [tables.habit[name] for name in kind.habits]
    return api.Holder(who, "plant", habits, cause and cause.holder.who, kind.stacks)


def sow_each_kind(world, tables):
    for name in tables.kind:
        world.spawn(Plant(name))


def break_day(world, tables):
    holders = [holder(world, tables, entity) for entity, _ in reversed(world.query(Plant))]
    RUNNER.happen(world, tables, Dawn, holders, sky=Sky.RAIN if world.tick % 2 else Sky.SUN)


GARDEN = Game(
    name="garden",
    components=sys.modules[__name__],
    setup=sow_each_kind,
    commands=(),
    pacing=Pacing.REAL_TIME,
    systems=(break_day,),
)
PRODUCT = Product(
    name="garden", rules=Rules(games=(GARDEN,), streams=(Stream("luck", salt=1),)), tables=Config
)
