"""settings.toml as players edit it, and as several windows share it."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from filelock import FileLock

from config.engine.player import settings_file
from config.engine.player.settings import settings_with
from ecs.errors import FileError

Settings = settings_with(("slow_needle",))
read_settings = partial(settings_file.read_settings, schema=Settings)
write_setting = partial(settings_file.write_setting, schema=Settings)

EVERY_CHANGE = {
    "volume": 20,
    "animation_percent": 200,
    "reduced_motion": True,
    "colour_blind": True,
    "slow_needle": True,
    "language": "zh",
}
AS_RELEASE_0_1_WROTE_IT = """volume = 20
animation_percent = 200
reduced_motion = true
colour_blind = true
slow_needle = true
language = "zh"
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_whole_and_keeps_its_form(path, encoding):
    path.write_text(AS_RELEASE_0_1_WROTE_IT, encoding, newline="\r\n")
    assert read_settings(path) == (Settings(**EVERY_CHANGE), [])
    write_setting(path, "volume", 100)
    changed = AS_RELEASE_0_1_WROTE_IT.replace("= 20\n", "= 100\n").replace("\n", "\r\n")
    assert path.read_bytes() == changed.encode(encoding)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('language = " ZH"', {"language": "zh"}),
        ("volume = 40.0", {"volume": 40}),
        ('volume = "40"', {"volume": 40}),
        ("slow_needle = 1", {"slow_needle": True}),
        ('slow_needle = "yes"', {"slow_needle": True}),
    ],
)
def test_a_value_whose_meaning_is_plain_is_taken(path, typed, meant):
    path.write_text(typed)
    assert read_settings(path) == (Settings(**meant), [])


MISTAKES = {
    "reduced_motion = True": "write true or false",
    'reduced_motion = "maybe"': "write true or false",
    "reduced_motion: true": "name = value",
    "language = zh": "quotes",
    'language = "fr"': '"en" or "zh"',
    'LANGUAGE = "zh"': 'did you mean "language"',
    "volume = 900": "lower it to 100",
    "volume = true": "whole number",
    "volume = nan": "whole number",
    "volume = [1,": "never closed",
    "__class__ = 1": 'no field "__class__"',
    "model_config = 1": 'no field "model_config"',
    "animation_percent = 100": "set twice",
}


@pytest.mark.parametrize(("typed", "advice"), MISTAKES.items())
def test_a_mistake_is_named_spoils_no_other_and_is_never_written_over(path, typed, advice):
    path.write_text(f"animation_percent = 50  # 慢\n{typed}\ncolour_blind = true", "utf-8")
    settings, [mistake] = read_settings(path)
    assert settings == Settings(animation_percent=50, colour_blind=True)
    assert (mistake.line, advice in mistake.message) == (2, True)
    for name, value in EVERY_CHANGE.items():
        write_setting(path, name, value)
    assert read_settings(path)[0] == Settings(**EVERY_CHANGE)
    first, second, *_ = path.read_text("utf-8").splitlines()
    assert (first, second.removeprefix("# ")) == ("animation_percent = 200  # 慢", typed)


def test_choosing_a_setting_that_could_not_be_read_ends_its_mistake(path):
    path.write_text("reduced_motion = True\n")
    write_setting(path, "reduced_motion", True)
    assert path.read_text() == "# reduced_motion = True\nreduced_motion = true\n"
    assert read_settings(path) == (Settings(reduced_motion=True), [])


def test_a_new_setting_does_not_fall_under_a_heading(path):
    path.write_text("[mine]\nvolume = 5\n")
    write_setting(path, "volume", 20)
    assert path.read_text() == "volume = 20\n[mine]\nvolume = 5\n"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("# 音量\nvolume = 20".encode("gbk"), "not UTF-8"),
        (b"#" * (64 << 10) + b"\n", "64 KiB"),
        (b"no TOML\n" * 21, "20 lines"),
    ],
    ids=["encoding", "size", "lines"],
)
def test_a_file_that_cannot_be_read_at_all_is_named_and_left_alone(path, data, cause):
    path.write_bytes(data)
    settings, mistakes = read_settings(path)
    assert (settings, cause in mistakes[0].message) == (Settings(), True)
    with pytest.raises(FileError, match=cause):
        write_setting(path, "volume", 40)
    assert path.read_bytes() == data


def test_a_value_over_several_lines_is_left_alone(path):
    path.write_text(text := 'language = """\nzh"""\n')
    with pytest.raises(FileError, match="one line"):
        write_setting(path, "language", "en")
    assert path.read_text() == text


def test_windows_that_each_change_a_setting_at_once_all_keep_theirs(tmp_path, monkeypatch):
    monkeypatch.setattr(settings_file, "LOCK_SECONDS", 100)
    path = tmp_path / "new" / "settings.toml"
    with ThreadPoolExecutor(len(EVERY_CHANGE)) as windows:
        list(windows.map(lambda change: write_setting(path, *change), EVERY_CHANGE.items()))
    assert read_settings(path) == (Settings(**EVERY_CHANGE), [])


def test_a_change_waits_for_another_windows_and_says_if_it_cannot(path, monkeypatch):
    monkeypatch.setattr(settings_file, "LOCK_SECONDS", 0)
    with FileLock(path.with_suffix(".lock")), pytest.raises(FileError, match="another copy"):
        write_setting(path, "volume", 20)
    assert not path.exists()
