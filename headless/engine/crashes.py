"""An error that nobody expected leaves its traceback in a file, with a replay that leads to it."""

import tempfile
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from config.engine.diagnostics import ConfigError
from ecs.errors import FileError, SessionError
from ecs.replay import write_replay_of_failure
from ecs.session import Source
from ecs.storage.home import home_folder
from headless.engine.finding import describe_error


@contextmanager
def reporting(source: Source[Any]) -> Iterator[None]:
    try:
        yield
    except (SessionError, ConfigError, BrokenPipeError):
        raise
    except Exception as error:
        fault = f"an unexpected error ended the game: {describe_error(error)}"
        for at_home in (True, False):
            with suppress(OSError, FileError):
                folder = home_folder() / "crashes" if at_home else Path(tempfile.gettempdir())
                folder.mkdir(parents=True, exist_ok=True)
                place = Path(tempfile.mkdtemp(prefix=time.strftime("tessera-%Y%m%d-"), dir=folder))
                (place / "traceback.txt").write_text(traceback.format_exc(), encoding="utf-8")
                write_replay_of_failure(place / "crash.replay", source.session)
                fault += f"\nThe details, and a crash.replay that leads to it, are in {place}"
                break
        raise SessionError(fault) from None
