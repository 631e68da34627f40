import json
import shutil
import sys

import pytest

from headless.engine.finding import PACKAGES
from tests.processes import PROJECT, run


def succeed(*command, **options):
    done = run(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the files as they stand, so that building leaves no litter here."""
    clone = tmp_path_factory.mktemp("clone")
    litter = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist", "venv")
    shutil.copytree(PROJECT, clone, ignore=litter, dirs_exist_ok=True)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        succeed(*git, *step, cwd=clone)
    return clone


def test_a_wheel_built_from_a_git_url_runs_from_another_folder(clone, tmp_path):
    succeed(sys.executable, "-m", "venv", "--without-pip", env := tmp_path / "env")
    pip = sys.executable, "-m", "pip", "--python", env
    succeed(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, f"git+{clone.as_uri()}")
    [source] = tmp_path.glob("*.whl")
    succeed(*pip, "install", "--no-compile", "-c", clone / "constraints.txt", source)
    (tmp_path / "config").mkdir()  # a folder of the user's must not pass for ours
    (tmp_path / "config/__init__.py").write_text("raise SystemExit('shadowed')")
    tessera = env / "bin/tessera"
    command = [tessera, "--ticks", 600, "--json"]
    options = {
        "cwd": tmp_path,
        "NUMBA_DISABLE_JIT": 1,
        "PYTHONDONTWRITEBYTECODE": None,
        "PYTHONPATH": None,
    }
    assert json.loads(succeed(*command, "--headless", "--bot", "casual", **options))["ticks"] == 600
    assert len(list(env.glob("lib/*/site-packages/render/**/*.glsl"))) == 2
    assert list(env.glob("lib/*/site-packages/config/text/run/en.toml"))
    assert all(list(env.glob(f"lib/*/site-packages/{n}/py.typed")) for n in PACKAGES)

    succeed(tessera, "new", "games/hive", **options)
    by_folder = succeed(*command, "--headless", "--seed", 1, "--game", "games/hive", **options)
    succeed(*pip, "install", "--no-compile", "--no-deps", tmp_path / "games/hive")
    shutil.rmtree(tmp_path / "games")
    assert succeed(*command, "--headless", "--seed", 1, "--game", "hive", **options) == by_folder
    assert list(env.glob("lib/*/site-packages/hive/text/en.toml"))
