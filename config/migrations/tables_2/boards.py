"""In version 1 every variation of a Sweep board was fog, whatever its scope."""

from collections.abc import Callable

from config.engine.schema.fields import tidy
from config.engine.versions import Document, Moved


def _keep_to_regions(document: Document) -> None:
    for row in document["rows"]:
        if tidy(row.get("scope")) == "global" and not row.get("counts"):
            row["scope"] = "region"


EDITS: dict[str, Callable[[Document], Moved | None]] = {"variation": _keep_to_regions}
