"""`preview relics`: a relic is worth the extra health that the enemies can then have."""

import pytest

from headless.run.weighing import relics_for_battles, steps_gained, worths
from tests.processes import tessera, tessera_json
from tests.systems.defense.arena import tables

ONE_SPOT = ["." * 9 + "o" + "." * 10, "S" + "#" * 18 + "B"]
RELICS = {
    "halver": {"stats": [{"stat": "wave_health", "percent": -50}]},
    "trinket": {"stats": [{"stat": "refund", "add": 10}]},
    "tonic": {"stats": [{"stat": "max_hp", "add": 10}]},
}


@pytest.fixture(scope="module")
def config():
    """One enemy walks past one tower, and wins if it gets by."""
    rows = [row | {"pool": None} for row in tables().to_data()["relic"]["rows"]]
    rows += [{"relic_id": n, "display_name": n, "pool": "own", **row} for n, row in RELICS.items()]
    changes = {"enemy": {"hp": 30, "base_damage": 10}, "mode": {"relic_pools": ["own"]}}
    return tables(ONE_SPOT, others={"relic": {"rows": rows}}, **changes)


def test_halving_the_enemies_lets_them_be_twice_as_tough_and_a_trinket_adds_nothing(config):
    names = relics_for_battles(config, "plain")
    halver, trinket = worths([steps_gained(config, "plain", 1, names)])
    assert (names, halver.relic) == (["halver", "trinket"], "halver")
    assert (halver.percent.value, trinket.percent.value) == (pytest.approx(100, abs=9), 0)


def test_a_relic_is_best_where_it_beat_the_rest_and_counts_only_where_it_was_tried():
    found = worths([{"a": 16, "b": 0}, {"a": 16, "b": 16}, {"b": -16}, {}])
    summed = [(each.relic, each.battles, each.percent.value, each.times_best) for each in found]
    assert summed == [("a", 2, 100, 1), ("b", 3, 0, 0)]


def test_the_command_gives_no_interval_for_one_battle():
    flags = ["--relic", "domino", "--set", "modes.defense.nodes=[battle]"]
    (found,) = tessera_json("preview", "relics", *flags, "--seed", 1)["relics"]
    assert (found["battles"], found["interval"]) == (1, [None, None])


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--relic", "domin"], "did you mean"),
        (["--relic", "plumb_line"], "does nothing in a battle"),
        (["--mode", "sweep"], "has no battles"),
    ],
)
def test_what_cannot_be_weighed_is_refused(flags, advice):
    done = tessera("preview", "relics", *flags)
    assert (done.returncode, done.stdout, advice in done.stderr) == (2, "", True)
