"""Mods as folders and zips, for tests that come in through the modder's door."""

import io
import struct
import zipfile
import zlib

import tomli_w


def write_mod(parent, mod_id, files=None, **manifest):
    """`files` are named without `.toml`. Each is its text or its data."""
    head = {"mod_id": mod_id, "display_name": mod_id.title(), "version": "1.0.0"}
    for name, content in ({"mod": head | manifest} | (files or {})).items():
        path = parent / mod_id / f"{name}.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else tomli_w.dumps(content)
        path.write_text(text, encoding="utf-8")
    return parent / mod_id


def zip_of(entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def bomb(mebibytes, stated=None):
    """A small zip whose mod.toml unpacks to so many MiB of zeros."""
    packer = zlib.compressobj(wbits=-15)
    block = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)
    data = bytearray(zip_of({"mod.toml": block * mebibytes + packer.flush()}, zipfile.ZIP_STORED))
    for method in (8, data.rindex(b"PK\x01\x02") + 10):  # in the entry, and in the directory
        struct.pack_into("<H", data, method, zipfile.ZIP_DEFLATED)
        struct.pack_into("<I", data, method + 14, stated or mebibytes << 20)
    return bytes(data)
