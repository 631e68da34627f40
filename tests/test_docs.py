import doctest
import re

import pytest

from tests.processes import PROJECT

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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [each for each in targets if not (page.parent / each).exists()] == []
