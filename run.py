"""The command line. Each command imports what it drives only when it runs, so --help is quick."""

import gc
import json as jsonlib
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, NoReturn, cast

from cyclopts import App, CycloptsError, Parameter, UnusedCliTokensError, validators

from config.engine.diagnostics import ConfigError
from config.engine.phrases import printable, shown, way_out
from config.engine.tools import commands
from config.engine.tools.flags import (
    BAD_DATA,
    CLOSED_PIPE,
    DONE,
    INTERRUPTED,
    SHIPPED,
    WRONG_USAGE,
    BotName,
    RowName,
    TableFlags,
    UsageError,
    WholeNumber,
    check_number_of_settings,
)
from config.engine.tools.output import OutputError
from config.engine.tools.printing import print_diagnostics, print_warning, tally
from ecs.errors import SessionError
from headless.engine.lab import commands as lab
from headless.engine.lab.errors import StoppedError
from headless.engine.lab.version import release
from headless.engine.stdout import StdoutError, prepare_streams
from headless.engine.terminal import patience, progress
from headless.run import previews
from headless.run.profile_command import profile

if TYPE_CHECKING:
    from config.engine.database import ConfigDB
    from config.engine.debug import DebugConfigDB
    from render.engine.window import Window

MOST_TICKS = 10**12
"""For --ticks. It is a thousand years of play."""
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # the usual 700 costs a fifth of the start

_log = logging.getLogger("tessera")


Ticks = Annotated[WholeNumber, Parameter(validator=validators.Number(gte=0, lte=MOST_TICKS))]
Speed = Literal[1, 2, 4, 16]
Benchmark = Literal[
    "tick", "ecs", "recording", "scale", "draw", "boards", "paths", "runs", "lab", "memory", "check"
]
Opener = Callable[[], "Window | None"]

app = App(
    name="tessera",
    version=release,
    default_parameter=Parameter(negative=(), show_default=False),
    help_format="plaintext",
    result_action="return_value",
    exit_on_error=False,
    print_error=False,
)
app.command(commands.app)
app.command(previews.app)
app.command(lab.sim)
app.command(lab.compare)
app.command(lab.tune)
app.command(profile)


@app.default
def play(
    *,
    mode: RowName = None,
    seed: WholeNumber = None,
    daily: bool = False,
    difficulty: RowName = None,
    headless: bool = False,
    bot: BotName | None = None,
    ticks: Ticks = None,
    speed: Speed = 1,
    tables: TableFlags = SHIPPED,
    debug: bool = False,
    load: Path | None = None,
    save: Path | None = None,
    record: Path | None = None,
    trace: Path | None = None,
    screenshot: Path | None = None,
    json: bool = False,
) -> int:
    """Play Defense, Sweep, Lucky Dice or an Expedition in a window, or let a bot play.

    Args:
        mode: A row of modes.toml. If left out, the menu asks, or a bot plays defense.
        seed: The same seed and commands give the same run. A new one if left out.
        daily: Use today's seed, which is the same for everyone.
        difficulty: easy, normal or hard; normal if left out.
        headless: No window. A bot plays, as fast as it can.
        bot: Who plays; expert when headless. With a window, you watch.
        ticks: Stop after this many ticks. There are 30 to a second.
        speed: The speed at which the window starts.
        debug: Reload the tables when they are saved. --data-root and --set imply it.
        load: Carry on from a save, with the seed and tables that it holds.
        save: Write a save on stopping.
        record: Write a replay on stopping.
        trace: Append a line of JSON for each roll of Dice.
        screenshot: Write the last frame as a PNG on stopping.
        json: Print the result, or the error, as JSON.
    """
    from ecs.replay import write_replay
    from ecs.saves import write_save
    from ecs.storage.home import Home
    from headless.dice.trace_file import TraceFile
    from headless.engine.crashes import reporting
    from headless.engine.driver import Driver, play_out
    from headless.engine.outputs import check_outputs
    from headless.engine.report import describe, run_report
    from headless.engine.starting import DebugDriver, begin, resume, seed_asked
    from headless.run.bots import bot_named

    check_outputs(headless, load, save=save, record=record, trace=trace, screenshot=screenshot)
    seed, debug = seed_asked(seed, daily), debug or tables.given
    database = tables.database(print_warning, debug)
    with ExitStack() as stack:
        open_window: Opener = cache(lambda: None if headless else _open_window(screenshot))
        if debug and not headless:
            open_window = _with_debug_layer(open_window, database, tables.root, stack)
        on_screen, scripted = not headless and _has_display(), json or ticks is not None
        home = Home() if on_screen and not bot else None
        if debug or home or not load:  # a save carries its own tables, but the menu needs some
            live = on_screen and not (scripted or screenshot)
            strict = bool(tables.settings) and not live
            _load_tables(database, tables.root, open_window, screenshot, scripted, strict)
        if load:
            session = resume(
                load, database.config if tables.given else None, mode, seed, difficulty
            )
        else:
            session = begin(database, mode, seed, difficulty, None if debug else home)
        session.debug |= debug
        session.recording = bool(record or home)
        window = open_window()
        if not (window and window.on_screen):
            bot = bot or "expert"
        driver = (DebugDriver if debug else Driver)(session, bot_named(bot) if bot else None, ticks)
        if trace:
            driver.observe(stack.enter_context(TraceFile(trace)).take_events)
        stop = stack.enter_context(patience())
        stack.enter_context(reporting(driver))
        if window:
            from render.engine.lobby import Menu

            closes = ticks is not None or bool(bot and (json or screenshot))
            one_run = bool(closes or save or record)
            if window.debug:
                window.debug.serve(driver, None if one_run else driver.start_over)
            menu = Menu(
                driver.start_run,
                opens=not (mode or load),
                reopens=not one_run,
                home=home,
                seed=seed,
                adopt=driver.adopt,
                tables=lambda: database.config,
                debug=debug,
            )
            window.show(
                driver, stop, speed, watching=bool(bot), closes=closes, menu=None if bot else menu
            )
        else:
            play_out(driver, stop)
        if save:
            write_save(save, driver.session)
        if record:
            write_replay(record, driver.session)
        if window and screenshot:
            window.save_screenshot(screenshot)
    report = run_report(driver.session)
    print(jsonlib.dumps(report) if json else describe(report, driver.session.config))
    return INTERRUPTED if stop.is_set() else DONE


@app.command
def replay(
    file: Path,
    /,
    *,
    headless: bool = False,
    speed: Speed = 1,
    trace: Path | None = None,
    screenshot: Path | None = None,
    json: bool = False,
) -> int:
    """Play a recording again, and check that it comes out the same.

    Args:
        file: What --record wrote.
        headless: No window; as fast as it can.
        speed: The speed at which the window starts.
        trace: Append a line of JSON for each roll of Dice.
        screenshot: Write the last frame as a PNG on stopping.
        json: Print the result, or the error, as JSON.
    """
    from headless.dice.trace_file import TraceFile
    from headless.engine.crashes import reporting
    from headless.engine.driver import play_out
    from headless.engine.outputs import check_outputs
    from headless.engine.report import describe, replay_report
    from systems.games import read_run_replay

    check_outputs(headless, file, trace=trace, screenshot=screenshot)
    playback = read_run_replay(file)
    window = None if headless else _open_window(screenshot)
    with patience() as stop, reporting(playback), ExitStack() as stack:
        if trace:
            playback.session.observe(stack.enter_context(TraceFile(trace)).take_events)
        if window:
            window.show(playback, stop, speed, watching=True, closes=json or bool(screenshot))
        else:
            play_out(playback, stop)
        if window and screenshot:
            window.save_screenshot(screenshot)
    report = replay_report(playback)
    print(jsonlib.dumps(report) if json else describe(report, playback.session.config))
    if stop.is_set():
        return INTERRUPTED
    return DONE if playback.first_difference is None else BAD_DATA


@app.command
def bench(
    kind: Benchmark | None = None,
    /,
    *,
    scene: Literal["small", "medium", "large", "huge", "endless", "million"] | None = None,
    load: Path | None = None,
    tables: TableFlags = SHIPPED,
    mode: RowName = None,
    seed: WholeNumber = None,
    ticks: Ticks = None,
    json: bool = False,
) -> int:
    """Measure the tick of a scene, a save or a folder of tables, or another part of Tessera.

    Args:
        kind: What to measure; tick and draw if left out.
        scene: If left out: all but million for tick, medium for memory, large for the others.
        load: For tick: measure the play that follows this save, in place of the scenes.
        mode: For tick: measure a new run of this mode, in place of the scenes.
        seed: Of that run; 1 if left out.
        ticks: How many ticks of the save or the run to measure; up to 3,000 if left out.
        json: Print the result, or the error, as JSON.
    """
    of_a_run = tables.given or any(each is not None for each in (load, mode, seed, ticks))
    if scene and kind not in (None, "tick", "draw", "recording", "memory"):
        raise UsageError(f"bench {kind} has no scenes; leave out --scene")
    if of_a_run and (scene or kind not in (None, "tick")):
        raise UsageError(
            "--load, --data-root, --set, --mode, --seed and --ticks choose a run for bench tick, "
            f"and do not go with {'--scene' if scene else f'bench {kind}'}"
        )
    if ticks == 0:
        raise UsageError("there is nothing to measure in 0 ticks; give --ticks 1 or more")
    from headless.engine.bench.command import measure, measure_run, print_tables
    from render.engine.launch import NoWindowError

    if of_a_run:
        kind, results = "tick", [measure_run(tables, load, mode, seed, ticks)]
    else:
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
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    logging.basicConfig(format="tessera: %(message)s")
    prepare_streams()
    try:
        status = _dispatch(sys.argv[1:])
        print(end="", flush=True)
    except StdoutError as error:
        status = CLOSED_PIPE if error.reader_left else BAD_DATA
        if not error.reader_left:
            _log.error(error)
    except BrokenPipeError:  # of stderr
        status = CLOSED_PIPE
    gc.freeze()  # or leaving would take a quarter of a second
    sys.exit(status)


def _dispatch(arguments: list[str]) -> int:
    details: dict[str, Any] = {}
    try:
        check_number_of_settings(arguments)
        return int(app(arguments) or DONE)
    except (CycloptsError, UsageError) as error:
        status, message = WRONG_USAGE, f"{_misuse(error)}\nSee tessera --help."
    except ConfigError as error:
        print_diagnostics(error.diagnostics)
        status, message = BAD_DATA, f"the tables have {tally(error.diagnostics)}"
        details["diagnostics"] = [each.to_json() for each in error.diagnostics]
    except (SessionError, OutputError) as error:
        status, message = INTERRUPTED if isinstance(error, StoppedError) else BAD_DATA, str(error)
    print(f"tessera: {printable(message)}", file=sys.stderr)
    if "--json" in arguments:
        print(jsonlib.dumps({"ok": False, "error": message, **details}))
    return status


def _misuse(error: CycloptsError | UsageError) -> str:
    if isinstance(error, UnusedCliTokensError) and error.unused_tokens:
        word = error.unused_tokens[0]
        if error.command_chain:
            return f"{shown(word)} is one word too many"
        names = [name for name in app if not name.startswith("-")]
        if word in names:
            return f"the command comes before its flags: tessera {word} ..."
        return f"there is no command {shown(word)}; {way_out(word, names)}"
    return str(error)


def _load_tables(
    database: "ConfigDB",
    root: Path,
    open_window: Opener,
    screenshot: Path | None,
    scripted: bool,
    strict: bool,
) -> None:
    """Bad tables are shown in the window too, unless a script would be left waiting on it.

    If `strict`, a bad --set is an error too.
    """
    try:
        if strict:
            cast("DebugConfigDB", database).load_strictly(root)
        else:
            database.load_tables(root)
    except ConfigError as error:
        if any(each.file == "--set" for each in error.diagnostics):  # no window can mend a flag
            raise
        if (scripted and not screenshot) or not (window := open_window()):
            raise
        if waits := window.on_screen and not scripted:
            print_diagnostics(error.diagnostics)
        window.show_failure(error.diagnostics, waits=waits)
        if not database.ready:
            if screenshot:
                window.save_screenshot(screenshot)
            raise SystemExit(BAD_DATA) if waits else error from None


def _with_debug_layer(
    open_window: Opener, database: "ConfigDB", root: Path, stack: ExitStack
) -> Opener:
    """The watch begins now, before the tables are read, so that no save can be missed."""
    from config.engine.reading.watching import Watcher

    watcher = stack.enter_context(Watcher(root))

    @cache
    def open_with_layer() -> "Window | None":
        if window := open_window():
            from render.engine.debug_layer import DebugLayer

            window.debug = DebugLayer(cast("DebugConfigDB", database), watcher.saved)
        return window

    return open_with_layer


def _has_display() -> bool:
    from render.engine.launch import has_display

    return has_display()


def _open_window(screenshot: Path | None) -> "Window | None":
    from ecs.storage.home import home_folder
    from render.engine.launch import open_window

    if _has_display() or screenshot:
        home_folder()  # the window reads its settings there, so say now if there is none
    if _has_display():
        return open_window(on_screen=True)
    if screenshot:
        _log.warning("there is no display, so this runs off screen")
        return open_window(on_screen=False)
    _log.warning("there is no display, so this runs headless")
    return None


def _measure_draw(scene: str) -> dict[str, Any]:
    from render.engine.launch import open_window

    window = open_window(on_screen=False)
    from headless.defense.bench.scenes import SCENES, steady_battle
    from render.defense.bench import TICKS_NEEDED, measure_draw

    with progress(f"Measuring draw/{scene}"):
        return measure_draw(window, steady_battle(SCENES[scene], TICKS_NEEDED), scene)


if __name__ == "__main__":
    main()
