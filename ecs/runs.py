"""A run: a session from the terms that it starts under to its outcome, for any product."""

from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from ecs.errors import FileError, SessionError
from ecs.game import C, Outcome, Rules
from ecs.kernel import Kernel
from ecs.playback import Playback
from ecs.replay import read_replay
from ecs.rng import fresh_seed
from ecs.running.schedule import kernels_of
from ecs.saves import read_save
from ecs.session import Session


def new_run(rules: Rules[C], config: C, seed: int | None, **terms: Any) -> Session[C]:
    """Start a run. With no seed it takes a fresh one, and a term left out takes its default."""
    session = Session(rules, config, fresh_seed() if seed is None else seed)
    if modes := rules.modes:
        usual = {name: choice.usual for name, choice in modes.choices(config).items()}
        given = {name: each for name, each in terms.items() if each is not None}
        if refusal := session.send(modes.start(config, usual | given)):
            raise SessionError(f"these tables have no run of {given}: {refusal.reason}")
    return session


def terms_of(session: Session[C]) -> dict[str, Any]:
    """The terms that a run is played under, such as its mode."""
    modes = session.rules.modes
    return modes.terms(session.world, session.config) if modes else {}


def is_under_way(session: Session[C]) -> bool:
    """Whether anything has happened since `new_run`."""
    return session.world.tick > 0 or session.world.commands > bool(session.rules.modes)


def kernels_needed(session: Session[C]) -> list[Kernel]:
    """The kernels still to be compiled: this node's, and those that every node of the run needs."""
    games = (each for each in session.rules.games if each.is_played(session.world, session.config))
    kernels = [*session.schedule.kernels, *(each for game in games for each in kernels_of(game))]
    return [each for each in dict.fromkeys(kernels) if not each.ready]


def open_save(path: Path, rules: Rules[C]) -> Session[C]:
    session = read_save(path, rules)
    _require_run(path, session)
    return session


def open_replay(path: Path, rules: Rules[C]) -> Playback[C]:
    """A playback at the first moment at which there is a run to show."""
    playback = read_replay(path, rules)
    while not _has_begun(playback.session) and playback.advance():
        pass
    _require_run(path, playback.session)
    return playback


def outcome_in(ending: dict[str, Any] | None) -> str:
    """How a replay ended: "won", "lost", "stopped", or "unknown" if the file does not say."""
    outcome = (ending.get("outcome") or "stopped") if ending else None
    return str(outcome) if outcome in (*Outcome, "stopped") else "unknown"


def today() -> date:
    """Today's date in UTC, so that the daily seed is the same all over the world."""
    return datetime.now(UTC).date()


def daily_seed(day: date) -> int:
    return int(day.strftime("%Y%m%d"))


def _has_begun(session: Session[C]) -> bool:
    return not session.rules.modes or session.world.commands > 0


def _require_run(path: Path, session: Session[C]) -> None:
    if not _has_begun(session):
        raise FileError(f"cannot read {path}: no run was started in it")
