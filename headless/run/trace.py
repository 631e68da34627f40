"""`--trace` is written by the game that registers a trace, if any does."""

from headless.run.registry import of_each_game

TRACE = next(iter(of_each_game("trace").values()), None)
