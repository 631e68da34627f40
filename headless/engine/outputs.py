"""The kinds of file that a run writes, and their check before it starts."""

import os
from collections.abc import Iterator
from pathlib import Path

from config.engine.tools import output
from config.engine.tools.flags import UsageError
from config.engine.tools.output import SCREENSHOT_MARK, Kind, Output, is_marked
from ecs.errors import FileError
from ecs.replay import REPLAY
from ecs.saves import SAVE
from ecs.storage.files import kind_of
from headless.engine.trace import TRACE

_KINDS = {
    "save": Kind("a save", lambda path: kind_of(path) == SAVE.name),
    "record": Kind("a replay", lambda path: kind_of(path) == REPLAY.name),
    "screenshot": Kind("a screenshot of Tessera", is_marked(SCREENSHOT_MARK)),
    "trace": TRACE,
}
_KEEP_A_BACKUP = ("save", "record")


def check_outputs(headless: bool, source: Path | None, **paths: Path | None) -> None:
    """Each keyword is a flag. `source` is the save or the replay that the run reads."""
    if headless and paths["screenshot"]:
        raise UsageError("--screenshot needs the renderer, and --headless leaves it out")
    outputs = [
        each
        for name, path in paths.items()
        if path
        for each in _written_for(name, path, f"--{name}")
    ]
    if source:  # to carry on, a save may replace the save that it came from
        output.check_outputs([each for each in outputs if each.flag != "--save"], [source])
    output.check_outputs(outputs)


def check_output(name: str, path: Path) -> None:
    """Check one file for `play.save` or `play.record`, which raise only FileError."""
    try:
        output.check_outputs(_written_for(name, path, f"play.{name}"))
    except UsageError as error:
        raise FileError(str(error)) from None


def _written_for(name: str, path: Path, flag: str) -> Iterator[Output]:
    yield Output(flag, path, _KINDS[name])
    if name in _KEEP_A_BACKUP and os.path.isfile(path):  # noqa: PTH113, as Path.is_file can raise
        for ending in (".bak", ".old"):  # where the earlier file goes: intact, or damaged
            yield Output(flag, path.with_name(path.name + ending), _KINDS[name])
