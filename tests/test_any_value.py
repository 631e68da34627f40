"""Whatever one value becomes, the tables are refused with a reason, or they can be played."""

import datetime
import faulthandler
from copy import deepcopy

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from config.engine.collector import Collector
from config.engine.diagnostics import ConfigError
from config.engine.loader import build
from config.engine.reading.folder import Sources
from config.engine.reading.toml import TextFile
from config.engine.schema.allowed import choices_of, ends, facts, field_at
from config.schemas import Config
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from systems.games import new_run
from tests.doctoring import places
from tests.runs import to_its_end

SHIPPED = Config.load().to_data()
# A mode that reaches events and shops at once, since the few ticks played would not.
SHIPPED["modes"]["rows"].append(
    SHIPPED["modes"]["rows"][0]
    | {"mode_id": "errands", "nodes": ["event"] * 8 + ["shop"], "gold": 900}
)
EXAMPLES = settings().max_examples
OF_EXPEDITIONS = ("run.features", "run.goods", "run.hero", "run.meta")
TICKS, TURNS = 600, 150
"""How long it is played: in real time, and where a tick is a command."""
REMOVED = object()

ANYTHING = st.one_of(
    st.sampled_from([REMOVED, 0, -1, 2**63, 10**400, 1e-320, [], {}, [[]], datetime.date.min]),
    st.booleans(),
    st.integers(),
    st.floats(),
    st.text(max_size=8),
)


def plausible(table, path):
    """Values that are likely to pass, for those are the ones that reach the game."""
    field = field_at(Config.schemas()[table], path[2:] if path[0] == "rows" else path)
    if field and "unit" in facts(field):
        low, high = ends(facts(field))
        return (
            st.sampled_from([low, high]) | st.integers(int(low), int(high)) | st.floats(low, high)
        )
    names = [step for step in path if isinstance(step, str)]
    neighbours = [
        value
        for other, value in places(SHIPPED[table])
        if [step for step in other if isinstance(step, str)] == names and len(other) == len(path)
    ]
    return st.sampled_from(neighbours + (choices_of(field) if field else []))


def modes_that_read(table, config):
    """The modes of the table's own game. The run's tables count as Defense's."""
    module = Config.schemas()[table].__module__.removeprefix("config.schemas.")
    if table == "modes":
        return list(config.modes)
    if module in OF_EXPEDITIONS:
        return ["expedition"]
    is_of_sweep, is_of_dice = module.startswith("sweep"), module.startswith("dice")
    return [
        mode
        for mode, row in config.modes.items()
        if row.has_delves == is_of_sweep and ("dice" in row.games) == is_of_dice
    ]


@pytest.fixture(scope="module", autouse=True)
def _no_hang():
    """A kernel that never returns cannot be interrupted, so this ends the whole process."""
    faulthandler.dump_traceback_later(75 * EXAMPLES, exit=True)
    yield
    faulthandler.cancel_dump_traceback_later()


@pytest.mark.parametrize("table", Config.schemas())
@given(st.data())
def test_one_changed_value_is_diagnosed_or_plays(table, data):
    document = deepcopy(SHIPPED[table])
    path = data.draw(st.sampled_from([path for path, _ in places(document)]))
    value = data.draw(ANYTHING if data.draw(st.booleans()) else plausible(table, path))
    place = document
    for step in path[:-1]:
        place = place[step]
    if value is REMOVED:
        del place[path[-1]]
    else:
        place[path[-1]] = value
    sources = Sources(SHIPPED | {table: document}, files={table: TextFile(tomli_w.dumps(document))})
    try:
        config, _ = build(Config, sources, Collector())
    except ConfigError as error:
        found = error.diagnostics
    else:
        for mode in modes_that_read(table, config):
            ticks = TICKS if "defense" in config.modes[mode].games else TURNS
            assert to_its_end(Driver(new_run(config, mode, 1), bot_named("expert"), ticks)).finished
        return
    assert all(each.way_out and (each.line or each.file != f"{table}.toml") for each in found)
