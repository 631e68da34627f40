"""The command line. Each command imports what it drives only when it runs, so --help is quick."""

import io
import json as jsonlib
import logging
import os
import re
import signal
import sys
from collections.abc import Sequence
from dataclasses import asdict
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NoReturn

from cyclopts import App, CycloptsError, Parameter, Token, UnusedCliTokensError, validators

from config.diagnostics import ConfigError, printable, shown, way_out
from ecs.errors import SessionError
from headless.terminal import compile_kernels, patience, progress

if TYPE_CHECKING:
    from config.schemas import Config
    from ecs.session import Session
    from render.window import Window

DONE, BAD_DATA, WRONG_USAGE = 0, 1, 2
INTERRUPTED, CLOSED_PIPE = 130, 141

_log = logging.getLogger("tessera")


class UsageError(Exception):
    """The flags parse, but do not make sense."""


def _whole_number(kind: type, tokens: Sequence[Token]) -> int:
    """cyclopts would round 1.5."""
    if not re.fullmatch(r"[+-]?[0-9]{1,100}", tokens[0].value):
        raise ValueError("It must be a whole number.")
    return int(tokens[0].value)


def _version() -> str:
    try:
        return metadata.version("tessera-game")
    except metadata.PackageNotFoundError:
        return "not installed"


Seed = Annotated[int | None, Parameter(converter=_whole_number)]
Ticks = Annotated[Seed, Parameter(validator=validators.Number(gte=0))]
Speed = Literal[1, 2, 4, 16]

app = App(
    name="tessera",
    version=_version,
    default_parameter=Parameter(negative=(), show_default=False),
    help_format="plaintext",
    result_action="return_value",
    exit_on_error=False,
    print_error=False,
)


@app.default
def play(
    *,
    mode: str | None = None,
    seed: Seed = None,
    headless: bool = False,
    bot: Literal["expert", "casual", "random"] | None = None,
    ticks: Ticks = None,
    speed: Speed = 1,
    data_root: Path | None = None,
    load: Path | None = None,
    save: Path | None = None,
    record: Path | None = None,
    screenshot: Path | None = None,
    json: bool = False,
) -> int:
    """Play a geometric tower defence in a window, or let a bot play it.

    Args:
        mode: A row of modes.toml; defense if left out.
        seed: The same seed and commands give the same run. A new one if left out.
        headless: No window. A bot plays, as fast as it can.
        bot: Who plays; expert when headless. With a window, you watch.
        ticks: Stop after this many ticks. There are 30 to a second.
        speed: The speed at which the window starts.
        data_root: A folder of tables to use in place of the shipped ones.
        load: Carry on from a save, with the seed and tables that it holds.
        save: Write a save on stopping.
        record: Write a replay on stopping.
        screenshot: Write the last frame as a PNG on stopping.
        json: Print the result, or the error, as JSON.
    """
    _check_outputs(headless, load, save=save, record=record, screenshot=screenshot)
    from ecs.replay import write_replay
    from ecs.saves import write_save
    from headless.bots import bot_named
    from headless.driver import Driver, play_out
    from headless.report import describe, run_report

    session = _resume(load, mode, seed, data_root) if load else _begin(mode, seed, data_root)
    session.recording = record is not None
    window = None if headless else _open_window(screenshot)
    if not (window and window.on_screen):
        bot = bot or "expert"
    driver = Driver(session, bot_named(bot) if bot else None, ticks)
    with patience() as stop:
        if window:
            closes = ticks is not None or bool(bot and (json or screenshot))
            keeps_one_run = bot or closes or save or record
            again = None if keeps_one_run else driver.start_again
            window.show(driver, stop, speed, watching=bool(bot), closes=closes, again=again)
        else:
            play_out(driver, stop)
        if save:
            write_save(save, driver.session)
        if record:
            write_replay(record, driver.session)
        if window and screenshot:
            window.save_screenshot(screenshot)
    report = run_report(driver.session)
    print(jsonlib.dumps(report) if json else describe(report))
    return INTERRUPTED if stop.is_set() else DONE


@app.command
def replay(
    file: Path,
    /,
    *,
    headless: bool = False,
    speed: Speed = 1,
    screenshot: Path | None = None,
    json: bool = False,
) -> int:
    """Play a recording again, and check that it comes out the same.

    Args:
        file: What --record wrote.
        headless: No window; as fast as it can.
        speed: The speed at which the window starts.
        screenshot: Write the last frame as a PNG on stopping.
        json: Print the result, or the error, as JSON.
    """
    _check_outputs(headless, file, screenshot=screenshot)
    from headless.driver import play_out
    from headless.report import describe, replay_report
    from systems.games import read_run_replay

    playback = read_run_replay(file)
    window = None if headless else _open_window(screenshot)
    with patience() as stop:
        if window:
            window.show(playback, stop, speed, watching=True, closes=json or bool(screenshot))
        else:
            play_out(playback, stop)
        if window and screenshot:
            window.save_screenshot(screenshot)
    report = replay_report(playback)
    print(jsonlib.dumps(report) if json else describe(report))
    if stop.is_set():
        return INTERRUPTED
    return DONE if playback.first_difference is None else BAD_DATA


@app.command
def bench(
    kind: Literal["tick", "draw", "memory"] | None = None,
    /,
    *,
    scene: Literal["small", "medium", "large", "huge"] | None = None,
    json: bool = False,
) -> int:
    """Measure speed against a baseline, or memory over a long battle.

    Args:
        kind: What to measure; tick and draw if left out.
        scene: If left out: all four for tick, large for draw, medium for memory.
        json: Print the result, or the error, as JSON.
    """
    from headless.bench.command import measure, print_tables
    from render.launch import NoWindowError

    results = [] if kind == "draw" else measure(kind or "tick", scene)
    try:
        if kind in (None, "draw"):
            results.append(_measure_draw(scene or "large"))
    except NoWindowError as error:
        if kind:
            raise
        _log.warning(f"left out the draw benchmark: {error}")
    print(jsonlib.dumps({"results": results})) if json else print_tables(results)
    return DONE


def main() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    logging.basicConfig(format="tessera: %(message)s")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _dispatch(sys.argv[1:])
        sys.stdout.flush()
    except (BrokenPipeError, SystemExit) as error:
        if isinstance(error, SystemExit) and not isinstance(error.__context__, BrokenPipeError):
            raise  # rich answers a closed pipe with an exit of its own
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = CLOSED_PIPE
    sys.exit(status)


def _dispatch(arguments: list[str]) -> int:
    details: dict[str, Any] = {}
    try:
        return int(app(arguments) or DONE)
    except (CycloptsError, UsageError) as error:
        status, message = WRONG_USAGE, f"{_misuse(error)}\nSee tessera --help."
    except ConfigError as error:
        status, message = BAD_DATA, f"the tables cannot be played:\n{error}"
        details["diagnostics"] = [asdict(each) for each in error.diagnostics]
    except SessionError as error:
        status, message = BAD_DATA, str(error)
    print(f"tessera: {printable(message)}", file=sys.stderr)
    if "--json" in arguments:
        print(jsonlib.dumps({"ok": False, "error": message, **details}))
    return status


def _misuse(error: CycloptsError | UsageError) -> str:
    if isinstance(error, UnusedCliTokensError) and error.unused_tokens:
        word = error.unused_tokens[0]
        if error.command_chain:
            return f"{shown(word)} is one word too many"
        commands = [name for name in app if not name.startswith("-")]
        return f"there is no command {shown(word)}; {way_out(word, commands)}"
    return str(error)


def _check_outputs(headless: bool, source: Path | None, **outputs: Path | None) -> None:
    """Before play, so that no run is lost to a path that was never going to work."""
    from ecs.files import check_writable

    if headless and outputs["screenshot"]:
        raise UsageError("--screenshot needs the renderer, and --headless leaves it out")
    taken = {os.path.realpath(source): "the file being read"} if source else {}
    for flag, path in outputs.items():
        if path:
            check_writable(path)
            real = os.path.realpath(path)
            if real in taken and flag != "save":
                raise UsageError(f"--{flag} would overwrite {taken[real]}; give it another name")
            taken[real] = f"what --{flag} writes"


def _begin(mode: str | None, seed: int | None, data_root: Path | None) -> "Session[Config]":
    from config.loader import SHIPPED_TABLES, load_config
    from ecs.rng import fresh_seed
    from systems.games import new_run

    config = load_config(data_root or SHIPPED_TABLES)
    mode = "defense" if mode is None else mode
    if mode not in config.modes:
        raise UsageError(f"there is no mode {shown(mode)}; {way_out(mode, config.modes)}")
    return new_run(config, mode, fresh_seed() if seed is None else seed)


def _resume(
    load: Path, mode: str | None, seed: int | None, data_root: Path | None
) -> "Session[Config]":
    from components.run.progress import Run
    from config.loader import load_config
    from systems.games import read_run_save

    session = read_run_save(load)
    for flag, differs in (
        ("--mode", mode not in (None, session.world.single(Run).mode)),
        ("--seed", seed is not None and abs(seed) != session.world.rng.master_seed),
        ("--data-root", data_root is not None and load_config(data_root) != session.config),
    ):
        if differs:
            raise UsageError(f"{flag} disagrees with the save, which has its own; leave it out")
    return session


def _open_window(screenshot: Path | None) -> "Window | None":
    from render.launch import has_display, open_window

    if has_display():
        return open_window(on_screen=True)
    if screenshot:
        _log.warning("there is no display, so this runs off screen")
        return open_window(on_screen=False)
    _log.warning("there is no display, so this runs headless")
    return None


def _measure_draw(scene: str) -> dict[str, Any]:
    from render.launch import open_window

    window = open_window(on_screen=False)
    from headless.bench.scenes import SCENES, steady_battle
    from render.bench import TICKS_NEEDED, measure_draw

    compile_kernels()
    with progress(f"Measuring draw/{scene}"):
        return measure_draw(window, steady_battle(SCENES[scene], TICKS_NEEDED), scene)


if __name__ == "__main__":
    main()
