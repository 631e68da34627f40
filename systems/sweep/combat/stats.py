"""The numbers and rules of a round, as the tables give them and abilities change them."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

from components.sweep.fight import Fight
from config.schemas import Config
from ecs.world import World
from systems.holdings import hero_attack
from systems.sweep.abilities.events import Always
from systems.sweep.combat.holders import RUNNER, holders


class FightStat(StrEnum):
    ATTACK = auto()
    ACTION_POINTS = auto()
    DIG_COST = auto()
    FLAG_COST = auto()
    PULL_COST = auto()
    HINT_COST = auto()
    REFRESH_COST = auto()
    CELL_CHARGE = auto()
    CELL_CAP = auto()
    FLAG_CHARGE = auto()
    WEAKEN_FLAGS = auto()


class Waiver(StrEnum):
    """A rule that an ability can lift."""

    CELL_CAP = auto()
    ARMOUR = auto()
    """Armour no longer lessens a blow, but a weakness still adds to one."""
    IMMUNITY = auto()
    """An enemy can be weakened in every round."""
    OVERKILL = auto()
    """Damage beyond a kill goes on to the next enemy."""
    SHIELD_FADING = auto()
    """The hero keeps their shield."""


class Stats(NamedTuple):
    attack: int
    action_points: int
    dig_cost: int
    flag_cost: int
    pull_cost: int
    hint_cost: int
    refresh_cost: int
    cell_charge: int
    cell_cap: int
    """The most damage A in a round, or 0 for no cap."""
    flag_charge: int
    weaken_flags: int
    waived: frozenset[Waiver] = frozenset()


@dataclass(slots=True)
class Changes:
    """The sum of what the abilities with the event `always` change and waive."""

    added: dict[FightStat, int] = field(default_factory=dict)
    waived: set[Waiver] = field(default_factory=set)


_NEVER_0 = FightStat.ACTION_POINTS, FightStat.DIG_COST, FightStat.CELL_CAP, FightStat.WEAKEN_FLAGS


def stats_of(world: World, config: Config) -> Stats:
    costs, rules, changes = config.action_economy, config.settlement, Changes()
    for holder in holders(world, config, lambda row: type(row.when) is Always):
        for row in holder.abilities:
            RUNNER.ask(world, config, holder, row, changes=changes)
    stats = Stats(
        attack=max(hero_attack(world, config) + world.single(Fight).attack_gained, 0),
        action_points=costs.ap_per_round,
        dig_cost=costs.dig_ap_cost,
        flag_cost=costs.flag_place_ap_cost,
        pull_cost=costs.flag_pull_ap_cost,
        hint_cost=costs.hint_ap_cost,
        refresh_cost=costs.rap_refresh_cost,
        cell_charge=rules.damage_a_per_cell,
        cell_cap=rules.damage_a_cap,
        flag_charge=rules.damage_b_per_flag,
        weaken_flags=rules.weaken_flags,
    )
    if not (changes.added or changes.waived):
        return stats
    changed: dict[str, int] = {
        name: max(getattr(stats, name) + amount, int(name in _NEVER_0))
        for name, amount in changes.added.items()
    }
    if Waiver.CELL_CAP in changes.waived or not stats.cell_cap:
        changed[FightStat.CELL_CAP] = 0
    return stats._replace(**changed, waived=frozenset(changes.waived))
