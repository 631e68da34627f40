"""One set of tables in an experiment, from the flags that name it to the runs played on it."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from config.engine.tools.flags import TableFlags, UsageError
from config.engine.tools.printing import command, flag, game_flag, print_diagnostics
from config.engine.tools.variants import Variant
from ecs.product import Product
from headless.engine.bot_files import BotFile
from headless.engine.lab.commands import LabFlags
from headless.engine.lab.job import Job
from headless.engine.lab.tally import Tally
from headless.engine.report import mods_report
from headless.engine.starting import bot_named, scenario_asked, terms_under


@dataclass(slots=True)
class Side:
    """Its folder is read once, so that a save in mid-experiment changes nothing."""

    name: str
    tables: TableFlags
    variant: Variant
    job: Job
    copy: Path | None = None
    """Where its tables have been written, settings and all. Its runs are watched on that copy."""

    @property
    def config(self) -> Any:
        return self.variant.config

    def varied(self, setting: str) -> Self:
        """With one more setting, which --vary asked for."""
        variant, job = self.variant.with_setting(setting, "--vary"), self.job
        varied = Job.of(job.product, variant.config, job.terms, job.bot, job.name, job.scenario)
        return replace(self, variant=variant, job=varied)

    @property
    def folder_name(self) -> str | None:
        """For results that are sent on, so never an absolute path. None for the shipped tables."""
        if not (root := self.tables.data_root):
            return None
        if root.anchor or ".." in root.parts or not root.parts:
            return root.resolve().name
        return root.as_posix()

    def as_json(self) -> dict[str, Any]:
        """What is played."""
        tables = {"data_root": self.folder_name, "settings": self.variant.settings}
        return self.job.as_json() | tables | mods_report(self.config)

    def watch_command(self, within: Path | None = None) -> str:
        """It lacks only the seed. It is to be run in the folder `within`, or else in this one."""
        job, modes = self.job, self.job.product.rules.modes
        words: list[str | Path] = [*game_flag(job.product)]
        if words and within and Path(job.found_at).is_absolute():
            words = ["--game", _path_from(within, Path(job.found_at))]
        for name, choice in modes.choices(self.config).items() if modes else ():
            if name == "mode" or job.terms[name] != choice.usual:
                words += flag(f"--{name}", job.terms[name])
        if job.scenario:
            words += ["--scenario", _path_from(within or Path(), job.scenario.path.resolve())]
        bot = job.bot
        if isinstance(bot, BotFile):
            bot = f"{_path_from(within or Path(), bot.path)}:{bot.function}"
        words += flag("--bot", str(bot))
        if self.copy:
            words += ["--data-root", self.copy.relative_to(within) if within else self.copy]
        else:
            if self.tables.data_root:
                words += ["--data-root", self.tables.data_root]
            words += ["--installed-mods"] * self.tables.installed_mods
            words += [word for each in self.tables.mods for word in ("--mod", each)]
            words += [word for each in self.variant.settings for word in flag("--set", each)]
        return command("tessera", *words, "--seed")


class Played(NamedTuple):
    side: Side
    seeds: range
    """Those asked for. After Ctrl-C the tally has fewer."""
    tally: Tally


def _path_from(folder: Path, target: Path) -> Path:
    with suppress(ValueError):  # on Windows, no relative path leads to another drive
        return Path(os.path.relpath(target, folder.resolve()))
    return target


def load_side(game: Product, flags: LabFlags, tables: TableFlags, name: str = "") -> Side:
    database = tables.load(game, None)
    config, bot = database.config, bot_named(game, flags.bot)
    print_diagnostics(database.diagnostics)
    scenario = scenario_asked(game, flags.scenario)
    try:
        terms = terms_under(scenario, game, config, mode=flags.mode, difficulty=flags.difficulty)
    except UsageError as error:
        raise UsageError(f"in {tables.root(game)}, {error}") if name else error from None
    return Side(
        name, tables, Variant.of(database), Job.of(game, config, terms, bot, name, scenario)
    )
