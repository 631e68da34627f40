"""The CSV: one row for each run."""

from collections.abc import Iterator
from pathlib import Path

from config.engine.tools.output import write_csv
from headless.engine.lab.ledger import Ledger
from headless.engine.lab.record import WIN_RATE, RunRecord, Study, group_of
from headless.engine.lab.side import Played, Side

_OF_EVERY_RUN = ("seed", "outcome", "state_hash", "error")


def write_sheet(path: Path, ledger: Ledger, sides: list[Played]) -> None:
    """It has the columns that some run has a value for."""
    job, tallies = sides[0].side.job, [each.tally for each in sides]
    study, shown = job.study, {name for tally in tallies for name in tally.figures} - {WIN_RATE}
    figures = [name for name in job.figures | sides[-1].side.job.figures if name in shown]
    amounts = {
        count.prefix + thing: (name, thing)
        for name, count in study.counts.items()
        if count.prefix is not None
        for thing in sorted({thing for tally in tallies for thing in tally.counts[name]})
    }
    groups = {group_of(thing) for _, thing in amounts.values()}
    columns = [
        *["side"] * (len(sides) > 1),
        *("seed", *{"mode"} & job.terms.keys(), "bot", "outcome", "won", *figures),
        *["last_node"] * bool(study.progress),
        *(top for each in study.counts.values() for top in each.tops if each.tops[top] in groups),
        *(
            f"{name}_{node}"
            for name in study.series
            for node in sorted({node for tally in tallies for node in tally.series[name]})
        ),
        *amounts,
        *{"difficulty"} & job.terms.keys(),
        *("data_root", "settings", "tables_hash", "state_hash", "error"),
    ]

    def rows() -> Iterator[list[object]]:
        yield list(columns)
        for side, seeds, _ in sides:
            played = side.as_json() | {"side": side.name}
            played["settings"] = "; ".join(played["settings"])
            for record in ledger.records(side.job, seeds):
                cells = played | {name: getattr(record, name) for name in _OF_EVERY_RUN}
                if not record.failed:
                    cells |= {name: record.figure(name) for name in figures}
                    for column, (name, thing) in amounts.items():
                        cells[column] = record.counts[name].get(thing, 0)
                    cells |= _story(study, side, record)
                yield [cells.get(column, "") for column in columns]

    write_csv(path, rows())


def _story(study: Study, side: Side, record: RunRecord) -> Iterator[tuple[str, object]]:
    yield "won", int(record.won)
    if record.route:
        yield "last_node", record.route[-1]
    for name, values in record.series.items():
        yield from ((f"{name}_{node}", value) for node, value in values.items())
    for name, amounts in record.counts.items():
        for column, group in study.counts[name].tops.items():
            if things := [thing for thing in amounts if group_of(thing) == group]:
                yield column, study.name_of(side.config, max(things, key=amounts.__getitem__))
