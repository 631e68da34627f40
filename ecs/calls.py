"""Callees: compiled systems that other systems call by number, as the tables direct.

Each callee is compiled separately, and only for the nodes that use it. Its parameters say what it
touches, as any system's do. It may also take one `Terms` record, which its caller fills.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, get_type_hints

from ecs.arrays import Ints
from ecs.compiled.raw import call_entry, words_at
from ecs.kernel import routine
from ecs.records import Record, Records, Single
from ecs.system import CompiledSystem


class Terms(Single):
    """The arguments of one callee."""


class Link(Record):
    """The addresses needed to call one callee. Every field is 0 if this node does not use it."""

    entry: int = 0
    parameters: int = 0
    terms: int = 0
    width: int = 0
    """The size of its `Terms` record, in 8-byte words."""


class Calls(NamedTuple):
    """The parameter that lets a system use `call`.

    Rows that callees spawn join their pools when the calling system ends.
    """

    links: Records[Link]


def callee(function: Callable[..., Any]) -> CompiledSystem:
    """Mark a system that is run by `call`. It may answer a question, by returning a bool."""
    return CompiledSystem(function, is_condition=get_type_hints(function).get("return") is bool)


@routine
def call(calls: Calls, number: int, words: Ints, start: int) -> bool:
    """Run a callee and return its answer. Its terms are copied from `words`, from `start` on."""
    link = calls.links[number]
    if not link.entry:
        raise LookupError("this callee is not among those that `Game.callees` gave for the node")
    if link.width:
        terms = words_at(link.terms, link.width)
        for place in range(link.width):
            terms[place] = words[start + place]
    return not call_entry(link.entry, link.parameters)
