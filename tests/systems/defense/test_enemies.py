from collections import Counter

from components.defense.battle import Waves
from components.defense.enemies import Enemy
from components.defense.terrain import NO_WAY
from components.run.progress import NodeResult, Run
from ecs.game import Outcome, Refusal
from systems.defense.events import Leaked, PhaseBegan, SpawnOrder, WaveStarted
from systems.defense.map.paths import flow_field
from systems.defense.waves.calling import CallWave, SetAutoStart
from systems.run.nodes import EnterNode, LeaveNode
from tests.systems.defense.arena import LASER, Arena, healing, splitting, summons, wave


def test_the_flow_field_counts_steps_to_the_nearest_base():
    distances = flow_field(("B##S", "#o.#", "#.#B")).distances.reshape(3, 4).tolist()
    assert distances == [[0, 1, 2, 2], [1, NO_WAY, NO_WAY, 1], [2, NO_WAY, 1, 0]]


def test_an_enemy_takes_the_short_way_at_its_speed():
    arena = Arena(layout=["S###B", "#...#", "#####"], enemy={"speed": 7.5})
    arena.send(CallWave())
    assert arena.run(17, Leaked) == [1 + 4 * 4]


def test_a_fast_enemy_keeps_to_the_road_round_corners():
    arena = Arena(layout=["S#.", ".##", "..B"], enemy={"speed": 22.5})
    arena.send(CallWave())
    arena.run(1 + 2)
    assert [(enemy.x, enemy.y) for enemy in arena.world.pool(Enemy)] == [(1.5, 1.0)]


def test_enemies_share_out_between_gates_and_equal_ways():
    layout = ["###...S", "S.####B", "###...."]
    arena = Arena(layout=layout, waves=[wave(400, 0)], enemy={"speed": 7.5})
    arena.send(CallWave())
    arena.run(1 + 2)
    places = Counter((enemy.x, enemy.y) for enemy in arena.world.pool(Enemy))
    expected = {(6.5, 1.0): 200, (0.5, 1.0): 100, (0.5, 2.0): 100}
    assert places.keys() == expected.keys()
    assert all(abs(places[place] - count) < 40 for place, count in expected.items())


def test_a_squad_keeps_a_gap_that_is_no_whole_number_of_ticks():
    arena = Arena(waves=[wave(5, 0.25, hp_multiplier=2)], battle={"hp_multiplier": 1.5})
    arena.send(CallWave())
    assert arena.run(40, SpawnOrder) == [1, 9, 16, 24, 31]
    assert set(arena.world.pool(Enemy)["hp"]) == {300}


def test_a_splitter_leaves_its_brood_around_it_on_its_own_scale():
    arena = Arena(muzzle=LASER, enemy=splitting("minion", 3))
    arena.tower()
    arena.enemy(10, pace=1e-300, hp=1, full_hp=200)
    arena.run(1)
    brood = [(enemy.x, enemy.hp) for enemy in arena.world.pool(Enemy)]
    assert brood == [(10.25, 16), (10, 16), (9.75, 16)]


def test_a_healer_mends_others_in_reach_up_to_full():
    arena = Arena(enemy=healing(0.05, 2))
    healer = arena.enemy(10, hp=50)
    others = [arena.enemy(x, kind="minion", hp=hp) for x, hp in ((11, 1), (9, 7), (13, 1))]
    arena.run(30)
    assert [enemy.hp for enemy in (healer, *others)] == [50, 6, 8, 1]


def test_a_boss_begins_each_phase_once():
    phases = [
        {"hp_share": 0.6, "shield_hits": 3, "abilities": [summons("phase_begins", "minion", 2)]},
        {"hp_share": 0.3, "speed_multiplier": 2},
    ]
    arena = Arena(enemy={"phases": phases})
    boss = arena.enemy(2, hp=61)
    assert arena.run(2, PhaseBegan) == []
    boss.hp = 30
    assert arena.run(9, PhaseBegan) == [1, 2]
    assert (boss.shield_hits, boss.pace, len(arena.world.pool(Enemy))) == (3, 0.2, 3)


def test_the_first_wave_waits_and_later_ones_start_when_the_rest_ends():
    arena = Arena(waves=[wave(), wave()], rules={"auto_start": True})
    assert arena.run(200, WaveStarted) == []
    arena.send(CallWave())
    assert arena.run(160, WaveStarted) == [1 + 5 * 30]


def test_without_auto_start_a_wave_waits():
    arena = Arena(waves=[wave(), wave()])
    arena.send(CallWave())
    assert arena.run(200, WaveStarted) == []
    arena.send(SetAutoStart(True))
    assert arena.run(1, WaveStarted) == [1]


def test_an_early_call_pays_for_the_rest_skipped():
    arena = Arena(waves=[wave(2), wave()])
    arena.send(CallWave())
    assert arena.send(CallWave()) == Refusal("defense.still_entering")
    arena.run(31 + 60)
    arena.send(CallWave())
    assert arena.energy == 1000 + (5 - 2) * 2
    assert arena.send(CallWave()) == Refusal("defense.no_more_waves")


def test_surviving_the_last_wave_wins():
    arena = Arena(waves=[wave(4)])
    assert (arena.finish().outcome, arena.health) == (Outcome.WON, 2)


def test_a_base_that_falls_to_the_last_enemy_loses():
    arena = Arena(waves=[wave(5)])
    assert (arena.finish().outcome, arena.health) == (Outcome.LOST, 0)
    assert arena.send(EnterNode()) == Refusal("session.wrong_game")
    assert arena.send(CallWave()) == Refusal("session.wrong_game")


def test_the_next_battle_starts_afresh():
    arena = Arena(nodes=2)
    tower = arena.tower(0).id
    arena.finish()
    arena.send(LeaveNode())
    assert arena.world.single(Run) == Run("plain", node_depth=1, nodes_cleared=1)
    arena.send(EnterNode())
    assert (arena.energy, arena.health, arena.world.single(Waves).called) == (1000, 10, 0)
    assert not arena.world.exists(tower)
    assert arena.finish().outcome is Outcome.WON


def test_waiting_for_a_wave_is_no_time_in_battle():
    def ticks_in_battle(wait):
        arena = Arena(battle={"base_health": 1})
        arena.session.advance(wait)
        arena.send(CallWave())
        ticks = arena.session.advance(10_000)
        return arena.world.single(NodeResult).figures["battle_ticks"], ticks

    counted, played = ticks_in_battle(wait=900)
    assert counted == played
    assert ticks_in_battle(wait=0) == (counted, played)
