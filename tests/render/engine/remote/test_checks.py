"""The window's checks, frame by frame, with no window."""

import json
import re
import sys
import time

import pytest

from config.engine.player.settings import SETTINGS
from config.engine.player.words import texts_of
from config.engine.remote.failure import UpdateError
from config.engine.remote.store import Store
from ecs.storage.home import player_folder
from render.engine.updates import MENU_SECONDS, PLAY_SECONDS, UpdateChecks
from tests.config.engine.remote import serving
from tests.config.engine.remote.designer import UPDATE, WAGER, prize_in_force
from tests.folders import contents
from tests.processes import PROJECT


@pytest.fixture
def checks():
    checks = UpdateChecks(Store(player_folder(WAGER)), UPDATE)
    yield checks
    checks.close()


def answer(checks, seconds=0, in_menu=True):
    """Lets so many seconds pass, and then frames until any check that was due has ended."""
    news, deadline = checks.update(seconds, in_menu), time.monotonic() + 120
    while checks.is_checking:
        assert time.monotonic() < deadline
        time.sleep(0.01)
        news = checks.update(0, in_menu)
    return news


def test_a_failure_is_told_in_the_players_language(server, following, checks, monkeypatch):
    monkeypatch.setattr(SETTINGS, "language", "zh")
    server.faults[".json"] = serving.cut_short
    news = answer(checks)
    assert ("index.json 的下载中断了" in news.text, news.is_good) == (True, False)


def test_checks_start_with_a_subscription_and_come_when_due(designer, server, tmp_path):
    reply = tmp_path / "reply"
    code = "import os, sys; print(open(sys.argv[1]).read()); os.remove(sys.argv[1])"
    checks = UpdateChecks(Store(player_folder(WAGER)), [sys.executable, "-Sc", code, str(reply)])

    def after(seconds, in_menu, **printed):
        """Whether there was a check, and what the player was told."""
        reply.write_text(json.dumps(printed))
        news = answer(checks, seconds, in_menu)
        return not reply.exists(), news and news.text

    assert after(0, True) == (False, None)
    designer.done("subscribe", server.address, "--key", designer.public_key)
    assert after(MENU_SECONDS - 1, True) == (False, None)
    arrived = "An update has arrived, and applies from your next run: rich 1.2"
    assert after(1, True, ok=True, changed=True, arrived=["rich 1.2"]) == (True, arrived)
    assert after(PLAY_SECONDS - 1, False) == (False, None)
    assert after(1, False, ok=True, changed=False) == (True, None)
    failures = [after(MENU_SECONDS, True, cause="wrong_key", details={}) for _ in range(4)]
    told = str(UpdateError("wrong_key"))
    assert failures == [(True, told), (True, None), (True, None), (False, None)]


def test_frames_go_on_while_a_download_stalls_and_leaving_kills_it(server, following, checks, home):
    before, server.faults[".zip"] = contents(home), serving.stalls_halfway
    checks.update(0, True)
    assert server.stalled.wait(120)
    assert [checks.update(PLAY_SECONDS, True) for _ in range(100)] == [None] * 100
    assert (checks.is_checking, len(server.asked)) == (True, 2)
    checks.close()
    assert "ended unexpectedly" in checks.update(0, True).text, "it was ended, not waited for"
    assert (contents(home), prize_in_force()) == (before, 1)


def test_every_cause_of_failure_has_a_text():
    files = (PROJECT / "config/engine/remote").glob("*.py")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    causes = {*re.findall(r'UpdateError\("(\w+)"', source), "stopped"}
    texts = {key for key in texts_of(None, "zh") if key.startswith("remote.cause.")}
    assert texts == {f"remote.cause.{cause}" for cause in causes}
