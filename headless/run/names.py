"""What a person calls the things that a record names."""

from config.schemas import Config

GROUPS = {
    "defense_muzzle": "Muzzles",
    "defense_bearing": "Bearings",
    "defense_base": "Bases",
    "tag": "Tags",
    "accessory": "Accessories",
    "node": "Roads",
    "theme": "Themes",
    "item": "Battle items",
    "event": "Event options",
    "reward": "Sweep items",
    "aux_item": "Aids",
    "dice_building": "First building finished",
    "lucky_result": "Share of all results, and what each pays",
}
"""By table."""


def group_of(thing: str) -> str:
    return thing.partition(".")[0]


def name_of(config: Config, thing: str) -> str | None:
    """None if these tables do not have it."""
    table, key, *option = thing.split(".")
    if table == "node":
        return key.replace("_", " ").capitalize()
    if not (row := getattr(config, table).get(key)):
        return None
    if not option:
        return str(row.display_name)
    chosen = row.options[int(option[0]) :][:1]
    return f"{row.display_name}: {chosen[0].label}" if chosen else None
