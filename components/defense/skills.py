"""Abilities as compiled systems see them.

- A skill is one ability with the numbers that one kind of holder gives it.
- A step is one compiled call that a skill makes: a condition, a search for targets or an action.
  The steps that follow the opening conditions are its deeds.
- A repertoire is all the skills of one kind of holder.
- A turn is a skill's place in the order in which skills answer an event.
"""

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
    """The index in `Book.terms` at which the callee's arguments begin."""
    subject: int
    """For a condition, whom it is asked of: SELF, TARGET or EACH. For other words it is NONE."""
    unless: bool
    foretells: bool
    """Whether it also runs when a warning is given."""


class Skill(Record):
    """An ability, packed for one kind of holder.

    The steps from `first_step` to `first_deed` are its conditions. Those from there to `end_step`
    find its targets and act on them.
    """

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
    is_fickle: bool
    """Whether it is an aura whose doses can change while the towers stay the same."""
    every: int
    most_uses: int
    cooldown_ticks: int
    ticks: int
    warning_ticks: int
    health_share: float
    death_cells: float
    phase: int
    """The one phase in which an enemy has it, or 0 for all phases."""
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
    """Whether a new dose has to be compared with the holder's other doses."""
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
    """All the abilities of one battle, packed into arrays.

    The repertoires are in this order: the battle's own, one for each kind of enemy, one for each
    item in the table, and one for each carried tower in each form.
    """

    skills: Records[Skill]
    steps: Records[Step]
    terms: Ints
    first_skills: Ints
    """The number of each repertoire's first skill. An extra entry marks the end of the last."""
    turns: Ints
    """The numbers of the skills that act, sorted by repertoire, event and row of the table."""
    first_turns: IntGrid
    """By repertoire and event, where its skills begin in `turns`. An extra column marks the end."""
    first_item: int
    first_tower: int
    admitted: Ints
    """The skills whose conditions have just held."""
    auras: Ints
    """The abilities that act `always`, and are not worked into a holder's own numbers."""
    fickle_auras: Ints
    """Those of them whose doses can change while the towers stay the same."""
    aura_bits: Ints
    """By repertoire, the `aura_bit` of each of its auras."""
    watched: Ints
    """The statuses for which some skill answers `death_with`."""
    death_cells: float
    """The greatest distance at which any skill answers a death nearby."""
    kinds: Records[StatusKind]
    replaced: Ints
    burn: int
    slow: int
    freeze: int
    """`burn`, `slow` and `freeze` are the statuses that are kept in fields of `Enemy`, or NONE."""
    tags: IntGrid
    """By slot and tag, a carried tower's stacks."""
    hp_scale: float
    pulse_ticks: int
    used: Ints
    """By callee, whether any skill calls it."""
    heard: Ints
    """By event, whether any skill answers it."""
    has_counts: bool
    has_phases: bool
    """Whether any enemy of this battle can change phase."""
    has_doses: bool
    """Whether anything can be given a `Status` row."""
    changes_pace: bool


@scratch
class Act(Single):
    """The event that is being answered. The system that raises one fills in the fields it knows."""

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
    """Subtract this from a skill's number to get its `Holding.place`."""
    first_credit: int = 0
    """Add this to a skill's number to get the holder's row of the ledger."""
    target: int = NO_ROW
    """The row of the event's target."""
    target_x: float = 0.0
    target_y: float = 0.0
    dx: float = 0.0
    dy: float = 0.0
    """`dx` and `dy` are the direction in which the shot was going."""
    seed: int = 0
    draw: int = 0
    draws_apart: int = 0
    """The gap between the index of one skill's random draw and the next skill's."""
    is_warning: bool = False
    used_item: int = NONE
    """The item that is being used, as a row of the item table."""
    activated: int = NOBODY
    """The tower whose button has been pressed."""

    # Of a hit
    raw: float = 0.0
    damage: float = 0.0
    """What is left of `raw` after armour and resistance. At a later event, the harm done."""
    is_critical: bool = False

    # Of the skill whose turn it is
    ability: int = NONE
    credit: int = 0
    skill_draw: int = 0
    subject: int = NO_ROW
    """The row of the enemy or tower that a condition is being asked of."""
    chosen: int = 0
    """How many rows of `Bodies.chosen` are in use."""

    # Of this tick so far
    reach_left: int = 0
    """How many more targets abilities may handle in this tick."""
    listed: int = NONE
    has_filed_towers: bool = False


class Modifiers(Record):
    """The combined effect of one holder's doses. Each float multiplies a stat."""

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
class Weighed(Single):
    """The pools as they were when each holder's `Modifiers` were last worked out.

    Ids only rise, so while both numbers stay the same, no row has moved.
    """

    rows: int = NONE
    """The count of enemies, towers and doses."""
    newest: int = NOBODY
    """The highest id of an enemy or a tower."""


@scratch
class Bodies(NamedTuple):
    """Working arrays for one tick. Most have an entry for each row of the enemies or the towers."""

    enemies: Records[Modifiers]
    towers: Records[Modifiers]
    stride: int
    """Usually 1. It is 0 in a battle with no doses, so that all share the first `Modifiers`."""
    chosen: Ints
    """The rows of those on whom a skill is acting."""
    struck: Ints
    """The rows of those whom an impact has reached."""
    unclaimed: Ints
    leaving: Ints
    """`unclaimed` and `leaving` have a bit for each enemy that is gone.

    The first is set until its killer has answered the kill, and the second until the enemy has
    answered its own death or leak.
    """
    killers: Ints
    """For each enemy, the row of the ledger that took the last of its health, or NONE."""
    tower_rows: Ints
    """For each cell, the row of the tower that stands on it, or NO_ROW."""
