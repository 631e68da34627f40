"""Parts, the towers assembled from them, and those that go into battle."""

from dataclasses import dataclass


@dataclass(slots=True)
class Part:
    kind: str
    """A row of the muzzle, bearing or base table."""


@dataclass(slots=True)
class TowerDesign:
    """Three part entities. A battle places copies of it."""

    name: str
    """The row of the tower table that names it."""
    muzzle: int
    bearing: int
    base: int


@dataclass(slots=True)
class Loadout:
    designs: list[int]
    """The design entities carried, by slot."""
