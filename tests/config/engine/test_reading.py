"""The one reader of TOML files, and what it gives for writing a file back."""

import shutil

import pytest

from config.engine.diagnostics import ConfigError
from config.engine.player import words
from config.engine.reading.toml import read_file
from config.schemas import Config

FORMS = [
    (mark, encoding, line_end)
    for mark, encoding in [
        ("", "utf-8"),
        ("\ufeff", "utf-8"),
        ("\ufeff", "utf-16-le"),
        ("\ufeff", "utf-16-be"),
    ]
    for line_end in ["\n", "\r\n", "\r"]
]


@pytest.mark.parametrize(("mark", "encoding", "line_end"), FORMS)
def test_a_changed_text_is_written_in_the_form_of_its_file(tmp_path, mark, encoding, line_end):
    def saved(text):
        return (mark + text.replace("\n", line_end)).encode(encoding)

    (path := tmp_path / "hero.toml").write_bytes(saved("# 英雄\natk = 6\n"))
    file = read_file(path)
    assert file.text == "# 英雄\natk = 6\n"
    assert file.encode("# 英雄\natk = 7\nhp = 1\n") == saved("# 英雄\natk = 7\nhp = 1\n")


def test_an_unchanged_text_keeps_even_mixed_line_ends(tmp_path):
    (path := tmp_path / "hero.toml").write_bytes(b"a = 1\r\nb = 2\nc = 3\r")
    assert read_file(path).encode("a = 1\nb = 2\nc = 3\n") == path.read_bytes()


@pytest.fixture
def english(tmp_path, monkeypatch):
    """A copy of the language file, which `words` then reads."""
    path = shutil.copytree(Config.folder / "text/run", tmp_path / "text") / "en.toml"
    monkeypatch.setattr(Config, "folder", tmp_path)
    return path


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_language_file_may_be_saved_as_windows_does(english, encoding):
    english.write_text(english.read_text("utf-8"), encoding, newline="\r\n")
    assert words.words("main.start") == "New run"


def test_a_broken_language_file_is_named_with_its_line(english):
    english.write_text("[settings]\ntitle = Settings\n")
    with pytest.raises(ConfigError, match=r"en\.toml:2:9: .*quotes"):
        words.words("settings.title")
