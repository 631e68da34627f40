"""The player's settings. No rule reads them."""

from enum import StrEnum, auto
from functools import partial
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, TypeAdapter, ValidationError

from config.engine.schema.fields import AnyCase, Flag, Whole, about, ranged
from config.engine.schema.table import Section


class Language(StrEnum):
    EN = auto()
    ZH = auto()


def _as_meant(kind: type, value: Any) -> Any:
    """A value whose meaning is plain, such as "40" for a number or "yes" for a switch."""
    try:
        return value if type(value) in (kind, bool) else TypeAdapter(kind).validate_python(value)
    except ValidationError:
        return value


_Percent = Annotated[Whole, BeforeValidator(partial(_as_meant, int))]
_Switch = Annotated[Flag, BeforeValidator(partial(_as_meant, bool))]


class Settings(Section):
    model_config = ConfigDict(frozen=False, validate_assignment=True)

    volume: _Percent = ranged("Of all sounds.", 0, 100, "%", default=60)
    animation_percent: _Percent = ranged("The speed of animation.", 25, 400, "%", default=100)
    reduced_motion: _Switch = about("No sparks, flashes, ripples or tumbling dice.", False)
    colour_blind: _Switch = about("Oranges and blues in place of reds and greens.", False)
    slow_needle: _Switch = about("Slap Down's needle swings at half speed.", False)
    language: Annotated[Language, AnyCase] = about("Of all text in the window.", Language.EN)

    def adopt(self, other: "Settings") -> None:
        for name, value in other:
            setattr(self, name, value)

    def reset(self) -> None:
        self.adopt(Settings())


SETTINGS = Settings()
"""Those in force. Only a window loads any, so all else speaks English."""
