"""Files as people save them, and files that go beyond the limits."""

import re
import tomllib
import unicodedata

import pytest
import tomli_w

from config.engine.checking import validation
from config.engine.diagnostics import Problem
from config.schemas import Config
from tests.folders import change, diagnostics, edit, editing

CLEAN = Config.load()

HARMLESS = {
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "big-endian UTF-16": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "tabs": lambda text: text.replace(" = ", "\t=\t").replace("\n", "\n\t").encode(),
    "another writer": lambda text: tomli_w.dumps(tomllib.loads(text)).encode(),
    "8.0 for 8": lambda text: re.sub(r"= (-?\d+)(?=\s)", r"= \1.0", text).encode(),
    "1 for 1.0": lambda text: re.sub(r"(= \d+)\.0(?=\s)", r"\1", text).encode(),
    "TOML 1.1": lambda text: re.sub(
        r"\{ (.*?) \}", r"{ # braces\n\1,\n}", text.replace('"drone"', r'"\x64rone"')
    ).encode(),
    "single quotes": lambda text: re.sub(
        r'"([^"\n]*)"', lambda m: m[0] if "'" in m[1] else f"'{m[1]}'", text
    ).encode(),
}


@pytest.mark.parametrize("save", HARMLESS.values(), ids=HARMLESS)
def test_it_loads_like_the_clean_file(folder, save):
    for path in folder.iterdir():
        path.write_bytes(save(path.read_text(encoding="utf-8")))
    assert Config.load(folder) == CLEAN


@pytest.mark.parametrize("form", ["a byte-order mark", "UTF-16", "CRLF", "tabs"])
def test_a_mistake_keeps_its_line_in_any_form(folder, form):
    line, path = edit(folder, "hero", "atk = 6", "atk = 0"), folder / "hero.toml"
    path.write_bytes(HARMLESS[form](path.read_text(encoding="utf-8")))
    assert [(each.line, each.excerpt.marked) for each in diagnostics(folder)] == [(line, "0")]


def test_dotted_and_quoted_keys_are_the_same_data(folder):
    dotted = 'base.none = 100\n"base".a = 100\nbase . b = 100'
    line = edit(folder, "settlement", "base = { none = 100, a = 100, b = 100 }", dotted)
    assert Config.load(folder) == CLEAN
    edit(folder, "settlement", '"base".a = 100', '"base".a = -1')
    assert [each.line for each in diagnostics(folder)] == [line + 1]


def test_a_mistake_keeps_its_place_in_toml_1_1(folder):
    spread = 'base = { # }\n  "n\\x6fne" = -1,\n  a = 07:30, b = "\\e",\n}'
    line = edit(folder, "settlement", "base = { none = 100, a = 100, b = 100 }", spread)
    found = [(each.line - line, each.column, each.excerpt.marked) for each in diagnostics(folder)]
    assert found == [(1, 15, "-1"), (2, 7, "07:30"), (2, 18, '"\\e"')]


def test_a_choice_may_be_in_any_case_or_width_and_have_spaces(folder):
    change(folder, "reward", category=" BUFF ", pool_tag="Safe_Cell")
    change(folder, "enemy", pattern=["Attack "], armor_type="\uff4e\uff4f\uff4e\uff45")
    change(folder, "settlement", round_direction="Floor")
    edit(folder, "settlement", 'weaken = "enemy_output"', 'weaken = " ENEMY_OUTPUT"')
    assert Config.load(folder) == CLEAN


def test_accents_typed_apart_are_the_same_name(folder):
    change(folder, "aux_item", item_id=unicodedata.normalize("NFD", "poussière"))
    change(folder, "variation", counter_item_ids=["poussière"])
    assert next(iter(Config.load(folder).aux_item)) == "poussière"


def test_litter_and_the_folders_name_do_not_matter(folder):
    for name in (
        ".hero.toml.swp",
        "hero.toml~",
        ".DS_Store",
        "._hero.toml",
        ".#hero.toml",
        "taplo.toml",
    ):
        (folder / name).write_bytes(b"\0\xff")
    assert Config.load(folder.rename(folder.with_name("我的 tables"))) == CLEAN


@pytest.mark.parametrize(
    ("typed", "category", "cause"),
    [
        ("atk = \u201c6\u201d", "syntax", "curly quotes"),
        ('atk = "6\u201d', "syntax", "curly quotes"),
        ("atk \uff1d 6", "syntax", "full-width"),
        ("atk = \uff16", "syntax", "full-width"),
        ("atk = [1\uff0c2]", "syntax", "full-width"),
        ("atk\xa0= 6", "syntax", "invisible space"),
        ("atk = \u22126", "syntax", "minus sign"),
        ("atk = 6,5", "syntax", "comma"),
        ("atk = 30%", "syntax", "% sign"),
        ("atk = 6 hp", "syntax", "no unit"),
        ("atk = .5", "syntax", "digit on each side"),
        ("atk = 06", "syntax", "start with 0"),
        ("atk = True", "syntax", "write true or false"),
        ("atk = yes", "syntax", "write true or false"),
        ("atk = { a = 8 b = 1 }", "syntax", "comma is missing"),
        ('atk = { a = "x" b = 1 }', "syntax", "comma is missing"),
        ("atk = { a = 8,\nb = 1", "syntax", "{ is never closed"),
        ("atk = { a = 8", "syntax", "}"),
        ("atk = { a = 8,", "syntax", "}"),
        ("max_hp = {\na = 1,\n}", "syntax", "set twice"),
        ('atk = "C:\\xyz"', "syntax", "backslash"),
        ('atk = ["a", "b, "c"]', "syntax", "do not pair up"),
        ("atk = 'Ogre's Pet'", "syntax", "do not pair up"),
        ("atk = 6,", "syntax", "no comma or semicolon"),
        ("atk = 6 // buff", "syntax", "starts with #"),
        ("atk = 1/2", "syntax", "no sums"),
        ("atk = 6 hp = 1", "syntax", "line of its own"),
        ('atk = "a", "b"', "syntax", "need brackets"),
        ('atk = ("a", "b")', "syntax", "square brackets"),
        ("max_hp = [\n1,\n]", "syntax", "set twice"),
        ("atk = six", "syntax", "neither a number nor quoted text"),
        ('atk = "6', "syntax", "do not pair up"),
        ("atk: 6", "syntax", "name = value"),
        ("atk =", "syntax", "value is missing"),
        ("atk = [6,\nmore = 1", "syntax", "never closed"),
        ("max_hp = 6", "syntax", "set twice"),
        ("// stronger\natk = 6", "syntax", "starts with #"),
        ("```\natk = 6", "syntax", "code fence"),
        ("<<<<<<< HEAD\natk = 6\n=======\natk = 7\n>>>>>>> main", "syntax", "merge-conflict"),
        ('atk = "8"', "wrong_type", "write 8, without quotes"),
        ('atk = "30%"', "wrong_type", "no % or quotes"),
        ("atk = true", "wrong_type", "not true"),
        ("atk = nan", "out_of_range", "not nan"),
        ("atk = 1979-05-27", "wrong_type", "1979-05-27"),
    ],
)
def test_a_slip_is_named_on_its_line(folder, typed, category, cause):
    line = edit(folder, "hero", "atk = 6", typed)
    [found] = diagnostics(folder)
    assert (found.line, found.category) == (line, category)
    assert cause in found.message


@pytest.mark.parametrize("encoding", ["gbk", "shift_jis", "utf-16-le"])
def test_a_legacy_encoding_is_named(folder, encoding):
    path = folder / "hero.toml"
    path.write_bytes(f"# 英雄\n{path.read_text(encoding='utf-8')}".encode(encoding))
    [found] = diagnostics(folder)
    assert (found.category, found.line, found.way_out) == ("encoding", 1, "save the file as UTF-8")


BEYOND_LIMITS = {
    "size": ("#" * (8 << 20), "8 MiB"),
    "lists": ("atk = " + "[" * 100_000, "32 levels"),
    "tables": ("atk = " + "{a=" * 100_000, "32 levels"),
    "dotted key": ("a." * 1_000_000 + "a = 1", "32 levels"),
    "quoted key": ('"a".' * 100_000 + "a = 1", "32 levels"),
    "digits": ("atk = " + "9" * 5000, "thousands of digits"),
}


@pytest.mark.parametrize(("typed", "limit"), BEYOND_LIMITS.values(), ids=BEYOND_LIMITS)
def test_a_file_beyond_a_limit_is_refused_with_the_limit(folder, typed, limit):
    edit(folder, "hero", "atk = 6", typed)
    [found] = diagnostics(folder)
    assert (found.category, limit in found.message) == ("too_large", True)
    assert len("".join(found.excerpt or ())) < 200


@pytest.mark.parametrize("layout", [["S" + "#" * 1023 + "B"], ["SB"] * 1025], ids=["wide", "tall"])
def test_a_map_is_at_most_1024_a_side(folder, layout):
    change(folder, "defense_map", layout=layout)
    [found] = diagnostics(folder)
    assert (found.category, "1,024" in found.message) == ("too_large", True)


@pytest.mark.parametrize("counts", [[1_000_001], [10**30], [600_000, 400_001]])
def test_a_wave_has_at_most_a_million_enemies(folder, counts):
    with editing(folder, "defense_battle") as data:
        squads = [{"enemy": "drone", "count": count, "gap_seconds": 0} for count in counts]
        data["rows"][0]["waves"][0]["squads"] = squads
    [found] = diagnostics(folder)
    assert (found.category, "1,000,000" in found.message) == ("too_large", True)


@pytest.mark.parametrize("line", ["[[rows]]", "key{} = 1"], ids=["rows", "keys"])
def test_a_files_check_stops_after_a_thousand_mistakes(folder, line, monkeypatch):
    made = []
    monkeypatch.setattr(validation, "Problem", lambda *why: made.append(why) or Problem(*why))
    lines = ["schema_version = 1", *(line.format(number) for number in range(5000))]
    (folder / "enemy.toml").write_text("\n".join(lines))
    first, *others = diagnostics(folder)
    assert (first.category, "1,000" in first.message, len(made)) == ("too_large", True, 1001)
    assert [each.line for each in others] == list(range(2, 1002))
