import os
import shutil
import subprocess
import sys

import pytest

from tests.processes import run


@pytest.fixture(scope="session")
def display():
    """An X server of the tests' own, with working GL."""
    if missing := [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]:
        pytest.skip(f"a real window needs {' and '.join(missing)}")
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1920x1080x24", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        try:
            with os.fdopen(reader) as announcement:
                name = f":{announcement.readline().strip()}"
            probe = run(sys.executable, "-c", "import arcade; arcade.Window()", DISPLAY=name)
            if probe.returncode:
                pytest.skip(f"this machine has no OpenGL 3.3: {probe.stderr.splitlines()[-1]}")
            yield name
        finally:
            server.terminate()
