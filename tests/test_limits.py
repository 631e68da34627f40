"""Keeps docs/limits.md true and complete."""

import random
import re
import sys

import pytest

from headless.engine.commands.dispatch import app_for
from systems.product import PRODUCT
from tests.commands import flags_of
from tests.limits import ATTEMPTS, BOUNDS, LIMITS, refusal, typed
from tests.processes import PROJECT

PAGE = (PROJECT / "docs/limits.md").read_text(encoding="utf-8")

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")


def test_the_page_states_the_codes_numbers_and_each_limit_is_tried():
    rows = re.findall(r"^\| (?!What )(.+?) \| (.+?) \|", PAGE, re.MULTILINE)
    stated = {
        what: [each.replace(",", "") for each in re.findall(r"\d(?:[\d,.]*\d)?", limit)]
        for what, limit in rows
    }
    coded = {what: limit.numbers for what, limit in LIMITS.items()} | BOUNDS
    assert stated == {what: list(map(str, numbers)) for what, numbers in coded.items()}
    assert all(limit.attempts for limit in LIMITS.values())


def test_every_flag_of_every_command_is_on_the_page():
    found = set(flags_of(app_for(PRODUCT))) - {"-h"}
    assert found == set(re.findall(r"`(--[a-z-]+)`", PAGE))


@on_linux
@pytest.mark.parametrize("attempt", random.Random(1).sample(ATTEMPTS, 8), ids=lambda a: a.label)
def test_input_past_a_limit_is_refused_under_a_cap_on_memory(attempt, tmp_path):
    assert refusal(attempt, tmp_path)[1] == ""


@on_linux
def test_input_that_is_not_refused_fails_the_check(tmp_path):
    assert refusal(typed("--version", ""), tmp_path)[1].startswith("status 0")
