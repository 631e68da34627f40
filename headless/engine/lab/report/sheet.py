"""The runs as tables: the two CSVs, and the rows that `api.simulate` gives."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from config.engine.tools.output import write_csv
from ecs.game import OPTIONS
from headless.engine.lab.job import Job
from headless.engine.lab.record import WIN_RATE, RunRecord, group_of
from headless.engine.lab.tally import Tally

_OF_EVERY_RUN = ("seed", "outcome", "state_hash", "error", "replay")


class Batch(NamedTuple):
    job: Job
    records: Callable[[], Iterable[RunRecord]]
    tally: Tally
    played: dict[str, Any]
    """What was played, as the JSON has it."""


def write_sheet(path: Path, batches: list[Batch]) -> None:
    columns, rows = sheet_of(batches)
    write_csv(path, chain([columns], (list(row.values()) for row in rows)))


def write_breakdowns(path: Path, batches: list[Batch]) -> None:
    """A row for each run and key. A cell is empty where its breakdown has no such amount."""
    breakdowns = batches[0].job.study.breakdowns
    amounts = dict.fromkeys(name for each in breakdowns.values() for name in each.amounts)
    columns = [*["side"] * (len(batches) > 1), "seed", "by", "key", *amounts]
    columns += ["replay"] * _has_replays(batches)

    def rows() -> Iterator[list[object]]:
        for batch in batches:
            for record in batch.records():
                run = {"side": batch.job.name, "seed": record.seed, "replay": record.replay}
                for name, by_key in record.breakdowns.items():
                    for key, values in by_key.items():
                        cells = dict(zip(breakdowns[name].amounts, values, strict=True))
                        yield [*map((run | {"by": name, "key": key} | cells).get, columns)]

    write_csv(path, chain([columns], rows()))


def _has_replays(batches: list[Batch]) -> bool:
    return any(run.replay for each in batches for run in each.tally.first_runs[:1])


def sheet_of(batches: list[Batch]) -> tuple[list[str], Iterator[dict[str, Any]]]:
    """The columns that some run has a value for, and the rows. An empty cell is None."""
    job, tallies = batches[0].job, [each.tally for each in batches]
    study, shown = job.study, {name for tally in tallies for name in tally.figures} - {WIN_RATE}
    figures = [name for name in job.figures | batches[-1].job.figures if name in shown]
    amounts = {
        count.prefix + thing: (name, thing)
        for name, count in study.counts.items()
        if count.prefix is not None
        for thing in sorted({thing for tally in tallies for thing in tally.counts[name]})
    }
    groups = {group_of(thing) for _, thing in amounts.values()}
    nodes = {name: {n for tally in tallies for n in tally.series[name]} for name in study.series}
    columns = [
        *["side"] * (len(batches) > 1),
        *("seed", *{"mode"} & job.terms.keys(), "bot", "outcome", "won", *figures),
        *["last_node"] * bool(study.progress),
        *(top for each in study.counts.values() for top in each.tops if each.tops[top] in groups),
        *(f"{name}_{node}" for name in nodes for node in sorted(nodes[name])),
        *amounts,
        *(term for term in ("difficulty", *OPTIONS) if term in job.terms),
        *["scenario", "scenario_hash"] * bool(job.scenario),
        *["bot_hash"] * any(each.job.bot_digest for each in batches),
        "data_root",
        *["mods"] * any("mods" in each.played for each in batches),
        *("settings", "tables_hash", "state_hash", "error"),
        *["replay"] * _has_replays(batches),
    ]

    def rows() -> Iterator[dict[str, Any]]:
        for job, records, _, played in batches:
            lists = {name: "; ".join(played.get(name, ())) for name in ("mods", "settings")}
            played = played | lists | {"side": job.name}
            for record in records():
                cells = played | {name: getattr(record, name) for name in _OF_EVERY_RUN}
                if not record.failed:
                    cells |= {name: record.figure(name) for name in figures}
                    for column, (name, thing) in amounts.items():
                        cells[column] = record.counts[name].get(thing, 0)
                    cells |= _story(job, record)
                yield {column: cells.get(column) for column in columns}

    return columns, rows()


def _story(job: Job, record: RunRecord) -> Iterator[tuple[str, object]]:
    study = job.study
    yield "won", int(record.won)
    if record.route:
        yield "last_node", record.route[-1]
    for name, values in record.series.items():
        yield from ((f"{name}_{node}", value) for node, value in values.items())
    for name, amounts in record.counts.items():
        for column, group in study.counts[name].tops.items():
            if things := [thing for thing in amounts if group_of(thing) == group]:
                yield column, study.name_of(job.config, max(things, key=amounts.__getitem__))
