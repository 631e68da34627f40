"""What the experiments found, in words. The terminal and the report say the same."""

import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from config.engine.phrases import counted
from config.engine.tools.variants import Difference
from headless.engine.lab.comparison import Comparison, Unlike, Verdict
from headless.engine.lab.estimates import Estimate
from headless.engine.lab.record import WIN_RATE, Skipped
from headless.engine.lab.report.breakdowns import tables_of
from headless.engine.lab.side import Party, Played, Players, Side
from headless.engine.lab.tuning import Aim, Status, Tuning, spelt
from headless.engine.report import options_in

_MOST_FIELDS, _MOST_FAILURES, _LONGEST_VALUE = 40, 10, 60
_MOST_SEEDS, _MOST_ROWS = 10, 40
_DIFFERENCES = {
    Unlike.WON_ONLY_BEFORE: "Won only before",
    Unlike.WON_ONLY_AFTER: "Won only after",
    Unlike.SAME_OUTCOME: "The same outcome, with other figures",
}
JUDGED_TOGETHER = (
    "The verdicts allow for how many figures are judged, so an interval can miss 0 "
    "and still be within noise."
)


def amount(figure: str, value: float, sign: str = "", beside: float = 0) -> str:
    """A figure's value as text.

    A `sign` marks a change. `beside` is a number to match decimals with.
    """
    sign, size = sign if value else "", max(abs(value), abs(beside))
    if figure == WIN_RATE:
        return f"{value * 100:{sign}.1f}"
    return f"{value:{sign},.{0 if size >= 1000 else 1 if size >= 100 else 2}f}"


def level(figure: str, value: float) -> str:
    return amount(figure, value) + "%" * (figure == WIN_RATE)


def step(figure: str, value: float) -> str:
    return amount(figure, value, "+") + " points" * (figure == WIN_RATE)


def interval(figure: str, estimate: Estimate, sign: str = "") -> str:
    if math.isinf(estimate.high):
        return "too few runs"
    unit = "%" * (figure == WIN_RATE and not sign)
    largest = max(estimate, key=abs)
    return " to ".join(amount(figure, end, sign, largest) + unit for end in estimate[1:])


def seeds_in(seeds: Sequence[int]) -> str:
    if not isinstance(seeds, range):
        return counted(len(set(seeds)), "seed")
    return f"seed {seeds[0]}" if len(seeds) == 1 else f"seeds {seeds[0]} to {seeds[-1]}"


def value_of(value: Any) -> str:
    """The value of a table's field, as short text."""
    if value is None or isinstance(value, dict):
        return "absent" if value is None else "present"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."


def of_tables(side: Party, is_named: bool = True) -> str:
    """The line that says which tables a side played."""
    changes = [*(f"the mod {each}" for each in side.config.applied_mods), *side.settings]
    settings = f", with {', '.join(changes)}" * bool(changes)
    return (
        f"Tables {side.name * is_named}".strip() + f": {side.folder_name or 'as shipped'}{settings}"
    )


def of_bot(side: Party) -> str:
    """The line that says which bot played. Two versions of a file differ in their digests."""
    version = f", version {side.job.bot_digest}" * bool(side.job.bot_digest)
    return f"Bot {side.name}".strip() + f": {side.job.bot}{version}"


def has_two_bots(sides: list[Played]) -> bool:
    return sides[0].side.job.bot != sides[-1].side.job.bot


def whose(side: Party) -> str:
    """A side's name to follow a noun: "before", "of the bot", or nothing if it is the only side."""
    return f"of the {side.name}" if side.name in ("bot", "players") else side.name


def worst_of(played: Played) -> str:
    heading = f"Worst seeds {whose(played.side)}".strip()
    return f"{heading}: {_listed(played.tally.worst_seeds) or 'none, as no run was lost'}"


def of_differing(comparison: Comparison) -> Iterator[str]:
    if comparison.differing:
        yield f"The two differ on {comparison.differing:,} of {counted(comparison.pairs, 'seed')}."
    for kind, seeds in comparison.seeds.items():
        if seeds:
            yield f"{_DIFFERENCES[kind]}: {_listed(seeds)}"


def _listed(seeds: list[int]) -> str:
    return ", ".join(map(str, seeds[:_MOST_SEEDS])) + " and more" * (len(seeds) > _MOST_SEEDS)


def _to_watch(played: Played, others: Sequence[int] = ()) -> Iterator[str]:
    """The lines that list a side's worst seeds, and say how to watch one, or one of `others`."""
    side, _, tally = played
    if tally.played:
        yield worst_of(played)
    if isinstance(side, Players):
        yield from (f"  To watch one: {side.replay_command(e)}" for e in tally.worst_replays[:1])
    elif command := side.watch_command():
        which = "one" if tally.worst_seeds else "a run that differs"
        yield from (f"  To watch {which}: {command} {e}" for e in [*tally.worst_seeds, *others][:1])


def _of_breakdowns(sides: list[Played]) -> Iterator[str]:
    """The head of each table that is meant for the terminal, with a line for each side."""
    for _, breakdown, rows in tables_of(sides):
        if breakdown.is_printed:
            lines = [
                (name * (each is sides[0]), *filter(None, [each.side.name]), *(c.text for c in row))
                for name, by_side in rows[:_MOST_ROWS]
                for each, row in zip(sides, by_side, strict=True)
            ]
            labels = [column.label for column in breakdown.columns] + [""] * bool(breakdown.verdict)
            _, *table = _columns([(breakdown.title, *[""] * (len(sides) > 1), *labels), *lines])
            if more := len(rows[_MOST_ROWS:]):
                table.insert(-1, f"  and {more:,} more, which --json and the report list")
            yield from table


def of_runs(played: Played) -> Iterator[str]:
    side, seeds, tally = played
    yield f"{_heading(side, seeds)}: won {tally.wins:,} of {counted(tally.played, 'run')}"
    yield of_tables(side)
    if tally.played:
        figures, means = side.job.figures, {name: tally.estimate(name) for name in tally.figures}
        rows = [(figures[n].label, level(n, e.value), interval(n, e)) for n, e in means.items()]
        yield from _columns([("", "Mean", "95% interval"), *rows])
        yield from _of_breakdowns([played])
    if tally.lost_at and len(tally.reached) > 1:
        places = (f"{count:,} at node {node}" for node, count in sorted(tally.lost_at.items()))
        yield f"Lost: {', '.join(places)}"
    yield from _to_watch(played)
    yield f"Results hash: {tally.results_hash}"


def of_change(
    both: list[Played], fields: list[Difference], comparison: Comparison
) -> Iterator[str]:
    if two_bots := has_two_bots(both):
        yield from (of_bot(each.side) for each in both)
    yield from (of_tables(each.side) for each in both)
    yield f"{counted(len(fields), 'field')} changed{':' if fields else '.'}"
    for name, old, new in fields[:_MOST_FIELDS]:
        yield f"  {name}: {value_of(old)} -> {value_of(new)}"
    if len(fields) > _MOST_FIELDS:
        yield f"  and {len(fields) - _MOST_FIELDS:,} more, which --json and the report list"
    heading = _heading(both[0].side, both[0].seeds, "two bots" * two_bots)
    yield f"\n{heading}: {counted(comparison.pairs, 'pair')} of runs"
    yield from _of_changes(both, comparison)
    if comparison.differing:
        yield from of_differing(comparison)
        differing = [seed for seeds in comparison.seeds.values() for seed in seeds]
        yield from (line for each in both for line in _to_watch(each, differing))
        yield ""
    yield conclusion(comparison)


def _of_changes(both: list[Played], comparison: Comparison) -> Iterator[str]:
    rows, names = [], (each.side.name.capitalize() for each in both)
    for name, (before, after, change, verdict) in comparison.changes.items():
        means = level(name, before), level(name, after)
        moved = step(name, change.value), interval(name, change, "+")
        rows.append((comparison.figures[name].label, *means, *moved, verdict.value))
    if rows:
        yield from _columns([("", *names, "Change", "95% interval", ""), *rows])
    if comparison.differing:
        yield from _of_breakdowns(both)
    noisy = (each for each in comparison.changes.values() if each.verdict is Verdict.WITHIN_NOISE)
    if not all(each.change.admits(0) for each in noisy):
        yield JUDGED_TOGETHER


def of_players(sides: list[Played], comparison: Comparison | None) -> Iterator[str]:
    if not comparison:
        yield from of_runs(sides[0])
        return
    bot, players = sides
    heading = _heading(players.side, players.seeds, f"players and the {bot.side.job.bot} bot")
    yield f"{heading}: {counted(comparison.pairs, 'pair')} of runs"
    yield of_tables(players.side, is_named=False)
    yield from _of_changes(sides, comparison)
    yield from _to_watch(players)
    yield gap_to_bot(comparison)


def gap_to_bot(comparison: Comparison) -> str:
    if not comparison.pairs:
        return "The bot played no seed to its end."
    wins = comparison.changes[WIN_RATE]
    if wins.verdict is Verdict.NO_CHANGE:
        return "The players won and lost the same seeds as the bot."
    rates = (
        f"The players won {level(WIN_RATE, wins.after)}, and the bot {level(WIN_RATE, wins.before)}"
    )
    return f"{rates} on the same seeds. The gap is {'clear' if wins.is_clear else 'within noise'}."


def of_uncounted(skipped: list[Skipped], left_out: list[Skipped]) -> Iterator[str]:
    yield from (f"skipped {path}: {reason}" for path, reason in skipped)
    yield from (f"left out {line}" for line in of_left_out(left_out))


def of_left_out(left_out: list[Skipped]) -> Iterator[str]:
    for reason, count in Counter(each.reason for each in left_out).most_common():
        yield f"{counted(count, 'replay')} {reason}"


def conclusion(comparison: Comparison) -> str:
    if not comparison.pairs:
        return "No seed was played to its end on both sides."
    if all(each.verdict is Verdict.NO_CHANGE for each in comparison.changes.values()):
        return "No change: on every seed, both runs came to the same figures."
    wins = comparison.changes[WIN_RATE]
    ends = f"from {level(WIN_RATE, wins.before)} to {level(WIN_RATE, wins.after)}"
    if wins.is_clear:
        return f"The win rate shows a {wins.verdict}, {ends}."
    if wins.verdict is Verdict.NO_CHANGE:
        return "The win rate shows no change: every seed was won or lost as before."
    advice = "More runs would settle it: four times as many halve its interval."
    return f"The change in the win rate, {ends}, is within noise. {advice}"


def of_trial(aim: Aim, value: float, seeds: range) -> str:
    return f"{aim.field.rpartition('.')[2]} = {spelt(value)}, {seeds_in(seeds)}"


def of_tuned_tables(side: Side) -> str:
    """The line that says what the tuned tables hold, including any --set and mods of the search."""
    *given, varied = side.variant.settings
    others = f", and also what --set gave: {', '.join(given)}" * bool(given)
    mods = "".join(f" They include the mod {each}." for each in side.config.applied_mods)
    return f"The new tables have {varied}{others}.{mods}"


def of_tuning(base: Side, aim: Aim, tuning: Tuning) -> Iterator[str]:
    yield f"{_heading(base, tuning.seeds)}: varying {aim.field}"
    yield of_tables(base)
    rows = [
        (spelt(value), level(aim.figure, each.value), interval(aim.figure, each))
        for value, each in sorted(tuning.tried.items())
    ]
    yield from _columns([("Value", aim.label, "95% interval"), *rows])
    yield outcome_of_tuning(aim, tuning)


def outcome_of_tuning(aim: Aim, tuning: Tuning) -> str:
    def gives(value: float) -> str:
        return level(aim.figure, tuning.tried[value].value)

    target, best = level(aim.figure, aim.target), f"{aim.field} = {spelt(tuning.value)}"
    if tuning.fresh:
        fresh = f"{level(aim.figure, tuning.fresh.value)} ({interval(aim.figure, tuning.fresh)})"
        found = f"{best} gives {fresh} on fresh {seeds_in(tuning.fresh_seeds)}"
        if tuning.status is Status.CONFIRMED:
            return f"Confirmed: {found}, which agrees with the target of {target}."
        return f"Not confirmed: {found}, which misses the target of {target}. Use more runs."
    if tuning.is_flat:
        why = f"every value gave {gives(tuning.value)}"
        advice = "Do these runs use the field, and have the figure?"
    elif tuning.bracket:
        low, high = (f"{gives(end)} at {spelt(end)}" for end in tuning.bracket)
        why, advice = f"the figure jumps from {low} to {high}", "Vary another field."
    else:
        why = f"the nearest is {gives(tuning.value)}, with {best}"
        advice = "Widen the range, or vary another field."
    return f"The target of {target} is out of reach: {why}. {advice}"


def tuning_as_json(aim: Aim, tuning: Tuning) -> dict[str, Any]:
    def number(value: float) -> float:
        return int(value) if aim.span.whole else value

    def figure(estimate: Estimate) -> dict[str, Any]:
        return {"mean": estimate.value, "ci": estimate.interval}

    return {
        "field": aim.field,
        "figure": aim.figure,
        "target": aim.target,
        "status": tuning.status.value,
        "value": number(tuning.value),
        "tried": [{"value": number(v), **figure(e)} for v, e in sorted(tuning.tried.items())],
        "fresh": tuning.fresh and {"seed": tuning.fresh_seeds.start, **figure(tuning.fresh)},
        "conclusion": outcome_of_tuning(aim, tuning),
    }


def of_failures(played: Played) -> Iterator[str]:
    side, _, tally = played
    failures = list(tally.first_failures.items())[:_MOST_FAILURES]
    for seed, error in failures:
        told = error if seed == failures[0][0] else error.partition("\n")[0]
        yield f"seed {seed} failed{f' {side.name}'.rstrip()}: {told}"
    if failures:
        command = side.watch_command()
        example = f" To see one: {command} {failures[0][0]}" * bool(command)
        yield f"{counted(tally.failed, 'run')} failed, and no figure counts them.{example}"


def _heading(side: Party, seeds: Sequence[int], bots: str = "") -> str:
    job = side.job
    difficulty = f"{job.terms['difficulty']} difficulty, " if "difficulty" in job.terms else ""
    difficulty += "".join(f"{each}, " for each in options_in(job.terms))
    bots = bots or ("players' replays" if isinstance(side, Players) else f"{job.bot} bot")
    start = f" from {job.scenario.path.name}" if job.scenario else ""
    return f"{job.terms.get('mode', job.game)}{start}, {difficulty}{bots}, {seeds_in(seeds)}"


def _columns(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield ""
    for first, *cells in rows:
        padded = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=True))
        yield "   ".join(["  " + first.ljust(widths[0]), *padded]).rstrip()
    yield ""
