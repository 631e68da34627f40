"""When an ability of Sweep acts. The other party is always the holder's opponent."""

from enum import StrEnum, auto
from typing import Annotated, ClassVar

from components.sweep.log import Source
from config.engine.abilities.words import Event, Occasion
from config.engine.schema.fields import AnyCase, Flag, Whole
from config.engine.schema.table import about, ranged
from config.schemas import Config
from config.schemas.sweep.abilities import ALWAYS, FIGHTERS, Role
from config.schemas.sweep.board import Ground
from config.schemas.sweep.enemy import Beat
from systems.sweep.combat.fighters import body

Now = Occasion[Config]


class FightEvent(Event):
    holders: ClassVar[tuple[str, ...]] = FIGHTERS
    in_forecast: ClassVar[bool] = False
    """Whether it can happen in a settlement with no wrong flag, and so can change the forecast."""

    @property
    def leaves_time_to_act(self) -> bool:
        """Whether the hero always goes on with the round afterwards."""
        return not self.in_forecast

    def target_for(self, holder: str) -> str:
        return Role.HERO if holder == Role.ENEMY else Role.ENEMY

    def suits(self, now: Now) -> bool:
        return body(now.world, now.holder.who).hp > 0


class Always(FightEvent):
    """For as long as its holder stands and its conditions hold. It can `change` and `waive`."""

    word = ALWAYS


class FightStarts(FightEvent):
    """The fight begins. Nobody falls before the hero's first move."""

    word = "fight_starts"


class RoundStarts(FightEvent):
    """A round begins, even the first."""

    word, in_forecast = "round_starts", True

    @property
    def leaves_time_to_act(self) -> bool:
        return True


class RoundEnds(FightEvent):
    """The enemies have struck, and statuses have run down."""

    word, in_forecast = "round_ends", True


class CellDug(FightEvent):
    """The hero digs a safe cell. A cascade does not count."""

    word = "dig"

    opens: Whole = ranged("Only if it opens so many cells or more.", 1, 999, "cells", 1)
    shows: Whole = ranged("Only if the cell shows this number or more.", 0, 8, default=0)
    ground: Annotated[Ground | None, AnyCase] = about(
        "Only a dig in this ground. Ice must have been cracked first.", None
    )

    def suits(self, now: Now) -> bool:
        dig = now.details
        is_enough = dig["opened"] >= self.opens and max(dig["number"], 0) >= self.shows
        return super().suits(now) and is_enough and self.ground in (None, dig["ground"])


class Find(FightEvent):
    """An opened cell holds a reward, which has been paid."""

    word = "find"


class ItemUsed(FightEvent):
    """The hero has used an item of reward.toml."""

    word = "item_used"


class IceCracked(FightEvent):
    """A dig cracks a cell of ice."""

    word = "crack"


class NewBoard(FightEvent):
    """A board is laid, other than the fight's first."""

    word = "new_board"


class FlagLocked(FightEvent):
    """A flag is judged right."""

    word, in_forecast = "right_flag", True


class Weakening(FightEvent):
    """The hero's flags weaken an enemy. The event happens to the hero and to that enemy."""

    word, in_forecast = "weaken", True


class Verdict(FightEvent):
    """The round's flags have been judged, and the hero is about to strike."""

    word, in_forecast = "verdict", True


class BeatPlayed(FightEvent):
    """The enemy plays a beat. A guard, boost, hinder or summon fails if it is weakened."""

    word, holders, in_forecast = "beat", (Role.ENEMY,), True

    beat: Annotated[Beat | None, AnyCase] = about("Only this kind of beat.", None)

    def suits(self, now: Now) -> bool:
        return super().suits(now) and self.beat in (None, now.details["beat"])


class Slip(StrEnum):
    MINE = auto()
    FLAG = auto()


class Mistake(FightEvent):
    """The hero digs a mine, or a flag is judged wrong."""

    word = "mistake"

    kind: Annotated[Slip | None, AnyCase] = about("Only this kind of mistake.", None)

    @property
    def leaves_time_to_act(self) -> bool:
        return self.kind is Slip.MINE

    def suits(self, now: Now) -> bool:
        slip = Slip.MINE if now.details["cause"][1] is Source.MINE_HIT else Slip.FLAG
        return super().suits(now) and self.kind in (None, slip)


class BoardCleared(FightEvent):
    """The last safe cell is opened, and the board has paid."""

    word = "board_cleared"

    perfect: Flag = about("Only with no mistake and no hint.", False)

    def suits(self, now: Now) -> bool:
        return super().suits(now) and (now.details["perfect"] or not self.perfect)


class Hit(FightEvent):
    """The holder's attack does damage. The hero's three blows count once, and abilities never."""

    word, in_forecast = "hit", True


class WasHit(FightEvent):
    """The holder is damaged by an attack, and survives."""

    word, in_forecast = "was_hit", True


class Death(FightEvent):
    """The enemy falls."""

    word, holders, in_forecast = "death", (Role.ENEMY,), True

    def suits(self, now: Now) -> bool:
        return True


class HeroFalls(FightEvent):
    """The hero falls. The fight is lost unless they `revive`."""

    word, holders, in_forecast = "hero_falls", (Role.HERO,), True

    def suits(self, now: Now) -> bool:
        return True


class EnemyFalls(FightEvent):
    """Some other enemy falls."""

    word, in_forecast = "enemy_falls", True


class Used(FightEvent):
    """The reward is found, or if it is an item, used."""

    word, holders = "used", (Role.REWARD,)
