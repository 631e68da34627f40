"""Everything that a game may import from the runtime. These names are stable across releases."""

from ecs.arrays import FloatGrid, Floats, IntGrid, Ints
from ecs.catalog import hidden, scratch
from ecs.errors import SessionError
from ecs.game import (
    Choice,
    Game,
    Modes,
    Outcome,
    Pacing,
    Refusal,
    Rules,
    checked,
    depends_on,
    only_if,
)
from ecs.kernel import kernel, routine
from ecs.migration import (
    Migration,
    change_field,
    move_fields,
    remove_command,
    remove_component,
    remove_field,
    rename_command,
    rename_component,
    rename_field,
)
from ecs.pool import NO_ROW, find_row
from ecs.product import Product
from ecs.records import Attached, Pooled, PooledEntity, Record, Records, Single
from ecs.replay import read_replay, write_replay
from ecs.rng import Draws, Stream
from ecs.saves import read_save, write_save
from ecs.session import Session
from ecs.shadowing import check_shadowing
from ecs.splitmix import chance
from ecs.system import Clock, Dropped, Emit, Join, Read, Spawn, due_when, system
from ecs.waiting import Empties, Reaches, Wait
from ecs.world import ROOT, World

check_shadowing()

# fmt: off
__all__ = [  # noqa: RUF022
    "Product", "Rules", "Modes", "Choice", "Game", "Pacing", "Outcome", "Refusal",
    "World", "ROOT", "Single", "PooledEntity", "Attached", "Pooled", "Record", "scratch",
    "hidden", "checked",
    "system", "Records", "Join", "Spawn", "Dropped", "Emit", "Read", "Clock", "find_row", "NO_ROW",
    "due_when", "only_if", "depends_on", "routine", "kernel",
    "Ints", "Floats", "IntGrid", "FloatGrid", "Stream", "Draws", "chance",
    "Wait", "Reaches", "Empties",
    "Session", "SessionError", "write_save", "read_save", "write_replay", "read_replay",
    "Migration", "rename_component", "remove_component", "rename_field", "remove_field",
    "move_fields", "change_field", "rename_command", "remove_command",
]
# fmt: on
