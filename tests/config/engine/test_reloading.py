"""New tables in a run that is under way."""

import pytest

from components.defense.battle import Battle, Energy
from config.engine.debug import DebugConfigDB
from config.engine.reloading import Reload, reload_into
from config.schemas import Config
from ecs.replay import write_replay
from ecs.runs import open_replay, open_save
from ecs.saves import write_save
from systems.defense.towers.building import PlaceTower
from systems.defense.waves.calling import CallWave
from systems.games import new_run
from systems.product import PRODUCT
from systems.run.nodes import EnterNode, LeaveNode
from tests.folders import change, written
from tests.runs import to_its_end
from tests.systems.defense.arena import tables


class Desk:
    def __init__(self, folder):
        self.folder = written(folder, tables(nodes=3, enemy={"speed": 30}))
        self.database, self.announced = DebugConfigDB(Config), []
        self.database.load_tables(self.folder)
        self.database.config_reloaded.append(self.announced.append)
        self.session = new_run(self.database.config, "plain", 42)
        self.session.recording = True
        self.session.send(EnterNode())

    def save(self, table, **fields):
        change(self.folder, table, **fields)
        return reload_into(self.session, self.database)

    def finish_battle(self):
        self.session.send(CallWave())
        while self.session.game.name == "defense":
            self.session.step()
        self.session.send(LeaveNode())

    @property
    def energy(self):
        return self.session.world.single(Energy).amount


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path / "tables")


def test_a_battle_that_has_not_begun_is_set_up_as_if_on_the_new_tables_all_along(desk):
    assert desk.save("defense_battle", starting_energy=77) is Reload.DONE
    assert (desk.energy, len(desk.announced)) == (77, 1)
    fresh = new_run(Config.load(desk.folder), "plain", 42)
    fresh.send(EnterNode())
    assert desk.session.state_hash() == fresh.state_hash()


@pytest.mark.parametrize("first_move", [CallWave(), PlaceTower(0, (0, 0))])
def test_a_reload_during_a_battle_is_refused_and_not_made_up_later(desk, first_move):
    desk.session.send(first_move)
    assert desk.save("defense_battle", starting_energy=77) is Reload.REFUSED
    desk.finish_battle()
    desk.session.send(EnterNode())
    assert (desk.energy, desk.announced) == (1000, [])


def test_between_battles_even_the_last_ones_map_and_enemies_may_go(desk, tmp_path):
    desk.finish_battle()
    change(desk.folder, "defense_map", map_id="other", layout=["SB"])
    assert desk.save("defense_battle", maps=["other"]) is Reload.DONE
    write_save(tmp_path / "save", desk.session)
    for session in (desk.session, open_save(tmp_path / "save", PRODUCT.rules)):
        session.send(EnterNode())
        assert session.world.single(Battle).map_id == "other"


def test_an_edit_that_removes_a_held_row_changes_nothing(desk):
    before = desk.session.state_hash(), desk.session.config, len(desk.session.journal)
    change(desk.folder, "defense_muzzle", muzzle_id="other")
    assert desk.save("defense_tower", muzzle="other") is Reload.FAILED
    assert (desk.session.state_hash(), desk.database.config, len(desk.session.journal)) == before
    assert '"plain", and defense_muzzle.toml' in desk.database.diagnostics[0].message
    assert desk.announced == []


def test_no_reload_good_or_bad_touches_the_rng(desk):
    seeds = []
    for number in range(100):
        with desk.session.world.rng.open_stream("board_gen") as draws:
            seeds.append(draws.seed)
        if number % 25 == 0:
            before = desk.session.world.rng.snapshot()
            desk.save("hero", atk=number % 50)  # by turns 0, which is refused, and 25
            assert desk.session.world.rng.snapshot() == before
    assert (len(set(seeds)), desk.session.world.rng.counters["board_gen"]) == (100, 100)
    assert len(desk.announced) == 2


def test_a_replay_reloads_where_the_run_did(desk, tmp_path):
    desk.save("defense_enemy", speed=20)
    desk.finish_battle()
    desk.save("defense_enemy", speed=10, base_damage=5)
    desk.session.send(EnterNode())
    desk.finish_battle()
    write_replay(tmp_path / "replay", desk.session)
    playback = open_replay(tmp_path / "replay", PRODUCT.rules)
    assert playback.session.config.defense_enemy["plain"].speed == 30
    to_its_end(playback)
    assert (playback.verified, playback.session.config) == (True, desk.session.config)
