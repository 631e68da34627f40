import pytest

from components.run.inventory import Sortie
from ecs.game import Outcome
from ecs.saves import read_save, write_save
from systems.defense.towers.building import PlaceTower
from systems.run.inventory import carried_towers, on_bench
from systems.run.nodes import EnterNode, LeaveNode
from systems.run.workshop import FitPart, RemovePart, SetCarried, TakeApart, benches_of
from tests.systems.run.trip import Trip


@pytest.fixture
def trip():
    return Trip(nodes=9, mode={"benches": 2, "spares": ["plain"]})


def benches(trip):
    return [sorted(on_bench(trip.world, bench).values()) for bench in range(2)]


def test_a_tower_needs_one_part_of_each_slot(trip):
    trip.do(FitPart(4, 1), FitPart(5, 1))
    assert list(carried_towers(trip.world)) == [0]
    assert trip.reason(SetCarried(1, True)) == "run.incomplete"
    assert list(carried_towers(trip.do(FitPart(6, 1)).world)) == [0, 1]


def test_a_part_sits_in_one_tower_and_changes_places_with_any_in_its_way(trip):
    assert benches(trip.do(FitPart(1, 1))) == [[2, 3], [1]]
    assert benches(trip.do(FitPart(4, 0), FitPart(4, 1))) == [[1, 2, 3], [4]]
    assert benches(trip.do(FitPart(5, 0), FitPart(5, 0))) == [[1, 3, 5], [4]]


@pytest.mark.parametrize(
    ("fit", "carried"),
    [(FitPart(6, 1), [0, 1]), (FitPart(3, 1), [1]), (FitPart(4, 0), [0]), (FitPart(1, 0), [0])],
    ids=["completes a tower", "breaks one up", "swaps", "stays"],
)
def test_the_preview_of_a_fit_is_what_the_fit_gives(trip, fit, carried):
    config = trip.do(FitPart(4, 1), FitPart(5, 1)).session.config
    foreseen = benches_of(trip.world, config, after=fit)
    assert list(foreseen.carried) == carried
    assert foreseen.carried == carried_towers(trip.do(fit).world)


def test_taking_apart_is_free(trip):
    before = trip.parts, trip.gold
    assert benches(trip.do(RemovePart(2))) == [[1, 3], []]
    assert benches(trip.do(TakeApart(0))) == [[], []]
    assert (trip.parts, trip.gold) == before


def test_only_carried_towers_fight_and_wear(trip):
    trip.do(FitPart(4, 1), FitPart(5, 1), FitPart(6, 1), SetCarried(0, False), EnterNode())
    assert len(trip.world.single(Sortie).towers) == 1
    assert trip.reason(PlaceTower(1, (0, 0))) == "defense.empty_slot"
    trip.end_battle()
    assert [part.durability for part in trip.parts.values()] == [100] * 3 + [75] * 3


def test_a_tower_lasts_four_battles_and_is_then_refused_until_it_is_mended(trip):
    for worn_out in (0, 0, 0, 3):
        assert len(trip.fight().worn_out) == worn_out
        trip.do(LeaveNode())
    assert trip.reason(EnterNode()) == "run.all_worn"
    assert trip.reason(SetCarried(0, True)) == "run.worn_tower"
    assert trip.reason(FitPart(1, 1)) == "run.worn_part"
    assert trip.do(FitPart(4, 0), FitPart(5, 0)).reason(EnterNode()) == "run.all_worn"
    trip.do(FitPart(6, 0), EnterNode())


def test_a_worn_tower_stays_behind_and_wears_no_further(trip):
    trip.do(FitPart(4, 1), FitPart(5, 1), FitPart(6, 1)).alter(1, durability=0)
    trip.alter(4, durability=1)
    trip.fight()
    assert [part.durability for part in trip.parts.values()] == [0, 100, 100, 0, 75, 75]


@pytest.mark.parametrize(
    ("command", "reason"),
    [(SetCarried(0, False), "run.none_carried"), (RemovePart(1), "run.no_tower")],
)
def test_a_battle_without_a_tower_is_refused_with_the_reason(trip, command, reason):
    assert trip.do(command).reason(EnterNode()) == reason


@pytest.mark.parametrize(("second", "outcome"), [("battle", Outcome.LOST), ("shop", None)])
def test_the_run_ends_at_a_battle_for_which_no_tower_can_be_assembled(second, outcome):
    trip = Trip(nodes=["battle", second, "boss"], bearing={"durability": 25})
    trip.fight()
    assert trip.do(LeaveNode()).run.outcome is outcome
    if not outcome:
        trip.do(EnterNode(), LeaveNode())
    assert (trip.run.outcome, trip.run.stranded) == (Outcome.LOST, True)


def test_each_refusal_names_its_cause(trip):
    for command, reason in {
        FitPart(99, 0): "run.no_part",
        FitPart(0, 0): "run.no_part",
        FitPart(4, 2): "run.no_bench",
        TakeApart(-1): "run.no_bench",
        RemovePart(4): "run.not_fitted",
        LeaveNode(): "run.not_now",
    }.items():
        assert trip.reason(command) == reason
    trip.fight()
    assert trip.reason(FitPart(4, 0)) == "run.not_now"


def test_a_save_opens_after_the_last_battles_towers_are_taken_apart(trip, tmp_path):
    trip.do(EnterNode(), PlaceTower(0, (0, 0))).end_battle()
    write_save(tmp_path / "save", trip.do(LeaveNode(), TakeApart(0)).session)
    assert (
        read_save(tmp_path / "save", trip.session.rules).state_hash() == trip.session.state_hash()
    )
