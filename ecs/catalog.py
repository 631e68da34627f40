"""Finds the types that games declare, and gives each the name under which it is saved.

It also checks that a game's handlers and systems take what they will be handed.
"""

import dataclasses
import hashlib
import importlib
import inspect
import pkgutil
from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache
from types import ModuleType
from typing import Any, ClassVar, TypeVar, get_args, get_origin, get_type_hints

from ecs.compiled.mistakes import mistake_in
from ecs.errors import StateError
from ecs.game import Game, Handler
from ecs.kernel import CalledKernel
from ecs.records import Pooled, Records, Single
from ecs.system import CompiledSystem, Dropped, Emit, Join, Read, Spawn

T = TypeVar("T", bound=type)

_scratch: set[type] = set()
_hidden: set[type] = set()
_HANDLER = "Write it as `(world: World, tables: Tables, command: YourCommand)`."


def scratch(kind: T) -> T:
    """Mark a component that can be rebuilt. It is left out of snapshots and hashes."""
    _scratch.add(kind)
    return kind


def is_scratch(kind: type) -> bool:
    return kind in _scratch


def hidden(kind: T) -> T:
    """Mark a component that a player cannot see. No bot reads it, and a fork draws it again."""
    _hidden.add(kind)
    return kind


def is_hidden(kind: type) -> bool:
    return kind in _hidden


class Catalog:
    """The components and commands of some games, with the names under which they are saved.

    A saved name is `game.Class`. A renamed class keeps its old name in a `saved_as` ClassVar.
    """

    def __init__(self, games: tuple[Game[Any], ...]) -> None:
        self.games = {game.name: game for game in games}
        self.owners: dict[type, str] = {}
        """The game that declares each component and command."""
        self.handlers: dict[type, Handler[Any]] = {}
        self.layouts: dict[str, str] = {}
        """A digest of each game's component fields. State hashes compare only if these match."""
        self._names: dict[type, str] = {}
        self._kinds: dict[str, type] = {}
        for game in games:
            components = list(_declared_in(game.components))
            handlers = {_command_of(each): each for each in game.commands}
            _check_systems(game)
            for kind in (*components, *handlers):
                self._enrol(game.name, kind)
            self.handlers |= handlers
            saved = [kind for kind in components if not is_scratch(kind)]
            shapes = [self._names[kind] + _shape(kind, kind.__name__) for kind in saved]
            self.layouts[game.name] = hashlib.sha256(str(sorted(shapes)).encode()).hexdigest()[:16]

    def name_of(self, kind: type) -> str:
        if kind not in self._names:
            raise TypeError(
                f"{kind.__name__} cannot be saved: declare it as a dataclass or a pooled record "
                "among a game's components, or mark it as scratch"
            )
        return self._names[kind]

    def component(self, name: str) -> type:
        kind = self._kinds.get(name)
        if kind is None or kind in self.handlers or is_scratch(kind):
            raise StateError(f"it holds an unknown component, {name!r}")
        return kind

    def command(self, name: str) -> type:
        kind = self._kinds.get(name)
        if kind is None or kind not in self.handlers:
            raise StateError(f"it holds an unknown command, {name!r}")
        return kind

    def _enrol(self, game: str, kind: type) -> None:
        name = f"{game}.{vars(kind).get('saved_as', kind.__name__)}"
        if self._kinds.setdefault(name, kind) is not kind:
            raise TypeError(f"two types would be saved as {name}")
        self._names[kind] = name
        self.owners[kind] = game


@cache
def catalog_of(games: tuple[Game[Any], ...]) -> Catalog:
    return Catalog(games)


def _declared_in(module: ModuleType) -> Iterator[type]:
    for value in vars(module).values():
        if isinstance(value, type) and value.__module__ == module.__name__:
            is_state = dataclasses.is_dataclass(value) or issubclass(value, Pooled | Single)
            if is_state or is_scratch(value):
                yield value
    for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
        yield from _declared_in(importlib.import_module(f"{module.__name__}.{child.name}"))


def _shape(hint: Any, where: str, within: tuple[Any, ...] = ()) -> str:
    """The names of a type's fields, at any depth. Raises TypeError if a save cannot hold it."""
    origin, parts = get_origin(hint) or hint, get_args(hint)
    if origin in (set, frozenset):
        raise TypeError(f"{where} holds a set, whose order differs between runs; use a list")
    if origin is dict and parts and not _is_key(parts[0]):
        raise TypeError(
            f"{where} is a dict whose keys cannot be saved; use keys of str, int or an Enum, "
            "or a list of pairs"
        )
    if hint in within:
        return ""
    within = (*within, hint)
    if get_origin(hint) is None and isinstance(hint, type):
        fields = (each for each in get_type_hints(hint).items() if not _is_of_class(each[1]))
        return "".join(
            f"({name}{_shape(each, f'{where}.{name}', within)})" for name, each in fields
        )
    return "".join(_shape(each, where, within) for each in parts)


def _is_of_class(hint: Any) -> bool:
    return (get_origin(hint) or hint) is ClassVar


def _is_key(hint: Any) -> bool:
    if get_origin(hint) is None and isinstance(hint, type):
        return hint is Any or issubclass(hint, str | int | float | Enum)
    return get_origin(hint) is not tuple  # other kinds of key are checked when they are saved


def _command_of(handler: Callable[..., Any]) -> type:
    """The class of command that a handler takes, from its annotation."""
    if [*inspect.signature(handler).parameters][2:] != ["command"]:
        raise mistake_in(handler, "a handler's third and last parameter is `command`", _HANDLER)
    kind = get_type_hints(handler).get("command")
    if not (isinstance(kind, type) and dataclasses.is_dataclass(kind)):
        raise mistake_in(handler, "`command` must be annotated with a dataclass", _HANDLER)
    return kind


def _check_systems(game: Game[Any]) -> None:
    for system in game.systems:
        if isinstance(system, CalledKernel):
            advice = "Mark it `@system`, or call it from a `(world, tables)` system."
            raise mistake_in(system.function, "a kernel is not a system", advice)
        if inspect.isfunction(system) and not _is_plain(system):
            advice = "Mark it `@system` to have it compiled, or take `(world, tables)`."
            raise mistake_in(system, "a Python system is handed the world and the tables", advice)
    for system in (game.setup, *game.derive, *game.resume, *game.refit):
        if isinstance(system, CompiledSystem):
            advice = "Remove `@system`, and take `(world, tables)`."
            raise mistake_in(system.function, "only a tick's systems can be compiled", advice)


def _is_plain(system: Callable[..., Any]) -> bool:
    """Whether a function can be called as a Python system, with `(world, tables)`."""
    signature = inspect.signature(system)
    origins = {get_origin(each.annotation) for each in signature.parameters.values()}
    try:
        signature.bind("world", "tables")
    except TypeError:
        return False
    return origins.isdisjoint((Records, Join, Spawn, Dropped, Emit, Read))
