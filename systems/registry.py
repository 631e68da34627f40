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
    """Its sources of chance. A salt never changes: every stored seed depends on it."""
    open_node: System[Config]
    """Takes what the game needs from the run, and enters it. Its schemas say for which nodes."""
    begin_level: System[Config] = lambda world, config: None
    audit_run: Callable[[World, Config], Iterable[str]] = lambda world, config: ()
    """Says what is wrong with whatever of its own a loaded run carries from node to node."""
    run_sights: tuple[Callable[[World, Config], object], ...] = ()
    """Sights that a bot has all through a run, such as what the map tells of its next node."""
    scenarios: str | None = None
    """Its `Scenarios`, if it adds keys. As "module:name", since few runs need it imported."""
    review: str | None = None
    """Its part of the product's `review`, named likewise."""


def game_entries() -> dict[str, GameEntry]:
    return registered("systems")
