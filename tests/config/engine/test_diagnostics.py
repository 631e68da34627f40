"""What a designer is told, and where."""

import re

import pytest

from config.engine.tools.printing import print_diagnostics
from tests.folders import categories, change, diagnostics, edit, editing

pytestmark = pytest.mark.usefixtures("fixed_rows")

TEN_MISTAKES = [
    ("board_gen", "board_width = 9", "board_widht = 9", "unknown_field"),
    ("board_gen", "min_safe_count = 16", "min_safe_count = 16.5", "wrong_type"),
    ("board_gen", "fog_target_ratio = 0.08", "fog_target_ratio = 0.3", "fog_domain_ok"),
    ("defense_rules", "refund_percent = 70", "refund_percent = 70%", "syntax"),
    ("enemy", "unit_count_max = 2", "unit_count_max = nan", "out_of_range"),
    ("enemy", "node_depth = 5", "node_depth = 2", "duplicate_key"),
    ("hero", "max_hp = 60", 'max_hp = "60"', "wrong_type"),
    ("hero", "atk = 6", "atk = 0", "out_of_range"),
    ("reward", 'effect_id = "attack_up"', 'effect_id = "atack_up"', "dangling_reference"),
    ("reward", "weight = 1\n", "weight = 0\n", "weight_sum"),
]


def test_ten_mistakes_in_five_files_are_those_ten(folder):
    expected = [
        (f"{table}.toml", edit(folder, table, old, new), category)
        for table, old, new, category in TEN_MISTAKES
    ]
    assert [(each.file, each.line, each.category) for each in diagnostics(folder)] == expected


def test_an_error_reads_like_a_compilers(folder, capsys):
    edit(folder, "board_gen", "mine_density = 0.15", "mine_density = 15  # harder")
    print_diagnostics(diagnostics(folder))
    assert capsys.readouterr().err == (
        "error[out_of_range]: mine_density must be a number above 0, up to 0.5, not 15\n"
        f"   --> {folder / 'board_gen.toml'}:33:16, row (1,3)\n"
        " 33 | mine_density = 15  # harder\n"
        "    |                ^^\n"
        "    = note: The share of mines outside the 3×3 start.\n"
        "    = help: it is a share, so for 15% write 0.15\n\n"
    )


def test_the_mark_allows_for_wide_characters_and_tabs(folder, capsys):
    (folder / "aux_item.toml").write_text(
        'schema_version = 1\nrows = [\n\t{ display_name = "探针", radius = 9, '
        'item_id = "probe_dust", '
        'effect_kind = "reveal_numbers", target = "fog_cell", count_per_level = 1 }]',
        encoding="utf-8",
    )
    print_diagnostics(diagnostics(folder))
    line, mark = capsys.readouterr().err.splitlines()[2:4]
    assert mark.index("^") == line.index("9") + len("探针")


def test_markup_and_control_codes_stay_text(folder, capsys):
    edit(folder, "hero", "atk = 6", 'atk = "[/red]; \\u001b[2J \u202e\x9b"')
    print_diagnostics(diagnostics(folder))
    printed = capsys.readouterr().err
    assert 'not "[/red]; \\u001b[2J \\u202e\\x9b"\n' in printed
    assert not set(printed) & set("\x1b\u202e\x9b")


@pytest.mark.parametrize(
    ("table", "fields", "advice"),
    [
        ("hero", {"atk": None, "akt": 6}, 'did you mean "atk"?'),
        ("hero", {"max_hp": None, "hp": 6}, 'did you mean "max_hp"?'),
        ("defense_rules", {"refund_percent": 0.7}, "if that is 70%, write 70"),
        ("status_effect", {"magnitude": -0.65}, "if that is -65%, write -65"),
        ("defense_enemy", {"resist": {"ice": -50}}, "it is a share, so for -50% write -0.5"),
        ("hero", {"mana": 6}, "use one of max_hp, atk"),
        ("hero", {"atk": None}, "add it, as a whole number from 1 to 999 hp"),
        ("hero", {"atk": 6.5}, "round it to 6 or 7"),
        ("hero", {"atk": 1000}, "lower it to 999 or less"),
        ("hero", {"atk": 10**400}, "lower it to 999 or less"),
        ("hero", {"atk": float("inf")}, "write an ordinary number"),
        ("hero", {"schema_version": None, "shema_version": 1}, "begin the file with"),
        ("enemy", {"pattern": "attack"}, "put its entries in brackets"),
        ("enemy", {"pattern": ["attak"]}, 'did you mean "attack"?'),
        ("defense_tower", {"muzzle": "Prism"}, 'did you mean "prism"?'),
    ],
)
def test_each_mistake_has_its_way_out(folder, table, fields, advice):
    change(folder, table, **fields)
    [found] = diagnostics(folder)
    assert found.way_out.startswith(advice)


def test_a_value_deep_in_a_row_is_found_on_its_own_line(folder):
    old = '    { enemy = "dart", count = 6,'
    line = edit(folder, "defense_battle", old, old.replace("6", "-6"))
    [found] = diagnostics(folder)
    assert (found.line, found.row, found.field, found.value) == (line, "(1,0)", "count", "-6")
    assert found.excerpt.marked == "-6"


def test_a_missing_field_points_at_its_row(folder):
    edit(folder, "aux_item", "radius = 1", "")
    [found] = diagnostics(folder)
    assert "".join(found.excerpt) == "[[rows]]"


@pytest.mark.parametrize(
    ("name", "category", "advice"),
    [
        (None, "missing_file", "config init"),
        ("status_efect.toml", "unknown_file", "did you mean status_effect.toml?"),
        ("status_effect.toml.txt", "missing_file", "rename"),
    ],
)
def test_a_missing_or_misnamed_file_is_one_error(folder, name, category, advice):
    path = folder / "status_effect.toml"
    path.rename(folder / name) if name else path.unlink()
    [found] = diagnostics(folder)
    assert (found.category, advice in found.way_out) == (category, True)
    assert "status_effect.toml" in str(found)


@pytest.mark.parametrize("key", [None, 7, "attack_up"])
def test_a_row_that_loses_its_key_does_not_spoil_those_that_name_it(folder, key):
    change(folder, "status_effect", 1, effect_id=key)
    assert [each.file for each in diagnostics(folder)] == ["status_effect.toml"]


def test_a_copied_row_hides_no_dangling_name(folder):
    with editing(folder, "status_effect") as data:
        data["rows"].append(data["rows"][0])
    change(folder, "reward", effect_id="haste")
    assert categories(folder) == ["dangling_reference", "duplicate_key"]


@pytest.mark.parametrize("heading", ["", "[rows]", "[[row]]"])
def test_a_wrong_heading_is_one_error(folder, heading):
    edit(folder, "aux_item", "[[rows]]", heading)
    [found] = diagnostics(folder)
    assert "rows" in found.way_out


@pytest.mark.parametrize(
    ("table", "old", "new", "advice"),
    [
        (
            "defense_enemy",
            "resist = { ice = -0.5 }",
            "[resist]\nice = -0.5",
            "head it [rows.resist]",
        ),
        ("defense_battle", "[[rows.waves]]", "[[waves]]", "head it [[rows.waves]]"),
        ("defense_battle", "[[rows.waves]]", "[rows.waves]", "write [[rows.waves]]"),
        ("reward", "[[rows]]", "[rows]", "write [[rows]]"),
        ("reward", "[[rows]]", "[[rows]]\n[[rows]]", "fill it in, or delete its [[rows]] line"),
        ("hero", "max_hp", "[hero]\nmax_hp", "delete this heading"),
    ],
)
def test_a_misplaced_heading_is_one_error_on_its_own_line(folder, table, old, new, advice):
    line = edit(folder, table, old, new)
    assert [(each.line, each.way_out) for each in diagnostics(folder)] == [(line, advice)]


def test_a_row_that_many_name_is_missed_once(folder):
    squads = [{"enemy": "dart", "count": 1, "gap_seconds": 1}] * 3
    change(folder, "defense_battle", waves=[{"squads": squads}])
    edit(folder, "defense_enemy", 'enemy_id = "dart"', 'enemy_id = "darter"')
    assert [each.file for each in diagnostics(folder)] == [
        "ability.toml",
        "defense_battle.toml",
        "defense_enemy.toml",
    ]
    stand_in = 'stands_in = { theme = "mountain", enemy = "dart'
    edit(folder, "defense_enemy", stand_in, f"{stand_in}er")
    summon = 'do = [{ action = "summon", enemy = "dart'
    edit(folder, "ability", summon, f"{summon}er")
    [found] = diagnostics(folder)
    assert re.search(r"names \d+ times", found.message)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (
            [("defense_battle", 0, {"maps": ["rnig", "confluence "]})],
            {"dangling_reference", "out_of_range"},
        ),
        (
            [("difficulty", 0, {"node_depth": 1}), ("difficulty", 3, {"node_depth": "3"})],
            {"missing_anchor", "wrong_type"},
        ),
        (
            [("difficulty", 0, {"node_depth": 1}), ("difficulty", 4, {"level_index": 5})],
            {"missing_anchor", "empty_table"},
        ),
        (
            [
                ("defense_muzzle", 3, {"muzzle_id": None, "muzle_id": "mister"}),
                ("defense_tower", 0, {"muzzle": "cannon"}),
            ],
            {"unknown_field", "dangling_reference"},
        ),
    ],
)
def test_one_mistake_does_not_hide_its_neighbour(folder, changes, expected):
    for table, row, fields in changes:
        change(folder, table, row, **fields)
    assert sorted(categories(folder)) == sorted(expected)


@pytest.mark.parametrize(("row", "level"), [(2, 9), (3, 20), (2, "2")])
def test_a_mistyped_level_is_one_error(folder, row, level):
    change(folder, "difficulty", row, level_index=level)
    assert len(diagnostics(folder)) == 1
