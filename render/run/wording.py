"""Saved state holds some tables' texts as plain strings. To translate one, find its row."""

from collections.abc import Iterable

from config.engine.player.words import local
from config.schemas import Config


def row_text(saved: str, texts: Iterable[str | None]) -> str:
    """`texts` are the fields that it may have come from. Any other text stays as it is."""
    return local(next((text for text in texts if text == saved), saved))


def node_note(config: Config, note: str) -> str:
    """What the chronicle says of a node: a battle's grade, or an event's name."""
    grades = [tier.display_name for tier in config.defense_rules.tiers]
    return row_text(note, (*grades, *(row.display_name for row in config.event.values())))
