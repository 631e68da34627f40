import pytest

from tests.config.engine.remote.designer import Designer
from tests.config.engine.remote.serving import serving


@pytest.fixture
def designer(tmp_path, capsys):
    return Designer(tmp_path, capsys)


@pytest.fixture
def server(designer, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(designer.folder))  # the usual ones are slow to load
    with serving(designer.site) as server:
        yield server


@pytest.fixture
def following(designer, server):
    """The player has serial 1, whose prize is 1, and the site has serial 2, whose prize is 2."""
    designer.publish(prize=1)
    designer.done("subscribe", server.address, "--key", designer.public_key)
    designer.done("update")
    designer.publish(prize=2)
    server.asked.clear()
