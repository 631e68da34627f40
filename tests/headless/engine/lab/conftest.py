import json
from contextlib import nullcontext

import pytest

from headless.engine.lab import experiments, job
from tests.commands import status_of


@pytest.fixture
def in_process(tmp_path, monkeypatch):
    """Commands run in an empty folder, and start no worker."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(experiments, "Processes", lambda count: nullcontext(job.OneByOne()))


@pytest.fixture
def json_of(capsys):
    def answer(*words, status=0):
        capsys.readouterr()
        assert status_of(*words, "--json") == status
        return json.loads(capsys.readouterr().out)

    return answer
