"""When a charm acts."""

from config.engine.abilities.grammar import Setting
from config.engine.abilities.words import Event, Occasion
from config.schemas import Config
from config.schemas.dice.charms import CHARM

Now = Occasion[Config]


class Thrown(Event):
    """The normal dice are thrown, and any rule has acted."""

    word, holders = "throw", (CHARM,)


class BuildingFinished(Event):
    """A building's last level is built."""

    word, holders = "building_finished", (CHARM,)


def needs_throw(what: str, setting: Setting) -> str | None:
    """For a word's `why_not`."""
    if isinstance(setting.event, Thrown):
        return None
    return f'{what} needs a throw, and {setting.event.word} has none; write event = "throw"'
