"""The flags that `sim`, `compare` and `tune` share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from config.engine.tools.flags import RowName, UsageError, WholeNumber

MOST_RUNS, MOST_JOBS = 10_000_000, 1024


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class LabFlags:
    mode: RowName = None
    """A row of modes.toml; defense if left out."""
    runs: Annotated[WholeNumber, Parameter(validator=validators.Number(gte=1, lte=MOST_RUNS))] = 200
    """How many seeds to play; 200 if left out."""
    bot: str = "expert"
    """Who plays; expert if left out."""
    difficulty: RowName = None
    """easy, normal or hard; normal if left out."""
    seed: Annotated[WholeNumber, Parameter(validator=validators.Number(gte=0))] = 1
    """The first seed; 1 if left out. The others follow it."""
    jobs: Annotated[WholeNumber, Parameter(validator=validators.Number(gte=1, lte=MOST_JOBS))] = (
        None
    )
    """How many runs at a time; one for each core if left out."""
    scheduler: str | None = None
    """The address of a Dask scheduler, whose workers then play."""
    out: Path | None = None
    """A folder for the results."""
    json: bool = False
    """Print the result, or the error, as JSON."""

    @property
    def seeds(self) -> range:
        first = self.seed or 0
        return range(first, first + (self.runs or 1))

    def check(self, batches: int = 1) -> None:
        """Those that are wrong only together. A search plays several batches of seeds."""
        from ecs.rng import MAX_SEED  # which would slow --help down

        if self.seeds.start + batches * len(self.seeds) - 1 > MAX_SEED:
            raise UsageError(f"the seeds would go beyond {MAX_SEED}; lower --seed")
        if self.jobs and self.scheduler:
            raise UsageError("a cluster plays as many runs at a time as it can; leave out --jobs")


USUAL = LabFlags()
