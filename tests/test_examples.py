"""The examples run, and use public names only."""

import ast
import runpy

import gymnasium as gym
import pytest
from gymnasium.utils.env_checker import check_env

from examples import dice_env, look_ahead, sweep_env
from headless import api
from tests.processes import PROJECT
from tests.source import EVERYWHERE, names

ENVS = {"Tessera/Sweep-v0": sweep_env, "Tessera/Dice-v0": dice_env}


@pytest.mark.parametrize("path", sorted((PROJECT / "examples").glob("*.py")), ids=lambda p: p.name)
def test_an_example_uses_public_names_only(path):
    used = [name.split(".") for name in names(ast.parse(path.read_text(encoding="utf-8")))]
    assert [name for name in used if name[0] in EVERYWHERE] == [["headless", "api"]]
    assert {name[1] for name in used if name[0] == "api"} <= set(api.__all__)


@pytest.mark.parametrize("name", ENVS)
def test_an_environment_passes_gymnasiums_check_with_no_warning(name):
    check_env(gym.make(name).unwrapped)


@pytest.mark.parametrize("name", ENVS)
def test_a_mask_tells_which_actions_are_accepted_until_the_episode_ends(name):
    env, over = gym.make(name), False
    _, info = env.reset(seed=2)
    env.action_space.seed(2)
    while not over:
        mask = info["action_mask"]
        _, reward, _, _, info = env.step(env.action_space.sample(1 - mask))
        assert info["refusal"]
        assert reward == 0
        seen, _, over, truncated, info = env.step(env.action_space.sample(mask))
        assert (info["refusal"], truncated) == (None, False)
        assert seen in env.observation_space
    assert not info["action_mask"].any()


def test_a_fights_rewards_add_up_to_two_less_the_health_that_it_cost():
    env, total, over = sweep_env.SweepEnv(), 0, False
    env.reset(seed=1)
    while not over:
        _, reward, over, _, _ = env.step(env.commands.index(env.play.advice("casual")))
        total += reward
    assert total == pytest.approx(1 + env.play.read(api.Vitals).hp / env.tables.hero.max_hp)


def test_a_finished_harbour_earns_two():
    env, total, over = (
        dice_env.DiceEnv(
            api.load_tables(settings=["dice_game.duo.rolls=500", "dice_game.duo.rivals=[]"])
        ),
        0,
        False,
    )
    env.reset(seed=1)
    while not over:
        advice = env.play.advice()
        command = api.DeclineCharms() if getattr(advice, "drop", None) else advice
        _, reward, over, _, _ = env.step(env.commands.index(command))
        total += reward
    assert total == pytest.approx(2)


@pytest.mark.parametrize("name", ENVS)
def test_an_environment_runs_as_a_script(name, capsys, monkeypatch):
    monkeypatch.delitem(gym.registry, name)
    runpy.run_path(ENVS[name].__file__, run_name="__main__")
    assert capsys.readouterr().out.startswith("Random legal play earned ")


def test_looking_ahead_makes_fewer_mistakes_than_the_advice_that_it_starts_from():
    def mistakes(bot, seed):
        play = api.start("sweep", seed, tables=tables)
        play.send(api.EnterNode())
        while play.stage == "sweep":
            assert play.send(bot(play)) is None
        return play.read(api.Fight).mistakes

    tables, seeds = api.load_tables(), range(12)
    unaided = sum(mistakes(lambda view: view.advice("casual"), seed) for seed in seeds)
    assert sum(mistakes(look_ahead.careful, seed) for seed in seeds) < unaided
