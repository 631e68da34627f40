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
    """Within the level, of the node that it is in, is about to enter, or ended at."""
    nodes_cleared: Amount = 0
    outcome: Outcome | None = None
    stranded: bool = False
    """It was lost for want of a tower."""
    difficulty: str | None = None
    """None is the usual one."""
    talents: tuple[str, ...] = ()
    theme: str | None = None
    """Of the level, in a mode that has themes."""
    kit: str | None = None
    ladder: Amount = 0
    """How many of its mode's steps it holds."""
    relics: tuple[str, ...] = ()
    """In the order in which they were gained."""
    gains: dict[Stat, int] = field(default_factory=dict)
    """What events and abilities have added to numbers for good."""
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
    """Rows of one table that lay before the player together."""

    table: str
    names: tuple[str, ...]
    taken: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Shuffle:
    """The seed of what the next harbour is dealt. The map shows that deal, so it is no secret."""

    seed: Amount


@dataclass(frozen=True, slots=True)
class Muster:
    """What decides a level's boss, and the waves and affixes of its battles. The map shows them."""

    seed: Amount = 0
    past_bosses: tuple[str, ...] = ()
    """Those of the run's earlier levels."""
    boss: str | None = None
    """A scenario's, in place of the one drawn."""
    affixes: tuple[str, ...] = ()
    affix_depth: Amount | None = None
    """The battle at this depth has a scenario's `affixes`, in place of those drawn."""


@dataclass(slots=True)
class Chronicle:
    """What the summary tells."""

    notes: list[str] = field(default_factory=list)
    """For each node entered, the name of its event or of its grade, if it has one."""
    events: list[str] = field(default_factory=list)
    """The rows of the events met."""
    foes_met: list[str] = field(default_factory=list)
    figures: dict[str, Amount] = field(default_factory=dict)
    """The sums of the nodes' own."""
    kills: Amount = 0
    gold_won: Amount = 0
    parts_gained: Amount = 0
    offers: list[Offered] = field(default_factory=list)


class RunTally(Tally):
    """It lasts for the run."""


@dataclass(frozen=True, slots=True)
class Pay:
    """What a won node gives and takes, in the run's own terms. Any game may fill any of it."""

    gold: Amount = 0
    bonus_gold: Amount = 0
    parts: Amount = 0
    drops: Amount = 0
    """More parts, which the spoils show apart."""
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
    """The player raises the quality of so many parts."""
    rerolls: Amount = 0
    """The player rerolls the tags of so many."""


@dataclass(frozen=True, slots=True)
class NodeResult:
    """What a node's game leaves for the run as it ends."""

    outcome: Outcome
    grade: str = ""
    kills: Amount = 0
    figures: dict[str, Amount] = field(default_factory=dict)
    """Whatever else its game counts."""
    pay: Pay = Pay()


@dataclass(frozen=True, slots=True)
class Trip:
    """What a game that takes no towers is told of the node that it plays."""

    kind: NodeKind
    level_index: Positive
    node_depth: Amount
    """With the level, it picks that game's rows."""
    rolls: Amount = 0
    """Brought to a den."""


@dataclass(frozen=True, slots=True)
class Stop:
    kind: NodeKind
    exits: tuple[Amount, ...]
    """The lanes of the next depth to which it leads."""


@dataclass(slots=True)
class Chart:
    depths: list[Annotated[list[Stop], Len(1, MOST_LANES)]]
    lanes: list[Amount] = field(default_factory=list)
    """Those taken so far."""


@dataclass(frozen=True, slots=True)
class Crossroads:
    """The level's theme has yet to be chosen."""
