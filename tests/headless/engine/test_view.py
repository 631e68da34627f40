"""What a view and a run give a script, on a game that the engine has never heard of."""

import copy
import pickle
import sys
from dataclasses import dataclass, replace

import pytest

from ecs.api import (
    Game,
    Outcome,
    Pacing,
    Product,
    Refusal,
    Rules,
    SessionError,
    Stream,
    checked,
    hidden,
)
from ecs.runs import new_run
from headless import api
from headless.engine.view import View
from tests.processes import PROJECT, tessera_json

STARTER = PROJECT / "headless/new_game"
NUMBERS = range(1, 21)


@dataclass
class Guesses:
    wrong: list[int]
    outcome: Outcome | None = None


@hidden
@dataclass
class Secret:
    number: int


def think_of_a_number(world, config):
    wrong = world.single(Guesses).wrong
    with world.rng.open_stream("secret") as draws:
        world.put(Secret(draws.choice([each for each in NUMBERS if each not in wrong])))


def begin(world, config):
    world.put(Guesses([]))
    think_of_a_number(world, config)


def left(world, config):
    return len(NUMBERS) - len(world.single(Guesses).wrong)


@dataclass(frozen=True)
class Guess:
    number: int


@dataclass(frozen=True)
class GiveUp:
    pass


def why_not_guess(world, config, command):
    return Refusal("session.wrong_game") if command.number in world.single(Guesses).wrong else None


@checked(why_not_guess)
def guess(world, config, command: Guess):
    if command.number == world.single(Secret).number:
        world.single(Guesses).outcome = Outcome.WON
    else:
        world.single(Guesses).wrong.append(command.number)


def give_up(world, config, command: GiveUp):
    if not world.single(Guesses).wrong:
        return Refusal("session.wrong_game")
    world.single(Guesses).outcome = Outcome.LOST
    return None


GUESSING = Game(
    name="guessing",
    components=sys.modules[__name__],
    setup=begin,
    commands=(guess, give_up),
    pacing=Pacing.TURN_BASED,
    systems=(),
    candidates=lambda world, config: [GiveUp(), *map(Guess, NUMBERS)],
    sights=(left,),
    redraw=think_of_a_number,
)


def started(seed, **changes):
    games = (replace(GUESSING, **changes),)
    rules = Rules(games=games, streams=(Stream("secret", 1),), ending=Guesses)
    product = Product(name="guessing", rules=rules, tables="config.api:Tables")
    return api.Play(product, new_run(product.rules, None, seed))


def secret_of(play):
    return next(each.number for each in map(Guess, NUMBERS) if is_won_by(play, each))


def is_won_by(play, command):
    trial = play.clone()
    return not trial.send(command) and trial.stage == "over"


def test_legal_and_check_judge_handlers_with_or_without_a_check_and_change_nothing():
    play = started(1)
    assert play.legal() == list(map(Guess, NUMBERS))
    play.send(wrong := Guess(secret_of(play) % 20 + 1))
    before = play.report()
    assert play.legal() == [GiveUp(), *(each for each in map(Guess, NUMBERS) if each != wrong)]
    assert (play.check(GiveUp()), play.check(wrong)) == (None, "That cannot be done now.")
    assert play.report() == before
    play.send(GiveUp())
    assert play.legal() == []


def test_a_view_gives_sights_and_nothing_hidden():
    play = started(1)
    assert play.left == 20
    for ask in (play.read, play.read_all, play.has):
        with pytest.raises(LookupError, match="a player cannot see Secret"):
            ask(Secret)
    with pytest.raises(AttributeError, match="sights are: left"):
        _ = play.prices
    for duplicate in (copy.copy, copy.deepcopy, pickle.dumps):
        with pytest.raises(TypeError, match=r"use view\.fork"):
            duplicate(View(play._product, play._world, None))


def test_a_fork_follows_from_what_is_seen_and_its_own_seed_alone():
    one, other = started(1), started(2)
    secrets = {secret_of(one), secret_of(other)}
    wrong = [number for number in NUMBERS if number not in secrets][:15]
    for number in wrong:
        assert one.send(Guess(number)) is other.send(Guess(number)) is None
    assert len(secrets) == 2
    assert one.fork(5).report() == other.fork(5).report()
    assert {secret_of(one.fork(seed)) for seed in range(40)} == {*NUMBERS} - {*wrong}


def test_a_game_that_cannot_be_forked_or_listed_says_what_it_lacks():
    with pytest.raises(SessionError, match="needs its `redraw`"):
        started(1, redraw=None).fork(1)
    with pytest.raises(SessionError, match="has no `candidates`"):
        started(1, candidates=None).legal()


@pytest.mark.parametrize("duplicate", [api.Play.clone, copy.copy, copy.deepcopy])
def test_a_clone_is_exact_and_independent(duplicate):
    play = api.start(seed=2, game=STARTER)
    play.step(200)
    before, twin = play.report(), duplicate(play)
    end = twin.finish()
    assert play.report() == before != end
    assert play.finish() == end == twin.report()


def test_a_run_is_loaded_and_recorded_from_where_it_was_started_loaded_or_forked(tmp_path):
    play = api.start("defense", seed=7)
    while play.tick < 400:
        if not (command := play.advice()) or play.send(command):
            play.step()
    play.save(tmp_path / "save")
    loaded = api.load(tmp_path / "save")
    assert loaded.report() == play.report()
    for each in (play.clone(), loaded, play.fork(3)):
        each.step(350)
        each.record(tmp_path / "replay")
        told = tessera_json("replay", tmp_path / "replay", "--headless")
        assert told.items() >= (each.report() | {"verified": True}).items()
    with pytest.raises(SessionError, match="is not a replay"):
        play.record(tmp_path / "save")


def test_a_fork_on_the_runs_own_seed_does_not_know_its_future():
    play = api.start(seed=4, game=STARTER)
    real, forked = play.clone(), play.fork(4)
    for each in (real, forked):
        each.step(100)
    enemy = sys.modules["starter.state"].Enemy
    assert str(real.read_all(enemy)) != str(forked.read_all(enemy))


def test_a_bot_that_never_begins_is_told_so_long_before_the_limit():
    play = api.start("defense", seed=1)
    play.send(api.EnterNode())
    with pytest.raises(api.BotError, match="the game is waiting for a command"):
        play.finish(lambda view: api.Wait(tick=view.tick + 1000))
    assert play.tick < 110_000


def test_a_pooled_record_prints_with_its_fields_names():
    play = api.start("defense", seed=1)
    play.finish(ticks=120)
    assert "hp=" in str(min(play.read_all(api.Enemy).items())[1])
