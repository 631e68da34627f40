"""The shipped tables, played by bots and by random commands."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.run.hero import Lineup, Pack, Vitals
from components.run.progress import Chart, Chronicle, Run
from components.sweep.board import Buried, Cells, Mark
from components.sweep.fight import Round
from components.sweep.log import Step
from config.schemas import Config
from ecs.game import Outcome
from ecs.world import ROOT
from headless.run.bots import bot_named
from render.sweep.standing import standing_of
from render.sweep.wording import describe_step, source_label
from systems.games import new_run
from systems.holdings import hero_full_health
from systems.run.nodes import EnterNode
from systems.run.relics import gain_relic
from systems.sweep.board.aids import AskHint, Refresh, UseAid
from systems.sweep.board.digging import Chord, Dig
from systems.sweep.board.flags import Flag, Pull
from systems.sweep.board.sight import forced_moves, marked, safe_cells_left
from systems.sweep.candidates import candidates
from systems.sweep.combat.fighters import foes, kind_of
from systems.sweep.combat.forecast import forecast
from systems.sweep.combat.rewards import UseItem
from systems.sweep.combat.settlement import EndRound, Target
from tests.doctoring import is_refused_or_plays_on
from tests.runs import played, played_until

SHIPPED = Config.load()
BOTS = ["expert", "casual", "random"]


def shortened(atk, **mode):
    """The shipped tables, with a shorter Sweep."""
    data = SHIPPED.to_data()
    next(row for row in data["modes"]["rows"] if row["mode_id"] == "sweep").update(mode)
    data["hero"]["atk"] = atk
    return Config.from_data(data)


FIRST_LEVEL = shortened(SHIPPED.hero.atk, levels=1)
CONFIG = shortened(45, nodes=["delve", "shop", "delve_boss"], branches=[])
"""Every level, each of three nodes, and a hero strong enough to end fights quickly."""


def test_better_bots_win_more_and_the_experts_fights_are_of_the_right_length():
    """A sample of the first level. docs/sweep.md has the figures of whole runs."""
    worlds = {
        bot: [played(new_run(FIRST_LEVEL, "sweep", seed), bot).world for seed in range(1, 11)]
        for bot in BOTS
    }
    wins = [sum(w.single(Run).outcome is Outcome.WON for w in worlds[bot]) for bot in BOTS]
    assert wins[0] > wins[1] > wins[2] == 0
    chronicles = [world.single(Chronicle) for world in worlds["expert"]]
    fights = sum(kind.is_delve for world in worlds["expert"] for kind in route_of(world))
    rounds, clears, mistakes = (
        sum(c.figures[n] for c in chronicles) for n in ("rounds", "clears", "mistakes")
    )
    assert 3 <= rounds / fights <= 6
    assert 0.75 <= clears / fights <= 1.25
    assert mistakes == 0


def route_of(world):
    chart = world.single(Chart)
    return [stops[lane].kind for stops, lane in zip(chart.depths, chart.lanes, strict=False)]


@pytest.mark.parametrize("name", [name for name, row in SHIPPED.bestiary.items() if row.levels])
def test_against_each_enemy_the_forecast_comes_true_with_a_third_of_the_relics(name):
    session = new_run(SHIPPED, "sweep", 1)
    world = session.world
    relics = [key for key, row in SHIPPED.relic.items() if row.sweep_abilities]
    for relic in relics[1 + list(SHIPPED.bestiary).index(name) % 3 :: 3]:
        gain_relic(world, SHIPPED, relic)
    world.put(Lineup({"0/0": name}))
    session.send(EnterNode())
    for foe in foes(world):
        foe.hp = foe.full_hp = 3 * foe.hp
    while world.in_node and world.single(Round).number < 5:
        command, health = bot_named("expert")(world, SHIPPED), world.single(Vitals).hp
        outlook = forecast(world, SHIPPED) if command == EndRound() else None
        assert session.send(command) is None
        if outlook:
            kinds = [kind_of(world, SHIPPED, foe) for foe in foes(world)]
            assert all(describe_step(SHIPPED, step, kinds) for step in world.events.of(Step))
            assert outlook.taken == max(health - world.single(Vitals).hp, 0)
            assert outlook.wins == (not world.in_node)


def test_one_seed_and_one_list_of_commands_give_the_same_steps_line_for_line():
    def lines(seed, commands):
        session, log = new_run(CONFIG, "sweep", seed), []
        while commands[len(log) :] or not session.world.single(Run).outcome:
            if len(log) == len(commands):
                commands.append(bot_named("casual")(session.world, CONFIG))
            session.send(commands[len(log)])
            steps = session.world.events.of(Step)
            kinds = standing_of(session.world, CONFIG).kinds if steps else []
            log.append(
                [(s, source_label(CONFIG, s), describe_step(CONFIG, s, kinds)) for s in steps]
            )
        return log

    commands = []
    first = lines(1, commands)
    assert sum(map(len, first)) > 100
    assert lines(1, commands) == first != lines(4, commands[:40])


@pytest.mark.parametrize("name", BOTS)
def test_bots_hints_and_the_forecast_work_with_all_that_is_buried_taken_away(name):
    bot, session, decisions = bot_named(name), new_run(CONFIG, "sweep", 2), 0
    world = session.world
    while not world.single(Run).outcome:
        buried = world.single(Buried) if world.game == "sweep" else None
        if buried:
            world.remove(ROOT, Buried)
            assert forecast(world, CONFIG).blows
            assert next(forced_moves(world.single(Cells)))
            decisions += 1
        command = bot(world, CONFIG)
        world.put(*filter(None, [buried]))
        assert session.send(command) is None
    assert decisions > 50


def test_random_commands_keep_every_promise_through_whole_runs():
    accepted = set()
    for seed in range(3):
        chance, session = random.Random(seed), new_run(CONFIG, "sweep", seed)
        world = session.world
        while not world.single(Run).outcome:
            cell = chance.randint(-1, 9), chance.randint(-1, 9)
            item = chance.choice(list(CONFIG.reward))
            flagged = marked(world.single(Cells), Mark.FLAG) if world.has(Cells) else []
            x, y = chance.choice(flagged or [cell])
            wild = [Dig(cell), Flag(cell), Pull((x, y)), UseAid("probe_dust", cell)]
            offered = candidates(world, CONFIG) if world.in_node else ()
            chords = [each for each in offered if type(each) is Chord]
            wild += [Chord((x + 1, y)), Chord(cell), *chance.sample(chords, min(len(chords), 4))]
            wild += [UseItem(item), Target(chance.randint(-1, 3)), AskHint(), Refresh(), EndRound()]
            command = (
                chance.choice(wild) if chance.random() < 0.3 else bot_named("expert")(world, CONFIG)
            )
            world.single(Vitals).hp = max(world.single(Vitals).hp, 60 * (seed > 0))
            before = session.snapshot()
            if session.send(command):
                assert session.snapshot() == before
                continue
            accepted.add(type(command))
            assert 0 <= world.single(Vitals).hp <= hero_full_health(world, CONFIG)
            assert min(world.single(Round).action_points, world.single(Pack).banked_points) >= 0
            assert world.game == "run" or safe_cells_left(world.single(Cells)) > 0
    assert accepted >= {
        kind for kind in session.catalog.handlers if session.catalog.owners[kind] == "sweep"
    }


@pytest.fixture(scope="module")
def in_a_fight():
    def has_fog(world):
        return world.has(Cells) and world.single(Cells).fog.any()

    session = played_until(has_fog, new_run(CONFIG, "sweep", 1))
    assert session.world.game == "sweep"
    return session.snapshot()


@settings(max_examples=200)
@given(st.data(), st.sampled_from([-2, -1, 0, 1, 3, 9, 2**53, "x", "heal_minor", None, [], True]))
def test_a_save_with_any_one_value_changed_is_refused_or_plays_on(in_a_fight, data, value):
    assert is_refused_or_plays_on(CONFIG, in_a_fight, data, value, "expert", 12)
