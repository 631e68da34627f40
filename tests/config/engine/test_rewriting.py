"""A change of data, written into a text that people have laid out and commented."""

from copy import deepcopy

import pytest
import tomli
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from config.engine.pairing import pair
from config.engine.rewriting.document import rewritten

TEXT = """\
# About the file.
title = 'plain'

# The first.
[[rows]]
id = "a"
speed = 1.0  # cells
resist = { fire = 1, ice = 2 }
tags = ["x", "y"]

[[rows.waves]]
squads = [
    { n = 1 },  # early
    # the big one
    { n = 2 },
]

# --- Bosses ---

# The second.
[[rows]]
id = "b"
heat.low = 1
heat.high = 2
spread = {  # braces
    a = 1,  # one
    b.c = 2  # two
}

[rows.extra]
n = 0x10"""
FIRST = TEXT[TEXT.index("\n# The first") : TEXT.index("\n# --- B")]
SPREAD = TEXT[TEXT.index("spread") : TEXT.index("\n[rows.extra]")]
SECOND = TEXT[TEXT.index("\n# The second") :] + "\n"


def edited(change, text=TEXT):
    old = tomli.loads(text)
    change(new := deepcopy(old))
    result = rewritten(text, old, new, ["id"])
    assert tomli.loads(result) == new
    return result


def squads(rows):
    return rows[0]["waves"][0]["squads"]


EARLY, BIG = "    { n = 1 },  # early\n", "    # the big one\n    { n = 2 },\n"
EDITS = [
    (lambda r: r[0].update(speed=2), "1.0  #", "2.0  #"),
    (lambda r: r[0].update(id="z"), '"a"', '"z"'),
    (lambda r: r[0].update(hp=3), '"y"]\n', '"y"]\nhp = 3\n'),
    (lambda r: r[0].pop("speed"), "speed = 1.0  # cells\n", ""),
    (lambda r: r[0]["resist"].pop("fire"), "fire = 1, ", ""),
    (lambda r: r[0]["resist"].pop("ice"), ", ice = 2", ""),
    (lambda r: r[0]["resist"].update(acid=3), "ice = 2 }", "ice = 2, acid = 3 }"),
    (lambda r: r[0]["tags"].insert(0, "w"), '["x"', '["w", "x"'),
    (lambda r: squads(r).append({"n": 9}), BIG, BIG + "    { n = 9 },\n"),
    (lambda r: squads(r).pop(0), EARLY, ""),
    (lambda r: squads(r).pop(), BIG, ""),
    (lambda r: squads(r).reverse(), EARLY + BIG, BIG + EARLY),
    (lambda r: r[1]["heat"].update(high=5), "high = 2", "high = 5"),
    (lambda r: r[1].pop("heat"), "heat.low = 1\nheat.high = 2\n", ""),
    (lambda r: r[1]["spread"]["b"].update(d=3), "2  # two\n", "2,  # two\n    b.d = 3\n"),
    (lambda r: r[1]["extra"].update(m=1), "0x10", "0x10\nm = 1"),
    (lambda r: r[1].pop("extra"), "\n\n[rows.extra]\nn = 0x10", ""),
    (
        lambda r: r[1].update(heat=1),
        "heat.low = 1\nheat.high = 2\n" + SPREAD,
        SPREAD + "heat = 1\n",
    ),
    (lambda r: r.pop(0), FIRST, ""),
    (lambda r: r.insert(1, {"id": "c"}), FIRST, FIRST + '\n[[rows]]\nid = "c"\n'),
]


@pytest.mark.parametrize(("change", "old", "new"), EDITS)
def test_an_edit_touches_only_its_own_text(change, old, new):
    assert edited(lambda data: change(data["rows"])) == TEXT.replace(old, new, 1)


def test_rows_that_change_places_take_their_comments_along():
    swapped = TEXT[: TEXT.index(FIRST)] + SECOND + "\n# --- Bosses ---\n" + FIRST
    assert edited(lambda data: data["rows"].reverse()) + "\n" == swapped


@pytest.mark.parametrize("text", ["v = 2\n", "v = 2\nrows = []\n"])
def test_the_first_row_of_a_table_gets_a_heading(text):
    new = {"rows": [{"id": "a", "do": [{"n": 1}]}]}
    assert rewritten(text, {}, new) == 'v = 2\n\n[[rows]]\nid = "a"\ndo = [{ n = 1 }]\n'


def test_an_entry_that_repeats_is_not_taken_for_its_twin():
    assert pair("aab", "abb") == [0, 1, 2]
    assert pair("abab", "abxab") == [0, 1, None, 2, 3]


def containers(data):
    yield data
    for each in data.values() if isinstance(data, dict) else data:
        if isinstance(each, dict | list):
            yield from containers(each)


@pytest.mark.parametrize("text", [TEXT, tomli_w.dumps(tomli.loads(TEXT))], ids=["typed", "dumped"])
@given(st.randoms())
def test_any_edits_give_a_text_that_holds_the_new_data(text, chance):
    def change(data):
        for number in range(chance.randint(1, 6)):
            place, move = chance.choice(list(containers(data))), chance.randrange(3)
            step = chance.choice(list(place) if isinstance(place, dict) else range(len(place)))
            if move == 0 and len(place) > 1:
                del place[step]
            elif move == 1 and isinstance(place, list):
                place.insert(chance.randint(0, len(place)), deepcopy(place[step]))
                chance.shuffle(place)
            elif isinstance(place[step], dict):
                place[step][f"new {number}"] = chance.choice([1, ["#"], {"a": [{"b": "\n"}]}])
            elif not isinstance(place[step], list):
                place[step] = number

    edited(change, text)
