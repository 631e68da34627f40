"""The tables of docs/abilities-in-other-games.md, as a reader would make them."""

import re
import shlex
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from headless import api
from tests.folders import add_examples, copy_of_shipped
from tests.processes import PROJECT

PAGE = "abilities-in-other-games.md"
_TEXT = (PROJECT / "docs" / PAGE).read_text(encoding="utf-8")
SETTINGS = [shlex.split(each)[0] for each in re.findall(r'--set (".*?")', _TEXT)]


@cache
def taught():
    """The shipped tables, with every example and every --set of the page."""
    with TemporaryDirectory() as place:
        folder = add_examples(copy_of_shipped(Path(place)), PAGE)
        return api.load_tables(folder, settings=SETTINGS)
