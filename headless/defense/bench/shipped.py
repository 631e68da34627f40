"""The shipped tables, made ready to have their parts, towers, tags and enemies replaced."""

from typing import Any

from config.schemas import Config

_OF_TOWERS = "towers", "spares", "tag_odds", "tower_abilities", "battle_abilities"
"""The fields through which a kit, a relic or a step of a ladder affects a battle."""


def without_builds(shipped: Config) -> dict[str, Any]:
    """Tables for `Config.replacing`, with no forks, no summons, and no holdings that affect towers.

    The abilities that only forks, masteries and holdings had are left out too.
    """
    data, tables = shipped.to_data(), dict[str, Any]()
    unheld = {name for row in shipped.defense_fork.values() for name in row.abilities}
    masteries = (row.mastery for row in shipped.tag_config.values())
    unheld.update(name for each in masteries if each for name in each.abilities)
    for table in ("kit", "relic", "ladder"):
        for row in data[table]["rows"]:
            unheld.update(row["tower_abilities"])
            for field in (*_OF_TOWERS, "picture"):
                row.pop(field, None)
        tables[table] = {"rows": data[table]["rows"]}
    unheld.update(name for name, row in shipped.ability.items() if row.broods)
    abilities = [row for row in data["ability"]["rows"] if row["ability_id"] not in unheld]
    return tables | {"defense_fork": {"rows": []}, "ability": {"rows": abilities}}
