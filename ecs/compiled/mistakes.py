"""Errors in compiled code, as short messages that show the programmer's line and give advice."""

import linecache
from collections.abc import Callable
from typing import Any

functions: dict[str, Callable[..., Any]] = {}
"""Every function that compiled code uses, by the name that a `Fault` gives for it."""

_ADVICE: dict[type, str] = {
    IndexError: "Check the index first. A search that finds nothing gives NO_ROW.",
    ZeroDivisionError: "Check that the divisor is not 0.",
}


class MistakeError(TypeError):
    """A kernel, system or handler is written in a way that cannot work."""


class Fault(Exception):  # noqa: N818
    """What machine code raises in place of an error.

    It holds that error's class and arguments, the function's name, and the line counted from the
    function's first, so that cached code is still right after the function has moved in its file.
    """


def mistake_in(
    function: Callable[..., Any], problem: str, advice: str, line: int | None = None
) -> MistakeError:
    """The error for a mistake at a line of a function, or at its `def` if no line is given."""
    code = function.__code__
    if line is None:
        lines = range(code.co_firstlineno, code.co_firstlineno + 20)
        heads = (n for n in lines if "def " in linecache.getline(code.co_filename, n))
        line = next(heads, code.co_firstlineno)
    return MistakeError(_message(function, problem, line, advice))


def explain(fault: Fault) -> BaseException:
    """The error that the same function would have raised as Python, with its file and line."""
    kind, arguments, name, offset = fault.args
    function = functions[name]
    line = function.__code__.co_firstlineno + offset
    error: BaseException = kind(*arguments)
    if kind.__module__ == "builtins":
        error.args = (_message(function, str(error) or kind.__name__, line, _ADVICE.get(kind, "")),)
    else:
        error.add_note(_message(function, kind.__name__, line, ""))
    return error


def _message(function: Callable[..., Any], problem: str, line: int, advice: str) -> str:
    file = function.__code__.co_filename
    source = linecache.getline(file, line).strip()
    place = f'  File "{file}", line {line}, in {function.__name__}'
    return "\n".join(filter(None, (problem, place, source and f"    {source}", advice)))
