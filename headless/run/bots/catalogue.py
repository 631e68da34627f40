"""The towers that a run's parts could become, and what each would do, whoever the enemies are."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from statistics import median_low

from components.run.inventory import Conditions, Part
from config.schemas import Config
from config.schemas.run.parts import Slot, kinds_of
from config.schemas.run.quality import QUALITIES
from headless.defense.bots.appraisal import Shot, firepower_of
from headless.defense.bots.merits import Assayer, Merit, assayer_of
from systems.defense.towers.stats import Stats, stats_from
from systems.masteries import mastery_abilities
from systems.parts import Piece, piece_of

_OVERHEAD_ENERGY = 30
"""Good spots are few, so a tower costs more than its price."""
_ROAD_OFFSET_CELLS = 0.9
_WORTH_OF_HINDRANCE = 0.1
_NEIGHBOURS_HELPED = 3
_EARNING_SECONDS = 90
"""How long a tower has something to shoot at in one battle."""
_USUAL_COST = 150
"""What a usual tower costs in energy, with its overhead."""

_Key = tuple[Slot, str, int, tuple[str, ...], int]
"""All of a part that bears on how it shoots."""
Trio = tuple[int, ...]
"""A muzzle, a bearing and a base, by their numbers in a catalogue."""
Design = tuple[Shot, float, float, float, float]
"""A tower's shot; the enemies that it shoots in a second, counting those that it holds for others;
the damage a second that it adds to its neighbours'; the length of road that it covers; and its
cost."""


class Catalogue:
    """Numbers a run's parts, and remembers the towers made of them from one battle to the next."""

    def __init__(self, config: Config, conditions: Conditions) -> None:
        self._config, self._conditions = config, conditions
        self._numbers: dict[_Key, int] = {}
        self.pieces: list[Piece] = []
        self.assayer = assayer_of(config)
        design = partial(_design_from, config, self.assayer, self.pieces)
        self.design = lru_cache(maxsize=4096)(design)
        self.plain = self.trio(_plain_part(config, slot) for slot in Slot)
        """A tower of middling quality, with as few tags and abilities as the tables allow."""

    def number(self, part: Part) -> int:
        key = part.slot, part.kind, part.quality, part.tags, part.durability * self._conditions.wear
        if (number := self._numbers.get(key)) is None:
            number = self._numbers[key] = len(self.pieces)
            self.pieces.append(piece_of(self._config, part, self._conditions))
        return number

    def trio(self, parts: Iterable[Part]) -> Trio:
        return tuple(map(self.number, parts))

    def tags(self, trio: Trio) -> tuple[str, ...]:
        """One for each stack."""
        return self.pieces[trio[0]].tags + self.pieces[trio[1]].tags + self.pieces[trio[2]].tags


def _plain_part(config: Config, slot: Slot) -> Part:
    row = min(kinds_of(config, slot).values(), key=lambda e: len(e.abilities + e.innate_tags))
    return Part(slot, row.key, median_low(QUALITIES), (), row.durability)


def _design_from(config: Config, assayer: Assayer, pieces: list[Piece], trio: Trio) -> Design:
    return design_of(assayer, stats_from(config, pieces[trio[0]], pieces[trio[1]], pieces[trio[2]]))


def design_of(assayer: Assayer, stats: Stats) -> Design:
    shot, rate, merit = firepower_of(assayer, stats)
    aid = merit.help * _NEIGHBOURS_HELPED * assayer.usual_damage * stats.power
    road = max(stats.reach - _ROAD_OFFSET_CELLS - stats.bearing.blind_cells / 2, 0.1)
    cost = max(stats.price - merit.energy * _EARNING_SECONDS, 0) + _OVERHEAD_ENERGY
    return shot, rate * (1 + _WORTH_OF_HINDRANCE * merit.hindrance), aid, road, cost


class Leaning:
    """How much more some abilities do for a tower with some tags than for one with none."""

    def __init__(self, assayer: Assayer, abilities: tuple[str, ...]) -> None:
        plain = _gain_with(assayer, abilities, ())
        self._to_tag = cache(lambda tag: _gain_with(assayer, abilities, (tag,)) / plain)

    def to(self, tags: tuple[str, ...]) -> float:
        return math.prod(map(self._to_tag, dict.fromkeys(tags)))


@lru_cache(maxsize=256)
def mastery_boost(assayer: Assayer, tag: str) -> float:
    """What a tag's mastery multiplies the score of a tower with that tag by."""
    return _gain_with(assayer, mastery_abilities(assayer.config, [tag]), (tag,))


@lru_cache(maxsize=4096)
def _gain_with(assayer: Assayer, abilities: tuple[str, ...], tags: tuple[str, ...]) -> float:
    """What some abilities multiply the score of a usual tower with those tags by."""
    with_them, without = (
        assayer.merit(assayer.usual_muzzle, tags, each) for each in (abilities, ())
    )
    return _times(with_them) / _times(without)


def _times(merit: Merit) -> float:
    """Roughly what abilities multiply a tower's score by, whoever the enemies are."""
    times = merit.damage * (1 + _WORTH_OF_HINDRANCE * merit.hindrance)
    times += merit.help * _NEIGHBOURS_HELPED
    return max(times * (1 + merit.energy * _EARNING_SECONDS / _USUAL_COST), 0.1)
