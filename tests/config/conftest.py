import shutil
from pathlib import Path

import pytest


@pytest.fixture
def fixed_rows(folder):
    """Puts rows in the folder that balancing the game does not move."""
    shutil.copytree(Path(__file__).parent / "fixed", folder, dirs_exist_ok=True)
