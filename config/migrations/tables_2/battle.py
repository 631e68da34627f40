"""Version 1 had a field for each thing that an enemy, an item, an accessory or a land could do.

Each edit here takes those fields out of a table, and gives the rows of ability.toml that say the
same. A value that makes no sense is passed on as it is, for the checks to report.
"""

import hashlib
from collections.abc import Callable, Iterator
from typing import Any

from config.engine.schema.fields import LONGEST_NAME
from config.engine.versions import Document, Moved

Row = dict[str, Any]
Made = Iterator[tuple[Any, str, Row]]
"""For each ability: the row or phase that will hold it, the end of its name, and its fields.

An ability with no fields is a row that ability.toml already has.
"""


def _converting(key: str, convert: Callable[[Any], Made]) -> Callable[[Document], Moved]:
    def edit(document: Document) -> Moved:
        made = []
        for row in document["rows"]:
            for holder, ending, fields in convert(row) if key in row else ():
                name = _name(str(row[key]).strip(), ending) if fields else ending
                holder["abilities"] = [*holder.get("abilities", ()), name]
                made += [{"ability_id": name} | fields] if fields else []
        return {"ability": made}

    return edit


def _name(holder: str, ending: str) -> str:
    if len(name := f"{holder}_{ending}") <= LONGEST_NAME:
        return name
    return f"{name[: LONGEST_NAME - 7]}_{hashlib.sha256(name.encode()).hexdigest()[:6]}"


def _ability(icon: str, when: str | Row, do: Row, **more: Any) -> Row:
    event = {"event": when} if isinstance(when, str) else when
    return {"icon": icon, "when": event, **more, "do": [do]}


def _scaled(value: Any, times: float, plus: float = 0) -> Any:
    return round(value * times + plus, 12) if type(value) in (int, float) else value


def _summon(fields: Any) -> Row:
    return {"action": "summon"} | (fields if isinstance(fields, dict) else {"enemy": fields})


def _enemy(row: Any) -> Made:
    if (heals := row.pop("heals", None)) is not None:
        given = heals if isinstance(heals, dict) else {"share": heals}
        to = {"who": "wounded", "within_cells": given.pop("radius_cells", "radius_cells")}
        if given != {"share": 0}:
            heal = {"action": "heal", **given, "of": "own_full_health"}
            yield row, "heals", _ability("cross", "pulse", heal, to=to)
    if (splits := row.pop("splits", None)) is not None:
        yield row, "splits", _ability("shards", "death", _summon(splits))
    for trait in ("flies", "steadfast"):
        if isinstance(row.get(trait), bool) and row.pop(trait, None):
            yield row, trait, {}
    if (haste := row.pop("lava_speed_multiplier", None)) not in (None, 1):
        change = {"action": "change", "stat": "speed", "percent": _scaled(haste, 100, -100)}
        yield row, "on_lava", _ability("chevrons", "always", change, only_if=[{"on": "lava"}])
    for number, phase in enumerate(row.get("phases", ()), start=1):
        if (summons := phase.pop("summons", None)) is not None:
            yield phase, f"phase_{number}", _ability("shards", "phase_begins", _summon(summons))


def _item(row: Any) -> Made:
    everyone = {"who": "all"}
    if amount := row.pop("base_health", None):
        heal = {"action": "heal", "amount": amount}
        yield row, "repair", _ability("cross", "used", heal, to={"who": "base"})
    if amount := row.pop("energy", None):
        yield row, "energy", _ability("bolt", "used", {"action": "energy", "amount": amount})
    if percent := row.pop("damage_percent", None):
        damage = {"action": "damage", "share": _scaled(percent, 0.01), "of": "health"}
        # Not "damage", which an accessory with the same id would use too.
        yield row, "blast", _ability("burst", "used", damage, to=everyone)
    if isinstance(row.get("strips_shields"), bool) and row.pop("strips_shields", None):
        yield row, "strip", _ability("shield", "used", {"action": "strip_shields"}, to=everyone)
    if seconds := row.pop("freeze_seconds", None):
        freeze = {"action": "apply", "status": "frozen", "seconds": seconds}
        yield row, "freeze", _ability("ice", "used", freeze, to=everyone)


def _accessory(row: Any) -> Made:
    for stat in ("damage", "fire_rate", "range", "turn", "price"):
        if percent := row.pop(f"{stat}_percent", None):
            change = {"action": "change", "stat": stat, "percent": percent}
            yield row, stat, _ability("chevrons", "always", change)
    for stat in ("armour_piercing", "stored_shots"):
        if amount := row.pop(stat, None):
            change = {"action": "change", "stat": stat, "add": amount}
            yield row, stat, _ability("chevrons", "always", change)


def _theme(row: Any) -> Made:
    if heat := row.get("heat"):

        def taken(**names: str) -> Row:
            return {new: heat.pop(old, None) for new, old in names.items() if old in heat}

        timer = taken(seconds="eruption_seconds", warning_seconds="warning_seconds")
        pools = taken(pools="vents", radius_cells="radius_cells")
        erupt = {"action": "change_ground", "ground": "lava"} | pools
        if timer or pools:
            eruption = _ability("furnace", {"event": "timer"} | timer, erupt)
            yield row, "eruption", {"display_name": "Eruption"} | eruption


def _drop_zeros(document: Document) -> None:
    """Remove unused numbers from tags. A save held every number that any effect could take."""
    for row in document["rows"]:
        for numbers in (row.get("first", {}), row.get("per_stack", {})):
            for name in [name for name, value in numbers.items() if value == 0]:
                del numbers[name]


EDITS: dict[str, Callable[[Document], Moved | None]] = {
    "defense_enemy": _converting("enemy_id", _enemy),
    "item": _converting("item_id", _item),
    "accessory": _converting("accessory_id", _accessory),
    "theme": _converting("theme_id", _theme),
    "tag_config": _drop_zeros,
}
