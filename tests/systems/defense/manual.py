"""The example rows of docs/abilities.md, for tests to play."""

import re

import tomli

from tests.processes import PROJECT

PAGE = (PROJECT / "docs/abilities.md").read_text(encoding="utf-8")
ROWS = [
    row
    for text in re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    for row in tomli.loads(text)["rows"]
]
MANUAL = {row.get("ability_id") or row["status_id"]: row for row in ROWS}
"""Each ability and status of the page, by its id."""


def holding(*names):
    """The field that gives a part or an enemy these abilities of the page."""
    return {"abilities": [MANUAL[name] for name in names]}
