"""The CSV: one row for each run."""

from collections.abc import Iterator
from pathlib import Path

from config.engine.tools.output import write_csv
from headless.engine.lab.ledger import Ledger
from headless.engine.lab.record import FIGURES, SERIES, WIN_RATE, RunRecord
from headless.engine.lab.side import Played, Side
from headless.run.names import group_of, name_of

_OF_EVERY_RUN = ("seed", "outcome", "state_hash", "error")
_FAVOURITES = {
    "top_muzzle": "defense_muzzle",
    "top_bearing": "defense_bearing",
    "top_base": "defense_base",
    "top_tag": "tag",
    "top_lucky_result": "lucky_result",
}


def write_sheet(path: Path, ledger: Ledger, sides: list[Played]) -> None:
    """It has the columns that some run has a value for."""
    tallies = [each.tally for each in sides]
    figures = [f for f in FIGURES if f != WIN_RATE and any(f in t.figures for t in tallies)]
    points = {f"{s}_{n}": (s, n) for t in tallies for s in t.series for n in t.series[s]}
    damage = sorted({thing for tally in tallies for thing in tally.damage})
    lucky = sorted({thing for tally in tallies for thing in tally.lucky})
    groups = set(map(group_of, damage + lucky))
    columns = [
        *["side"] * (len(sides) > 1),
        *("seed", "mode", "bot", "outcome", "won", *figures, "last_node"),
        *(column for column, group in _FAVOURITES.items() if group in groups),
        *sorted(points, key=lambda name: (list(SERIES).index(points[name][0]), points[name][1])),
        *(f"damage.{thing}" for thing in damage),
        *lucky,
        *("difficulty", "data_root", "settings", "tables_hash", "state_hash", "error"),
    ]

    def rows() -> Iterator[list[object]]:
        yield list(columns)
        for side, seeds, _ in sides:
            played = _what_was_played(side)
            for record in ledger.records(side.job, seeds):
                cells = played | {name: getattr(record, name) for name in _OF_EVERY_RUN}
                if not record.failed:
                    cells |= {name: record.figure(name) for name in figures}
                    cells |= {f"damage.{thing}": record.damage.get(thing, 0) for thing in damage}
                    cells |= {thing: record.lucky.get(thing, 0) for thing in lucky}
                    cells |= _story(side, record)
                yield [cells.get(column, "") for column in columns]

    write_csv(path, rows())


def _what_was_played(side: Side) -> dict[str, object]:
    played = side.as_json()
    return played | {"side": side.name, "settings": "; ".join(played["settings"])}


def _story(side: Side, record: RunRecord) -> dict[str, object]:
    cells: dict[str, object] = {"won": int(record.won), "last_node": record.route[-1]}
    for name, values in record.series.items():
        cells |= {f"{name}_{node}": value for node, value in values.items()}
    amounts = record.damage | record.lucky
    for column, group in _FAVOURITES.items():
        if things := [thing for thing in amounts if group_of(thing) == group]:
            cells[column] = name_of(side.config, max(things, key=amounts.__getitem__))
    return cells
