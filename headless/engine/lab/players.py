"""`tessera report`: the lab's report of players' replays, and of a bot on the same seeds."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any

from config.engine.diagnostics import ConfigError
from config.engine.phrases import counted, printable
from config.engine.tools.flags import BAD_DATA, DONE, TableFlags, UsageError
from config.engine.tools.printing import print_diagnostics
from ecs.game import CHOICES, OPTIONS
from ecs.product import Product
from headless.engine.bot_files import BotFile
from headless.engine.lab.commands import LabFlags, ReportFlags
from headless.engine.lab.comparison import Comparison
from headless.engine.lab.errors import LabError, StoppedError
from headless.engine.lab.job import Job
from headless.engine.lab.processes import Processes, all_cores
from headless.engine.lab.record import RunRecord
from headless.engine.lab.replays import PLAYERS, Reading, find_replays
from headless.engine.lab.report import wording
from headless.engine.lab.report.files import write_files
from headless.engine.lab.report.results import Results
from headless.engine.lab.side import Party, Played, Players, Side, load_side
from headless.engine.starting import bot_named, scenario_asked
from headless.engine.terminal import progress, stop_on_signals

_BOT = "bot"
"""The name of the bot's side."""


def report(game: Product, paths: Sequence[Path], flags: ReportFlags, tables: TableFlags) -> int:
    bot = bot_named(game, flags.bot) if flags.bot is not None else None
    terms = {"another command": "report", "another game": game.name}
    if flags.out:
        Results(flags.out, terms, game, []).check()
    with stop_on_signals() as stop:
        reading = _read(game, paths, flags, tables, stop)
        group = reading.choose()
        for line in wording.of_uncounted(reading.skipped, reading.left_out):
            print(f"tessera: {printable(line)}", file=sys.stderr)
        if not group:
            raise LabError("none of the replays can be counted")
        is_shipped = _is_shipped(game, group.job)
        job = replace(group.job, name=PLAYERS * bool(bot))
        players = Players(job.name, job, is_shipped, reading.skipped, reading.left_out)
        rival = _rival(game, players, bot, flags, tables) if bot else None
        rivals = _play(rival.job, group.seeds, flags.jobs, stop) if rival else {}

    def records_of(side: Party) -> Iterator[RunRecord]:
        if side is not players:
            return (RunRecord.unpack(rivals[seed]) for seed in sorted(rivals))
        return _named_from(flags.out or Path(), players, group.records())

    sides = [Played(players, group.seeds, job.tally(group.records()))]
    comparison = None
    if rival:
        sides.insert(0, Played(rival, sorted(rivals), job.tally(records_of(rival))))
        each_seed = (RunRecord.unpack(rivals[seed]) for seed in group.seeds)
        comparison = Comparison(each_seed, group.records(), group.job.figures)
    results = _results(game, flags, terms, rival)
    written = write_files(results, sides, lambda p: records_of(p.side), comparison=comparison)
    if flags.json:
        print(json.dumps(_as_json(sides, comparison)))
    else:
        wrote = (f"Wrote {file}" for file in written.files)
        print(printable("\n".join([*wording.of_players(sides, comparison), *wrote])))
    complaints = [*wording.of_failures(sides[0]), *filter(None, [written.failure])]
    for line in complaints:
        print(f"tessera: {printable(line)}", file=sys.stderr)
    return BAD_DATA if complaints else DONE


def _read(
    game: Product, paths: Sequence[Path], flags: ReportFlags, tables: TableFlags, stop: Event
) -> Reading:
    wanted = {name: getattr(flags, name) for name in CHOICES + OPTIONS}
    terms = {name: value for name, value in wanted.items() if value is not None}
    if terms and not game.rules.modes:
        raise UsageError(f"{game.name} has no {min(terms)} to choose; leave out --{min(terms)}")
    files, unread = find_replays(paths)
    if not (files or unread):
        raise LabError(f"there is no replay in {', '.join(map(str, paths))}")
    config = None
    if tables.given:
        database = tables.load(game, None)
        print_diagnostics(database.diagnostics)
        config = database.config
    scenario = scenario_asked(game, flags.scenario)
    reading = Reading(game, terms, config, scenario, stop, skipped=unread)
    with progress(f"Reading {counted(len(files), 'replay')}", 0, len(files)) as advance:
        for file in files:
            reading.read(file)
            advance()
    return reading


def _is_shipped(game: Product, job: Job) -> bool:
    """Whether a job has the shipped tables.

    False if those are broken, as in the middle of an edit.
    """
    with suppress(ConfigError):
        return bool(game.tables.load() == job.config)
    return False


def _rival(
    game: Product, players: Players, bot: str | BotFile, flags: ReportFlags, tables: TableFlags
) -> Party:
    """The bot's side. Its runs can be watched only if the tables are at hand as files."""
    job = players.job
    if not (tables.given or players.is_on_shipped_tables):
        return Party(_BOT, replace(job, bot=bot, name=_BOT))
    same_terms = LabFlags(bot=flags.bot, scenario=flags.scenario, **job.terms)
    return load_side(game, same_terms, tables, _BOT)


def _play(job: Job, seeds: list[int], jobs: int | None, stop: Event) -> dict[int, bytes]:
    """A packed record for each seed, however many players had it."""
    records, tasks = {}, [(job, seed) for seed in dict.fromkeys(seeds)]
    with Processes(jobs or all_cores()) as crew, progress("Playing", 0, len(tasks)) as advance:
        for _, record in crew.play(iter(tasks), stop):
            records[record.seed] = record.pack()
            advance()
    if stop.is_set():
        raise StoppedError("stopped before the bot had played every seed")
    return records


def _named_from(
    folder: Path, players: Players, records: Iterable[RunRecord]
) -> Iterator[RunRecord]:
    for record in records:
        yield replace(record, replay=players.name_of(record.replay, folder).as_posix())


def _results(
    game: Product, flags: ReportFlags, terms: dict[str, str], rival: Party | None
) -> Results | None:
    if not flags.out:
        return None
    copied = [rival] if isinstance(rival, Side) and rival.tables.given else []
    results = Results(flags.out, terms, game, copied)
    results.make_folder()
    for side in copied:
        results.keep_tables(side)
    return results


def _as_json(sides: list[Played], comparison: Comparison | None) -> dict[str, Any]:
    *rivals, data = (side.as_json() | tally.as_json() for side, _, tally in sides)
    data["worst_replays"] = sides[-1].tally.worst_replays
    if comparison:
        changes = {name: change.as_json() for name, change in comparison.changes.items()}
        data |= {"beside": rivals[0], "changes": changes}
    return data
