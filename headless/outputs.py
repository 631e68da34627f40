"""Checks the files that a run is to write, before it starts."""

import os
from pathlib import Path

from config.flags import UsageError
from ecs.files import check_writable


def check_outputs(headless: bool, source: Path | None, **outputs: Path | None) -> None:
    """So that no run is lost to a path that was never going to work."""
    if headless and outputs["screenshot"]:
        raise UsageError("--screenshot needs the renderer, and --headless leaves it out")
    taken = {os.path.realpath(source): "the file being read"} if source else {}
    for flag, path in outputs.items():
        if path:
            check_writable(path)
            real = os.path.realpath(path)
            if real in taken and flag != "save":
                raise UsageError(f"--{flag} would overwrite {taken[real]}; give it another name")
            taken[real] = f"what --{flag} writes"
