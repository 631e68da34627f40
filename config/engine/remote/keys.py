"""A designer's Ed25519 key. The private half is a PEM file, and the public half 64 hex digits."""

import os
import re
import stat
import subprocess
import sys
from functools import partial
from pathlib import Path

import webencodings
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from config.engine.tools.flags import UsageError
from config.engine.tools.printing import command
from ecs.errors import FileError
from ecs.storage.writing import reason_of, writing_to

LARGEST_KEY_BYTES = 4 << 10

_OWNER_ONLY, _OTHERS = 0o600, 0o077
_OWNER_ON_WINDOWS = "*S-1-3-4"


def create_key(path: Path) -> Ed25519PrivateKey:
    """Write a new key to a new file, which no other user can read at any moment."""
    key = Ed25519PrivateKey.generate()
    if os.path.lexists(path):
        raise FileError(f"{path} already exists, and a key replaces nothing; name a new file")
    with writing_to(path):
        file = open(path, "xb", opener=partial(os.open, mode=_OWNER_ONLY))  # noqa: SIM115
        try:
            with file:
                _shut_others_out(path)
                file.write(_pem(key))
                file.flush()
                os.fsync(file.fileno())
        except BaseException:
            path.unlink()
            raise
    return key


def read_key(path: Path) -> Ed25519PrivateKey:
    try:
        if path.exists() and not path.is_file():
            raise FileError(f"cannot read the key {path}: it is not an ordinary file")
        with path.open("rb") as file:
            key = _key_in(file.read(LARGEST_KEY_BYTES))
    except OSError as error:
        raise FileError(f"cannot read the key {path}: {reason_of(error)}") from None
    if key is None:
        raise FileError(f"{path} is not a private key; give the file that tessera mod keygen wrote")
    if _is_open_to_others(path):
        raise FileError(
            f"other users can read or change the key {path}; run {command('chmod', '600', path)}"
        )
    return key


def public_key_of(key: Ed25519PrivateKey) -> str:
    return key.public_key().public_bytes_raw().hex()


def public_key_typed(text: str) -> str:
    """Check a typed public key. The error does not repeat it, in case it is a private key."""
    if not re.fullmatch(r"[0-9a-f]{64}", digits := "".join(text.lower().split())):
        raise UsageError(
            "--key must be the designer's public key, which is 64 digits and letters from a to f, "
            "and not a file or a private key"
        )
    return digits


def is_signed_by(public_key: str, signature: bytes, message: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key)).verify(signature, message)
    except InvalidSignature:
        return False
    return True


def holds_key(data: bytes, key: Ed25519PrivateKey) -> bool:
    """Whether the secret line of a key's file is anywhere in the data, as UTF-8 or UTF-16."""
    secret = _pem(key).decode().splitlines()[1]
    return secret.encode() in data.replace(b"\0", b"")


def _pem(key: Ed25519PrivateKey) -> bytes:
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )


def _key_in(data: bytes) -> Ed25519PrivateKey | None:
    """The key in a file, or None. A password manager may have changed its encoding or line ends."""
    text, _ = webencodings.decode(data, webencodings.UTF8)
    try:
        key = serialization.load_pem_private_key(text.encode(), password=None)
    except (TypeError, ValueError, UnsupportedAlgorithm):  # a TypeError if it has a password
        return None
    return key if isinstance(key, Ed25519PrivateKey) else None


def _is_open_to_others(path: Path) -> bool:
    """Whether other users may read or change a file. Always false on Windows, which has no bits."""
    return sys.platform != "win32" and bool(stat.S_IMODE(path.stat().st_mode) & _OTHERS)


def _shut_others_out(path: Path) -> None:
    is_open = _is_open_to_others(path)  # as on a memory stick, which keeps no permissions
    if sys.platform == "win32":
        only_the_owner = ["/inheritance:r", "/grant:r", f"{_OWNER_ON_WINDOWS}:F"]
        done = subprocess.run(["icacls", path.absolute(), *only_the_owner], capture_output=True)
        is_open = done.returncode != 0
    if is_open:
        raise FileError(f"this disk cannot keep {path} private; write the key to another disk")
