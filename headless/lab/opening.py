"""From the flags to a lab: who plays, and where finished runs are kept."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

from config.flags import UsageError
from config.output import OutputError, write_file, writing_to
from config.schemas import SCHEMAS, file_of
from ecs.rng import MAX_SEED
from headless.lab.cluster import Cluster
from headless.lab.errors import ClusterError, LabError
from headless.lab.flags import LabFlags
from headless.lab.job import Job
from headless.lab.lab import Lab
from headless.lab.ledger import Ledger
from headless.lab.processes import Processes, all_cores
from headless.terminal import patience

LEDGER, SHEET, REPORT = "runs.sqlite", "runs.csv", "report.html"
_MARK = ".tuned"


@contextmanager
def open_lab(command: str, flags: LabFlags, jobs: Sequence[Job], batches: int = 1) -> Iterator[Lab]:
    """Without --out, runs are kept in the user's cache until the command has come to its end."""
    if flags.seeds.start + batches * len(flags.seeds) - 1 > MAX_SEED:
        raise UsageError(f"the seeds would go beyond {MAX_SEED}; lower --seed")
    if flags.jobs and flags.scheduler:
        raise UsageError("a cluster plays as many runs at a time as it can; leave out --jobs")
    terms = {
        "another command": command,
        "other tables": " ".join(job.tables_digest for job in jobs),
        "another mode": jobs[0].mode,
        "another difficulty": jobs[0].difficulty or jobs[0].config.meta.usual_difficulty,
        "another bot": flags.bot,
        "another version of Tessera": jobs[0].version,
    }
    with ExitStack() as stack:
        crew = Cluster(flags.scheduler) if flags.scheduler else Processes(flags.jobs or all_cores())
        stack.enter_context(crew)
        if flags.out:
            ledger = _in_folder(flags.out, terms, command == "tune" and was_tuned(flags.out))
        else:
            ledger = _in_cache(terms, flags.seeds)
        lab = Lab(crew, stack.enter_context(ledger), stack.enter_context(patience()))
        try:
            yield lab
        except ClusterError as error:
            raise LabError(f"{error}. {lab.how_to_resume}") from None
    if ledger.path and not (flags.out or lab.stop.is_set()):
        ledger.path.unlink(missing_ok=True)


def _in_folder(folder: Path, terms: dict[str, str], is_ours: bool) -> Ledger:
    with writing_to(folder):
        if folder.exists() and not folder.is_dir():
            raise OutputError(f"{folder} is a file; give --out a folder")
        folder.mkdir(parents=True, exist_ok=True)
        if not (is_ours or (folder / LEDGER).exists()):
            for name in (SHEET, REPORT, *map(tables_folder, ("", "before", "after"))):
                if (folder / name).exists():
                    raise OutputError(f"{folder} already holds {name}; give --out a new folder")
    return Ledger(folder / LEDGER, terms)


def note_tuned(folder: Path) -> None:
    write_file(folder / _MARK, _digest_of_tables(folder))


def was_tuned(folder: Path) -> bool:
    """Whether its tables are just as `tune` wrote them, so that replacing them loses nothing."""
    try:
        return (folder / _MARK).read_bytes() == _digest_of_tables(folder)
    except OSError:
        return False


def _digest_of_tables(folder: Path) -> bytes:
    files = (folder / file_of(name) for name in SCHEMAS)
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest().encode()


def tables_folder(side: str) -> str:
    return f"tables-{side or 'played'}"


def _in_cache(terms: dict[str, str], seeds: range) -> Ledger:
    folder = Path(os.environ.get("TESSERA_HOME") or user_cache_path("tessera", False), "lab")
    name = hashlib.sha256(f"{terms} {seeds}".encode()).hexdigest()[:16]
    with suppress(OSError, LabError):  # it is read-only, or the same command is running twice
        folder.mkdir(parents=True, exist_ok=True)
        return Ledger(folder / f"{name}.sqlite", terms)
    return Ledger(None, terms)
