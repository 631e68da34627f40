"""From the command line's flags to a session, with every flag checked before play begins."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from config.engine.database import ConfigDB
from config.engine.phrases import shown, way_out
from config.engine.tools.flags import UsageError
from ecs.errors import StateError
from ecs.game import OPTIONS
from ecs.product import Bot, Product
from ecs.runs import daily_seed, new_run, open_save, terms_of, today
from ecs.session import Session
from headless.engine.bot_files import BotFile, names_a_file, read_bot

if TYPE_CHECKING:
    from config.engine.scenarios import ScenarioFile


def seed_asked(seed: int | None, daily: bool) -> int | None:
    if daily and seed is not None:
        raise UsageError("--daily is a seed; give it or --seed, not both")
    return daily_seed(today()) if daily else seed


def bot_named(product: Product, name: str | None) -> str | BotFile:
    """The bot that --bot names: one of the product's, by default its first, or a user's file."""
    bots = product.bots or {}
    if name and name not in bots and names_a_file(name):
        return read_bot(product, name)
    if not bots:
        raise UsageError(
            f"{product.name} has no bot to play it; give its Product one in `bots`, "
            "or name yours as FILE.py:FUNCTION"
        )
    name = next(iter(bots)) if name is None else name
    if name not in bots:
        own = " (a bot of your own is FILE.py:FUNCTION)" * any(map(name.__contains__, ":./"))
        raise UsageError(f"there is no bot {shown(name)}; {way_out(name, bots)}{own}")
    return name


def bot_asked(product: Product, name: str | None) -> tuple[str, Bot]:
    """The name that results give the bot of --bot, and the function that a `Driver` takes."""
    if isinstance(bot := bot_named(product, name), str):
        return bot, (product.bots or {})[bot]
    from headless.engine.view import player_for  # which imports this module

    return str(bot), player_for(product, bot)


def terms_asked(product: Product, config: Any, **flags: Any) -> dict[str, Any]:
    """The checked mode and difficulty. Each keyword is a flag, and None gets the default."""
    modes = product.rules.modes
    choices = modes.choices(config) if modes else {}
    for flag, name in flags.items():
        if name is not None and flag not in choices:
            raise UsageError(f"{product.name} has no {flag} to choose; leave out --{flag}")
        if name is not None and name not in (names := choices[flag].names):
            raise UsageError(f"there is no {flag} {shown(name)}; {way_out(name, names)}")
    return {flag: flags.get(flag) or choice.usual for flag, choice in choices.items()}


def options_asked(product: Product, config: Any, mode: str, **flags: Any) -> dict[str, Any]:
    """The checked kit and ladder, whose values depend on the mode. Those not given are left out."""
    modes = product.rules.modes
    offered = modes.options(config, mode) if modes else {}
    given = {flag: value for flag, value in flags.items() if value is not None}
    for flag, value in given.items():
        if value in (values := offered.get(flag, ())):
            continue
        if not any(values):
            whose = mode if flag in offered else product.name
            raise UsageError(f"{whose} has no {flag} to choose; leave out --{flag}")
        if isinstance(value, int):
            raise UsageError(f"--{flag} must be from {values[0]} to {values[-1]}, not {value}")
        advice = way_out(value, list(map(str, values)))
        raise UsageError(f"{mode} has no {flag} {shown(value)}; {advice}")
    return given


def scenario_asked(product: Product, path: Path | None) -> "ScenarioFile | None":
    if path is None:
        return None
    if not product.scenarios:
        raise UsageError(f"{product.name} has no scenarios; leave out --scenario")
    from config.engine.scenarios import ScenarioFile  # which an ordinary start can do without

    return ScenarioFile.read(path)


def terms_under(
    scenario: "ScenarioFile | None", product: Product, config: Any, **flags: Any
) -> dict[str, Any]:
    """All the terms of a run. A scenario's own come first, and a flag may not contradict them."""
    options = {flag: flags.get(flag) for flag in OPTIONS}
    terms = terms_asked(product, config, **{f: flags[f] for f in flags if f not in OPTIONS})
    if scenario:
        terms = scenario.checked(product, config, terms).terms
    terms |= options_asked(product, config, terms.get("mode", ""), **options) | terms
    for flag, name in flags.items():
        if name not in (None, terms.get(flag)):
            raise UsageError(
                f"--{flag} disagrees with the scenario, which has its own; leave it out"
            )
    return terms


def start_run(
    product: Product,
    config: Any,
    seed: int | None,
    terms: dict[str, Any],
    scenario: "ScenarioFile | None",
) -> Session[Any]:
    if scenario:
        return scenario.start(product, config, seed, terms)
    return new_run(product.rules, config, seed, **terms)


def begin(
    product: Product,
    database: ConfigDB[Any],
    seed: int | None,
    terms: dict[str, Any],
    scenario: "ScenarioFile | None" = None,
) -> Session[Any]:
    """Like `start_run`, but a warning about the seed joins the database's diagnostics."""
    if scenario:
        return scenario.start(product, database.config, seed, terms)
    rules = replace(product.rules, warn=database.warn_of_seed)
    return new_run(rules, database.config, seed, **terms)


def resume(
    product: Product, save: Path, config: Any, seed: int | None, **flags: Any
) -> Session[Any]:
    """Open a save on its own tables, or on `config` if given. No flag may contradict the save."""
    session = open_save(save, product.rules)
    own = {"ladder": 0} | terms_of(session) | {"seed": session.world.rng.master_seed}
    for flag, given in (flags | {"seed": seed and abs(seed)}).items():
        if given not in (None, own.get(flag)):
            raise UsageError(f"--{flag} disagrees with the save, which has its own; leave it out")
    if config and config != session.config:
        try:
            session.swap_tables(config)
        except StateError as error:
            raise UsageError(
                f"the tables from --data-root, --mod or --set disagree with the save's, "
                f"and {error}; leave those flags out"
            ) from None
    return session
