"""Rules across fields, rows and tables. Each mistake gives exactly one diagnostic."""

import pytest

from config.schemas import Config
from config.schemas.sweep.reward import RewardKind
from tests.folders import categories, change, diagnostics, edit, editing

pytestmark = pytest.mark.usefixtures("fixed_rows")

KNIFE, KEEN_KNIFE, HEAL_PACK, BLAST = 4, 5, 6, 7
FOGGY_BOARD, AMBUSH, LAVA, GLOBAL = 2, 2, 1, 3

MISTAKES = [
    ("action_economy", 0, {"dig_ap_cost": 9}, "cross_field"),
    ("action_economy", 0, {"flag_pull_ap_cost": 9}, "cross_field"),
    ("action_economy", 0, {"move_ap_cost": 1}, "out_of_range"),
    ("action_economy", 0, {"chain_ap_cost": 1}, "out_of_range"),
    ("variation", 0, {"cell_constraint": "any"}, "variation_mask_constraint"),
    ("variation", 0, {"counter_item_ids": ["torch"]}, "dangling_reference"),
    ("variation", 0, {"burn": 2}, "cross_field"),
    ("variation", LAVA, {"counts": ["sides"]}, "cross_field"),
    ("variation", GLOBAL, {"counts": None}, "cross_field"),
    ("variation", GLOBAL, {"counts": ["corners"]}, "cross_field"),
    ("variation", GLOBAL, {"counts": ["sides", "knight"]}, "cross_field"),
    ("aux_item", 0, {"target": "board"}, "target_violation"),
    ("aux_item", 0, {"target": "ice_cell"}, "target_violation"),
    ("reward", BLAST, {"pool_tag": "clear_defualt"}, "out_of_range"),
    ("board_gen", 0, {"ice_region_count": 1}, "cross_field"),
    ("board_gen", 0, {"elite_mine_density": 0.006}, "cross_field"),
    ("board_gen", 0, {"min_safe_count": 62, "boss_board_width": 8}, "min_safe_feasible"),
    ("status_effect", 0, {"magnitude": 0}, "cross_field"),
    ("status_effect", 0, {"magnitude": -101}, "cross_field"),
    ("status_effect", AMBUSH, {"magnitude": 0}, "cross_field"),
    ("board_gen", 0, {"mine_density": 0.006}, "cross_field"),  # 72 cells make 0.43 mines
    ("board_gen", 0, {"min_safe_count": 63}, "min_safe_feasible"),  # 81 - 9 - 10 mines is 62
    ("board_gen", FOGGY_BOARD, {"fog_target_ratio": 0.26}, "fog_domain_ok"),
    ("board_gen", FOGGY_BOARD, {"mine_density": 0.01, "fog_target_ratio": 0.09}, "fog_domain_ok"),
    ("board_gen", FOGGY_BOARD, {"fog_region_count": 0}, "fog_domain_ok"),
    ("board_gen", FOGGY_BOARD, {"fog_target_ratio": 0}, "fog_domain_ok"),
    (
        "board_gen",
        0,
        {"board_width": 64, "board_height": 64, "max_gen_attempts": 5},
        "cost_feasible",
    ),
    ("board_gen", 0, {"solver_rules": "single"}, "out_of_range"),
    ("board_gen", 0, {"board_biome": []}, "out_of_range"),
    ("board_gen", 0, {"node_depth": 1}, "missing_anchor"),
    ("board_gen", 1, {"node_depth": 0}, "duplicate_key"),
    ("board_gen", 0, {"node_depth": 3}, "duplicate_key"),
    ("enemy", 1, {"node_depth": 0}, "duplicate_key"),  # two kinds in one place
    ("enemy", 0, {"unit_count": 3}, "cross_field"),
    ("enemy", 0, {"pattern": []}, "out_of_range"),
    ("enemy", 0, {"pattern": ["attack"] * 9}, "out_of_range"),
    ("difficulty", 4, {"level_index": 4}, "empty_table"),  # level 3 has no rows
    ("reward", 0, {"effect_id": None}, "cross_field"),
    ("reward", 0, {"effect_id": "haste"}, "dangling_reference"),
    ("reward", KNIFE, {"effect_id": "weaken"}, "cross_field"),
    ("reward", HEAL_PACK, {"power": 0}, "cross_field"),
    ("reward", BLAST, {"power": 0}, "cross_field"),
    ("reward", BLAST, {"weight": 0}, "weight_sum"),
    ("reward", BLAST, {"tier": 1}, "weight_sum"),  # nothing is left for fog
    ("reward", BLAST, {"weight": -1}, "out_of_range"),
    ("reward", KNIFE, {"use_timing": "any_time"}, "out_of_range"),
    ("reward_config", 0, {"p_min": 15}, "floor_supply_missing"),
    ("settlement", 0, {"p_perfect": 150}, "pperfect_oob"),
    (
        "settlement",
        0,
        {"segment_order": ["hero", "verdict", "enemy", "upkeep"]},
        "segorder_violation",
    ),
    ("settlement", 0, {"pool_clamp_lo": -90}, "out_of_range"),
    ("settlement", 0, {"pool_clamp_hi": 200}, "out_of_range"),
    ("settlement", 0, {"round_direction": "ceil"}, "out_of_range"),
    ("settlement", 0, {"source_label_map": {"trap": "source.trap"}}, "unknown_field"),
    ("defense_enemy", 0, {"abilities": ["monolith_phase_1"]}, "cross_field"),
    ("defense_map", 0, {"layout": ["S#.#B"]}, "cross_field"),
    ("defense_map", 0, {"layout": []}, "missing_field"),
    ("defense_map", 0, {"generate": {"road_cells": 40}}, "cross_field"),
    ("defense_map", 0, {"layout": [], "generate": {"road_cells": 70}}, "cross_field"),
]

JUST_ALLOWED = [
    ("action_economy", 0, {"dig_ap_cost": 8}),
    ("status_effect", 0, {"magnitude": -100}),
    ("board_gen", 0, {"mine_density": 0.007}),
    ("board_gen", 0, {"min_safe_count": 62}),
    ("board_gen", FOGGY_BOARD, {"fog_target_ratio": 0.25}),
    ("board_gen", FOGGY_BOARD, {"mine_density": 0.01, "fog_target_ratio": 0.08}),
    ("board_gen", 0, {"board_width": 64, "board_height": 64, "max_gen_attempts": 4}),
    ("enemy", 0, {"atk": 0, "advantage_per_round_cap": 0, "pattern": ["charge"] * 8}),
    ("reward", KNIFE, {"weight": 0, "effect_id": ""}),
    ("reward_config", 0, {"p_min": 14}),
    ("settlement", 0, {"p_perfect": 100, "damage_a_cap": 0}),
]


@pytest.mark.parametrize(("table", "row", "fields", "category"), MISTAKES)
def test_a_broken_rule_is_reported_once(folder, table, row, fields, category):
    change(folder, table, row, **fields)
    [found] = diagnostics(folder)
    assert (found.severity, found.category, bool(found.way_out)) == ("error", category, True)


@pytest.mark.parametrize(("table", "row", "fields"), JUST_ALLOWED)
def test_a_value_at_the_edge_of_a_rule_passes(folder, table, row, fields):
    change(folder, table, row, **fields)
    assert diagnostics(folder) == ()


@pytest.mark.parametrize(
    ("kinds", "category"),
    [(RewardKind, "weight_sum"), (["damage_item"], "no_damage_row"), (["buff"], "cross_field")],
)
def test_weights_must_leave_something_to_find(folder, kinds, category):
    for place, row in enumerate(Config.load().reward.values()):
        if row.category in kinds:
            change(folder, "reward", place, weight=0)
    assert categories(folder) == [category]


@pytest.mark.parametrize(
    ("old", "new", "category"),
    [
        ("weaken =", "weeken =", "poolmap_dangling"),
        ("weaken =", 'haste = "hero_offense"\nweaken =', "poolmap_dangling"),
        ('weaken = "enemy_output"', 'weaken = "hero_offense"', "out_of_range"),
        ("dmg_b = { none = 100,", "dmg_b = {", "missing_field"),
    ],
)
def test_settlement_keeps_its_structure(folder, old, new, category):
    line = edit(folder, "settlement", old, new)
    assert [(each.line, each.category) for each in diagnostics(folder)] == [(line, category)]


def test_a_new_status_warns_until_it_has_a_pool(folder):
    with editing(folder, "status_effect") as data:
        data["rows"].append(data["rows"][0] | {"effect_id": "rage"})
    assert [each.severity for each in diagnostics(folder)] == ["warning"]
    edit(folder, "settlement", "weaken =", 'rage = "hero_offense"\nweaken =')
    assert diagnostics(folder) == ()


def test_a_product_of_multipliers_is_clamped_with_a_warning(folder):
    change(folder, "difficulty", hp_multiplier=4, boss_hp_multiplier=3, elite_hp_multiplier=2)
    assert [(each.severity, each.field) for each in diagnostics(folder)] == [
        ("warning", "boss_hp_multiplier")
    ]
    row = Config.load(folder).difficulty[1, 0]
    assert [row.scale("hp", rank) for rank in (None, "elite", "boss")] == [4, 8, 10]


@pytest.mark.parametrize(
    "text", ["", "# soon", "schema_version = 1", "schema_version = 1\nrows = []"]
)
def test_an_empty_table_is_one_error_though_others_refer_to_it(folder, text):
    (folder / "status_effect.toml").write_text(text)
    assert categories(folder) == ["empty_table"]
