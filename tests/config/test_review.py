"""`config check` finds content that is unwinnable, unreachable or ignored."""

import json
import re

import pytest

from config.api import Category, ConfigError, Finding, unused_rows
from config.engine.remote.keys import create_key
from config.schemas import Config
from ecs.product import Product
from headless.engine.commands.dispatch import run_command
from headless.engine.finding import find_product
from systems.defense.map.layouts import maps_of
from systems.product import PRODUCT
from systems.review import review
from tests.folders import change, edit
from tests.processes import PROJECT

SHIPPED = Config.load()


def setting(table, key, /, **fields):
    def spoil(data):
        row_of(data, table, key).update(fields)

    return spoil


def adding(table, like, /, **fields):
    return lambda data: data[table]["rows"].append(row_of(data, table, like) | fields)


def writing(table, **row):
    return lambda data: data[table]["rows"].append(row)


def charm(**ability):
    action = {"action": "pay", "coins": 1}
    return [
        writing("dice_ability", ability_id="a", when={"event": "throw"}, do=[action], **ability),
        writing("dice_charm", charm_id="c", display_name="C", abilities=["a"]),
    ]


def row_of(data, table, key):
    return data[table]["rows"][list(getattr(SHIPPED, table)).index(key)]


def found_after(*spoils):
    data = SHIPPED.to_data()
    for spoil in spoils:
        spoil(data)
    return list(review(Config.from_data(data)))


def told(finding):
    path = ".".join(map(str, finding.path))
    return f"{finding.category} {finding.table}.{finding.row.address}.{path}: {finding.message}"


def without_camps(data):
    mode = row_of(data, "modes", "expedition")
    mode["nodes"] = ["event" if kind == "camp" else kind for kind in mode["nodes"]]


def only_popups(data):
    for rule in data["dice_rule"]["rows"]:
        rule["actions"] = [{"type": "show_popup", "text": "Nothing"}]


NEVER = [{"type": "number_sum_range", "least": 99}]
NO_WITCHS_FOG = setting("sweep_ability", "lay_fog", do=[{"action": "heal", "amount": 1}])
CASES = {
    # Defense
    "unwinnable defense_map.ring.layout: this map has nowhere to build": [
        setting("defense_map", "ring", layout=["S###B"])
    ],
    "unwinnable defense_map.ring.layout: the mode defense has no blocking": [
        setting("defense_map", "ring", layout=["S___B", "_____"])
    ],
    r"unwinnable defense_battle.\(2,3\).starting_energy: this is less than any tower costs": [
        setting("defense_battle", (2, 3), starting_energy=1)
    ],
    r"unwinnable defense_battle.\(1,0\).starting_energy: .* the mode defense starts with": [
        setting("modes", "defense", towers=["mortar"], spares=[]),
        setting("defense_battle", (1, 0), starting_energy=60),
    ],
    "ignored defense_enemy.monolith.base_damage: a boss that arrives destroys the base": [
        setting("defense_enemy", "monolith", base_damage=5)
    ],
    "unused defense_enemy.ghost": [adding("defense_enemy", "spark", enemy_id="ghost")],
    "ignored defense_map.downs.generate: .* do not have all .* preview map --map downs ": [
        setting("defense_map", "downs", generate={"road_cells": 12, "best_view": 30})
    ],
    "ignored defense_map.downs.generate.peak": [
        setting("defense_map", "downs", generate={"road_cells": 48, "peak": 3})
    ],
    'unused defense_formation.odd.ranks.0.role: .*did you mean "swarm"': [
        adding(
            "defense_formation",
            "column",
            formation_id="odd",
            ranks=[{"role": "swam", "seconds": 1}],
        )
    ],
    "unused defense_map.moor": [adding("defense_map", "citadel", map_id="moor")],
    r"unused defense_battle.\(1,50\)": [adding("defense_battle", (1, 0), node_depth=50)],
    r"ignored defense_battle.\(2,0\).maps": [setting("defense_battle", (2, 0), maps=["ring"])],
    "unreachable defense_enemy.cinder.stands_in: ash also stands in for drone": [
        adding("defense_enemy", "cinder", enemy_id="ash")
    ],
    "ignored theme.mountain.theme_id: no map": [
        setting("defense_map", name, theme=None) for name in ("pass", "terraces", "ridge", "saddle")
    ],
    "ignored modes.expedition.levels: defense_battle.toml has no rows for level 4": [
        setting("modes", "expedition", levels=4)
    ],
    "unused ability.idle": [adding("ability", "flies", ability_id="idle")],
    "unused status.dazed": [adding("status", "slow", status_id="dazed")],
    # Sweep
    'unreachable variation.fog.biome_tag.0: .*did you mean "meadow"': [
        setting("variation", "fog", biome_tag=["medow"])
    ],
    "unreachable variation.fog.biome_tag: no board of these biomes has fog": [
        NO_WITCHS_FOG,
        setting("variation", "fog", biome_tag=["meadow"]),
    ],
    "unreachable variation.fog.unlock_level: .* after level 3": [
        NO_WITCHS_FOG,
        setting("variation", "fog", unlock_level=50),
    ],
    r"ignored board_gen.\(2,.\).fog_region_count": [setting("variation", "fog", unlock_level=3)],
    "unreachable variation.knight.biome_tag: no board of these biomes is on level 3": [
        setting("bestiary", "black_rider", board_variations=[]),
        setting("variation", "knight", biome_tag=["meadow"]),
    ],
    "unused biome.desert": [adding("biome", "meadow", biome_id="desert")],
    r"unused enemy.\(1,50\)": [adding("enemy", (1, 0), node_depth=50)],
    r"unused board_gen.\(4,0\)": [adding("board_gen", (1, 0), level_index=4)],
    r"unused difficulty.\(1,50\)": [adding("difficulty", (1, 0), node_depth=50)],
    r"unused delve.\(1,9\)": [adding("delve", (1, 0), node_depth=9)],
    "ignored modes.sweep.levels: enemy.toml has no rows for level 4": [
        setting("modes", "sweep", levels=4)
    ],
    "unused aux_item.lamp": [adding("aux_item", "probe_dust", item_id="lamp")],
    "unused sweep_ability.idle": [adding("sweep_ability", "ambush", ability_id="idle")],
    "unused status_effect.idle": [
        adding("status_effect", "attack_up", effect_id="idle"),
    ],
    # Dice
    "unused dice_ability.a": charm()[:1],
    "unused dice_charm.c": charm(),
    "unreachable dice_ability.a.only_if": [
        *charm(only_if=[{"sum_at_least": 99}]),
        setting("dice_game", "duo", charms=["c"]),
    ],
    "unreachable lucky_result.rocket.min_level: .* past level 5": [
        setting("lucky_result", "rocket", min_level=50)
    ],
    "unreachable lucky_result.rocket.sources": [
        setting("lucky_result", "rocket", sources=["meter"], is_default=False),
        *(setting("dice_game", game, meter_throws=0) for game in SHIPPED.dice_game),
    ],
    "unreachable lucky_result.bomb.weight": [
        adding(
            "lucky_weight", "grand_finale", weight_id="w", results=["bomb"], percent=0, min_level=1
        )
    ],
    "unreachable lucky_weight.grand_finale.min_level": [
        setting("lucky_weight", "grand_finale", min_level=6)
    ],
    "unreachable dice_rule.late.priority: .* goes to pair": [
        adding("dice_rule", "pair", rule_id="late", dice_sets=["normal_main"])
    ],
    "unreachable dice_rule.huge.match: .* no throw matches": [
        adding("dice_rule", "pair", rule_id="huge", match=NEVER)
    ],
    "ignored dice_set.normal_main.faces: 22% of throws match no rule.* anchor": [
        setting("dice_set", "normal_main", faces=[1, 2, 3, 4, 5, "clover", "anchor"])
    ],
    "unwinnable dice_game.duo": [only_popups, setting("dice_game", "duo", meter_throws=0)],
    "unused dice_game.solo": [adding("dice_game", "duo", game_id="solo")],
    "unused dice_set.spare": [adding("dice_set", "normal_main", set_id="spare")],
    "unused dice_building.inn": [adding("dice_building", "tavern", building_id="inn")],
    "unused lucky_mode.gift": [
        adding("lucky_mode", next(iter(SHIPPED.lucky_mode)), mode_key="gift", target_key="gift")
    ],
    "ignored modes.sweep.dice_game": [setting("modes", "sweep", dice_game="duo")],
    # The run
    "unused run_ability.a": [
        writing(
            "run_ability",
            ability_id="a",
            when={"event": "node_entered"},
            do=[{"action": "give_gold", "amount": 1}],
        )
    ],
    'unused relic.odd.pool: no mode has the pool "defence"; did you mean "defense"': [
        writing("relic", relic_id="odd", display_name="Odd", pool="defence"),
        writing("kit", kit_id="giver", display_name="Giver", relics=["odd"]),
    ],
    "ignored modes.dice.towers": [setting("modes", "dice", towers=["sentry"])],
    "unused theme.mountain": [setting("modes", "expedition", themes=["plains", "volcano"])],
    "unused defense_tower.spare": [adding("defense_tower", "sentry", tower_id="spare")],
    r"unused loot.\(1,50\)": [adding("loot", (1, 0), node_depth=50)],
    "unused event.*no mode has .*a camp": [without_camps],
    "unused tag.venom.needs": [setting("modes", "expedition", features=["blocking", "delving"])],
    "unreachable tag.inferno.least_quality": [
        setting("tag", "inferno", least_quality=5),
        setting("rarity_tag_budget", 5, fewest=0, most=0),
    ],
}


@pytest.mark.parametrize("expected", CASES)
def test_it_is_found(expected):
    lines = list(map(told, found_after(*CASES[expected])))
    assert any(re.match(expected, line) for line in lines), lines


def test_an_enemy_that_is_only_summoned_is_in_a_battle():
    def summon_ghosts(data):
        row_of(data, "ability", "cluster_splits")["do"][0]["enemy"] = "ghost"

    found = found_after(adding("defense_enemy", "drone", enemy_id="ghost"), summon_ghosts)
    assert "ghost" not in [each.row.key for each in found]


def test_a_battle_with_no_maps_and_no_land_is_fought_on_any():
    assert maps_of(SHIPPED, SHIPPED.defense_battle[2, 0], None) == tuple(SHIPPED.defense_map)


def test_what_is_turned_off_on_purpose_or_belongs_to_no_played_game_is_left_in_peace():
    def only_dice(data):
        data["modes"]["rows"] = [row_of(data, "modes", "dice")]

    assert found_after(setting("lucky_result", "bomb", enabled=False, min_level=50)) == []
    assert {each.table for each in found_after(only_dice)} == {
        "dice_game",
        "kit",
        "ladder",
        "relic",
    }


@pytest.fixture
def check(capsys):
    def run(*words, game=PRODUCT):
        status = run_command(game, ["config", "check", *map(str, words), "--json"])
        return status, json.loads(capsys.readouterr().out)["diagnostics"]

    return run


def test_the_shipped_tables_give_no_error_and_no_warning(check):
    assert check() == (0, [])


def test_an_error_fails_the_check_at_its_line_and_the_tables_still_load(check, folder):
    line = edit(folder, "variation", "biome_tag = [", 'biome_tag = ["medow"]  # not [')
    status, [found] = check(folder)
    place = found["file"], found["line"], found["row"], found["value"], found["severity"]
    assert (status, place) == (1, ("variation.toml", line, "fog", '"medow"', "error"))
    assert Config.from_data(Config.load(folder).to_data()).variation["fog"].biome_tag == ("medow",)


def test_a_relic_in_a_misspelt_pool_is_told_the_right_one(check):
    relic = next(key for key, row in SHIPPED.relic.items() if row.pool == "sweep")
    _, [found] = check("--set", f"relic.{relic}.pool=swep")
    assert 'did you mean "sweep"?' in found["message"]


def test_a_warning_passes(check, folder):
    change(folder, "modes", 1, levels=4)
    status, [found] = check(folder)
    assert (status, found["severity"], found["category"]) == (0, "warning", "ignored")


def test_a_finding_points_into_the_setting_or_the_mod_that_wrote_its_value(check, tmp_path):
    _, [found] = check("--set", "lucky_result.bomb.min_level=50")
    assert (found["file"], found["row"]) == ("--set", "bomb")
    (tmp_path / "mod.toml").write_text('mod_id = "m"\ndisplay_name = "M"\nversion = "1.0.0"')
    (tmp_path / "lucky_result.toml").write_text('[[rows]]\nresult_key = "bomb"\nmin_level = 50')
    _, [found] = check("--mod", tmp_path)
    assert (found["file"], found["line"]) == (str(tmp_path / "lucky_result.toml"), 3)


@pytest.mark.parametrize("verb", ["pack", "publish"])
def test_a_mod_that_fails_it_is_not_handed_out(verb, tmp_path):
    (mod := tmp_path / "m").mkdir()
    (mod / "mod.toml").write_text('mod_id = "m"\ndisplay_name = "M"\nversion = "1.0.0"')
    (mod / "lucky_result.toml").write_text('[[rows]]\nresult_key = "bomb"\nmin_level = 50')
    create_key(key := tmp_path / "key")
    out = tmp_path / "out.zip"
    flags = ["--out", out] if verb == "pack" else ["--key", key, "--to", out]
    with pytest.raises(ConfigError, match="unreachable"):
        run_command(PRODUCT, ["mod", verb, *map(str, [mod, *flags])])
    assert not out.exists()


def test_an_outside_game_may_have_a_review(check):
    def its_review(config):
        yield from unused_rows(config, "enemy", (), "nobody meets it; add it to a wave")
        yield Finding(Category.UNWINNABLE, "ship", config.ship, ("speed",), "too slow; raise it")

    starter = find_product(str(PROJECT / "headless/new_game"))
    assert check(game=starter) == (0, [])
    game = Product(**vars(starter)["given"] | {"name": "starter", "review": its_review})
    status, found = check(game=game)
    assert (status, found[0]["category"], found[-1]["field"]) == (1, "unused", "speed")
    assert all(each["line"] > 1 for each in found)
