import gzip
import json
import os
import random
import sys
import tracemalloc
from dataclasses import replace

import pytest

from ecs.errors import FileError
from ecs.replay import REPLAY, read_replay, write_replay
from ecs.saves import SAVE, read_save, write_save
from ecs.storage.files import (
    MOST_BYTES,
    MOST_DEPTH,
    MOST_KEYS,
    MOST_VALUES,
    Format,
    kind_of,
    read_document,
    write_document,
)
from ecs.storage.writing import write_file
from tests.ecs.recording import recorded, rewrite
from tests.orchard import ORCHARD, RULES, Apple, Basket, Tables, drop_apples
from tests.runs import to_its_end


@pytest.fixture
def session():
    return recorded()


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
        (lambda data: data.replace(b'"version":2', b'"version":3'), "upgrade"),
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
def test_a_file_past_the_limit_of_bytes_is_refused(path, packed):
    with path.open("wb") as file:
        file.write(gzip.compress(bytes(MOST_BYTES + 1), 1)) if packed else file.truncate(2**32)
    with pytest.raises(FileError, match="limit of 64 MiB"):
        read_save(path, RULES)


@pytest.mark.parametrize(("value", "weight"), [(b"0", 1), (b"[]", 5), (b'{"":0}', 7)])
def test_a_small_file_that_would_fill_the_memory_is_refused_unparsed(path, value, weight):
    data = b'{"format":"tessera.save","body":[%s0]}' % ((value + b",") * (MOST_VALUES // weight))
    path.write_bytes(gzip.compress(data, 1))
    tracemalloc.start()
    try:
        with pytest.raises(FileError, match="limit of 8,000,000 values"):
            read_save(path, RULES)
        assert tracemalloc.get_traced_memory()[1] < 4 * len(data)
    finally:
        tracemalloc.stop()


def test_nesting_of_any_depth_past_the_limit_is_one_line(path):
    for depth in (MOST_DEPTH, *range(900, 1010), 100_000):
        nest = "[" * depth + "]" * depth
        path.write_text(f'{{"format":"tessera.save","version":1,"body":{nest}}}')
        with pytest.raises(FileError, match=r"nested deeper than the limit of 100$"):
            read_save(path, RULES)


def test_what_could_not_be_read_is_not_written(path):
    form, deepest = Format("note"), json.loads("[" * (MOST_DEPTH - 1) + "]" * (MOST_DEPTH - 1))
    write_document(path, form, deepest)
    for body in ([deepest], "," * MOST_VALUES, dict.fromkeys(range(MOST_KEYS + 1))):
        with pytest.raises(FileError, match=r"cannot write .* the limit"):
            write_document(path, form, body)
    assert read_document(path, form) == deepest


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
@pytest.mark.parametrize("mode", [0o600, 0o666])
def test_a_replaced_file_and_its_copies_keep_its_permissions(session, path, mode):
    path.write_text("private")
    path.chmod(mode)
    write_file(path, b"still private")
    write_save(path, session)
    write_save(path, session)
    assert [each.stat().st_mode & 0o777 for each in path.parent.iterdir()] == [mode] * 3


def test_the_kind_of_a_file_is_told_by_its_beginning(session, path):
    assert (kind_of(path), kind_of(path.parent)) == (None, None)
    write_replay(path, session)
    replay = path.read_bytes()
    for data, kind in (
        (replay, "replay"),
        (replay[:50], "replay"),
        (gzip.compress(replay)[:300], "replay"),
        (json.dumps(json.loads(replay), indent=2).encode("utf-8-sig"), "replay"),
        (b"My notes on " + replay, None),
        (b"\x1f\x8b is no gzip", None),
        (b"", None),
    ):
        path.write_bytes(data)
        assert kind_of(path) == kind


def test_writing_keeps_what_was_there(path):
    form = Format("note")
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
    playback = to_its_end(read_replay(path, changed))
    assert (playback.verified, playback.first_difference) == (False, 600)  # the next hash
    assert playback.differing == ("orchard.Basket",)


def test_hashes_of_another_layout_are_not_comparable(session, path):
    write_replay(path, session)
    rewrite(path, REPLAY, lambda body: body["layouts"].update(orchard="older"))
    changed = replace(RULES, games=(replace(ORCHARD, systems=(drop_apples,)),))
    playback = to_its_end(read_replay(path, changed))
    assert (playback.rules_changed, playback.first_difference) == (True, None)


def test_a_short_replay_cannot_ask_for_endless_ticks(session, path):
    write_replay(path, session)
    rewrite(path, REPLAY, lambda body: body["journal"][-1].update(tick=10**12))
    with pytest.raises(FileError, match="gaps"):
        read_replay(path, RULES)
