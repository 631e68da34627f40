"""The folder of machine code, and of other results that can always be worked out again."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """Raises RuntimeError if there is no home folder to put it in."""
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    folder = Path(chosen) if chosen else user_cache_path("tessera", False) / "kernels"
    if folder.parts[:1] == ("~",):
        raise RuntimeError("there is no home folder")
    return folder
