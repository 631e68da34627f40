"""The action `change_face`."""

from enum import StrEnum, auto
from typing import Annotated

from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import AnyCase
from config.engine.schema.table import about
from config.schemas.dice.faces import CLOVER, Face, is_number
from systems.dice.abilities.actions import Lasting
from systems.dice.abilities.conditions import why_no_face
from systems.dice.outfit import Outfit, Power


class Dice(StrEnum):
    EVERY = auto()
    FIRST = auto()
    LAST = auto()


class ChangeFace(Lasting):
    """Replaces a face with another, on every side that has it in the dice's own set."""

    word, shapes_dice = "change_face", True

    face: Face = about("The face that is replaced.")
    into: Face = about("The new face: any number, or a word that some set of dice has.")
    dice: Annotated[Dice, AnyCase] = about("Which dice are changed.", Dice.EVERY)

    @property
    def from_clover(self) -> bool:
        return self.face == CLOVER

    @property
    def into_clover(self) -> bool:
        return self.into == CLOVER

    def why_not(self, setting: Setting) -> str | None:
        strange = None if is_number(self.into) else why_no_face(self.into, setting)
        return why_no_face(self.face, setting) or strange or super().why_not(setting)

    def change(self, outfit: Outfit, by: Power) -> None:
        places = range(len(outfit.sides))
        chosen = {Dice.EVERY: places, Dice.FIRST: places[:1], Dice.LAST: places[-1:]}[self.dice]
        for die in chosen:
            sides = list(outfit.sides[die])
            for side, face in enumerate(outfit.dice_set.faces):
                if face == self.face:
                    sides[side], outfit.changed_by[die, side] = self.into, by
            outfit.sides[die] = tuple(sides)
