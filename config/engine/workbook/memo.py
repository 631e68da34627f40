"""What a workbook remembers, on a hidden sheet, of the tables that it was exported from."""

import base64
import json
import zlib
from dataclasses import dataclass
from typing import Any

from config.engine.workbook.opening import LARGEST_WORKBOOK_BYTES, Grid

MEMO_SHEET = "As exported"
LONGEST_CELL = 32_767

_NOTE = "Leave this sheet as it is. An import learns from it which cells were edited."


@dataclass(frozen=True, slots=True)
class Memo:
    version: int
    """The `schema_version` of the tables."""
    tables: dict[str, Any]
    """The exported folder's tables, by name."""
    shipped: dict[str, Any]
    """The shipped tables that differed from those. An import as a mod is a change to these."""

    def as_cells(self) -> list[str]:
        """The memo compressed, so that its checksum shows if a search and replace has touched
        it."""
        data = json.dumps([self.version, self.tables, self.shipped]).encode()
        text = base64.b64encode(zlib.compress(data)).decode()
        return [_NOTE, *(text[n : n + LONGEST_CELL] for n in range(0, len(text), LONGEST_CELL))]


def memo_in(grid: Grid) -> Memo | None:
    """The memo on the hidden sheet, or None if it is damaged."""
    unpacker = zlib.decompressobj()
    try:
        packed = base64.b64decode("".join(row[0] for row in grid[1:]))
        memo = Memo(*json.loads(unpacker.decompress(packed, LARGEST_WORKBOOK_BYTES)))
    except (ValueError, TypeError, LookupError, RecursionError, zlib.error):
        return None
    is_sound = unpacker.eof and isinstance(memo.tables, dict) and isinstance(memo.shipped, dict)
    return memo if is_sound else None
