"""Change a stat, for a time or all the time."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Annotated, Any

from components.defense.abilities import Status
from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies
from components.defense.towers import Tower
from config.engine.abilities.grammar import Setting, a_or_an
from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import AnyCase, Number
from config.engine.schema.table import about, ranged, rule
from config.schemas.run.abilities import ENEMY_STATS, Role
from ecs.calls import Terms, callee
from ecs.records import Records
from ecs.system import Spawn
from systems.defense.abilities.statuses import CHANGING_STATS
from systems.defense.abilities.words import BODIES, Action, Call, is_aura, why_no_time
from systems.defense.durations import whole_ticks


class Stat(StrEnum):
    SPEED = auto()
    ARMOUR = auto()
    DAMAGE_TAKEN = auto()
    DAMAGE = auto()
    FIRE_RATE = auto()
    RANGE = auto()
    TURN = auto()
    PRICE = auto()
    ARMOUR_PIERCING = auto()
    STORED_SHOTS = auto()
    PELLETS = auto()
    RADIUS = auto()


_ADDED_TO = Stat.ARMOUR_PIERCING, Stat.STORED_SHOTS, Stat.PELLETS


class Change(Action):
    """Changes a stat. Of several changes by one ability, only the greatest counts."""

    word, acts_on, lasts, is_steady = "change", BODIES, True, True

    stat: Annotated[Stat, AnyCase] = about(
        "The stat to change. The first three are an enemy's. The last six change only in a "
        "tower's own ability that acts `always`, with no condition. `radius` is that of a blast, "
        "a bullet or a beam."
    )
    percent: Number = ranged("The percent added to the stat.", -99, 1000, "%", 0.0)
    add: Number = ranged(
        "For armour_piercing, stored_shots or pellets: the number added.", 0, 100, default=0.0
    )
    seconds: Number = ranged(
        "How long it lasts. With the event `always`, leave this out.", 0, 3600, "seconds", 0.0
    )

    @rule
    def _has_its_number(self, config: object) -> Iterator[Problem]:
        """`change` takes `add` for armour_piercing, stored_shots and pellets, or else `percent`."""
        right, wrong = ("add", "percent") if self.stat in _ADDED_TO else ("percent", "add")
        if getattr(self, wrong) or not getattr(self, right):
            message = f"{self.stat} is changed by {right}; set that, and not {wrong}"
            yield Problem(Category.CROSS_FIELD, (wrong,) if getattr(self, wrong) else (), message)

    def haste(self, tables: Any) -> float:
        return max(1 + self.percent / 100, 1) if self.stat is Stat.SPEED else 1.0

    def why_not(self, setting: Setting) -> str | None:
        owner = Role.ENEMY if self.stat in ENEMY_STATS else Role.TOWER
        if setting.reached in BODIES and setting.reached != owner:
            return f"{self.stat} is a stat of {a_or_an(owner)}; say whom it is for with `to`"
        if self.stat not in CHANGING_STATS and not is_own_and_fixed(setting):
            return f"{self.stat} cannot change during a battle; {FIXED_ADVICE}"
        return super().why_not(setting) or why_no_time(self.seconds, setting)

    def call(self, setting: Setting) -> Call:
        change = _Change(
            stat=CHANGING_STATS.index(self.stat),
            share=self.percent / 100,
            ticks=max(whole_ticks(self.seconds), 1),
            on_tower=setting.reached == Role.TOWER,
            is_aura=is_aura(setting),
        )
        return Call(change_stat, change)


FIXED_ADVICE = (
    'give it an ability of its own on a tower, with when = { event = "always" } and no more'
)


def is_own_and_fixed(setting: Setting) -> bool:
    """Whether the ability is worked into its tower's stats once, instead of acting each tick."""
    row = setting.ability
    is_own = setting.holder == Role.TOWER and (row.to is None or row.to.word == "self")
    is_settled = all(each.verdict((), set()) is not None for each in row.only_if)
    is_plain = all(each.word in ("change", "amplify") for each in row.do)
    return is_aura(setting) and is_own and is_settled and is_plain


class _Change(Terms):
    stat: int
    share: float
    ticks: int
    on_tower: bool
    is_aura: bool


@callee
def change_stat(
    change: _Change,
    act: Act,
    enemies: Records[Enemy],
    towers: Records[Tower],
    bodies: Bodies,
    doses: Spawn[Status],
) -> None:
    for row in bodies.chosen[: act.chosen]:
        dose = Status(
            holder=towers[row].id if change.on_tower else enemies[row].id,
            on_tower=change.on_tower,
            stat=change.stat,
            strength=change.share,
            ticks=change.ticks,
            credit=act.credit,
            is_aura=change.is_aura,
        )
        doses.add(dose)
