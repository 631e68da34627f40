"""Commands that are given as advice, spelt so that they run when they are pasted into a shell."""

import os
import re
import shlex
import sys
from pathlib import PurePath

from config.engine.phrases import printable
from ecs.product import Product

_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:=+-]+")


def game_flag(game: Product) -> list[str]:
    """The words that choose this product again. The usual one needs none."""
    return flag("--game", game.named) if game.named else []


def command(*words: str | PurePath) -> str:
    """A path that begins with "-" is written as ./-name, or it would be taken for a flag."""
    quote = _quoted_for_windows if sys.platform == "win32" else shlex.quote
    return printable(" ".join(quote(_unlike_a_flag(word)) for word in words))


def flag(name: str, value: str) -> list[str]:
    """The words that give a flag its value, even a value that begins with "-"."""
    return [f"{name}={value}"] if value.startswith("-") else [name, value]


def _unlike_a_flag(word: str | PurePath) -> str:
    is_flag_like = isinstance(word, PurePath) and str(word).startswith("-")
    return f"{os.curdir}/{word}" if is_flag_like else str(word)


def _quoted_for_windows(word: str) -> str:
    """In double quotes, which cmd and PowerShell both take.

    `subprocess.list2cmdline` quotes only for spaces, and leaves "(", "," and "&" to the shell.
    """
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    doubled = re.sub(r'(\\+)(?="|$)', r"\1\1", word)  # backslashes count only before a quote
    return '"' + doubled.replace('"', r"\"") + '"'
