"""A mode: the nodes of a run, and what the player starts with."""

from collections.abc import Callable, Iterator
from enum import StrEnum, auto
from functools import cache
from typing import TYPE_CHECKING, Annotated

from config.engine.abilities.holding import MOST_HELD
from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import AnyCase, Label, Name, Number, Prose, RefersTo, Whole
from config.engine.schema.table import Row, Section, about, listed, ranged, rule
from config.schemas.run.features import Craft, Feature
from config.schemas.run.goods import MOST_ON_SHELF
from config.schemas.run.holdings import MOST_KITS, MOST_SETS, KitRow, Rarity
from config.schemas.run.parts import TowerNames
from config.schemas.run.run_abilities import OfRun
from config.schemas.run.unlocks import MOST_STEPS

if TYPE_CHECKING:
    from config.schemas import Config

MOST_BENCHES, MOST_LANES = 4, 4
USUAL_POOL = "common"
"""The default pool of events."""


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
        """Whether it is a fight of Sweep, in which the hero fights without towers."""
        return self in (NodeKind.DELVE, NodeKind.DELVE_ELITE, NodeKind.DELVE_BOSS)

    @property
    def game(self) -> str | None:
        """The name of the game that plays it, if one does."""
        return _games_by_kind().get(self)


VISITS = (NodeKind.EVENT, NodeKind.SHOP, NodeKind.FORGE, NodeKind.CAMP)
"""The kinds of node that have no game, and that the run handles by itself."""


@cache
def _games_by_kind() -> dict[NodeKind, str]:
    from config.schemas import registered  # which imports this module

    return {kind: game for game, kinds in registered("config.schemas").items() for kind in kinds}


_Kinds = tuple[Annotated[NodeKind, AnyCase], ...]


class Branch(Section):
    depth: Whole = ranged("The position in `nodes` at which the map branches, from 0.", 0, 999)
    others: Whole = ranged("How many other nodes lie beside that one.", 1, MOST_LANES - 1)
    kinds: _Kinds = listed("The kinds from which those nodes are dealt, after a shuffle.", 1, 20)


class Bounty(Section):
    """What winning a kind of node pays, beside all that its game does."""

    kind: Annotated[NodeKind, AnyCase] = about("The kind of node that pays.")
    gold: Whole = ranged("The gold that it pays.", 0, 1_000_000, "gold", 0)
    relic_percent: Whole = ranged("The chance of an offer of relics.", 0, 100, "%", 0)
    least_rarity: Annotated[Rarity, AnyCase] = about(
        "The least rarity of the relics offered.", Rarity.COMMON
    )
    pool: Name | None = about(
        "The pool of the relics offered; any of the mode's pools if left out.", None
    )


class ModeRow(Row):
    """A kind of run. A game adds its own fields in a subclass, which `Mode` then inherits."""

    key_fields = ("mode_id",)

    mode_id: Name = about("Its id, as --mode names it.")
    display_name: Label = about("The name that players see.")
    description: Prose | None = about("What the menu says of it.", None)
    nodes: _Kinds = listed("The nodes of one level, in order.", 1, 1000)
    levels: Whole = ranged("How many times the nodes are played.", 1, 100, default=1)
    gold: Whole = ranged("The gold that a run starts with.", 0, 1_000_000, "gold", default=0)
    benches: Whole = ranged(
        "The most towers that can be carried.", 1, MOST_BENCHES, default=MOST_BENCHES
    )
    towers: TowerNames = listed("The towers that a run starts with.", 0, MOST_BENCHES)
    spares: TowerNames = listed("Sets of three parts that lie loose at the start.", 0, MOST_SETS)
    branches: tuple[Branch, ...] = listed(
        "Turns each level into a branching map, of which `nodes` is one road.", 0, 1000
    )
    themes: Annotated[tuple[Name, ...], RefersTo("theme")] = listed(
        "Its lands. The first level is in the first, and the player chooses each later one.", 0, 4
    )
    features: tuple[Annotated[Feature, AnyCase], ...] = listed(
        "The optional rules that are on. Their numbers are in feature_rules.toml.", 0, len(Feature)
    )
    hp_multiplier: Number = ranged(
        "Multiplies every enemy's health in a battle.", 0.01, 100, default=1.0
    )
    abilities: OfRun = listed("Abilities that act throughout its runs.", 0, MOST_HELD)
    kits: Annotated[tuple[Name, ...], RefersTo("kit")] = listed(
        "The kits from which the player chooses. The first is the default.", 0, MOST_KITS
    )
    ladder: Annotated[tuple[Name, ...], RefersTo("ladder")] = listed(
        "The steps of its ladder, from the lowest. Winning at one opens the next.", 0, MOST_STEPS
    )
    relic_pools: tuple[Name, ...] = listed(
        "The pools of the relics that it offers and sells.", 0, 8
    )
    visit_pool: Name | None = about(
        "If given, shops and events have relics of this pool alone.", None
    )
    event_pools: tuple[Name, ...] = listed(
        "The pools of its events and camps.", 1, 8, (USUAL_POOL,)
    )
    bounties: tuple[Bounty, ...] = listed(
        "What each kind of node pays when it is won.", 0, len(NodeKind)
    )
    shop_relics: Whole = ranged("How many relics a shop has.", 0, MOST_ON_SHELF, "relics", 0)
    shop_supplies: Whole = ranged(
        "How many items for the pack a shop has, in a mode with no towers.",
        0,
        MOST_ON_SHELF,
        "items",
        0,
    )
    shop_crafts: tuple[Annotated[Craft, AnyCase], ...] = listed(
        "The work of a forge that its shops also do.", 0, len(Craft)
    )

    @property
    def sells_parts(self) -> bool:
        return bool(self.towers) or not (self.shop_relics or self.shop_supplies)

    def sets_with(self, kit: KitRow | None) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The towers and the spares that a run with this kit starts with."""
        return (kit.towers, kit.spares) if kit and kit.towers else (self.towers, self.spares)

    def bounty_for(self, kind: NodeKind) -> Bounty:
        return next((each for each in self.bounties if each.kind is kind), Bounty(kind=kind))

    @property
    def kinds(self) -> tuple[NodeKind, ...]:
        """Every kind of node that can come up."""
        return self.nodes + tuple(kind for branch in self.branches for kind in branch.kinds)

    def kinds_at(self, depth: int) -> list[NodeKind]:
        """Every kind of node that can come up at one depth, with that of `nodes` first."""
        beside = (kind for each in self.branches if each.depth == depth for kind in each.kinds)
        return list(dict.fromkeys([self.nodes[depth], *beside]))

    def depths_of(self, counts: Callable[[NodeKind], object]) -> set[int]:
        """The depths at which a node can come up whose kind `counts`."""
        depths = {depth for depth, kind in enumerate(self.nodes) if counts(kind)}
        return depths | {each.depth for each in self.branches if any(map(counts, each.kinds))}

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
    def has_hero(self) -> bool:
        """Whether the hero's health matters."""
        return self.has_delves or Feature.WOUNDS in self.features

    @property
    def games(self) -> set[str]:
        """The names of the games that can come up."""
        return {kind.game for kind in self.kinds if kind.game}

    @rule
    def _nodes_are_played(self, config: object) -> Iterator[Problem]:
        """Each kind of node belongs to a game that is installed, or to the run itself."""
        lists: dict[tuple[str | int, ...], _Kinds] = {("nodes",): self.nodes}
        lists |= {("branches", n, "kinds"): each.kinds for n, each in enumerate(self.branches)}
        for where, kinds in lists.items():
            for index, kind in enumerate(kinds):
                if not (kind.game or kind in VISITS):
                    message = f'no installed game plays a "{kind}"; use another kind of node'
                    yield Problem(Category.DANGLING_REFERENCE, (*where, index), message)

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

    @rule
    def _shops_can_deliver(self, config: "Config") -> Iterator[Problem]:
        """Each of `shop_crafts` has a price, and a mode with towers sells no supplies."""
        yield from self.once_each("shop_crafts")
        for index, craft in enumerate(self.shop_crafts):
            if craft not in config.feature_rules.forge.crafts:
                message = f"this has no price; set forge.{craft}_percent in feature_rules.toml"
                yield Problem(Category.CROSS_FIELD, ("shop_crafts", index), message)
        if self.shop_supplies and self.towers:
            message = "a mode with towers sells parts and no supplies; remove shop_supplies"
            yield Problem(Category.CROSS_FIELD, ("shop_supplies",), message)

    @rule
    def _bounties_can_be_won(self, config: object) -> Iterator[Problem]:
        """Each bounty is for a different kind of node, at which a game is played."""
        kinds = [bounty.kind for bounty in self.bounties]
        for index, kind in enumerate(kinds):
            where = ("bounties", index, "kind")
            if kind in VISITS:
                message = f"no {kind} is ever won; use a kind of node that has a game"
                yield Problem(Category.CROSS_FIELD, where, message)
            elif kind in kinds[:index]:
                message = f"an earlier bounty is also for a {kind}; join the two"
                yield Problem(Category.DUPLICATE_KEY, where, message)

    @rule
    def _pools_are_its_own(self, config: object) -> Iterator[Problem]:
        """`visit_pool`, and each bounty's `pool`, is one of `relic_pools`."""
        pools: dict[tuple[str | int, ...], str | None] = {("visit_pool",): self.visit_pool}
        pools |= {("bounties", n, "pool"): each.pool for n, each in enumerate(self.bounties)}
        for where, pool in pools.items():
            if pool and pool not in self.relic_pools:
                message = f"relic_pools does not have {pool}; add it there, or remove {where[-1]}"
                yield Problem(Category.CROSS_FIELD, where, message)

    @rule
    def _can_be_set_out_on(self, config: "Config") -> Iterator[Problem]:
        """No kit or step is listed twice, and the first kit needs no unlocking."""
        yield from self.once_each("kits")
        yield from self.once_each("ladder")
        if self.kits and config.kit[self.kits[0]].unlock:
            message = f"a new player would not have {self.kits[0]}; list one with no unlock first"
            yield Problem(Category.CROSS_FIELD, ("kits", 0), message)
