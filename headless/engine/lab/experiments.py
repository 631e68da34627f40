"""The three experiments, each from its flags to its files and its exit status."""

import hashlib
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from config.engine.phrases import counted, printable
from config.engine.tools.flags import BAD_DATA, DONE, INTERRUPTED, TableFlags
from config.engine.tools.variants import differences
from ecs.game import CHOICES, OPTIONS
from ecs.product import Product
from headless.engine.lab import tuning
from headless.engine.lab.cluster import Cluster
from headless.engine.lab.commands import LabFlags
from headless.engine.lab.comparison import Comparison
from headless.engine.lab.errors import ClusterError, LabError, StoppedError
from headless.engine.lab.estimates import Estimate
from headless.engine.lab.job import Job
from headless.engine.lab.ledger import Lab, Ledger
from headless.engine.lab.processes import Processes, all_cores
from headless.engine.lab.record import RunRecord
from headless.engine.lab.report import wording
from headless.engine.lab.report.files import Written, write_files
from headless.engine.lab.report.results import Results, new_folder
from headless.engine.lab.side import Played, Side, load_side
from headless.engine.lab.tuning import Aim, read_aim
from headless.engine.lab.version import code_version
from headless.engine.terminal import stop_on_signals


def simulate(game: Product, flags: LabFlags, tables: TableFlags) -> int:
    flags.check()
    side = load_side(game, flags, tables)
    terms = _terms_of("sim", [side.job])
    results = Results(flags.out, terms, game, [side]) if flags.out else None
    with _open_lab(flags, terms, results) as lab:
        [played] = _play(lab, flags, [side], results)
        written = _write(lab, results, [played])
    data = side.as_json() | played.tally.as_json()
    return _finish(lab, flags, [played], data, wording.of_runs(played), written)


def compare(
    game: Product, flags: LabFlags, before: TableFlags, after: TableFlags, bot_after: str | None
) -> int:
    flags.check()
    later = flags if bot_after is None else replace(flags, bot=bot_after)
    sides = [load_side(game, flags, before, "before"), load_side(game, later, after, "after")]
    fields = list(differences(sides[0].config, sides[1].config))
    jobs = [side.job for side in sides]
    terms = _terms_of("compare", jobs)
    results = Results(flags.out, terms, game, sides) if flags.out else None
    with _open_lab(flags, terms, results) as lab:
        old, new = both = _play(lab, flags, sides, results)
        figures = jobs[0].figures | jobs[1].figures
        for name, figure in jobs[0].figures.items():  # use the larger of the two sides' maxima
            figures[name] = figure._replace(most=max(figure.most, figures[name].most))
        olds, news = (lab.ledger.records(job, flags.seeds) for job in jobs)
        comparison = Comparison(olds, news, figures)
        written = _write(lab, results, both, fields=fields, comparison=comparison)
    data = jobs[0].terms | {
        "bot": str(jobs[0].bot),
        "bot_after": str(jobs[1].bot),
        "runs": comparison.pairs,
        "differences": [each._asdict() for each in fields],
        "changes": {name: change.as_json() for name, change in comparison.changes.items()},
        "differing": comparison.differing,
        "differing_seeds": comparison.seeds,
        "before": old.side.as_json() | old.tally.as_json(),
        "after": new.side.as_json() | new.tally.as_json(),
        "watch": {side.name: side.watch_command() for side in sides},
    }
    return _finish(lab, flags, both, data, wording.of_change(both, fields, comparison), written)


def tune(game: Product, flags: LabFlags, tables: TableFlags, vary: str, target: str) -> int:
    flags.check(batches=1 + tuning.ROUNDS)
    base = load_side(game, flags, tables)
    aim, terms = read_aim(len(flags.seeds), base, vary, target), _terms_of("tune", [base.job])
    search = {"another search": f"{aim}, from seed {flags.seeds.start}"}
    with ExitStack() as stack:
        folder = flags.out or stack.enter_context(new_folder("tuned"))
        results = Results(folder, terms | search, game, [base], is_search=True)
        # One folder's runs serve any search. In the cache, each search has runs of its own.
        lab = stack.enter_context(_open_lab(flags, terms if flags.out else terms | search, results))
        found, troubled = _search(lab, base, aim, flags.seeds)
        data = base.as_json() | wording.tuning_as_json(aim, found) | {"tables": None}
        lines, written = list(wording.of_tuning(base, aim, found)), Written()
        if found.fresh:
            side = base.varied(aim.setting(found.value))
            fresh = Played(side, found.fresh_seeds, lab.tally(side.job, found.fresh_seeds))
            results.keep_tables(side)
            written = _write(lab, results, [fresh], aim=aim, tuning=found)
            written.files.insert(0, folder)
            data |= fresh.tally.as_json() | {"tables": str(folder)}
            lines.append(wording.of_tuned_tables(side))
        elif results.withdraw():
            lines.append(f"Removed the earlier result of this search from {folder}.")
    status = _finish(lab, flags, troubled, data, lines, written)
    return status if found.status is tuning.Status.CONFIRMED else BAD_DATA


def _terms_of(command: str, jobs: Sequence[Job]) -> dict[str, str]:
    """What runs must share to be mixed.

    Each key is how a message describes runs that differ in it.
    """
    return {
        "another command": command,
        "another version of Tessera": code_version(),
        "another game": jobs[0].game,
        "another version of the game's code": jobs[0].version,
        "other tables": " ".join(job.tables_digest for job in jobs),
        **{f"another {name}": str(jobs[0].terms.get(name) or "") for name in CHOICES + OPTIONS},
        "another scenario": " ".join(job.scenario.digest for job in jobs if job.scenario),
        "another bot": " ".join(str(job.bot) for job in jobs),
        "another version of the bot": " ".join(job.bot_digest for job in jobs),
    }


@contextmanager
def _open_lab(flags: LabFlags, terms: Mapping[str, str], results: Results | None) -> Iterator[Lab]:
    """Open a lab. Without --out, its runs are kept in the user's cache until the command ends."""
    if results:
        results.check()
    workers = Cluster(flags.scheduler) if flags.scheduler else Processes(flags.jobs or all_cores())
    with workers as crew, ExitStack() as stack:
        if results and flags.out:
            ledger = Ledger(results.check_ledger(), terms)
        else:
            ledger = _in_cache(terms, flags.seeds)
        lab = Lab(crew, stack.enter_context(ledger), stack.enter_context(stop_on_signals()))
        try:
            yield lab
        except ClusterError as error:
            raise LabError(f"{error}. {lab.how_to_resume}") from None
    if ledger.path and not (flags.out or lab.stop.is_set()):
        with suppress(OSError):  # on Windows, the same command may have opened it since
            ledger.path.unlink()


def _in_cache(terms: Mapping[str, str], seeds: range) -> Ledger:
    """A ledger in the cache, or a temporary one if the cache is read-only, in use or missing."""
    name = hashlib.sha256(f"{terms} {seeds}".encode()).hexdigest()[:16]
    with suppress(OSError, RuntimeError, LabError):
        home = os.environ.get("TESSERA_HOME") or user_cache_path("tessera", False).expanduser()
        folder = Path(home, "lab")
        folder.mkdir(parents=True, exist_ok=True)
        return Ledger(folder / f"{name}.sqlite", terms)
    return Ledger(None, terms)


def _search(lab: Lab, base: Side, aim: Aim, seeds: range) -> tuple[tuning.Tuning, list[Played]]:
    """Run the search. Returns its result, and the trials in which some run failed."""
    troubled: list[Played] = []

    def measure(value: float, seeds: range) -> Estimate:
        side = base.varied(aim.setting(value))
        lab.play([side.job], seeds, wording.of_trial(aim, value, seeds))
        if lab.stop.is_set():
            raise StoppedError(f"stopped. {lab.how_to_resume}")
        played = Played(side, seeds, lab.tally(side.job, seeds))
        if played.tally.failed:
            troubled.append(played)
        if played.tally.played < tuning.FEWEST_RUNS:
            raise LabError("\n".join(["too few runs ended", *wording.of_failures(played)]))
        return played.tally.estimate(aim.figure)

    return tuning.tune(measure, aim.span, aim.target, seeds), troubled


def _play(lab: Lab, flags: LabFlags, sides: list[Side], results: Results | None) -> list[Played]:
    for side in sides:
        if results and side.tables.given:
            results.keep_tables(side)
    lab.play([side.job for side in sides], flags.seeds)
    return [Played(side, flags.seeds, lab.tally(side.job, flags.seeds)) for side in sides]


def _write(lab: Lab, results: Results | None, sides: list[Played], **findings: Any) -> Written:
    def records_of(played: Played) -> Iterator[RunRecord]:
        return lab.ledger.records(played.side.job, range(played.seeds[0], played.seeds[-1] + 1))

    return write_files(results, sides, records_of, **findings)


def _finish(
    lab: Lab,
    flags: LabFlags,
    sides: list[Played],
    data: dict[str, Any],
    lines: Iterable[str],
    written: Written,
) -> int:
    stopped = lab.stop.is_set()
    if flags.json:
        ending = {"seed": flags.seeds.start, "resumed": lab.resumed, "interrupted": stopped}
        print(json.dumps(data | ending))
    else:
        resumed = [f"{counted(lab.resumed, 'run')} had been played before."] * bool(lab.resumed)
        wrote = (f"Wrote {file}" for file in written.files)
        print(printable("\n".join([*lines, *resumed, *wrote])))
    complaints = [line for side in sides for line in wording.of_failures(side)]
    complaints += filter(None, [written.failure])
    for line in complaints + [f"stopped. {lab.how_to_resume}"] * stopped:
        print(f"tessera: {printable(line)}", file=sys.stderr)
    return INTERRUPTED if stopped else BAD_DATA if complaints else DONE
