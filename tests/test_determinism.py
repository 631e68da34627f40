"""One seed and one list of commands give one hash. The window's share is in render/."""

from functools import cache

import pytest

from components.defense.enemies import Enemy, Squad
from components.defense.towers import Shot
from config.schemas import Config
from ecs.replay import write_replay
from ecs.runs import open_save
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from systems.games import new_run
from systems.product import PRODUCT
from tests.pinned import STORED
from tests.processes import tessera_json
from tests.runs import played


@cache
def played_here(bot, ticks=None, mode="defense"):
    """A tick at a time, as in a window. The command takes longer strides."""
    return played(new_run(Config.load(), mode, 7), bot, ticks, stride=1)


@pytest.mark.parametrize("hash_seed", [1, 2])
def test_another_process_with_another_hash_seed_agrees(hash_seed):
    report = tessera_json("--headless", "--seed", 7, PYTHONHASHSEED=hash_seed)
    assert report["state_hash"] == played_here("expert").state_hash()


def in_plain_python(session, ticks, replay):
    """The hash that the expert's commands lead to with the JIT off, and with it on."""
    session.recording = True
    write_replay(replay, played(session, ticks=ticks))
    report = tessera_json("replay", replay, "--headless", NUMBA_DISABLE_JIT=1)
    assert report["verified"]
    return report["state_hash"], session.state_hash()


def test_plain_python_agrees_with_the_kernels(tmp_path):
    off, on = in_plain_python(new_run(Config.load(), "defense", 7), 2000, tmp_path / "replay")
    assert off == on


def test_sweep_comes_out_the_same_in_plain_python():
    flags = "--headless", "--mode", "sweep", "--seed", 7, "--ticks", 300
    report = tessera_json(*flags, NUMBA_DISABLE_JIT=1)
    assert report["state_hash"] == played_here("expert", 300, "sweep").state_hash()


def test_dice_comes_out_the_same_in_another_process():
    report = tessera_json("--headless", "--mode", "dice_trio", "--seed", 7, PYTHONHASHSEED=3)
    assert report["state_hash"] == played_here("expert", None, "dice_trio").state_hash()


@pytest.mark.parametrize("bot", ["expert", "casual", "random"])
def test_a_bot_carries_on_from_a_save_in_mid_wave(bot, tmp_path):
    driver = Driver(new_run(Config.load(), "defense", 7), bot_named(bot))
    world = driver.session.world
    while not all(len(world.pool(kind)) for kind in (Enemy, Squad, Shot)):
        assert driver.advance()
    flags, path = ["--headless", "--bot", bot], tmp_path / "save"
    tessera_json(*flags, "--seed", 7, "--ticks", world.tick, "--save", path)
    assert open_save(path, PRODUCT.rules).state_hash() == driver.session.state_hash()
    assert tessera_json(*flags, "--load", path)["state_hash"] == played_here(bot).state_hash()


def test_a_stored_expedition_comes_out_the_same_in_plain_python(tmp_path):
    session = open_save(STORED / "v1-expedition.save", PRODUCT.rules)
    off, on = in_plain_python(session, 400, tmp_path / "replay")
    assert off == on
