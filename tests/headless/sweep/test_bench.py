import shutil

import pytest

from headless.sweep import bench as boards
from systems.product import PRODUCT
from tests.headless.engine.bench.running import printed


def test_bench_boards_compares_with_sgt_mines_and_does_without_it(monkeypatch):
    monkeypatch.setitem(boards.SIZES, "9x9n10", 20)
    result = boards.measure_boards(PRODUCT, "9x9n10")
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    alone = boards.measure_boards(PRODUCT, "9x9n10")
    assert (alone["us"] > 0, alone["speedup"]) == (True, None)
    assert "sgt-puzzles" in printed("boards", alone)
    if result["baseline_us"] is None:
        pytest.skip("the comparison needs sgt-mines")
    assert result["speedup"] == result["baseline_us"] / result["us"]
