import gzip
import json
import os
import random
from dataclasses import replace

import pytest

from ecs.errors import FileError
from ecs.files import Format, read_document, write_document
from ecs.replay import REPLAY, read_replay, write_replay
from ecs.saves import SAVE, read_save, write_save
from ecs.session import Session
from tests.orchard import ORCHARD, RULES, Apple, Basket, Plant, Tables, drop_apples


@pytest.fixture
def session():
    session = Session(RULES, Tables(tree_price=1, drop_chance=1.0), 5)
    session.recording = True
    session.send(Plant(40.0))
    for _ in range(700):
        session.step()
    return session


@pytest.fixture
def path(tmp_path):
    return tmp_path / "存档 1"


def rewrite(path, form, change):
    """Edit a file's body, and give it a sound checksum."""
    body = read_document(path, form)
    change(body)
    write_document(path, form, body)


def played(playback):
    while playback.advance():
        pass
    return playback


def test_a_save_carries_its_tables(session, path):
    write_save(path, session)
    assert read_save(path, RULES).config == Tables(tree_price=1, drop_chance=1.0)


def test_a_field_that_a_save_lacks_takes_its_default(session, path):
    write_save(path, session)
    rewrite(path, SAVE, lambda body: body["snapshot"]["pools"]["orchard.Apple"].pop("speed"))
    assert set(read_save(path, RULES).world.pool(Apple)["speed"]) == {0.0}


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda data: b"", "not a Tessera save"),
        (lambda data: b"\x89PNG\r\n", "not a Tessera save"),
        (lambda data: b"[" * 100_000, "not a Tessera save"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: gzip.compress(data)[:-20], "cut short"),
        (lambda data: data.replace(b'"tick":700', b'"tick":701'), "checksum"),
        (lambda data: data.replace(b'"version":1', b'"version":2'), "upgrade"),
        (lambda data: data.replace(b"tessera.save", b"tessera.replay"), "a replay, not a save"),
    ],
)
def test_a_spoilt_file_is_refused_and_left_alone(session, path, spoil, complaint):
    write_save(path, session)
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    with pytest.raises(FileError, match=complaint):
        read_save(path, RULES)
    assert path.read_bytes() == spoilt


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda state: state["pools"]["orchard.Apple"]["id"].reverse(), "out of order"),
        (lambda state: state["pools"]["orchard.Apple"]["speed"].pop(), "differ in length"),
        (lambda state: state["pools"]["orchard.Apple"].pop("height"), "lacks its field"),
        (lambda state: state.update(next_id=3), "never issued"),
        (lambda state: state.update(game="chess"), "unknown game"),
        (lambda state: state["rng"]["counters"].update(rain=1), "unknown stream"),
        (lambda state: state["entities"][0][1].update({"os.system": {}}), "unknown component"),
    ],
)
def test_a_sound_file_with_impossible_state_is_refused(session, path, change, complaint):
    write_save(path, session)
    rewrite(path, SAVE, lambda body: change(body["snapshot"]))
    with pytest.raises(FileError, match=complaint):
        read_save(path, RULES)


def test_no_flipped_bit_changes_a_save_unnoticed(session, path):
    write_save(path, session)
    sound, refused = path.read_bytes(), 0
    for bit in random.Random(1).sample(range(8 * len(sound)), 200):
        flipped = bytearray(sound)
        flipped[bit // 8] ^= 1 << bit % 8
        path.write_bytes(flipped)
        try:
            assert read_save(path, RULES).state_hash() == session.state_hash()
        except FileError:
            refused += 1
    assert refused > 190


@pytest.mark.parametrize("packed", [False, True])
def test_a_file_of_over_256_mib_is_refused(path, packed):
    with path.open("wb") as file:
        file.write(gzip.compress(bytes(2**20)) * 9999) if packed else file.truncate(2**28 + 1)
    with pytest.raises(FileError, match="limit of 256 MiB"):
        read_save(path, RULES)


def test_writing_keeps_what_was_there(path):
    form = Format("note", 1)
    path.write_text("someone's own text")
    for body in ("first", "second"):
        write_document(path, form, body)
    assert read_document(path, form) == "second"
    assert read_document(path.with_name(path.name + ".bak"), form) == "first"
    assert path.with_name(path.name + ".old").read_text() == "someone's own text"


def test_a_failed_write_leaves_the_old_file_and_no_litter(session, path, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    write_save(path, session)
    before = path.read_bytes()
    session.step()
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(FileError, match="no space left"):
        write_save(path, session)
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == {path: before}


def test_a_large_file_is_packed(path):
    body = list(range(100_000))
    write_document(path, SAVE, body)
    assert json.loads(gzip.decompress(path.read_bytes()))["body"] == body
    assert read_document(path, SAVE) == body


def test_a_replay_says_where_changed_rules_first_differ(session, path):
    def pilfer(world, tables):
        world.single(Basket).apples -= world.tick == 400

    write_replay(path, session)
    changed = replace(RULES, games=(replace(ORCHARD, systems=(*ORCHARD.systems, pilfer)),))
    playback = played(read_replay(path, changed))
    assert (playback.verified, playback.first_difference) == (False, 600)  # the next hash
    assert playback.differing == ("orchard.Basket",)


def test_hashes_of_another_layout_are_not_comparable(session, path):
    write_replay(path, session)
    rewrite(path, REPLAY, lambda body: body["layouts"].update(orchard="older"))
    changed = replace(RULES, games=(replace(ORCHARD, systems=(drop_apples,)),))
    playback = played(read_replay(path, changed))
    assert (playback.comparable, playback.first_difference) == (False, None)


def test_a_short_replay_cannot_ask_for_endless_ticks(session, path):
    write_replay(path, session)
    rewrite(path, REPLAY, lambda body: body["journal"][-1].update(tick=10**12))
    with pytest.raises(FileError, match="gaps"):
        read_replay(path, RULES)
