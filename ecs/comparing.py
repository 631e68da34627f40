"""Compares two saves, or two replays, and finds where they first differ."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ecs.catalog import catalog_of
from ecs.errors import SessionError
from ecs.game import Rules
from ecs.playback import Playback
from ecs.replay import read_recording
from ecs.running.journal import (
    OUTSIDE_COMPONENTS,
    Changed,
    Checkpoint,
    Hashed,
    Reloaded,
    Sent,
    hash_at,
    hashes_agree,
)
from ecs.saves import naming_file, read_save, stored_tables
from ecs.session import Session
from ecs.state import codec
from ecs.state.differences import ABSENT, Difference, Findings, in_snapshots, in_values
from ecs.state.snapshot import Snapshot

Cause = Literal["tables", "seed", "command", "state"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Comparison:
    """The first difference between two files, or the fact that there is none."""

    spans: tuple[tuple[int, int], tuple[int, int]]
    """The first and the last tick of each file."""
    cause: Cause | None = None
    """What the first difference is in, or None if no difference was found."""
    tick: int | None = None
    """Where the first difference was seen."""
    agreed_tick: int | None = None
    """The last tick before that at which the states are known to agree."""
    components: tuple[str, ...] = ()
    """The components that differ at `tick`."""
    findings: Findings = field(default_factory=Findings)
    values_tick: int | None = None
    """The tick of `findings`. It is later than `tick` if the files hold only hashes for that."""
    hashes_compared: bool = True
    """False if the replays were hashed in different ways, so that only snapshots compare."""

    def found(self, cause: Cause, tick: int, findings: Findings) -> "Comparison":
        names = findings.components
        return replace(
            self, cause=cause, tick=tick, components=names, findings=findings, values_tick=tick
        )


def compare_saves(first: Path, second: Path, rules: Rules[Any]) -> Comparison:
    ours, theirs = read_save(first, rules), read_save(second, rules)
    a, b = ours.snapshot(), theirs.snapshot()
    tables = _in_tables(rules, ours.config, theirs.config)
    findings = Findings.of(chain(tables, in_snapshots(a, b, ours.catalog)))
    result = Comparison(spans=((a.tick, a.tick), (b.tick, b.tick)))
    if not findings.first:
        return replace(result, agreed_tick=a.tick)
    cause: Cause = "state" if a.rng.master_seed == b.rng.master_seed else "seed"
    cause = "tables" if "tables" in findings.components else cause
    return result.found(cause, min(a.tick, b.tick), findings)


class _Moment(NamedTuple):
    """A point in a run, which is the same in any recording of it. Many can share a tick."""

    tick: int
    commands: int
    reloads: int = 0
    """How often the tables were reloaded since the last tick or command."""


class _Timeline:
    """The inputs, hashes and snapshots of a replay, indexed by `_Moment`."""

    def __init__(self, path: Path, rules: Rules[Any]) -> None:
        self._rules, self._replay = rules, read_recording(path, rules)
        with naming_file(path):
            playback = Playback(rules, self._replay)
        self.seed = playback.session.world.rng.master_seed
        older = self._replay.revision is None, self._replay.layouts
        self.hashing = None if playback.is_hashed_as_today else older
        """How its hashes were taken, or None for today's way. Only equal ways compare."""
        self._plays_as_recorded = not playback.rules_changed
        self.inputs: dict[_Moment, Sent | Reloaded] = {}
        """Each command and reload, by the moment just before it."""
        self.snapshots: dict[_Moment, int] = {}
        self.hashes: dict[_Moment, int] = {}
        """The values of `snapshots` and `hashes` are indexes into the journal."""
        world = playback.session.world
        self.start = now = _Moment(world.tick, world.commands)
        for place, entry in enumerate(self._replay.journal):
            now = now if entry.tick == now.tick else _Moment(entry.tick, now.commands)
            if isinstance(entry, Sent):
                self.inputs[now], now = entry, _Moment(now.tick, now.commands + 1)
            elif isinstance(entry, Reloaded):
                self.inputs[now], now = entry, now._replace(reloads=now.reloads + 1)
            elif isinstance(entry, Checkpoint):
                self.snapshots[now] = place
                if entry.rules_changed:  # another version took the hashes so far
                    self.hashes.clear()
            elif entry.state_hash:
                self.hashes[now] = place
        self.end = now
        if self._replay.snapshot:
            self.snapshots[now] = len(self._replay.journal) - 1

    def commands_at(self, moment: _Moment) -> int:
        """How many commands this run had accepted by a moment, which may be the other run's."""
        return min(each for each in (*self.inputs, self.end) if each >= moment).commands

    def config_at(self, moment: _Moment) -> Any:
        return stored_tables(self._rules, self._tables_at(moment))

    def recorded_hash(self, moment: _Moment) -> Hashed | Changed:
        entry = self._replay.journal[self.hashes[moment]]
        assert isinstance(entry, Hashed | Changed)
        return entry

    def whole_hash(self, moment: _Moment) -> Hashed:
        return hash_at(self._replay.journal, self.hashes[moment])

    def state_at(self, moment: _Moment) -> Session[Any] | None:
        """The session at a moment, from a snapshot or by playing. None if neither can give it."""
        if moment not in self.snapshots:
            return self._played_to(moment)
        return Session(self._rules, self.config_at(moment), self._snapshot(moment))

    def _snapshot(self, moment: _Moment) -> Snapshot:
        entry = self._replay.journal[self.snapshots[moment]]
        snapshot = entry.snapshot if isinstance(entry, Checkpoint) else self._replay.snapshot
        assert snapshot
        return snapshot

    def _tables_at(self, moment: _Moment) -> Any:
        earlier = (entry for at, entry in self.inputs.items() if at < moment)
        reloaded = [each.tables for each in earlier if isinstance(each, Reloaded)]
        return reloaded[-1] if reloaded else self._replay.tables

    def _played_to(self, moment: _Moment) -> Session[Any] | None:
        """Play from the previous snapshot. The result counts only if the next check agrees."""
        if not self._plays_as_recorded or moment.reloads:
            return None
        before = max(each for each in self.snapshots if each <= moment)
        checks = chain(self.hashes.items(), self.snapshots.items())
        after = min((check for check in checks if check[0] >= moment), default=None)
        if after is None:
            return None
        entries = self._replay.journal[self.snapshots[before] : after[1] + 1]
        journal = [*entries, Hashed(after[0].tick, "")]
        part = replace(self._replay, tables=self._tables_at(before), journal=journal, snapshot=None)
        playback = Playback(self._rules, part)
        session, state = playback.session, None
        while playback.is_faithful:
            if not state and _Moment(session.world.tick, session.world.commands) == moment:
                state = Session(self._rules, session.config, session.snapshot())
            if not playback.advance(max(moment.tick - session.world.tick, 1)):
                break
        return state if playback.verified else None


def compare_replays(first: Path, second: Path, rules: Rules[Any]) -> Comparison:
    """Compare two replays over the part of the run that both of them hold."""
    a, b = _Timeline(first, rules), _Timeline(second, rules)
    start, end = max(a.start, b.start), min(a.end, b.end)
    spans = (a.start.tick, a.end.tick), (b.start.tick, b.end.tick)
    result = Comparison(spans=spans, hashes_compared=a.hashing == b.hashing)
    if a.seed != b.seed:
        seeds = in_values("rng", a.seed, b.seed, "master_seed")
        return result.found("seed", start.tick, Findings.of(seeds))
    fault = f"cannot compare {first} with {second}"
    if start > end:
        held = " and ".join(f"{low:,} to {high:,}" for low, high in spans)
        raise SessionError(f"{fault}: they hold ticks {held}, and share no moment of the run")
    for moment, cause, differences in _steps(a, b, start, end, rules):
        if cause != "state":
            if (findings := Findings.of(differences)).first:
                return result.found(cause, moment.tick, findings)
        elif names := _differing(a, b, moment):
            result = replace(result, cause="state", tick=moment.tick, components=names)
            return _with_values(result, a, b, moment)
        elif names is not None:
            result = replace(result, agreed_tick=moment.tick)
    if result.agreed_tick is None:
        raise SessionError(
            f"{fault}: their tables and commands agree, but they have no check of the state in "
            "common. Record both with this version, and with the same --hash-every"
        )
    return result


def _steps(
    a: _Timeline, b: _Timeline, start: _Moment, end: _Moment, rules: Rules[Any]
) -> Iterator[tuple[_Moment, Cause, Iterable[Difference]]]:
    """Everything there is to compare, in the order of play. The caller compares the states."""
    yield start, "tables", _in_tables(rules, a.config_at(start), b.config_at(start))
    counts = a.commands_at(start), b.commands_at(start)
    yield start, "command", in_values("world", *counts, "commands")
    checks = {start, end} | {*a.hashes, *a.snapshots} & {*b.hashes, *b.snapshots}
    for moment in sorted({*checks, *a.inputs, *b.inputs}):
        if start <= moment <= end and moment in checks:
            yield moment, "state", ()
        if start <= moment < end:
            ours, theirs = a.inputs.get(moment), b.inputs.get(moment)
            reloads = isinstance(ours, Reloaded), isinstance(theirs, Reloaded)
            if any(reloads):
                after = moment._replace(reloads=moment.reloads + 1)
                yield moment, "tables", _in_tables(rules, a.config_at(after), b.config_at(after))
                yield moment, "tables", in_values("tables", *reloads, "(whether reloaded)")
            if isinstance(ours, Sent) or isinstance(theirs, Sent):
                yield moment, "command", _in_commands(rules, ours, theirs)


def _differing(a: _Timeline, b: _Timeline, moment: _Moment) -> tuple[str, ...] | None:
    """The components that differ at a moment, or None if the files cannot tell."""
    if a.hashing == b.hashing and moment in a.hashes and moment in b.hashes:
        if hashes_agree(a.recorded_hash(moment), b.recorded_hash(moment)):
            return ()
        return a.whole_hash(moment).differing(b.whole_hash(moment)) or OUTSIDE_COMPONENTS
    if not ((ours := _hash_of(a, moment)) and (theirs := _hash_of(b, moment))):
        return None
    return () if hashes_agree(ours, theirs) else ours.differing(theirs) or OUTSIDE_COMPONENTS


def _hash_of(timeline: _Timeline, moment: _Moment) -> Hashed | None:
    """The hash of a moment, taken in today's way, or None if that state cannot be had."""
    if not timeline.hashing and moment in timeline.hashes:
        return timeline.whole_hash(moment)
    state = timeline.state_at(moment)
    return state.hashed() if state else None


def _with_values(result: Comparison, a: _Timeline, b: _Timeline, moment: _Moment) -> Comparison:
    """Add the fields that differ, at the first moment from this one when both states are known."""
    end, names = min(a.end, b.end), result.components
    later = sorted(each for each in {*a.snapshots, *b.snapshots} if moment <= each <= end)
    shared = [each for each in later if each in a.snapshots and each in b.snapshots]
    for at in dict.fromkeys(later[:1] + shared[:1]):
        if (ours := a.state_at(at)) and (theirs := b.state_at(at)):
            found = in_snapshots(ours.snapshot(), theirs.snapshot(), ours.catalog, names)
            return replace(result, findings=Findings.of(found), values_tick=at.tick)
    return result


def _in_tables(rules: Rules[Any], a: Any, b: Any) -> Iterator[Difference]:
    return in_values("tables", rules.dump_tables(a), rules.dump_tables(b))


def _in_commands(
    rules: Rules[Any], a: Sent | Reloaded | None, b: Sent | Reloaded | None
) -> Iterator[Difference]:
    """Compare two commands after decoding them, so that an older one gets its new defaults."""
    command = catalog_of(rules.games).command
    ours, theirs = (
        {each.command: codec.encode(codec.decode(command(each.command), each.fields, "command"))}
        if isinstance(each, Sent)
        else {}
        for each in (a, b)
    )
    for name in ours | theirs:
        yield from in_values(name, ours.get(name, ABSENT), theirs.get(name, ABSENT))
