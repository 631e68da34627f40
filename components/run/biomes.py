"""Which biomes the delves of this level lie in."""

from dataclasses import dataclass


@dataclass(slots=True)
class Biomes:
    order: list[str]
    """Every row of the biome table, shuffled. A board takes the first that its own row allows."""
