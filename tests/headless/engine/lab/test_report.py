"""The report, in a real browser."""

import os
import shlex
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By

from tests.folders import written
from tests.headless.engine.lab.experiments import brief, rows_of
from tests.processes import tessera_json

MARKUP, FORMULA = "<b>x</b>", "=1+1"
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1280,900"
)


@pytest.fixture(scope="module")
def browser():
    options, driver = webdriver.ChromeOptions(), shutil.which("chromedriver")
    if not (driver and shutil.which("chromium")):
        pytest.skip("a real browser needs chromium and chromedriver")
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


def name_awkwardly(data):
    data["modes"]["rows"][0]["nodes"] += ["delve", "harbour"]
    data["modes"]["rows"][0] |= {"dice_game": "duo", "display_name": MARKUP}
    for table, name in (("defense_muzzle", FORMULA), ("defense_base", MARKUP), ("tag", "$^$ 塔")):
        for row in data[table]["rows"]:
            row["display_name"] = name


def opened(browser, folder):
    """Gives the text, having checked that the page is whole, alone and no wider than the window."""
    browser.get((folder / "report.html").as_uri())
    assert browser.execute_script(
        "return [[...document.images].every(each => each.naturalWidth > 0),"
        " document.images.length > 0, performance.getEntriesByType('resource').length,"
        " document.querySelectorAll('b').length,"
        " [...document.querySelectorAll('html, .card')].some(e => e.scrollWidth > e.clientWidth)]"
    ) == [True, True, 0, 0, False]
    assert browser.get_log("browser") == []
    return browser.find_element(By.TAG_NAME, "body").text


def test_the_report_shows_everything_keeps_names_as_text_and_gives_a_runs_command(
    browser, tmp_path
):
    tables, out = written(tmp_path / "tables", brief(name_awkwardly)), tmp_path / "<b>'s out"
    flags = ["--data-root", tables, "--set", "shop.stock=2", "--runs", 3, "--jobs", 1]
    summary = tessera_json("sim", *flags, "--out", out)
    text, rows = opened(browser, out), rows_of(out)
    for words in (
        *(MARKUP, FORMULA, "$^$ 塔", f"{summary['win_rate']:.1%}", "Where runs are lost"),
        *("Base health after", "Hero's health after", "Gold after", "Share of damage"),
        *("Added by the tag itself", "What is picked", "Event options", "Lucky results"),
        *("Enemies", "Seconds alive", "Level 1, node 1, wave 1", "Maps", "Plain hits"),
    ):
        assert words in text
    assert {(row["top_muzzle"], row["top_base"]) for row in rows} == {(f"'{FORMULA}", MARKUP)}

    shutil.rmtree(tables)
    command = browser.find_element(By.CLASS_NAME, "command")
    worst = command.text.rpartition(" ")[2]
    lost = [row["seed"] for row in rows if row["outcome"] == "lost"]
    assert worst in (lost or ["1"])
    assert f"Worst seeds: {worst if lost else 'none'}" in text
    browser.find_element(By.TAG_NAME, "input").send_keys("7")
    assert command.text.endswith(f"--seed {worst}7")
    browser.find_elements(By.TAG_NAME, "button")[2].click()
    watched = tessera_json(*shlex.split(command.text)[1:], "--headless", cwd=out)
    assert watched["state_hash"] == rows[2]["state_hash"]


def test_a_comparison_lists_its_fields_and_its_verdicts(browser, folder, tmp_path):
    settings = ["dice_game.duo.rolls=30", f"lucky_result.chest.display_name={MARKUP}"]
    flags = [word for each in settings for word in ("--set-after", each)]
    tessera_json(
        "compare",
        folder,
        folder,
        "--mode",
        "dice",
        "--runs",
        10,
        "--jobs",
        1,
        *flags,
        "--out",
        tmp_path,
    )
    text = opened(browser, tmp_path)
    assert "dice_game.duo.rolls 120 30" in text
    assert "The win rate shows a clear fall" in text
    assert [row["side"] for row in rows_of(tmp_path)] == ["before"] * 10 + ["after"] * 10
