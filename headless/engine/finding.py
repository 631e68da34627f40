"""From --game to a product: a folder, an installed entry point, or "module:name"."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from pkgutil import resolve_name
from sysconfig import get_paths

from config.engine.diagnostics import ConfigError
from config.engine.phrases import shown, way_out
from config.engine.tools.flags import UsageError
from ecs.errors import SessionError
from ecs.product import Product

USUAL_GAME = "systems.product:PRODUCT"
"""What is played when there is no --game."""
ENTRY_POINTS = "tessera.games"
PACKAGES = ("components", "config", "ecs", "headless", "render", "systems")
"""Tessera's own packages. Nothing else may be imported under one of these names."""
ROOT = Path(__file__).resolve().parents[2]
_MOST_FRAMES = 3


@cache
def find_product(game: str) -> Product:
    """The product that a value of --game names. A folder wins over an installed game."""
    folder = Path(game).expanduser()
    with blaming_the_game(f"cannot load the game {game}"):
        if game and any((folder / name).is_file() for name in ("__init__.py", "pyproject.toml")):
            game, product = str(folder.resolve()), _from_folder(folder.resolve())
        else:
            product = resolve_name(game if _is_import_name(game) else _installed(game))
    if not isinstance(product, Product):
        raise SessionError(f"cannot load the game {game}: its PRODUCT is not a Product")
    product.found_at = game
    return product


def is_taken(name: str) -> bool:
    """Whether a package of this name would hide one that Tessera needs."""
    return name in (*PACKAGES, "run", *sys.stdlib_module_names, *sys.modules)


def packages_of(product: Product) -> set[str]:
    """The packages that define a product's tables, rules and bots, except Tessera's and
    Python's."""
    parts = [product.tables, *(product.bots or {}).values(), product.lab and product.lab.notebook]
    parts += [game.setup for game in product.rules.games]
    packages = {getattr(part, "__module__", "builtins").partition(".")[0] for part in parts}
    return packages - {*PACKAGES, *sys.stdlib_module_names}


@contextmanager
def blaming_the_game(heading: str) -> Iterator[None]:
    """Turn an unexpected error into a short SessionError that points into the game's own code."""
    try:
        yield
    except (SessionError, UsageError, ConfigError, BrokenPipeError):
        raise
    except Exception as error:
        raise SessionError(f"{heading}: {describe_error(error)}") from None


def describe_error(error: BaseException) -> str:
    """An error in one line, followed by the last lines of an outside game's code that led to it."""
    ours = [*(ROOT / name for name in (*PACKAGES, "run.py")), *map(Path, get_paths().values())]
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [
        frame
        for frame in frames
        if not frame.filename.startswith(("<frozen", "<string"))
        and not any(map(Path(frame.filename).is_relative_to, ours))
    ]
    if isinstance(error, SyntaxError):  # which says where it is
        return (
            "".join(traceback.format_exception_only(error)).rstrip().replace("  File", "\n  File")
        )
    where = "".join(traceback.format_list(theirs[-_MOST_FRAMES:]))
    return f"{type(error).__name__}: {error}\n{where}".rstrip()


def _is_import_name(game: str) -> bool:
    return ":" in game and all(map(str.isidentifier, game.replace(":", ".", 1).split(".")))


def _installed(name: str) -> str:
    from importlib.metadata import entry_points  # it is slow to import

    games = {each.name: each.value for each in entry_points(group=ENTRY_POINTS)}
    if name not in games:
        advice = f"{way_out(name, games)} " * bool(games)
        raise UsageError(
            f"no installed game is called {shown(name)}, and no folder of that name holds one; "
            f"{advice}(tessera new NAME makes a game)"
        )
    return games[name]


def _from_folder(folder: Path) -> object:
    """The product in a folder, which is a package or a project with an entry point."""
    if (folder / "__init__.py").is_file():
        _import_package(folder)
        return resolve_name(f"{folder.name}:PRODUCT")
    from config.engine.reading.toml import read_toml

    project = read_toml(folder / "pyproject.toml").get("project", {})
    for target in project.get("entry-points", {}).get(ENTRY_POINTS, {}).values():
        name = target.replace(":", ".").partition(".")[0]
        for package in (folder / name, folder / "src" / name):
            if (package / "__init__.py").is_file():
                _import_package(package)
                return resolve_name(target)
    raise SessionError(
        f"{folder} holds no game: its pyproject.toml must name a package of its own under "
        f'[project.entry-points."{ENTRY_POINTS}"], as in NAME = "NAME:PRODUCT"'
    )


def _import_package(package: Path) -> None:
    """Import a package by its path, without adding anything to the import path."""
    name, file = package.name, package / "__init__.py"
    if (known := getattr(sys.modules.get(name), "__file__", None)) and file.samefile(known):
        return
    if known and name not in PACKAGES:
        raise SessionError(f"cannot load {package}: another {name} is already imported, {known}")
    if is_taken(name) or not name.isidentifier():
        raise SessionError(f"a game's package cannot be called {shown(name)}; rename {package}")
    spec = spec_from_file_location(name, file)
    assert spec
    assert spec.loader
    sys.modules[name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(sys.modules[name])
    except BaseException:
        del sys.modules[name]
        raise
