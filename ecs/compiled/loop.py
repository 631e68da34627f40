"""The loop that runs a schedule, tick after tick, without returning to Python."""

from ecs.arrays import Ints
from ecs.compiled.raw import call_entry, call_method, read_timer, words_at
from ecs.kernel import kernel, routine
from ecs.records import Record, Records
from ecs.state.store import COUNT, HEADER_WORDS

TICK, NEXT_ID, LAST_TICK, NEAR_PYTHON, PLACE = range(5)
"""Indexes into a world's counters: the tick, the next entity's id, the last tick that the loop may
run, whether Python code may have changed the world in this tick, and the step that the loop is at.
"""

IN_PYTHON = 0
"""The `entry` of a step that calls the `run` method of a Python object."""
_LONGEST = 50_000_000
"""In timer units, a few hundredths of a second. The loop then returns so that Ctrl-C is heard."""


class Step(Record):
    """One call in a tick. The call returns how many of the following steps to skip."""

    entry: int
    argument: int
    gate: int
    """The address of a word, such as a count of rows. While that is 0, the call is not made."""
    spent: int = 0
    """The time that it has taken, in the units of `read_timer`."""


class Limit(Record):
    """The loop stops after a tick that leaves the word at `address` outside these bounds."""

    address: int
    low: int
    high: int


@kernel
def run_ticks(
    counters: Ints, steps: Records[Step], events: Ints, limits: Records[Limit], timed: bool
) -> None:
    """Run the steps for one tick or more. The caller ends the last tick.

    `events` holds the header address of each event store, which is emptied between ticks.
    """
    counters[NEAR_PYTHON], deadline = 1, read_timer() + _LONGEST
    while True:
        place = 0
        while place < len(steps):
            step = steps[place]
            if words_at(step.gate, 1)[0]:
                counters[PLACE], start = place, read_timer() if timed else 0
                if step.entry == IN_PYTHON:
                    counters[LAST_TICK] = counters[TICK]  # it may have ended the node
                    counters[NEAR_PYTHON] = 1
                    call_method(step.argument, "run", 0)
                else:
                    place += call_entry(step.entry, step.argument)
                if timed:
                    step.spent += read_timer() - start
            place += 1
        if counters[TICK] >= counters[LAST_TICK] or _is_past_any(limits) or read_timer() > deadline:
            return
        counters[TICK] += 1
        counters[NEAR_PYTHON] = counters[TICK] == counters[LAST_TICK]
        for header in events:
            words_at(header, HEADER_WORDS)[COUNT] = 0


@routine
def _is_past_any(limits: Records[Limit]) -> bool:
    is_past = False
    for limit in limits:
        is_past |= not limit.low <= words_at(limit.address, 1)[0] <= limit.high
    return is_past
