"""`tessera config`: the designer's commands. Each imports what it needs when it runs."""

import json as jsonlib
import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from cyclopts import App

from config.engine.diagnostics import ConfigError, has_errors
from config.engine.phrases import counted, printable, shown, way_out
from config.engine.tools.flags import BAD_DATA, DONE, SHIPPED, Count, Game, TableFlags, UsageError
from config.engine.tools.printing import command, game_flag, print_diagnostics, tally
from ecs.product import Product

if TYPE_CHECKING:
    from config.engine.debug import DebugConfigDB


app = App(name="config", help="Copy, check and look into the tables of numbers.")


@app.command(sort_key=1)
def init(folder: Path, /, *, game: Game) -> int:
    """Write an editable copy of the tables, with comments, and schemas for your editor.

    Args:
        folder: Where they go. No table that is already there is overwritten.
    """
    from config.engine.tools.authoring import write_copy

    print(f"Wrote {write_copy(game.tables, folder)} tables to {command(folder)}. Edit them, then:")
    print(f"  {command('tessera', 'config', 'check', folder, *game_flag(game))}")
    print(f"  {command('tessera', *game_flag(game), '--data-root', folder)}")
    return DONE


@app.command(sort_key=2)
def check(
    folder: Path | None = None,
    /,
    *,
    game: Game,
    tables: TableFlags = SHIPPED,
    watch: bool = False,
    json: bool = False,
) -> int:
    """Report every mistake in the tables, and content that is unwinnable, unreachable or unused.

    Args:
        folder: The same as --data-root, or as --mod if it is a mod.
        watch: Check again after each save, until Ctrl-C.
        json: Print the result as JSON; with --watch, one line for each check.
    """
    from config.engine.reading.folder import is_mod

    if folder and is_mod(folder):
        tables = replace(tables, mods=[*tables.mods, folder])
        folder = None
    if folder and tables.data_root:
        raise UsageError("name the folder once, with or without --data-root")
    tables = replace(tables, data_root=folder or tables.data_root)
    return _keep_checking(game, tables, json) if watch else _check(game, tables, json)


@app.command(sort_key=3)
def show(
    table: str | None = None, /, *, game: Game, tables: TableFlags = SHIPPED, json: bool = False
) -> int:
    """Print the values in force, and where each came from.

    Args:
        table: Which one; all if left out.
        json: Print the values as JSON, in the shape of their file.
    """
    from config.engine.tools.origins import annotated_toml

    name, database = None if table is None else _table_named(game, table), _loaded(game, tables)
    if json:
        data = database.config.to_data()
        print(jsonlib.dumps(data[name] if name else data))
    else:
        print(printable(annotated_toml(database, name)), end="")
    return DONE


@app.command(sort_key=4)
def curve(
    table: str,
    /,
    *,
    levels: Count = None,
    depths: Count = None,
    csv: Path | None = None,
    plot: Path | None = None,
    game: Game,
    tables: TableFlags = SHIPPED,
    json: bool = False,
) -> int:
    """Show which row, and so which numbers, each level and depth of a run gets.

    Args:
        table: One whose rows have a level_index and a node_depth.
        levels: How many levels, from 1; enough to reach the last row if left out.
        depths: How many depths, from 0; enough to reach the deepest row if left out.
        csv: Also write it as CSV.
        plot: Also draw it, as .png, .svg or .pdf.
        json: Print the result, or the error, as JSON.
    """
    from config.engine.schema.table import file_of
    from config.engine.tools import curves

    name = _table_named(game, table)
    curves.check_files(csv, plot, [tables.root(game) / file_of(n) for n in game.tables.schemas()])
    points = curves.trace(_loaded(game, tables).config, name, levels, depths)
    if csv:
        curves.write_points(csv, points)
    if plot:
        curves.write_plot(plot, name, points)
    print(jsonlib.dumps({"points": points}) if json else printable(curves.as_text(points)))
    return DONE


@app.command(sort_key=5)
def schema(folder: Path, /, *, game: Game) -> int:
    """Write a JSON Schema for each table, with which editors complete and check keys.

    Args:
        folder: Where they go.
    """
    from config.engine.tools.authoring import write_schemas

    print(printable(f"Wrote {write_schemas(game.tables, folder)} schemas to {folder}."))
    return DONE


@app.command(sort_key=6)
def migrate(folder: Path, /, *, game: Game) -> int:
    """Rewrite an older folder of tables in today's format, keeping its comments and a backup.

    Args:
        folder: The folder of tables.
    """
    from config.engine.tools.authoring import migrate_folder

    latest = game.tables.versions().latest
    if backup := migrate_folder(game.tables, folder):
        print(printable(f"Now at schema_version {latest}. The old files are in {backup}."))
    else:
        print(f"Already at schema_version {latest}; nothing was changed.")
    return DONE


@app.command(sort_key=7)
def export(file: Path, /, *, game: Game, tables: TableFlags = SHIPPED, json: bool = False) -> int:
    """Write the tables as a workbook, to edit in a spreadsheet program.

    Args:
        file: Where it goes. Its name ends in .xlsx.
        json: Print the result, or the error, as JSON.
    """
    from config.engine.workbook.exporting import export_tables

    if file.suffix.lower() != ".xlsx":
        raise UsageError(f"a workbook is written as xlsx; name it {shown(file.stem + '.xlsx')}")
    folder = tables.data_root or Path("my-tables")
    # The workbook may be passed on, so it names no folder of this computer.
    named = _imports(game, Path(file.name), Path(folder.resolve().name))
    sheets = export_tables(_loaded(game, tables), file, named)
    if json:
        print(jsonlib.dumps({"ok": True, "file": str(file), "sheets": sheets}))
    else:
        print(f"Wrote {counted(sheets, 'sheet')} to {command(file)}. Edit them, then run one of:")
        print(*(f"  {each}" for each in _imports(game, file, folder)), sep="\n")
    return DONE


@app.command(name="import", sort_key=8)
def import_workbook(
    file: Path,
    /,
    *,
    into: Path | None = None,
    as_mod: Path | None = None,
    game: Game,
    json: bool = False,
) -> int:
    """Bring back the edits in an exported workbook. Nothing is written unless all are sound.

    Args:
        file: The workbook, as xlsx or ods.
        into: A folder of tables, in which only the edited values change; or a new folder.
        as_mod: A folder for a mod that changes the shipped tables into the workbook's.
        json: Print the result, or the error, as JSON.
    """
    from config.engine.workbook import importing, summary

    if into and not as_mod:
        done = importing.import_into(game.tables, file, into)
    elif as_mod and not into:
        done = importing.import_as_mod(game.tables, file, as_mod)
    else:
        raise UsageError("say where the edits go: give either --into DIR or --as-mod DIR")
    changes = list(done.changes())
    if json:
        answer = {"ok": True, "changes": [each.to_json() for each in changes]}
        print(jsonlib.dumps(answer | {"diagnostics": [each.to_json() for each in done.warnings]}))
    else:
        print_diagnostics(done.warnings)
        print(printable(summary.as_text(changes, command(into or as_mod or ""))))
    return DONE


def _imports(game: Product, file: Path, folder: Path) -> list[str]:
    """The two commands that bring a workbook back."""
    start: list[str | Path] = ["tessera", "config", "import", file, *game_flag(game)]
    return [command(*start, "--into", folder), command(*start, "--as-mod", "my-mod")]


def _check(game: Product, tables: TableFlags, json: bool) -> int:
    from config.engine.review import Reviewed, review

    try:
        database = tables.load(game, None)
        reviewed = Reviewed(database.config, database.sources, database.stack, database.overrides)
        found = (*database.diagnostics, *review(game, reviewed))
    except ConfigError as error:
        found = error.diagnostics
    sound = not has_errors(found)
    if json:
        print(jsonlib.dumps({"ok": sound, "diagnostics": [each.to_json() for each in found]}))
    else:
        print_diagnostics(found)
        checked = " with ".join(map(str, [tables.root(game), *tables.mods]))
        if sound:
            remark = f", with {tally(found)}" if found else ""
            passed = counted(len(game.tables.schemas()), "table")
            print(printable(f"{checked}: {passed} pass{remark}."))
        else:
            print(printable(f"{checked}: {tally(found)}."), file=sys.stderr)
    return DONE if sound else BAD_DATA


def _keep_checking(game: Product, tables: TableFlags, json: bool) -> NoReturn:
    from config.engine.reading.watching import Watcher

    with Watcher(tables.root(game), tables.mods) as watcher:
        while True:
            _check(game, tables, json)
            sys.stdout.flush()
            if not json:
                now = time.strftime("%X")
                print(f"[{now}] Waiting for a save. Ctrl-C ends.\n", file=sys.stderr)
            while not watcher.saved(patience_seconds=1):
                pass


def _loaded(game: Product, tables: TableFlags) -> "DebugConfigDB[Any]":
    database = tables.load(game, None)
    print_diagnostics(database.diagnostics)
    return database


def _table_named(game: Product, word: str) -> str:

    if (name := word.removesuffix(".toml")) not in game.tables.schemas():
        raise UsageError(f"there is no table {shown(word)}; {way_out(name, game.tables.schemas())}")
    return name
