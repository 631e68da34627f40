"""What every game on the runtime promises. Add a game to `GAMES` to hold it to them."""

import random
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.defense.battle import Seeds
from components.defense.towers import Targeting
from components.run.progress import Run
from config.schemas import Config
from ecs import catalog
from ecs.foresight import check
from ecs.game import Pacing
from ecs.replay import read_replay, write_replay
from ecs.saves import read_save, write_save
from ecs.session import Session
from ecs.waiting import Wait
from headless import api
from headless.engine.view import Play
from headless.run.bots import bot_named
from systems.defense.towers import building
from systems.defense.towers.building import PlaceTower, SellTower, SetTargeting, UpgradeTower
from systems.defense.waves.calling import CallWave, SetAutoStart
from systems.games import new_run
from systems.product import PRODUCT
from systems.run.nodes import EnterNode
from systems.run.starting import StartRun
from tests import orchard
from tests.moments import RUNS, moments
from tests.runs import to_its_end
from tests.systems.defense.arena import tables, tagged, wave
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
    playback = to_its_end(read_replay(path, session.rules), stride=1)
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
def test_a_refusal_is_foreseen_and_changes_nothing(game, seed, data):
    session = game.start(seed)
    for command, ticks in data.draw(script(game)):
        before = session.state_hash(), len(session.journal)
        sent = resolved(session, command)
        foreseen = check(session.rules, session.world, session.config, sent)
        assert session.send(sent) == foreseen
        if foreseen:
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
    """The tables are the same at each, and `test_a_replay_matches` takes them through a file."""
    steps = [(ADVICE, 9)] * 5
    rules = replace(PRODUCT.rules, dump_tables=lambda _: {}, load_tables=lambda _: BRIEF_EXPEDITION)
    for place, snapshot in landmarks().items():
        ours, theirs = (Session(rules, BRIEF_EXPEDITION, snapshot) for _ in range(2))
        ours.recording = True
        for step in steps:
            play(ours, [step])
            assert theirs.send(StartRun("defense"))
            play(theirs, [step])
            theirs.restore(theirs.snapshot())
        write_replay(tmp_path / "replay", ours)
        playback = to_its_end(read_replay(tmp_path / "replay", rules))
        assert (playback.verified, theirs.state_hash()) == (True, ours.state_hash()), place


# What a bot is promised, at moments of real runs.

every_run = pytest.mark.parametrize("run", RUNS)


def hash_of(play):
    return play.report()["state_hash"]


def some_of_each_kind(commands, count):
    """The first and the last of each kind, and so many others."""
    kinds = {}
    for command in commands:
        kinds.setdefault(type(command), []).append(command)
    for alike in kinds.values():
        others = random.Random(len(alike)).sample(alike, min(count, len(alike)))
        yield from dict.fromkeys([alike[0], alike[-1], *others])


def is_a_set(command):
    """Whether it names several things, so that `legal()` may list it in other steps or orders."""
    return len(getattr(command, "parts", ())) > 1 or len(getattr(command, "cells", ())) > 1


def played_on(play, decisions=12):
    for _ in range(decisions):
        if (command := play.advice()) is not None:
            play.send(command)
        play.step(15)
    return play


def all_that_is_seen(play):
    games, seen = play._product.rules.games, {"legal": play.legal()}
    for kind in catalog.catalog_of(games).owners:
        with suppress(LookupError):  # it is hidden
            seen[kind] = repr(play.read_all(kind))
    for game in (game for game in games if game is games[0] or game.name == play.stage):
        seen |= {sight.__name__: repr(getattr(play, sight.__name__)) for sight in game.sights}
    return seen


@every_run
def test_each_legal_command_is_accepted(run):
    for moment in moments(run):
        for command in moment.play().legal():
            assert moment.session.clone().send(command) is None, command


def test_the_moments_hold_every_command_of_every_game():
    ours = (moment for run in RUNS for moment in moments(run) if moment.product is PRODUCT)
    listed = {type(command) for moment in ours for command in moment.play().legal()}
    assert catalog.catalog_of(PRODUCT.rules.games).handlers.keys() - listed == {StartRun}


@every_run
def test_what_a_bot_sends_is_legal(run):
    for moment in moments(run):
        assert moment.command in moment.play().legal() or is_a_set(moment.command)


@every_run
def test_check_agrees_with_send_and_legal_misses_nothing(run):
    """The commands are those of the run's other moments, so most are nearly right."""
    commands = dict.fromkeys(each for moment in moments(run) for each in moment.play().legal())
    commands = list(some_of_each_kind(commands, 2))
    for moment in moments(run):
        play = moment.play()
        before, legal = hash_of(play), play.legal()
        for command in commands:
            reason = play.check(command)
            assert reason == (play if reason else play.clone()).send(command), command
            assert (command in legal) == (reason is None) or is_a_set(command), command
        assert hash_of(play) == before


@every_run
def test_a_clone_keeps_pace_with_its_original_and_neither_touches_the_other(run):
    for moment in moments(run):
        original = moment.play()
        clone, before = original.clone(), hash_of(original)
        after = hash_of(played_on(clone, 4))
        assert hash_of(original) == before != after
        assert hash_of(played_on(original, 4)) == after == hash_of(clone)


@every_run
def test_a_fork_looks_like_its_source_and_owes_nothing_to_what_that_hides(run):
    for moment in moments(run):
        source = moment.play()
        before, lookalike = hash_of(source), source.fork(99)
        assert all_that_is_seen(lookalike) == all_that_is_seen(source)
        assert hash_of(source.fork(5)) == hash_of(lookalike.fork(5)) != hash_of(lookalike)
        assert hash_of(source) == before


@every_run
def test_a_clone_and_a_saved_fork_are_played_to_the_end(run, tmp_path):
    moment = moments(run)[-1]
    play, fork = moment.play(), moment.play().fork(5)
    assert play.clone().finish() == play.finish()
    fork.save(tmp_path / "save")
    loaded = Play(moment.product, read_save(tmp_path / "save", moment.product.rules))
    assert loaded.finish() == fork.finish()
    assert fork.stage == "over"


CHANCY = tables(
    nodes=["battle", "event", "shop", "battle"],
    waves=[wave(30, 0.5)],
    tower=tagged("crit"),
    enemy={"drop_chance": 0.2, "hp": 25, "base_damage": 1},
    battle={"base_health": 100},
)


def in_the_same_battle(seed):
    """Enemies are on their way, and no chance has shown yet."""
    play = api.start("plain", seed, tables=CHANCY)
    for command in (EnterNode(), PlaceTower(0, (14, 0)), CallWave()):
        assert play.send(command) is None
    play.step(30)
    return play


def future_of(play):
    play.step(400)
    return play.read(api.BattleStats).drops, repr(play.read_all(api.Tower))


def test_a_fork_of_a_battle_cannot_cheat():
    ours, theirs = in_the_same_battle(1), in_the_same_battle(2)
    assert all_that_is_seen(ours) == all_that_is_seen(theirs)
    assert future_of(ours.clone()) != future_of(theirs.clone())
    assert hash_of(ours.fork(5)) == hash_of(theirs.fork(5))
    assert ours.fork(5).finish() == theirs.fork(5).finish()
    assert len({future_of(ours.fork(seed)) for seed in range(4)}) > 2


@pytest.mark.parametrize("node", ["event", "shop"])
def test_a_fork_of_the_map_cannot_tell_what_a_node_holds(node):
    def inside(play):
        play.send(EnterNode())
        return repr(play.read(api.Event if node == "event" else api.Shop))

    config = tables(nodes=[node, "battle"])
    runs = [api.start("plain", seed, tables=config) for seed in range(8)]
    assert len({inside(run.fork(5)) for run in runs}) == 1
    assert len({inside(runs[0].fork(seed)) for seed in range(8)}) > 1
    assert len({inside(run) for run in runs}) > 1


def test_seeds_left_in_view_are_caught(monkeypatch):
    monkeypatch.setattr(catalog, "_hidden", catalog._hidden - {Seeds})
    with pytest.raises(AssertionError):
        test_a_fork_of_a_battle_cannot_cheat()


def test_a_check_that_lets_too_much_through_is_caught(monkeypatch):
    monkeypatch.setattr(building.upgrade_tower, "why_not", lambda world, config, command: None)
    for contract in (
        test_each_legal_command_is_accepted,
        test_check_agrees_with_send_and_legal_misses_nothing,
    ):
        with pytest.raises(AssertionError, match="UpgradeTower"):
            contract("defense")


def test_a_command_missing_from_the_candidates_is_caught(monkeypatch):
    moments("defense")
    monkeypatch.setattr(building, "free_spots", lambda world, config: [])
    with pytest.raises(AssertionError, match="PlaceTower"):
        test_what_a_bot_sends_is_legal("defense")
