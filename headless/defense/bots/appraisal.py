"""The expert's estimate of what a tower will do to the enemies on show.

Its numbers are reckoned with, and its abilities are known from trials.
"""

import math
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from config.schemas import Config
from config.schemas.run.abilities import Element
from config.schemas.run.parts import Attack
from headless.defense.bots.merits import Assayer, Merit
from systems.defense.answers import Traits, traits_of
from systems.defense.plans import Plan
from systems.defense.towers.stats import Stats

_CAUGHT_PER_CELL_OF_BLAST = 1.5
_CAUGHT_BY_A_BEAM = 1.45
"""How many enemies a beam with no width hits."""
_SWING_DEGREES = 25
"""How far a tower turns from one target to the next."""
_BURST_SECONDS = 14
"""The time from one burst of stored shots to the next."""
_EDGE_OVER_A_BOSS, _EDGE_OVER_AN_AFFIX = 1.35, 1.08
"""What a tower's worth is multiplied by if it is of the sort that their hints recommend."""
_BOSS = "boss "
"""Put before a boss's name, so that it cannot be taken for an affix's."""
_TRIFLE = 1e-9


# Python 3.11 is slow to fetch a member from its enum, and a run appraises thousands of towers.
_SPLASH, _LASER = Attack.SPLASH, Attack.LASER
_ELEMENTS: dict[Element | None, int] = {element: number for number, element in enumerate(Element)}
_by_element = attrgetter(*Element)


Shot = tuple[float, tuple[tuple[int, float], ...], float, int, int, bool, frozenset[str]]
"""A hit's damage; what a shot adds past armour, by the number of the element; the share of armour
that it meets, its pellets, the number of its own element, and whether it ignores shields; and
the bosses and affixes that its tower answers. Many towers fire the same shot."""


class _Hide(NamedTuple):
    """What protects an enemy from a hit. Many kinds of enemy have the same."""

    armour: float
    exposure: tuple[float, ...]
    """By element, the share of damage that it does not resist."""


def firepower_of(assayer: Assayer, stats: Stats) -> tuple[Shot, float, Merit]:
    """What a tower does, whoever the enemies are.

    That is its shot; the enemies that it shoots in a second, in a crowd; and its abilities' merit.
    """
    muzzle, base = stats.muzzle, stats.base
    rate = stats.fire_rate + stats.stored_shots / _BURST_SECONDS
    if muzzle.attack is _SPLASH:
        caught = 1 + stats.radius * _CAUGHT_PER_CELL_OF_BLAST
    else:
        is_beam = muzzle.attack is _LASER
        caught = _CAUGHT_BY_A_BEAM + stats.radius * _CAUGHT_PER_CELL_OF_BLAST if is_beam else 1
        rate = 1 / (1 / rate + max(_SWING_DEGREES / stats.turn_rate - 0.5 / rate, 0))
    merit = assayer.merit(
        muzzle.muzzle_id, stats.abilities.tags, stats.abilities.names, stats.level
    )
    own, extras = _ELEMENTS[base.element], []
    for share, element, is_steady in merit.extras:
        if is_steady:
            share *= assayer.usual_rate * muzzle.fire_rate_multiplier / stats.fire_rate
        extras.append((_ELEMENTS.get(element, own), share * stats.damage * stats.pellets))
    damage, armour_met = stats.damage * merit.multiplier, 1 - stats.armour_piercing
    answered = _advice_of(assayer.config).answered_by(traits_of(stats))
    shot = damage, tuple(extras), armour_met, stats.pellets, own, base.ignores_shields, answered
    return shot, rate * caught, merit


class _Advice:
    """The hints of the bosses and the affixes, as their rows put them for a bot."""

    def __init__(self, config: Config) -> None:
        bosses = {
            _BOSS + n: row.boss.answered_by for n, row in config.defense_enemy.items() if row.boss
        }
        self._answers = bosses | {n: row.answered_by for n, row in config.defense_affix.items()}
        self._ranges = sorted({each.range_cells or 0 for each in self._answers.values()})
        self._known: dict[tuple[object, ...], frozenset[str]] = {}

    def answered_by(self, traits: Traits) -> frozenset[str]:
        key = bisect_right(self._ranges, traits.reach), traits[1:]  # few towers share a reach
        if (names := self._known.get(key)) is None:
            met = (name for name, answer in self._answers.items() if traits.meet(answer))
            names = self._known[key] = frozenset(met)
        return names


_advice_of = lru_cache(maxsize=4)(_Advice)


@dataclass(frozen=True, eq=False, slots=True)
class Crowd:
    """The enemies of some waves. While it is cached, it is the same object."""

    hides: tuple[tuple[_Hide, float], ...]
    """Each with the share of all the coming health that lies behind it."""
    heads: float
    shield_hits: float
    """These two are counted for each point of that health."""
    armour_floor: float
    edges: tuple[tuple[str, float], ...]
    """For the battle's boss and each of its affixes, what a tower gains by answering it."""


@lru_cache(maxsize=512)
def crowd_of(config: Config, plan: Plan, first_wave: int, end_wave: int) -> Crowd:
    health, heads, shield_hits = defaultdict[_Hide, float](float), 0, 0
    for wave in plan.waves[first_wave:end_wave]:
        for squad in wave.squads:
            row = plan.enemies[squad.enemy]
            hide = _Hide(row.armour, tuple([1 - share for share in _by_element(row.resist)]))
            health[hide] += row.hp * plan.hp_multiplier * wave.hp_multiplier * squad.count
            heads += squad.count
            shield_hits += row.shield_hits * squad.count
    total = math.fsum(health.values()) + _TRIFLE
    hides = tuple((hide, hp / total) for hide, hp in health.items())
    edges = [(each.affix_id, _EDGE_OVER_AN_AFFIX) for each in plan.affixes]
    if plan.boss:  # from the first wave on, since the towers will still stand when it comes
        edges.append((_BOSS + plan.boss.enemy_id, _EDGE_OVER_A_BOSS))
    floor = config.defense_rules.armour_floor_share
    return Crowd(hides, heads / total, shield_hits / total, floor, tuple(edges))


def shots_per_hp(crowd: Crowd, shot: Shot) -> float:
    """How many shots it takes, on average, to remove one point of the crowd's health."""
    damage, extras, armour_met, pellets, element, ignores_shields, answered = shot
    least, shots = damage * crowd.armour_floor, crowd.heads / 2  # half a shot is overkill
    if not ignores_shields:
        shots += crowd.shield_hits / pellets
    for (armour, exposure), share in crowd.hides:
        hit = damage - armour * armour_met
        hurt = (hit if hit > least else least) * pellets * exposure[element]
        for other, extra in extras:
            hurt += extra * exposure[other]
        shots += share / (hurt + _TRIFLE)
    for name, edge in crowd.edges:
        if name in answered:
            shots /= edge
    return shots
