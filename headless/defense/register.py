"""What Defense brings to the run without a window."""

from headless.run.registry import GameEntry

ENTRY = GameEntry(
    bots="headless.defense.bots.players",
    notes="headless.defense.notes:NOTES",
)
