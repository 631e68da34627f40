"""Fights in which the hero, the enemy or a knife holds abilities that the test writes."""

from functools import cache

from tests.systems.sweep.den import SHIPPED, Den, tables
from tests.taught import taught

ON_TARGET = {"who": "target"}


def ability(when, action, to=None, only_if=(), **fields):
    when = {"event": when} if isinstance(when, str) else when
    row = {"when": when, "only_if": list(only_if), "do": [{"action": action, **fields}]}
    return row | ({"to": to} if to else {})


@cache
def _manuals_rows():
    return taught().to_data()["sweep_ability"]["rows"][len(SHIPPED["sweep_ability"]["rows"]) :]


def holding(hero=(), foe=(), knife=(), **changes):
    """Tables in which each holder has these abilities: rows, or the ids of the manual's."""
    config = tables(**changes)
    data = config.to_data()
    rows = data["sweep_ability"]["rows"] + _manuals_rows()
    item = next(row for row in data["reward"]["rows"] if row["reward_id"] == "knife_t1")
    for holder, held in ((data["hero"], hero), (data["enemy"]["rows"][0], foe), (item, knife)):
        holder["abilities"] = []
        for each in held:
            if not isinstance(each, str):
                rows.append({"ability_id": f"own_{len(rows)}"} | each)
            holder["abilities"].append(each if isinstance(each, str) else rows[-1]["ability_id"])
    data["sweep_ability"]["rows"] = rows
    return config.from_data(data)


def den(**holders):
    """A fight on the tables that `holding` makes."""
    return Den(config=holding(**holders))
