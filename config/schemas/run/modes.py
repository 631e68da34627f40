"""A mode: the nodes of a run, and what the player starts with."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import (
    AnyCase,
    Label,
    Name,
    Number,
    Prose,
    RefersTo,
    Whole,
    about,
    listed,
    ranged,
)
from config.engine.schema.table import Row, Section, rule
from config.schemas.run.features import Feature

MOST_BENCHES, MOST_LANES = 4, 4

_TowerNames = Annotated[tuple[Name, ...], RefersTo("defense_tower")]


class NodeKind(StrEnum):
    BATTLE = auto()
    BOSS = auto()
    EVENT = auto()
    SHOP = auto()
    DELVE = auto()
    DELVE_ELITE = auto()
    DELVE_BOSS = auto()
    HARBOUR = auto()
    ELITE = auto()
    DEN = auto()
    FORGE = auto()
    CAMP = auto()

    @property
    def is_battle(self) -> bool:
        return self in (NodeKind.BATTLE, NodeKind.ELITE, NodeKind.BOSS)

    @property
    def is_delve(self) -> bool:
        """A fight of Sweep, where a battle is one of Defense."""
        return self in (NodeKind.DELVE, NodeKind.DELVE_ELITE, NodeKind.DELVE_BOSS)

    @property
    def is_dice(self) -> bool:
        return self in (NodeKind.HARBOUR, NodeKind.DEN)


_Kinds = tuple[Annotated[NodeKind, AnyCase], ...]


class Branch(Section):
    depth: Whole = ranged("In `nodes`, from 0.", 0, 999)
    others: Whole = ranged("How many nodes lie beside that one.", 1, MOST_LANES - 1)
    kinds: _Kinds = listed("They are dealt from these, shuffled.", 1, 20)


class ModeRow(Row):
    """The kinds of run."""

    key_fields = ("mode_id",)

    mode_id: Name = about("What --mode calls it.")
    display_name: Label = about("What the player sees.")
    description: Prose | None = about("What the menu says of it.", None)
    nodes: _Kinds = listed("A level, in order.", 1, 1000)
    levels: Whole = ranged("How many times the nodes are played.", 1, 100, default=1)
    gold: Whole = ranged("In the purse at the start.", 0, 1_000_000, "gold", default=0)
    benches: Whole = ranged("The most towers carried.", 1, MOST_BENCHES, default=MOST_BENCHES)
    towers: _TowerNames = listed("Assembled and carried from the start.", 0, MOST_BENCHES)
    spares: _TowerNames = listed("Sets whose parts lie loose at the start.", 0, 20)
    dice_game: Annotated[Name | None, RefersTo("dice_game")] = about("At a harbour or a den.", None)
    branches: tuple[Branch, ...] = listed("Make a map, in which `nodes` are one way.", 0, 1000)
    themes: Annotated[tuple[Name, ...], RefersTo("theme")] = listed(
        "The first is the first level's. The player chooses each later one.", 0, 4
    )
    features: tuple[Annotated[Feature, AnyCase], ...] = listed(
        "Those that are on.", 0, len(Feature)
    )
    hp_multiplier: Number = ranged("For every enemy's health in Defense.", 0.01, 100, default=1.0)

    @property
    def kinds(self) -> tuple[NodeKind, ...]:
        """All that can come up."""
        return self.nodes + tuple(kind for branch in self.branches for kind in branch.kinds)

    def allows(self, needs: Feature | None) -> bool:
        return needs is None or needs in self.features

    @property
    def length(self) -> int:
        return self.levels * len(self.nodes)

    @property
    def has_battles(self) -> bool:
        return any(node.is_battle for node in self.kinds)

    @property
    def has_delves(self) -> bool:
        return any(node.is_delve for node in self.kinds)

    @property
    def has_dice(self) -> bool:
        return any(node.is_dice for node in self.kinds)

    @rule
    def _harbours_have_dice(self, config: object) -> Iterator[Problem]:
        """A mode with a harbour or a den names a `dice_game`."""
        if self.has_dice and not self.dice_game:
            message = "its dice have no game to play; name a row of dice_game.toml in dice_game"
            yield Problem(Category.CROSS_FIELD, ("nodes",), message)

    @rule
    def _battles_have_towers(self, config: object) -> Iterator[Problem]:
        """A mode with a battle or a boss starts with a tower."""
        if self.has_battles and not self.towers:
            message = "its battles cannot be fought with no tower; name one in towers"
            yield Problem(Category.CROSS_FIELD, ("nodes",), message)

    @rule
    def _towers_have_benches(self, config: object) -> Iterator[Problem]:
        """There are no more `towers` than `benches`."""
        if len(self.towers) > self.benches:
            message = (
                f"towers names {len(self.towers)}, but benches is {self.benches}; "
                "raise benches, or move some to spares"
            )
            yield Problem(Category.CROSS_FIELD, ("towers",), message)

    @rule
    def _branches_have_depths(self, config: object) -> Iterator[Problem]:
        """Each branch is at a depth of its own, which `nodes` has."""
        depths = [branch.depth for branch in self.branches]
        for index, depth in enumerate(depths):
            where = ("branches", index, "depth")
            if depth >= len(self.nodes):
                message = f"nodes ends at depth {len(self.nodes) - 1}; lower depth, or add nodes"
                yield Problem(Category.CROSS_FIELD, where, message)
            elif depth in depths[:index]:
                message = f"an earlier branch is also at depth {depth}; join the two"
                yield Problem(Category.DUPLICATE_KEY, where, message)
