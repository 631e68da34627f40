import pytest

from ecs.pool import find_row
from ecs.records import records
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
        )

    return run


def test_a_change_in_another_file_is_never_served_from_the_cache(run_kernel, tmp_path):
    assert run_kernel() == "6"
    assert list((tmp_path / "cache").glob("total-*"))
    assert run_kernel(FAR.replace("BOOST = 3", "BOOST = 4")) == "8"
    assert run_kernel(FAR.replace("x * BOOST", "x + BOOST")) == "5"
    assert run_kernel(FAR.replace("x: int\n    y: int", "y: int\n    x: int")) == "6"


def test_a_change_in_a_helper_of_numbas_own_is_not_either(run_kernel):
    helper = FAR.replace("@routine", "from numba import njit\n@njit(cache=True)")
    assert run_kernel(helper) == "6"
    assert run_kernel(helper.replace("x * BOOST", "x + BOOST")) == "5"


@pytest.mark.parametrize("share", [0, 0.1, 0.5])
def test_damaged_machine_code_is_compiled_again(run_kernel, tmp_path, share):
    run_kernel()
    [cached] = (tmp_path / "cache").iterdir()
    data = cached.read_bytes()
    start = int(len(data) * share)
    cached.write_bytes(damaged := data[:start] + bytes(512) + data[start + 512 :] * bool(share))
    assert run_kernel() == "6"
    assert cached.read_bytes() != damaged


def test_kernels_run_where_no_cache_can_be_written(run_kernel, tmp_path):
    assert run_kernel(cache=tmp_path / "near.py" / "cache") == "6"
    assert not list(tmp_path.rglob("total-*"))


SYSTEMS = """
from ecs.records import Records
from ecs.system import system
from tests.ecs.toys import Moth, Score, session_of

@system
def first(score: Score):
    score.points += 1

@system
def second(score: Score, moths: Records[Moth]):
    score.points += moths[0].moults

try:
    session_of(first, second).step()
except IndexError as error:
    print(error)
"""


def test_editing_one_system_compiles_that_one_alone(tmp_path):
    def play(source):
        (tmp_path / "game.py").write_text(source)
        changes = {"PYTHONPATH": PROJECT, "PYTHONDONTWRITEBYTECODE": 1, "NUMBA_CACHE_DIR": "cache"}
        told = python("import game", cwd=tmp_path, **changes)
        return told, {each.name for each in (tmp_path / "cache").iterdir()}

    told, before = play(SYSTEMS)
    assert "line 12, in second" in told
    told, after = play(SYSTEMS.replace("+= 1\n", "+= 1\n    score.points *= 2\n"))
    assert "line 13, in second\n    score.points += moths[0].moults" in told
    assert [name.partition("-")[0] for name in after - before] == ["first"]


def test_a_routine_stays_callable_from_python():
    assert find_row(records(Apple, [Apple(id=4, height=0.0), Apple(id=9, height=0.0)]), 9) == 1
