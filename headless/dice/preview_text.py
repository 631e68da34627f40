"""Lays out the rolls and odds of `tessera preview roll` as text."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from components.dice.trace import Trace
from config.schemas import Config
from render.dice.wording import explain_roll
from systems.dice.roll.tracing import roll_id

_NOTE = """Pays is the mean when it comes up, at a bet of 1 with no bonus or perk, and in the best
play of a mini-game. In a run, the meter adds Lucky Dice and cooldowns shift the results."""


def as_text(config: Config, traces: list[Trace], odds: dict[str, Any], seed: int) -> str:
    """`odds` is empty where the faces were given."""
    many = traces if len(traces) > 1 else []
    rules = [trace.rule_id for trace in many]
    results = [trace.result_key for trace in many if trace.filters]
    blocks = [f"{len(traces):,} rolls" if many else _one_roll(config, traces[0], seed)]
    if odds:
        blocks.append(_odds_table("Rule", "rule_id", odds["rules"], rules))
        if odds["charms"]:
            blocks.append(_odds_table("Charm's ability", "ability_id", odds["charms"], []))
        if traces[0].charms_held:
            means = [[name, f"{mean:,.4f}"] for name, mean in odds["mean_throw"].items()]
            blocks.append(_columns([["The mean throw", ""], *means]))
        title = f"Lucky result, level {traces[0].level}"
        blocks += [_odds_table(title, "result_key", odds["results"], results), _NOTE]
    else:
        blocks += [_tally(*each) for each in (("Rule", rules), ("Result", results)) if each[1]]
    return "\n\n".join(blocks)


def _one_roll(config: Config, trace: Trace, seed: int) -> str:
    lines = [f"Roll {roll_id(trace, seed)}"]
    for step in explain_roll(config, trace):
        lines.append(f"  {step.title:<12}{step.text}")
        lines += [f"  {'':<14}{line}" for line in step.detail.splitlines()]
    return "\n".join(lines)


def _tally(title: str, names: Iterable[str | None]) -> str:
    counts = Counter(name or "(none)" for name in names)
    rows = [[name, f"{n:,}", f"{n / counts.total():.2%}"] for name, n in counts.most_common()]
    return _columns([[title, "Rolls", "Share"], *rows])


def _odds_table(title: str, key: str, lines: list[dict[str, Any]], seen: list[str | None]) -> str:
    """With a column for what was `seen`, if anything was."""
    counts, per_throw = Counter(seen), "payout_per_throw" in lines[0]
    rows = [[title, "Exactly", "Chance", *["Seen"] * bool(seen), "Pays", *["A throw"] * per_throw]]
    for line in lines:
        row = [line[key] or "(none)", line["exact"], f"{line['probability']:.2%}"]
        row += [f"{counts[line[key]] / len(seen):.2%}"] if seen else []
        row += [f"{line[name]:,.1f}" for name in line if "payout" in name]
        rows.append(row)
    if per_throw:
        total = sum(line["payout_per_throw"] for line in lines)
        rows.append(["In all", *[""] * (len(rows[0]) - 2), f"{total:,.1f}"])
    return _columns(rows)


def _columns(rows: list[list[str]]) -> str:
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ([name.ljust(first), *map(str.rjust, cells, others)] for name, *cells in rows)
    return "\n".join(map("  ".join, lines))
