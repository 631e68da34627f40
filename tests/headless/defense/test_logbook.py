"""A trial is played once, and its result is never used where it might not hold."""

import os

import pytest

from headless.defense.bots import logbook
from headless.defense.bots.logbook import Logbook, logbook_name
from headless.defense.bots.proving_ground import ProvingGround, Trial
from headless.engine.lab import version
from tests.systems.defense.arena import tables, wave

CONFIG = tables()
PLAIN, ICY = Trial("plain"), Trial("plain", ("ice",))


@pytest.fixture
def played(tmp_path, monkeypatch):
    """The trials that were really played, with the cache in `tmp_path`."""
    trials, play = [], ProvingGround.play
    monkeypatch.setattr(logbook, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(ProvingGround, "play", lambda *a: trials.append(a[1]) or play(*a))
    return trials


def opened():
    return Logbook(CONFIG, logbook_name(CONFIG))


def test_a_later_process_reads_the_very_result_that_an_earlier_one_played(played):
    results = [opened().play(trial) for trial in (PLAIN, ICY, PLAIN, ICY)]
    assert played == [PLAIN, ICY]
    assert results[0] == results[2] != results[1] == results[3]


def test_two_processes_at_once_share_their_results(played):
    one, other = opened(), opened()
    one.play(PLAIN)
    assert other.play(ICY) == one.play(ICY)
    assert played == [PLAIN, ICY]


@pytest.mark.parametrize("spoil", [lambda data: data[:-9], lambda data: data.replace(b".", b".9")])
def test_a_damaged_result_is_played_again(played, tmp_path, spoil):
    result, path = opened().play(PLAIN), tmp_path / logbook_name(CONFIG)
    path.write_bytes(spoil(path.read_bytes()))
    assert (opened().play(PLAIN), played) == (result, [PLAIN, PLAIN])


def test_trials_go_on_where_nothing_can_be_written(played, tmp_path):
    (tmp_path / "trials").write_text("not a folder")
    assert (opened().play(PLAIN), played) == (opened().play(PLAIN), [PLAIN, PLAIN])


def test_only_the_latest_logbooks_are_kept(played, tmp_path):
    (folder := tmp_path / "trials").mkdir()
    for age in range(40):
        (folder / str(age)).touch()
        os.utime(folder / str(age), (100 - age, 100 - age))
    opened().play(PLAIN)
    assert set(folder.iterdir()) == {
        tmp_path / logbook_name(CONFIG),
        *(folder / str(age) for age in range(31)),
    }


def test_an_edit_of_the_code_or_of_a_row_on_trial_starts_another_logbook(tmp_path, monkeypatch):
    assert logbook_name(tables(waves=[wave(3)])) == logbook_name(CONFIG)
    assert logbook_name(tables(muzzle={"damage": 11})) != logbook_name(CONFIG)
    (tmp_path / "edited_rules").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(version, "_PACKAGES", ["edited_rules"])
    monkeypatch.setattr(logbook, "code_version", version.code_version.__wrapped__)
    names = set()
    for rule in ("damage = 1", "damage = 2"):
        (tmp_path / "edited_rules" / "rule.py").write_text(rule)
        names.add(logbook_name(CONFIG))
    assert len(names) == 2
