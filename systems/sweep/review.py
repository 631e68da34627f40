"""For `config check`: the rows and fields of Sweep's tables that no delve can ever use."""

from collections.abc import Iterator
from itertools import product

from config.engine.checking.checks import names_in
from config.engine.diagnostics import Category
from config.engine.review import Finding, unnamed_rows, unused_rows
from config.engine.schema.progress import Place
from config.schemas import Config
from config.schemas.run.features import Feature
from config.schemas.sweep.enemy import Beat, EnemyKind, Rank
from config.schemas.sweep.settlement import AMBUSH, WEAKEN
from systems.run.review import keys_at, levels_without_rows, places_of, rows_never_reached
from systems.sweep.abilities.actions.apply import Apply
from systems.sweep.combat.roster import RANKS, contenders
from systems.sweep.variations.review import review_variations

_TRICK_FIELDS = {
    Beat.GUARD: "guard_shield",
    Beat.BOOST: "boost_attack",
    Beat.HINDER: "hinder_points",
    Beat.SUMMON: "summons",
}


def review(config: Config) -> Iterator[Finding]:
    places: set[Place] = set()
    side_trips: set[Place] = set()
    for mode in config.modes.values():
        if delves := places_of(mode, lambda kind: kind.is_delve):
            is_side_trip = mode.allows(Feature.DELVING)
            (side_trips if is_side_trip else places).update(delves)
            yield from levels_without_rows(config, "delve" if is_side_trip else "enemy", mode)
    if side_trips:
        yield from rows_never_reached(config, "delve", side_trips, "a delve")
    trips = (config.delve[key] for key in keys_at(config.delve, side_trips))
    places.update((row.sweep_level, row.sweep_depth) for row in trips)
    yield from _enemies(config)
    yield from _idle_trick_fields(config)
    for table in ("board_gen", "difficulty"):
        yield from rows_never_reached(config, table, places, "a delve")
    yield from review_variations(config, places)
    yield from _aids_and_statuses(config)
    message = "nothing holds this ability; add it to those of an enemy, a reward or a relic"
    yield from unnamed_rows(config, "sweep_ability", message)


def _enemies(config: Config) -> Iterator[Finding]:
    met = {row.key for place, rank in _delves(config) for row in contenders(config, place, rank)}
    message = (
        "no mode has a delve that would get this row; "
        "move it to such a place, or give a mode one in modes.toml"
    )
    for row in config.enemy.values():
        if row.weight and row.key not in met:
            yield Finding(Category.UNUSED, "enemy", row, ("node_depth",), message)
    met |= names_in(config, ("enemy", "bestiary", "sweep_ability"), "bestiary")
    met |= {key for key, row in config.bestiary.items() if not row.weight}
    message = (
        "no delve has this enemy; change its levels or rank, or make it an escort or a summons"
    )
    yield from unused_rows(config, "bestiary", met, message)


def _idle_trick_fields(config: Config) -> Iterator[Finding]:
    """Warn of an enemy that has changed a trick's field, but never plays that trick."""
    for table, (beat, field) in product(("enemy", "bestiary"), _TRICK_FIELDS.items()):
        for row in getattr(config, table).values():
            is_set = getattr(row, field) != EnemyKind.model_fields[field].default
            if is_set and beat not in row.pattern:
                message = f'only a {beat} beat uses {field}; add "{beat}" to pattern, or remove it'
                yield Finding(Category.IGNORED, table, row, (field,), message)


def _delves(config: Config) -> Iterator[tuple[Place, Rank]]:
    """The place in Sweep's tables, and the rank, of each delve that some mode can have."""
    for mode, (kind, rank) in product(config.modes.values(), RANKS.items()):
        for place in places_of(mode, kind.__eq__):
            if mode.allows(Feature.DELVING):
                trip = config.delve.locate(*place)[0]
                yield (trip.sweep_level, trip.sweep_depth), rank
            else:
                yield place, rank


def _aids_and_statuses(config: Config) -> Iterator[Finding]:
    if aids := {name for row in config.variation.values() for name in row.counter_item_ids}:
        message = "the hero is never given this; add it to a variation's counter_item_ids"
        yield from unused_rows(config, "aux_item", aids, message)
    statuses = {AMBUSH, WEAKEN, *(row.effect_id for row in config.reward.values())}
    actions = (action for row in config.sweep_ability.values() for action in row.do)
    statuses |= {action.status for action in actions if isinstance(action, Apply)}
    message = "nothing applies this status; name it as a reward's effect_id, or in an ability"
    yield from unused_rows(config, "status_effect", statuses, message)
