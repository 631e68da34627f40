"""The sides of an experiment: who plays on which tables, and the runs that came of it."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from config.engine.tools.flags import TableFlags, UsageError
from config.engine.tools.printing import command, flag, game_flag, print_diagnostics
from config.engine.tools.variants import Variant
from ecs.game import CHOICES, OPTIONS
from ecs.product import Product
from headless.engine.bot_files import BotFile
from headless.engine.lab.commands import LabFlags
from headless.engine.lab.job import Job
from headless.engine.lab.record import Skipped
from headless.engine.lab.tally import Tally
from headless.engine.report import mods_report
from headless.engine.starting import bot_named, scenario_asked, terms_under


@dataclass(slots=True)
class Party:
    """A side whose tables are known only from replays, so that no command can name them."""

    name: str
    job: Job

    @property
    def config(self) -> Any:
        return self.job.config

    @property
    def settings(self) -> list[str]:
        return []

    @property
    def folder_name(self) -> str | None:
        """The tables' folder as results name it, never an absolute path.

        None for the shipped ones.
        """
        return "as recorded"

    def as_json(self) -> dict[str, Any]:
        """What is played."""
        tables = {"data_root": self.folder_name, "settings": self.settings}
        return self.job.as_json() | tables | mods_report(self.config)

    def watch_command(self, within: Path | None = None) -> str:
        """The command that shows a run, up to its seed. Its paths start from `within`, if given."""
        return ""

    def _game_words(self, within: Path | None) -> list[str | Path]:
        words, found_at = game_flag(self.job.product), Path(self.job.found_at)
        if words and within and found_at.is_absolute():
            return ["--game", path_from(within, found_at)]
        return [*words]


@dataclass(slots=True)
class Players(Party):
    """Whoever recorded the replays."""

    is_on_shipped_tables: bool
    skipped: list[Skipped]
    left_out: list[Skipped]

    @property
    def folder_name(self) -> str | None:
        return None if self.is_on_shipped_tables else "as recorded"

    def as_json(self) -> dict[str, Any]:
        lists = {"skipped": self.skipped, "left_out": self.left_out}
        return Party.as_json(self) | {
            key: [{"path": str(path), "reason": reason} for path, reason in each]
            for key, each in lists.items()
        }

    def name_of(self, replay: str | Path, within: Path) -> Path:
        return path_from(within, Path(replay).resolve())

    def replay_command(self, replay: str, within: Path | None = None) -> str:
        file = self.name_of(replay, within) if within else Path(replay)
        return command("tessera", *self._game_words(within), "replay", file)


@dataclass(slots=True)
class Side(Party):
    """A side whose tables are files. They are read once, so an edit during play changes nothing."""

    tables: TableFlags
    variant: Variant
    copy: Path | None = None
    """Where its tables have been copied, with their settings. Its runs are watched on that copy."""

    @property
    def config(self) -> Any:
        return self.variant.config

    @property
    def settings(self) -> list[str]:
        return self.variant.settings

    def varied(self, setting: str) -> Self:
        """The same side with one more setting, which --vary asked for."""
        variant, job = self.variant.with_setting(setting, "--vary"), self.job
        varied = Job.of(job.product, variant.config, job.terms, job.bot, job.name, job.scenario)
        return replace(self, variant=variant, job=varied)

    @property
    def folder_name(self) -> str | None:
        if not (root := self.tables.data_root):
            return None
        if root.anchor or ".." in root.parts or not root.parts:
            return root.resolve().name
        return root.as_posix()

    def watch_command(self, within: Path | None = None) -> str:
        job, modes = self.job, self.job.product.rules.modes
        words = self._game_words(within)
        for name, choice in modes.choices(self.config).items() if modes else ():
            if name == "mode" or job.terms[name] != choice.usual:
                words += flag(f"--{name}", job.terms[name])
        for name in OPTIONS:
            words += flag(f"--{name}", str(job.terms[name])) if name in job.terms else []
        if job.scenario:
            words += ["--scenario", path_from(within or Path(), job.scenario.path.resolve())]
        bot = job.bot
        if isinstance(bot, BotFile):
            bot = f"{path_from(within or Path(), bot.path)}:{bot.function}"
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
    side: Party
    seeds: Sequence[int]
    """The seeds that were asked for. After Ctrl-C, the tally has fewer."""
    tally: Tally


def path_from(folder: Path, target: Path) -> Path:
    with suppress(ValueError):  # on Windows, no relative path leads to another drive
        return Path(os.path.relpath(target, folder.resolve()))
    return target


def load_side(game: Product, flags: LabFlags, tables: TableFlags, name: str = "") -> Side:
    database = tables.load(game, None)
    config, bot = database.config, bot_named(game, flags.bot)
    print_diagnostics(database.diagnostics)
    scenario = scenario_asked(game, flags.scenario)
    try:
        asked = {name: getattr(flags, name) for name in CHOICES + OPTIONS}
        terms = terms_under(scenario, game, config, **asked)
    except UsageError as error:
        raise UsageError(f"in {tables.root(game)}, {error}") if name else error from None
    job = Job.of(game, config, terms, bot, name, scenario)
    return Side(name, job, tables, Variant.of(database))
