import doctest
import re

import pytest

from config.reference import reference
from tests.folders import edit
from tests.processes import PROJECT, tessera

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]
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
    assert page == reference(), "run make docs"


def test_the_designers_first_error_is_the_real_one(tmp_path):
    tessera("config", "init", "my-tables", cwd=tmp_path)
    edit(tmp_path / "my-tables", "defense_tower", 'muzzle = "prism"', 'muzzle = "prizm"')
    printed = tessera("config", "check", "my-tables", cwd=tmp_path).stderr
    assert "error[" in printed
    assert printed in (PROJECT / "docs/designing.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [each for each in targets if not (page.parent / each).exists()] == []
