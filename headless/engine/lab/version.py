"""Which code played a run. Results of two versions are never mixed."""

import hashlib
from functools import cache
from importlib import metadata
from pathlib import Path

_PACKAGES = ("components", "config", "ecs", "headless", "systems")


def release() -> str:
    try:
        return metadata.version("tessera-game")
    except metadata.PackageNotFoundError:
        return "not installed"


@cache
def code_version() -> str:
    """A digest of the source, since rules change between releases and in a designer's checkout."""
    root, digest = Path(__file__).parents[3], hashlib.sha256()
    files = (file for package in _PACKAGES for file in (root / package).rglob("*.py"))
    for name in sorted(file.relative_to(root).as_posix() for file in files):
        digest.update(name.encode() + (root / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]
