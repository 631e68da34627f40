"""When a charm acts."""

from config.engine.abilities.grammar import Setting
from config.engine.abilities.words import Event, Occasion
from config.schemas import Config
from config.schemas.dice.charms import CHARM

Now = Occasion[Config]


class Always(Event):
    """For as long as it is held."""

    word, holders = "always", (CHARM,)


class Landed(Event):
    """The normal dice have landed, and no rule has looked at them yet."""

    word, holders = "dice_land", (CHARM,)


class Thrown(Event):
    """The normal dice are thrown, and any rule has acted."""

    word, holders = "throw", (CHARM,)


class BuildingFinished(Event):
    """A building's last level is built."""

    word, holders = "building_finished", (CHARM,)


class RaidRepelled(Event):
    """Guards turn the rival's raid away."""

    word, holders = "raid_repelled", (CHARM,)


def needs_throw(what: str, setting: Setting, kinds: tuple[type, ...] = (Thrown,)) -> str | None:
    """Why a word that needs a throw cannot be used at this event, or None if it can."""
    if isinstance(setting.event, kinds):
        return None
    return f'{what} needs a throw, and {setting.event.word} has none; write event = "throw"'
