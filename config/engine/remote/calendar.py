"""A site's mods must fit together today, and after each date on which one starts or ends."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from operator import attrgetter

from config.engine.diagnostics import ConfigError, Diagnostic
from config.engine.model import Tables
from config.engine.mods import installed
from config.engine.mods.mod import Mod
from config.engine.mods.stack import Stack, apply_mods


def check_every_date(
    model: type[Tables],
    mods: Sequence[Mod],
    judge: Callable[[Stack[Tables]], list[Diagnostic]] = attrgetter("warnings"),
) -> list[Diagnostic]:
    """Apply each coming set of mods to the shipped tables.

    Returns `judge`'s warnings, or raises.
    """
    base, today, warnings = model.load(), installed.now(), list[Diagnostic]()
    for moment, due in _line_ups(mods, today):
        try:
            warnings += judge(apply_mods(base, due))
        except ConfigError as error:
            if moment == today:
                raise
            remark = f"This is so from {moment.isoformat()}, when a mod starts or ends."
            raise ConfigError(replace(each, about=remark) for each in error.diagnostics) from None
    return list(dict.fromkeys(warnings))


def _line_ups(mods: Sequence[Mod], today: datetime) -> Iterator[tuple[datetime, list[Mod]]]:
    """Each set of mods that will be in force together, with the moment from which it is."""
    dates = {date for mod in mods for date in (mod.manifest.starts, mod.manifest.ends) if date}
    ordered, seen = sorted(mods, key=lambda mod: mod.mod_id), [list[Mod]()]
    for moment in sorted({today, *(date for date in dates if date > today)}):
        if (due := [mod for mod in ordered if mod.manifest.is_due(moment)]) not in seen:
            seen.append(due)
            yield moment, due
