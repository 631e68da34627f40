"""All that a player reads, apart from the tables' own display names."""

import tomllib
from functools import cache
from pathlib import Path


def words(key: str, /, **details: object) -> str:
    """The text under a key such as `defense.no_energy`, with its blanks filled in."""
    section, _, name = key.partition(".")
    return _english()[section][name].format(**details)


@cache
def _english() -> dict[str, dict[str, str]]:
    return tomllib.loads((Path(__file__).parent / "text" / "en.toml").read_text(encoding="utf-8"))
