"""Whether a tower is of the sort that a boss's or an affix's row recommends."""

from functools import lru_cache
from typing import NamedTuple

from config.schemas.defense.answer import Answer
from config.schemas.run.parts import Attack
from systems.defense.abilities.held import Held, TowerAbilities
from systems.defense.towers.stats import Stats
from systems.defense.vocabulary.actions.apply import Apply


class Traits(NamedTuple):
    """The facts about a tower that an `Answer` can test. Many towers share the same traits."""

    reach: float
    armour_piercing: float
    pellets: int
    ignores_shields: bool
    attack: Attack
    statuses: frozenset[str]

    def meet(self, answer: Answer) -> bool:
        floors = (
            (self.reach, answer.range_cells),
            (self.armour_piercing, answer.armour_piercing),
            (self.pellets, answer.pellets),
        )
        return (
            any(least is not None and own >= least for own, least in floors)
            or (answer.ignores_shields and self.ignores_shields)
            or self.attack in answer.attacks
            or not self.statuses.isdisjoint(answer.applies)
        )


def traits_of(stats: Stats) -> Traits:
    numbers = stats.reach, stats.armour_piercing, stats.pellets, stats.base.ignores_shields
    return Traits(*numbers, stats.muzzle.attack, _statuses_of(stats.abilities))


def is_answer(stats: Stats, answer: Answer) -> bool:
    return traits_of(stats).meet(answer)


@lru_cache(maxsize=4096)
def _statuses_of(abilities: TowerAbilities) -> frozenset[str]:
    return frozenset().union(*map(_applied_by, filter(None, abilities.acting)))


@lru_cache(maxsize=4096)
def _applied_by(held: Held) -> list[str]:
    return [each.status for each in held.row.do if isinstance(each, Apply)]
