"""Checks that a game's handlers and systems take what they will be handed."""

import dataclasses
import inspect
from collections.abc import Callable
from typing import Any, get_origin, get_type_hints

from ecs.compiled.mistakes import mistake_in
from ecs.game import Game
from ecs.kernel import CalledKernel
from ecs.records import Records
from ecs.system import CompiledSystem, Dropped, Emit, Join, Read, Spawn

_HANDLER = "Write it as `(world: World, tables: Tables, command: YourCommand)`."


def command_of(handler: Callable[..., Any]) -> type:
    """The kind of command that it takes."""
    if [*inspect.signature(handler).parameters][2:] != ["command"]:
        raise mistake_in(handler, "a handler's third and last parameter is `command`", _HANDLER)
    kind = get_type_hints(handler).get("command")
    if not (isinstance(kind, type) and dataclasses.is_dataclass(kind)):
        raise mistake_in(handler, "`command` must be annotated with a dataclass", _HANDLER)
    return kind


def check_systems(game: Game[Any]) -> None:
    for system in game.systems:
        if isinstance(system, CalledKernel):
            mend = "Mark it `@system`, or call it from a `(world, tables)` system."
            raise mistake_in(system.function, "a kernel is not a system", mend)
        if inspect.isfunction(system) and not _is_plain(system):
            mend = "Mark it `@system` to have it compiled, or take `(world, tables)`."
            raise mistake_in(system, "a Python system is handed the world and the tables", mend)
    for system in (game.setup, *game.derive, *game.resume, *game.refit):
        if isinstance(system, CompiledSystem):
            mend = "Remove `@system`, and take `(world, tables)`."
            raise mistake_in(system.function, "only a tick's systems can be compiled", mend)


def _is_plain(system: Callable[..., Any]) -> bool:
    signature = inspect.signature(system)
    origins = {get_origin(each.annotation) for each in signature.parameters.values()}
    try:
        signature.bind("world", "tables")
    except TypeError:
        return False
    return origins.isdisjoint((Records, Join, Spawn, Dropped, Emit, Read))
