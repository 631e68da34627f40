"""What Sweep's tables hold that no delve comes to."""

from collections.abc import Iterator
from itertools import product

from config.engine.checking.checks import names_in
from config.engine.diagnostics import Category
from config.engine.phrases import shown, way_out
from config.engine.review import Finding, unnamed_rows, unused_rows
from config.engine.schema.progress import Place
from config.schemas import Config
from config.schemas.run.features import Feature
from config.schemas.sweep.board import BoardGenRow, VariationRow
from config.schemas.sweep.enemy import Rank
from config.schemas.sweep.settlement import AMBUSH, WEAKEN
from systems.run.review import keys_at, levels_without_rows, places_of, rows_never_reached
from systems.sweep.abilities.actions.apply import Apply
from systems.sweep.combat.roster import RANKS, contenders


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
    for table in ("board_gen", "difficulty"):
        yield from rows_never_reached(config, table, places, "a delve")
    yield from _variations(config, places)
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


def _delves(config: Config) -> Iterator[tuple[Place, Rank]]:
    """The place in Sweep's tables, and the rank, of each that some mode can have."""
    for mode, (kind, rank) in product(config.modes.values(), RANKS.items()):
        for place in places_of(mode, kind.__eq__):
            if mode.allows(Feature.DELVING):
                trip = config.delve.locate(*place)[0]
                yield (trip.sweep_level, trip.sweep_depth), rank
            else:
                yield place, rank


def _variations(config: Config, places: set[Place]) -> Iterator[Finding]:
    boards = {(place[0], config.board_gen.locate(*place)[0].key) for place in places}
    foggy = [
        (n, config.board_gen[key]) for n, key in boards if config.board_gen[key].fog_region_count
    ]
    biomes = dict.fromkeys(tag for row in config.board_gen.values() for tag in row.board_biome)
    for row in config.variation.values():
        if strays := [(n, tag) for n, tag in enumerate(row.biome_tag) if tag not in biomes]:
            for index, tag in strays:
                message = f"no board has the biome {shown(tag)}; {way_out(tag, biomes)}"
                yield Finding(Category.UNREACHABLE, "variation", row, ("biome_tag", index), message)
        elif foggy and not any(row.suits(*each) for each in foggy):
            yield _never_suits(row, foggy)
    yield from _fog_without_variation(config, foggy)


def _never_suits(row: VariationRow, foggy: list[tuple[int, BoardGenRow]]) -> Finding:
    if row.unlock_level > (last := max(level for level, _ in foggy)):
        message = f"no mode has a board with fog after level {last}; lower unlock_level"
        return Finding(Category.UNREACHABLE, "variation", row, ("unlock_level",), message)
    message = (
        f"no board of these biomes has fog on level {row.unlock_level} or later; "
        "name another biome, or give such a board fog_region_count"
    )
    return Finding(Category.UNREACHABLE, "variation", row, ("biome_tag",), message)


def _fog_without_variation(
    config: Config, foggy: list[tuple[int, BoardGenRow]]
) -> Iterator[Finding]:
    """If no board at all gets one, the variations have been blamed already."""
    variations = config.variation.values()
    served = {board.key for n, board in foggy if any(each.suits(n, board) for each in variations)}
    for _, board in foggy:
        if served and board.key not in served:
            message = (
                "no variation suits this board, so it never has fog; "
                "change an unlock_level or a biome_tag, or take the fog off"
            )
            yield Finding(Category.IGNORED, "board_gen", board, ("fog_region_count",), message)


def _aids_and_statuses(config: Config) -> Iterator[Finding]:
    if aids := {name for row in config.variation.values() for name in row.counter_item_ids}:
        message = "the hero is never given this; add it to a variation's counter_item_ids"
        yield from unused_rows(config, "aux_item", aids, message)
    statuses = {AMBUSH, WEAKEN, *(row.effect_id for row in config.reward.values())}
    actions = (action for row in config.sweep_ability.values() for action in row.do)
    statuses |= {action.status for action in actions if isinstance(action, Apply)}
    message = "nothing applies this status; name it as a reward's effect_id, or in an ability"
    yield from unused_rows(config, "status_effect", statuses, message)
