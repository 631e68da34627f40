"""`tessera` itself, which plays a run, and `tessera replay`."""

import json as jsonlib
import logging
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from config.engine.tools.flags import (
    BAD_DATA,
    DONE,
    INTERRUPTED,
    SHIPPED,
    Game,
    RowName,
    TableFlags,
    Ticks,
    UsageError,
    WholeNumber,
)
from ecs.errors import SessionError
from ecs.product import Product
from headless.engine.lab.errors import StoppedError

if TYPE_CHECKING:
    from ecs.playback import Playback
    from headless.engine.driver import Driver

Speed = Literal[1, 2, 4, 16]


def play(
    *,
    game: Game,
    mode: RowName = None,
    seed: WholeNumber = None,
    daily: bool = False,
    difficulty: RowName = None,
    kit: RowName = None,
    ladder: WholeNumber = None,
    scenario: Path | None = None,
    headless: bool = False,
    bot: str | None = None,
    ticks: Ticks = None,
    speed: Speed = 1,
    tables: TableFlags = SHIPPED,
    debug: bool = False,
    load: Path | None = None,
    save: Path | None = None,
    record: Path | None = None,
    hash_every: WholeNumber = None,
    trace: Path | None = None,
    screenshot: Path | None = None,
    json: bool = False,
) -> int:
    """Play in a window, or let a bot play.

    Args:
        mode: Which kind of run. If left out, the menu asks, or a bot plays the usual one.
        seed: The same seed and commands give the same run. A new one if left out.
        daily: Use today's seed, which is the same for everyone.
        difficulty: One of those in the tables; the usual one if left out.
        kit: What to set out with; the mode's first if left out.
        ladder: Play with this many of the mode's hardships.
        scenario: Start at the point that this TOML file describes.
        headless: No window. A bot plays, as fast as it can.
        bot: Who plays: a name, or FILE.py:FUNCTION. The game's first bot when headless.
            With a window, you watch.
        ticks: Stop after this many ticks.
        speed: The speed at which the window starts.
        debug: Reload the tables when they are saved. --data-root, --set and --scenario imply it.
        load: Carry on from a save, with the seed and tables that it holds.
        save: Write a save on stopping.
        record: Write a replay on stopping.
        hash_every: With --record, check the state every so many ticks, from 1 to the usual 300.
        trace: Append a line of JSON for each decision and each outcome.
        screenshot: Write the last frame as a PNG on stopping.
        json: Print the result, or the error, as JSON.
    """
    from ecs.replay import write_replay
    from ecs.running.journal import HASH_EVERY_TICKS
    from ecs.saves import write_save
    from ecs.storage.home import Home
    from headless.engine.commands.sitting import Sitting
    from headless.engine.driver import Driver
    from headless.engine.outputs import check_outputs
    from headless.engine.report import describe, run_report
    from headless.engine.starting import (
        begin,
        bot_asked,
        resume,
        scenario_asked,
        seed_asked,
        terms_under,
    )
    from headless.engine.trace import TraceFile

    if hash_every is not None and not 1 <= hash_every <= HASH_EVERY_TICKS:
        raise UsageError(f"--hash-every must be from 1 to {HASH_EVERY_TICKS}, not {hash_every}")
    if hash_every and not record:
        raise UsageError("--hash-every sets the checks of a recording; add --record FILE")
    check_outputs(headless, load, save=save, record=record, screenshot=screenshot, trace=trace)
    if scenario and load:
        raise UsageError("--scenario and --load each say where to start; give one of them")
    scenario_file = scenario_asked(game, scenario)
    seed, debug = seed_asked(seed, daily), debug or tables.implies_debug or bool(scenario)
    with Sitting(
        game, headless, speed, screenshot, is_scripted=json or ticks is not None
    ) as sitting:
        is_bots = bot or not sitting.on_screen
        bot_name, chosen_bot = bot_asked(game, bot) if is_bots else (None, None)
        home = None if chosen_bot else Home(game)
        database = sitting.database(tables, debug, is_played=bool(home))
        if debug or home or tables.given or not load:  # a save has its own, but a menu needs some
            sitting.load_tables(database, tables)
        flags = {"mode": mode, "difficulty": difficulty, "kit": kit, "ladder": ladder}
        if load:
            session = resume(game, load, database.config if tables.given else None, seed, **flags)
        else:
            earned = home.profile.terms(database.config) if home and not debug else {}
            terms = terms_under(scenario_file, game, database.config, **flags) | earned
            session = begin(game, database, seed, terms, scenario_file)
        session.debug |= debug
        session.hash_every = hash_every or HASH_EVERY_TICKS
        session.recording = bool(record or home)
        driver = Driver(session, chosen_bot, ticks)
        driver.debug = debug
        if trace:
            driver.share_with(sitting.enter_context(TraceFile(trace, game, bot_name)).follow)
        closes = ticks is not None or bool(chosen_bot and (json or screenshot))
        one_run = bool(closes or save or record)
        if (window := sitting.window) and window.debug:
            again = partial(_restart, game, driver, scenario) if scenario else driver.start_over
            window.debug.serve(game, driver, None if one_run else again)
        player = None
        if not chosen_bot:
            from render.engine.lobby import Player

            player = Player(
                driver.adopt,
                home,
                database,
                has_seed=seed is not None,
                has_chosen=bool(mode or load or scenario),
                one_run=one_run or bool(scenario),
                is_unattended=ticks is not None and bool(json or screenshot),
                debug=debug,
                updates=None if debug else sitting.update_checks(),
            )
        has_played = sitting.play(driver, closes=closes, player=player)
        for path, write in ((save, write_save), (record, write_replay)):
            if path and has_played:
                write(path, driver.session)
            elif path:
                logging.getLogger("tessera").warning(f"{path} is not written: no run was played")
        sitting.take_screenshot()
    report = run_report(driver.session) if has_played else {"outcome": "stopped"}
    if json or has_played:
        print(jsonlib.dumps(report) if json else describe(report, driver.session))
    return INTERRUPTED if sitting.stop.is_set() else DONE


def _restart(game: Product, driver: "Driver", scenario: Path, config: Any) -> None:
    """Like `Driver.start_over`, but from the scenario as its file has it now."""
    from ecs.runs import terms_of
    from headless.engine.starting import scenario_asked, start_run

    seed, terms = driver.session.world.rng.master_seed, terms_of(driver.session)
    driver.adopt(start_run(game, config, seed, terms, scenario_asked(game, scenario)))


def replay(
    file: Path,
    /,
    *,
    game: Game,
    headless: bool = False,
    ticks: Ticks = None,
    speed: Speed = 1,
    save: Path | None = None,
    trace: Path | None = None,
    screenshot: Path | None = None,
    json: bool = False,
) -> int:
    """Play a recording again, and check that it comes out the same.

    Args:
        file: What --record wrote.
        headless: No window; as fast as it can.
        ticks: Stop at this tick of the run, before the commands that were sent at it.
        speed: The speed at which the window starts.
        save: Write a save on stopping.
        trace: Append a line of JSON for each decision and each outcome.
        screenshot: Write the last frame as a PNG on stopping.
        json: Print the result, or the error, as JSON.
    """
    from ecs.runs import open_replay
    from headless.engine.commands.sitting import Sitting
    from headless.engine.outputs import check_outputs
    from headless.engine.report import describe, replay_report
    from headless.engine.trace import TraceFile

    check_outputs(headless, file, save=save, screenshot=screenshot, trace=trace)
    playback = open_replay(file, game.rules)
    first, last = playback.session.world.tick, playback.last_hash.tick
    if ticks is not None and not first <= ticks <= last:
        raise UsageError(f"{file} holds ticks {first:,} to {last:,}, and not tick {ticks:,}")
    playback.stop_tick, is_scripted = ticks, json or ticks is not None
    with Sitting(game, headless, speed, screenshot, is_scripted) as sitting:
        if trace:
            trace_file = TraceFile(trace, game, player=playback.last_hash.state_hash)
            sitting.enter_context(trace_file).follow(playback.session)
        sitting.play(playback, closes=is_scripted or bool(screenshot))
        if save:
            _save_from(playback, save)
        sitting.take_screenshot()
    report = replay_report(playback)
    print(jsonlib.dumps(report) if json else describe(report, playback.session))
    if sitting.stop.is_set():
        return INTERRUPTED
    return DONE if playback.first_difference is None else BAD_DATA


def _save_from(playback: "Playback[Any]", path: Path) -> None:
    """Write a save of a playback, unless it stopped at another tick than the one asked for."""
    from ecs.saves import write_save

    tick, wanted = playback.session.world.tick, playback.stop_tick
    if wanted not in (None, tick):
        fault = f"{path} is not written: the replay stopped at tick {tick:,}, not {wanted:,}"
        if not playback.finished:
            raise StoppedError(fault)
        raise SessionError(f"{fault}, since play no longer follows the recording there")
    write_save(path, playback.session)
    if not playback.shows_recorded_state:
        logging.getLogger("tessera").warning(
            f"{path} holds what today's rules made of the commands, and may not be as recorded"
        )
