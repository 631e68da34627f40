"""What the lab's tables share: the names of their rows, and a last column with an interval."""

from collections.abc import Callable, Mapping

from config.schemas import Config
from headless.engine.lab.estimates import rate


def name_of(config: Config, thing: str) -> str | None:
    """The display name of `TABLE.KEY` or `event.KEY.OPTION`. None if the tables lack it."""
    table, key, *option = thing.split(".")
    if table == "node":
        return key.replace("_", " ").capitalize()
    if not (row := getattr(config, table).get(key)):
        return None
    if not option:
        return str(row.display_name)
    chosen = row.options[int(option[0]) :][:1]
    return f"{row.display_name}: {chosen[0].label}" if chosen else None


def name_in(table: str) -> Callable[[Config, str], str | None]:
    """Make the `name_of` for a breakdown whose keys are the rows of one table."""
    return lambda config, key: name_of(config, f"{table}.{key}")


def interval_of(hits: str, count: str) -> Callable[[Mapping[str, int]], str]:
    """Make a last column that has the 95% interval of one amount as a share of another."""

    def interval(totals: Mapping[str, int]) -> str:
        if not totals[count]:
            return "-"
        estimate = rate(totals[hits], totals[count])
        return f"{estimate.low:.0%} to {estimate.high:.0%}"

    return interval
