"""A crew and a ledger: it plays whatever has not been played yet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from threading import Event

from headless.engine.lab.job import Crew, Job
from headless.engine.lab.ledger import Ledger
from headless.engine.lab.tally import Tally
from headless.engine.terminal import progress


@dataclass(slots=True)
class Lab:
    crew: Crew
    ledger: Ledger
    stop: Event = field(default_factory=Event)
    resumed: int = 0
    """How many runs an earlier command had left in the ledger, and were not played again."""
    _next_seeds: dict[Job, int] = field(default_factory=dict)
    """By job, the first seed after those that this command has asked for."""

    @property
    def how_to_resume(self) -> str:
        if self.ledger.path:
            return "The finished runs are kept, and the same command carries on."
        return "Give --out a folder to have finished runs kept."

    def play(self, jobs: Sequence[Job], seeds: range, label: str = "Playing") -> None:
        """The jobs take turns, so that they are level whenever it is stopped."""
        kept = sum(self.ledger.count(job, seeds) for job in jobs)
        for job in jobs:  # a search asks for the same seeds again, and for those that follow
            if new := range(max(seeds.start, self._next_seeds.get(job, 0)), seeds.stop):
                self.resumed += self.ledger.count(job, new)
                self._next_seeds[job] = seeds.stop
        tasks = ((job, seed) for seed in seeds for job in jobs if not self.ledger.has(job, seed))
        with progress(label, kept, len(jobs) * len(seeds)) as advance:
            for job, record in self.crew.play(tasks, self.stop):
                self.ledger.add(job, record)
                advance()

    def tally(self, job: Job, seeds: range) -> Tally:
        return Tally(self.ledger.records(job, seeds), job.figures, job.study.progress)
