"""The player's settings. No rule reads them."""

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import partial
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, TypeAdapter, ValidationError, create_model

from config.engine.schema.fields import AnyCase, Flag, Whole
from config.engine.schema.table import Section, about, ranged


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

    volume: _Percent = ranged("Of all sounds, music too.", 0, 100, "%", default=60)
    music_volume: _Percent = ranged("Of the music, as a share of that.", 0, 100, "%", default=80)
    animation_percent: _Percent = ranged("The speed of animation.", 25, 400, "%", default=100)
    reduced_motion: _Switch = about("No sparks, flashes or ripples.", False)
    colour_blind: _Switch = about("Oranges and blues in place of reds and greens.", False)
    language: Annotated[Language, AnyCase] = about("Of all text in the window.", Language.EN)


def settings_with(switches: tuple[str, ...], languages: Iterable[str] = ()) -> type[Settings]:
    """The schema of a product's settings: the engine's, its own switches, and mods' languages."""
    fields: dict[str, Any] = dict.fromkeys(switches, (_Switch, False))
    if added := [code for code in languages if code not in map(str, Language)]:
        choices = StrEnum("choices", {code: code for code in (*Language, *added)})  # type: ignore[misc]
        fields["language"] = Annotated[choices, AnyCase], choices("en")
    return create_model("Settings", __base__=Settings, **fields)


class _InForce(Settings):
    model_config = ConfigDict(extra="allow")

    language: str = Language.EN  # type: ignore[assignment]
    """Perhaps one that a mod adds."""

    def is_on(self, switch: str) -> bool:
        """Whether one of the product's own switches is on."""
        return getattr(self, switch, False)

    def adopt(self, other: Settings) -> None:
        for name, value in (dict.fromkeys(self.model_extra or (), False) | dict(other)).items():
            setattr(self, name, value)

    def reset(self) -> None:
        self.adopt(Settings())


SETTINGS = _InForce()
"""The settings in force. Only a window loads the player's, so other output is in English."""
