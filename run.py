"""The command line: it finds the product, and hands over to a command."""

import gc
import logging
import signal
import sys
from typing import NoReturn

from config.engine.tools.flags import BAD_DATA, CLOSED_PIPE, UsageError
from headless.engine.commands.dispatch import run_command, status_of
from headless.engine.finding import USUAL_GAME, find_product
from headless.engine.stdout import StdoutError, prepare_streams

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # the usual 700 costs a fifth of the start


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
            logging.getLogger("tessera").error(error)
    except BrokenPipeError:  # stderr was closed
        status = CLOSED_PIPE
    gc.freeze()  # or the last collection would take a quarter of a second
    sys.exit(status)


def _dispatch(arguments: list[str]) -> int:
    return status_of(lambda: _run(arguments), as_json="--json" in arguments)


def _run(arguments: list[str]) -> int:
    game, others = _take_game(arguments)
    product = find_product(USUAL_GAME if game is None else game)
    product.named = game
    return run_command(product, others)


def _take_game(arguments: list[str]) -> tuple[str | None, list[str]]:
    """Split --game from the other arguments. It is read first, since a product may add commands."""
    games, others, words = [], [], iter(arguments)
    for word in words:
        flag, equals, value = word.partition("=")
        if flag == "--game":
            games.append(value if equals else next(words, ""))
        else:
            others += [word, *words] if word == "--" else [word]
    if len(games) > 1 or any(not game or game.startswith("-") for game in games):
        raise UsageError("give --game once, with a folder or the name of an installed game")
    return next(iter(games), None), others


if __name__ == "__main__":
    main()
