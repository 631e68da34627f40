"""`tessera mod`. Each command imports what it needs when it runs."""

import json as jsonlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cyclopts import App

from config.engine.phrases import printable, shown, way_out
from config.engine.tools.flags import DONE, Game, UsageError
from config.engine.tools.printing import print_diagnostics

if TYPE_CHECKING:
    from config.engine.mods.installed import Installed

app = App(name="mod", help="Make, pack and install mods, which change the tables and the text.")


@app.command(sort_key=4)
def install(path: Path, /, *, game: Game, json: bool = False) -> int:
    """Check a mod, and copy it to your own folder, where the game's window finds it.

    Args:
        path: Its folder or its zip. It takes the place of any other version.
        json: Print the result, or the error, as JSON.
    """
    from config.engine.mods.installed import InstalledMods
    from config.engine.mods.mod import read_mod

    mod, installed = read_mod(game.tables, path), InstalledMods.of(game)
    print_diagnostics(installed.apply(game.tables.load(), [mod]).warnings)
    copy = installed.install(mod)
    result = {"ok": True, "mod_id": mod.mod_id, "version": mod.manifest.version, "path": str(copy)}
    print(jsonlib.dumps(result) if json else printable(f"Installed {mod} as {copy}."))
    return DONE


@app.command(name="list", sort_key=5)
def list_mods(*, game: Game, json: bool = False) -> int:
    """List the installed mods, and say which of them a new run gets.

    Args:
        json: Print the result, or the error, as JSON.
    """
    from config.engine.mods.installed import InstalledMods

    installed = InstalledMods.of(game)
    installed.apply(game.tables.load())
    if json:
        print(jsonlib.dumps({"ok": True, "mods": list(map(_facts, installed.entries))}))
    else:
        lines = [f"{each.mod or each.mod_id}: {each.status}" for each in installed.entries]
        print(printable("\n".join(lines) or f"No mods are installed in {installed.folder}."))
    return DONE


@app.command(sort_key=6)
def remove(mod_id: str, /, *, game: Game, json: bool = False) -> int:
    """Delete an installed mod. The saves and replays that were made with it still open.

    Args:
        mod_id: As tessera mod list gives it.
        json: Print the result, or the error, as JSON.
    """
    from config.engine.mods.installed import InstalledMods

    installed = InstalledMods.of(game)
    entries = installed.read()
    if not (found := [each for each in entries if each.mod_id == mod_id]):
        advice = way_out(mod_id, [each.mod_id for each in entries]) if entries else "none is"
        raise UsageError(f"no mod {shown(mod_id)} is installed; {advice}")
    for entry in found:
        installed.remove(entry)
    print(jsonlib.dumps({"ok": True, "mod_id": mod_id}) if json else f"Removed {shown(mod_id)}.")
    return DONE


def _facts(entry: "Installed") -> dict[str, Any]:
    return {"mod_id": entry.mod_id, "status": entry.status, "path": str(entry.path)}
