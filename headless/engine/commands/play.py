"""`tessera` itself, which plays a run, and `tessera replay`."""

import json as jsonlib
from pathlib import Path
from typing import Literal

from config.engine.tools.flags import (
    BAD_DATA,
    DONE,
    INTERRUPTED,
    SHIPPED,
    Game,
    RowName,
    TableFlags,
    Ticks,
    WholeNumber,
)

Speed = Literal[1, 2, 4, 16]


def play(
    *,
    game: Game,
    mode: RowName = None,
    seed: WholeNumber = None,
    daily: bool = False,
    difficulty: RowName = None,
    headless: bool = False,
    bot: str | None = None,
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
    """Play in a window, or let a bot play.

    Args:
        mode: Which kind of run. If left out, the menu asks, or a bot plays the usual one.
        seed: The same seed and commands give the same run. A new one if left out.
        daily: Use today's seed, which is the same for everyone.
        difficulty: One of those in the tables; the usual one if left out.
        headless: No window. A bot plays, as fast as it can.
        bot: Who plays; the game's first bot when headless. With a window, you watch.
        ticks: Stop after this many ticks.
        speed: The speed at which the window starts.
        debug: Reload the tables when they are saved. --data-root and --set imply it.
        load: Carry on from a save, with the seed and tables that it holds.
        save: Write a save on stopping.
        record: Write a replay on stopping.
        trace: Append a line of JSON for each thing that the game traces.
        screenshot: Write the last frame as a PNG on stopping.
        json: Print the result, or the error, as JSON.
    """
    from ecs.replay import write_replay
    from ecs.saves import write_save
    from ecs.storage.home import Home
    from headless.engine.commands.sitting import Sitting
    from headless.engine.driver import Driver
    from headless.engine.outputs import check_outputs
    from headless.engine.report import describe, run_report
    from headless.engine.starting import begin, bot_asked, resume, seed_asked, terms_asked

    check_outputs(game, headless, load, trace, save=save, record=record, screenshot=screenshot)
    seed, debug = seed_asked(seed, daily), debug or tables.given
    with Sitting(
        game, headless, speed, screenshot, is_scripted=json or ticks is not None
    ) as sitting:
        chosen_bot = bot_asked(game, bot)[1] if bot or not sitting.on_screen else None
        home = None if chosen_bot else Home(game)
        database = sitting.database(tables, debug)
        if debug or home or not load:  # a save carries its own tables, but the menu needs some
            sitting.load_tables(database, tables)
        flags = {"mode": mode, "difficulty": difficulty}
        if load:
            session = resume(game, load, database.config if tables.given else None, seed, **flags)
        else:
            earned = home.profile.terms(database.config) if home and not debug else {}
            terms = terms_asked(game, database.config, **flags) | earned
            session = begin(game, database, seed, terms)
        session.debug |= debug
        session.recording = bool(record or home)
        driver = Driver(session, chosen_bot, ticks)
        driver.debug = debug
        if trace:
            driver.observe(sitting.enter_context(game.trace(trace)).take_events)
        closes = ticks is not None or bool(chosen_bot and (json or screenshot))
        one_run = bool(closes or save or record)
        if (window := sitting.window) and window.debug:
            window.debug.serve(driver, None if one_run else driver.start_over)
        player = None
        if not chosen_bot:
            from render.engine.lobby import Player

            player = Player(
                driver.adopt,
                home,
                lambda: database.config,
                has_seed=seed is not None,
                has_chosen=bool(mode or load),
                one_run=one_run,
                debug=debug,
            )
        sitting.play(driver, closes=closes, player=player)
        if save:
            write_save(save, driver.session)
        if record:
            write_replay(record, driver.session)
        sitting.take_screenshot()
    report = run_report(driver.session)
    print(jsonlib.dumps(report) if json else describe(report, driver.session))
    return INTERRUPTED if sitting.stop.is_set() else DONE


def replay(
    file: Path,
    /,
    *,
    game: Game,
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
        trace: Append a line of JSON for each thing that the game traces.
        screenshot: Write the last frame as a PNG on stopping.
        json: Print the result, or the error, as JSON.
    """
    from ecs.runs import open_replay
    from headless.engine.commands.sitting import Sitting
    from headless.engine.outputs import check_outputs
    from headless.engine.report import describe, replay_report

    check_outputs(game, headless, file, trace, screenshot=screenshot)
    playback = open_replay(file, game.rules)
    with Sitting(game, headless, speed, screenshot, is_scripted=json) as sitting:
        if trace:
            playback.session.observe(sitting.enter_context(game.trace(trace)).take_events)
        sitting.play(playback, closes=json or bool(screenshot))
        sitting.take_screenshot()
    report = replay_report(playback)
    print(jsonlib.dumps(report) if json else describe(report, playback.session))
    if sitting.stop.is_set():
        return INTERRUPTED
    return DONE if playback.first_difference is None else BAD_DATA
