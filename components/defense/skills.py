"""Abilities as compiled systems see them. A skill is one ability as one holder has it."""

from typing import NamedTuple

from components.defense.abilities import NONE
from ecs.arrays import IntGrid, Ints
from ecs.catalog import scratch
from ecs.pool import NO_ROW, NOBODY
from ecs.records import Record, Records, Single

SELF, TARGET, EACH = range(3)
"""Whom a condition is asked of, or whom a skill acts on: its holder, the event's target, or those
whom its steps find."""


class Step(Record):
    """One call of a word's callee."""

    callee: int
    terms: int
    """Where they begin in `Book.terms`."""
    subject: int
    """For a condition. For any other word it is NONE."""
    unless: bool
    foretells: bool
    """Whether it also runs when a warning is given."""


class Skill(Record):
    """Its first steps are its conditions. The others find its targets, and act on them."""

    ability: int
    event: int
    key: int
    """If not NONE, it answers only those events that have this `Act.key`."""
    first_step: int
    first_deed: int
    end_step: int
    aim: int
    has_counts: bool
    """Whether each holder has a `Holding` for it."""
    every: int
    most_uses: int
    cooldown_ticks: int
    ticks: int
    warning_ticks: int
    health_share: float
    death_cells: float
    phase: int
    """If not 0, the one phase in which an enemy has it."""
    turn: int
    """Its place in `Book.turns`, or NONE if the holder does not have it at this level."""


class StatusKind(Record):
    """A row of the status table, with shares for its percents."""

    flag_set: int
    element: int
    is_separate: bool
    most_stacks: int
    immune_ticks: int
    is_exclusive: bool
    """Whether a new dose has to be held against the holder's others."""
    first_replaced: int
    end_replaced: int
    speed: float
    armour: float
    damage_taken: float
    damage: float
    fire_rate: float
    reach: float


@scratch
class Book(NamedTuple):
    """A repertoire is the skills of one kind of holder.

    The first is the battle's. Then come those of each kind of enemy, of each item in the table, and
    of each carried tower in each form.
    """

    skills: Records[Skill]
    steps: Records[Step]
    terms: Ints
    first_skills: Ints
    """By repertoire, with one more for the end."""
    turns: Ints
    """The numbers of the skills, by repertoire, event and row."""
    first_turns: IntGrid
    """By repertoire and event, with one more for the end."""
    first_item: int
    first_tower: int
    admitted: Ints
    """The skills whose conditions have just held."""
    auras: Ints
    """The abilities that act `always`, and are not worked into a holder's own numbers."""
    watched: Ints
    """The statuses whose carriers' deaths are an event."""
    death_cells: float
    """The farthest that any skill hears of a death."""
    kinds: Records[StatusKind]
    replaced: Ints
    burn: int
    slow: int
    freeze: int
    """The statuses that are kept in an enemy's own fields, or NONE."""
    tags: IntGrid
    """By slot and tag, a carried tower's stacks."""
    hp_scale: float
    pulse_ticks: int
    used: Ints
    """By callee, whether any skill calls it."""
    heard: Ints
    """By event, whether any skill answers it."""
    has_counts: bool
    has_doses: bool
    """Whether anything can be given a `Status` row."""
    changes_pace: bool


@scratch
class Act(Single):
    """The event that is being answered. Whoever raises one fills in what it has."""

    first_turn: int = 0
    end_turn: int = 0
    key: int = NONE
    admitted: int = 0
    holder: int = NOBODY
    row: int = NO_ROW
    phase: int = 0
    weapon: int = 0
    x: float = 0.0
    y: float = 0.0
    first_skill: int = 0
    """Skill numbers less this are the holder's places."""
    first_credit: int = 0
    """Skill numbers plus this are the holder's rows in the ledger."""
    target: int = NO_ROW
    """Its row."""
    target_x: float = 0.0
    target_y: float = 0.0
    dx: float = 0.0
    dy: float = 0.0
    """The way that the shot was going."""
    seed: int = 0
    draw: int = 0
    draws_apart: int = 0
    """From one skill's draw to the next one's."""
    is_warning: bool = False
    used_item: int = NONE
    """By its row."""
    activated: int = NOBODY
    """The tower whose button has been pressed."""

    # Of a hit
    raw: float = 0.0
    damage: float = 0.0
    """What `raw` comes to, past armour and resistance. At a later event, the harm that was done."""
    is_critical: bool = False

    # Of the skill whose turn it is
    ability: int = NONE
    credit: int = 0
    skill_draw: int = 0
    subject: int = NO_ROW
    """The row of whom a condition is asked."""
    chosen: int = 0
    """How many rows `Bodies.chosen` has."""

    # Of this tick so far
    reach_left: int = 0
    """How many more targets its abilities may find."""
    listed: int = NONE
    has_filed_towers: bool = False


class Modifiers(Record):
    """What all of a holder's doses come to. Each number multiplies a stat."""

    first_dose: int = NONE
    doses: int = 0
    flag_set: int = 0
    speed: float = 1.0
    armour: float = 1.0
    damage_taken: float = 1.0
    damage: float = 1.0
    fire_rate: float = 1.0
    reach: float = 1.0


@scratch
class Bodies(NamedTuple):
    """What a tick works out for each enemy and tower, by its row."""

    enemies: Records[Modifiers]
    towers: Records[Modifiers]
    stride: int
    """0 in a battle with no doses, in which everyone shares the first `Modifiers`; else 1."""
    chosen: Ints
    """The rows of those on whom a skill is acting."""
    struck: Ints
    """The rows of those whom an impact has reached."""
    unclaimed: Ints
    leaving: Ints
    """A bit for each enemy that is gone: until its killer has answered, and until it has itself."""
    killers: Ints
    """The row of the ledger that took the last of its health, or NONE."""
    tower_rows: Ints
    """By cell."""
