import doctest
import json
import signal
import sys

import esper
import numpy as np
import pytest

from ecs.runs import open_save
from headless import api
from headless.engine import stalling
from systems.product import PRODUCT
from tests.processes import PROJECT, run

PAGE = (PROJECT / "docs/python.md").read_text(encoding="utf-8")


def cautious(view):
    return api.Roll(1) if isinstance(view.advice(), api.Roll) else view.advice()


def test_the_manuals_examples_run():
    examples = doctest.DocTestParser().get_doctest(PAGE, {}, "python", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert (results.failed, results.attempted > 0) == (0, True)


def test_every_command_is_exported_and_every_export_is_documented():
    handlers = [handler for game in PRODUCT.rules.games for handler in game.commands]
    commands = {handler.__annotations__["command"].__name__ for handler in handlers}
    assert commands - set(api.__all__) == {"StartRun"}
    assert [n for n in api.__all__ if f"`{n}" not in PAGE or not hasattr(api, n)] == []


def test_what_is_read_is_a_copy_and_a_save_carries_on(tmp_path):
    play = api.start(seed=2)
    while not play.read_all(api.Tower):
        play.send(play.advice())
    before = play.report()
    play.read(api.Energy).amount = 999
    for tower in play.read_all(api.Tower).values():
        tower.spent = 999
    play.save(str(tmp_path / "save"))
    assert open_save(tmp_path / "save", PRODUCT.rules).state_hash() == before["state_hash"]


def test_a_bot_of_ones_own_gives_the_same_results_in_other_processes():
    here = api.simulate("dice", 4, bot=cautious)
    assert (here, here["failed"]) == (api.simulate("dice", 4, bot=cautious, jobs=2), 0)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda view: None, "it sends nothing"),
        (lambda view: api.Roll(1), "is refused"),
        (lambda view: api.SetCarried(0, True), "had not ended after 50 commands"),
        (lambda view: api.EnterNode() if view.stage == "map" else None, "after 500 ticks"),
        (lambda view: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_bot_that_gets_nowhere_fails_its_run(monkeypatch, bot, cause):
    monkeypatch.setattr(stalling, "MOST_COMMANDS", 50)
    monkeypatch.setattr(stalling, "MOST_TICKS", 500)
    [failure] = api.simulate("defense", 1, bot=bot)["failures"]
    assert cause in failure["error"]


def test_mistakes_are_named():
    with pytest.raises(api.ConfigError, match="atk"):
        api.load_tables(settings="hero.atk=0")
    with pytest.raises(api.SessionError, match="defense"):
        api.simulate("defence")
    with pytest.raises(ValueError, match='did you mean "expert"'):
        api.start().finish("exprt")


def test_numpy_numbers_are_numbers():
    assert api.start("dice", np.int64(3)).finish() == api.start("dice", 3).finish()
    with_numpy = api.simulate("dice", np.int8(2), seed=np.uint8(255), jobs=np.int32(1))
    assert json.dumps(with_numpy) == json.dumps(api.simulate("dice", 2, seed=255))


def test_commands_and_ticks_take_numpy_numbers_and_arrays():
    plain, other = api.start(seed=2), api.start(seed=2)
    for play in (plain, other):
        play.send(api.EnterNode(np.int64(0)))
    place = plain.advice()
    for command in (place, api.SetAutoStart(False), api.CallWave()):
        assert plain.send(command) is None
    from_numpy = api.PlaceTower(np.uint8(place.slot), np.array(place.cell))
    for command in (from_numpy, api.SetAutoStart(np.False_), api.CallWave()):
        assert other.send(command) is None
    assert plain.step(200) == other.step(np.int8(100)) + other.step(np.int8(100))
    assert plain.report() == other.report()


@pytest.mark.parametrize("seed", [True, np.True_, 1.5, np.float64(3), "3", np.int64(-1)])
def test_what_is_no_seed_is_refused(seed):
    with pytest.raises(api.SessionError, match="a seed is a whole number"):
        api.start("dice", seed)


def test_has_is_true_of_whatever_there_is_one_or_more_of():
    play, kinds = api.start(seed=2), (api.Part, api.Energy, api.Tower, api.Enemy, api.Foe)
    assert [play.has(kind) for kind in kinds] == [True, False, False, False, False]
    for _ in range(50):
        play.send(command) if (command := play.advice()) else play.step()
    assert [play.has(kind) for kind in kinds] == [True, True, True, True, False]
    with pytest.raises(LookupError, match="use read_all"):
        play.read(api.Tower)


def beside(folder, *files):
    """Runs a script that imports the API, from a folder that holds these files too."""
    for file in files:
        (folder / file).parent.mkdir(exist_ok=True)
        (folder / file).write_text("raise SystemExit('it was run')")
    (folder / "script.py").write_text("from headless import api")
    return run(sys.executable, folder / "script.py", PYTHONPATH=PROJECT)


def test_a_neighbour_that_hides_a_package_is_named(tmp_path):
    done = beside(tmp_path, "config.py", "ecs.py", "systems/__init__.py", "components.py")
    assert done.returncode == 1
    for name in ("config.py", "ecs.py", "systems", "components.py"):
        assert f"{tmp_path / name} hides Tessera's own package" in done.stderr


def test_a_neighbour_that_hides_only_the_window_is_named_and_stops_nothing(tmp_path):
    done = beside(tmp_path, "render.py")
    assert (done.returncode, f"{tmp_path / 'render.py'} hides" in done.stderr) == (0, True)


def test_a_save_replaces_no_file_of_another_kind(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(api.SessionError, match=r"notes\.txt"):
        api.start("dice").save(notes)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["mine"]


def test_a_summary_says_what_was_played():
    summary = api.simulate("dice", 1, seed=5, difficulty="hard")
    played = [summary[key] for key in ("mode", "difficulty", "bot", "seed")]
    assert played == ["dice", "hard", "expert", 5]


@pytest.mark.parametrize("past", [{"runs": 10_000_001}, {"jobs": 1025}, {"seed": 2**63 - 1}])
def test_a_simulation_has_the_limits_of_the_flags(past):
    with pytest.raises(ValueError, match=f"{next(iter(past))} must be from"):
        api.simulate("dice", **past)


def test_ctrl_c_waits_for_the_tick_to_end_and_the_run_goes_on(monkeypatch):
    def battle():
        play = api.start("defense", seed=7)
        assert [play.send(api.EnterNode()), play.send(api.CallWave())] == [None, None]
        return play

    def interrupted(*arguments):
        monkeypatch.undo()
        signal.raise_signal(signal.SIGINT)
        esper.process(*arguments)

    calm, troubled = battle(), battle()
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    monkeypatch.setattr(esper, "process", interrupted)
    with pytest.raises(KeyboardInterrupt):
        troubled.step(10**6)
    signal.signal(signal.SIGINT, before)
    assert 0 < troubled.tick == calm.step(troubled.tick)
    assert troubled.finish() == calm.finish()


def test_a_bot_that_waits_is_asked_again_when_it_said():
    looks = []

    def patient(view):
        if view.stage != "defense" or len(looks) > 3:
            return view.advice()
        if not view.read(api.Waves).called:
            return view.advice()
        if view.read(api.Waves).auto_start:  # or else the field may never be empty
            return api.SetAutoStart(False)
        energy = view.read(api.Energy).amount
        looks.append((view.tick, energy, view.has(api.Enemy)))
        return (
            api.Wait(tick=view.tick + 40),
            api.Wait(until=[api.Reaches(api.Energy, "amount", energy + 1)]),
            api.Wait(until=[api.Empties(api.Enemy)]),
            None,
        )[len(looks) - 1]

    play = api.start("defense", seed=7)
    play.finish(patient)
    (start, *_), (timed, poor, _), (_, richer, _), (*_, any_enemy) = looks
    assert (timed - start, richer > poor, any_enemy) == (40, True, False)
