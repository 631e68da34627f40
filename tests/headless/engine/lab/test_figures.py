import pytest

from components.defense.battle import Overtime, Waves
from components.defense.enemies import Enemy, Squad
from components.run.visits import Spoils
from config.engine.tools.variants import differences
from headless.engine.lab.comparison import Comparison
from headless.engine.lab.estimates import Estimate, Sums, change_of_rate, rate
from headless.engine.lab.job import play_run
from headless.engine.lab.record import RunRecord
from headless.engine.lab.tally import Tally
from headless.engine.lab.tuning import Span, tune
from systems.defense.towers.building import PlaceTower, SellTower
from systems.defense.waves.calling import CallWave
from systems.run.nodes import EnterNode, LeaveNode
from tests.headless.engine.lab.experiments import FIGURES, brief, job_of
from tests.systems.defense.arena import LASER, tables, tagged, wave
from tests.systems.dice.table import only
from tests.systems.dice.table import tables as dice_tables


def run(seed, won, nodes=1, **fields):
    figures = {"win_rate": int(won), "nodes_cleared": nodes - (not won)}
    return RunRecord(seed, "won" if won else "lost", "", "", figures, ["battle"] * nodes, **fields)


@pytest.mark.parametrize(
    ("hits", "count", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (29, 29, 0.8830, 1)],
)
def test_a_rate_has_wilsons_interval(hits, count, low, high):
    assert rate(hits, count) == pytest.approx((hits / count, low, high), abs=1e-4)


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (4, 3.182), (11, 2.228), (4000, 1.960)])
def test_a_mean_has_students_interval(count, t):
    sums = Sums()
    for value in [count] + [0] * (count - 1):  # its mean and its standard error are both 1
        sums.add(value)
    assert sums.mean() == pytest.approx((1, 1 - t, 1 + t), abs=1e-3)


def test_a_few_flips_are_noise_and_many_one_way_are_not():
    def verdict(lost, gained):
        before = [run(seed, seed < 50) for seed in range(100)]
        after = [run(seed, lost <= seed < 50 + gained) for seed in range(100)]
        change = Comparison(before, after, FIGURES).changes["win_rate"]
        assert change.change == change_of_rate(gained, lost, 100)
        assert (change.before, change.after) == (0.5, (50 + gained - lost) / 100)
        return change.verdict

    assert [verdict(*each) for each in [(0, 0), (3, 0), (9, 9), (20, 14), (9, 0), (1, 12)]] == [
        *("no change", "within noise", "within noise", "within noise"),
        *("clear fall", "clear rise"),
    ]


def test_only_seeds_that_both_sides_finished_are_compared():
    before = [run(1, True), RunRecord(2), run(3, True), run(5, True)]
    after = [run(2, False), run(3, False), run(4, True), RunRecord(5)]
    comparison = Comparison(before, after, FIGURES)
    assert (comparison.pairs, comparison.changes["win_rate"].change.value) == (1, -1)


def test_what_turns_up_late_is_measured_against_runs_that_got_as_far():
    late = [run(n, n % 2, nodes=2, picked={"tag.ice": [2]}) for n in range(4)]
    records = [*late, *(run(n, False) for n in range(4, 8)), RunRecord(8, error="why")]
    tally = Tally(records, FIGURES, "nodes_cleared")
    assert (tally.pickers_win_rate("tag.ice").value, tally.par("tag.ice")) == (0.5, 0.5)
    summary = tally.as_json()
    assert (summary["runs"], summary["win_rate"], summary["lost_at"]) == (9, 0.25, {"1": 4, "2": 2})
    assert summary["failures"] == [{"seed": 8, "error": "why"}]


def scripted(*steps):
    """A bot that sends each command in turn, once its tick has come."""

    def bot(view):
        world = view._world
        tick, command = steps[min(world.commands - 1, len(steps) - 1)]
        return command if tick <= world.tick else None

    return bot


OPENING = [(0, EnterNode()), (0, PlaceTower(0, (2, 0))), (0, CallWave())]


def test_damage_is_credited_to_parts_and_to_the_tags_that_added_it():
    config = tables(
        muzzle=LASER | {"damage": 0}, tower=tagged("fire", "inferno", "ice"), enemy={"hp": 30}
    )
    record = play_run(job_of(config, "plain", scripted(*OPENING)), 1)
    damage, added = record.counts["damage"], record.counts["tag_damage"]
    assert (record.outcome, len(damage), set(damage.values())) == ("won", 6, {30})
    assert added == {"tag.fire": 20, "tag.inferno": 10, "tag.ice": 0}  # half as much
    assert record.picked == {thing: [1] for thing in damage}


def test_a_sold_towers_damage_counts_and_each_node_has_its_health():
    config = tables(muzzle=LASER, nodes=2, waves=[wave(1)], battle={"gold": 40})
    steps = [*OPENING, (10, SellTower(4)), (10, LeaveNode()), (0, EnterNode()), (0, CallWave())]
    record = play_run(job_of(config, "plain", scripted(*steps)), 1)
    assert set(record.counts["damage"].values()) == {10}
    assert record.series == {"base_health": {"1": 80, "2": 80}, "gold": {"1": 40, "2": 40}}
    assert (set(record.offered.values()), record.figure("base_health_lost")) == ({2}, 4)


def test_a_fall_in_an_extra_wave_leaves_the_health_of_the_victory():
    def greedy(view):
        world = view._world
        if not world.in_node:
            return LeaveNode() if world.has(Spoils) else EnterNode()
        is_quiet = not (len(world.pool(Enemy)) or len(world.pool(Squad)))
        return (
            CallWave()
            if is_quiet and (world.has(Overtime) or not world.single(Waves).called)
            else None
        )

    config = tables(nodes=2, mode={"features": ["endless"]}, waves=[wave(3, 0.1)])
    record = play_run(job_of(config, "plain", greedy), 1)  # with no tower, each wave costs 6 of 10
    assert (record.outcome, record.series["base_health"]) == ("won", {"1": 40, "2": 40})
    assert record.figure("base_health_lost") == 12


def test_lucky_results_are_counted_with_what_they_paid():
    config = dice_tables(lucky_result=only("chest"))
    record = play_run(job_of(config, "dice", "expert"), 1)
    assert record.counts["lucky"] == {"lucky_result.chest": record.figure("lucky_dice")}
    assert 0 < record.counts["lucky_coins"]["lucky_result.chest"] < record.figure("coins")


def test_differences_are_named_as_settings_are():
    def edit(data):
        data["hero"]["max_hp"] = 7
        data["defense_battle"]["rows"][0]["waves"][1]["squads"][0]["count"] = 9
        data["defense_bearing"]["rows"].reverse()
        data["event"]["rows"].pop()

    found = {each.field: each[1:] for each in differences(brief(), brief(edit))}
    last_event, bearings = list(brief().event)[-1], list(brief().defense_bearing)
    assert found.pop(f"event.{last_event}")[1] is None
    assert found == {
        "hero.max_hp": (brief().hero.max_hp, 7),
        "defense_battle.(1,0).waves.1.squads.0.count": (6, 9),
        "defense_bearing (order of rows)": (bearings, bearings[::-1]),
    }


def tuned(figure, target, span=None):
    def measure(value, seeds):
        mean = figure(value, seeds)
        return Estimate(mean, mean - 0.04, mean + 0.04)

    return tune(measure, span or Span(0, 10, False), target, range(1, 101))


@pytest.mark.parametrize(
    "figure", [lambda x: x / 10, lambda x: 1 - x * x / 100, lambda x: 1 - abs(x - 5) / 5]
)
def test_the_search_finds_the_target_on_any_slope(figure):
    found = tuned(lambda value, seeds: figure(value), 0.63)
    assert (found.status, found.fresh_seeds) == ("confirmed", range(101, 201))
    assert figure(found.value) == pytest.approx(0.63, abs=0.01)


def test_a_target_beyond_the_ends_or_between_two_whole_numbers_is_out_of_reach():
    beyond = tuned(lambda value, seeds: value / 20, 0.9)
    assert (beyond.status, beyond.value, beyond.bracket) == ("out_of_reach", 10, None)
    between = tuned(lambda value, seeds: float(value > 70_000), 0.5, Span(0, 10**6, True))
    assert (between.status, between.bracket) == ("out_of_reach", (70_000, 70_001))


def test_a_field_that_changes_nothing_is_not_confirmed():
    assert tuned(lambda value, seeds: 0.5, 0.5).status == "out_of_reach"


def test_a_value_that_only_fits_the_seeds_of_the_search_is_not_confirmed():
    found = tuned(lambda value, seeds: value / 10 + 0.1 * (seeds.start > 1), 0.5)
    assert (found.status, found.seeds, found.fresh_seeds) == (
        *("unconfirmed", range(1, 201), range(201, 301)),
    )
