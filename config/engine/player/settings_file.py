"""settings.toml. A mistake loses only its own setting, and a change touches only its own line."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli_w
from filelock import FileLock, Timeout

from config.engine.checking.validation import salvage
from config.engine.diagnostics import Category, ConfigError, Diagnostic, Problem
from config.engine.player.settings import Settings
from config.engine.reading import toml as reading
from config.engine.reading.positions import Positions
from ecs.errors import FileError
from ecs.storage.writing import write_file, writing_to

SETTINGS_FILE = "settings.toml"
LARGEST_SETTINGS_BYTES = 64 << 10
MOST_BROKEN_LINES = 20
LOCK_SECONDS = 2


@dataclass(frozen=True, slots=True)
class _Contents:
    sound_text: str
    """The file's text, with spaces in place of each line that is not TOML."""
    data: dict[str, Any]
    settings: Settings
    mistakes: list[Diagnostic]


def read_settings(path: Path, schema: type[Settings]) -> tuple[Settings, list[Diagnostic]]:
    """The settings, with the default for any that cannot be read, and the file's mistakes."""
    try:
        contents = _understand(schema, path, _read(path).text)
    except ConfigError as error:
        return schema(), list(error.diagnostics)
    return contents.settings, contents.mistakes


def write_setting(path: Path, name: str, value: object, schema: type[Settings]) -> None:
    """Change one setting in the file as it now is. Raises a FileError if it is left alone."""
    with writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(path.with_suffix(".lock"), timeout=LOCK_SECONDS):
                file = _read(path)
                write_file(path, file.encode(_changed(schema, path, file.text, name, value)))
        except Timeout:
            raise FileError(f"cannot write {path}: another copy of the game holds it") from None
        except ConfigError as error:
            raise FileError(
                f"{path.name} is left as it is: {error.diagnostics[0].message}"
            ) from None


def _read(path: Path) -> reading.TextFile:
    if not os.path.exists(path):  # noqa: PTH110, as Path.exists raises in a forbidden folder
        return reading.TextFile()
    return reading.read_file(path, LARGEST_SETTINGS_BYTES)


def _understand(schema: type[Settings], path: Path, text: str) -> _Contents:
    text, data, mistakes = _parse_around_broken_lines(path, text)
    problems: list[Problem] = []
    sound = vars(salvage(schema, data, (), problems))
    positions = Positions(text)
    for problem in problems:
        span = positions.key(problem.path)
        mistakes.append(
            Diagnostic(
                category=problem.category,
                file=path.name,
                line=span.line if span else None,
                field=str(problem.path[0]),
                message=problem.message,
            )
        )
    mistakes.sort(key=lambda each: each.line or 0)
    return _Contents(text, data, schema(**sound), mistakes)


def _parse_around_broken_lines(
    path: Path, text: str
) -> tuple[str, dict[str, Any], list[Diagnostic]]:
    """Blank each line that stops the parser, and try again. Offsets and lines still hold."""
    lines, mistakes = text.split("\n"), list[Diagnostic]()
    while len(mistakes) <= MOST_BROKEN_LINES:
        try:
            return text, reading.parse(path, text), mistakes
        except ConfigError as error:
            mistakes += error.diagnostics
        index = (mistakes[-1].line or 1) - 1
        lines[index] = " " * len(lines[index])
        text = "\n".join(lines)
    message = f"over the limit of {MOST_BROKEN_LINES} lines are not TOML; mend or remove the file"
    too_many = Diagnostic(category=Category.TOO_LARGE, file=path.name, message=message)
    raise ConfigError([too_many, mistakes[0]])


def _changed(schema: type[Settings], path: Path, text: str, name: str, value: object) -> str:
    """The text with a new value. A line whose value could not be read becomes a comment."""
    contents, lines = _understand(schema, path, text), text.split("\n")
    for mistake in contents.mistakes:
        index = (mistake.line or 1) - 1
        if re.match(rf"""\s*["']?{name}(?![\w-])""", lines[index]):
            lines[index] = f"# {lines[index]}"
    text = "\n".join(lines)
    contents = _understand(schema, path, text)
    assignment, positions = tomli_w.dumps({name: value}), Positions(contents.sound_text)
    if name in contents.data and (old := positions.value((name,))):
        text = text[: old.start] + assignment.partition("=")[2].strip() + text[old.end :]
    elif any(isinstance(each, dict | list) for each in contents.data.values()):
        text = assignment + text  # at the end it could fall under a heading
    else:
        text += "\n" * (text[-1:] not in ("", "\n")) + assignment
    # Compared as TOML text, because a nan does not equal itself as a number.
    wanted, got = contents.data | {name: value}, _understand(schema, path, text).data
    if tomli_w.dumps(dict(sorted(got.items()))) != tomli_w.dumps(dict(sorted(wanted.items()))):
        raise FileError(f"{path.name} is left as it is: write {name} on one line of its own")
    return text
