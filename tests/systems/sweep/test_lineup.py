"""Which enemy a delve has."""

from components.run.hero import Lineup
from config.schemas import Config
from config.schemas.sweep.enemy import Rank
from ecs.world import ROOT
from headless import api
from systems.games import new_run
from systems.run.nodes import EnterNode
from systems.sweep.combat.fighters import enemy_row
from systems.sweep.combat.roster import contenders, resident
from systems.sweep.review import review
from systems.sweep.sights import boss_ahead
from tests.systems.sweep.den import BEATS, ENEMY, Den, next_fight, tables

CONFIG = Config.load()


def rival(name, **fields):
    return {"enemy_id": name, "hp": 9, "atk": 1, "levels": [1]} | BEATS | fields


def test_a_node_gets_the_last_row_of_its_rank_at_or_before_it_or_else_the_first():
    ranks = {0: "ordinary", 2: "elite", 3: None, 5: "boss"}
    rows = [
        {"level_index": 1, "node_depth": depth, "rank": rank} | ENEMY | BEATS
        for depth, rank in ranks.items()
    ]
    config = tables().replacing({"enemy": {"rows": rows}})
    found = {
        rank: [resident(config, (1, depth), rank).node_depth for depth in (0, 2, 7)]
        for rank in Rank
    }
    assert found == {"ordinary": [0, 0, 3], "elite": [2, 2, 3], "boss": [3, 3, 5]}


def test_a_rival_is_dealt_by_level_depth_rank_and_weight():
    rivals = [
        rival("plain"),
        rival("late", first_depth=2),
        rival("deep", levels=[2]),
        rival("grand", rank="elite"),
        rival("off", weight=0),
    ]
    config = tables(nodes=["delve"] * 2, bestiary=rivals)
    dealt = [[row.enemy_id for row in contenders(config, (1, n), Rank.ORDINARY)] for n in (1, 2)]
    assert dealt == [["foe", "plain"], ["foe", "plain", "late"]]
    unused = {each.row.enemy_id for each in review(config) if each.table == "bestiary"}
    assert unused == {"late", "deep", "grand"}


def test_a_tricks_field_gets_a_warning_unless_the_enemy_plays_that_trick():
    fields = {"hinder_points": 3, "guard_shield": 5, "boost_attack": 1}  # the last is the default
    config = tables(enemy=fields | {"pattern": ["attack", "guard"]})
    assert [each.path for each in review(config) if each.table == "enemy"] == [("hinder_points",)]


def test_one_fight_differs_from_the_last_and_the_boss_is_the_one_foretold():
    rivals = [rival("other"), rival("queen", rank="boss"), rival("king", rank="boss")]
    config, runs = tables(nodes=["delve", "delve", "delve_boss"], bestiary=rivals), set()
    for seed in range(12):
        den = Den(None, seed, config=config)
        foretold, met = boss_ahead(den.world, config).enemy.enemy_id, []
        for _ in range(3):
            met.append(enemy_row(den.world, config).enemy_id)
            next_fight(den)
        assert met[0] != met[1] != met[2] == foretold
        runs.add(tuple(met))
    assert {run[0] for run in runs} == {"foe", "other"}
    assert {run[2] for run in runs} >= {"queen", "king"}


def test_each_shipped_level_has_two_bosses_each_with_a_rule_of_its_own():
    bosses = [contenders(CONFIG, (level, 7), Rank.BOSS) for level in (1, 2, 3)]
    assert [len(pair) for pair in bosses] == [2, 2, 2]
    assert len({row.abilities[0] for pair in bosses for row in pair}) == 6


def test_a_save_from_before_any_lineup_meets_the_enemy_of_the_place():
    session = new_run(tables(bestiary=[rival("other", weight=999)]), "den", 1)
    session.world.remove(ROOT, Lineup)
    session.send(EnterNode())
    assert enemy_row(session.world, session.config).enemy_id == "foe"


def test_a_scenario_can_name_its_enemy(tmp_path):
    text = 'mode = "sweep"\nlevel_index = 3\nnode_depth = 7\nenemy = "{}"'
    for name, met in (("lich", "lich"), ("", "dragon")):
        (file := tmp_path / f"{met}.toml").write_text(text.format(name))
        assert api.start(scenario=file, seed=1).boss_ahead.enemy.enemy_id == met
