"""The window's checks, frame by frame, with no window."""

import re
import sys
import time

import pytest

from config.engine.player.settings import SETTINGS
from config.engine.player.words import texts_of
from config.engine.remote.store import Store
from ecs.storage.home import player_folder
from render.engine.updates import MENU_SECONDS, PLAY_SECONDS, News, UpdateChecks
from tests.config.engine.remote import serving
from tests.config.engine.remote.designer import UPDATE, WAGER, contents_of, prize_in_force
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


def test_it_checks_at_the_start_and_then_when_due(server, following, checks, monkeypatch):
    arrived = "An update has arrived, and applies from your next run: rich 1.2"
    assert (answer(checks), prize_in_force()) == (News(arrived, is_good=True), 2)
    server.asked.clear()
    answer(checks, MENU_SECONDS - 1)
    answer(checks, PLAY_SECONDS - MENU_SECONDS, in_menu=False)
    assert server.asked == []
    monkeypatch.setattr(SETTINGS, "language", "zh")
    server.faults[".json"] = serving.cut_short
    news = answer(checks)
    assert ("index.json 的下载中断了" in news.text, news.is_good) == (True, False)
    assert answer(checks, PLAY_SECONDS, in_menu=False) is None, "it has been told"
    assert len(server.asked) == 2


def test_frames_go_on_while_a_download_stalls_and_leaving_kills_it(server, following, checks, home):
    before, server.faults[".zip"] = contents_of(home), serving.stalls_halfway
    checks.update(0, True)
    assert server.stalled.wait(120)
    assert [checks.update(PLAY_SECONDS, True) for _ in range(100)] == [None] * 100
    assert (checks.is_checking, len(server.asked)) == (True, 2)
    checks.close()
    assert "ended unexpectedly" in checks.update(0, True).text, "it was ended, not waited for"
    assert (contents_of(home), prize_in_force()) == (before, 1)


def test_nothing_is_started_until_there_is_a_subscription(designer, server, tmp_path):
    command = [sys.executable, "-c", "import sys; open(sys.argv[1], 'x')", str(tmp_path / "ran")]
    checks = UpdateChecks(Store(player_folder(WAGER)), command)
    assert (answer(checks), (tmp_path / "ran").exists()) == (None, False)
    designer.done("subscribe", server.address, "--key", designer.public_key)
    answer(checks, MENU_SECONDS)
    assert (tmp_path / "ran").exists()


def test_every_cause_of_failure_has_a_text():
    files = (PROJECT / "config/engine/remote").glob("*.py")
    source = "".join(file.read_text(encoding="utf-8") for file in files)
    causes = {*re.findall(r'UpdateError\("(\w+)"', source), "stopped"}
    texts = {key for key in texts_of(None, "zh") if key.startswith("remote.cause.")}
    assert texts == {f"remote.cause.{cause}" for cause in causes}
