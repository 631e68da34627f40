"""`bench --json` and `--against`, on made-up times."""

import getpass
import json
import math
import random
import socket
from itertools import chain, cycle, repeat

import pytest

from headless.engine.bench import sampling
from headless.engine.bench.benchmark import Benchmark, Round
from headless.engine.bench.gate import FEWEST_PROCESSES, MOST_PROCESSES, Gate, change_in_percent
from headless.engine.bench.sampling import Sampled, Samples
from tests.headless.engine.bench.running import bench, bench_here
from tests.headless.engine.bench.sparks import game
from tests.processes import PROJECT


@pytest.fixture(autouse=True)
def steady_reference(monkeypatch):
    monkeypatch.setattr(sampling._Reference, "__init__", lambda self: None)
    monkeypatch.setattr(sampling._Reference, "us", lambda self, seconds: 1000.0)


def timed(times, cases=("a",), **work):
    """A product with a benchmark `own`, which takes the next of these times in each process."""
    times = cycle(times)

    def rounds(product, case, earlier):
        return repeat(Round({"tick": next(times)}, {"crowd": 100.0, "seed": 1} | work))

    return game(benchmarks={"own": Benchmark(lambda *_: {}, str, lambda _: cases, rounds=rounds)})


@pytest.fixture
def earlier(tmp_path):
    (tmp_path / "a.json").write_text(bench_here("own", "--json", game=timed([99, 100, 101]))[1])
    return tmp_path / "a.json"


def against(earlier, product, *flags):
    status, output = bench_here("own", "--against", earlier, "--json", *flags, game=product)
    return status, json.loads(output)


def processes(*costs):
    return [Samples(us=[cost], reference_us=[1]) for cost in costs]


def test_the_interval_is_students_over_the_processes():
    change = change_in_percent(processes(1, 1, 1, 1), processes(*[1, math.exp(0.2)] * 2))
    spread = 3.182 * 0.1 / math.sqrt(3)  # from a table of t, for three degrees of freedom
    logs = 0.1, 0.1 - spread, 0.1 + spread
    assert change == pytest.approx([100 * math.expm1(each) for each in logs], abs=0.01)


def test_a_slow_machine_and_a_disturbed_round_are_no_change():
    busy = Samples(us=[1.7, 3.4, 90], reference_us=[1.7, 3.4, 1.7])
    assert change_in_percent(processes(1, 1), [busy, busy]) == (0, 0, 0)


@pytest.mark.parametrize("power", [0.5, 1.4])
@pytest.mark.parametrize("percent", [0, 30])
def test_work_that_a_busy_machine_slows_less_or_more_than_the_reference(power, percent):
    def side(factor, *references):
        return [Samples(us=[factor * each**power], reference_us=[each]) for each in references]

    before, after = side(1, 1.7, 1.7, 1.6, 1.4), side(1 + percent / 100, 1, 1, 1.1, 1.2)
    assert change_in_percent(before, after) == pytest.approx([percent] * 3, abs=0.01)


@pytest.mark.parametrize(("factor", "failures"), [(1, [0]), (1.1, range(11)), (1.3, [200])])
def test_noise_seldom_fails_the_gate_and_does_not_hide_a_slowdown(factor, failures):
    draws = random.Random(1)

    def sampled(count, cost):
        costs = (cost * draws.lognormvariate(0, 0.04) for _ in range(count))
        return Sampled(work={}, parts={"tick": processes(*costs)})

    gates = (Gate(PROJECT, {"a": sampled(6, 1)}, 10) for _ in range(200))
    verdicts = [gate.changes("a", sampled(12, factor))[0]["verdict"] for gate in gates]
    assert verdicts.count("slower") in failures


@pytest.mark.parametrize(
    ("times", "flags", "status", "verdict", "count"),
    [
        ([100], [], 0, "within tolerance", 6),
        ([80], [], 0, "faster", 6),
        ([130], [], 1, "slower", MOST_PROCESSES),
        ([130], ["--tolerance", "35%"], 0, "within tolerance", 6),
        ([105], ["--tolerance", "0"], 1, "slower", MOST_PROCESSES),
        ([80, 160], [], 0, "within noise", MOST_PROCESSES),
    ],
)
def test_the_status_follows_the_verdict(earlier, times, flags, status, verdict, count):
    found, report = against(earlier, timed(times), *flags)
    [change] = report["against"]["changes"]
    assert (found, report["against"]["passed"]) == (status, not status)
    assert (change["verdict"], change["processes"]) == (verdict, [6, count])


def test_a_slow_spell_is_measured_again_and_passes(earlier):
    product = timed(chain([130] * FEWEST_PROCESSES, repeat(100)))
    assert bench_here("own", "--against", earlier, game=product)[0] == 0


def test_a_person_is_shown_the_change(earlier):
    status, output = bench_here("own", "--against", earlier, game=timed([130]))
    assert status == 1
    assert "own/a tick +30.0% +28.8 to +31.2 slower" in " ".join(output.split())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_a_windows_shell_reads_the_same(earlier, encoding):
    clean = against(earlier, timed([130]))
    earlier.write_text(earlier.read_text(), encoding, newline="\r\n")
    assert against(earlier, timed([130])) == clean


def test_a_case_that_the_file_lacks_is_named(earlier):
    status, report = against(earlier, timed([100], cases="ab"))
    assert (status, report["against"]["not_compared"]) == (0, ["own/b"])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("{", "tessera: {", "Invalid JSON"),
        ('"machine"', '"other"', "machine: Field required"),
        ("99.0", "0", "greater than"),
        ("99.0", "NaN", "us.0"),
        ("99.0", "99.0, 99.0", "needs its reference"),
        ('"tick": [', '"tick": [], "other": [', "too few samples"),
        ('"sparks"', '"swarm"', 'of another game (name: "swarm" there, "sparks" here)'),
        ('"cores": ', '"cores": 99', "from another machine (cores: 99"),
        ("Python 3", "Python 2", "from another Python"),
        ("own/a", "own/z", 'times "own/z", and this run would time own/a'),
    ],
)
def test_a_file_that_cannot_be_compared_with_is_refused_before_measuring(earlier, old, new, cause):
    earlier.write_text(earlier.read_text().replace(old, new, 1))
    status, report = against(earlier, timed([]))  # with no times, measuring would be an error
    assert (status, cause in report["error"]) == (2, True), report


@pytest.mark.parametrize(
    ("work", "status"), [({"seed": 2}, 2), ({"crowd": 120.0}, 2), ({"crowd": 103.0}, 0)]
)
def test_other_work_is_refused(earlier, work, status):
    found, report = against(earlier, timed([100], **work))
    assert (found, "measured other work" in report.get("error", "")) == (status, bool(status))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("memory --against FILE", "no time to compare"),
        ("own --tolerance 5", "needs --against"),
        ("own --against FILE --tolerance nan", "percentage"),
        ("own --against absent.json", "cannot read absent.json"),
    ],
)
def test_flags_that_compare_nothing_are_wrong_usage(earlier, flags, cause):
    words = [earlier if word == "FILE" else word for word in flags.split()]
    status, report = bench(*words, game=timed([]))
    assert (status, cause in report["error"]) == (2, True), report


def test_a_result_names_the_versions_and_the_machine_but_not_whose_it_is(earlier):
    report = json.loads(text := earlier.read_text())
    assert report["versions"].keys() >= {"tessera", "code", "python", "numba", "numpy"}
    assert report["machine"].keys() == {"cpu", "cores", "architecture", "system"}
    assert not {socket.gethostname(), getpass.getuser()} & {*report["machine"].values()}
    assert str(PROJECT) not in text
