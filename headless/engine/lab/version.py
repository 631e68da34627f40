"""Which code played a run. Results of two versions are never mixed."""

import hashlib
import os
from collections.abc import Iterable
from functools import cache
from importlib import import_module, metadata
from pathlib import Path

from ecs.product import Product
from headless.engine.finding import packages_of

_PACKAGES = ("components", "config", "ecs", "headless", "systems")


def release() -> str:
    try:
        return metadata.version("tessera-game")
    except metadata.PackageNotFoundError:
        return "not installed"


@cache
def code_version() -> str:
    """A digest of the source, since rules change between releases and in a designer's checkout."""
    return _digest(_PACKAGES)


@cache
def version_of(product: Product) -> str:
    """The digest of Tessera's code, and of any other package that defines part of the product."""
    others = packages_of(product)
    return f"{code_version()}+{_digest(others)}" if others else code_version()


def _digest(packages: Iterable[str]) -> str:
    """A digest of some packages' source, which ignores where they lie and their line ends."""
    digest = hashlib.sha256()
    for package in map(import_module, sorted(packages)):
        # It may also be a single module, or one that was typed in and has no file.
        root = Path(getattr(package, "__path__", [getattr(package, "__file__", os.devnull)])[0])
        for name in sorted(file.relative_to(root).parts for file in [root, *root.rglob("*.py")]):
            is_hidden = any(part.startswith(".") for part in name)  # such as .venv
            if not is_hidden and (file := root.joinpath(*name)).is_file():
                digest.update("/".join(name).encode() + file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]
