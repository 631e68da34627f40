"""The action `charge`."""

from enum import StrEnum, auto
from typing import Annotated

from components.sweep.fight import Round
from components.sweep.log import Deed
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import AnyCase
from config.engine.schema.table import about
from config.schemas.sweep.abilities import Role
from systems.sweep.abilities.actions import Measured, credit
from systems.sweep.abilities.events import BeatPlayed, Hit, Now, RoundEnds, WasHit
from systems.sweep.combat.fighters import Cause, log_step


class Charged(StrEnum):
    A = auto()
    B = auto()


class Charge(Measured):
    """Adds to the hero's damage A, past its cap, or damage B, for this round."""

    word, acts_on = "charge", (Role.HERO,)

    damage: Annotated[Charged, AnyCase] = about("Which damage: a is Crush, and b is Pierce.")

    def why_not(self, setting: Setting) -> str | None:
        if isinstance(setting.event, BeatPlayed | Hit | WasHit | RoundEnds):
            return (
                f"the event {setting.event.word} comes after the hero's strike, too late for a "
                "charge; use another, such as verdict"
            )
        return super().why_not(setting)

    def deal(self, now: Now, who: int, cause: Cause, amount: int) -> None:
        if self.damage is Charged.A:
            now.world.single(Round).heat += amount
        else:
            now.world.single(Round).damage_b += amount
        log_step(now.world, cause, Deed(f"charge_{self.damage}"), who, amount, name=credit(now))
