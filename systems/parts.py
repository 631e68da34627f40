"""What the tables say about a part or a tower. Both the run and the battle use these."""

from collections import Counter
from functools import lru_cache
from typing import Any, NamedTuple

from components.run.inventory import Assembly, Conditions, Part
from config.schemas import Config
from config.schemas.run.goods import AccessoryRow
from config.schemas.run.parts import PartRow, kinds_of, mean_quality
from config.schemas.run.quality import QualityRow


class Piece(NamedTuple):
    """A part with its rows looked up, which is all that a tower's stats need to know of it."""

    row: Any
    """The part's row, from the table of its slot."""
    quality: int
    grade: QualityRow
    condition: float
    """The factor by which heat and wear multiply the part's own stats."""
    tags: tuple[str, ...]


def row_of(config: Config, part: Part) -> PartRow:
    return kinds_of(config, part.slot)[part.kind]


def as_new(config: Config, part: Part) -> Part:
    """The same part at full durability."""
    return Part(part.slot, part.kind, part.quality, part.tags, row_of(config, part).durability)


def is_worn(config: Config, part: Part) -> bool:
    return part.durability < row_of(config, part).durability


def has_tag(config: Config, part: Part, tag: str) -> bool:
    """Whether a part has rolled a tag, or has it from its kind."""
    return tag in part.tags or tag in row_of(config, part).innate_tags


def tags_of(config: Config, part: Part) -> list[str]:
    """A part's tags: its kind's and then its own, without any that are disabled."""
    tags = dict.fromkeys((*row_of(config, part).innate_tags, *part.tags))
    return [tag for tag in tags if config.tag[tag].enabled]


def stacks_of(config: Config, tower: Assembly) -> Counter[str]:
    """How many of a tower's parts have each tag."""
    return Counter(tag for part in tower.parts for tag in tags_of(config, part))


def quality_of(tower: Assembly) -> int:
    return mean_quality(tower.muzzle.quality, tower.bearing.quality, tower.base.quality)


def accessory_slots(config: Config, tower: Assembly) -> int:
    return config.quality[quality_of(tower)].accessory_slots


def accessories_of(config: Config, tower: Assembly) -> list[AccessoryRow]:
    """The tower's accessories that are in effect, which is as many as it has slots for."""
    return [config.accessory[kind] for kind in tower.accessories[: accessory_slots(config, tower)]]


@lru_cache(maxsize=1024)
def piece_of(config: Config, part: Part, conditions: Conditions) -> Piece:
    row = row_of(config, part)
    worn = max(1 - part.durability / row.durability, 0) * conditions.wear
    loss = config.feature_rules.wear.loss_percent * worn
    condition = (1 + row.heat_percent * conditions.heat / 100) * (1 - loss / 100)
    tags = tuple(tags_of(config, part))
    return Piece(row, part.quality, config.quality[part.quality], condition, tags)
