"""Each step of making a map tries a few drafts, and takes the first that meets the recipe."""

from collections.abc import Iterable
from typing import Protocol, TypeVar


class Draft(Protocol):
    @property
    def miss(self) -> float:
        """How far it is from what was asked for. At 0 it is good enough."""


D = TypeVar("D", bound=Draft)


def best_of(drafts: Iterable[D]) -> D:
    """The first draft that is good enough, or else the nearest, so there is always a map."""
    tried = []
    for draft in drafts:
        if not draft.miss:
            return draft
        tried.append(draft)
    return min(tried, key=lambda each: each.miss)
