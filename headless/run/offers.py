"""The lab's table of what was offered: how often each row was taken, and what came of that."""

from collections.abc import Mapping

from components.run.progress import Chronicle
from headless.engine.lab.estimates import difference_of_rates
from headless.engine.lab.record import Breakdown, Column, RunRecord
from headless.run.breakdowns import name_of

_LEAST_RUNS, _SELDOM = 20, 0.05


def note_offers(record: RunRecord, chronicle: Chronicle, is_won: bool) -> None:
    firsts: dict[str, bool] = {}
    for offer in chronicle.offers:
        for name in offer.names:
            firsts.setdefault(f"{offer.table}.{name}", name in offer.taken)
    for thing, taken in firsts.items():
        amounts = True, taken, not taken, is_won and taken, is_won and not taken
        record.add_to("offers", thing, map(int, amounts))


def verdict(totals: Mapping[str, int]) -> str:
    """Say how many points of win rate a row gains when taken, or why that cannot be told."""
    if totals["offered"] < _LEAST_RUNS:
        return "too few runs"
    for side, text in (("taken", "hardly ever taken"), ("passed", "nearly always taken")):
        if totals[side] < totals["offered"] * _SELDOM:
            return text
    _, low, high = difference_of_rates(
        totals["won_if_taken"], totals["taken"], totals["won_if_passed"], totals["passed"]
    )
    standing = "ahead" if low > 0 else "behind" if high < 0 else "level"
    return f"{standing}, {low * 100:+.0f} to {high * 100:+.0f}"


BREAKDOWNS = {
    "offers": Breakdown(
        title="Offers",
        note=(
            "Each run counts once for a row, by what was done when that row was first offered. "
            "The dabbler takes at random, so its gain is what the row is worth beside its rivals."
        ),
        amounts=("offered", "taken", "passed", "won_if_taken", "won_if_passed"),
        columns=(
            Column("Runs", "offered", is_total=True),
            Column("Taken", "taken", "offered", is_percent=True, has_bar=True),
            Column("Wins if taken", "won_if_taken", "taken", is_percent=True),
            Column("If passed", "won_if_passed", "passed", is_percent=True),
        ),
        name_of=name_of,
        is_printed=True,
        verdict=verdict,
    ),
}
