"""Diagnostics on a terminal, laid out as a compiler's are. Users' text is never read as markup."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from config.engine.diagnostics import Diagnostic, Severity
from config.engine.phrases import counted, printable

if TYPE_CHECKING:
    from rich.text import Text

_COLOURS = {Severity.ERROR: "bold red", Severity.WARNING: "bold yellow"}
_MARGIN = "bold blue"


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    """To stderr."""
    from rich.console import Console

    console = Console(stderr=True, soft_wrap=True)
    for diagnostic in diagnostics:
        console.print(_laid_out(diagnostic))


def print_warning(diagnostic: Diagnostic) -> None:
    print_diagnostics([diagnostic])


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
