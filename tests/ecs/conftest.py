import pytest


@pytest.fixture
def path(tmp_path):
    """A file that does not exist yet, whose name has a space and is not ASCII."""
    return tmp_path / "存档 1"
