"""What differs between desktops. macOS and Windows are stood in for, so only the logic is run."""

import ast
import ctypes
import importlib
import sys
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from render.engine.desktop.layouts import shortcut
from tests.processes import python, run, tessera

PYGLET = Path(find_spec("pyglet").origin).parent


@pytest.fixture
def pyglet(monkeypatch):
    """A stand-in, with the real key codes of macOS."""
    fake, source = MagicMock(), (PYGLET / "libs/darwin/quartzkey.py").read_text()
    for line in ast.parse(source).body:
        if isinstance(line, ast.Assign) and isinstance(line.value, ast.Constant):
            setattr(fake.libs.darwin.quartzkey, line.targets[0].id, line.value.value)
    monkeypatch.setitem(sys.modules, "pyglet", fake)
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin", fake.libs.darwin)
    yield fake
    for name in ("base", "macos", "windows"):
        sys.modules.pop(f"render.engine.desktop.{name}", None)


def on_screen(pyglet, width, height, scale):
    screen = SimpleNamespace(x=0, y=0, width=width, height=height, get_scale=lambda: scale)
    pyglet.display.get_display().get_default_screen.return_value = screen
    return screen


@pytest.mark.parametrize(
    ("symbol", "place", "latin", "meant"),
    [
        ("&", "1", True, "1"),  # French
        ("-", "6", True, "6"),
        ("a", "q", True, "a"),
        (",", "m", True, ","),
        (")", "-", True, "-"),
        ("+", "1", True, "1"),  # Czech
        ("=", "-", True, "="),
        ("z", "y", True, "z"),  # German
        ("'", "q", True, "'"),  # Dvorak, where it must not quit
        (";", "q", False, "q"),  # Greek, where it must
        ("т", "n", False, "n"),  # Russian
        (" ", None, False, " "),
    ],
)
def test_a_key_is_the_shortcut_that_a_player_would_expect(symbol, place, latin, meant):
    assert shortcut(ord(symbol), place, latin=latin) == ord(meant)


def test_cmd_q_closes_the_window_and_does_not_end_the_process(pyglet):
    window, delegate = MagicMock(), pyglet.app.cocoa._AppDelegate_Implementation._AppDelegate
    importlib.import_module("render.engine.desktop.macos").MacOs().adopt(window)
    [method] = delegate.method.return_value.call_args.args
    assert method.__name__.replace("_", ":") == "applicationShouldTerminate:"
    assert method(object(), object()) == 0, "NSTerminateCancel"
    window.dispatch_event.assert_called_once_with("on_close")
    source = (PYGLET / "app/cocoa.py").read_text()
    assert "class _AppDelegate_Implementation:\n    _AppDelegate = ObjCSubclass(" in source
    assert "self.NSApp.setDelegate_(self.appdelegate)" in source
    assert "applicationShouldTerminate" not in source, "pyglet's own would win"


@pytest.mark.parametrize(
    ("code", "symbol", "meant"), [(0x12, ord("&"), "1"), (0x2D, None, "n"), (0x0C, ord("a"), "a")]
)
def test_french_and_russian_keys_work_on_macos(pyglet, code, symbol, meant):
    pyglet.app.platform_event_loop.NSApp.currentEvent().keyCode.return_value = code
    assert importlib.import_module("render.engine.desktop.macos").MacOs().shortcut(symbol) == ord(
        meant
    )


def test_a_retina_screen_is_measured_in_points(pyglet):
    on_screen(pyglet, 1512, 982, scale=2)
    assert importlib.import_module("render.engine.desktop.macos").MacOs().opening_size() == (
        1280,
        720,
    )


def test_windows_turns_its_input_method_off_and_keeps_the_window_on_screen(pyglet, monkeypatch):
    monkeypatch.setattr(ctypes, "windll", MagicMock(), raising=False)
    screen = on_screen(pyglet, 1920, 1080, scale=1.5)
    desktop = importlib.import_module("render.engine.desktop.windows").Windows()
    ctypes.windll.imm32.ImmDisableIME.assert_called_once_with(0)
    width, height = desktop.opening_size()
    desktop.adopt(window := MagicMock(screen=screen, width=width, height=height))
    assert (width, height) == (1690, 950)
    window.set_location.assert_called_once_with(115, 65)


def test_the_display_is_decided_once_and_kept_open(display):
    code = (
        "import os, psutil\n"
        "from render.engine.launch import has_display\n"
        "before = psutil.Process().num_fds()\n"
        "print(has_display(), psutil.Process().num_fds() - before)\n"
        "del os.environ['DISPLAY']\n"
        "print(has_display())"
    )
    assert python(code, DISPLAY=display).split() == ["True", "1", "True"]


def test_a_fault_that_is_not_the_drivers_is_named(display):
    code = (
        "import render.engine.window\n"
        "from render.engine.launch import NoWindowError, open_window\n"
        "render.engine.window.Canvas = lambda context: open('no such shader')\n"
        "from systems.product import PRODUCT\n"
        "try: open_window(PRODUCT, on_screen=True)\n"
        "except NoWindowError as error: print(error)"
    )
    message = python(code, DISPLAY=display)
    assert ("no such shader" in message, "driver" in message) == (True, False)


def test_a_bitmap_font_is_no_chinese_font(display, home, tmp_path):
    characters = {
        ord(each)
        for first in range(0xA1, 0xF8)
        for second in range(0xA1, 0xFF)
        for each in bytes([first, second]).decode("gb2312", "ignore")
    }
    glyph = "STARTCHAR x\nENCODING {}\nSWIDTH 999 0\nDWIDTH 8 0\nBBX 8 1 0 0\nBITMAP\nFF\nENDCHAR\n"
    (tmp_path / "bars.bdf").write_text(
        "STARTFONT 2.1\nFONT bars\nSIZE 12 75 75\nFONTBOUNDINGBOX 8 12 0 0\nSTARTPROPERTIES 4\n"
        'FAMILY_NAME "Bars"\nPIXEL_SIZE 12\nCHARSET_REGISTRY "ISO10646"\nCHARSET_ENCODING "1"\n'
        f"ENDPROPERTIES\nCHARS {len(characters)}\n"
        f"{''.join(map(glyph.format, sorted(characters)))}ENDFONT\n"
    )
    fonts = tmp_path / "fonts.conf"
    fonts.write_text(
        f"<fontconfig><dir>{tmp_path}</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    assert "Bars" in run("fc-list", ":lang=zh-cn", FONTCONFIG_FILE=fonts).stdout
    (home / "settings.toml").write_text('language = "zh"')
    flags = ["--mode", "dice", "--ticks", 1, "--screenshot", tmp_path / "a.png"]
    done = tessera(*flags, FONTCONFIG_FILE=fonts)
    assert (done.returncode, "font" in done.stderr) == (0, True), done.stderr
