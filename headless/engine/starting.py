"""From the command line's flags to a session, with every flag checked before play begins."""

from pathlib import Path

from components.run.progress import Run
from config.engine.database import ConfigDB
from config.engine.phrases import shown, way_out
from config.engine.tools.flags import UsageError
from config.schemas import Config
from ecs.errors import StateError
from ecs.rng import fresh_seed
from ecs.session import Session
from ecs.storage.home import Home, today
from headless.engine.driver import Driver
from systems.games import new_run, read_run_save
from systems.profile import daily_seed
from systems.setting import difficulty_of


class DebugDriver(Driver):
    """Each later run of a debug window, from its menu or by F6, is a debug run too."""

    def adopt(self, session: Session[Config]) -> None:
        session.debug = True
        super().adopt(session)


def seed_asked(seed: int | None, daily: bool) -> int | None:
    if daily and seed is not None:
        raise UsageError("--daily is a seed; give it or --seed, not both")
    return daily_seed(today()) if daily else seed


def begin(
    database: ConfigDB,
    mode: str | None,
    seed: int | None,
    difficulty: str | None = None,
    home: Home | None = None,
) -> Session[Config]:
    config, seed = database.config, fresh_seed() if seed is None else seed
    return new_run(
        config,
        mode_named(config, mode),
        seed,
        database.warn_of_seed,
        difficulty=difficulty_named(config, difficulty),
        talents=home.profile.talents_in(config) if home else (),
    )


def mode_named(config: Config, mode: str | None) -> str:
    if mode is None:
        return "defense" if "defense" in config.modes else next(iter(config.modes))
    if mode not in config.modes:
        raise UsageError(f"there is no mode {shown(mode)}; {way_out(mode, config.modes)}")
    return mode


def difficulty_named(config: Config, name: str | None) -> str | None:
    if name is not None and name not in config.meta.difficulty:
        raise UsageError(
            f"there is no difficulty {shown(name)}; {way_out(name, config.meta.difficulty)}"
        )
    return name


def resume(
    save: Path,
    config: Config | None,
    mode: str | None,
    seed: int | None,
    difficulty: str | None = None,
) -> Session[Config]:
    """On the save's own tables, unless others are given."""
    session = read_run_save(save)
    for flag, differs in (
        ("--mode", mode not in (None, session.world.single(Run).mode)),
        (
            "--difficulty",
            difficulty not in (None, difficulty_of(session.world, session.config).difficulty_id),
        ),
        ("--seed", seed is not None and abs(seed) != session.world.rng.master_seed),
    ):
        if differs:
            raise UsageError(f"{flag} disagrees with the save, which has its own; leave it out")
    if config and config != session.config:
        try:
            session.swap_tables(config)
        except StateError as error:
            raise UsageError(
                f"the tables from --data-root or --set disagree with the save's, and {error}; "
                "leave those flags out"
            ) from None
    return session
