"""The abilities and the statuses of a battle. Their words are in `systems/defense/vocabulary`."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from config.engine.abilities import grammar
from config.engine.abilities.holding import MOST_HELD, HeldAs
from config.engine.abilities.row import AbilityRow
from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import AnyCase, Label, Name, Number, RefersTo, Whole
from config.engine.schema.table import Row, about, listed, ranged, rule

if TYPE_CHECKING:
    from config.schemas import Config


class Role(StrEnum):
    """What can hold an ability, or be acted on."""

    BATTLE = auto()
    ITEM = auto()
    TOWER = auto()
    ENEMY = auto()
    BASE = auto()


LENDER = Role.BATTLE, Role.TOWER, Role.ENEMY
"""Who gets an ability that a land, an affix or a relic lends: the first of these that it suits.

The battle holds it itself. Otherwise every tower, or else every enemy, gets a copy.
"""

AbilityNames = Annotated[tuple[Name, ...], RefersTo("ability")]
StatusName = Annotated[Name, RefersTo("status")]
OfTowers = Annotated[AbilityNames, HeldAs((Role.TOWER,))]
OfEnemies = Annotated[AbilityNames, HeldAs((Role.ENEMY,))]
OfItems = Annotated[AbilityNames, HeldAs((Role.ITEM,))]


class _LentAs(HeldAs):
    def why_not(self, row: Any, tables: Any) -> str | None:
        """An ability that every enemy gets also goes to the enemies that it summons."""
        for each in (row, *(tables.ability[name] for name in row.brings)):
            if each.broods and each.is_foreseeable and each.role_among(LENDER) == Role.ENEMY:
                return (
                    f"every enemy would hold {each.key}, so its summons would never end; "
                    "give it a condition, such as a chance, or give it to one kind of enemy"
                )
        return super().why_not(row, tables)


Lent = Annotated[AbilityNames, _LentAs(LENDER)]


def ability_list(description: str, fewest: int = 0) -> Any:
    return listed(description, fewest, MOST_HELD)


class Element(StrEnum):
    PHYSICAL = auto()
    FIRE = auto()
    ICE = auto()
    POISON = auto()


class Icon(StrEnum):
    SPARK = auto()
    BLADE = auto()
    SHARDS = auto()
    FLAME = auto()
    FURNACE = auto()
    SNOWFLAKE = auto()
    ICE = auto()
    DROP = auto()
    ARROW = auto()
    LINKS = auto()
    EMBERS = auto()
    BURST = auto()
    WALL = auto()
    STAR = auto()
    BOLT = auto()
    SHIELD = auto()
    CROSS = auto()
    WING = auto()
    ANCHOR = auto()
    EYE = auto()
    CHEVRONS = auto()
    BAN = auto()


class BattleEvent(grammar.Event):
    is_once: ClassVar[bool] = False
    """Whether it happens at most once in an enemy's life."""


class BattleAction(grammar.Action):
    @property
    def brood(self) -> tuple[str, int] | None:
        """The kind and the number of the enemies that it makes."""
        return None


class BattleAbility(AbilityRow):
    """What towers, enemies, items and lands do in a battle. [Abilities](abilities.md) explains."""

    vocabulary = "systems.defense.vocabulary"

    icon: Annotated[Icon, AnyCase] = about("Its icon, which also decides its colour.", Icon.STAR)
    brings: AbilityNames = listed(
        "Other abilities that its holder gets with it, and that share its numbers.", 0, 4
    )

    @property
    def broods(self) -> list[tuple[str, int]]:
        actions: Any = self.do
        if any(each.brood for each in actions):  # few have any, and filling in numbers is slow
            actions = self.with_numbers().do
        return [each.brood for each in actions if each.brood]

    @property
    def is_foreseeable(self) -> bool:
        """Whether an enemy that holds it acts at most once, on itself, and with no condition."""
        when: Any = self.when
        return bool(when.is_once and self.is_unconditional and not self.to)

    def why_not_for(self, holder: str, tables: Any) -> Problem | None:
        """The abilities in `brings` must suit the holder too."""
        for place, other in enumerate(tables.ability[name] for name in self.brings):
            if not other.brings and (fault := HeldAs((holder,)).why_not(other, tables)):
                return Problem(Category.CROSS_FIELD, ("brings", place), fault)
        return super().why_not_for(holder, tables)

    @rule
    def _brings_no_bringer(self, config: "Config") -> Iterator[Problem]:
        """An ability that is listed in `brings` has no `brings` of its own."""
        for place, name in enumerate(self.brings):
            if config.ability[name].brings:
                message = f"{name} brings others itself; list them all here instead"
                yield Problem(Category.CROSS_FIELD, ("brings", place), message)


def with_brought(config: "Config", names: tuple[str, ...]) -> list[BattleAbility]:
    """The rows of some abilities, each followed by those that it brings."""
    rows = config.ability
    return [rows[each] for name in names for each in (name, *rows[name].brings)]


class StatusFlag(StrEnum):
    ROOTED = auto()
    STUNNED = auto()
    UNTARGETABLE = auto()
    FLYING = auto()
    STEADFAST = auto()
    DISABLED = auto()
    BOUND = auto()


class Stacking(StrEnum):
    STRONGEST = auto()
    SEPARATE = auto()


ENEMY_STATS = ("speed", "armour", "damage_taken")
TOWER_STATS = ("damage", "fire_rate", "range")
"""The stats that can change during a battle. A status has a percent for each."""


def _percent(description: str) -> Any:
    return ranged(description, -100, 1000, "%", 0.0)


class StatusRow(Row):
    """What can be put on an enemy or a tower for a time. Its numbers are those at strength 1."""

    key_fields = ("status_id",)
    may_be_empty = True

    status_id: Name = about("Its id, as abilities name it.")
    display_name: Label = about("The name that players see.")
    icon: Annotated[Icon, AnyCase] = about("Its icon, which also decides its colour.", Icon.STAR)
    flags: tuple[Annotated[StatusFlag, AnyCase], ...] = listed(
        "A rooted enemy cannot walk. Nor can a stunned one, and its timers and auras stop. No "
        "tower aims at an untargetable one. A flying one ignores heights and cliffs, and a "
        "steadfast one cannot be pushed. A disabled tower does not fire, and its timers and auras "
        "stop. A bound one cannot be sold.",
        0,
        len(StatusFlag),
    )
    damage_per_second: Number = ranged(
        "The damage that it does to an enemy, ignoring shield and armour.", 0, 1e9, "hp", 0.0
    )
    element: Annotated[Element | None, AnyCase] = about(
        "The element whose resistance reduces that damage.", None
    )
    speed_percent: Number = _percent("Added to an enemy's speed, down to `slow_floor_share`.")
    armour_percent: Number = _percent("Added to an enemy's armour.")
    damage_taken_percent: Number = _percent("Added to all damage that an enemy takes.")
    damage_percent: Number = _percent("Added to a tower's hits.")
    fire_rate_percent: Number = _percent("Added to a tower's fire rate.")
    range_percent: Number = _percent("Added to a tower's range.")
    stacking: Annotated[Stacking, AnyCase] = about(
        "Whether a new dose joins the old, which keeps the greater strength and the longer time, "
        "or counts separately.",
        Stacking.STRONGEST,
    )
    most_stacks: Whole | None = ranged(
        "The most separate doses; any more are lost.", 1, 1000, default=None
    )
    immune_seconds: Number = ranged(
        "If above 0, it cannot be applied again while it lasts, or for this long after.",
        0,
        600,
        "seconds",
        0.0,
    )
    replaces: Annotated[tuple[Name, ...], RefersTo("status")] = listed(
        "Statuses that it removes, and keeps off while it lasts.", 0, 8
    )

    def percent(self, stat: str) -> float:
        return float(getattr(self, f"{stat}_percent"))

    @property
    def effects(self) -> set[str]:
        """The names of the flags and the stats that it has, with `health` for damage."""
        stats = {stat for stat in (*ENEMY_STATS, *TOWER_STATS) if self.percent(stat)}
        return {*self.flags, *stats, *["health"] * bool(self.damage_per_second)}

    @property
    def is_only_flags(self) -> bool:
        return bool(self.flags) and self.effects == set(self.flags) and not self.replaces

    def suits(self, role: str) -> bool:
        """Whether a role can have it. A status with no effect is a mark, which suits any role."""
        for_towers = self.effects & {StatusFlag.DISABLED, StatusFlag.BOUND, *TOWER_STATS}
        return not self.effects or bool(
            for_towers if role == Role.TOWER else self.effects - for_towers
        )

    @rule
    def _every_field_counts(self, config: object) -> Iterator[Problem]:
        """`element` needs `damage_per_second`, and `most_stacks` needs separate stacking."""
        if self.element and not self.damage_per_second:
            message = "element does nothing without damage_per_second; set both or neither"
            yield Problem(Category.CROSS_FIELD, ("element",), message)
        if self.most_stacks and self.stacking is not Stacking.SEPARATE:
            message = 'most_stacks does nothing unless doses count apart; add stacking = "separate"'
            yield Problem(Category.CROSS_FIELD, ("most_stacks",), message)
        if self.status_id in self.replaces:
            message = "a status cannot replace itself; to keep it off, set immune_seconds"
            yield Problem(Category.CROSS_FIELD, ("replaces",), message)
