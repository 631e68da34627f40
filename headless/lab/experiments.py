"""The three experiments, each from its flags to its files and its exit status."""

import itertools
import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from config.authoring import check_holds_no_tables
from config.differences import differences
from config.flags import BAD_DATA, DONE, INTERRUPTED, TableFlags
from config.phrases import counted, printable
from headless.lab import tuning, wording
from headless.lab.aims import read_aim, varied
from headless.lab.comparison import Comparison
from headless.lab.errors import LabError, StoppedError
from headless.lab.estimates import Estimate
from headless.lab.flags import LabFlags
from headless.lab.lab import Lab
from headless.lab.opening import REPORT, SHEET, note_tuned, open_lab, tables_folder, was_tuned
from headless.lab.sheet import write_sheet
from headless.lab.side import Played, Side, load_side


def simulate(flags: LabFlags, tables: TableFlags) -> int:
    side = load_side(flags, tables)
    with open_lab("sim", flags, [side.job]) as lab:
        [played] = _play(lab, flags, [side])
        files = _write(lab, flags.out, [played])
    data = _about(flags, side) | played.tally.as_json()
    return _finish(lab, flags, [played], data, wording.of_runs(played), files)


def compare(flags: LabFlags, before: TableFlags, after: TableFlags) -> int:
    sides = [load_side(flags, before, "before"), load_side(flags, after, "after")]
    fields = list(differences(sides[0].config, sides[1].config))
    with open_lab("compare", flags, [side.job for side in sides]) as lab:
        old, new = both = _play(lab, flags, sides)
        comparison = Comparison(*(lab.ledger.records(side.job, flags.seeds) for side in sides))
        files = _write(lab, flags.out, both, fields=fields, comparison=comparison)
    data = _about(flags, sides[0]) | {
        "runs": comparison.pairs,
        "differences": [each._asdict() for each in fields],
        "changes": {name: change.as_json() for name, change in comparison.changes.items()},
        "before": old.tally.as_json(),
        "after": new.tally.as_json(),
    }
    return _finish(lab, flags, both, data, wording.of_change(old, fields, comparison), files)


def tune(flags: LabFlags, tables: TableFlags, vary: str, target: str) -> int:
    base, aim = load_side(flags, tables), read_aim(flags, tables, vary, target)
    folder = flags.out or _free_folder()
    if not was_tuned(folder):
        check_holds_no_tables(folder)
    troubled: list[Played] = []

    def play(value: float, seeds: range) -> Played:
        side = varied(flags, tables, aim.field, value)
        lab.play([side.job], seeds, wording.of_trial(aim, value, seeds))
        if lab.stop.is_set():
            raise StoppedError(f"stopped. {lab.how_to_resume}")
        return Played(side, seeds, lab.tally(side.job, seeds))

    def measure(value: float, seeds: range) -> Estimate:
        played = play(value, seeds)
        if played.tally.failed:
            troubled.append(played)
        if played.tally.played < tuning.FEWEST_RUNS:
            raise LabError("\n".join(["too few runs ended", *wording.of_failures(played)]))
        return played.tally.estimate(aim.figure)

    with open_lab("tune", flags, [base.job], batches=1 + tuning.ROUNDS) as lab:
        result, files = tuning.tune(measure, aim.span, aim.target, flags.seeds), []
        data = _about(flags, base) | wording.tuning_as_json(aim, result)
        if result.fresh:
            side = varied(flags, tables, aim.field, result.value)
            fresh = Played(side, result.fresh_seeds, lab.tally(side.job, result.fresh_seeds))
            side.keep_tables(folder)
            note_tuned(folder)
            files = [folder, *_write(lab, folder, [fresh], aim=aim, tuning=result)]
            data |= fresh.tally.as_json()
    data["tables"] = str(folder) if result.fresh else None
    status = _finish(lab, flags, troubled, data, wording.of_tuning(aim, result), files)
    return status if result.status is tuning.Status.CONFIRMED else BAD_DATA


def _play(lab: Lab, flags: LabFlags, sides: list[Side]) -> list[Played]:
    for side in sides:
        if flags.out and side.tables.given:
            side.keep_tables(flags.out / tables_folder(side.name))
    lab.play([side.job for side in sides], flags.seeds)
    return [Played(side, flags.seeds, lab.tally(side.job, flags.seeds)) for side in sides]


def _write(lab: Lab, folder: Path | None, sides: list[Played], **findings: Any) -> list[Path]:
    if not folder:
        return []
    from headless.lab.report.page import write_report  # matplotlib is slow to import

    write_sheet(folder / SHEET, lab.ledger, sides)
    write_report(folder / REPORT, sides, **findings)
    return [folder / SHEET, folder / REPORT]


def _about(flags: LabFlags, side: Side) -> dict[str, Any]:
    return {"mode": side.job.mode, "bot": flags.bot, "seed": flags.seeds.start}


def _finish(
    lab: Lab,
    flags: LabFlags,
    sides: list[Played],
    data: dict[str, Any],
    lines: Iterable[str],
    files: list[Path],
) -> int:
    stopped = lab.stop.is_set()
    if flags.json:
        print(json.dumps(data | {"resumed": lab.resumed, "interrupted": stopped}))
    else:
        resumed = [f"{counted(lab.resumed, 'run')} had been played before."] * bool(lab.resumed)
        print(printable("\n".join([*lines, *resumed, *(f"Wrote {file}" for file in files)])))
    complaints = [line for side in sides for line in wording.of_failures(side)]
    for line in complaints + [f"stopped. {lab.how_to_resume}"] * stopped:
        print(f"tessera: {printable(line)}", file=sys.stderr)
    return INTERRUPTED if stopped else BAD_DATA if complaints else DONE


def _free_folder() -> Path:
    folders = (Path("tuned" if n == 1 else f"tuned-{n}") for n in itertools.count(1))
    return next(folder for folder in folders if not folder.exists())
