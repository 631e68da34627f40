"""Intervals stay within what is possible, and noise is seldom called a finding."""

import math
import random
from types import SimpleNamespace

import pytest

from config.schemas import Config
from headless.engine.lab.comparison import Comparison
from headless.engine.lab.estimates import Sums, clear_among, p_value_of_count, rate
from headless.engine.lab.record import Figure, RunRecord
from headless.engine.lab.report.page import pick_panels
from headless.engine.lab.side import Played
from headless.engine.lab.tally import Tally
from tests.headless.engine.lab.experiments import FIGURES, job_of

CONFIG = Config.load()


def runs(name, values):
    return [RunRecord(seed, "lost", figures={name: value}) for seed, value in enumerate(values)]


def test_holm_relaxes_step_by_step_and_stops_at_the_first_that_fails():
    assert clear_among({"a": 0.012, "b": 0.016, "c": 0.03, "d": 0.04}) == {"a", "b"}
    assert clear_among({"a": 0.02, "b": 0.05}) == {"a", "b"}
    assert clear_among({"a": 0.03, "b": 0.03}) == set()


@pytest.mark.parametrize(("hits", "tries", "chance"), [(0, 9, 0.5), (14, 20, 0.3), (1, 1, 0.02)])
def test_a_count_has_the_exact_binomial_p_value(hits, tries, chance):
    terms = [
        math.comb(tries, n) * chance**n * (1 - chance) ** (tries - n) for n in range(tries + 1)
    ]
    tail = min(sum(terms[: hits + 1]), sum(terms[hits:]))
    assert p_value_of_count(hits, tries, chance) == pytest.approx(2 * tail)


def test_a_mean_has_students_p_value():
    sums = Sums()
    for value in (1, 2, 3):  # t is the root of 12, with two degrees of freedom
        sums.add(value)
    assert sums.p_value() == pytest.approx(1 - math.sqrt(12 / 14))


def test_noise_in_every_figure_is_called_clear_in_one_comparison_of_twenty():
    chance = random.Random(1)

    def side():
        figures = ({name: chance.randrange(50) for name in list(FIGURES)[1:]} for _ in range(12))
        return [RunRecord(seed, "lost", figures=each) for seed, each in enumerate(figures)]

    changes = [Comparison(side(), side(), FIGURES).changes.values() for _ in range(200)]
    assert sum(any(not c.change.admits(0) for c in each) for each in changes) > 80
    assert sum(any(c.is_clear for c in each) for each in changes) <= 16


def test_two_seeds_that_agree_are_no_clear_change():
    verdicts = [
        Comparison(runs("kills", [5] * count), runs("kills", [8] * count), FIGURES)
        .changes["kills"]
        .verdict
        for count in (2, 6)
    ]
    assert verdicts == ["within noise", "clear rise"]


def test_picks_are_judged_together():
    def marks(things):
        """Each thing is picked by ten runs, of which nine win. Half of all runs win."""
        picks = [dict.fromkeys(things[:1], (1,))] * 10 + [dict.fromkeys(things[1:], (1,))] * 10
        wins = [1] * 9 + [0] + [1, 0] * 5 + [0] * 8
        records = [
            RunRecord(
                0,
                "won",
                figures={"win_rate": won},
                route=["battle"],
                picked=picked,
                offered=dict.fromkeys(things, 1),
            )
            for won, picked in zip(wins, picks + [{}] * 8, strict=True)
        ]
        side = SimpleNamespace(config=CONFIG, job=job_of(CONFIG, "defense"))
        [panel] = pick_panels([Played(side, range(0), Tally(records, FIGURES))])
        return [cell.standing for _, [cell] in panel.rows if cell.standing]

    tags = [f"tag.{tag}" for tag in CONFIG.tag]
    assert (marks(tags[:1]), marks(tags[:5])) == (["above"], [])


def test_no_interval_leaves_what_is_possible():
    def high(mode, figure, values):
        return Tally(runs(figure, values), job_of(CONFIG, mode).figures).estimate(figure).high

    length, buildings = CONFIG.modes["defense"].length, CONFIG.dice_game["duo"].plots
    assert high("dice", "nodes_cleared", [1] * 7 + [0] * 3) == rate(7, 10).high < 1
    assert high("defense", "nodes_cleared", [length, length, 0]) == length
    assert high("dice", "buildings", [buildings, buildings, 1]) == buildings
    assert high("defense", "kills", [300] * 9 + [20]) == 300
    assert Tally(runs("kills", [0, 0, 9]), FIGURES).estimate("kills").low == 0


def test_no_change_is_wider_than_its_figure_can_be():
    before, after = runs("nodes_cleared", [0, 9, 0]), runs("nodes_cleared", [9, 0, 8])
    figures = {"nodes_cleared": Figure("Nodes cleared", most=9)}
    change = Comparison(before, after, figures).changes["nodes_cleared"].change
    assert change.interval == [-9, 9]
