import doctest

import pytest

from headless import api, driver
from systems.games import RULES, read_run_save
from tests.processes import PROJECT

PAGE = (PROJECT / "docs/python.md").read_text(encoding="utf-8")


def cautious(view):
    return api.Roll(1) if isinstance(view.advice(), api.Roll) else view.advice()


def test_the_manuals_examples_run():
    examples = doctest.DocTestParser().get_doctest(PAGE, {}, "python", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert (results.failed, results.attempted > 0) == (0, True)


def test_every_command_is_exported_and_every_export_is_documented():
    handlers = [handler for game in RULES.games for handler in game.commands]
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
    assert read_run_save(tmp_path / "save").state_hash() == before["state_hash"]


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
    monkeypatch.setattr(driver, "MOST_COMMANDS", 50)
    monkeypatch.setattr(driver, "MOST_TICKS", 500)
    [failure] = api.simulate("defense", 1, bot=bot)["failures"]
    assert cause in failure["error"]


def test_mistakes_are_named():
    with pytest.raises(api.ConfigError, match="atk"):
        api.load_tables(settings="hero.atk=0")
    with pytest.raises(api.SessionError, match="defense"):
        api.simulate("defence")
    with pytest.raises(ValueError, match='did you mean "expert"'):
        api.start().finish("exprt")
