import re

import pytest

from tests.processes import imported_by, tessera, tessera_json


def test_parts_as_json_follow_the_seed_the_quality_and_the_tables():
    flags = ["preview", "parts", "--seed", 1, "--quality", 3, "--count", 300]
    parts = tessera_json(*flags)["parts"]
    assert parts == tessera_json(*flags)["parts"]
    assert {(part["slot"], part["quality"], len(part["tags"])) for part in parts} == {
        (slot, 3, 1) for slot in ("muzzle", "bearing", "base")
    }
    without = tessera_json(*flags, "--set", "tag.fire.enabled=false")["parts"]
    assert [any("fire" in part["tags"] for part in each) for each in (parts, without)] == [1, 0]


def test_one_part_is_described_and_many_are_summed_up():
    assert re.search(
        r"Superb (muzzle|bearing|base)\n", tessera("preview", "parts", "--quality", 5).stdout
    )
    many = tessera("preview", "parts", "--count", 99, "--quality", 2).stdout
    assert re.search(r"2 Fair +100.0%", many)


def test_a_preview_compiles_nothing():
    assert not imported_by("preview", "parts") & {"numba", "arcade"}


@pytest.mark.parametrize("preview", ["parts", "board", "roll"])
def test_a_bad_setting_is_refused_once_and_gives_no_result(preview):
    done = tessera("preview", preview, "--set", "hero.atack=9")
    assert (done.returncode, done.stdout, done.stderr.count("there is no field")) == (1, "", 1)


def test_help_lists_the_previews_without_importing_them():
    assert "See what the tables would give" in tessera("--help").stdout
    assert not imported_by("--help") & {"headless.run.preview", "config.schemas", "numba"}
