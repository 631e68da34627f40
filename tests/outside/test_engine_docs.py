"""The tutorial and the reference for outside games, followed as a reader would."""

import ast
import re
import shlex
import sys
from functools import partial

import pytest

from config.api import describe
from ecs.api import Session
from headless import api
from tests.processes import PROJECT, finished, run, tessera, tessera_json

TUTORIAL, REFERENCE = (
    (PROJECT / "docs" / name).read_text(encoding="utf-8")
    for name in ("your-own-game.md", "engine.md")
)
PROGRAMS = {
    "tessera": tessera,
    "pytest": partial(finished, "-m", "pytest", PYTHONPATH=PROJECT),
}


def patch(path, lines):
    old, new = ("".join(f"{n[1:]}\n" for n in lines if n[0] != other) for other in "+-")
    text = path.read_text(encoding="utf-8") if old else ""
    assert text.count(old) == 1, old
    path.write_text(text.replace(old, new), encoding="utf-8")


def follow(page, folder, project=""):
    """Make each edit, write each file and run each command. Gives what the commands printed."""
    printed = []
    for kind, block in re.findall(r"^```(\w+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        lines = block.splitlines()
        path = folder / project / lines[0].removeprefix("# ")
        if kind == "diff":
            patch(path, lines[1:])
        elif kind == "sh":
            for program, *words in map(shlex.split, lines):
                done = PROGRAMS[program](*words, cwd=folder)
                assert done.returncode == 0, (words, done.stdout, done.stderr)
                printed.append(done.stdout)
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(block, encoding="utf-8")
    return "".join(printed)


def assert_is_typed_and_drawn(package, folder):
    """With the project's own strict options, since any others could not use `make lint`'s cache."""
    done = run(sys.executable, "-m", "mypy", package)
    assert done.returncode == 0, done.stdout
    shot = folder / "shot.png"
    tessera_json(
        "--game", package, "--seed", 1, "--ticks", 450, "--speed", 16, "--screenshot", shot
    )
    assert shot.stat().st_size > 1000


def test_the_tutorial_leads_to_a_game_with_kits(tmp_path):
    printed = follow(TUTORIAL, tmp_path, "swarm")
    for told in ("replay: verified", "3 passed", "win rate shows a clear rise", "Confirmed: "):
        assert told in printed
    assert_is_typed_and_drawn(tmp_path / "swarm/swarm", tmp_path)


def test_the_references_turn_based_game_works(tmp_path):
    assert "won after 6 ticks" in follow(REFERENCE, tmp_path)
    assert_is_typed_and_drawn(tmp_path / "pile", tmp_path)
    assert api.start("long", game=tmp_path / "pile").tick == 0  # to start is no turn
    rule = "modes.short.abilities=['landslide']"
    tables = api.load_tables(settings=[rule], game=tmp_path / "pile")
    assert describe(tables.ability["landslide"], tables) in " ".join(REFERENCE.split())
    pile, stones = sys.modules["pile"], []
    session = Session(pile.PRODUCT.rules, tables, 1)
    session.send(pile.Start("short"))
    for _ in range(4):
        pile.take(session.world, tables, pile.Take(3))  # with no move by the rival
        stones.append(session.world.single(pile.Pile).stones)
    assert stones == [18, 15 + 4, 16, 13 + 4]


@pytest.mark.parametrize("package", ["ecs", "config", "render"])
def test_the_reference_lists_exactly_what_a_face_exports(package):
    source = (PROJECT / package / "api.py").read_text(encoding="utf-8")
    exported = ast.literal_eval(re.search(r"__all__ = (\[.*\])", source, re.DOTALL)[1])
    section = (
        REFERENCE.partition(f"## {package}.api")[2].partition("| Names |")[2].partition("\n\n")
    )
    listed = re.findall(r"`(\w+)`", "".join(re.findall(r"^\| ([^|]*)", section[0], re.MULTILINE)))
    assert sorted(listed) == sorted(exported)
