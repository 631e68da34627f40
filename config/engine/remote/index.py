"""A site's `index.json`, which lists its mods and is signed as a whole.

The signature is in the same file, so that no server or cache can pair it with another index.
"""

import hashlib
import json
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from config.engine.remote.failure import UpdateError

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

INDEX_FILE = "index.json"
FORMAT, VERSION = "tessera.index", 1
LARGEST_INDEX_BYTES = 64 << 10
LARGEST_SITE_BYTES = 64 << 20
"""The limit for all the zips that an index lists, together."""
MOST_MODS = 32
LAST_SERIAL = 10**15


class StrictModel(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, defer_build=True)


class Entry(StrictModel):
    """One published mod."""

    mod_id: str
    version: str
    file: Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,80}\.zip$")]
    size: Annotated[int, Field(ge=1)]
    sha256: str

    @classmethod
    def of(cls, mod_id: str, version: str, data: bytes) -> Self:
        """The entry for a zip.

        Its file is named after its contents, so it never replaces another.
        """
        sha256 = hashlib.sha256(data).hexdigest()
        stem = re.sub(r"[^a-z0-9_]+", "-", f"{mod_id}-{version}".lower()).strip("-")[:60]
        file = f"{stem}-{sha256[:16]}.zip"
        return cls(mod_id=mod_id, version=version, file=file, size=len(data), sha256=sha256)

    def describes(self, data: bytes) -> bool:
        return hashlib.sha256(data).hexdigest() == self.sha256

    def found_in(self, folder: Path) -> bool:
        """Whether the folder has this zip, byte for byte."""
        path = folder / self.file
        with suppress(OSError):
            return path.stat().st_size == self.size and self.describes(path.read_bytes())
        return False

    def __str__(self) -> str:
        return f"{self.mod_id} {self.version}"


class Index(StrictModel):
    game: str
    serial: Annotated[int, Field(ge=1, le=LAST_SERIAL)]
    mods: Annotated[list[Entry], Field(max_length=MOST_MODS)]

    @property
    def size(self) -> int:
        return sum(each.size for each in self.mods)


def signed(index: Index, key: "Ed25519PrivateKey") -> bytes:
    document = {"format": FORMAT, "version": VERSION, "body": index.model_dump()}
    signature = key.sign(_message(document)).hex()
    return json.dumps(document | {"signature": signature}, indent=2).encode() + b"\n"


def verified(data: bytes, public_key: str) -> Index:
    """The index in a file, if its signature is good. Nothing in it is trusted before that."""
    from config.engine.remote.keys import is_signed_by

    try:
        document = json.loads(data)
        if document["format"] != FORMAT:
            raise UpdateError("not_an_index")
        signature = bytes.fromhex(document.pop("signature"))
        message = _message(document)
    except (LookupError, RecursionError, TypeError, ValueError):
        raise UpdateError("not_an_index") from None
    if not is_signed_by(public_key, signature, message):
        raise UpdateError("wrong_key")
    if document.get("version") != VERSION:
        raise UpdateError("newer")
    try:
        return Index.model_validate(document.get("body"))
    except ValidationError:
        raise UpdateError("not_an_index") from None


def _message(document: dict[str, Any]) -> bytes:
    """The bytes that are signed. They ignore layout, so a change of line ends does no harm."""
    return json.dumps(document, separators=(",", ":"), sort_keys=True).encode()
