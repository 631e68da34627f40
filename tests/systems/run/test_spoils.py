import pytest

from components.defense.battle import BattleStats
from components.run.progress import Chronicle
from components.run.visits import Spoils
from ecs.game import Outcome
from systems.run.nodes import EnterNode, LeaveNode
from systems.run.spoils import TakePart
from tests.systems.defense.arena import LASER, Arena, wave
from tests.systems.run.trip import TIERS, Trip


def graded(health, full=1000):
    trip = Trip(nodes=2, rules=TIERS, battle={"base_health": full, "gold": 105, "parts": 2})
    return trip, trip.fight(health)


@pytest.mark.parametrize(
    ("health", "full", "gold", "choices", "wear"),
    [
        (1001, 1000, 105 + 31, 3, 25),
        (1000, 1000, 105 + 31, 3, 25),
        (999, 1000, 105 + 10, 0, 25),
        (801, 1000, 105 + 10, 0, 25),
        (800, 1000, 105 + 10, 0, 25),
        (799, 1000, 105, 0, 25),
        (501, 1000, 105, 0, 25),
        (500, 1000, 105, 0, 25),
        (499, 1000, 105, 0, 45),
        (1, 1000, 105, 0, 45),
        (10**12 - 1, 10**12, 105 + 10, 0, 25),
        (5, 7, 105, 0, 25),  # 80% of 7 is 5.6, and half is 3.5
        (3, 7, 105, 0, 45),
    ],
)
def test_the_bases_health_grades_a_win(health, full, gold, choices, wear):
    trip, spoils = graded(health, full)
    assert (trip.gold, len(spoils.choices)) == (gold, choices)
    assert [part.durability for part in trip.parts.values()] == [100 - wear] * 3 + [100] * 2


def test_one_part_of_the_three_must_be_taken_and_only_one():
    trip, spoils = graded(1000)
    assert trip.reason(LeaveNode()) == "run.choose_first"
    assert {trip.reason(TakePart(n)) for n in (-1, 3)} == {"run.no_such_choice"}
    assert trip.do(TakePart(1)).reason(TakePart(2)) == "run.no_such_choice"
    assert list(trip.parts.values())[3:] == [*spoils.parts, spoils.choices[1]]
    assert trip.do(LeaveNode()).run.nodes_cleared == 1


def test_a_fallen_base_ends_the_run_and_pays_nothing():
    trip, spoils = graded(0)
    assert trip.run.outcome == Outcome.LOST
    assert trip.run.stranded is False
    assert spoils is None
    assert trip.gold == 0


def test_beating_the_last_node_wins_the_run_at_once():
    trip = Trip(nodes=["boss"])
    assert trip.fight() is None
    assert (trip.run.outcome, trip.run.nodes_cleared) == (Outcome.WON, 1)
    assert trip.reason(EnterNode()) == "session.wrong_game"


def slaughter(seed=1, count=5, **changes):
    """The world after a battle in which two towers have killed all of so many enemies."""
    enemy = {"hp": 1} | changes.pop("enemy", {})
    arena = Arena(seed, nodes=2, muzzle=LASER, enemy=enemy, waves=[wave(count, 0)], **changes)
    towers = [arena.tower(x) for x in (1, 2)]
    arena.finish()
    assert sum(tower.kills for tower in towers) == count
    return arena.world


@pytest.mark.parametrize(("chance", "count", "drops"), [(0, 5, 0), (1, 1, 1), (1, 5, 2)])
def test_an_enemy_drops_once_and_a_battle_has_a_limit(chance, count, drops):
    world = slaughter(count=count, enemy={"drop_chance": chance})
    assert len(world.single(Spoils).drops) == world.single(Chronicle).parts_gained == drops
    assert world.single(Chronicle).kills == count


def test_drops_come_at_their_chance():
    changes = {"enemy": {"drop_chance": 0.2}, "rules": {"most_drops": 6}}
    drops = sum(slaughter(seed, 6, **changes).single(BattleStats).drops for seed in range(50))
    assert abs(drops - 60) < 21  # three standard deviations


def test_an_enemy_that_arrives_drops_nothing():
    arena = Arena(nodes=2, enemy={"drop_chance": 1})
    arena.enemy(19.4, pace=0.25)
    arena.run(1)
    assert arena.health == 8
    assert arena.world.single(BattleStats) == BattleStats(most_drops=2, busy_ticks=1)


def test_nothing_drops_in_a_runs_last_node():
    assert Arena(nodes=1).world.single(BattleStats).most_drops == 0
