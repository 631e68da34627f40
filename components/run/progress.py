"""How far a run has come, and the map of its level in a mode that branches."""

from dataclasses import dataclass, field
from typing import Annotated

from annotated_types import Len

from components.amounts import Amount, Positive
from config.engine.abilities.runner import Tally
from config.schemas.run.modes import MOST_LANES, NodeKind
from config.schemas.run.stats import Stat
from ecs.game import Outcome


@dataclass(slots=True)
class Run:
    mode: str
    level_index: Positive = 1
    node_depth: Amount = 0
    """The position in its level of the node that the run is in, is before, or ended at."""
    nodes_cleared: Amount = 0
    outcome: Outcome | None = None
    stranded: bool = False
    """Whether the run was lost because no tower could be assembled for its next battle."""
    difficulty: str | None = None
    """The id of its difficulty, or None for the default one."""
    talents: tuple[str, ...] = ()
    theme: str | None = None
    """The id of the present level's land, in a mode that has lands."""
    kit: str | None = None
    ladder: Amount = 0
    """How many steps of its mode's ladder are in force."""
    relics: tuple[str, ...] = ()
    """The relics that are held, in the order in which they were gained."""
    gains: dict[Stat, int] = field(default_factory=dict)
    """What events and abilities have added to each stat for the rest of the run."""
    locked: tuple[str, ...] = ()
    """The rows that the player had yet to unlock at the start, each as TABLE.KEY."""


@dataclass(frozen=True, slots=True)
class Segment:
    """The part of its mode that a scenario's run plays. Other runs have none."""

    skipped: Amount
    """How many nodes lie before it. `Run.nodes_cleared` counts them too."""
    nodes: Positive


@dataclass(frozen=True, slots=True)
class HeadStart:
    """What the table already has, where a scenario's first node is a harbour or a den."""

    rolls: Positive | None
    coins: Amount
    buildings: dict[str, Amount]


@dataclass(slots=True)
class Offered:
    """Rows of one table that were offered together, and those of them that the player took."""

    table: str
    names: tuple[str, ...]
    taken: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Shuffle:
    """The seed from which the next harbour is dealt. It is no secret, since the map shows it."""

    seed: Amount


@dataclass(frozen=True, slots=True)
class Muster:
    """What decides a level's boss, and the waves and affixes of its battles. The map shows them."""

    seed: Amount = 0
    past_bosses: tuple[str, ...] = ()
    """The bosses of the run's earlier levels."""
    boss: str | None = None
    """The boss that a scenario names, which replaces the one that would be drawn."""
    affixes: tuple[str, ...] = ()
    affix_depth: Amount | None = None
    """The battle at this depth has a scenario's `affixes`, in place of those drawn."""


@dataclass(slots=True)
class Chronicle:
    """The record of a run so far, which the summary and the lab read."""

    notes: list[str] = field(default_factory=list)
    """For each node entered, the name of its event or of its grade, if it has one."""
    events: list[str] = field(default_factory=list)
    """The ids of the events that have been met."""
    foes_met: list[str] = field(default_factory=list)
    figures: dict[str, Amount] = field(default_factory=dict)
    """The totals of `NodeResult.figures` over the nodes that have been played."""
    kills: Amount = 0
    gold_won: Amount = 0
    parts_gained: Amount = 0
    offers: list[Offered] = field(default_factory=list)


class RunTally(Tally):
    """The counts that the run's own abilities keep for `every`. They last for the whole run."""


@dataclass(frozen=True, slots=True)
class Pay:
    """What a won node gives and takes, in the run's own terms. Any game may fill any of it."""

    gold: Amount = 0
    bonus_gold: Amount = 0
    parts: Amount = 0
    drops: Amount = 0
    """Further parts that enemies dropped. The spoils list them separately."""
    choices: Amount = 0
    """The player takes one of this many more parts."""
    quality_rolls: Positive = 1
    """Each part's quality is the best of this many."""
    wear: Amount = 0
    hurt: Amount = 0
    """Health that the hero loses, down to 1."""
    rolls: Amount = 0
    items: Amount = 0
    accessories: Amount = 0
    upgrades: Amount = 0
    """How many parts the player may raise in quality."""
    rerolls: Amount = 0
    """How many parts the player may reroll the tags of."""


@dataclass(frozen=True, slots=True)
class NodeResult:
    """What a node's game leaves for the run as it ends."""

    outcome: Outcome
    grade: str = ""
    kills: Amount = 0
    figures: dict[str, Amount] = field(default_factory=dict)
    """Anything else that the game counts, such as a battle's ticks, by name."""
    pay: Pay = Pay()


@dataclass(frozen=True, slots=True)
class Trip:
    """What a game that takes no towers is told of the node that it plays."""

    kind: NodeKind
    level_index: Positive
    node_depth: Amount
    """With `level_index`, this picks the rows of the game's tables."""
    rolls: Amount = 0
    """The extra rolls that the run brings to a den."""


@dataclass(frozen=True, slots=True)
class Stop:
    """One node on a level's map."""

    kind: NodeKind
    exits: tuple[Amount, ...]
    """The lanes of the next depth to which it leads."""


@dataclass(slots=True)
class Chart:
    """The map of a level that branches: at each depth, the nodes that lie side by side."""

    depths: list[Annotated[list[Stop], Len(1, MOST_LANES)]]
    lanes: list[Amount] = field(default_factory=list)
    """The lane that was taken at each depth so far. Lanes are numbered from the top."""


@dataclass(frozen=True, slots=True)
class Crossroads:
    """It is present while the player has yet to choose the level's land."""
