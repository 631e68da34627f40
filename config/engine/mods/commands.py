"""`tessera mod`. Each command imports what it needs when it runs."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import App, Parameter

from config.engine.phrases import counted, shown, way_out
from config.engine.remote import commands as remote
from config.engine.tools.flags import Game, UsageError
from config.engine.tools.printing import (
    command,
    game_flag,
    one_line,
    print_diagnostics,
    print_result,
)
from ecs.product import Product

if TYPE_CHECKING:
    from config.engine.mods.installed import Installed

app = App(name="mod", help="Make, pack and install mods, which change the tables and the text.")


@app.command(sort_key=1)
def new(folder: Path, /, *, game: Game, json: bool = False) -> int:
    """Start a mod that changes nothing yet.

    Args:
        folder: Where it goes. The mod is named after it.
        json: Print the result, or the error, as JSON.
    """
    from config.engine.mods.writing import write_new

    write_new(game.tables, folder)
    said = f"Wrote {command(folder / 'mod.toml')}. Put your changes beside it, then:"
    return print_result(json, {"path": str(folder)}, said, *_next_steps(game, folder))


@app.command(sort_key=2)
def diff(
    tables: Path, /, *, out: Path, base: Path | None = None, game: Game, json: bool = False
) -> int:
    """Turn an edited copy of the tables into a mod, which holds only what differs.

    Args:
        tables: The folder of edited tables.
        out: The mod's folder. If it is a mod already, its mod.toml and its text are kept.
        base: The tables that the copy was made from; the shipped ones if left out.
        json: Print the result, or the error, as JSON.
    """
    from config.engine.mods.writing import write_difference

    changed = write_difference(game.tables.load(base), game.tables.load(tables), out)
    said = f"Wrote the changes in {counted(len(changed), 'table')} to {command(out)}. To try them:"
    return print_result(json, {"path": str(out), "tables": changed}, said, *_next_steps(game, out))


@app.command(sort_key=3)
def pack(
    folder: Path,
    /,
    *,
    out: Path | None = None,
    needed: Annotated[tuple[Path, ...], Parameter(name="--mod", json_list=False)] = (),
    game: Game,
    json: bool = False,
) -> int:
    """Check a mod, and make a zip of it that you can hand to anyone.

    Args:
        folder: The mod.
        out: The zip; ID-VERSION.zip in the present folder if left out.
        needed: A mod that it needs, unless that is installed. May be repeated.
        json: Print the result, or the error, as JSON.
    """
    from config.engine.mods.installed import InstalledMods
    from config.engine.mods.mod import read_mods
    from config.engine.mods.writing import write_zip
    from config.engine.review import review_mods

    *_, mod = mods = read_mods(game.tables, [*needed, folder])
    print_diagnostics(review_mods(game, InstalledMods.of(game).check(mods)))
    write_zip(mod, path := out or Path(f"{mod.mod_id}-{mod.manifest.version}.zip"))
    said = f"Packed {mod} as {command(path)}. A player installs it with:"
    install = command("tessera", "mod", "install", path, *game_flag(game))
    return print_result(json, mod.manifest.as_json() | {"path": str(path)}, said, f"  {install}")


@app.command(sort_key=4)
def install(path: Path, /, *, game: Game, json: bool = False) -> int:
    """Check a mod, and copy it to your own folder, where the game's window finds it.

    Args:
        path: Its folder or its zip. It takes the place of any version that was installed.
        json: Print the result, or the error, as JSON.
    """
    from config.engine.mods.installed import InstalledMods
    from config.engine.mods.mod import read_mod

    mod, installed = read_mod(game.tables, path), InstalledMods.of(game)
    installed.check([mod])
    copy = installed.install(mod)
    print_diagnostics(installed.apply(game.tables.load()).warnings)
    [entry] = (each for each in installed.entries if each.path == copy)
    others = (each for each in installed.entries if each.fault and each is not entry)
    lines = f"Installed {mod} as {command(copy)}.", *map(_described, [entry, *others])
    return print_result(json, _facts(entry), *lines)


@app.command(name="list", sort_key=5)
def list_mods(*, game: Game, json: bool = False) -> int:
    """List the installed mods, and say which of them a new run gets.

    Args:
        json: Print the result, or the error, as JSON.
    """
    from config.engine.mods.installed import InstalledMods

    installed = InstalledMods.of(game)
    print_diagnostics(installed.apply(game.tables.load()).warnings)
    lines = list(map(_described, installed.entries)) or [
        f"There are no mods in {installed.folder}."
    ]
    return print_result(json, {"mods": list(map(_facts, installed.entries))}, *lines)


@app.command(sort_key=6)
def remove(mod_id: str, /, *, game: Game, json: bool = False) -> int:
    """Delete an installed mod. The saves and replays that were made with it still open.

    Args:
        mod_id: As tessera mod list gives it.
        json: Print the result, or the error, as JSON.
    """
    from config.engine.mods.installed import InstalledMods
    from config.engine.schema.fields import tidy

    installed = InstalledMods.of(game)
    entries = installed.read()
    if not (found := [each for each in entries if tidy(each.mod_id) == tidy(mod_id)]):
        advice = way_out(mod_id, [each.mod_id for each in entries]) if entries else "none is"
        raise UsageError(f"no mod {shown(mod_id)} is installed; {advice}")
    if not (own := [each for each in found if not installed.is_subscribed(each)]):
        raise UsageError(
            f"{shown(mod_id)} comes from the site that you follow; "
            "turn it off in the menu, or run tessera mod unsubscribe"
        )
    for entry in own:
        installed.remove(entry)
    lines = (f"Removed {command(each.path)}." for each in own)
    return print_result(json, {"mod_id": found[0].mod_id}, *lines)


for sort_key, each in enumerate(remote.COMMANDS, start=7):
    app.command(each, sort_key=sort_key)


def _next_steps(game: Product, folder: Path) -> list[str]:
    flags: list[str | Path] = [*game_flag(game), "--mod", folder]
    return [
        f"  {command('tessera', 'config', 'check', *flags)}",
        f"  {command('tessera', *flags, '--debug')}",
    ]


def _described(entry: "Installed") -> str:
    """Such as `cheap-trees 1.0.0 (Cheap Trees): on, until 2027-01-11 00:00 UTC`."""
    name = f"{entry.mod} ({entry.mod.manifest.display_name})" if entry.mod else entry.mod_id
    remark = f": {entry.fault}" if entry.fault else ""
    if moment := entry.moment:
        remark = f" {'since' if entry.status == 'ended' else 'until'} {moment:%Y-%m-%d %H:%M} UTC"
    return one_line(f"{name}: {entry.status}{remark}")


def _facts(entry: "Installed") -> dict[str, Any]:
    manifest = entry.mod.manifest.as_json() if entry.mod else {"mod_id": entry.mod_id}
    fault = entry.fault.to_json() if entry.fault else None
    return manifest | {"status": entry.status, "path": str(entry.path), "fault": fault}
