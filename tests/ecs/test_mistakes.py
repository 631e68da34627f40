"""Each mistake gets a few lines that show the programmer's own line and the mend."""

import random

import numpy as np
import pytest

from ecs.arrays import FloatGrid, Floats, Ints
from ecs.kernel import kernel, routine
from ecs.pool import find_row
from ecs.records import Records
from ecs.system import Clock, Emit, Spawn, system
from tests.ecs.toys import Burn, Burnt, Label, Moth, Score, Weather, session_of

LIMITS = [1, 2]


def halve(value):
    return value / 2


@routine
def last_of(moths, extra):
    return moths[len(moths) + extra].hp


@routine
def count_down(number):
    return count_down(number - 1) if number else 0


def misspelt(moths: Records[Moth]):
    for moth in moths:
        moth.hp -= moth.molts


def misspelt_target(moths: Records[Moth]):
    for moth in moths:
        moth.hq = 0.0


def bare(moths):
    pass


def takes_a_dataclass(label: Label):
    pass


def forgets_routine(moths: Records[Moth]):
    moths[0].hp = halve(moths[0].hp)


def uses_a_list(score: Score):
    score.points = LIMITS[0]


def allocates(score: Score):
    score.points = len(np.zeros(3))


def makes_a_list(score: Score):
    score.points = len([score.points, 1])


def adds_a_fraction(moths: Records[Moth]):
    moths[0].moults += 0.5


def makes_a_fraction(born: Spawn[Moth]):
    born.add(Moth(hp=1.0, moults=0.5))


def forgets_a_field(born: Spawn[Moth]):
    born.add(Moth(moults=1))


def adds_another_kind(burnt: Emit[Burnt]):
    burnt.add(Moth(hp=1.0))


def sets_an_id(moths: Records[Moth]):
    moths[0].id = 7


def sets_the_clock(clock: Clock):
    clock.tick = 0


def reads_after_a_loop(moths: Records[Moth], score: Score):
    for moth in moths:
        moth.hp += 1
    score.points = moth.moults


def calls_wrongly(moths: Records[Moth]):
    moths[0].hp = last_of(moths)


def recurses(score: Score):
    score.points = count_down(score.points)


def reads_past_the_end(moths: Records[Moth]):
    moths[0].hp = last_of(moths, 0)


def writes_before_the_start(moths: Records[Moth]):
    moths[-2].hp = 0.0


def divides_by_zero(score: Score):
    score.points = 1 // score.points


def uses_a_failed_search(moths: Records[Moth]):
    moths[find_row(moths, 99)].hp = 0.0


def copies_a_row(moths: Records[Moth]):
    moths[0] = moths[-1]


def halves_a_column(moths: Records[Moth]):
    moths["moults"][0] = 0.5


def throws_dice(score: Score):
    score.points = int(6 * random.random())


def throws_numpys_dice(score: Score):
    score.points = np.random.randint(6)


def prints(score: Score):
    print(score.points)


def attaches_to_nobody(burns: Spawn[Burn]):
    burns.add(Burn(per_tick=1.0))


def needs_weather(weather: Weather, score: Score):
    score.points = len(weather.winds)


def fail(*systems, **more):
    def play():
        session = session_of(*systems, **more)
        session.world.spawn(Moth(hp=1.0))
        session.step()

    with pytest.raises((TypeError, LookupError, ArithmeticError)) as caught:
        play()
    assert len(str(caught.value).splitlines()) <= 4
    return caught.value


@pytest.mark.parametrize(
    ("function", "line", "told"),
    [
        (misspelt, "moth.hp -= moth.molts", "Moth has no field `molts`|Did you mean `moults`?"),
        (misspelt_target, "moth.hq = 0.0", "Moth has no field `hq`|gone, id, hp, moults"),
        (bare, "def bare(moths):", "`moths` has no annotation|`moths: Records["),
        (takes_a_dataclass, "def takes_a_dataclass(", "cannot take Label|subclass of Single"),
        (forgets_routine, "= halve(moths[0].hp)", "Mark `halve` with `@routine`"),
        (uses_a_list, "= LIMITS[0]", "`LIMITS`, which is a list|a tuple"),
        (allocates, "len(np.zeros(3))", "cannot allocate|hand it in"),
        (makes_a_list, "len([score.points, 1])", "cannot allocate"),
        (adds_a_fraction, "moults += 0.5", "`moults` is an int|`int()`"),
        (makes_a_fraction, "moults=0.5", "`moults` is an int"),
        (forgets_a_field, "Moth(moults=1)", "missing or unknown fields: hp"),
        (adds_another_kind, "burnt.add(", "takes only a Burnt"),
        (sets_an_id, "id = 7", "id cannot change"),
        (sets_the_clock, "clock.tick = 0", "read-only"),
        (reads_after_a_loop, "= moth.moults", "`moth` may be read here before"),
        (calls_wrongly, "= last_of(moths)", "missing a required argument: 'extra'"),
        (copies_a_row, "moths[0] = moths[-1]", "cannot be replaced whole"),
        (halves_a_column, "[0] = 0.5", "the array holds ints"),
        (throws_dice, "random.random()", "would differ in a replay|ecs.splitmix.chance"),
        (throws_numpys_dice, "randint(6)", "would differ in a replay"),
        (prints, "print(score.points)", "cannot print|NUMBA_DISABLE_JIT=1"),
        (attaches_to_nobody, "Burn(per_tick=1.0)", "belongs to no entity|Burn(id="),
        (recurses, "def count_down(", "cannot call itself|loop"),
    ],
)
def test_a_system_that_cannot_work_is_refused_at_its_own_line(function, line, told):
    error = fail(system(function))
    assert isinstance(error, TypeError)
    for words in (__file__, line, *told.split("|")):
        assert words in str(error)


@pytest.mark.parametrize(
    ("function", "kind", "told"),
    [
        (reads_past_the_end, IndexError, "return moths[len(moths) + extra].hp"),
        (writes_before_the_start, IndexError, "moths[-2].hp = 0.0"),
        (uses_a_failed_search, IndexError, "NO_ROW"),
        (divides_by_zero, ZeroDivisionError, "1 // score.points"),
        (needs_weather, LookupError, "the world has no Weather; `put` one"),
    ],
)
def test_an_error_in_machine_code_names_the_system_and_the_line(function, kind, told):
    error = fail(system(function))
    assert type(error) is kind
    assert f"in {function.__name__}, at tick 0" in str(error)
    assert told in str(error)


def test_a_forgotten_decorator_or_a_misnamed_command_is_refused_at_its_line():
    def paint(world, tables, cmd: Label):
        pass

    assert "Mark it `@system`" in str(fail(reads_after_a_loop))
    assert "def misspelt(" in str(fail(misspelt))
    assert "a kernel is not a system" in str(fail(kernel(misspelt)))
    told = str(fail(commands=(paint,)))
    assert "def paint(world, tables, cmd: Label):" in told
    assert "command: YourCommand" in told


@kernel
def total(values: Floats, times: int) -> float:
    result = 0.0
    for value in values:
        result += value * times
    return result


@kernel
def pick(grid: FloatGrid, places: Ints) -> float:
    return grid[places[0], places[-1]]


def test_a_kernel_refuses_what_its_machine_code_would_misread():
    world = session_of().world
    world.spawn_many(Moth, hp=[10.0] * 4)
    column = world.pool(Moth)["hp"]
    assert total(column.copy(), np.int32(1)) == 40
    for arguments, told in [
        ((column, 1), "`values` of total .* has gaps"),
        ((np.full(4, 10), 1), "array of float64, but it is a 1-dimensional array of int64"),
        ((np.full(4, 10, np.float32), 1), "float32"),
        ((np.full((2, 2), 10.0), 1), "2-dimensional"),
        ((np.frombuffer(bytes(32)), 1), "read-only"),
        (([10.0] * 4, 1), "of type list"),
        ((column.copy(), 1.5), "`times` of total must be of type int"),
        ((column.copy(),), "takes 2 arguments, not 1"),
    ]:
        with pytest.raises(TypeError, match=told):
            total(*arguments)


def test_a_scratch_tuple_is_checked_too():
    session = session_of(system(needs_weather))
    session.world.put(Weather(np.ones(3), 1.0))
    session.step()
    with pytest.raises(TypeError, match=r"Weather\.winds must be .* float64"):
        session.world.put(Weather(np.ones(3, np.float32), 1.0))
    session.step()
    assert session.world.single(Score).points == 3


def test_a_kernels_indexes_are_checked_and_count_from_the_end_as_pythons_do():
    grid = np.arange(6.0).reshape(2, 3)
    assert pick(grid, np.array([1, 0, -1])) == 5
    for places in ([2, 0], [0, 3], [-3, 0], []):
        with pytest.raises(IndexError, match=r"grid\[places\[0\], places\[-1\]\]"):
            pick(grid, np.array(places, np.int64))
