"""What a player keeps from run to run: tokens, talents, history and the tips read."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from components.amounts import Amount, Seed
from components.run.progress import Run
from config.schemas import Config
from config.schemas.run.meta import Talent
from ecs.game import Outcome, Refusal
from ecs.runs import today
from ecs.session import Session
from systems.setting import difficulty_of
from systems.unlocks import locked


@dataclass(frozen=True, slots=True)
class PastRun:
    mode: str
    difficulty: str
    seed: Seed
    outcome: Outcome
    nodes_cleared: Amount
    ticks: Amount
    tokens: Amount
    day: str
    state_hash: str
    replay: str | None = None
    """The name of its file among the replays."""
    mods: tuple[str, ...] = ()
    """The name and version of each mod that the run ended with."""
    kit: str | None = None
    ladder: Amount = 0

    @property
    def merit(self) -> tuple[int, int, int]:
        """A sort key by which a better run comes later.

        Of two runs that got as far on the same ladder step, the quicker win or the longer loss is
        better.
        """
        ticks = -self.ticks if self.outcome is Outcome.WON else self.ticks
        return self.nodes_cleared, self.ladder, ticks


@dataclass
class Profile:
    tokens: Amount = 0
    talents: list[str] = field(default_factory=list)
    history: list[PastRun] = field(default_factory=list)
    """The ended runs, oldest first."""
    met: list[str] = field(default_factory=list)
    """The things that a tip has explained, such as enemy.drone."""

    @cached_property
    def bests(self) -> dict[tuple[str, str], PastRun]:
        """The best run of each mode and difficulty. Of equals, it is the earliest."""
        bests: dict[tuple[str, str], PastRun] = {}
        for run in self.history:
            if run.merit > bests.setdefault((run.mode, run.difficulty), run).merit:
                bests[run.mode, run.difficulty] = run
        return bests

    def is_best(self, run: PastRun) -> bool:
        return run is self.bests.get((run.mode, run.difficulty))

    def has(self, state_hash: str) -> bool:
        return any(each.state_hash == state_hash for each in self.history)

    def credit(self, session: Session[Config], replay: str) -> PastRun:
        self.history.append(run := _past_run(session, replay))
        self.tokens += run.tokens
        return run

    def terms(self, config: Config) -> dict[str, Any]:
        """The terms of a new run: the talents that the tables still have, and the locked rows."""
        talents = [each for each in self.talents if each in config.meta.talent]
        return {"talents": talents, "locked": locked(config, self.history)}


def _past_run(session: Session[Config], replay: str) -> PastRun:
    """The history's entry for a run that has ended, with the tokens that it earns."""
    world, meta = session.world, session.config.meta
    run, difficulty = world.single(Run), difficulty_of(world, session.config)
    outcome = run.outcome or Outcome.LOST
    tokens = meta.tokens_per_node * run.nodes_cleared
    tokens += meta.tokens_per_victory * (outcome is Outcome.WON)
    return PastRun(
        run.mode,
        difficulty.difficulty_id,
        world.rng.master_seed,
        outcome,
        run.nodes_cleared,
        world.tick,
        tokens * difficulty.tokens_percent // 100,
        today().isoformat(),
        session.state_hash(),
        replay,
        tuple(mod.title for mod in session.config.applied_mods),
        run.kit,
        run.ladder,
    )


def why_not_learn(profile: Profile, talent: Talent) -> Refusal | None:
    if talent.talent_id in profile.talents:
        return Refusal("profile.owned")
    lacking = talent.price - profile.tokens
    return Refusal("profile.few_tokens", {"lacking": lacking}) if lacking > 0 else None


def learn(profile: Profile, talent: Talent) -> Refusal | None:
    if not (refusal := why_not_learn(profile, talent)):
        profile.tokens -= talent.price
        profile.talents.append(talent.talent_id)
    return refusal
