"""Writes an experiment's files into its folder."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from ecs.errors import FileError
from headless.engine.lab.record import RunRecord
from headless.engine.lab.report.results import BREAKDOWNS, REPORT, SHEET, Results
from headless.engine.lab.report.sheet import Batch, write_breakdowns, write_sheet
from headless.engine.lab.side import Played


@dataclass(slots=True)
class Written:
    files: list[Path] = field(default_factory=list)
    failure: str | None = None
    """Why the other files were not written. The results are printed all the same."""


def write_files(
    results: Results | None,
    sides: list[Played],
    records_of: Callable[[Played], Iterable[RunRecord]],
    **findings: Any,
) -> Written:
    """Write the CSVs and then the report, so that a failure in the charts cannot lose the CSVs."""
    written = Written()
    if not results:
        return written
    batches = [Batch(p.side.job, partial(records_of, p), p.tally, p.side.as_json()) for p in sides]
    try:
        results.make_way()
        write_sheet(results.folder / SHEET, batches)
        written.files.append(results.folder / SHEET)
        if any(each.tally.has_breakdowns for each in sides):
            write_breakdowns(results.folder / BREAKDOWNS, batches)
            written.files.append(results.folder / BREAKDOWNS)
        from headless.engine.lab.report.page import write_report  # matplotlib is slow to import

        write_report(results.folder / REPORT, sides, **findings)
        written.files.append(results.folder / REPORT)
    except FileError as error:
        written.failure = str(error)
    return written
