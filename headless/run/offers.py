"""The lab's table of what was offered: how often each row was taken, and what came of that."""

import math
from collections.abc import Mapping

from components.run.progress import Chronicle
from headless.engine.lab.record import Column, RunRecord

NAME = "offers"
AMOUNTS = ("offered", "taken", "passed", "won_if_taken", "won_if_passed")
COLUMNS = (
    Column("Runs", "offered", is_total=True),
    Column("Taken", "taken", "offered", is_percent=True, has_bar=True),
    Column("Wins if taken", "won_if_taken", "taken", is_percent=True),
    Column("If passed", "won_if_passed", "passed", is_percent=True),
)
NOTE = (
    "Each run counts once for a row, by what was done when that row was first offered. "
    "The dabbler takes at random, so its gain is what the row is worth beside its rivals."
)

_SURE = 1.96
"""Standard errors in a 95% interval."""
_LEAST_RUNS, _SELDOM = 20, 0.05


def note_offers(record: RunRecord, chronicle: Chronicle, is_won: bool) -> None:
    firsts: dict[str, bool] = {}
    for offer in chronicle.offers:
        for name in offer.names:
            firsts.setdefault(f"{offer.table}.{name}", name in offer.taken)
    for thing, taken in firsts.items():
        amounts = True, taken, not taken, is_won and taken, is_won and not taken
        record.add_to(NAME, thing, map(int, amounts))


def verdict(totals: Mapping[str, int]) -> str:
    """The points of win rate that taking it gains, unless it is nearly always or never taken."""
    if totals["offered"] < _LEAST_RUNS:
        return "too few runs"
    for side, text in (("taken", "hardly ever taken"), ("passed", "nearly always taken")):
        if totals[side] < totals["offered"] * _SELDOM:
            return text
    # As Agresti and Caffo do, it adds a win and a loss to each side.
    sides = [(totals[f"won_if_{side}"] + 1, totals[side] + 2) for side in ("taken", "passed")]
    (taken, of_taken), (passed, of_passed) = ((wins / runs, runs) for wins, runs in sides)
    error = _SURE * math.sqrt(taken * (1 - taken) / of_taken + passed * (1 - passed) / of_passed)
    low, high = taken - passed - error, taken - passed + error
    standing = "ahead" if low > 0 else "behind" if high < 0 else "level"
    return f"{standing}, {low * 100:+.0f} to {high * 100:+.0f}"
