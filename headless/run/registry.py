"""How a game joins the run: its `register.py` in this layer holds a `GameEntry` named `ENTRY`."""

from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any

from config.schemas import registered


@dataclass(frozen=True, kw_only=True)
class GameEntry:
    """Each part is named, as "module" or "module:name", so a command imports only what it uses."""

    bots: str
    """A module with the bots `expert`, `casual` and `random`, and `dabbler` if it has offers."""
    notes: str
    """The `GameNotes` that say what the lab keeps and shows of it."""
    scenes: str = ""
    """A dict of scenes for `tessera bench`."""
    benchmarks: dict[str, str] = field(default_factory=dict)
    """The game's further benchmarks, by the name that `tessera bench` takes."""
    preview: str = ""
    """A command of `tessera preview`."""
    trace: str = ""
    """A subclass of `Tracer`, which writes the game's lines for --trace."""


def of_each_game(part: str) -> dict[str, Any]:
    """Import one field of each game's entry, keyed by game. A game that has none is left out."""
    names = {game: getattr(entry, part) for game, entry in registered("headless").items()}
    return {game: resolve_name(name) for game, name in names.items() if name}
