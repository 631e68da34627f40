"""Callees: compiled systems that other systems call by number, as the tables direct.

Each is compiled by itself, and only for the nodes that use it. Like any system it takes what it
touches, and it may take one `Terms` record, which its caller fills.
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
    """Where a callee is. All is 0 for one that this node does not use."""

    entry: int = 0
    parameters: int = 0
    terms: int = 0
    width: int = 0
    """Of its terms, in words."""


class Calls(NamedTuple):
    """What a system takes in order to `call`. Rows that callees spawn join when the system ends."""

    links: Records[Link]


def callee(function: Callable[..., Any]) -> CompiledSystem:
    """Mark a system that is run by `call`. It may answer a question, by returning a bool."""
    return CompiledSystem(function, is_condition=get_type_hints(function).get("return") is bool)


@routine
def call(calls: Calls, number: int, words: Ints, start: int) -> bool:
    """Run a callee, with the terms that lie in `words` from `start` on. Gives its answer."""
    link = calls.links[number]
    if not link.entry:
        raise LookupError("this callee is not among those that `Game.callees` gave for the node")
    if link.width:
        terms = words_at(link.terms, link.width)
        for place in range(link.width):
            terms[place] = words[start + place]
    return not call_entry(link.entry, link.parameters)
