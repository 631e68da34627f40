import re
import sys

import pytest

from ecs.errors import SessionError
from headless.engine.bench.workloads import objects, race
from systems.product import PRODUCT
from tests.headless.engine.bench.running import printed


@pytest.fixture
def workload(monkeypatch):
    monkeypatch.setattr(race, "ROUNDS", 1)
    monkeypatch.setattr(race.gc, "collect", lambda: None)
    return lambda name: race.measure_workload(PRODUCT, name, entities=60)


@pytest.mark.parametrize("name", race.WORKLOADS)
def test_every_side_does_each_workload(workload, name):
    result = workload(name)
    assert all(result["sides_us"][side] for side in ("esper", "tcod", "plain", "pooled"))
    assert re.search(r"case .* 1\.00x", printed("ecs", result))


def test_the_workloads_do_what_they_say():
    moved, added = (race._outcome(race.Joined, name, 3) for name in ("iterate", "add_remove"))
    assert moved[1]["Position"] == [(2, 0, 4), (3, 2, 4), (4, 4, 4)]
    assert [len(each.get("Extra", ())) for each in added] == [3, 0]
    doubled = race._outcome(race.Pooled, "fragmented", 52)[1]
    assert (len(doubled), doubled["Data"][-1], doubled["Z"]) == (27, (51 * 4,), [(25,), (51,)])


def test_a_side_that_skips_its_work_fails_the_benchmark(workload, monkeypatch):
    monkeypatch.setattr(objects, "_move", lambda world, tables: None)
    with pytest.raises(SessionError, match="the plain side"):
        workload("iterate")


def test_bench_ecs_does_without_tcod(workload, monkeypatch):
    monkeypatch.setitem(sys.modules, "tcod", None)
    result = workload("insert")
    assert (result["sides_us"]["tcod"], "pip install" in printed("ecs", result)) == (None, True)
