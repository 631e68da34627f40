"""What Dice brings to the run without a window."""

from headless.run.registry import GameEntry

ENTRY = GameEntry(
    bots="headless.dice.bots",
    notes="headless.dice.notes:NOTES",
    preview="headless.dice.preview:roll",
    trace="headless.dice.trace:DiceTracer",
)
