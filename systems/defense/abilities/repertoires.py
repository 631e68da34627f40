"""The abilities of each kind of holder in the battle that is being fought."""

from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from components.run.inventory import Assembly, Satchel, Sortie
from config.schemas import Config
from config.schemas.run.abilities import Role, with_brought
from config.schemas.run.features import Feature
from ecs.world import World
from systems.defense.abilities.held import Held, held_by, innate_statuses, lent_to
from systems.defense.plans import Plan, battle_plan
from systems.defense.towers.stats import forms_of, stats_of
from systems.holdings import names_held
from systems.setting import is_on

_CACHED = 1024


class Entry(NamedTuple):
    """One place in a repertoire."""

    held: Held | None
    """None stands for a tower's plain hits."""
    acts: bool = True
    phase: int = 0


Repertoire = tuple[Entry, ...]


class Repertoires(NamedTuple):
    battle: Repertoire
    enemies: list[Repertoire]
    """One for each kind of enemy. It is empty for a kind that cannot appear in this battle."""
    items: list[Repertoire]
    towers: list[Repertoire]
    """One for each slot and form."""
    kinds: list[str]
    """The kinds of enemy that can appear in this battle."""


def repertoires_of(world: World, config: Config) -> Repertoires:
    sortie, plan = world.single(Sortie), battle_plan(world, config)
    lent = plan.abilities + names_held(world, config, "battle_abilities")
    battle = tuple(map(Entry, lent_to(config, Role.BATTLE, lent)))
    # Every item, and not only those in the satchel, so that using one changes no skill's number.
    has_items = is_on(world, config, Feature.ITEMS) or world.single(Satchel).items
    items = [
        tuple(map(Entry, held_by(config, Role.ITEM, row.abilities) if has_items else ()))
        for row in config.item.values()
    ]
    towers = [each for tower in sortie.towers for each in _of_tower(config, tower, lent)]
    enemies = _of_enemies(config, plan, lent, [battle, *items, *towers])
    by_kind = [enemies.get(name, ()) for name in config.defense_enemy]
    return Repertoires(battle, by_kind, items, towers, [*enemies])


def _of_enemies(
    config: Config, plan: Plan, lent: tuple[str, ...], others: list[Repertoire]
) -> dict[str, Repertoire]:
    names = [*dict.fromkeys(squad.enemy for wave in plan.waves for squad in wave.squads)]
    names += [name for repertoire in others for name in _summoned_by(repertoire)]
    found: dict[str, Repertoire] = {}
    for name in names:
        if name not in found:
            found[name] = _of_enemy(config, name, lent)
            names += _summoned_by(found[name])
    return found


@lru_cache(maxsize=_CACHED)
def _summoned_by(repertoire: Repertoire) -> list[str]:
    return [name for each in repertoire if each.held for name in _broods_of(each.held)]


@lru_cache(maxsize=_CACHED)
def _broods_of(held: Held) -> list[str]:
    return [name for name, _ in held.row.broods]


@lru_cache(maxsize=_CACHED)
def _of_enemy(config: Config, name: str, lent: tuple[str, ...]) -> Repertoire:
    row = config.defense_enemy[name]
    own = held_by(config, Role.ENEMY, row.abilities)
    innate = dict(innate_statuses(config, own))
    entries = [
        Entry(each) for each in own + lent_to(config, Role.ENEMY, lent) if each not in innate
    ]
    for number, phase in enumerate(row.phases, start=1):
        entries += [
            Entry(each, True, number) for each in held_by(config, Role.ENEMY, phase.abilities)
        ]
    return tuple(entries)


@lru_cache(maxsize=_CACHED)
def _of_tower(config: Config, tower: Assembly, lent: tuple[str, ...]) -> list[Repertoire]:
    """A tower's repertoire in each form.

    A skill has the same place in all of them, since a tower keeps its ledger rows and counts when
    it is upgraded.
    """
    forms = _in_their_places(config, tower)
    borrowed, repertoires = tuple(map(Entry, lent_to(config, Role.TOWER, lent))), []
    places = [each for each in zip_longest(*forms) if any(each)]
    for form in range(len(forms)):
        own = (Entry(each[form] or next(filter(None, each)), bool(each[form])) for each in places)
        repertoires.append((Entry(None, acts=False), *own, *borrowed))
    return repertoires


def _in_their_places(config: Config, tower: Assembly) -> list[tuple[Held | None, ...]]:
    """The abilities that act in each form.

    Each fork's come last, after a gap for earlier forks'.
    """
    forms, room = [], 0
    for form in forms_of(config):
        stats = stats_of(config, tower, *form)
        acting = stats.abilities.acting
        of_fork = len(with_brought(config, stats.fork.abilities)) if stats.fork else 0
        shared = len(acting) - of_fork
        forms.append((*acting[:shared], *[None] * room, *acting[shared:]))
        room += of_fork
    return forms
