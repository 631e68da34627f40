import os
import subprocess
from contextlib import contextmanager


@contextmanager
def x_server(screen="1920x1080"):
    """Start an X server, and yield the name of its display."""
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{screen}x24", "-noreset"]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        try:
            with os.fdopen(reader) as announcement:
                yield f":{announcement.readline().strip()}"
        finally:
            server.terminate()
