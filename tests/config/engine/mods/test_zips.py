"""Zips as people make them, and zips that must be refused."""

import tracemalloc
import zipfile
from pathlib import Path

import pytest

from config.api import ConfigError
from config.engine.mods.files import LARGEST_MOD_BYTES
from config.engine.mods.mod import read_zipped_mod
from config.engine.mods.stack import apply_mods
from tests.config.engine.mods.garden import Garden, garden
from tests.mods import bomb, zip_of

FILES = {
    "mod.toml": 'mod_id = "rich"\ndisplay_name = "Rich"\nversion = "1"',
    "purse.toml": "coins = 40\n",
    "text/zh.toml": '[menu]\nback = "回"\n',
}
APPLE_DOUBLE = b"\0\x05\x16\x07\0\x02\0\0Mac OS X"


def under(prefix, slash="/"):
    return {(prefix + name).replace("/", slash): text for name, text in FILES.items()}


def encrypted():
    data = bytearray(zip_of(FILES))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


AS_PEOPLE_MAKE_THEM = {
    "Finder": {"Rich 2/": "", "Rich 2/.DS_Store": b"\0\0\0\1Bud1", "Rich 2/text/": ""}
    | under("Rich 2/")
    | {f"__MACOSX/Rich 2/._{name}": APPLE_DOUBLE for name in ("mod.toml", "purse.toml")},
    "Explorer, from the files": {
        name: text.replace("\n", "\r\n").encode("utf-8-sig") for name, text in FILES.items()
    }
    | {"desktop.ini": "", "Thumbs.db": b"\xd0\xcf"},
    "Explorer, from the folder": under("富有/"),
    "Compress-Archive": under("rich/", "\\") | {"rich\\text\\": ""},
    "a repository": under("./rich-main/") | {"./rich-main/README.md": "", "./rich-main/a.py": "?"},
}


@pytest.mark.parametrize("maker", AS_PEOPLE_MAKE_THEM)
def test_a_zip_loads_as_it_was_made(maker):
    mod = read_zipped_mod(Garden, zip_of(AS_PEOPLE_MAKE_THEM[maker]), "rich.zip")
    config = apply_mods(garden(), [mod]).config
    assert (config.purse.coins, config.applied_mods[0].text) == (40, {"zh": {"menu.back": "回"}})


def test_a_packed_mod_states_the_tables_version_and_packs_the_same_again():
    packed = read_zipped_mod(Garden, zip_of(under("rich/")), "rich.zip").zipped()
    mod = read_zipped_mod(Garden, packed, "rich.zip")
    assert (mod.files["mod.toml"].data["schema_version"], mod.zipped()) == (1, packed)


@pytest.mark.parametrize(
    ("make", "says"),
    [
        (lambda: b"Rar!", "not a zip"),
        (lambda: zip_of(FILES)[:-30], "damaged"),
        (lambda: zip_of(FILES, zipfile.ZIP_STORED).replace(b"= 40", b"= 41"), "damaged"),
        (encrypted, "encrypted"),
        (lambda: zip_of(FILES, zipfile.ZIP_BZIP2), "stored or deflate"),
        (lambda: zip_of(FILES | {"./purse.toml": ""}), "twice"),
        (lambda: zip_of(FILES | {"../purse.toml": ""}), "leads out"),
        (lambda: zip_of(under("a/") | under("b/")), "several mods"),
        (lambda: zip_of({"purse.toml": ""}), "no mod.toml"),
        (lambda: bomb(1000), "8 MiB"),
        (lambda: bomb(1000, stated=100), "damaged"),
    ],
)
def test_a_bad_zip_is_refused_in_little_memory(make, says):
    data = make()
    tracemalloc.start()
    with pytest.raises(ConfigError, match=f"^bad.zip: .*{says}"):
        read_zipped_mod(Garden, data, "bad.zip")
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert most < 3 * LARGEST_MOD_BYTES


def test_no_damage_to_one_byte_gives_anything_but_a_mod_or_a_reason():
    data, places = zip_of(FILES), set()
    for at in range(len(data)):
        try:
            read_zipped_mod(Garden, data[:at] + bytes([data[at] ^ 0xFF]) + data[at + 1 :], "a.zip")
        except ConfigError as error:
            places.add(Path(error.diagnostics[0].file).parts[0])
    assert places == {"a.zip"}
