"""The shipped tables, played by bots and by random commands."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.run.hero import Pack, Vitals
from components.run.progress import Chronicle, Run
from components.sweep.board import Buried, Cells, Mark
from components.sweep.fight import Round
from components.sweep.log import Step
from config.schemas import Config
from ecs.game import Outcome
from ecs.world import ROOT
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from render.sweep.standing import standing_of
from render.sweep.wording import describe_step, source_label
from systems.games import new_run
from systems.sweep.board.aids import AskHint, Refresh, UseAid
from systems.sweep.board.digging import Chord, Dig
from systems.sweep.board.flags import Flag, Pull
from systems.sweep.board.sight import forced_moves, marked, safe_cells_left
from systems.sweep.combat.forecast import forecast
from systems.sweep.combat.rewards import UseItem
from systems.sweep.combat.settlement import EndRound, Target
from tests.doctoring import is_refused_or_plays_on

CONFIG = Config.load()
BOTS = ["expert", "casual", "random"]


def played(bot, seed, ticks=None):
    driver = Driver(new_run(CONFIG, "sweep", seed), bot_named(bot), ticks)
    while driver.advance():
        pass
    return driver.session


def test_better_bots_win_more_and_the_experts_fights_are_of_the_right_length():
    """A sample. docs/sweep.md has the figures over 100 seeds."""
    worlds = {bot: [played(bot, seed).world for seed in range(1, 11)] for bot in BOTS}
    wins = [sum(w.single(Run).outcome is Outcome.WON for w in worlds[bot]) for bot in BOTS]
    nodes = [sum(w.single(Run).nodes_cleared for w in worlds[bot]) for bot in BOTS]
    assert wins[0] > wins[1] >= wins[2] == 0
    assert nodes[0] > nodes[1] > 2 * nodes[2]
    chronicles = [world.single(Chronicle) for world in worlds["expert"]]
    fights = sum(len(each.notes) for each in chronicles)
    rounds, clears, mistakes = (
        sum(c.figures[n] for c in chronicles) for n in ("rounds", "clears", "mistakes")
    )
    assert (3 <= rounds / fights <= 6, 0.75 <= clears / fights <= 1.25, mistakes) == (True, True, 0)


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
    assert sum(map(len, first)) > 300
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
    for seed in range(4):
        chance, session = random.Random(seed), new_run(CONFIG, "sweep", seed)
        world = session.world
        while not world.single(Run).outcome:
            cell, item = (
                (chance.randint(-1, 9), chance.randint(-1, 9)),
                chance.choice(list(CONFIG.reward)),
            )
            flagged = marked(world.single(Cells), Mark.FLAG) if world.has(Cells) else []
            x, y = chance.choice(flagged or [cell])
            wild = [Dig(cell), Flag(cell), Pull((x, y)), UseAid("probe_dust", cell)]
            wild += [Chord((x + 1, y)), Chord((x, y + 1)), Chord(cell)]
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
            assert 0 <= world.single(Vitals).hp <= CONFIG.hero.max_hp
            assert min(world.single(Round).action_points, world.single(Pack).banked_points) >= 0
            assert world.game == "run" or safe_cells_left(world.single(Cells)) > 0
    assert accepted >= {
        kind for kind in session.catalog.handlers if session.catalog.owners[kind] == "sweep"
    }


@pytest.fixture(scope="module")
def in_a_fight():
    session = played("casual", 1, ticks=260)
    assert session.world.game == "sweep"
    assert session.world.single(Cells).fog.any()
    return session.snapshot()


@settings(max_examples=200)
@given(st.data(), st.sampled_from([-2, -1, 0, 1, 3, 9, 2**53, "x", "heal_minor", None, [], True]))
def test_a_save_with_any_one_value_changed_is_refused_or_plays_on(in_a_fight, data, value):
    assert is_refused_or_plays_on(CONFIG, in_a_fight, data, value, "expert", 12)
