"""What must end the process does, in a process of its own, with no fallback."""

import json

import pytest

from config.schemas import Config
from ecs.saves import SAVE, write_save
from ecs.storage.files import read_document, write_document
from systems.games import new_run
from tests.folders import change
from tests.processes import finished, tessera

SEEDED = "rng = RngService(STREAMS, print); rng.set_master_seed(1)"
UNSEEDED = "rng = RngService(STREAMS, print)"
SPOILERS = {
    "missing_file": lambda folder: (folder / "hero.toml").unlink(),
    "out_of_range": lambda folder: change(folder, "board_gen", mine_density=float("nan")),
    "wrong_type": lambda folder: change(folder, "hero", atk="6"),
    "empty_table": lambda folder: (folder / "enemy.toml").write_text("schema_version = 1"),
    "missing_anchor": lambda folder: change(folder, "difficulty", node_depth=2),
    "weight_sum": lambda folder: change(folder, "loot", white=0, green=0, blue=0),
}


@pytest.mark.parametrize("category", SPOILERS)
def test_a_bad_table_stops_the_game(folder, category):
    SPOILERS[category](folder)
    change(folder, "meta", tokens_per_node=-1)
    done = tessera("--headless", "--data-root", folder, "--json")
    listed = [each["category"] for each in json.loads(done.stdout)["diagnostics"]]
    assert (done.returncode, sorted(listed)) == (1, sorted([category, "out_of_range"]))
    assert (done.stderr.count("error["), "Traceback" in done.stderr) == (2, False)


def test_a_release_run_stops_on_a_damaged_install(folder):
    change(folder, "hero", atk=0)
    code = (
        "import pathlib, config.schemas as s\n"
        f"s.Config.shipped = lambda: pathlib.Path({str(folder)!r})\n"
        "import run; run.main()"
    )
    done = finished("-c", code, "--headless")
    assert (done.returncode, "hero.toml" in done.stderr) == (1, True)
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("code", "complaint"),
    [
        ("Config.load().difficulty.resolve(0, 3)", "out_of_domain"),
        ("Config.load().difficulty.resolve(2, -1)", "out_of_domain"),
        (f"{UNSEEDED}; rng.open_stream('board_gen')", "no master seed"),
        (f"{UNSEEDED}; rng.derive_at('board_gen', 0)", "no master seed"),
        (f"{UNSEEDED}; rng.set_master_seed(-2**63)", "out of range"),
        (f"{SEEDED}; rng.derive_at('board_gen', -1)", "scope -1"),
        (f"{SEEDED}; rng.open_stream('weather')", "unknown stream"),
        ("RngService([*STREAMS, STREAMS[0]], print)", "repeats"),
    ],
)
def test_a_request_outside_the_contract_ends_the_process(code, complaint):
    imports = "from systems.games import STREAMS; from ecs.rng import RngService"
    done = finished("-c", f"{imports}; from config.schemas import Config; {code}")
    assert (done.returncode, complaint in done.stderr.splitlines()[-1]) == (1, True)


def test_a_save_with_newer_tables_is_refused(tmp_path):
    write_save(tmp_path / "save", new_run(Config.load(), "dice", 1))
    body = read_document(tmp_path / "save", SAVE)
    for table in body["tables"].values():
        table["schema_version"] = 99
    write_document(tmp_path / "save", SAVE, body)
    done = tessera("--headless", "--load", tmp_path / "save")
    assert (done.returncode, done.stderr.count("upgrade it")) == (1, 1)
