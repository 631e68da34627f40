"""Reviews Tessera's tables: those of the run, and those of each game that some mode plays."""

from collections.abc import Iterator
from pkgutil import resolve_name

from config.engine.review import Finding
from config.schemas import Config
from systems.registry import game_entries
from systems.run.review import review_run


def review(config: Config) -> Iterator[Finding]:
    """Yield the findings. A game that no mode plays is skipped, as its tables cannot be emptied."""
    yield from review_run(config)
    played = {game for mode in config.modes.values() for game in mode.games}
    for game, entry in game_entries().items():
        if entry.review and game in played:
            yield from resolve_name(entry.review)(config)
