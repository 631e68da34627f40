"""Settings for every test. They must be in force before numba is first imported."""

import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

from config.engine.player.words import use_text
from config.schemas import Config

os.environ["NUMBA_CACHE_DIR"] = str(Path(__file__).parents[1] / ".pytest_cache" / "kernels")

gc.set_threshold(50_000)  # as the command does

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("TESSERA_EXAMPLES", 8)),
)
settings.load_profile("seeded")

pytest.register_assert_rewrite("tests.folders", "tests.processes")


SLOW_FILES = ("test_contracts.py", "test_any_value.py", "test_window.py", "test_install.py")


def pytest_collection_modifyitems(items):
    """A slow file that began last would leave the other worker idle."""
    items.sort(key=lambda item: item.path.name not in SLOW_FILES)


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk all that the tests have imported


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI skips nothing, but: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test meets the files of the player, or of another test."""
    monkeypatch.setenv("TESSERA_HOME", str(home := tmp_path_factory.mktemp("home")))
    return home


@pytest.fixture(autouse=True)
def _our_text():
    """A test that has run another game's command leaves that game's text in use."""
    use_text(Config)


@pytest.fixture
def folder(tmp_path):
    """A copy of the shipped tables."""
    from tests.folders import copy_of_shipped

    return copy_of_shipped(tmp_path)
