"""The shipped tables, and the ranges that each field of Sweep's must keep."""

import pytest

from config.engine.player.words import words
from config.schemas import Config
from tests.folders import change, diagnostics, shipped

CONFIG = Config.load()

RANGES = {
    "hero": {"max_hp": (1, 999), "atk": (1, 999)},
    "action_economy": {"ap_per_round": (1, 32)},
    "variation": {"unlock_level": (1, 999)},
    "status_effect": {"duration_settlements": (1, 99), "max_stack": (1, 16)},
    "board_gen": {
        "board_width": (8, 64),
        "board_height": (8, 64),
        "mine_density": (1e-9, 0.5),
        "inferability_target": (0.85, 1.0),
        "min_safe_count": (1, 999),
        "max_gen_attempts": (1, 32),
        "fog_region_count": (0, 32),
        "fog_target_ratio": (0.0, 1 - 1e-9),
    },
    "enemy": {
        "unit_count": (1, 3),
        "unit_count_max": (1, 3),
        "hp": (1, 999),
        "atk": (0, 999),
        "heavy_multiplier": (1, 16),
        "advantage_per_round_cap": (0, 16),
    },
    "difficulty": {"hp_multiplier": (0.1, 10.0), "boss_atk_multiplier": (0.1, 10.0)},
    "reward": {"power": (0, 999), "weight": (0, 999), "tier": (1, 8)},
    "reward_config": {
        "t_fog_min": (1, 8),
        "k_dmg": (0, 999),
        "n_draft": (1, 999),
        "p_min": (1, 999),
        "active_p0": (0.0, 1.0),
        "active_decay": (1e-9, 1.0),
    },
    "settlement": {"equivalence_ref_damage": (1, 999), "damage_a_cap": (0, 10**9)},
}


def test_every_table_loads_without_a_warning_and_the_folder_holds_nothing_else():
    assert diagnostics(Config.shipped()) == ()
    assert {path.name for path in Config.shipped().iterdir()} == {
        f"{n}.toml" for n in Config.schemas()
    }


@pytest.mark.parametrize("name", Config.schemas())
def test_every_table_is_versioned_commented_and_described(name):
    assert shipped(name)["schema_version"] == Config.versions().latest
    assert "\n# " in (Config.shipped() / f"{name}.toml").read_text(encoding="utf-8")
    assert all(field.description for field in Config.schemas()[name].model_fields.values())


def test_progress_tables_are_keyed_by_place_and_difficulty_has_ranks():
    place = ("level_index", "node_depth")
    assert (
        Config.schemas()["board_gen"].key_fields
        == Config.schemas()["difficulty"].key_fields
        == place
    )
    assert Config.schemas()["enemy"].key_fields == (*place, "enemy_id")
    assert {"elite", "boss"} <= {
        name.split("_")[0] for name in Config.schemas()["difficulty"].model_fields
    }


@pytest.mark.parametrize(
    ("table", "field", "low", "high"),
    [(table, field, *ends) for table in RANGES for field, ends in RANGES[table].items()],
)
def test_a_range_takes_its_ends_and_nothing_beyond(folder, table, field, low, high):
    def refused(value):
        change(folder, table, **{field: value})
        return any(
            (each.category, each.severity, each.field) == ("out_of_range", "error", field)
            for each in diagnostics(folder)
        )

    step = 1 if isinstance(low, int) else 1e-9
    beyond = [round(low - step, 12), round(high + step, 12)]
    assert [refused(value) for value in (low, high, *beyond)] == [False, False, True, True]


def test_the_rows_that_the_rules_rely_on_are_there():
    assert list(dict(CONFIG.action_economy).values()) == [8, 1, 1, 1, 2, 8, 0, 0]
    assert CONFIG.hero.atk == 6
    fog = CONFIG.variation["fog"]
    assert (fog.variant_id, fog.unlock_level, fog.counter_item_ids) == ("fog", 2, ("probe_dust",))
    statuses = CONFIG.status_effect
    assert set(statuses) == {"attack_up", "defense_up", "ambush", "weaken"}
    assert (statuses["weaken"].magnitude, statuses["defense_up"].magnitude) == (-65, -30)
    armour = {row.enemy_id: row.armor_type for row in CONFIG.enemy.values()}
    assert armour.items() >= {"goblin": "none", "bugbear": "a", "ogre_chief": "b"}.items()
    assert (CONFIG.enemy[1, 0].hp, CONFIG.enemy[1, 0].atk) == (18, 4)
    pools = {row.reward_id: row.pool_tag for row in CONFIG.reward.values()}
    assert (
        pools.items()
        >= {
            **dict.fromkeys(["defense_up_basic", "attack_up_basic"], "safe_cell"),
            **dict.fromkeys(["spark_aoe", "heal_minor"], "safe_cell"),
            **dict.fromkeys(["knife_t1", "knife_adv", "heal_pack"], "active_inject"),
            "clear_blast": "clear_default",
        }.items()
    )


def test_fields_that_are_left_out_take_their_defaults(folder):
    (folder / "reward_config.toml").write_text("schema_version = 1\nt_fog_min = 2")
    (folder / "settlement.toml").write_text("schema_version = 1\np_perfect = 200")
    change(folder, "enemy", armor_type=None, unit_count_max=None, advantage_per_round_cap=None)
    config = Config.load(folder)
    as_shipped = config.settlement.changed(config, abilities=CONFIG.settlement.abilities)
    assert (config.reward_config, as_shipped) == (CONFIG.reward_config, CONFIG.settlement)
    assert config.settlement.abilities == ("ambush",)
    supply, settlement, goblin = config.reward_config, config.settlement, config.enemy[1, 0]
    assert (supply.k_dmg, supply.n_draft, supply.p_min) == (0, 32, 8)
    assert (supply.active_p0, supply.active_decay) == (0.4, 0.5)
    assert (settlement.equivalence_ref_damage, settlement.damage_a_cap) == (12, 8)
    assert (goblin.armor_type, goblin.advantage_per_round_cap) == ("none", 4)


def test_every_source_of_damage_has_a_text():
    assert all(words(key) for _, key in CONFIG.settlement.source_label_map)


def test_tables_survive_the_trip_through_a_save():
    assert Config.from_data(CONFIG.to_data()) == CONFIG
