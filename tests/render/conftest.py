import shutil
import sys

import pytest

from tests.processes import run
from tests.render.harness.x_server import x_server


@pytest.fixture(scope="session")
def display():
    """An X server of the tests' own, with working GL."""
    tools = ("Xvfb", "xdotool", "setxkbmap", "xrdb")
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        pytest.skip(f"a real window needs {' and '.join(missing)}")
    with x_server() as name:
        probe = run(sys.executable, "-c", "import arcade; arcade.Window()", DISPLAY=name)
        if probe.returncode:
            pytest.skip(f"this machine has no OpenGL 3.3: {probe.stderr.splitlines()[-1]}")
        yield name
