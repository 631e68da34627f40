"""mod.toml, which says what a mod is called, what it needs, and when it is in force."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated, Any, NamedTuple

from packaging.specifiers import SpecifierSet
from packaging.version import Version
from pydantic import AfterValidator, Strict

from config.engine.checking.validation import salvage, unknown_fields
from config.engine.diagnostics import Category, Problem
from config.engine.phrases import shown
from config.engine.reading.names import normal_name
from config.engine.schema.fields import LONGEST_NAME, AnyCase, Label, Name, Prose, Spelt
from config.engine.schema.table import Section, about, listed
from config.engine.tools.flags import MOST_MODS
from config.engine.versions import KEY

_DATES = ("starts", "ends")
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
"""On Windows no file can have such a name."""


class Need(NamedTuple):
    mod_id: str
    versions: SpecifierSet

    def __str__(self) -> str:
        return f"{self.mod_id}{self.versions}"

    def is_met_by(self, version: str) -> bool:
        return self.versions.contains(version, prereleases=True)


def _need(text: str) -> Need:
    parts = re.fullmatch(r"([^\s<>=!~]+)(.*)", normal_name(text).strip().lower())
    if not parts or len(text) > 3 * LONGEST_NAME:
        raise ValueError("not a need")
    return Need(parts[1], SpecifierSet(parts[2]))


def _checked_need(text: str) -> str:
    return str(_need(text))


def _checked_version(text: str) -> str:
    if len(text) > LONGEST_NAME:
        raise ValueError("not a version")
    return str(Version(text))


_VERSION = Spelt("a version in quotes", 'write numbers with points between them, as in "1.0.0"')
_NEED = Spelt("a mod's id, perhaps with a version", 'write it as "other-mod" or "other-mod>=1.2"')


class _Fields(Section):
    mod_id: Annotated[Name, AnyCase] = about("What commands and other mods call it.")
    display_name: Label = about("What players see.")
    version: Annotated[str, Strict(), AfterValidator(_checked_version), _VERSION] = about(
        "Raise it with each release."
    )
    description: Prose | None = about("What it does, for the menu.", None)
    needs: tuple[Annotated[str, Strict(), AfterValidator(_checked_need), _NEED], ...] = listed(
        "The mods that must be applied before it.", 0, MOST_MODS
    )


@dataclass(frozen=True)
class Manifest:
    mod_id: str
    display_name: str
    version: str
    description: str | None
    needs: tuple[Need, ...]
    starts: datetime | None
    ends: datetime | None

    def is_due(self, now: datetime) -> bool:
        """Whether it is in force: from the moment that it starts until just before it ends."""
        return (not self.starts or self.starts <= now) and (not self.ends or now < self.ends)

    def as_json(self) -> dict[str, Any]:
        dates = {"starts": self.starts, "ends": self.ends}
        spelt = {name: moment and moment.isoformat() for name, moment in dates.items()}
        return vars(self) | spelt | {"needs": list(map(str, self.needs))}


def read_manifest(data: dict[str, Any], problems: list[Problem]) -> Manifest | None:
    """The manifest, or None if it has mistakes, which are added to `problems`."""
    found, meant = unknown_fields(data, [*_Fields.model_fields, *_DATES, KEY])
    given = {key: value for key, value in data.items() if key in _Fields.model_fields}
    fields = salvage(_Fields, given, (), found)
    starts, ends = (_moment(name, data.get(name), found) for name in _DATES)
    if starts and ends and ends <= starts:
        message = "ends is not after starts, so the mod would never be in force; make it later"
        found.append(Problem(Category.CROSS_FIELD, ("ends",), message))
    if _DEVICE.fullmatch(vars(fields).get("mod_id", "")):
        message = f"Windows allows no file to be called {shown(fields.mod_id)}; choose another id"
        found.append(Problem(Category.OUT_OF_RANGE, ("mod_id",), message))
    problems += (each for each in found if each.path[0] not in meant)
    if found:
        return None
    needs = tuple(map(_need, fields.needs))
    return Manifest(
        fields.mod_id, fields.display_name, fields.version, fields.description, needs, starts, ends
    )


def _moment(name: str, value: Any, problems: list[Problem]) -> datetime | None:
    if isinstance(value, str):
        with suppress(ValueError):
            value = datetime.fromisoformat(value.strip())
    if value is None:
        return None
    if isinstance(value, datetime) and value.tzinfo:
        with suppress(OverflowError):
            return value.astimezone(UTC)
    message = (
        f"{name} must be a date with a time and a time zone, not {shown(value)}; "
        "write it as 2027-01-09T00:00:00Z, where Z means UTC"
    )
    problems.append(Problem(Category.WRONG_TYPE, (name,), message))
    return None
