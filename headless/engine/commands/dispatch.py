"""From the words of a command line to a command, and from its errors to an exit status."""

import json
import sys
from collections.abc import Callable
from typing import Any

from cyclopts import App, CycloptsError, Parameter, UnusedCliTokensError

from config.engine.diagnostics import ConfigError
from config.engine.mods import commands as mods
from config.engine.phrases import printable, shown, way_out
from config.engine.tools import commands as designer
from config.engine.tools.flags import (
    BAD_DATA,
    DONE,
    INTERRUPTED,
    WRONG_USAGE,
    UsageError,
    check_repeats,
)
from config.engine.tools.printing import print_diagnostics, tally
from ecs.errors import SessionError
from ecs.product import Product
from headless.engine.commands.bench import bench
from headless.engine.commands.diff import diff
from headless.engine.commands.new import new
from headless.engine.commands.play import play, replay
from headless.engine.finding import blaming_the_game
from headless.engine.lab import commands as lab
from headless.engine.lab.errors import StoppedError
from headless.engine.lab.version import release


def app_for(product: Product) -> App:
    app = App(
        name="tessera",
        version=release,
        default_parameter=Parameter(negative=(), show_default=False),
        help_format="plaintext",
        exit_on_error=False,
        print_error=False,
    )
    app.default(play)
    groups = designer.app, mods.app
    experiments = lab.sim, lab.compare, lab.tune, lab.report
    for command in (*groups, replay, diff, bench, *experiments, new):
        app.command(command)
    for command in product.commands or ():
        if isinstance(command, dict):
            app.command(**command)
        else:
            app.command(command)
    return app


def run_command(product: Product, arguments: list[str]) -> int:
    check_repeats(arguments)
    app = app_for(product)
    try:
        command, bound, unparsed = app.parse_args(arguments)
    except UnusedCliTokensError as error:
        raise UsageError(_stray_word(app, error)) from None
    except CycloptsError as error:
        raise UsageError(str(error)) from None
    given = {"game": product} if "game" in unparsed else {}
    with blaming_the_game("an unexpected error ended the command"):
        return int(command(*bound.args, **bound.kwargs, **given) or DONE)


def status_of(command: Callable[[], int], as_json: bool) -> int:
    """Run a command, print any error that it raises, and return the exit status."""
    details: dict[str, Any] = {}
    try:
        return command()
    except UsageError as error:
        status, message = WRONG_USAGE, f"{error}\nSee tessera --help."
    except ConfigError as error:
        print_diagnostics(error.diagnostics)
        status, message = BAD_DATA, f"{error.subject} {tally(error.diagnostics)}"
        details["diagnostics"] = [each.to_json() for each in error.diagnostics]
    except SessionError as error:
        status, message = INTERRUPTED if isinstance(error, StoppedError) else BAD_DATA, str(error)
    print(f"tessera: {printable(message)}", file=sys.stderr)
    if as_json:
        print(json.dumps({"ok": False, "error": message, **details}))
    return status


def _stray_word(app: App, error: UnusedCliTokensError) -> str:
    if not error.unused_tokens:
        return str(error)
    word, names = error.unused_tokens[0], [name for name in app if not name.startswith("-")]
    if error.command_chain:
        return f"{shown(word)} is one word too many"
    if word in names:
        return f"the command comes before its flags: tessera {word} ..."
    return f"there is no command {shown(word)}; {way_out(word, names)}"
