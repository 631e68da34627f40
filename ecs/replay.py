"""Writing and reading replay files. `ecs/playback.py` plays what they hold."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from ecs.errors import FileError, SessionError
from ecs.game import C, Rules
from ecs.playback import Playback
from ecs.running.journal import (
    HASH_EVERY_TICKS,
    Changed,
    Checkpoint,
    Entry,
    Hashed,
    Sent,
)
from ecs.running.recording import Replay, ending_of, is_of_other_rules, is_unbroken
from ecs.saves import naming_file, read_migrated
from ecs.session import Session
from ecs.state import codec
from ecs.state.snapshot import Snapshot
from ecs.storage.files import Format, write_document


def _from_format_1(replay: dict[str, Any]) -> None:
    replay.update(product=None, data_version=1, debug=False)
    replay.update(revision=None, ending=None, snapshot=None)


REPLAY = Format("replay", upgrades=((_from_format_1,),))


def write_replay(path: Path, session: Session[C]) -> None:
    """Write the journal of a session that has been `recording` since it began."""
    last = session.snapshot()
    journal = [*session.journal, session.hashed()]
    if not is_unbroken(journal):
        raise ValueError("set `session.recording` before the first tick to write a replay")
    _write(path, session, journal, last)


def recorded(session: Session[C], hash_every: int) -> Session[C]:
    """Play a session's journal again with recording on, and return the new session.

    In this way only the runs that are kept as replays pay for the hashes.
    """
    first, *entries = session.journal
    again = Session(session.rules, session.first_config, cast(Checkpoint, first).snapshot)
    again.debug, again.hash_every, again.recording = session.debug, hash_every, True
    for entry in entries:
        again.advance(entry.tick - again.world.tick)
        if isinstance(entry, Sent):
            again.send(codec.decode(again.catalog.command(entry.command), entry.fields, "journal"))
    again.advance(session.world.tick - again.world.tick)
    if again.state_hash() != session.state_hash():
        raise SessionError("its commands, sent again, lead elsewhere; are the rules deterministic?")
    return again


def write_replay_of_failure(path: Path, session: Session[C]) -> None:
    """Write a replay that runs on into the command or tick that failed, so that it fails again.

    The session's state may be broken, so it is neither hashed nor saved.
    """
    last = [session.unfinished] if session.unfinished else []
    journal: list[Entry] = []
    for entry in (*session.journal, *last, Hashed(session.world.tick + 1, "")):
        while journal and entry.tick - journal[-1].tick > HASH_EVERY_TICKS:  # it was not recording
            journal.append(Hashed(journal[-1].tick + HASH_EVERY_TICKS, ""))
        journal.append(entry)
    _write(path, session, journal, last=None)


def prepend_replay(path: Path, session: Session[C]) -> None:
    """Extend a loaded session's journal backwards with a replay, if that ends where it begins."""
    replay, now = read_recording(path, session.rules), session.snapshot()
    journal = replay.journal
    if not (journal and isinstance(first := journal[0], Checkpoint) and is_unbroken(journal)):
        return
    # An older version's hashes never match, so compare the seed, the tick and the command count.
    commands = first.snapshot.commands + sum(isinstance(entry, Sent) for entry in journal)
    end = first.snapshot.rng.master_seed, journal[-1].tick, commands
    if end == (now.rng.master_seed, now.tick, now.commands):
        joint = [Checkpoint(now, rules_changed=True)] * is_of_other_rules(replay, session)
        session.journal[:1] = [*journal, *joint]


def _write(path: Path, session: Session[C], journal: list[Entry], last: Snapshot | None) -> None:
    rules = session.rules
    replay = Replay(
        product=rules.name,
        data_version=rules.data_version,
        revision=rules.revision,
        debug=session.debug,
        ending=ending_of(session) if last else None,
        layouts=session.catalog.layouts,
        tables=rules.dump_tables(session.first_config),
        journal=journal,
        snapshot=last,
        run_id=session.run_id,
    )
    _write_what_fits(path, replay, rules.warn)


def _write_what_fits(path: Path, replay: Replay, warn: Callable[[str], None]) -> None:
    """Write a replay. If it is too large, drop the later half of its fine hashes until it fits."""
    journal = replay.journal
    fine = [place for place, entry in enumerate(journal) if isinstance(entry, Changed)]
    kept, failure = len(fine), None
    while True:
        cut = fine[kept] if kept < len(fine) else len(journal)
        rest = [entry for entry in journal[cut:] if not isinstance(entry, Changed)]
        try:
            write_document(
                path, REPLAY, codec.encode(replace(replay, journal=journal[:cut] + rest))
            )
            break
        except FileError as error:
            if not kept:
                raise
            kept, failure = kept // 2, failure or error
    if failure:
        warn(
            f"{failure}. It is written without the finer hashes from tick {journal[cut].tick:,} on"
        )


def read_recording(path: Path, rules: Rules[C]) -> Replay:
    """What a replay file holds. Only its types are checked here, and `Playback` checks the rest."""
    with naming_file(path):
        return codec.decode(Replay, read_migrated(path, REPLAY, rules), "replay")


def read_replay(path: Path, rules: Rules[C]) -> Playback[C]:
    with naming_file(path):
        return Playback(rules, read_recording(path, rules))
