"""The one door through which tables come: from a folder, or from a save or a replay."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from config import reading
from config.checks import SCHEMAS, Draft, check_tables
from config.diagnostics import Category, ConfigError, Diagnostic, nearest
from config.schemas import SCHEMA_VERSION, Config
from config.schemas.table import Section, Table

SHIPPED_TABLES = Path(__file__).parent / "tables"


def load_config(folder: Path = SHIPPED_TABLES) -> Config:
    """Read a folder of tables. Raises one ConfigError that lists everything wrong with it."""
    present, found = _survey(folder)
    texts, documents = {}, {}
    for name in present:
        path = folder / _file(name)
        try:
            texts[name] = reading.read_text(path)
            documents[name] = reading.parse(path, texts[name])
        except ConfigError as error:
            found += error.diagnostics
    return _build(documents, texts, found)


def config_to_data(config: Config) -> dict[str, Any]:
    """Each table as JSON data, in the shape of its file."""

    def dump(table: Table[Any] | Section) -> dict[str, Any]:
        if isinstance(table, Section):
            return table.model_dump(mode="json", exclude_none=True)
        return {"rows": [dump(row) for row in table.values()]}

    head = {"schema_version": SCHEMA_VERSION}
    return {name: head | dump(getattr(config, name)) for name in SCHEMAS}


def config_from_data(data: Any) -> Config:
    """The reverse of `config_to_data`, checked as a folder is."""
    given = data if isinstance(data, dict) else {}
    documents = {name: given[name] for name in SCHEMAS if isinstance(given.get(name), dict)}
    return _build(documents, {}, [_missing(name) for name in SCHEMAS if name not in documents])


def _survey(folder: Path) -> tuple[list[str], list[Diagnostic]]:
    """The tables that a folder has, and its missing and unknown files."""

    def refusal(message: str) -> ConfigError:
        diagnostic = Diagnostic(category=Category.MISSING_FILE, file=str(folder), message=message)
        return ConfigError([diagnostic])

    advice = f"start from a copy of {SHIPPED_TABLES}"
    try:
        files = sorted(path.name for path in folder.iterdir())
    except OSError as error:
        raise refusal(f"this folder cannot be read ({error.strerror}); {advice}") from None
    present = [name for name in SCHEMAS if _file(name) in files]
    if not present:
        raise refusal(f"this folder holds no tables; {advice}")
    absent = [name for name in SCHEMAS if name not in present]
    found = []
    for file in files:
        stem, _, suffix = file.rpartition(".")
        if suffix.lower() == "toml" and file[0] not in ".#~" and file not in map(_file, present):
            message = "no table has this name; move the file out of the folder"
            if guess := nearest(stem, absent):
                absent.remove(guess)
                message = f"no table has this name; did you mean {_file(guess)}?"
            found.append(Diagnostic(category=Category.UNKNOWN_FILE, file=file, message=message))
    return present, found + [_missing(name) for name in absent]


def _build(documents: dict[str, Any], texts: dict[str, str], found: list[Diagnostic]) -> Config:
    drafts = check_tables(documents)
    for name, draft in drafts.items():
        if draft.problems:
            found += _diagnose(name, draft, texts.get(name))
    if found:
        raise ConfigError(sorted(found, key=lambda each: (each.file, each.line or 0)))
    return Config(**{name: draft.value for name, draft in drafts.items()})


def _diagnose(name: str, draft: Draft, text: str | None) -> Iterator[Diagnostic]:
    from config.positions import Lines  # only a failure needs the second parser

    lines = None if text is None else Lines(text)
    for problem in draft.problems:
        key = getattr(draft.sections.get(problem.path[:2]), "key", None)
        yield Diagnostic(
            category=problem.category,
            file=_file(name),
            line=lines.of(problem.path) if lines else None,
            row=None if key is None else str(key),
            field=next((step for step in reversed(problem.path) if isinstance(step, str)), None),
            message=problem.message,
        )


def _missing(name: str) -> Diagnostic:
    message = f"this table is missing; the shipped one is in {SHIPPED_TABLES}"
    return Diagnostic(category=Category.MISSING_FILE, file=_file(name), message=message)


def _file(table: str) -> str:
    return f"{table}.toml"
