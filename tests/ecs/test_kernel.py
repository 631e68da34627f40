import pytest

from ecs.kernel import kernel
from ecs.pool import find_row
from ecs.records import Records, records
from tests.orchard import Apple
from tests.processes import PROJECT, python

KERNEL = """
from ecs.kernel import kernel
from ecs.records import Records, records
from far import Dot, boosted

@kernel
def total(dots: Records[Dot]) -> int:
    return boosted(dots[0].x)

print(total(records(Dot, [Dot(x=2, y=100)])))
"""

FAR = """
from ecs.kernel import routine
from ecs.records import Record

BOOST = 3

class Dot(Record):
    x: int
    y: int

@routine
def boosted(x: int) -> int:
    return x * BOOST
"""


@pytest.fixture
def run_kernel(tmp_path):
    (tmp_path / "near.py").write_text(KERNEL)

    def run(far=FAR, cache=tmp_path / "cache"):
        (tmp_path / "far.py").write_text(far)
        return python(
            "import near",
            cwd=tmp_path,
            PYTHONPATH=PROJECT,
            PYTHONDONTWRITEBYTECODE=1,
            NUMBA_CACHE_DIR=cache,
            NUMBA_BOUNDSCHECK=None,
        )

    return run


def test_a_change_in_another_file_is_never_served_from_the_cache(run_kernel, tmp_path):
    assert run_kernel() == "6"
    assert list((tmp_path / "cache").rglob("*.nbc"))
    assert run_kernel(FAR.replace("BOOST = 3", "BOOST = 4")) == "8"
    assert run_kernel(FAR.replace("x * BOOST", "x + BOOST")) == "5"
    assert run_kernel(FAR.replace("x: int\n    y: int", "y: int\n    x: int")) == "6"


def test_a_damaged_cache_is_replaced(run_kernel, tmp_path):
    run_kernel()
    for cached in (tmp_path / "cache").rglob("*.nb?"):
        cached.write_bytes(cached.read_bytes()[:40])
    assert run_kernel() == "6"


def test_kernels_run_where_no_cache_can_be_written(run_kernel, tmp_path):
    assert run_kernel(cache=tmp_path / "near.py" / "cache") == "6"
    assert not list(tmp_path.rglob("*.nb?"))


def test_a_routine_stays_callable_from_python():
    assert find_row(records(Apple, [Apple(id=4, height=0.0), Apple(id=9, height=0.0)]), 9) == 1


def test_the_tests_run_with_bounds_checked():
    @kernel
    def read_past_the_end(apples: Records[Apple]) -> float:
        return apples[len(apples)].height

    with pytest.raises(IndexError):
        read_past_the_end(records(Apple, [Apple(height=0.0)]))
