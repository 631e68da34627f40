"""Reads the source for what no other test could see. Each scan is also shown to catch its prey."""

import ast
import re
from functools import cache

import pytest

from systems.registry import game_entries
from systems.run.register import RUN_STREAMS
from tests.processes import PROJECT
from tests.source import EVERYWHERE, RULES, names

ENGINE = ("ecs", "config/engine", "render/engine", "headless/engine", "run.py")
OUR_GAMES = re.compile(
    r"(?<![a-z])(defense|sweep|dice|lucky|expedition|tower|enem|battle|delve|harbour|hero|talent)",
    re.IGNORECASE,
)


def chance(tree):
    pattern = r"(random|secrets|uuid|os\.urandom|(np|numpy)\.random)\b"
    return [name for name in names(tree) if re.match(pattern, name)]


def table_reads(tree):
    pattern = r"(tomllib|tomli|tomlkit|config\.(folder|reading))\b"
    texts = [
        n.value for n in ast.walk(tree) if isinstance(n, ast.Constant) and type(n.value) is str
    ]
    paths = [text for text in texts if re.fullmatch(r"\S*(\.toml|config/tables)", text)]
    return paths + [name for name in names(tree) if re.match(pattern, name)]


def ui_imports(tree):
    return [n for n in names(tree) if re.match(r"(arcade|pyglet|render|tkinter|pygame)\b", n)]


def literals(tree):
    """Numbers other than 0, 1, 2, a half and 100, which are counting, geometry and percent.

    The two ends of a word's field are no number of the game, but what a table may set it to.
    """
    calls = (n for n in ast.walk(tree) if isinstance(n, ast.Call))
    ends = (end for n in calls if ast.unparse(n.func) == "ranged" for end in n.args[1:3])
    allowed = {n for end in ends for n in ast.walk(end)}
    numbers = (n for n in ast.walk(tree) if isinstance(n, ast.Constant) and n not in allowed)
    return [
        n.value
        for n in numbers
        if type(n.value) in (int, float) and n.value not in (0, 1, 2, 0.5, 100)
    ]


@cache
def tree_of(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def offenders(scan, places):
    files = (p for place in places for p in [PROJECT / place, *(PROJECT / place).rglob("*.py")])
    trees = {p: tree_of(p) for p in files if p.suffix == ".py"}
    found = {path.relative_to(PROJECT).as_posix(): scan(tree) for path, tree in trees.items()}
    return {file: set(each) for file, each in found.items() if each}


def test_chance_comes_from_the_rng_service_alone():
    assert offenders(chance, EVERYWHERE).keys() == {
        "ecs/rng.py",  # a fresh master seed
        "ecs/compiled/lowering.py",  # refuses it in compiled code
        "ecs/storage/writing.py",  # names of temporary files
        "headless/engine/trace.py",  # the id of a person's run, which no rule reads
        "render/defense/effects.py",  # sparks, which no rule reads
        "render/defense/landscape.py",  # where trees stand, likewise
        "render/parts/lands/weather.py",  # where snowflakes start, likewise
    }


def test_tables_are_read_by_the_loader_alone():
    outside = offenders(table_reads, [place for place in EVERYWHERE if place != "config"])
    assert outside.keys() == {
        "headless/defense/bench/scenes.py",  # its own scene, which the loader checks
        "headless/engine/finding.py",  # a game's pyproject.toml
        "headless/engine/commands/new.py",  # copies the starter's files
    }


def test_nothing_reads_toml_with_the_parser_that_stops_at_1_0():
    assert offenders(lambda tree: [n for n in names(tree) if "tomllib" in n], EVERYWHERE) == {}


def test_data_and_rules_import_no_user_interface():
    assert offenders(ui_imports, [*RULES, "tests/config", "tests/ecs"]) == {}


def test_no_file_of_the_engine_names_a_game():
    paths = (path for place in ENGINE for path in [PROJECT / place, *(PROJECT / place).rglob("*")])
    files = (path for path in paths if path.suffix in (".py", ".toml", ".html", ".css", ".glsl"))
    found = {str(file): set(OUR_GAMES.findall(file.read_text(encoding="utf-8"))) for file in files}
    assert {name: words for name, words in found.items() if words} == {}
    assert OUR_GAMES.findall("def place_tower(): 'Lucky Dice'") == ["tower", "Lucky", "Dice"]


def test_systems_hold_no_gameplay_number():
    assert offenders(literals, ["systems"]) == {
        "systems/run/register.py": {stream.salt for stream in RUN_STREAMS},
        **{
            f"systems/{game}/register.py": {stream.salt for stream in entry.streams}
            for game, entry in game_entries().items()
        },
        "systems/defense/plans.py": {64},  # the size of a cache
        "systems/dice/charms.py": {4096},  # the size of a cache
        "systems/dice/deal.py": {1_000_000},  # how many seeds a deal can have
        "systems/dice/odds.py": {1024, 4096},  # the sizes of caches
        "systems/dice/roll/rules.py": {1024},  # the size of a cache
        "systems/dice/sights.py": {1024},  # the size of a cache
        "systems/dice/spread.py": {1024, 65_536},  # the sizes of caches
        "systems/dice/standing.py": {4096},  # the size of a cache
        "systems/parts.py": {1024},  # the size of a cache
        "systems/defense/abilities/repertoires.py": {1024},  # the size of a cache
        "systems/defense/abilities/programs.py": {4096},  # the size of a cache
        "systems/defense/abilities/held.py": {4096},  # the size of a cache
        "systems/defense/abilities/answering.py": {
            3,
            16,
            22,
            40,
        },  # callees; gaps between draws
        "systems/defense/abilities/timers.py": {28},  # likewise
        "systems/defense/abilities/witnesses.py": {20},  # likewise
        "systems/defense/vocabulary/conditions/chance.py": {58},  # likewise
        "systems/defense/abilities/arrivals.py": {20_000},  # a stated limit
        "systems/defense/abilities/statuses.py": {1000},  # a stated limit
        "systems/defense/vocabulary/actions/summon.py": {1000, 100_000},  # stated limits
        "systems/defense/vocabulary/actions/grow.py": {1e12},  # a stated limit
        # Drafts; how many spots are knolls.
        "systems/defense/map/generation/maps.py": {3, 12},
        # The shapes of hills and ravines.
        "systems/defense/map/generation/relief.py": {3, 4},
        # Trials of a recipe.
        "systems/defense/map/generation/review.py": {3},
        # The shapes of roads, and how long it searches.
        "systems/defense/map/generation/roads.py": {3, 4, 12, 40, 60, 30_000},
        # How near a view must be to the recipe's.
        "systems/defense/map/generation/spots.py": {0.05, 0.15, 24},
        "systems/defense/map/lava.py": {32},  # a stated limit
        "systems/defense/enemies/deaths.py": {32},  # a stated limit
        "systems/defense/enemies/health.py": {32},  # bits to a word
        "systems/defense/towers/stats.py": {256, 1e5, 10, 12, 16},  # a cache; the limits of stats
        "systems/defense/answers.py": {4096},  # the size of a cache
        "systems/defense/enemies/kinds.py": {256},  # the size of a cache
        "systems/defense/abilities/auras.py": {31},  # the bits of a mask
        "systems/defense/abilities/status_kinds.py": {4096},  # the size of a cache
        "systems/defense/enemies/variants.py": {256},  # the size of a cache
        "systems/defense/waves/muster.py": {1_000_000},  # how many seeds a level can have
        "systems/defense/waves/overtime.py": {1000, 1e12},  # where growth stops, short of overflow
        "systems/defense/enemies/movement.py": {3, 8, 20_000},  # the fourth bit; the cache
        "systems/holdings.py": {16},  # the size of a cache
        "systems/defense/geometry.py": {16, 180, 256},  # terms of a series; degrees; a cache
        # Where one way of searching becomes the faster; rows that it first has room for.
        "systems/defense/map/grid.py": {48, 256},
        "systems/defense/waves/spawning.py": {3, 4, 16},  # indexes of draws
        "systems/sweep/variations/covering.py": {128},  # a stated limit
        "systems/sweep/board/generator.py": {512, 7919},  # a stated limit; a prime
        "systems/sweep/board/redrawing.py": {
            3,
            24,
            256,
            4096,
        },  # draws to a swap; how long it walks
        "systems/sweep/combat/roster.py": {256},  # the size of a cache
        "systems/sweep/combat/rewards.py": {256},  # the size of a cache
        "systems/sweep/board/sheet.py": {4, 32},  # states and room; the size of a cache
    }


@pytest.mark.parametrize(
    ("scan", "code"),
    [
        (chance, "import random"),
        (chance, "from numpy.random import default_rng"),
        (chance, "x = np.random.rand()"),
        (table_reads, "import tomllib"),
        (table_reads, "open(folder / 'hero.toml')"),
        (table_reads, "from config import reading"),
        (ui_imports, "from arcade import key"),
        (ui_imports, "import render.theme"),
        (literals, "enemy.hp -= 7"),
        (literals, "SLOW = 0.35"),
        (literals, "amount = ranged('A default is one.', 0, 9, 'hp', 7)"),
    ],
)
def test_a_scan_catches_what_it_is_for(scan, code):
    assert scan(ast.parse(code))
