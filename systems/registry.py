"""How a game joins the run: its `register.py` in this layer holds a `GameEntry` named `ENTRY`."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from config.schemas import Config, registered
from ecs.game import Game, System
from ecs.rng import Stream
from ecs.world import World


@dataclass(frozen=True, kw_only=True)
class GameEntry:
    game: Game[Config]
    streams: tuple[Stream, ...]
    """Its random streams. Never change a salt, since the result of every seed depends on it."""
    open_node: System[Config]
    """Takes what the game needs from the run, and enters the game.

    The game's `ENTRY` in `config/schemas` lists the kinds of node for which this is called.
    """
    begin_level: System[Config] = lambda world, config: None
    audit_run: Callable[[World, Config], Iterable[str]] = lambda world, config: ()
    """When a run is loaded, yields each fault in the state that the game keeps between nodes."""
    run_sights: tuple[Callable[[World, Config], object], ...] = ()
    """The sights that a bot has all through a run, such as what the map says of the next node."""
    scenarios: str | None = None
    """Its `Scenarios`, if it adds keys, as "module:name" so that it is imported only if needed."""
    review: str | None = None
    """Its part of the product's `review`, also as "module:name"."""


def game_entries() -> dict[str, GameEntry]:
    return registered("systems")
