import itertools
import json
from datetime import date

from filelock import FileLock

from config.engine.player.words import tell
from config.schemas import Config
from ecs.runs import daily_seed, open_replay
from ecs.storage import home as home_module
from ecs.storage.home import Home
from headless.run.commands import profile
from systems.product import PRODUCT
from systems.profile import PastRun, learn
from tests.processes import PROJECT, tessera, tessera_json
from tests.runs import to_its_end
from tests.systems.past_runs import ended, long_history

CONFIG = Config.load()
KIT, SCOUT = CONFIG.meta.talent["field_kit"], CONFIG.meta.talent["scout"]


def test_a_run_earns_tokens_once_and_is_kept_with_its_seed_and_replay(tmp_path):
    home, session = Home(PRODUCT, tmp_path / "new" / "home"), ended(1)
    run = home.finish(session)
    assert (run.outcome, run.seed, run.tokens) == ("won", 1, (1 + 10) * 60 // 100)
    assert home.finish(session) is None
    home.finish(ended(2, "random"))
    again = Home(PRODUCT, home.folder).profile
    assert (again.tokens, len(again.history), again.bests["dice", "easy"]) == (6, 2, run)
    playback = open_replay(home.replay_named(run.replay), PRODUCT.rules)
    assert to_its_end(playback).verified
    assert tessera_json("profile", TESSERA_HOME=home.folder)["history"][0]["seed"] == 1


def test_two_copies_lose_none_of_each_others_progress_and_spend_no_token_twice(tmp_path):
    one, other = Home(PRODUCT, tmp_path), Home(PRODUCT, tmp_path)
    one.finish(ended(1))
    other.finish(ended(2))
    for home, talent in (
        (one, SCOUT),
        (one, KIT),
        (other, KIT),
        (other, CONFIG.meta.talent["lucky_pocket"]),
    ):
        with home.changing() as kept:
            learn(kept, talent)
    assert (other.profile.tokens, other.profile.talents) == (12 - 10, ["field_kit"])


def test_a_damaged_profile_gives_way_to_the_one_before_and_is_kept(tmp_path):
    for seed in (1, 2):
        Home(PRODUCT, tmp_path).finish(ended(seed))
    (tmp_path / "profile.json").write_text("{")
    home = Home(PRODUCT, tmp_path)
    assert (home.profile.tokens, "the one before it is used" in tell(home.trouble)) == (6, True)
    home.finish(ended(3))
    assert Home(PRODUCT, tmp_path).profile.tokens == 12
    assert (tmp_path / "profile.json.old").read_text() == "{"


def test_a_newer_or_a_locked_profile_is_left_alone_with_a_reason(tmp_path, monkeypatch):
    monkeypatch.setattr(home_module, "LOCK_SECONDS", 0)
    home, path = Home(PRODUCT, tmp_path), tmp_path / "profile.json"
    with FileLock(tmp_path / "profile.lock"):
        assert (home.finish(ended(1)), "another copy" in tell(home.trouble)) == (None, True)
    path.write_text(newer := json.dumps({"format": "tessera.profile", "version": 99}))
    assert home.finish(ended(1)) is None
    assert "upgrade" in tell(home.trouble)
    assert path.read_text() == newer
    done = tessera("profile", TESSERA_HOME=tmp_path)
    assert (done.returncode, "upgrade" in done.stderr) == (1, True)


def test_a_stored_profile_still_opens():
    kept = Home(PRODUCT, PROJECT / "tests/stored/v1-home").profile
    assert (kept.tokens, kept.talents, kept.history[0].seed) == (1, ["field_kit"], 5)


def test_the_daily_seed_is_the_date():
    assert daily_seed(date(2031, 4, 9)) == 20310409
    assert tessera("--daily", "--seed", 1).returncode == 2


def test_a_missing_profile_gives_way_to_the_one_before_and_says_so(tmp_path):
    for seed in (1, 2):
        Home(PRODUCT, tmp_path).finish(ended(seed))
    (tmp_path / "profile.json").unlink()
    home = Home(PRODUCT, tmp_path)
    assert (home.profile.tokens, "is missing" in tell(home.trouble)) == (6, True)
    home.finish(ended(3))
    again = Home(PRODUCT, tmp_path)
    assert ([run.seed for run in again.profile.history], again.trouble) == ([1, 3], None)


def test_listing_10_000_runs_weighs_each_twice_at_most(home, monkeypatch, capsys):
    long_history(home, 10_000)
    weighed, merit = itertools.count(), PastRun.merit.fget

    def counted(run):
        assert next(weighed) < 20_000
        return merit(run)

    monkeypatch.setattr(PastRun, "merit", property(counted))
    assert profile(game=PRODUCT) == 0
    best = [line for line in capsys.readouterr().out.splitlines() if "(best)" in line]
    assert best == ["2030-01-01  dice, easy, seed 9999: lost (best)"]
