"""What tables remember of the mods that made them, so that a save needs none of those mods."""

from dataclasses import asdict, dataclass, field
from typing import Any

from pydantic import TypeAdapter, ValidationError

from config.engine.diagnostics import Category, ConfigError, Diagnostic

MANIFEST = "mod"
"""No table has this name. It is that of a mod's own file, and of the mods among a save's tables."""


@dataclass(frozen=True, slots=True)
class AppliedMod:
    mod_id: str
    display_name: str
    version: str
    text: dict[str, dict[str, str]] = field(default_factory=dict)
    """By language, and then by key."""
    originals: dict[str, str] = field(default_factory=dict)
    """The texts of the tables that it translates, as they then stood, by their keys."""

    @property
    def title(self) -> str:
        """For a player."""
        return f"{self.display_name} {self.version}"

    def __str__(self) -> str:
        return f"{self.mod_id} {self.version}"


def dump_mods(mods: tuple[AppliedMod, ...]) -> dict[str, Any]:
    """In the shape of a table, so that migrations pass over it as over any other."""
    return {"rows": [asdict(each) for each in mods]}


def load_mods(stored: Any) -> tuple[AppliedMod, ...]:
    try:
        return TypeAdapter(tuple[AppliedMod, ...]).validate_python(stored["rows"])
    except (ValidationError, LookupError, TypeError):
        found = Diagnostic(Category.WRONG_TYPE, "its list of mods", "this is damaged")
        raise ConfigError([found]) from None
