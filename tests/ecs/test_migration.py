"""A later Orchard, with other names for things, opens what the earlier one stored."""

from dataclasses import replace

import pytest

from ecs import migration
from ecs.errors import FileError, NewerFileError
from ecs.migration import Migration
from ecs.replay import REPLAY, read_replay, write_replay
from ecs.saves import SAVE, read_save, write_save
from ecs.session import Session
from ecs.storage.files import Format, read_document, write_document
from tests.ecs.recording import recorded, rewrite
from tests.orchard import ORCHARD, RULES, Basket, Tree
from tests.runs import to_its_end


def rename_gravity(old, new):
    return lambda tables: tables.update({new: tables.pop(old)})


TO_OLD = Migration(
    tables=rename_gravity("gravity", "pull"),
    snapshots=(
        migration.rename_field("orchard.Apple", "height", "drop"),
        migration.rename_field("orchard.Basket", "apples", "fruit"),
        migration.change_field("orchard.Apple", "speed", lambda speed: speed * 2),
        migration.change_field("orchard.Basket", "fruit", str),
        migration.rename_component("orchard.Apple", "orchard.Pear"),
        migration.rename_component("orchard.Tree", "orchard.Bush"),
    ),
    commands=(migration.rename_command("orchard.Plant", "orchard.Sow", height="size"),),
)
FIRST = Migration(
    snapshots=(
        migration.rename_component("orchard.Pear", "orchard.Apple"),
        migration.rename_component("orchard.Bush", "orchard.Tree"),
        migration.remove_component("orchard.Wasp"),
        migration.remove_field("orchard.Basket", "lid"),
    ),
    commands=(migration.remove_command("orchard.Shake"),),
)
SECOND = Migration(
    tables=rename_gravity("pull", "gravity"),
    snapshots=(
        migration.rename_field("orchard.Apple", "drop", "height"),
        migration.change_field("orchard.Apple", "speed", lambda speed: speed / 2),
        migration.change_field("orchard.Basket", "fruit", int),
        migration.rename_field("orchard.Basket", "fruit", "apples"),
    ),
    commands=(migration.rename_command("orchard.Sow", "orchard.Plant", size="height"),),
)
LATER = replace(RULES, migrations=(FIRST, SECOND))


@pytest.fixture
def session():
    return recorded(gravity=0.25)


def make_old(path, form):
    def change(body):
        migration.migrate(form.name, body, [TO_OLD])
        entities = body["snapshot"]["entities"]
        entities[0][1]["orchard.Basket"]["lid"] = True
        entities[0][1]["orchard.Wasp"] = {}
        entities.append([body["snapshot"]["next_id"] - 1, {"orchard.Wasp": {}}])
        shake = {"entry": "command", "tick": 0, "command": "orchard.Shake", "fields": {}}
        body.get("journal", []).insert(1, shake)

    rewrite(path, form, change)


def test_a_save_with_renamed_and_removed_state_opens_through_every_step(session, path):
    write_save(path, session)
    make_old(path, SAVE)
    with pytest.raises(FileError, match="unknown component"):
        read_save(path, replace(RULES, migrations=(Migration(tables=SECOND.tables),)))
    loaded = read_save(path, LATER)
    assert (loaded.state_hash(), loaded.config) == (session.state_hash(), session.config)
    write_save(path, loaded)
    assert read_save(path, LATER).state_hash() == session.state_hash()  # no step applies twice


def test_a_replay_has_its_commands_snapshots_and_reloads_migrated(session, path):
    write_replay(path, session)
    make_old(path, REPLAY)
    playback = read_replay(path, LATER)
    while playback.session.world.tick < 699:
        playback.advance()
    assert [tree for _, tree in playback.session.world.query(Tree)] == [Tree(40.0)]
    assert playback.session.config == session.config
    assert to_its_end(playback).session.state_hash() == session.state_hash()
    assert (playback.rules_changed, playback.first_difference) == (True, None)


def test_a_save_of_a_later_game_is_refused_as_newer(session, path):
    write_save(path, Session(LATER, session.config, session.snapshot()))
    with pytest.raises(NewerFileError, match=r"data version 3, .* up to 1; upgrade"):
        read_save(path, RULES)


def test_a_file_that_a_step_cannot_edit_is_called_damaged(session, path):
    write_save(path, session)
    with pytest.raises(FileError, match="damaged: it is not as its version wrote it"):
        read_save(path, LATER)


def test_a_game_with_no_migrations_opens_its_files_of_format_1(session, path):
    for form, write, keys in (
        (SAVE, write_save, ("tables", "snapshot")),
        (REPLAY, write_replay, ("tables", "layouts", "journal")),
    ):
        write(file := path.with_suffix(f".{form.name}"), session)
        body = read_document(file, form)
        write_document(file, Format(form.name), {key: body[key] for key in keys})
    assert read_save(path.with_suffix(".save"), RULES).state_hash() == session.state_hash()
    playback = to_its_end(read_replay(path.with_suffix(".replay"), RULES))
    assert playback.session.state_hash() == session.state_hash()


def test_any_other_file_is_upgraded_from_its_own_version(path):
    form = Format("note", ((lambda body: body.append(2),), (lambda body: body.append(3),)))
    for done, wanted in enumerate(([2, 3], [3], [])):
        write_document(path, Format("note", form.upgrades[:done]), [])
        assert read_document(path, form) == wanted


def pilfer(world, tables):
    world.single(Basket).apples -= world.tick == 400


ROBBED = (replace(ORCHARD, systems=(*ORCHARD.systems, pilfer)),)


@pytest.mark.parametrize(("revision", "first_difference"), [(1, 600), (2, None)])
def test_a_replay_ends_as_it_was_recorded_whatever_the_rules(
    session, path, revision, first_difference
):
    def figures(world, tables):
        return {"apples": world.single(Basket).apples}

    session.rules = replace(RULES, figures=figures)
    write_replay(path, session)
    playback = to_its_end(
        read_replay(path, replace(session.rules, games=ROBBED, revision=revision))
    )
    assert (playback.rules_changed, playback.first_difference) == (revision > 1, first_difference)
    assert playback.ending == session.figures | {"outcome": None}
    assert playback.session.figures == session.figures
    assert playback.simulated == (700, playback.ending | {"apples": session.figures["apples"] - 1})


def test_another_way_of_hashing_is_noticed_with_no_new_revision(session, path):
    def rehash(body):
        for entry in body["journal"]:
            if entry["entry"] == "hash":
                entry["state_hash"] = entry["state_hash"][::-1]

    write_replay(path, session)
    rewrite(path, REPLAY, rehash)
    playback = to_its_end(read_replay(path, RULES))
    assert (playback.rules_changed, playback.first_difference) == (True, None)


@pytest.mark.parametrize("debug", [False, True])
def test_a_debug_run_is_still_one_when_it_is_loaded(session, path, debug):
    plain_hash, session.debug = session.state_hash(), debug
    write_save(path, session)
    assert (read_save(path, RULES).debug, session.state_hash()) == (debug, plain_hash)
    write_replay(path, session)
    assert read_replay(path, RULES).session.debug == debug
