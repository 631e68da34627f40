import doctest
import re
from functools import cache

import pytest

from components.defense.abilities import Credit
from components.defense.battle import Battle
from components.run.inventory import Purse
from components.run.progress import Chronicle
from config.engine.schema.reference import reference
from config.schemas import Config
from ecs.runs import open_save
from headless.engine.commands.dispatch import app_for
from systems.defense.review import review
from systems.product import PRODUCT
from tests.commands import flags_of
from tests.folders import add_examples, edit
from tests.processes import PROJECT, tessera, tessera_json

PAGES = [PROJECT / "README.md", PROJECT / "CHANGELOG.md", *sorted((PROJECT / "docs").glob("*.md"))]
ARCHITECTURE = (PROJECT / "docs/architecture.md").read_text(encoding="utf-8")


def test_the_architecture_page_quotes_the_real_orchard():
    source = (PROJECT / "tests/orchard.py").read_text(encoding="utf-8")
    quotations = re.findall(r"```python\n(.*?)```", ARCHITECTURE, re.DOTALL)
    assert quotations
    assert [each for each in quotations if each not in source] == []


def test_the_architecture_pages_session_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(ARCHITECTURE, {}, "architecture", None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert (results.failed, results.attempted > 0) == (0, True)


def test_the_table_reference_is_current():
    page = (PROJECT / "docs/tables.md").read_text(encoding="utf-8")
    assert page == reference(Config), "run make docs"


def test_the_designers_first_error_is_the_real_one(tmp_path):
    tessera("config", "init", "my-tables", cwd=tmp_path)
    edit(tmp_path / "my-tables", "defense_tower", 'muzzle = "prism"', 'muzzle = "prizm"')
    printed = tessera("config", "check", "my-tables", cwd=tmp_path).stderr
    assert "error[" in printed
    assert printed in (PROJECT / "docs/designing.md").read_text(encoding="utf-8")


def test_the_examples_of_new_content_work_from_toml_alone(folder):
    add_examples(folder, "adding-content.md")
    flags = ["--data-root", folder, "--seed", 1]
    report = tessera_json(*flags, "--mode", "trial", "--headless", "--save", folder / "save")
    world = open_save(folder / "save", PRODUCT.rules).world
    assert (report["outcome"], world.single(Battle).map_id) == ("won", "hairpin")
    assert world.single(Chronicle).events == ["wishing_well"]
    assert (world.single(Purse).gold, world.single(Chronicle).kills) == (0, 6 * (1 + 2))
    ledger, abilities = world.pool(Credit), [*Config.load(folder).ability]
    assert {"execute", "overload"} <= {abilities[row.ability] for row in ledger if row.dealt}
    parts = tessera_json("preview", "parts", *flags, "--count", 100, "--quality", 3)["parts"]
    assert {part["slot"] for part in parts if "bully" in part["tags"]} == {"muzzle"}
    rolls = tessera_json("preview", "roll", *flags, "--faces", "2,2", "--count", 200)["rolls"]
    assert ("two_ducks", "jackpot_normal") in {(r["rule_id"], r["mode_key"]) for r in rolls}


def test_the_examples_of_new_enemies_are_sound_and_can_all_be_drawn(folder):
    add_examples(folder, "enemies.md")
    config = Config.load(folder)
    assert (config.defense_enemy["stag"].boss.escort, list(review(config))) == ("crawl", [])


@cache
def anchors_of(page):
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def leads_somewhere(page, link):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:)([^)]+)", page.read_text(encoding="utf-8"))
    assert [each for each in links if not leads_somewhere(page, each)] == []


def test_the_readme_leads_to_every_page():
    readme, *others = PAGES
    text = readme.read_text(encoding="utf-8")
    assert [each for each in others if f"({each.relative_to(PROJECT).as_posix()}" not in text] == []


def test_every_flag_in_the_manuals_commands_exists():
    manual = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    commands = " ".join(re.findall(r"(?:^ *|`)tessera ([^`\n]*)", manual, re.MULTILINE))
    assert set(re.findall(r"--[a-z-]+", commands)) - set(flags_of(app_for(PRODUCT))) == set()
