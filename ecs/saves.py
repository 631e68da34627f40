"""A save: a snapshot with the tables that it was played on."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ecs.errors import FileError, StateError, UnfitFileError
from ecs.game import C, Rules
from ecs.migration import migrate
from ecs.session import Session
from ecs.state import codec
from ecs.state.snapshot import Snapshot
from ecs.storage.files import Format, migrating, read_document, refuse_newer, write_document


def _from_format_1(save: dict[str, Any]) -> None:
    save.update(product=None, data_version=1, debug=False)


SAVE = Format("save", upgrades=((_from_format_1,),))


@dataclass(frozen=True, slots=True)
class Save:
    product: str | None
    """The product's name. None in a file of 0.1.0, which did not say."""
    data_version: int
    tables: Any
    snapshot: Snapshot
    debug: bool
    run_id: str | None = None


def write_save(path: Path, session: Session[C]) -> None:
    write_captured(path, capture_save(session))


def capture_save(session: Session[C]) -> Save:
    """All that `write_captured` needs, so that another thread can write while play goes on."""
    rules = session.rules
    tables = rules.dump_tables(session.config)
    snapshot = session.snapshot()
    return Save(rules.name, rules.data_version, tables, snapshot, session.debug, session.run_id)


def write_captured(path: Path, save: Save) -> None:
    head = {"product": save.product, "data_version": save.data_version, "debug": save.debug}
    state = {"run_id": save.run_id, "tables": save.tables, "snapshot": codec.encode(save.snapshot)}
    write_document(path, SAVE, head | state)


def read_save(path: Path, rules: Rules[C]) -> Session[C]:
    with naming_file(path):
        save = codec.decode(Save, read_migrated(path, SAVE, rules), "save")
        session = Session(rules, stored_tables(rules, save.tables), save.snapshot)
        session.debug, session.run_id = save.debug, save.run_id
        return session


def read_migrated(path: Path, form: Format, rules: Rules[C]) -> Any:
    """The body of a save or a replay, after the migrations that it has not yet been through."""
    body = read_document(path, form)
    version = body.get("data_version") if isinstance(body, dict) else None
    if type(version) is not int or version < 1:
        raise FileError(f"cannot read {path}: it is damaged: it has no data version")
    with migrating(path):
        _refuse_foreign(path, form, body, rules)
    refuse_newer(path, "data version", version, rules.data_version)
    with migrating(path):
        migrate(form.name, body, rules.migrations[version - 1 :])
    return body


def _refuse_foreign(path: Path, form: Format, body: dict[str, Any], rules: Rules[C]) -> None:
    fault = f"cannot read {path}: it is a {form.name} of"
    if (product := body["product"]) is None:  # 0.1.0 named none, so go by the game's name
        game = (body["snapshot"] or body["journal"][0]["snapshot"])["game"]
        if rules.name and game not in (each.name for each in rules.games):
            raise FileError(f"{fault} Tessera 0.1.0, and not of {rules.name}; leave out --game")
    elif rules.name and product != rules.name:
        name = f"{product or 'a game with no name'!s:.60}"
        advice = f"; open it with --game {name}" * bool(product)
        raise FileError(f"{fault} {name}, and not of {rules.name}{advice}")


def stored_tables(rules: Rules[C], tables: Any) -> C:
    try:
        return rules.load_tables(tables)
    except ValueError as error:
        raise StateError(f"its tables are bad:\n{error}") from None


@contextmanager
def naming_file(path: Path) -> Iterator[None]:
    """Turn a StateError into an error that names the file in which the bad state was found."""
    try:
        yield
    except StateError as error:
        hint = "If the game has changed since, it needs a migration."
        raise UnfitFileError(f"cannot read {path}: {error}\n{hint}") from None
