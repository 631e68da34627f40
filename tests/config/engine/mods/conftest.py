import json
from functools import partial
from pathlib import Path

import pytest

from config.engine.player.words import use_mods, use_text
from systems.product import PRODUCT
from tests.commands import status_of
from tests.mods import write_mod


@pytest.fixture
def mod(tmp_path, monkeypatch):
    """A function that writes a mod in the working folder, which is a temporary one."""
    monkeypatch.chdir(tmp_path)
    yield partial(write_mod, Path())
    use_text(PRODUCT.tables)
    use_mods(())


@pytest.fixture
def tessera(mod, capsys):
    """Runs a command in this process. Gives what it printed, or its data if that is JSON."""

    def run(line, status=0, game=PRODUCT):
        words = line.split()
        ended = status_of(*words, game=game)
        out, err = capsys.readouterr()
        assert ended == status, err
        return json.loads(out) if "--json" in words else out + err

    return run
