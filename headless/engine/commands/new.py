"""`tessera new`: a copy of the starter game, under a name of the user's."""

import keyword
import re
from importlib.util import find_spec
from pathlib import Path

from config.engine.phrases import printable, shown
from config.engine.tools.flags import DONE, UsageError
from config.engine.tools.printing import command
from ecs.errors import FileError
from ecs.storage.writing import write_file, writing_to
from headless.engine.finding import ROOT, is_taken

LONGEST_GAME_NAME = 40

_STARTER = ROOT / "headless" / "new_game"


def new(name: Path, /) -> int:
    """Write a small game of your own, to play at once and then to change.

    Args:
        name: Its new folder. The game and its Python package are named after that.
    """
    package = _package_for(name)
    with writing_to(name):
        if name.exists() and (not name.is_dir() or any(name.iterdir())):
            raise FileError(f"{name} is there already, and is left alone; choose another name")
        for source in sorted(_STARTER.rglob("*")):
            if source.suffix in (".py", ".toml"):
                target = name / source.relative_to(_STARTER).as_posix().replace("starter", package)
                target.parent.mkdir(parents=True, exist_ok=True)
                write_file(target, _renamed(source.read_text(encoding="utf-8"), package).encode())
    print(printable(f"Wrote the game {package} to {command(name)}. Play it, or let its bot:"))
    print(f"  {command('tessera', '--game', name)}")
    print(f"  {command('tessera', 'sim', '--game', name)}")
    return DONE


def _package_for(folder: Path) -> str:
    package = re.sub(r"[- ]", "_", folder.absolute().name.lower())
    if not re.fullmatch(r"[a-z]([a-z0-9_]*[a-z0-9])?", package) or len(package) > LONGEST_GAME_NAME:
        raise UsageError(
            f"a Python project cannot be called {shown(folder.name)}; begin with a letter, and use "
            f"up to {LONGEST_GAME_NAME} of a to z, digits and _. Its title can be any text"
        )
    is_reserved = keyword.iskeyword(package) or package in ("tessera", "tessera_game", "tests")
    if is_reserved or is_taken(package) or getattr(find_spec(package), "origin", None):
        raise UsageError(f"the name {package} is taken by Python or by a package; choose another")
    return package


def _renamed(text: str, package: str) -> str:
    names = {"starter": package, "Starter": package.replace("_", " ").title()}
    return re.sub("|".join(names), lambda found: names[found[0]], text)
