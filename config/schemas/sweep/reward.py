"""What Sweep's cells and cleared boards pay, and how the supply is steered."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

from config.engine.abilities.holding import MOST_HELD
from config.engine.diagnostics import Category, Problem
from config.engine.phrases import shown, way_out
from config.engine.schema.fields import (
    AnyCase,
    Label,
    Name,
    NameOrNone,
    Number,
    RefersTo,
    Spelt,
    Whole,
    Word,
)
from config.engine.schema.table import Row, Section, about, listed, ranged, rule, table_rule
from config.schemas.run.pictures import Picture, pictured
from config.schemas.sweep.abilities import OfReward

if TYPE_CHECKING:
    from config.schemas import Config


class RewardKind(StrEnum):
    BUFF = auto()
    DAMAGE_ITEM = auto()
    HEAL_PACK = auto()
    INSTANT_AOE = auto()
    INSTANT_HEAL = auto()


class RewardPool(StrEnum):
    SAFE_CELL = auto()
    ACTIVE_INJECT = auto()
    CLEAR_DEFAULT = auto()


class UseTiming(StrEnum):
    PRE_SETTLEMENT = auto()


_ITEMS = (RewardKind.DAMAGE_ITEM, RewardKind.HEAL_PACK)
_POOLS = '"safe_cell", "active_inject", "clear_default", or "clear_" and the name of a biome'


class RewardRow(Row):
    """Sweep's rewards. A row is live if its weight is above 0."""

    key_fields = ("reward_id",)

    reward_id: Name = about("Its id, by which other tables name it.")
    display_name: Label = about("The name that players see.")
    picture: Picture = pictured()
    category: Annotated[RewardKind, AnyCase] = about(
        "A damage_item or heal_pack goes to the inventory; the others act at once."
    )
    effect_id: Annotated[NameOrNone, RefersTo("status_effect")] = about(
        "The status that a buff gives.", None
    )
    power: Whole = ranged("Its damage or healing. A buff ignores it.", 0, 999, "hp")
    weight: Whole = ranged("Its weight in the draw from its pool; 0 takes it out.", 0, 999)
    pool_tag: Annotated[Word, Spelt(_POOLS)] = about(
        "The pool that it is drawn from. A biome's own pool replaces clear_default, if it has a "
        "row with a weight above 0."
    )
    tier: Whole = ranged("Its grade. Under fog, only tiers from `t_fog_min` up are found.", 1, 8)
    use_timing: Annotated[UseTiming, AnyCase] = about(
        "When an item may be used.", UseTiming.PRE_SETTLEMENT
    )
    gold: Whole = ranged("An item's price. At 0 no shop sells it.", 0, 1_000_000, "gold", 0)
    abilities: OfReward = listed("What it does after its category's effect.", 0, MOST_HELD)

    @property
    def is_item(self) -> bool:
        return self.category in _ITEMS

    @rule
    def _pool_exists(self, config: "Config") -> Iterator[Problem]:
        """A pool for clearing, other than `clear_default`, is named after a row of biome.toml."""
        if not _is_pool(self.pool_tag, config):
            advice = way_out(self.pool_tag, _pools(config))
            message = f"there is no pool {shown(self.pool_tag)}; {advice}"
            yield Problem(Category.OUT_OF_RANGE, ("pool_tag",), message)

    @rule
    def _only_buffs_have_effects(self, config: "Config") -> Iterator[Problem]:
        """A buff has an `effect_id`, and nothing else does."""
        if self.category is RewardKind.BUFF and not self.effect_id:
            message = "a buff needs an effect_id; name a row of status_effect.toml"
            yield Problem(Category.CROSS_FIELD, ("effect_id",), message)
        elif self.category is not RewardKind.BUFF and self.effect_id:
            message = f"only a buff has an effect_id, and this is a {self.category}; remove it"
            yield Problem(Category.CROSS_FIELD, ("effect_id",), message)

    @rule
    def _is_worth_having(self, config: "Config") -> Iterator[Problem]:
        """An item, and any reward for a clear that is no buff, has a power of at least 1."""
        if not self.power and self.category is not RewardKind.BUFF:
            what = self.category if self.is_item else "reward for a clear"
            if self.is_item or self.pool_tag.startswith("clear_"):
                message = f"a {what} needs a power of at least 1, not 0; weight = 0 turns a row off"
                yield Problem(Category.CROSS_FIELD, ("power",), message)

    @staticmethod
    @table_rule
    def _pools_are_live(rows: "list[RewardRow]", config: "Config") -> Iterator[Problem]:
        """Each pool has a live row."""
        if dead := [pool for pool in RewardPool if not _live(rows, pool, config)]:
            first = next((n for n, row in enumerate(rows) if row.pool_tag == dead[0]), None)
            message = (
                f"the weights add up to 0 in {' and '.join(dead)}; "
                "each pool needs a row with a weight of 1 or more"
            )
            yield Problem(Category.WEIGHT_SUM, () if first is None else (first, "weight"), message)

    @staticmethod
    @table_rule
    def _fog_has_rewards(rows: "list[RewardRow]", config: "Config") -> Iterator[Problem]:
        """Each pool has a live row of tier `t_fog_min` or more."""
        least = config.reward_config.t_fog_min
        pools = {pool: live for pool in RewardPool if (live := _live(rows, pool, config))}
        bare = [pool for pool, live in pools.items() if all(rows[n].tier < least for n in live)]
        if bare:
            message = (
                f"under fog there is nothing to find in {' and '.join(bare)}; raise a live row's "
                f"tier to {least}, or lower t_fog_min in reward_config.toml"
            )
            best = max(pools[bare[0]], key=lambda n: rows[n].tier)
            yield Problem(Category.WEIGHT_SUM, (best, "tier"), message)

    @staticmethod
    @table_rule
    def _cells_hold_buffs(rows: "list[RewardRow]", config: "Config") -> Iterator[Problem]:
        """`safe_cell` has a live buff."""
        live = _live(rows, RewardPool.SAFE_CELL, config)
        if live and not any(rows[n].category is RewardKind.BUFF for n in live):
            first = next((n for n, row in enumerate(rows) if row.effect_id), live[0])
            message = "safe_cell has no buff with a weight above 0; add one, or give one weight"
            yield Problem(Category.CROSS_FIELD, (first, "weight"), message)

    @staticmethod
    @table_rule
    def _first_knife_exists(rows: "list[RewardRow]", config: "Config") -> Iterator[Problem]:
        """`active_inject` has a live damage item of `p_min` power or more."""
        live = _live(rows, RewardPool.ACTIVE_INJECT, config)
        knives = [n for n in live if rows[n].category is RewardKind.DAMAGE_ITEM]
        if live and not knives:
            message = (
                "active_inject has no damage_item with a weight above 0; "
                "a battle's first board must hold one"
            )
            yield Problem(Category.NO_DAMAGE_ROW, (live[0], "pool_tag"), message)
        elif knives:
            best, least = max(knives, key=lambda n: rows[n].power), config.reward_config.p_min
            if 0 < rows[best].power < least:
                message = (
                    f"the best damage_item in active_inject has power {rows[best].power}; "
                    f"raise it to {least}, or lower p_min in reward_config.toml"
                )
                yield Problem(Category.FLOOR_SUPPLY_MISSING, (best, "power"), message)


def _pools(config: "Config") -> list[str]:
    return [*RewardPool, *(biome.pool_tag for biome in config.biome.values())]


def _is_pool(tag: str, config: "Config") -> bool:
    """Whether a pool has this name. If a biome's row is faulty, any name might be that biome's."""
    return tag in tuple(RewardPool) or tag in _pools(config) or config.biome.lacks_rows


def _live(rows: list[RewardRow], pool: RewardPool, config: "Config") -> list[int]:
    """The indexes of the rows that can be drawn from a pool.

    A row whose weight is faulty counts, and one whose pool is faulty counts in every pool, so that
    one mistake is not reported twice.
    """
    return [
        index
        for index, row in enumerate(rows)
        if getattr(row, "weight", 1)
        and ((tag := getattr(row, "pool_tag", pool)) == pool or not _is_pool(tag, config))
    ]


class RewardConfig(Section):
    """How often Sweep's boards hold rewards, and the least that they must hold."""

    cell_reward_chance: Number = ranged(
        "The chance that a closed safe cell holds a reward.", 0, 1, "", 0.1
    )
    t_fog_min: Whole = ranged("The lowest tier that is found under fog.", 1, 8, default=2)
    k_dmg: Whole = ranged(
        "How many damage rewards a board must hold; 0 turns this off.", 0, 999, default=0
    )
    n_draft: Whole = ranged("How many redraws are allowed to reach `k_dmg`.", 1, 999, default=32)
    p_min: Whole = ranged("The least power of a battle's first knife.", 1, 999, "hp", default=8)
    active_p0: Number = ranged(
        "The chance that a board after a fight's first holds an item.", 0, 1, default=0.4
    )
    active_decay: Number = ranged(
        "Multiplies `active_p0` for each such item that has been given.",
        0,
        1,
        default=0.5,
        ends="(]",
    )
