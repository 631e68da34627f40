"""Sweep on the shared run."""

import pytest

from components.run.hero import Vitals
from components.run.progress import Chronicle, Run
from config.engine.collector import Collector
from config.engine.loader import build
from config.engine.reading.folder import Sources
from config.schemas import Config
from ecs.game import Outcome
from tests.systems.sweep.den import Den, next_fight, tables

FOG = {"fog_region_count": 1, "fog_target_ratio": 0.1}


@pytest.mark.parametrize(
    ("node", "hp", "atk"), [("delve", 27, 5), ("delve_elite", 54, 15), ("delve_boss", 180, 1)]
)
def test_difficulty_multiplies_and_a_rank_multiplies_again_within_the_clamp(node, hp, atk):
    difficulty = {"hp_multiplier": 1.5, "atk_multiplier": 0.5, "elite_hp_multiplier": 2}
    difficulty |= {"elite_atk_multiplier": 3, "boss_hp_multiplier": 9, "boss_atk_multiplier": 0.1}
    [foe] = Den(nodes=[node], enemy={"hp": 18}, difficulty=difficulty).foes
    assert (foe.hp, foe.atk) == (hp, atk)


def test_the_first_meeting_has_the_fewest_and_later_ones_any_number_in_range():
    config, firsts, seconds = tables(["delve"] * 2, enemy={"unit_count_max": 3}), set(), set()
    for seed in range(20):
        firsts.add(len((den := Den(None, seed, config=config)).foes))
        seconds.add(len(next_fight(den).foes))
    assert (firsts, seconds) == ({1}, {1, 2, 3})


def test_health_and_pack_carry_through_a_level_and_statuses_do_not():
    den = Den(nodes=["delve"] * 2, levels=2, hero={"level_heal_percent": 10}).give("attack_up")
    den.world.single(Vitals).hp, den.pack.items["knife_t1"] = 300, 1
    next_fight(den)
    assert den.taken == 200
    assert den.pack.items == {"knife_t1": 1}
    assert den.pack.banked_points == 8
    assert den.statuses() == []
    next_fight(den)
    assert (den.taken, den.pack.items, den.pack.banked_points) == (150, {}, 0)
    assert (den.world.single(Run).level_index, den.world.single(Run).node_depth) == (2, 0)
    assert next_fight(next_fight(den)).world.single(Run).outcome is Outcome.WON
    assert den.world.single(Chronicle).figures["rounds"] == 4


@pytest.mark.parametrize(
    ("variation", "board", "foggy"),
    [
        ({"unlock_level": 2}, FOG, [False, True]),
        ({"unlock_level": 1, "biome_tag": ["marsh", "meadow"]}, FOG, [True, True]),
        ({"unlock_level": 1, "biome_tag": ["marsh"]}, FOG, [False, False]),
        ({"unlock_level": 1}, {}, [False, False]),
    ],
)
def test_fog_comes_by_level_and_biome_and_brings_its_counter(variation, board, foggy):
    den = Den(None, levels=2, variation=variation, board_gen=board, aux_item={"count_per_level": 5})
    for expected in foggy:
        assert den.cells.fog.any() == expected
        assert den.pack.aids == ({"probe_dust": 5} if expected else {})
        next_fight(den)


def test_a_board_that_misses_its_targets_is_played_with_one_warning():
    board = {"board_width": 64, "board_height": 64, "mine_density": 0.001, "min_safe_count": 999}
    collector = Collector()
    config, _ = build(Config, Sources(tables(levels=2, board_gen=board).to_data()), collector)
    next_fight(Den(None, config=config))
    assert [each.category for each in collector.diagnostics].count("weak_board") == 1
