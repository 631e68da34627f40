"""What parts and towers are, by the tables. The run and the battle both ask."""

from collections import Counter

from components.run.inventory import Assembly, Conditions, Part
from config.schemas import Config
from config.schemas.defense_tower import PartRow, Slot
from config.schemas.goods import AccessoryRow
from config.schemas.table import Table


def table_of(slot: Slot) -> str:
    return f"defense_{slot}"


def kinds_of(config: Config, slot: Slot) -> Table[PartRow]:
    kinds: Table[PartRow] = getattr(config, table_of(slot))
    return kinds


def row_of(config: Config, part: Part) -> PartRow:
    return kinds_of(config, part.slot)[part.kind]


def tags_of(config: Config, part: Part) -> list[str]:
    """Its kind's and then its own, without any that are disabled."""
    tags = dict.fromkeys((*row_of(config, part).innate_tags, *part.tags))
    return [tag for tag in tags if config.tag[tag].enabled]


def stacks_of(config: Config, tower: Assembly) -> Counter[str]:
    return Counter(tag for part in tower.parts for tag in tags_of(config, part))


def quality_of(tower: Assembly) -> int:
    """The mean of three, rounded. It never falls on a half."""
    return (sum(part.quality for part in tower.parts) + 1) // len(Slot)


def accessory_slots(config: Config, tower: Assembly) -> int:
    return config.quality[quality_of(tower)].accessory_slots


def accessories_of(config: Config, tower: Assembly) -> list[AccessoryRow]:
    """Those that count."""
    return [config.accessory[kind] for kind in tower.accessories[: accessory_slots(config, tower)]]


def vigour(config: Config, part: Part, conditions: Conditions) -> float:
    """What heat and wear multiply its own stats by."""
    row = row_of(config, part)
    worn = max(1 - part.durability / row.durability, 0) * conditions.wear
    loss = config.feature_rules.wear.loss_percent * worn
    return (1 + row.heat_percent * conditions.heat / 100) * (1 - loss / 100)
