"""What tables remember of the mods that made them, so that a save needs none of those mods."""

from dataclasses import asdict, dataclass, field
from typing import Any

from pydantic import TypeAdapter, ValidationError

from config.engine.diagnostics import Category, ConfigError, Diagnostic

MANIFEST = "mod"
"""A name that no table may have. It is used for mod.toml, and for a save's list of mods."""


@dataclass(frozen=True, slots=True)
class AppliedMod:
    mod_id: str
    display_name: str
    version: str
    text: dict[str, dict[str, str]] = field(default_factory=dict)
    """The mod's texts, by language and then by key."""
    originals: dict[str, str] = field(default_factory=dict)
    """The original of each table text that it translates, by key, to detect a later change."""

    @property
    def title(self) -> str:
        """Its name as a player sees it."""
        return f"{self.display_name} {self.version}"

    def __str__(self) -> str:
        return f"{self.mod_id} {self.version}"


def dump_mods(mods: tuple[AppliedMod, ...]) -> dict[str, Any]:
    """The mods in the shape of a table, so that migrations can treat them like any other."""
    return {"rows": [asdict(each) for each in mods]}


def load_mods(stored: Any) -> tuple[AppliedMod, ...]:
    try:
        return TypeAdapter(tuple[AppliedMod, ...]).validate_python(stored["rows"])
    except (ValidationError, LookupError, TypeError):
        found = Diagnostic(Category.WRONG_TYPE, "its list of mods", "this is damaged")
        raise ConfigError([found]) from None
