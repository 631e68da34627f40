import io
import sys
from threading import Event
from unittest.mock import Mock

import pytest

from headless.engine.terminal import compile_kernels, progress
from tests.processes import imported_by

HIDE_CURSOR, SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def on_a_terminal(monkeypatch):
    def start():
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setattr(sys, "stderr", Terminal())
        return sys.stderr

    return start


@pytest.mark.parametrize("is_cached", [True, False])
def test_kernels_are_spoken_of_only_if_they_must_be_compiled(on_a_terminal, is_cached):
    terminal, kernel = on_a_terminal(), Mock(load=lambda: is_cached)
    compile_kernels([kernel])
    assert ("Preparing" in terminal.getvalue(), kernel.compile.called) == (not is_cached,) * 2


def test_compiling_stops_when_asked():
    stop = Event()
    first, second = Mock(load=bool, compile=stop.set), Mock(load=bool)
    compile_kernels([first, second], stop)
    assert (stop.is_set(), second.compile.called) == (True, False)


def test_a_line_shows_at_once_and_leaves_the_cursor_and_stdout_alone(on_a_terminal):
    terminal, stdout = on_a_terminal(), sys.stdout
    with progress("Measuring [bold]"):
        shown = terminal.getvalue()
        assert sys.stdout is stdout
    assert "Measuring [bold]" in shown
    assert shown.rfind(SHOW_CURSOR) > shown.rfind(HIDE_CURSOR)


def test_a_headless_run_into_a_pipe_does_not_import_rich():
    assert "rich" not in imported_by("--headless", "--mode", "dice", "--ticks", 1)
