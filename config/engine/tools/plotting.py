"""matplotlib, loaded so that none of the user's own settings for it reach our pictures.

It reads them once, as it is imported: MPLBACKEND, and the first matplotlibrc that it finds in the
working folder, at MATPLOTLIBRC or in the user's folder. So import it through this module alone.
"""

import os
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path


@contextmanager
def _without_user_settings() -> Iterator[None]:
    before = dict(os.environ)
    os.environ.update(MPLBACKEND="agg", MATPLOTLIBRC=os.devnull)
    try:
        with chdir(Path(__file__).parent):
            yield
    finally:
        for name in ("MPLBACKEND", "MATPLOTLIBRC"):
            del os.environ[name]
        os.environ.update(before)


with _without_user_settings():
    from matplotlib import rc_context
    from matplotlib.figure import Figure

__all__ = ["Figure", "rc_context"]
