"""`tessera sim`, `compare`, `tune` and `report`. Each imports what it needs when it runs."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, validators

from config.engine.tools.flags import SHIPPED, Game, RowName, TableFlags, UsageError, WholeNumber

Settings = Annotated[tuple[str, ...], Parameter(json_list=False)]
Mods = Annotated[tuple[Path, ...], Parameter(json_list=False)]
MOST_RUNS, MOST_JOBS = 10_000_000, 1024
Jobs = Annotated[WholeNumber, Parameter(validator=validators.Number(gte=1, lte=MOST_JOBS))]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class LabFlags:
    """The flags that `sim`, `compare` and `tune` share."""

    mode: RowName = None
    """Which mode, in a game that has several; the usual one if left out."""
    runs: Annotated[WholeNumber, Parameter(validator=validators.Number(gte=1, lte=MOST_RUNS))] = 200
    """How many seeds to play; 200 if left out."""
    bot: str | None = None
    """Who plays: a name, or FILE.py:FUNCTION. The game's first bot if left out."""
    difficulty: RowName = None
    """Which difficulty, in a game that has several; the usual one if left out."""
    kit: RowName = None
    """What to set out with; the mode's first if left out."""
    ladder: WholeNumber = None
    """Play with this many of the mode's hardships."""
    scenario: Path | None = None
    """Start each run at the point that this TOML file describes."""
    seed: Annotated[WholeNumber, Parameter(validator=validators.Number(gte=0))] = 1
    """The first seed; 1 if left out. The others follow it."""
    jobs: Jobs = None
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
        """Refuse flags that are wrong only together. A search plays several batches of seeds."""
        from ecs.rng import MAX_SEED  # which would slow --help down

        if self.seeds.start + batches * len(self.seeds) - 1 > MAX_SEED:
            raise UsageError(f"the seeds would go beyond {MAX_SEED}; lower --seed")
        if self.jobs and self.scheduler:
            raise UsageError("a cluster plays as many runs at a time as it can; leave out --jobs")


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class ReportFlags:
    mode: RowName = None
    """Count only the replays of this mode; those of the commonest if left out."""
    difficulty: RowName = None
    """Likewise, for a difficulty."""
    kit: RowName = None
    """Likewise, for a kit."""
    ladder: WholeNumber = None
    """Likewise, for a step of the ladder."""
    scenario: Path | None = None
    """Count the replays that start from this scenario, and not those of whole runs."""
    bot: str | None = None
    """Set beside the players a bot on the same seeds: a name, or FILE.py:FUNCTION."""
    jobs: Jobs = None
    """How many of the bot's runs at a time; one for each core if left out."""
    out: Path | None = None
    """A folder for the results."""
    json: bool = False
    """Print the result, or the error, as JSON."""


USUAL, USUAL_REPORT = LabFlags(), ReportFlags()


def sim(*, game: Game, flags: LabFlags = USUAL, tables: TableFlags = SHIPPED) -> int:
    """Let a bot play many runs, and sum them up. With --out, write a CSV and an HTML report."""
    from headless.engine.lab.experiments import simulate

    return simulate(game, flags, tables)


def compare(
    before: Path | None = None,
    after: Path | None = None,
    /,
    *,
    game: Game,
    flags: LabFlags = USUAL,
    settings: Annotated[Settings, Parameter(name="--set")] = (),
    set_after: Settings = (),
    mods: Annotated[Mods, Parameter(name="--mod")] = (),
    mod_after: Mods = (),
    bot_after: str | None = None,
) -> int:
    """Play two sets of tables, or two bots, on the same seeds, and say what changed.

    Args:
        before: A folder of tables; the shipped ones if left out.
        after: The same with your edits; the first again if left out.
        settings: table.field=value or table.row.field=value, for both. May be repeated.
        set_after: The same, for the second alone.
        mods: The folder or the zip of a mod, for both. May be repeated.
        mod_after: The same, for the second alone.
        bot_after: Who plays the second side; the same as --bot if left out.
    """
    from headless.engine.lab.experiments import compare

    if not (after or set_after or mod_after or bot_after):
        raise UsageError(
            "give two folders of tables to compare, or --set-after, or --mod-after, or --bot-after"
        )
    if any(each and ".py:" in str(each) and not each.exists() for each in (before, after)):
        raise UsageError("bots are named with flags: tessera compare --bot A --bot-after B")
    old = TableFlags(data_root=before, mods=list(mods), settings=list(settings))
    new = TableFlags(
        data_root=after or before, mods=[*mods, *mod_after], settings=[*settings, *set_after]
    )
    return compare(game, flags, old, new, bot_after)


def tune(
    *, vary: str, target: str, game: Game, flags: LabFlags = USUAL, tables: TableFlags = SHIPPED
) -> int:
    """Find the value of a field that gives a figure, and write the tables with it.

    Args:
        vary: The field and its range, as in table.field=20..80 or table.row.field=0.5..2.
        target: The figure and its value, as in win_rate=0.6.
    """
    from headless.engine.lab.experiments import tune

    return tune(game, flags, tables, vary, target)


def report(
    *paths: Path, game: Game, flags: ReportFlags = USUAL_REPORT, tables: TableFlags = SHIPPED
) -> int:
    """Sum up players' replays, as sim does a bot's runs. With --out, write its CSVs and report.

    With --data-root, --mod or --set, it counts only the replays that were played on those tables.

    Args:
        paths: Replays, or folders of them.
    """
    from headless.engine.lab.players import report

    if not paths:
        raise UsageError("name some replays, or folders of them: tessera report PATH...")
    return report(game, paths, flags, tables)
