"""Turns numba's long compile errors into one short statement of what is wrong, with advice."""

import difflib
import re
import traceback
from types import FunctionType
from typing import Any

from numba.core import types

from ecs.compiled.fingerprint import Function
from ecs.compiled.mistakes import MistakeError, mistake_in
from ecs.compiled.parameters import record_names

_ALLOCATES = re.compile(r"NRT required|Only accept returning of array|allocat", re.IGNORECASE)
_ATTRIBUTE = re.compile(
    r"Unknown attribute '(?P<read>\w+)'|resolve setattr: .*\.(?P<set>\w+) =|"
    r"definition for lowering .*\.(?P<lowered>\w+) = "
)
_GLOBAL = re.compile(r"Untyped global name '(\w+)'|assigned to variable '(\w+)' in globals")
_OPERATION = re.compile(r"No implementation of function .*?\n\s*>>> ([^\n]*)", re.DOTALL)
_BY_OURSELVES = re.compile(r"TypingError: (\w+\(\): [^\n]*)")


def diagnose(function: Function, error: Exception) -> MistakeError:
    # The error may not give its line, but numba's objects in the traceback know theirs.
    parts = [frame.f_locals.get("self") for frame, _ in traceback.walk_tb(error.__traceback__)]
    places = [getattr(each, "loc", None) for each in (*parts, error)]
    file = function.__code__.co_filename
    lines = [place.line for place in places if place and getattr(place, "filename", "") == file]
    line = lines[-1] if lines else None
    if isinstance(error, KeyError) and isinstance(parts[-1], types.Record):
        return mistake_in(function, *_unknown_field(error.args[0], parts[-1]), line)
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error) or repr(error))
    return mistake_in(function, *_problem_and_advice(function, text), line)


def _problem_and_advice(function: Function, text: str) -> tuple[str, str]:
    if _ALLOCATES.search(text):
        return "compiled code cannot allocate", (
            "Make an array in Python and hand it in, as an argument or in a scratch NamedTuple. "
            "Use no list, dict or f-string, and write `if rows:` as `if len(rows):`."
        )
    if found := _GLOBAL.search(text):
        name = found[1] or found[2]
        return _unknown_global(name, function.__globals__.get(name))
    if found := _ATTRIBUTE.search(text):
        problem = f"`{found['read'] or found['set'] or found['lowered']}` cannot be used so here"
        advice = "Check its spelling. Tuples, the clock and a record just made are read-only."
        return problem, advice
    if found := _BY_OURSELVES.search(text):
        return found[1], "Give the routine the arguments that it takes."
    if found := _OPERATION.search(text):
        return f"compiled code cannot do {_plain(found[1])}", "Check the type of each value."
    lines = (each.strip() for each in text.splitlines())
    first = next(each for each in lines if each and not each.startswith("Failed in"))
    return _plain(first), "Compiled code works on numbers, records and arrays alone."


def _unknown_global(name: str, value: object) -> tuple[str, str]:
    if isinstance(value, FunctionType):
        return f"`{name}` is a plain Python function", f"Mark `{name}` with `@routine`."
    kind = "class" if isinstance(value, type) else type(value).__name__
    problem = f"compiled code cannot use `{name}`, which is a {kind}"
    return problem, "Use a number, a tuple, an IntEnum or a record in its place."


def _unknown_field(name: str, record: Any) -> tuple[str, str]:
    close = difflib.get_close_matches(name, record.fields, n=1)
    advice = (
        f"Did you mean `{close[0]}`?" if close else f"Its fields are {', '.join(record.fields)}."
    )
    return f"{record_names.get(record, 'the record')} has no field `{name}`", advice


def _plain(text: str) -> str:
    """The text, with numba's long names for records replaced by the names of their classes."""
    for record, name in record_names.items():
        text = text.replace(str(record), name)
    text = re.sub(r"Record\([^()]*\)?", "a record", text)
    return re.sub(r"unaligned |Literal\[\w+\]", "", text)[:200]
