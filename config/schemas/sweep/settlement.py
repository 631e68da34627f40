"""A round of Sweep: what the hero may do in it, its statuses, and the arithmetic that ends it."""

from collections.abc import Iterator, Mapping
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

from config.engine.abilities.holding import MOST_HELD
from config.engine.diagnostics import Category, Problem, Severity
from config.engine.phrases import shown
from config.engine.schema.fields import AnyCase, Label, Name, RefersTo, Whole, Word
from config.engine.schema.table import Row, Section, about, frozen, listed, ranged, rule, table_rule
from config.schemas.sweep.abilities import OfHero

if TYPE_CHECKING:
    from config.schemas import Config

_COSTS = ("dig_ap_cost", "flag_place_ap_cost", "flag_pull_ap_cost", "hint_ap_cost")
AMBUSH, WEAKEN = "ambush", "weaken"
"""The two statuses that the rules themselves give."""


class ActionEconomy(Section):
    """The action points of a Sweep round, and what they buy."""

    ap_per_round: Whole = ranged("The points given at the start of each round.", 1, 32, "points")
    dig_ap_cost: Whole = ranged("The cost of digging one cell.", 1, 32, "points")
    flag_place_ap_cost: Whole = ranged("The cost of placing a flag.", 0, 32, "points")
    flag_pull_ap_cost: Whole = ranged("The cost of pulling a flag up.", 0, 32, "points")
    hint_ap_cost: Whole = ranged("The cost of a hint.", 0, 32, "points", default=1)
    rap_refresh_cost: Whole = ranged("The banked points that a new board costs.", 1, 999, "points")
    move_ap_cost: Whole = frozen("Moving is free.", 0)
    chain_ap_cost: Whole = frozen("The cascade from a dig is free.", 0)

    @rule
    def _actions_are_affordable(self, config: object) -> Iterator[Problem]:
        """No action costs more than `ap_per_round`."""
        if dear := [name for name in _COSTS if getattr(self, name, 0) > self.ap_per_round]:
            costs = " and ".join(f"{name} = {getattr(self, name)}" for name in dear)
            message = (
                f"{costs} is more than a round's {self.ap_per_round} points; "
                "lower the cost, or raise ap_per_round"
            )
            yield Problem(Category.CROSS_FIELD, (dear[0],), message)


class Side(StrEnum):
    HERO = auto()
    ENEMY = auto()


class Unit(StrEnum):
    PERCENT = auto()
    FLAT = auto()


class StackPolicy(StrEnum):
    STACK = auto()
    REFRESH = auto()
    INDEPENDENT = auto()


class StatusEffectRow(Row):
    """Sweep's statuses."""

    key_fields = ("effect_id",)

    effect_id: Name = about("Its id, by which other tables name it.")
    display_name: Label = about("The name that players see.")
    target_side: Annotated[Side, AnyCase] = about("Who can have it.")
    magnitude: Whole = ranged("The size of one stack, in its `unit`.", -1_000_000, 1_000_000)
    unit: Annotated[Unit, AnyCase] = about(
        "A percent is added to its pool of percents. A flat amount is added as damage."
    )
    duration_settlements: Whole = ranged("How long it lasts.", 1, 99, "rounds")
    stack_policy: Annotated[StackPolicy, AnyCase] = about(
        "What happens when it is given again while it lasts."
    )
    max_stack: Whole = ranged("The most stacks, if `stack_policy` is stack.", 1, 16)

    @rule
    def _magnitude_suits_its_unit(self, config: "Config") -> Iterator[Problem]:
        """A percent is from -100 to 100 and not 0. A flat amount is at least 1."""
        if self.unit is Unit.PERCENT and not 0 < abs(self.magnitude) <= 100:
            message = (
                f"a percent must be from -100 to 100 and not 0, but is {self.magnitude}; "
                "write 50 for half as much again, or -50 for half"
            )
            yield Problem(Category.CROSS_FIELD, ("magnitude",), message)
        elif self.unit is Unit.FLAT and self.magnitude < 1:
            message = f"a flat magnitude must be at least 1, not {self.magnitude}; raise it"
            yield Problem(Category.CROSS_FIELD, ("magnitude",), message)

    @rule
    def _suits_its_pool(self, config: "Config") -> Iterator[Problem]:
        """A status is on its pool's side, and is flat exactly if that pool is `flat_attach`."""
        pool = config.settlement.effect_pool_map.get(self.effect_id)
        if pool and pool is _FIXED_POOLS.get(self.effect_id, pool):
            side = Side.HERO if pool.startswith(Side.HERO) else Side.ENEMY
            unit = Unit.FLAT if pool is EffectPool.FLAT_ATTACH else Unit.PERCENT
            for name, needed in (("target_side", side), ("unit", unit)):
                if getattr(self, name) is not needed:
                    message = f'it would do nothing in the pool {pool}; write {name} = "{needed}"'
                    yield Problem(Category.CROSS_FIELD, (name,), message)

    @staticmethod
    @table_rule
    def _are_in_pools(rows: "list[StatusEffectRow]", config: "Config") -> Iterator[Problem]:
        """A status that `effect_pool_map` leaves out gets a warning."""
        pools = config.settlement.effect_pool_map
        if all(each in config.status_effect for each in pools):
            for index, row in enumerate(rows):
                if row.effect_id not in pools and row.effect_id not in _FIXED_POOLS:
                    message = (
                        f"{shown(row.effect_id)} is in no pool, so it does nothing; "
                        "add it to effect_pool_map in settlement.toml"
                    )
                    where = (index, "effect_id")
                    yield Problem(Category.CROSS_FIELD, where, message, Severity.WARNING)


class EffectPool(StrEnum):
    HERO_OFFENSE = auto()
    HERO_DEFENSE = auto()
    ENEMY_OUTPUT = auto()
    FLAT_ATTACH = auto()


class SourceLabels(Section):
    """The text that names each cause of a step in the combat log."""

    hero_attack: Word = frozen("The hero's blow.", "source.hero_attack")
    enemy_action: Word = frozen("An enemy's beat.", "source.enemy_action")
    reward: Word = frozen("A reward that acts at once.", "source.reward")
    item: Word = frozen("An item used.", "source.item")
    mine_hit: Word = frozen("A mine dug up.", "source.mine_hit")
    flag_hit: Word = frozen("A right flag.", "source.flag_hit")
    flag_miss: Word = frozen("A wrong flag.", "source.flag_miss")


class Effectiveness(Section):
    none: Whole = ranged("What lands on no armour.", 0, 1000, "%")
    a: Whole = ranged("What lands on armour a, or thick hide.", 0, 1000, "%")
    b: Whole = ranged("What lands on armour b, or plate.", 0, 1000, "%")


class ArmorMatrix(Section):
    base: Effectiveness = about("How much of the hero's own attack lands.")
    dmg_a: Effectiveness = about("How much of damage A, or Crush, lands. Opened cells charge it.")
    dmg_b: Effectiveness = about("How much of damage B, or Pierce, lands. Right flags charge it.")


_SEGMENTS = ("verdict", "hero", "enemy", "upkeep")
_PERFECT_PERCENTS = (100, 200)
_FIXED_POOLS = {
    "attack_up": EffectPool.HERO_OFFENSE,
    "defense_up": EffectPool.HERO_DEFENSE,
    WEAKEN: EffectPool.ENEMY_OUTPUT,
    AMBUSH: EffectPool.FLAT_ATTACH,
}
_USUAL_MATRIX = ArmorMatrix(
    base=Effectiveness(none=100, a=100, b=100),
    dmg_a=Effectiveness(none=100, a=50, b=150),
    dmg_b=Effectiveness(none=100, a=150, b=50),
)


class Settlement(Section):
    """How a Sweep round is settled."""

    equivalence_ref_damage: Whole = ranged(
        "The size of the blow that tooltips use to show a percent as damage.",
        1,
        999,
        "hp",
        default=12,
    )
    p_perfect: Whole = about("The percent of a clear's reward that a perfect one pays.", 200)
    segment_order: tuple[Word, ...] = listed("The steps of a settlement.", 0, 64, _SEGMENTS)
    pool_clamp_lo: Whole = frozen("The least that a pool of percents adds up to.", -100)
    pool_clamp_hi: Whole = frozen("The most that a pool of percents adds up to.", 100)
    round_direction: Word = frozen("How every division rounds.", "floor")
    damage_a_per_cell: Whole = ranged(
        "The damage A that each opened cell charges.", 0, 10**9, "hp", default=1
    )
    damage_a_cap: Whole = ranged(
        "The most damage A in a round; 0 means no cap.", 0, 10**9, "hp", default=8
    )
    damage_b_per_flag: Whole = ranged(
        "The damage B that each flagged mine charges, once.", 0, 10**9, "hp", 2
    )
    weaken_flags: Whole = ranged(
        "How many right flags, in a round with no mistake, weaken the target.", 1, 99, "flags", 3
    )
    weaken_immune_rounds: Whole = ranged(
        "How long an enemy is immune after it has been weakened.", 0, 99, "rounds", default=1
    )
    source_label_map: SourceLabels = about("The combat log's labels.", SourceLabels())
    effect_pool_map: Annotated[
        Mapping[Name, Annotated[EffectPool, AnyCase]],
        RefersTo("status_effect", Category.POOLMAP_DANGLING),
    ] = about("The pool in which each status counts.", _FIXED_POOLS)
    armor_effectiveness: ArmorMatrix = about("The share of damage that lands.", _USUAL_MATRIX)
    abilities: OfHero = listed(
        "Abilities that apply in every fight. The hero holds them, and they act before the "
        "hero's own.",
        0,
        MOST_HELD,
        (AMBUSH,),
    )

    @rule
    def _perfect_pays_whole_rewards(self, config: "Config") -> Iterator[Problem]:
        """`p_perfect` is 100 or 200."""
        if self.p_perfect not in _PERFECT_PERCENTS:
            message = (
                f"p_perfect must be 100 or 200, not {shown(self.p_perfect)}; "
                "use 100 to pay a perfect clear once, or 200 to pay it twice"
            )
            yield Problem(Category.PPERFECT_OOB, ("p_perfect",), message)

    @rule
    def _segments_keep_their_order(self, config: "Config") -> Iterator[Problem]:
        """`segment_order` cannot be changed."""
        if self.segment_order != _SEGMENTS:
            message = f"segment_order is frozen; write [{', '.join(map(shown, _SEGMENTS))}]"
            yield Problem(Category.SEGORDER_VIOLATION, ("segment_order",), message)

    @rule
    def _built_in_statuses_keep_their_pools(self, config: "Config") -> Iterator[Problem]:
        """The four default entries of `effect_pool_map` cannot be changed. Others may be added."""
        pools = self.effect_pool_map
        for name, pool in _FIXED_POOLS.items():
            # An entry that is missing beside one that dangles is one misspelling.
            misspelt = name not in pools and any(each not in config.status_effect for each in pools)
            if pools.get(name) is not pool and not misspelt:
                message = f'the pool of {name} is frozen; write {name} = "{pool}"'
                yield Problem(Category.OUT_OF_RANGE, ("effect_pool_map", name), message)
