"""From the flags to a lab: who plays, and where finished runs are kept."""

import hashlib
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

from headless.engine.lab.cluster import Cluster
from headless.engine.lab.commands import LabFlags
from headless.engine.lab.errors import ClusterError, LabError
from headless.engine.lab.job import Crew, Job
from headless.engine.lab.lab import Lab
from headless.engine.lab.ledger import Ledger
from headless.engine.lab.processes import Processes, all_cores
from headless.engine.lab.results import Results
from headless.engine.lab.version import code_version
from headless.engine.terminal import patience


def terms_of(command: str, jobs: Sequence[Job]) -> dict[str, str]:
    """What runs must share to be mixed, each under the words for runs that differ in it."""
    return {
        "another command": command,
        "another version of Tessera": code_version(),
        "another game": jobs[0].game,
        "another version of the game's code": jobs[0].version,
        "other tables": " ".join(job.tables_digest for job in jobs),
        **{f"another {name}": value for name, value in jobs[0].terms.items()},
        "another bot": str(jobs[0].bot),
    }


@contextmanager
def open_lab(flags: LabFlags, terms: Mapping[str, str], results: Results | None) -> Iterator[Lab]:
    """Without --out, runs are kept in the user's cache until the command has come to its end."""
    if results:
        results.check()
    with ExitStack() as stack:
        crew: Crew = (
            stack.enter_context(Cluster(flags.scheduler))
            if flags.scheduler
            else stack.enter_context(Processes(flags.jobs or all_cores()))
        )
        if results and flags.out:
            ledger = Ledger(results.check_ledger(), terms)
        else:
            ledger = _in_cache(terms, flags.seeds)
        lab = Lab(crew, stack.enter_context(ledger), stack.enter_context(patience()))
        try:
            yield lab
        except ClusterError as error:
            raise LabError(f"{error}. {lab.how_to_resume}") from None
    if ledger.path and not (flags.out or lab.stop.is_set()):
        with suppress(OSError):  # on Windows, the same command may have opened it since
            ledger.path.unlink()


def _in_cache(terms: Mapping[str, str], seeds: range) -> Ledger:
    """Or nowhere: the cache may be read-only or in use, or the user may have no home folder."""
    name = hashlib.sha256(f"{terms} {seeds}".encode()).hexdigest()[:16]
    with suppress(OSError, RuntimeError, LabError):
        home = os.environ.get("TESSERA_HOME") or user_cache_path("tessera", False).expanduser()
        folder = Path(home, "lab")
        folder.mkdir(parents=True, exist_ok=True)
        return Ledger(folder / f"{name}.sqlite", terms)
    return Ledger(None, terms)
