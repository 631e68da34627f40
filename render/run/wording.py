"""Tables' texts and abilities in the player's words."""

from collections.abc import Iterable

from config.engine.abilities.row import AbilityRow
from config.engine.player.describing import describe
from config.engine.player.words import local, words
from config.schemas import Config


def row_text(saved: str, texts: Iterable[str | None]) -> str:
    """Saved state holds a text as a plain string. To translate it, find it among `texts`."""
    return local(next((text for text in texts if text == saved), saved))


def node_note(config: Config, note: str) -> str:
    """What the chronicle says of a node: a battle's grade, or an event's name."""
    grades = [tier.display_name for tier in config.defense_rules.tiers]
    return row_text(note, (*grades, *(row.display_name for row in config.event.values())))


def ability_lines(config: Config, rows: Iterable[AbilityRow], role: str) -> list[str]:
    """A sentence for each, after any name of its own."""
    told = ((row.display_name, describe(row, config, (role,))) for row in rows)
    return [
        words("ability_line.named", name=name, text=text) if name else text for name, text in told
    ]
