"""Loads a user's bot, which is given as FILE.py:FUNCTION.

The file, and the neighbouring files that it imports, are read once. That text is what plays in
every process, so an edit during an experiment changes nothing. Each bot is imported into a package
of its own, so it shadows no module, and two bots may each have a neighbour of the same name.
"""

import ast
import builtins
import hashlib
import inspect
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from importlib import import_module
from importlib.abc import SourceLoader
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

from config.engine.phrases import shown, way_out
from config.engine.tools.flags import UsageError
from ecs.product import Product
from headless.engine.finding import PACKAGES, describe_error, packages_of
from headless.engine.stalling import BotError

LARGEST_BOT_BYTES = 8 << 20
"""The limit for a bot's Python files together."""
_LOADING = threading.RLock()


@dataclass(frozen=True)
class BotFile:
    """A bot read from a file.

    Call it with a view, as its function. What it prints goes to stderr.
    """

    path: Path
    function: str
    digest: str
    """A digest of its sources, and of any data files beside them that they name."""
    sources: dict[str, bytes] = field(compare=False)
    """The text of its files, by their paths within its folder."""
    neighbours: frozenset[str] = field(compare=False)
    """The modules among those files that a plain `import` finds."""

    def __str__(self) -> str:
        """Its name in results, which may be shared, so never an absolute path."""
        is_near = self.path.is_relative_to(here := Path.cwd())
        is_near &= here != Path(self.path.anchor)
        file = self.path.relative_to(here).as_posix() if is_near else self.path.name
        return f"{file}:{self.function}"

    def __call__(self, view: Any) -> object | None:
        with redirect_stdout(sys.stderr):
            answer: object = getattr(self.load(), self.function)(view)
        return answer

    @cached_property
    def package(self) -> str:
        place = hashlib.sha256(os.fsencode(self.path.parent)).hexdigest()[:8]
        return f"_bot_{self.digest}_{place}"

    def load(self) -> ModuleType:
        with _LOADING:
            if self.package not in sys.modules:
                sys.meta_path.insert(0, _Importer(self))
                spec = ModuleSpec(self.package, None, is_package=True)
                sys.modules[self.package] = module_from_spec(spec)
            name = f"{self.package}.{_module_name(self.path.name)}"
            return sys.modules.get(name) or import_module(name)


def names_a_file(name: str) -> bool:
    return name.lower().endswith(".py") or name.rpartition(":")[0].lower().endswith(".py")


def read_bot(product: Product, name: str) -> BotFile:
    """Read a bot and import it, so that any fault in it is reported before a run starts."""
    file, _, function = (name, "", "") if name.lower().endswith(".py") else name.rpartition(":")
    path = Path(os.path.abspath(os.path.expanduser(file)))  # noqa: PTH100, PTH111
    try:
        if not path.is_file():
            raise UsageError(f"cannot load the bot {name}: there is no file {file}")
        bot = _gather(path.resolve(), function, {*sys.stdlib_module_names, *packages_of(product)})
    except OSError as error:
        raise UsageError(f"cannot load the bot {name}: {error}") from None
    try:
        with redirect_stdout(sys.stderr):
            module = bot.load()
    except (Exception, SystemExit) as error:
        raise BotError(f"cannot load the bot {name}: {describe_error(error)}") from error
    _check_function(module, file, function)
    return bot


def _check_function(module: ModuleType, file: str, function: str) -> None:
    if not callable(found := getattr(module, function, None)):
        own = [
            name
            for name, each in vars(module).items()
            if inspect.isfunction(each) and each.__module__ == module.__name__
        ]
        fault = f"{file} has no function {shown(function)}"
        fault = fault if function else f"name the bot's function too, as in {file}:FUNCTION"
        raise UsageError(f"{fault}; {way_out(function, own) if own else 'it defines none'}")
    try:
        inspect.signature(found).bind("a view")
    except TypeError:
        raise UsageError(
            f"{function}{inspect.signature(found)} in {file} must take one argument, "
            f"as in def {function}(view)"
        ) from None
    except ValueError:  # compiled code may have no signature to check
        pass


def _gather(path: Path, function: str, reserved: set[str]) -> BotFile:
    """Read a bot's file and follow its imports. A neighbour never replaces a `reserved` module.

    Nor does it replace one of Tessera's packages. A plain `import config` does find the user's
    config.py, though, since a bot only ever needs the modules inside Tessera's `config`.
    """
    folder, pending, room = path.parent, [path], LARGEST_BOT_BYTES
    sources, neighbours, digests = dict[str, bytes](), set[str](), dict[str, bytes]()
    while pending:
        file = pending.pop()
        if (name := file.relative_to(folder).as_posix()) in sources:
            continue
        if (room := room - file.stat().st_size) < 0:
            most = f"{LARGEST_BOT_BYTES >> 20} MiB"
            raise UsageError(f"{path.name} and the files that it imports are larger than {most}")
        sources[name] = file.read_bytes().replace(b"\r\n", b"\n")
        digests[name] = hashlib.sha256(sources[name]).digest()
        plain, relative, strings = _mentions(sources[name])
        for module in plain - reserved:
            is_ours = module in PACKAGES and ((folder / module).is_dir() or module == path.stem)
            if not is_ours and (files := _files_of(folder, module)):
                neighbours.add(module)
                pending += files
        pending += [each for module in relative for each in _files_of(folder, module)]
        digests = dict(_data_files(file.parent, strings)) | digests
    digest = hashlib.sha256(repr(sorted(digests.items())).encode()).hexdigest()[:12]
    return BotFile(path, function, digest, sources, frozenset(neighbours))


@lru_cache(maxsize=64)
def _mentions(source: bytes) -> tuple[set[str], set[str], set[str]]:
    """The first names of a source's plain imports and of its relative ones, and all its strings."""
    plain, relative, strings = set[str](), set[str](), set[str]()
    with suppress(
        SyntaxError, ValueError, RecursionError, MemoryError
    ):  # the import will report it
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.Import(names):
                    plain.update(each.name.partition(".")[0] for each in names)
                case ast.ImportFrom(str(module), _, level):
                    (relative if level else plain).add(module.partition(".")[0])
                case ast.ImportFrom(None, names):
                    relative.update(each.name for each in names)
                case ast.Constant(str(text)):
                    strings.add(text)
    return plain, relative, strings


def _files_of(folder: Path, module: str) -> list[Path]:
    """A module's file, or every file of a package, since it may import any of them."""
    package, file = folder / module, folder / f"{module}.py"
    if file.is_file() and not (package / "__init__.py").is_file():
        return [file]
    return [each for each in package.rglob("*.py") if each.is_file()]


def _data_files(folder: Path, strings: set[str]) -> Iterator[tuple[str, bytes]]:
    """The digest of each file that a string names, such as "weights.npy"."""
    for text in strings:
        with suppress(OSError, ValueError):  # most strings are no path at all
            if not Path(text).anchor and (folder / text).is_file():
                with (folder / text).open("rb") as file:
                    yield text, hashlib.file_digest(file, "sha256").digest()


def _module_name(file: str) -> str:
    """The module name for a path within the bot's folder."""
    return file[: -len(".py")].replace(".", "_").replace("/", ".").removesuffix(".__init__")


class _Importer(SourceLoader):
    """Finds and runs the modules of one bot's package."""

    def __init__(self, bot: BotFile) -> None:
        self._bot = bot
        self._files = {f"{bot.package}.{_module_name(name)}": name for name in bot.sources}
        self._builtins = vars(builtins) | {"__import__": self._import}

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name in self._files:
            return spec_from_file_location(name, self.get_filename(name), loader=self)
        is_folder = "." in name and name.startswith(self._bot.package)
        if is_folder and any(each.startswith(f"{name}.") for each in self._files):
            return ModuleSpec(name, None, is_package=True)
        return None

    def get_filename(self, fullname: str) -> str:
        return str(self._bot.path.parent / self._files[fullname])

    def get_data(self, path: str) -> bytes:
        return self._bot.sources[Path(path).relative_to(self._bot.path.parent).as_posix()]

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._builtins
        super().exec_module(module)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        """The bot's own `import`, which looks among its neighbours first."""
        first = name.partition(".")[0]
        is_within_ours = first in PACKAGES and (first != name or "api" in (fromlist or ()))
        if level or first not in self._bot.neighbours or is_within_ours:
            return builtins.__import__(name, globals, locals, fromlist, level)
        module = builtins.__import__(f"{self._bot.package}.{name}", globals, locals, fromlist)
        return module if fromlist else sys.modules[f"{self._bot.package}.{first}"]
