"""What a terminal shows: diagnostics laid out as a compiler's are, and commands given as advice.

Users' text is never read as markup. A command is spelt so that it runs when pasted into a shell.
"""

import json
import os
import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from config.engine.diagnostics import Diagnostic, Severity
from config.engine.phrases import counted, printable
from config.engine.tools.flags import DONE
from ecs.product import Product

if TYPE_CHECKING:
    from rich.text import Text

_COLOURS = {Severity.ERROR: "bold red", Severity.WARNING: "bold yellow"}
_MARGIN = "bold blue"
_PLAIN_ON_WINDOWS = re.compile(r"[\w./\\:=+-]+")


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    """Print them to stderr."""
    from rich.console import Console

    console = Console(stderr=True, soft_wrap=True)
    for diagnostic in diagnostics:
        console.print(_laid_out(diagnostic))


def print_warning(diagnostic: Diagnostic) -> None:
    print_diagnostics([diagnostic])


def print_result(as_json: bool, result: dict[str, Any], *lines: str) -> int:
    """Print a command's success, as JSON or as lines of text. Returns its exit status."""
    print(json.dumps({"ok": True} | result) if as_json else printable("\n".join(lines)))
    return DONE


def tally(diagnostics: Sequence[Diagnostic]) -> str:
    """Such as "2 errors and 1 warning"."""
    counts = {kind: sum(each.severity is kind for each in diagnostics) for kind in Severity}
    return " and ".join(counted(count, kind) for kind, count in counts.items() if count)


def one_line(text: str) -> str:
    return printable(text.replace("\t", "    ")).replace("\n", "\\n")


def _laid_out(found: Diagnostic) -> "Text":
    from rich.cells import cell_len
    from rich.text import Text

    colour, number = _COLOURS[found.severity], str(found.line or "")
    gap, place = " " * len(number), f"{found.folder}{os.sep * bool(found.folder)}{found.place}"
    text = Text.assemble(
        (f"{found.severity}[{found.category}]", colour),
        (f": {one_line(found.fault)}\n", "bold"),
        (f"{gap} --> ", _MARGIN),
        one_line(place + ("" if found.row is None else f", row {found.row}")) + "\n",
    )
    if found.excerpt:
        before, marked, after = map(one_line, found.excerpt)
        text.append(f" {number} | ", _MARGIN).append(before).append(marked, colour).append(after)
        text.append(f"\n {gap} | ", _MARGIN).append(" " * cell_len(before))
        text.append("^" * max(cell_len(marked), 1) + "\n", colour)
    for label, remark in (("note", found.about), ("help", found.way_out)):
        if remark:
            text.append(f" {gap} = {label}: ", _MARGIN).append(one_line(remark) + "\n")
    return text


def game_flag(game: Product) -> list[str]:
    """The --game flag that chooses this product again, or nothing for the default product."""
    return flag("--game", game.named) if game.named else []


def command(*words: str | PurePath) -> str:
    """A command line that runs when pasted. A path that begins with "-" is written as ./-name."""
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
