"""Finds rows of the run's tables that no mode uses. Each game's review shares its helpers."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from config.engine.checking.checks import names_in
from config.engine.diagnostics import Category
from config.engine.phrases import shown, way_out
from config.engine.review import Finding, unnamed_rows, unused_rows
from config.engine.schema.progress import Place, ProgressTable
from config.engine.schema.table import file_of
from config.schemas import Config, Mode
from config.schemas.run.features import Feature
from config.schemas.run.modes import NodeKind
from config.schemas.run.parts import Slot, kinds_of
from systems.run.events import possible_events


def places_of(mode: Mode, counts: Callable[[NodeKind], object]) -> list[Place]:
    """The places at which a mode can have a node of a kind that `counts`, in order."""
    depths = sorted(mode.depths_of(counts))
    return [(level, depth) for level in range(1, mode.levels + 1) for depth in depths]


def keys_at(table: ProgressTable[Any], places: Iterable[Place]) -> list[Place]:
    """The keys of the rows that these places get, each only once."""
    return list(dict.fromkeys(table.locate(*place)[0].key for place in places))


def rows_never_reached(
    config: Config, table: str, places: Iterable[Place], node: str
) -> Iterator[Finding]:
    rows = getattr(config, table)
    reached = set(keys_at(rows, places))
    for key, row in rows.items():
        if key not in reached:
            message = (
                f"no mode has {node} that would get this row; "
                "move it to such a place, or give a mode one in modes.toml"
            )
            yield Finding(Category.UNUSED, table, row, ("node_depth",), message)


def levels_without_rows(config: Config, table: str, mode: Mode) -> Iterator[Finding]:
    last = max(level for level, _ in getattr(config, table))
    if mode.levels > last:
        message = (
            f"{file_of(table)} has no rows for level {last + 1}, which would only repeat level "
            f"{last}; add some, or lower levels"
        )
        yield Finding(Category.IGNORED, "modes", mode, ("levels",), message)


def review_run(config: Config) -> Iterator[Finding]:
    modes = list(config.modes.values())
    if themes := {theme for mode in modes for theme in mode.themes}:
        yield from unused_rows(config, "theme", themes, "no mode has this land; add it to themes")
    if any(mode.has_battles for mode in modes):
        sets = names_in(config, ("modes", "kit"), "defense_tower")
        message = "no mode starts with this set; add it to a mode's towers or spares"
        yield from unused_rows(config, "defense_tower", sets, message)
        everywhere = (place for mode in modes for place in places_of(mode, lambda kind: True))
        yield from rows_never_reached(config, "loot", everywhere, "a node")
        yield from _tags(config)
        message = "no muzzle has this fork; add it to a muzzle's forks"
        yield from unnamed_rows(config, "defense_fork", message)
    yield from _events(config)
    message = "nothing holds this ability; add it to the abilities of a mode or a relic"
    yield from unnamed_rows(config, "run_ability", message)
    yield from _holdings(config)
    for mode in modes:
        yield from _idle_fields(mode)


def _holdings(config: Config) -> Iterator[Finding]:
    yield from unnamed_rows(config, "kit", "no mode has this kit; add it to a mode's kits")
    yield from unnamed_rows(config, "ladder", "no mode has this step; add it to a mode's ladder")
    pools = {pool for mode in config.modes.values() for pool in mode.relic_pools}
    met = {name for name, relic in config.relic.items() if relic.pool in pools}
    met |= names_in(config, ("kit", "event"), "relic")
    for relic in config.relic.values():
        if relic.pool and relic.pool not in pools:
            met.add(relic.key)
            advice = way_out(relic.pool, sorted(pools)) if pools else "add it to relic_pools"
            message = f"no mode has the pool {shown(relic.pool)}; {advice}"
            yield Finding(Category.UNUSED, "relic", relic, ("pool",), message)
    message = "no run can get this relic; give it a pool that a mode has, or give it to a kit"
    yield from unused_rows(config, "relic", met, message)


def _idle_fields(mode: Mode) -> Iterator[Finding]:
    for field in ("towers", "spares"):
        if getattr(mode, field) and not mode.has_battles:
            message = f"this mode has no battle for its {field}; add one, or remove {field}"
            yield Finding(Category.IGNORED, "modes", mode, (field,), message)


def _events(config: Config) -> Iterator[Finding]:
    """Find events and options that cannot happen. A weight of 0 is deliberate, so it passes."""
    hosts = [m for m in config.modes.values() if {NodeKind.EVENT, NodeKind.CAMP} & set(m.kinds)]
    possible = {
        row.key
        for mode in hosts
        for kind in {NodeKind.EVENT, NodeKind.CAMP} & set(mode.kinds)
        for row in possible_events(config, mode, kind)
    }
    for row in config.event.values():
        if hosts and row.weight and row.key not in possible:
            node = "a camp" if row.at_camp else "an event"
            lack = f"both {node} and the feature {row.needs}" if row.needs else node
            if not any(row.pool in mode.event_pools for mode in hosts):
                lack = f"both {node} and {row.pool} in its event_pools"
            message = f"this never happens, since no mode has {lack}; change that in modes.toml"
            yield Finding(Category.UNUSED, "event", row, ("event_id",), message)
        for index, option in enumerate(row.options):
            if (tag := option.requires.tag) and not config.tag[tag].enabled:
                message = f"no tower can have {tag}, which is not enabled; enable it, or ask less"
                path = ("options", index, "requires", "tag")
                yield Finding(Category.UNREACHABLE, "event", row, path, message)


def _tags(config: Config) -> Iterator[Finding]:
    """Find tags that have a weight, but that no part can roll or has from the start."""
    kinds = (row for slot in Slot for row in kinds_of(config, slot).values())
    given = {tag for row in kinds for tag in row.innate_tags}
    given |= {tag for row in config.defense_tower.values() for s in Slot for tag in row.part(s)[1]}
    features: set[Feature] = {each for mode in config.modes.values() for each in mode.features}
    best = max((key for key, budget in config.rarity_tag_budget.items() if budget.most), default=0)
    for name, tag in config.tag.items():
        if name in given or not (tag.enabled and tag.weight):
            continue
        if tag.needs and tag.needs not in features:
            message = f"no mode has the feature {tag.needs}, so no part rolls it; add it to a mode"
            yield Finding(Category.UNUSED, "tag", tag, ("needs",), message)
        elif tag.least_quality > best > 0:
            message = (
                f"no part above quality {best} rolls any tag; "
                f"lower least_quality, or raise most in {file_of('rarity_tag_budget')}"
            )
            yield Finding(Category.UNREACHABLE, "tag", tag, ("least_quality",), message)
