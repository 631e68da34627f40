"""What a tower's abilities are worth, as trials show it. No ability or word is known by name.

There are far too many sets of abilities to try each. So a set is split into teams, whose members
work on one another. Each team is tried once with each muzzle, and their merits are put together.
"""

from collections import deque
from collections.abc import Iterator
from functools import cache, lru_cache, reduce
from itertools import chain
from typing import NamedTuple

from config.schemas import Config
from config.schemas.run.abilities import Element
from headless.defense.bots import proving_ground
from headless.defense.bots.proving_ground import NEIGHBOURS, Showing, Trial, distance_to
from systems.defense.abilities.held import TowerAbilities, tower_abilities

_NOTICED = 0.1
"""A smaller change, as a share, may be only the luck of a trial."""
_NOTICED_HELP = 0.05
_KEEPS_UP = 1.4
"""Damage that rises by less when the tower fires twice as fast does not follow its fire rate."""
_TRIFLE = 1e-9


class Extra(NamedTuple):
    """Damage that is unlike the tower's hits."""

    share: float
    """Of the hits' damage, at the usual fire rate."""
    element: Element | None
    """None is the tower's own."""
    is_steady: bool
    """Whether firing faster adds none."""


class Merit(NamedTuple):
    """What abilities add to a tower that always has something to shoot."""

    multiplier: float = 1.0
    """For its hits."""
    extras: tuple[Extra, ...] = ()
    hindrance: float = 0.0
    """The seconds that enemies lose in a second."""
    help: float = 0.0
    """The share that it adds to the damage of a tower beside it."""
    help_reach: float = 0.0
    """The square of the distance up to which it does, in cells."""
    energy: float = 0.0
    """Earned in a second."""

    def plus(self, other: "Merit") -> "Merit":
        return Merit(
            self.multiplier * other.multiplier,
            self.extras + other.extras,
            self.hindrance + other.hindrance,
            self.help + other.help,
            max(self.help_reach, other.help_reach),
            self.energy + other.energy,
        )


class _Team(NamedTuple):
    tags: tuple[str, ...] = ()
    """One for each stack, in order."""
    abilities: tuple[str, ...] = ()

    def plus(self, other: "_Team") -> "_Team":
        return _Team(tuple(sorted(self.tags + other.tags)), self.abilities + other.abilities)


class Assayer:
    """Remembers its trials. Each depends only on the tables, so their order cannot matter."""

    def __init__(self, config: Config) -> None:
        self.config, self.usual_rate = config, proving_ground.usual_rate(config)
        self.usual_damage = proving_ground.usual_damage(config)
        self._muzzle = proving_ground.usual_muzzle(config).key
        self._play = lru_cache(maxsize=8192)(proving_ground.ProvingGround(config).play)
        self.merit = lru_cache(maxsize=8192)(self._merit)
        self._teams = lru_cache(maxsize=8192)(self._split)
        self._merit_of_team = lru_cache(maxsize=8192)(self._assay)
        self._are_linked = lru_cache(maxsize=8192)(self._find_link)
        self._mentions = cache(self._find_mentions)

    def _merit(self, muzzle: str, tags: tuple[str, ...], abilities: tuple[str, ...]) -> Merit:
        """Without their fixed changes to a tower's own numbers, which its `Stats` already have."""
        merits = (self._merit_of_team(muzzle, team) for team in self._teams(tags, abilities))
        return reduce(Merit.plus, merits, Merit())

    def _split(self, tags: tuple[str, ...], abilities: tuple[str, ...]) -> list[_Team]:
        """Each tag starts in a team of its own, and all the other abilities in one."""
        members = [_Team((tag,)) for tag in sorted(set(tags))]
        own = tuple(name for name in abilities if self._mentions(_Team((), (name,))))
        groups: list[list[_Team]] = []
        for member in filter(self._mentions, [*members, _Team((), own)]):
            linked = [g for g in groups if any(self._are_linked(each, member) for each in g)]
            groups = [*(g for g in groups if g not in linked), [*chain(*linked), member]]
        teams = (reduce(_Team.plus, group) for group in groups)
        return [t._replace(tags=tuple(sorted(g for g in tags if g in t.tags))) for t in teams]

    def _find_mentions(self, team: _Team) -> frozenset[str]:
        """The abilities and statuses in its rows. None, if `Stats` has all that they do."""
        abilities = tower_abilities(self.config, *team)
        if _is_on_paper(abilities):
            return frozenset()
        rows = [held.row.model_dump(include={"when", "only_if", "do"}) for held in abilities.held]
        named = (t for t in _texts_in(rows) if t in self.config.ability or t in self.config.status)
        return frozenset([*named, *(held.row.key for held in abilities.held)])

    def _find_link(self, one: _Team, other: _Team) -> bool:
        """They name the same thing; or one does nothing alone, but adds to the other."""
        if self._mentions(one) & self._mentions(other):
            return True
        plain = self._show(_Team())
        for idle, partner in ((one, other), (other, one)):
            if self._show(idle) == plain:
                return _differ(self._show(one.plus(other)), self._show(partner))
        return False

    def _assay(self, muzzle: str, team: _Team) -> Merit:
        plain, armed = self._play(Trial(muzzle)), self._play(Trial(muzzle, *team))
        expected = plain.damage * (armed.on_paper / max(plain.on_paper, _TRIFLE))
        expected *= armed.caught / plain.caught  # a crowd that it has bunched counts as hindrance
        gain, help = (armed.damage - expected) / max(expected, _TRIFLE), _help(armed, plain)
        merit = Merit(
            hindrance=armed.seconds_lost - plain.seconds_lost,
            help=help,
            help_reach=self._help_reach(muzzle, team) if help else 0.0,
            energy=armed.energy - plain.energy,
        )
        element, is_steady = self._nature(team) if gain > 0 else (None, False)
        if element or is_steady:
            return merit._replace(extras=(Extra(gain, element, is_steady),))
        return merit._replace(multiplier=1 + gain)

    def _nature(self, team: _Team) -> tuple[Element | None, bool]:
        """The element of its damage, and whether that is steady, by its first member with any."""
        members = [*(_Team((tag,)) for tag in team.tags), _Team((), team.abilities)]
        for member in members:
            trial = Trial(self._muzzle, *member)
            if dealt := self._play(trial).by_abilities:
                others = (each for each in Element if each is not Element.PHYSICAL)
                left = ((e, self._play(trial._replace(immunity=e)).by_abilities) for e in others)
                element = next((each for each, damage in left if damage < dealt / 2), None)
                return element, self._play(trial._replace(haste=2)).by_abilities < dealt * _KEEPS_UP
        return None, False

    def _help_reach(self, muzzle: str, team: _Team) -> float:
        reach = 0.0
        for cell in NEIGHBOURS:
            armed, plain = Trial(muzzle, *team, neighbour=cell), Trial(muzzle, neighbour=cell)
            if not _help(self._play(armed), self._play(plain)):
                break
            reach = distance_to(cell)
        return reach

    def _show(self, team: _Team) -> Showing:
        return self._play(Trial(self._muzzle, *team))


def _is_on_paper(abilities: TowerAbilities) -> bool:
    return len(abilities.changes) == sum(len(held.row.do) for held in abilities.held)


def _texts_in(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list | tuple):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _texts_in(each)


def _help(armed: Showing, plain: Showing) -> float:
    share = (armed.neighbours_damage + _TRIFLE) / (plain.neighbours_damage + _TRIFLE) - 1
    return share if abs(share) > _NOTICED_HELP else 0.0


def _differ(one: Showing, other: Showing) -> bool:
    return (
        abs(one.damage - other.damage) > other.damage * _NOTICED
        or abs(one.seconds_lost - other.seconds_lost) > _NOTICED
        or abs(one.energy - other.energy) > abs(other.energy) * _NOTICED
        or bool(_help(one, other))
    )


_ASSAYERS = deque[Assayer](maxlen=4)


@lru_cache(maxsize=4)
def assayer_of(config: Config) -> Assayer:
    """Tables that differ in nothing that a trial uses share one, as those of a tuning do."""
    used = proving_ground.sources(config)
    for assayer in _ASSAYERS:
        if proving_ground.sources(assayer.config) == used:
            return assayer
    _ASSAYERS.append(Assayer(config))
    return _ASSAYERS[-1]
