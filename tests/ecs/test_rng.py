import math
from collections import Counter
from itertools import combinations, permutations

import numpy as np
import pytest

from ecs.errors import RngError
from ecs.rng import MAX_SEED, Draws, RngService, Stream
from ecs.splitmix import python_bits, random_bits
from systems.games import STREAMS
from tests.processes import python


def service(seed=42, warn=pytest.fail):
    rng = RngService(STREAMS, warn)
    rng.set_master_seed(seed)
    return rng


def next_seed(rng, stream):
    with rng.open_stream(stream) as draws:
        return draws.seed


def chi_square_is_ordinary(counts, cells):
    """Within five standard deviations of its mean, for equally likely cells."""
    expected = sum(counts.values()) / cells
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    return len(counts) == cells and statistic < cells - 1 + 5 * math.sqrt(2 * (cells - 1))


@pytest.mark.parametrize(
    ("stream", "scope", "seed"),
    [
        ("board_gen", 0, 2339089373825164293),
        ("board_gen", 1, 4485977604321908752),
        ("board_gen", 2, 2024629813010603131),
        ("board_gen", 3, 8849696722413293638),
        ("reward_roll", 0, 7422916049646135537),
        ("encounter", 0, 1061841193803499209),
    ],
)
def test_golden_vectors(stream, scope, seed):
    assert service().derive_at(stream, scope) == seed


def test_each_opening_takes_the_next_scope_and_a_preview_takes_none():
    rng = service()
    previews = [rng.derive_at("board_gen", scope) for scope in (1, 2)]
    assert not any(rng.counters.values())
    assert [next_seed(rng, "board_gen"), next_seed(rng, "board_gen")] == previews
    assert (rng.counters["board_gen"], rng.counters["reward_roll"]) == (2, 0)


def test_use_of_one_stream_moves_no_other():
    busy = service()
    for _ in range(5):
        next_seed(busy, "board_gen")
    assert next_seed(busy, "reward_roll") == next_seed(service(), "reward_roll")


def test_a_negative_seed_loses_its_sign_with_a_warning():
    warnings = []
    assert service(-42, warnings.append).master_seed == 42
    assert warnings == ["seed -42 is negative; using 42"]


@pytest.mark.parametrize("seed", [-(2**63), 2**63])
def test_a_seed_that_would_pass_for_zero_is_refused(seed):
    with pytest.raises(RngError, match="out of range"):
        service(seed)


def test_the_largest_seed_gives_seeds_in_range():
    assert all(0 <= service(MAX_SEED).derive_at(each.name, 7) <= MAX_SEED for each in STREAMS)


def test_nothing_is_drawn_before_seeding():
    rng = RngService(STREAMS, pytest.fail)
    with pytest.raises(RngError, match="no master seed"):
        rng.open_stream("board_gen")
    rng.set_master_seed(1)


def test_reseeding_is_allowed_only_before_the_first_scope():
    rng = service(1)
    rng.set_master_seed(2)
    next_seed(rng, "map")
    with pytest.raises(RngError, match="cannot change"):
        rng.set_master_seed(3)
    assert rng.master_seed == 2


def test_the_set_of_streams_is_closed():
    with pytest.raises(RngError, match="unknown stream 'weather'"):
        service().open_stream("weather")
    for twin in (Stream("board_gen", 1), Stream("weather", STREAMS[0].salt)):
        with pytest.raises(RngError, match="repeats"):
            RngService([*STREAMS, twin], pytest.fail)


def test_a_negative_scope_is_refused():
    with pytest.raises(RngError, match="scope -1"):
        service().derive_at("board_gen", -1)


def test_draws_cannot_outlive_their_event():
    rng = service()
    with rng.open_stream("map") as draws, pytest.raises(RngError, match="while a stream is open"):
        rng.snapshot()
    with pytest.raises(RngError, match="closed"):
        draws.fraction()


def test_a_snapshot_carries_on_where_it_was_taken():
    rng, restored = service(), RngService(STREAMS, pytest.fail)
    for stream in ("map", "map", "encounter"):
        next_seed(rng, stream)
    restored.restore(rng.snapshot())
    assert all(next_seed(restored, each.name) == next_seed(rng, each.name) for each in STREAMS)


MIXER = """
import numpy as np
from ecs.kernel import kernel
from ecs.splitmix import chance, splitmix64

@kernel
def mix(state: int, index: int) -> np.uint64:
    return splitmix64(np.uint64(state), index)

@kernel
def draw(seed: int, index: int) -> float:
    return chance(seed, index)

print(mix(0, 0), mix(1234567, 0), mix(1234567, 1), draw(2**63 - 1, 5))
"""


@pytest.mark.parametrize("jit_off", [0, 1])
def test_the_mixer_is_splitmix64_in_a_kernel(jit_off, tmp_path):
    (tmp_path / "mixer.py").write_text(MIXER)
    printed = python("import mixer", PYTHONPATH=tmp_path, NUMBA_DISABLE_JIT=jit_off)
    draws = Draws(MAX_SEED)
    sixth = [draws.fraction() for _ in range(6)][-1]
    assert printed == f"{0xE220A8397B1DCDAF} 6457827717110365317 3203168211198807973 {sixth}"


@pytest.mark.parametrize("seed", [0, 1, 1234567, MAX_SEED])
def test_python_draws_the_bits_that_compiled_code_does(seed):
    assert all(python_bits(seed, index) == int(random_bits(seed, index)) for index in range(100))


@pytest.mark.parametrize(("one", "other"), list(combinations([s.name for s in STREAMS[:4]], 2)))
def test_the_first_draws_of_two_streams_are_independent(one, other):
    rng = service()
    pairs = Counter(
        tuple(Draws(rng.derive_at(stream, scope)).integer(0, 5) for stream in (one, other))
        for scope in range(2000)
    )
    assert chi_square_is_ordinary(pairs, 36)


def test_neighbouring_seeds_and_scopes_are_independent():
    firsts = [
        Draws(service(seed).derive_at("map", scope)).integer(0, 5)
        for seed in range(60)
        for scope in range(60)
    ]
    for lag in (1, 60):
        assert chi_square_is_ordinary(Counter(zip(firsts, firsts[lag:], strict=False)), 36)


def test_no_scope_repeats_another_some_draws_later():
    # With no salt, scope seeds are the generator's own step apart: the worst case.
    rng = RngService([Stream("plain", 0)], pytest.fail)
    rng.set_master_seed(0)
    scopes = [Draws(rng.derive_at("plain", scope)) for scope in range(50)]
    values = [draws.fraction() for draws in scopes for _ in range(50)]
    assert len(set(values)) == len(values)


def test_shuffles_are_uniform():
    draws = Draws(1)
    orders = Counter(tuple(draws.shuffled("abcd")) for _ in range(2400))
    assert chi_square_is_ordinary(orders, len(list(permutations("abcd"))))


def test_weighted_draws_follow_their_weights():
    draws = Draws(1)
    picks = Counter(draws.weighted("abcd", [0, 1, 0, 3]) for _ in range(4000))
    assert picks.keys() == {"b", "d"}
    assert abs(picks["b"] - 1000) < 5 * np.sqrt(4000 * 0.25 * 0.75)


def test_a_sample_has_no_repeats_and_nothing_that_weighs_nothing():
    weights = [0, 1, 0, 3, 1]
    for seed in range(20):
        first, second = Draws(seed).sample("abcde", weights, 2)
        assert first == Draws(seed).weighted("abcde", weights) != second
        assert sorted(Draws(seed).sample("abcde", weights, 9)) == ["b", "d", "e"]


@pytest.mark.parametrize("weights", [[0, 0], [-1, 2], [1]])
def test_weights_that_mean_nothing_are_refused(weights):
    with pytest.raises(RngError, match="weight"):
        Draws(1).weighted("ab", weights)
