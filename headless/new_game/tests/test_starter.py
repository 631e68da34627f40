"""Run these with pytest, from the folder that holds pyproject.toml."""

from pathlib import Path

from headless import api

GAME = Path(__file__).parents[1]


def test_a_ship_that_cannot_fire_or_flee_is_lost():
    helpless = api.load_tables(settings=["ship.speed=0", "ship.reload_seconds=60"], game=GAME)
    report = api.start(seed=1, tables=helpless, game=GAME).finish()
    assert (report["outcome"], report["health_left"]) == ("lost", 0)


def test_a_run_is_won_when_its_time_is_up():
    short = api.load_tables(settings=["arena.seconds=2"], game=GAME)
    report = api.start(seed=1, tables=short, game=GAME).finish()
    assert (report["outcome"], report["ticks"]) == ("won", 2 * 30)
