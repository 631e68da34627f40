"""What a tower's abilities are worth, as trials show it. No ability is known by name.

There are far too many sets of abilities to try each. So a tower's tags are split into teams, whose
members work on one another, and so are its other abilities, such as those of its fork and of the
run's relics. Each team is tried once with each muzzle, and their merits are put together. A team of
abilities is tried beside the one tag that helps it most, and is credited with what it adds to that.
"""

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache, reduce
from itertools import chain
from typing import NamedTuple

from components.amounts import Cell
from config.schemas import Config
from config.schemas.run.abilities import Element
from headless.defense.bots import trial_tables
from headless.defense.bots.logbook import Logbook, logbook_name
from headless.defense.bots.proving_ground import (
    NEIGHBOURS,
    Showing,
    Trial,
    distance_to,
)
from systems.defense.abilities.held import Held, tower_abilities
from systems.defense.vocabulary.actions.change import Change, is_own_and_fixed
from systems.defense.vocabulary.conditions.tower import Level

_NOTICED = 0.1
"""A smaller change, as a share, may be only the luck of a trial."""
_NOTICED_HELP = 0.05
_KEEPS_UP = 1.4
"""Damage that rises by less when the tower fires twice as fast does not follow its fire rate."""
_UNLIKE_HITS = [each for each in Element if each is not Element.PHYSICAL]
"""The elements that the hits of a tower on trial do not have."""
_TRIFLE = 1e-9


class Extra(NamedTuple):
    """Damage that is unlike the tower's hits."""

    share: float
    """Its size as a share of the hits' damage, at the usual fire rate."""
    element: Element | None
    """None stands for the tower's own element."""
    is_steady: bool
    """Whether firing faster adds none."""


class Merit(NamedTuple):
    """What abilities add to a tower that always has something to shoot."""

    multiplier: float = 1.0
    """What the damage of its hits is multiplied by."""
    extras: tuple[Extra, ...] = ()
    hindrance: float = 0.0
    """The seconds that enemies lose in a second."""
    help: float = 0.0
    """The share that it adds to the damage of a tower beside it."""
    help_reach: float = 0.0
    """The square of the distance up to which it does, in cells."""
    energy: float = 0.0
    """The energy that it earns in a second."""

    @property
    def damage(self) -> float:
        """All that the tower deals, as a multiple of its plain hits."""
        return self.multiplier + math.fsum(each.share for each in self.extras)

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
    level: int = 0

    def plus(self, other: "_Team") -> "_Team":
        tags, level = tuple(sorted(self.tags + other.tags)), max(self.level, other.level)
        return _Team(tags, self.abilities + other.abilities, level)

    def trial(self, muzzle: str) -> Trial:
        return Trial(muzzle, self.tags, self.abilities, level=self.level)


class Assayer:
    """Remembers its trials. Each depends only on the tables, so their order cannot matter."""

    def __init__(self, config: Config, play: Callable[[Trial], Showing]) -> None:
        self.config, self.usual_rate = config, trial_tables.usual_rate(config)
        self.usual_damage = trial_tables.usual_damage(config)
        self.usual_muzzle = trial_tables.usual_muzzle(config).key
        remembered = lru_cache(maxsize=8192)
        self._play = remembered(play)
        self.merit = remembered(self._merit)
        self._merit_of_tags = remembered(self._add_up_tags)
        self._tag_teams = remembered(self._split_tags)
        self._ability_teams = remembered(self._split_abilities)
        self._asks_level = remembered(self._find_level)
        self._partnered = remembered(self._with_best_tag)
        self._merit_of_team = remembered(self._assay)
        self._are_linked = remembered(self._find_link)
        self._mentions = cache(self._find_mentions)

    def _merit(
        self, muzzle: str, tags: tuple[str, ...], abilities: tuple[str, ...], level: int = 0
    ) -> Merit:
        """The merit of some tags and abilities, apart from the fixed changes that `Stats` has."""
        merit, kinds = self._merit_of_tags(muzzle, tags), frozenset(tags)
        for team in self._ability_teams(abilities):
            at_level = team._replace(level=level) if self._asks_level(team) else team
            merit = merit.plus(self._merit_of_team(muzzle, self._partnered(at_level, kinds)))
        return merit

    def _add_up_tags(self, muzzle: str, tags: tuple[str, ...]) -> Merit:
        merit, stacks = Merit(), sorted(tags)
        for members in self._tag_teams(frozenset(tags)):
            team = _Team(tuple(filter(members.tags.__contains__, stacks)))
            merit = merit.plus(self._merit_of_team(muzzle, team))
        return merit

    def _split_tags(self, tags: frozenset[str]) -> list[_Team]:
        return _joined(filter(self._mentions, _each_alone(tags)), self._are_linked)

    def _split_abilities(self, abilities: tuple[str, ...]) -> list[_Team]:
        members = filter(self._mentions, (_Team((), (name,)) for name in sorted(abilities)))
        return _joined(members, self._name_the_same)

    def _find_level(self, team: _Team) -> bool:
        """Whether it asks about its tower's level. Only then is it tried at each."""
        return any(isinstance(e, Level) for held in self._held(team) for e in held.row.only_if)

    def _with_best_tag(self, team: _Team, tags: frozenset[str]) -> _Team:
        helpers = [each for each in _each_alone(tags) if self._are_linked(each, team)]

        def gain(helper: _Team) -> float:
            return self._show(team.plus(helper)).damage - self._show(helper).damage

        if len(helpers) > 1:
            return team.plus(max(helpers, key=gain))
        return team.plus(helpers[0]) if helpers else team

    def _find_mentions(self, team: _Team) -> frozenset[str]:
        """The abilities, statuses and tags in its rows. None, if `Stats` has all that they do."""
        config, held = self.config, self._held(team)
        if all(_is_on_paper(config, each) for each in held):
            return frozenset()
        tables = config.ability, config.status, config.tag
        named = (t for t in _texts_in(self._rows(team)) if any(t in table for table in tables))
        return frozenset([*named, *team.tags, *(each.row.key for each in held)])

    def _name_the_same(self, one: _Team, other: _Team) -> bool:
        return not self._mentions(one).isdisjoint(self._mentions(other))

    def _find_link(self, one: _Team, other: _Team) -> bool:
        """They name the same thing; or one does nothing alone, but adds to the other."""
        if self._name_the_same(one, other):
            return True
        plain = self._show(_Team())
        for idle, partner in ((one, other), (other, one)):
            if self._show(idle) == plain and _differ(
                self._show(one.plus(other)), self._show(partner)
            ):
                return True
        return False

    def _assay(self, muzzle: str, team: _Team) -> Merit:
        """Compares with the same tower without the team's abilities, or else without its tags."""
        control = _Team(team.tags) if team.abilities else _Team()
        plain, armed = self._play(control.trial(muzzle)), self._play(team.trial(muzzle))
        scale = armed.on_paper / max(plain.on_paper, _TRIFLE)
        scale *= armed.caught / plain.caught  # a crowd that it has bunched counts as hindrance
        own = self._merit_of_team(muzzle, control) if control.tags else Merit()
        hits = plain.damage * scale / own.damage
        gain, help = (armed.damage - plain.damage * scale) / max(hits, _TRIFLE), _help(armed, plain)
        merit = Merit(
            hindrance=armed.seconds_lost - plain.seconds_lost,
            help=help,
            help_reach=self._help_reach(team, control) if help else 0.0,
            energy=armed.energy - plain.energy,
        )
        element, is_steady = self._nature(team) if gain > 0 else (None, False)
        if element or is_steady:
            return merit._replace(extras=(Extra(gain, element, is_steady),))
        return merit._replace(multiplier=max(1 + gain / own.multiplier, _TRIFLE))

    def _nature(self, team: _Team) -> tuple[Element | None, bool]:
        """The element of its damage, and whether that is steady, by its first member with any."""
        members = [team._replace(tags=())] if team.abilities else [_Team((t,)) for t in team.tags]
        for member in members:
            trial = member.trial(self.usual_muzzle)
            if dealt := self._play(trial).by_abilities:
                named = (each for each in _UNLIKE_HITS if each in self._elements(member))
                left = ((e, self._play(trial._replace(immunity=e)).by_abilities) for e in named)
                element = next((each for each, damage in left if damage < dealt / 2), None)
                return element, self._play(trial._replace(haste=2)).by_abilities < dealt * _KEEPS_UP
        return None, False

    def _elements(self, team: _Team) -> set[str | None]:
        """Among these are all that its rows name, and those of the statuses that they name."""
        texts, statuses = set(_texts_in(self._rows(team))), self.config.status
        return {*texts, *(statuses[name].element for name in texts if name in statuses)}

    def _help_reach(self, team: _Team, control: _Team) -> float:
        """Help is taken to end at some distance, which is found by halving."""

        def is_too_far(cell: Cell) -> bool:
            trials = (each.trial(self.usual_muzzle) for each in (team, control))
            armed, plain = (self._play(each._replace(neighbour=cell)) for each in trials)
            return not _help(armed, plain)

        return distance_to(NEIGHBOURS[bisect_left(NEIGHBOURS, True, lo=1, key=is_too_far) - 1])

    def _held(self, team: _Team) -> tuple[Held, ...]:
        return tower_abilities(self.config, team.tags, team.abilities).held

    def _rows(self, team: _Team) -> list[object]:
        return [each.row.model_dump(include={"when", "only_if", "do"}) for each in self._held(team)]

    def _show(self, team: _Team) -> Showing:
        return self._play(team.trial(self.usual_muzzle))


def _each_alone(tags: frozenset[str]) -> list[_Team]:
    return [_Team((tag,)) for tag in sorted(tags)]


def _joined(members: Iterable[_Team], are_linked: Callable[[_Team, _Team], bool]) -> list[_Team]:
    """Teams, in which each member is linked to some other."""
    groups: list[list[_Team]] = []
    for member in members:
        linked = [group for group in groups if any(are_linked(each, member) for each in group)]
        groups = [*(group for group in groups if group not in linked), [*chain(*linked), member]]
    return [reduce(_Team.plus, group) for group in groups]


def _is_on_paper(config: Config, held: Held) -> bool:
    """Whether all that it does is to change its tower's own numbers."""
    are_changes = all(isinstance(each, Change) for each in held.row.do)
    return are_changes and is_own_and_fixed(held.setting(config))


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


_ASSAYERS = deque[tuple[str, Assayer]](maxlen=4)


@lru_cache(maxsize=4)
def assayer_of(config: Config) -> Assayer:
    """Tables that differ in nothing that a trial uses share one, as those of a tuning do."""
    name = logbook_name(config)
    if name not in dict(_ASSAYERS):
        _ASSAYERS.append((name, Assayer(config, Logbook(config, name).play)))
    return dict(_ASSAYERS)[name]
