"""What every game on the runtime promises. Add a game to `GAMES` to hold it to them."""

from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.defense.towers import Targeting
from components.run.progress import Run
from config.schemas import Config
from ecs.game import Pacing
from ecs.replay import read_replay, write_replay
from ecs.saves import read_save, write_save
from ecs.session import Session
from ecs.waiting import Wait
from headless.run.bots import bot_named
from systems.defense.towers.building import PlaceTower, SellTower, SetTargeting, UpgradeTower
from systems.defense.waves.calling import CallWave, SetAutoStart
from systems.games import new_run
from systems.product import PRODUCT
from systems.run.nodes import EnterNode
from systems.run.starting import StartRun
from tests import orchard
from tests.systems.defense.arena import tables, wave
from tests.systems.dice.table import DICE_COMMANDS
from tests.systems.dice.table import tables as dice_tables
from tests.systems.run.trip import (
    BRIEF_EXPEDITION,
    EXPEDITION_COMMANDS,
    RICH,
    RUN_COMMANDS,
    landmarks,
)
from tests.systems.sweep.den import SWEEP_COMMANDS

SHIPPED = Config.load()


class Subject(NamedTuple):
    start: object
    commands: st.SearchStrategy


def defense(config, mode):
    ids, cells = st.integers(0, 24), st.tuples(st.integers(-1, 9), st.integers(0, 3))
    commands = st.one_of(
        st.builds(PlaceTower, st.integers(0, 1), cells),
        st.builds(UpgradeTower, ids),
        st.builds(SellTower, ids),
        st.builds(SetTargeting, ids, st.sampled_from(Targeting), st.booleans()),
        st.sampled_from([CallWave(), SetAutoStart(True), EnterNode(), StartRun(mode)]),
        st.just(CallWave()),
        RUN_COMMANDS,
    )

    return Subject(in_first_node(config, mode), commands)


def in_first_node(config, mode):
    def start(seed):
        session = new_run(config, mode, seed)
        session.send(EnterNode())
        return session

    return start


def anywhere_in_an_expedition():
    """It starts at any kind of node, in any theme."""

    def start(seed):
        snapshots = list(landmarks().values())
        return Session(PRODUCT.rules, BRIEF_EXPEDITION, snapshots[seed % len(snapshots)])

    commands = defense(SHIPPED, "defense").commands | SWEEP_COMMANDS | DICE_COMMANDS
    return Subject(start, st.one_of(commands, EXPEDITION_COMMANDS, st.just(ADVICE)))


ADVICE = object()
"""In a script, whatever the casual bot would send."""

GAMES = {
    "expedition": anywhere_in_an_expedition(),
    "orchard": Subject(
        lambda seed: Session(orchard.RULES, orchard.Tables(), seed),
        st.builds(orchard.Plant, st.floats(0, 9)),
    ),
    "defense": defense(SHIPPED, "defense"),
    "sweep": Subject(in_first_node(SHIPPED, "sweep"), SWEEP_COMMANDS),
    "dice": Subject(in_first_node(SHIPPED, "dice"), DICE_COMMANDS),
    "dice, with a mini-game at every roll": Subject(
        in_first_node(dice_tables(dice_game={"trio": {"meter_throws": 1}}), "dice_trio"),
        DICE_COMMANDS,
    ),
    "three short battles": defense(tables(nodes=3, waves=[wave(2)], enemy={"speed": 12}), "plain"),
    "events and shops": Subject(
        lambda seed: new_run(tables(nodes=["event", "shop"] * 4, mode=RICH), "plain", seed),
        RUN_COMMANDS,
    ),
}

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
seeds = st.integers(0, 2**63 - 1)


def script(game):
    """Commands, legal or not, each with the ticks that follow it."""
    return st.lists(st.tuples(game.commands, st.integers(0, 120)), min_size=4, max_size=12)


def resolved(session, command):
    if command is not ADVICE:
        return command
    over = session.world.single(Run).outcome
    answer = None if over else bot_named("casual")(session.world, session.config)
    return CallWave() if isinstance(answer, Wait | None) else answer


def play(session, steps):
    for command, ticks in steps:
        session.send(resolved(session, command))
        for _ in range(ticks):
            if session.pacing is Pacing.REAL_TIME:
                session.step()
    return session


@every_game
@given(seeds, st.data())
def test_a_replay_matches(game, tmp_path_factory, seed, data):
    session, path = game.start(seed), tmp_path_factory.mktemp("replay") / "file"
    session.recording = True
    write_replay(path, play(session, data.draw(script(game))))
    playback = read_replay(path, session.rules)
    while playback.advance():
        pass
    assert playback.verified
    assert playback.session.state_hash() == session.state_hash()


@every_game
@given(seeds, st.data())
def test_a_save_carries_on_as_if_never_stopped(game, tmp_path_factory, seed, data):
    path = tmp_path_factory.mktemp("save") / "file"
    session, later = play(game.start(seed), data.draw(script(game))), data.draw(script(game))
    write_save(path, session)
    loaded = read_save(path, session.rules)
    assert play(loaded, later).state_hash() == play(session, later).state_hash()


@every_game
@given(seeds, st.data())
def test_a_refusal_changes_nothing(game, seed, data):
    session = game.start(seed)
    for command, ticks in data.draw(script(game)):
        before = session.state_hash(), len(session.journal)
        if session.send(resolved(session, command)):
            assert (session.state_hash(), len(session.journal)) == before
        play(session, [(command, ticks)])


@every_game
@given(seeds, st.data())
def test_interleaved_sessions_stay_independent(game, seed, data):
    steps = data.draw(script(game))
    ours, theirs = game.start(seed), game.start(seed ^ 1)
    for step, other in zip(steps, reversed(steps), strict=True):
        play(ours, [step])
        play(theirs, [other])
    assert ours.state_hash() == play(game.start(seed), steps).state_hash()


def test_the_contracts_hold_at_every_landmark_of_an_expedition(tmp_path):
    steps = [(ADVICE, 9)] * 5
    for place, snapshot in landmarks().items():
        ours, theirs = (Session(PRODUCT.rules, BRIEF_EXPEDITION, snapshot) for _ in range(2))
        ours.recording = True
        for step in steps:
            play(ours, [step])
            assert theirs.send(StartRun("defense"))
            play(theirs, [step])
            theirs.restore(theirs.snapshot())
        write_replay(tmp_path / "replay", ours)
        playback = read_replay(tmp_path / "replay", PRODUCT.rules)
        while playback.advance():
            pass
        assert (playback.verified, theirs.state_hash()) == (True, ours.state_hash()), place
