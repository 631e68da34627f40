"""One set of tables in an experiment, from the flags that name it to the runs played on it."""

import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from config.authoring import write_changed
from config.debug import DebugConfigDB
from config.flags import TableFlags, UsageError
from config.printing import print_diagnostics
from config.schemas import Config
from headless.lab.flags import LabFlags
from headless.lab.job import Job
from headless.lab.tally import Tally
from headless.starting import difficulty_named, mode_named


@dataclass(slots=True)
class Side:
    name: str
    tables: TableFlags
    database: DebugConfigDB
    job: Job

    @property
    def config(self) -> Config:
        return self.database.config

    def keep_tables(self, folder: Path) -> None:
        """Its runs are watched on this copy from now on, so later edits cannot spoil them."""
        write_changed(folder, self.database.sources, self.database.overrides)
        self.tables = TableFlags(data_root=folder.resolve())

    @property
    def watch_command(self) -> str:
        """It lacks only the seed."""
        words = ["tessera", "--mode", self.job.mode, "--bot", str(self.job.bot)]
        if self.job.difficulty:
            words += ["--difficulty", self.job.difficulty]
        if self.tables.data_root:
            words += ["--data-root", str(self.tables.data_root)]
        words += [word for setting in self.tables.settings for word in ("--set", setting)]
        return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([*words, "--seed"])


class Played(NamedTuple):
    side: Side
    seeds: range
    """Those asked for. After Ctrl-C the tally has fewer."""
    tally: Tally


def load_side(flags: LabFlags, tables: TableFlags, name: str = "", warns: bool = True) -> Side:
    database = DebugConfigDB(settings=tables.settings)
    config = database.load_strictly(tables.root)
    if warns:
        print_diagnostics(database.diagnostics)
    try:
        mode, difficulty = (
            mode_named(config, flags.mode),
            difficulty_named(config, flags.difficulty),
        )
    except UsageError as error:
        raise UsageError(f"in {tables.root}, {error}") if name else error from None
    job = Job.of(config, mode, flags.bot, name, difficulty)
    return Side(name, tables, database, job)
