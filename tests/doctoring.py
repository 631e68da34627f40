"""One value changed, anywhere in some tables or in a save."""

from contextlib import suppress
from copy import deepcopy

from hypothesis import strategies as st

from ecs.errors import StateError
from ecs.session import Session
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from systems.product import PRODUCT
from tests.runs import to_its_end


def places(data, path=()):
    if isinstance(data, dict | list):
        for step, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield (*path, step), value
            yield from places(value, (*path, step))


def is_refused_or_plays_on(config, snapshot, data, value, bot, ticks):
    """Each field of a component is as likely to be changed, however much it holds."""
    snapshot = deepcopy(snapshot)
    holder = [components for _, components in snapshot.entities]
    paths = [path for path, _ in places(holder) if len(path) > 2]
    field = data.draw(st.sampled_from(sorted({path[:3] for path in paths})))
    *path, last = data.draw(st.sampled_from([path for path in paths if path[:3] == field]))
    for each in path:
        holder = holder[each]
    holder[last] = value
    session = None
    with suppress(StateError):
        session = Session(PRODUCT.rules, config, snapshot)
    if not session:
        return True
    return to_its_end(Driver(session, bot_named(bot), ticks)).finished
