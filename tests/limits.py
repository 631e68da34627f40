"""Tries input past every limit of docs/limits.md, in real processes: python -m tests.limits"""

import gzip
import json
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, get_args

import xlsxwriter

from config.engine.abilities import runner
from config.engine.diagnostics import MOST_MISTAKES
from config.engine.mods import files as mod_files
from config.engine.mods import merging
from config.engine.mods import text as mod_text
from config.engine.player import blanks, settings_file
from config.engine.reading import toml as reading
from config.engine.remote import commands as remote
from config.engine.remote import fetching, index, keys, store
from config.engine.scenarios import LARGEST_SCENARIO_BYTES
from config.engine.schema import fields
from config.engine.schema.allowed import ends, facts
from config.engine.tools import curves, flags
from config.engine.workbook import memo, opening, survey
from config.schemas.defense import battle as defense_battle
from config.schemas.defense import enemy as defense_enemy
from config.schemas.defense import map as defense_map
from config.schemas.defense import recipe
from config.schemas.dice.faces import MOST_SHAPED_DICE
from config.schemas.run import quality, unlocks
from config.schemas.sweep import board as sweep_board
from config.schemas.sweep import enemy as sweep_enemy
from ecs.replay import REPLAY
from ecs.rng import MAX_SEED
from ecs.running.journal import HASH_EVERY_TICKS
from ecs.storage import autosave, files, home, slot
from headless.engine import bot_files, stalling
from headless.engine.commands.bench import MOST_TOLERANCE
from headless.engine.commands.play import Speed
from headless.engine.lab import cluster
from headless.engine.lab.commands import MOST_JOBS, MOST_RUNS
from headless.engine.lab.replays import MOST_REPLAYS
from headless.engine.lab.report import results
from headless.run import preview_flags
from systems.defense.abilities import arrivals, statuses
from systems.defense.enemies import deaths
from systems.defense.map import lava
from systems.defense.towers import stats
from systems.defense.vocabulary.actions import grow, summon
from systems.sweep.board import generator
from systems.sweep.variations import covering
from tests.folders import change, copy_of_shipped, editing
from tests.mods import bomb, write_mod, zip_of
from tests.processes import PROJECT, TESSERA, environment, tessera
from tests.systems.defense.arena import summons

MEMORY_BYTES = 2 << 30


class Attempt(NamedTuple):
    label: str
    prepare: Callable[[Path], list]
    """Writes any files in a folder, and gives the command."""
    says: str
    status: int


class Limit(NamedTuple):
    numbers: list
    """Those of the page's Limit column, as the code has them."""
    attempts: list[Attempt]


def typed(line, says, status=2):
    return Attempt(line[:60], lambda folder: [*TESSERA, *line.split()], says, status)


def long_result(folder):
    (folder / "long.json").write_bytes(b" " * (reading.LARGEST_FILE_BYTES + 1))
    return [*TESSERA, "bench", "--against", folder / "long.json"]


def long_scenario(folder):
    sparse(folder / "long.toml", HUGE)
    return [*TESSERA, "--headless", "--scenario", folder / "long.toml"]


def tables(label, says, spoil):
    def prepare(folder):
        spoil(copy := copy_of_shipped(folder))
        return [*TESSERA, "--headless", "--data-root", copy]

    return Attempt(label, prepare, says, 1)


def hero(label, says, text):
    return tables(label, says, lambda copy: (copy / "hero.toml").write_text(text()))


def row(label, says, table, **values):
    return tables(label, says, lambda copy: change(copy, table, **values))


def waves(label, says, number, *counts, gap=0):
    squads = [{"enemy": "drone", "count": count, "gap_seconds": gap} for count in counts]
    return row(label, says, "defense_battle", waves=[{"squads": squads}] * number, rest_seconds=0)


def too_many_generations(copy):
    with editing(copy, "defense_enemy") as data, editing(copy, "ability") as abilities:
        plain = data["rows"][0]
        for generation in range(defense_enemy.MOST_GENERATIONS):
            child = f"child{generation - 1}" if generation else plain["enemy_id"]
            abilities["rows"].append(splits := summons("death", child, 2))
            own = {"enemy_id": f"child{generation}", "abilities": [splits["ability_id"]]}
            data["rows"].append(plain | own)


def workbook(label, says, write):
    def prepare(folder):
        write(folder / "book.xlsx")
        return [*TESSERA, "config", "import", folder / "book.xlsx", "--into", folder / "new"]

    return Attempt(label, prepare, says, 1)


def filled(places, text):
    def write(path):
        with xlsxwriter.Workbook(path) as book:
            sheet = book.add_worksheet()
            for place in places:
                sheet.write_string(*place, text)

    return write


def swelling(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", b" " * (opening.LARGEST_WORKBOOK_BYTES + 1))


def exported(label, says, spoil):
    def prepare(folder):
        spoil(copy := copy_of_shipped(folder))
        return [*TESSERA, "config", "export", folder / "book.xlsx", "--data-root", copy]

    return Attempt(label, prepare, says, 1)


def long_list_of_maps(copy):
    with editing(copy, "defense_map") as data:
        data["rows"].append(data["rows"][0] | {"map_id": "m" * 40})
    change(copy, "defense_battle", maps=["m" * 40] * 1000)


def sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)


def too_many_replays(folder):
    for number in range(MOST_REPLAYS + 1):
        (folder / f"{number}.replay").touch()
    return [*TESSERA, "report", folder]


def huge_bot(folder):
    sparse(folder / "bot.py", 1 << 32)
    return [*TESSERA, "sim", "--bot", f"{folder / 'bot.py'}:play"]


def huge_key(folder):
    sparse(key := folder / "key", 1 << 32)
    return [*TESSERA, "mod", "withdraw", "any", "--key", key, "--to", folder / "site"]


def packed(make):
    return lambda path: path.write_bytes(gzip.compress(make(), compresslevel=1))


def many_keys(path):
    path.write_text(json.dumps({"format": "tessera.save", "body": dict.fromkeys(range(200_000))}))


def stored(label, says, write):
    """The same file, as each of the three that are stored."""

    def attempt(kind, *command):
        def prepare(folder):
            write(path := folder / "profile.json")
            return [*TESSERA, *command] + [path] * (kind != "profile")

        return Attempt(f"a {kind} {label}", prepare, says, 1)

    return [
        attempt("save", "--headless", "--load"),
        attempt("replay", "replay", "--headless"),
        attempt("profile", "profile"),
    ]


def endless_replay(folder):
    tessera("--headless", "--mode", "dice", "--ticks", 1, "--record", path := folder / "replay")
    body = files.read_document(path, REPLAY)
    body["journal"][-1]["tick"] = 10**12
    files.write_document(path, REPLAY, body)
    return [*TESSERA, "replay", "--headless", path]


def settings(label, says, write):
    """Only a window reads settings, so this process calls what the window does."""
    code = (
        "import pathlib, sys; from config.engine.player.settings_file import read_settings;"
        "from config.engine.player.settings import Settings;"
        "sys.exit(str(read_settings(pathlib.Path(sys.argv[1]), Settings)[1][0]))"
    )

    def prepare(folder):
        write(path := folder / "settings.toml")
        return [sys.executable, "-c", code, path]

    return Attempt(label, prepare, says, 1)


def mod(label, says, make):
    """`make` gives the bytes of a zip, or the files of a folder."""

    def prepare(folder):
        if isinstance(made := make(), bytes):
            (path := folder / "mod.zip").write_bytes(made)
        else:
            path = write_mod(folder, "large", made)
        return [*TESSERA, "--headless", "--mod", path]

    return Attempt(label, prepare, says, 1)


def huge_mod(folder):
    sparse(write_mod(folder, "huge") / "hero.toml", HUGE)
    return [*TESSERA, "mod", "install", folder / "huge"]


def board_range(field):
    return list(ends(facts(sweep_board.BoardGenRow.model_fields[field])))


def most(number, *attempts):
    return Limit([number], list(attempts))


BOARD = "preview board --width 9 --height 9"
SETS = "--set hero.atk=9 " * (flags.MOST_SETTINGS + 1)
HUGE = 4 << 30

LIMITS = {
    "A table's file": most(
        reading.LARGEST_FILE_BYTES >> 20,
        hero("a table one byte over", "8 MiB", lambda: "#" * (reading.LARGEST_FILE_BYTES + 1)),
        tables("a table of 4 GiB", "8 MiB", lambda copy: sparse(copy / "hero.toml", HUGE)),
    ),
    "Nesting": most(
        reading.DEEPEST,
        hero("a million brackets", "32 levels", lambda: "atk = " + "[" * 10**6),
        hero("a key of a million parts", "32 levels", lambda: "a." * 10**6 + "a = 1"),
    ),
    "Mistakes in one file": most(
        MOST_MISTAKES,
        hero("10,000 unknown keys", "of 1,000", lambda: "".join(f"k{n}=1\n" for n in range(10**4))),
    ),
    "An id or a name on screen": most(
        fields.LONGEST_NAME,
        row("an id of 41 letters", "1 to 40", "aux_item", item_id="a" * 41),
        row("a name of 41 letters", "1 to 40", "aux_item", display_name="a" * 41),
    ),
    "A description": most(
        fields.LONGEST_PROSE, row("201 letters", "1 to 200", "modes", description="a" * 201)
    ),
    "A map": most(
        defense_map.LONGEST_SIDE,
        row("a wide map", "1,024", "defense_map", layout=[f"S{'#' * 1023}B"] * 1024),
        row("a tall map", "1,024", "defense_map", layout=[f"S{'#' * 1022}B"] * 1025),
    ),
    "A generated map": most(
        recipe.LONGEST_GENERATED_SIDE,
        row(
            "a wide recipe",
            "48",
            "defense_map",
            layout=[],
            generate={"road_cells": 40, "width": 49},
        ),
    ),
    "A workbook": most(
        opening.LARGEST_WORKBOOK_BYTES >> 20,
        workbook("a workbook of 4 GiB", "64 MiB", lambda path: sparse(path, HUGE)),
        workbook("a workbook that swells", "64 MiB", swelling),
    ),
    "A workbook's cells": most(
        survey.MOST_CELLS, workbook("a far cell", "5,000,000", filled([(0, 0), (10**6, 9999)], "x"))
    ),
    "A workbook's text": most(
        survey.MOST_CHARACTERS,
        workbook(
            "one long text", "64,000,000", filled([(n, 0) for n in range(3000)], "x" * 30_000)
        ),
    ),
    "A cell that is exported": most(
        memo.LONGEST_CELL, exported("a long list", "32,767", long_list_of_maps)
    ),
    "A squad's time to enter": most(
        defense_battle.LONGEST_SQUAD_SECONDS, waves("a slow squad", "14,400", 1, 14_402, gap=1)
    ),
    "A wave": most(defense_battle.LARGEST_WAVE, waves("a large wave", "1,000,000", 1, 10**6, 1)),
    "A wave's `budget`": most(
        defense_battle.LARGEST_BUDGET,
        row("a large budget", "100,000", "defense_battle", waves=[{"budget": 100_001}]),
    ),
    "Enemies alive at once": most(
        defense_battle.MOST_ALIVE,
        waves("30 waves of a million", "10,000,000", 30, 10**6),
        waves("1,000 waves of a million", "10,000,000", 1000, 10**6),
    ),
    "Splits and summons": most(
        defense_enemy.MOST_GENERATIONS,
        tables("five generations", "4 generations", too_many_generations),
    ),
    "A mod": most(
        mod_files.LARGEST_MOD_BYTES >> 20,
        Attempt("a mod's folder of 4 GiB", huge_mod, "8 MiB", 1),
        mod("a zip of 9 MiB", "8 MiB", lambda: bytes(9 << 20)),
        mod("a zip that unpacks to 4 GiB", "8 MiB", lambda: bomb(4095)),
        mod("the same, which says that it does not", "damaged", lambda: bomb(4095, stated=100)),
    ),
    "Files in a mod": most(
        mod_files.MOST_ENTRIES,
        mod("a zip of 50,000", "5,000", lambda: zip_of(dict.fromkeys(map(str, range(50_000)), ""))),
    ),
    "Entries that one edit removes from a list": most(
        merging.MOST_REMOVED_ENTRIES,
        mod("101 removed", "of 100", lambda: {"meta": {"talents": {"remove": [{}] * 101}}}),
    ),
    "Texts in a mod's language file": most(
        mod_text.MOST_TEXTS,
        mod("20,001 texts", "20,000", lambda: {"text/en": {f"k{n}": "" for n in range(20_001)}}),
    ),
    "One of those texts": most(
        blanks.LONGEST_TEXT,
        mod("a long text", "1,000", lambda: {"text/en": {"menu": {"back": "a" * 1001}}}),
    ),
    "A save, a replay or a profile": most(
        files.MOST_BYTES >> 20,
        *stored("of 4 GiB", "MiB", lambda path: sparse(path, HUGE)),
        *stored("that unpacks to 256 MiB", "MiB", packed(lambda: b" " * (4 * files.MOST_BYTES))),
    ),
    "Values in one of those": most(
        files.MOST_VALUES,
        *stored("of 20 million lists", "values", packed(lambda: b"[" + b"[]," * 20_000_000)),
    ),
    "Keys of one object in those": most(
        files.MOST_KEYS,
        *stored("with an object of 200,000 keys", "keys", many_keys),
    ),
    "Nesting in one of those": most(
        files.MOST_DEPTH,
        *stored(
            "nested 100,000 deep",
            "nested deeper",
            packed(lambda: b'{"format":"tessera.save","body":' + b"[" * 100_000),
        ),
    ),
    "Ticks between a replay's entries": most(
        HASH_EVERY_TICKS, Attempt("a replay that asks for endless ticks", endless_replay, "gaps", 1)
    ),
    "`settings.toml`": most(
        settings_file.LARGEST_SETTINGS_BYTES >> 10,
        settings("settings of 4 GiB", "64 KiB", lambda path: sparse(path, HUGE)),
    ),
    "Lines of `settings.toml` that are not TOML": most(
        settings_file.MOST_BROKEN_LINES,
        settings("30,000 broken lines", "20 lines", lambda path: path.write_text("?\n" * 30_000)),
    ),
    "`--ladder`": most(
        unlocks.MOST_STEPS, typed(f"--headless --ladder {unlocks.MOST_STEPS + 1}", "--ladder")
    ),
    "`--seed`": most(
        MAX_SEED,
        typed(f"--headless --seed {MAX_SEED + 1}", str(MAX_SEED), 1),
        typed(f"preview parts --seed {MAX_SEED + 1}", str(MAX_SEED), 1),
        typed(f"sim --runs 2 --seed {MAX_SEED}", str(MAX_SEED)),
    ),
    "`--ticks`": most(
        flags.MOST_TICKS, typed(f"--headless --ticks {flags.MOST_TICKS + 1}", str(flags.MOST_TICKS))
    ),
    "`--speed`": Limit(list(get_args(Speed)), [typed("--speed 17", "16")]),
    "`--hash-every`": Limit([1, HASH_EVERY_TICKS], [typed("--hash-every 301", "1 to 300")]),
    "`--set`, `--set-after`": most(
        flags.MOST_SETTINGS,
        typed(f"--headless {SETS}", "limit is 1,000"),
        typed(
            f"compare config/tables config/tables {SETS.replace('--set', '--set-after')}",
            "limit is 1,000",
        ),
    ),
    "`--mod`, `--mod-after`": most(
        flags.MOST_MODS, typed("compare" + " --mod a --mod-after b" * 51, "limit is 100")
    ),
    "`--runs`": most(MOST_RUNS, typed(f"sim --runs {MOST_RUNS + 1}", str(MOST_RUNS))),
    "`--jobs`": most(MOST_JOBS, typed(f"sim --jobs {MOST_JOBS + 1}", str(MOST_JOBS))),
    "The replays of a `report`": most(
        MOST_REPLAYS, Attempt("too many replays", too_many_replays, "20,000", 2)
    ),
    "A bot's Python files": most(
        bot_files.LARGEST_BOT_BYTES >> 20, Attempt("a huge bot", huge_bot, "8 MiB", 2)
    ),
    "`--levels` times `--depths`": most(
        curves.MOST_POINTS, typed("config curve difficulty --levels 1001 --depths 100", "100,000")
    ),
    "`--count`": most(
        preview_flags.MOST_PREVIEWED,
        *(typed(f"preview {kind} --count 100001", "100000") for kind in ("parts", "board", "roll")),
    ),
    "`--quality`": Limit(
        [quality.WORST, quality.BEST], [typed("preview parts --quality 6", "<= 5")]
    ),
    "`--width`, `--height`": Limit(
        board_range("board_width"),
        [
            typed("preview board --width 65 --height 9 --density 0.1", "8 to 64"),
            typed("preview board --width 9 --height 1000000000 --density 0.1", "8 to 64"),
        ],
    ),
    "`--density`": most(board_range("mine_density")[1], typed(f"{BOARD} --density 0.51", "0.5")),
    "`--fog`": most(sweep_board.MOST_FOG, typed(f"{BOARD} --density 0.2 --fog 0.26", "0.25")),
    "`--faces`": Limit([], [typed(f"preview roll --faces {'2,' * 50_000}2", "one for each die")]),
    "`--level`, `--depth`": most(
        flags.MOST_DIGITS,
        typed(f"preview roll --level {10**100}", "100 digits"),
        typed(f"preview parts --depth {10**100}", "100 digits"),
    ),
    "`--tolerance`": Limit(
        [0, MOST_TOLERANCE], [typed("bench --against a.json --tolerance 1001", "from 0 to 1,000")]
    ),
    "`--scenario`": most(
        LARGEST_SCENARIO_BYTES >> 10, Attempt("a long scenario", long_scenario, "256 KiB", 1)
    ),
    "`--against`": Limit(
        [reading.LARGEST_FILE_BYTES >> 20], [Attempt("a long result", long_result, "8 MiB", 2)]
    ),
    "`--vary`": Limit(
        [], [typed("tune --vary hero.max_hp=1..1e12 --target win_rate=0.5", "lower it to", 1)]
    ),
    "`--target`": Limit(
        [],
        [
            typed("tune --vary hero.max_hp=1..9 --target win_rate=inf", "needs a number"),
            typed("tune --vary hero.max_hp=1..9 --target win_rate=1.1", "from 0 to 1"),
        ],
    ),
    "`--serial`": most(
        index.LAST_SERIAL,
        typed(f"mod publish a --key b --to c --serial {index.LAST_SERIAL + 1}", "1,000,000,000"),
    ),
    "The address of `mod subscribe`": most(
        remote.LONGEST_ADDRESS,
        typed(f"mod subscribe http://127.0.0.1/{'a' * 2000} --key a", "2,000"),
    ),
    "The file of `--key`": most(
        keys.LARGEST_KEY_BYTES >> 10, Attempt("a huge key", huge_key, "not a private key", 1)
    ),
}

BOUNDS = {
    "The profile's lock": [home.LOCK_SECONDS],
    "Play that a kill can lose": [autosave.EVERY_SECONDS],
    "Free slots tried for a new run's save": [slot.MOST_TRIES],
    "The settings' lock": [settings_file.LOCK_SECONDS],
    "The lock of a site or a subscription": [store.LOCK_SECONDS],
    "Fetching one file of an update": [
        fetching.DEADLINE_SECONDS,
        fetching.SLOWEST_BYTES_A_SECOND >> 10,
    ],
    "Redirects of one file": [fetching.MOST_REDIRECTS],
    "A site's `index.json`": [index.LARGEST_INDEX_BYTES >> 10],
    "A site's mods": [index.MOST_MODS, index.LARGEST_SITE_BYTES >> 20],
    "Connecting to a scheduler": [cluster._CONNECT_SECONDS],
    "Dice that charms can change, throw again or hold": [MOST_SHAPED_DICE],
    "A cluster with no worker": [cluster._UNMANNED_SECONDS],
    "A bot in one node": [stalling.MOST_COMMANDS, stalling.MOST_TICKS],
    "Deaths that set off others in one tick": [deaths.MOST_ROUNDS],
    "Summons that have a condition or a `to`, repeat, or are no enemy's": [
        summon.MOST_ALIVE,
        summon.MOST_SUMMONED,
    ],
    "Targets of searches in one tick": [arrivals.LEAST_REACH, arrivals.REACH_A_BODY],
    "Separate doses on one holder": [statuses.MOST_DOSES],
    "A stat under its statuses": [int(statuses.MOST_TIMES)],
    "A tower's pellets and radius, under `change`": [stats.MOST_PELLETS, int(stats.MOST_RADIUS)],
    "An enemy's full health, under `grow`": [int(grow.MOST_GROWN)],
    "Changes of the ground in one tick": [lava.MOST_ORDERS],
    "A bot that sends nothing": [stalling.IDLE_TICKS_BETWEEN_LOOKS],
    "A command that waiting cannot help": [stalling.MOST_REPEATS],
    "Any other refusals": [stalling.TICKS_BETWEEN_LOOKS],
    "Commands while no time passes": [stalling.COMMANDS_BETWEEN_LOOKS],
    "Events that abilities set off, but for Defense's": (
        runner.DEEPEST_CHAIN,
        runner.LONGEST_CHAIN,
    ),
    "Enemies in one Sweep fight": [sweep_enemy.MOST_STANDING, sweep_enemy.MOST_FOUGHT],
    "Mines moved to make a Sweep board harder": [generator.HARDENING_TRIES],
    "Numbers that one fall of fog tries": [covering.MOST_PROOFS],
    "The lab's `.results.json`": [results._LARGEST_NOTE_BYTES >> 20],
}

ATTEMPTS = [attempt for limit in LIMITS.values() for attempt in limit.attempts]


def refusal(attempt, folder):
    """How many seconds it took, and what was wrong with the answer, if anything."""
    capped = ["sh", "-c", f'ulimit -v {MEMORY_BYTES >> 10} && exec "$@"', "sh"]
    command = [*capped, *map(str, attempt.prepare(folder))]
    started = time.perf_counter()
    done = subprocess.run(
        command,
        cwd=PROJECT,
        env=environment(TESSERA_HOME=folder),
        capture_output=True,
        encoding="utf-8",
        timeout=400,
    )
    seconds = time.perf_counter() - started
    clear = attempt.says in done.stderr and "Traceback" not in done.stderr
    if (done.returncode, done.stdout, clear) == (attempt.status, "", True):
        return seconds, ""
    return seconds, f"status {done.returncode}: {done.stdout[-200:]}{done.stderr[-400:]}"


def main():
    faults = 0
    for attempt in ATTEMPTS:
        with TemporaryDirectory() as folder:
            seconds, fault = refusal(attempt, Path(folder))
        faults += bool(fault)
        print(f"{seconds:5.2f} s  {attempt.label}", *["WRONG", fault] * bool(fault), flush=True)
    print(f"{len(ATTEMPTS) - faults} of {len(ATTEMPTS)} were refused as the page says.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
