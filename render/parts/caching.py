"""Keeps words that are slow to make, since a screen asks for the same ones in every frame."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from config.engine.player.settings import SETTINGS

P = ParamSpec("P")
T = TypeVar("T")


def cached_by_language(function: Callable[P, T]) -> Callable[P, T]:
    """As `lru_cache`, for a function whose result also depends on the player's language."""

    @lru_cache(maxsize=1024)
    def cached(language: str, *args: Any, **named: Any) -> T:
        return function(*args, **named)

    @wraps(function)
    def lookup(*args: P.args, **named: P.kwargs) -> T:
        call: Callable[..., T] = cached
        return call(SETTINGS.language, *args, **named)

    return lookup
