"""The tables of docs/abilities-in-other-games.md, as a reader would make them."""

import re
import shlex
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from headless import api
from tests.folders import copy_of_shipped
from tests.processes import PROJECT

PAGE = (PROJECT / "docs/abilities-in-other-games.md").read_text(encoding="utf-8")
SETTINGS = [shlex.split(each)[0] for each in re.findall(r'--set (".*?")', PAGE)]


def write_examples(folder):
    for file, block in re.findall(r"```toml\n# (\S+)\n(.*?)```", PAGE, re.DOTALL):
        with (folder / file).open("a", encoding="utf-8") as table:
            table.write(f"\n{block}")
    return folder


@cache
def taught(*settings):
    """With every example, and every --set of the page."""
    with TemporaryDirectory() as place:
        folder = write_examples(copy_of_shipped(Path(place)))
        return api.load_tables(folder, settings=[*SETTINGS, *settings])
