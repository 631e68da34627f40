"""Detects a file of the user's, such as config.py, that shadows one of Tessera's packages."""

import sys
import warnings
from importlib.util import find_spec
from pathlib import Path

_NEEDED = ("config", "ecs", "components", "systems")
_ROOT = Path(__file__).resolve().parents[1]


def check_shadowing() -> None:
    """Raise ImportError if a needed package is shadowed. None of the user's code is run."""
    if hiding := [found for name in _NEEDED if (found := _what_hides(name))]:
        raise ImportError("\n".join(hiding))
    if found := _what_hides("render"):  # only the window needs it, so the script may go on
        warnings.warn(found, stacklevel=2)


def _what_hides(name: str) -> str | None:
    spec = sys.modules[name].__spec__ if name in sys.modules else find_spec(name)
    if spec is None:
        return None
    place = next(iter(spec.submodule_search_locations or ()), spec.origin)
    if place is None or Path(place).resolve() == (_ROOT / name).resolve():
        return None
    return f"{place} hides Tessera's own package {name}; rename it, or move it away from the script"
