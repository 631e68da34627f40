"""What mods do to tables, and where their mistakes are said to be."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from config.api import ConfigError, Name, Row, Table, Tables, Whole, about, ranged
from config.engine.mods.mod import read_mod
from config.engine.mods.stack import apply_mods
from config.engine.mods.writing import write_difference
from tests.config.engine.mods.garden import FIRST_BED, MOSS, Garden, garden, plants, stacked

ROSE, FERN = {"plant_id": "rose"}, {"plant_id": "fern"}


def faults(*paths):
    with pytest.raises(ConfigError) as caught:
        stacked(*paths)
    return [each for each in caught.value.diagnostics if each.severity == "error"]


def place(found):
    return found.file.replace("\\", "/"), found.line


def beds(**fields):
    return {"bed": {"rows": [FIRST_BED | fields]}}


def test_a_known_key_changes_only_what_is_given_and_a_new_one_adds_a_row(mod):
    changes = plants(ROSE | {"price": 9, "bloom": {"petals": 8}}, MOSS) | {"purse": {"most": 20}}
    config = stacked(mod("a", changes)).config
    rose = config.plant["rose"]
    assert (rose.display_name, rose.price, rose.bloom.petals, rose.bloom.days) == ("Rose", 9, 8, 3)
    assert list(config.plant) == ["rose", "fern", "moss"]
    assert (config.purse.coins, config.purse.most) == (10, 20)


def test_rows_fields_and_entries_are_removed_replaced_and_moved(mod):
    rows = (
        ROSE | {"bloom": {"replace": {"petals": 2}}},
        FERN | {"soils": {"clay": {"remove": True}}},
    )
    edits = beds(plants={"add": ["moss"], "remove": ["rose"]}, blooms={"remove": [{"petals": 3}]})
    config = stacked(mod("a", plants(*rows, MOSS, order=["moss", "rose"]) | edits)).config
    assert list(config.plant) == ["moss", "fern", "rose"]
    assert (config.plant["rose"].bloom.days, config.plant["fern"].soils) == (7, {"peat": 2})
    assert (config.bed[1, 0].plants, config.bed[1, 0].blooms) == (("fern", "moss"), ())
    gone = mod("b", plants(ROSE | {"remove": True}))
    assert list(stacked(gone.with_name("a"), gone).config.plant) == ["moss", "fern"]


def test_order_is_by_needs_and_then_as_given(mod):
    a, b, c = mod("a", needs=["C >= 1.0"]), mod("b"), mod("c", version="1.10")
    assert [each.mod_id for each in stacked(b, a, c).config.applied_mods] == ["b", "c", "a"]


def test_a_missing_an_old_and_a_circular_need_are_named(mod):
    [found] = faults(mod("a", needs=["b>=1.2"]))
    assert ("a needs b>=1.2" in found.message, place(found)[0]) == (True, "a/mod.toml")
    assert "and not b 1.0.0" in faults(mod("a", needs=["b>=1.2"]), mod("b"))[0].message
    [found] = faults(mod("a", needs=["b"]), mod("b", needs=["c"]), mod("c", needs=["a"]))
    assert "a needs b, which needs c, which needs a" in found.message
    assert 'is also "b"' in faults(mod("b"), mod("b"))[0].message


def test_two_mods_that_set_one_field_are_both_named_and_two_edits_of_a_list_both_hold(mod):
    a = mod("a", plants(ROSE | {"price": 7, "tags": {"add": ["red"]}}))
    b = mod("b", plants(ROSE | {"price": 8, "tags": {"add": ["tall"]}}))
    stack = stacked(a, b)
    assert stack.config.plant["rose"].price == 8
    assert stack.config.plant["rose"].tags == ("red", "tall")
    [warning] = stack.warnings
    assert (warning.category, "a and b both set price" in warning.message) == ("mod_clash", True)
    gone = mod("c", plants(ROSE | {"remove": True}) | beds(plants=["fern"]))
    assert "a and c both set row rose" in stacked(a, gone).warnings[0].message


class Tool(Row):
    key_fields = ("tool_id",)

    tool_id: Name = about("Its key.")
    price: Whole = ranged("Of a new one.", 1, 99)
    length: Whole = ranged("Of its handle.", 1, 99)
    weight: Whole = ranged("Of its head.", 1, 99)


class Shed(Tables):
    tool: Table[Tool]


@pytest.mark.parametrize(
    ("fields", "says"),
    [({"price": 2, "length": 3}, "weight is missing"), ({"price": 2}, 'did you mean "spade"')],
)
def test_a_row_with_most_fields_is_new_and_one_with_few_is_a_misspelt_change(mod, fields, says):
    spade = {"tool_id": "spade", "price": 1, "length": 1, "weight": 1}
    shed = Shed.from_data({"tool": {"schema_version": 1, "rows": [spade]}})
    path = mod("a", {"tool": {"rows": [{"tool_id": "spades", **fields}]}})
    with pytest.raises(ConfigError) as caught:
        apply_mods(shed, [read_mod(Shed, path)])
    [found] = caught.value.diagnostics
    assert says in found.message


ROW = '# a comment\n[[rows]]\nplant_id = "rose"\n'


@pytest.mark.parametrize(
    ("name", "text", "line", "says"),
    [
        ("plant", ROW + "price = 0", 4, "raise it to 1"),
        ("plant", ROW + "prise = 3", 4, 'did you mean "price"'),
        ("plant", ROW + "price = 3,5", 4, "comma"),
        ("plant", ROW + "\n[rows.bloom]\npetals = 0", 6, "raise it to 1"),
        ("plant", ROW + 'tags = { add = [\n"a",\n"b c"] }', 6, "each entry of tags"),
        ("plant", ROW + 'tags = { add = "a" }', 4, "is a list"),
        ("plant", ROW + 'tags = { remove = ["a"] }', 4, "no such entry"),
        ("plant", ROW + 'remove = "yes"', 4, "true or false"),
        ("plant", ROW + "price = { remove = true }", 4, "price is missing"),
        ("plant", ROW + ROW, 5, "also rose"),
        ("plant", ROW.replace("rose", "roze") + "price = 3", 3, 'did you mean "rose"'),
        ("plant", ROW.replace("rose", "roze") + "remove = true", 3, 'did you mean "rose"'),
        ("plant", "\n[[rows]]\nprice = 3", 2, "plant_id is missing"),
        ("plant", "\nprice = 3", 2, "outside any row"),
        ("plant", '\n[rows]\nplant_id = "rose"', 2, "double brackets"),
        ("plant", '\norder = ["roze"]', 2, 'did you mean "rose"'),
        ("plant", "\nschema_version = 9", 2, "newer"),
        ("plant", ROW + "remove = true", 4, 'has no row "rose"'),
        ("plant", ROW + "tags = []\nprice = 60\nsoils = { sand = 1 }", 5, "a plant costs more"),
        ("purse", "coins = 1\nmost = 2", 2, "a plant costs more"),
        ("plants", ROW, None, "did you mean plant.toml"),
        ("tables/plant", ROW, None, "move this file"),
        ("plant.toml", ROW, None, "did you mean plant.toml"),
        ("text/zh", '[menu]\nseed = "{seed.__class__}"', 2, "use only {seed}"),
        ("text/zh", '[menu]\nseed = "{seed:99999999999}"', 2, "use only {seed}"),
        ("text/zh", '[menu]\nback = "{"', 2, "no partner"),
        ("text/zh", "[menu]\nback = 3", 2, "must be text"),
        ("text/French", "", 1, "fr.toml"),
    ],
)
def test_a_mistake_is_said_once_at_the_mods_own_line(mod, name, text, line, says):
    [found] = faults(mod("a", {name: text}), mod("b", {"purse": {"coins": 3}}))
    assert (place(found), says in found.message) == ((f"a/{name}.toml", line), True), found


def test_the_mod_that_breaks_an_earlier_ones_row_is_blamed(mod):
    a = mod("a", plants(MOSS) | beds(plants=["moss"]))
    b = mod("b", {"plant": ROW.replace("rose", "moss") + "remove = true"})
    [found] = faults(a, b)
    assert (place(found), "bed.toml:" in found.message) == (("b/plant.toml", 4), True)
    [found] = faults(mod("c", plants(MOSS)), b, mod("d", plants({"plant_id": "moss", "price": 2})))
    assert (place(found)[0], "is removed at b" in found.message) == ("d/plant.toml", True)


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"version": 1.0}, "in quotes"),
        ({"version": "one"}, '"1.0.0"'),
        ({"needs": "b"}, "brackets"),
        ({"needs": ["b>>1"]}, "other-mod>=1.2"),
        ({"mod": "x"}, 'no field "mod"'),
        ({"starts": "2027-01-09"}, "time zone"),
        ({"starts": "2027-01-09T00:00Z", "ends": "2027-01-09T08:00+08:00"}, "never be in force"),
        ({"schema_version": 2}, "newer"),
    ],
)
def test_a_mistake_in_the_manifest_is_named(mod, fields, says):
    [found] = faults(mod("a", **fields))
    assert (place(found)[0], says in found.message) == ("a/mod.toml", True), found


NAMES = st.sampled_from(["rose", "fern", "Rose", "add", "remove", "replace"])
SMALL = st.integers(1, 3)
BLOOMS = st.fixed_dictionaries({"petals": SMALL}, optional={"days": SMALL})
PLANTS = st.fixed_dictionaries(
    {"plant_id": NAMES, "display_name": NAMES, "price": SMALL},
    optional={
        "bloom": BLOOMS,
        "soils": st.dictionaries(NAMES, SMALL),
        "tags": st.lists(NAMES, max_size=4),
    },
)


@st.composite
def gardens(draw):
    rows = draw(st.lists(PLANTS, min_size=1, unique_by=lambda row: row["plant_id"]))
    known = st.lists(st.sampled_from([row["plant_id"] for row in rows]), min_size=1, max_size=3)
    bed_rows = [
        FIRST_BED
        | {"node_depth": depth, "plants": draw(known), "blooms": draw(st.lists(BLOOMS, max_size=2))}
        for depth in draw(st.permutations([0, *draw(st.sets(SMALL))]))
    ]
    return garden(plants(*rows) | {"bed": {"rows": bed_rows}, "purse": {"coins": draw(SMALL)}})


@given(gardens(), gardens())
def test_the_difference_of_any_two_sets_of_tables_turns_one_into_the_other(tmp_path_factory, a, b):
    write_difference(a, b, folder := tmp_path_factory.mktemp("mod"))
    assert repr(apply_mods(a, [read_mod(Garden, folder)]).config.to_data()) == repr(b.to_data())
