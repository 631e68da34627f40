"""Whole numbers, with the bounds that a loaded save is held to."""

from typing import Annotated

from annotated_types import Interval

from ecs.rng import MAX_SEED

Cell = tuple[int, int]
"""A cell's x, counted from the left, and its y, counted from the top."""

Amount = Annotated[int, Interval(ge=0, le=2**62)]
Positive = Annotated[int, Interval(ge=1, le=2**62)]
Seed = Annotated[int, Interval(ge=0, le=MAX_SEED)]
