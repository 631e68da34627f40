"""The expert's search for the three parts that go best together."""

import math

from headless.run.bots.matching import Matcher

PLAIN = 1, 1, 1
HEAPS = [range(1, 10)] * 3


def test_where_parts_do_not_affect_each_other_it_takes_the_best_of_each():
    scored = set()
    matcher = Matcher(lambda trio: scored.add(trio) or math.prod(trio), PLAIN)
    assert matcher.best_of([(3, 9, 4), (2,), (5, 5, 7)]) == (9, 2, 7)
    assert matcher.best_of(HEAPS) == (9, 9, 9)
    assert len(scored) < 9**3 / 10


def test_it_finds_a_pair_of_good_parts_that_shine_only_together():
    def score(trio):
        return math.prod(trio) * (2 if trio[:2] == (8, 8) else 1)

    assert Matcher(score, PLAIN).best_of(HEAPS) == (8, 8, 9)


def test_it_finds_a_modest_part_that_suits_the_best_of_the_others():
    def score(trio):
        return math.prod(trio) * {(9, 9, 5): 2, (4, 9, 5): 9}.get(trio, 1)

    assert Matcher(score, PLAIN).best_of(HEAPS) == (4, 9, 5)
