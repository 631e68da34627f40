import numpy as np

from render.api import ARROWS
from render.defense.controls import next_spot


def test_the_arrows_reach_every_build_spot_from_any_other():
    for seed in range(30):
        spots = np.argwhere(np.random.default_rng(seed).random((20, 12)) < 0.12)
        reached = [tuple(spots[seed % len(spots)].tolist())]
        for here in reached:
            found = {next_spot(spots, here, step) for step in ARROWS.values()}
            reached += found - {None, *reached}
        assert len(reached) == len(spots)


def test_nothing_lies_past_the_last_spot():
    spots = np.array([(0, 0), (3, 0), (1, 1)])
    assert [next_spot(spots, here, (1, 0)) for here in ((0, 0), (1, 1), (3, 0))] == [
        (3, 0),
        (3, 0),
        None,
    ]
