"""The HTML report: one file, which needs no other. Its template escapes all that it is given."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import jinja2

from config.engine.tools.variants import Difference
from ecs.storage.writing import write_file
from headless.engine.lab.comparison import Comparison
from headless.engine.lab.estimates import Estimate, clear_among
from headless.engine.lab.record import Share, group_of
from headless.engine.lab.report import wording
from headless.engine.lab.report.breakdowns import tables_of
from headless.engine.lab.report.charts import chart_of_search, charts_of_runs
from headless.engine.lab.side import Played, Players
from headless.engine.lab.tally import Tally
from headless.engine.lab.tuning import Aim, Tuning


class Pick(NamedTuple):
    offered: int
    share: float
    wins: Estimate | None = None
    par: float = 0.0
    is_clear: bool = False
    """Whether `wins` differs from `par` by more than noise, with all picks judged together."""

    @property
    def standing(self) -> str:
        if not (self.wins and self.is_clear):
            return ""
        return "above" if self.wins.value > self.par else "below"


Cell = Share | Pick
CellOf = Callable[[Tally, str], Cell]


class Panel(NamedTuple):
    """A table of things, counted or picked, with a cell for each side."""

    title: str
    rows: list[tuple[str, list[Cell]]]


def share_panels(sides: list[Played]) -> dict[tuple[str, str], list[Panel]]:
    """The panels of counted things, by the heading and the note of their section."""
    sections: dict[tuple[str, str], list[Panel]] = {}
    for name, count in sides[0].side.job.study.counts.items():
        things = {thing for each in sides for thing in each.tally.counts[name]}
        for panel in _panels(sides, count.groups, things, count.share):
            sections.setdefault(count.section, []).append(panel)
    return sections


def pick_panels(sides: list[Played]) -> list[Panel]:
    picks = [(each.tally, thing) for each in sides for thing in each.tally.picked]
    clear = clear_among({(tally, thing): tally.p_value_of_pick(thing) for tally, thing in picks})

    def pick(tally: Tally, thing: str) -> Pick:
        offered, picked = tally.offered[thing], tally.picked[thing]
        if not picked:
            return Pick(offered, 0)
        wins, par = tally.pickers_win_rate(thing), tally.par(thing)
        return Pick(offered, picked / offered, wins, par, (tally, thing) in clear)

    things = {thing for each in sides for thing in each.tally.offered}
    return list(_panels(sides, sides[0].side.job.study.picks, things, pick))


def _panels(
    sides: list[Played], groups: Mapping[str, str], things: set[str], cell: CellOf
) -> Iterator[Panel]:
    for group, title in groups.items():
        members = sorted(thing for thing in things if group_of(thing) == group)
        rows = [(_name(sides, thing), [cell(s.tally, thing) for s in sides]) for thing in members]
        if all(thing.count(".") == 1 for thing in members):  # options stay in order, together
            rows.sort(key=lambda row: -row[1][-1].share)
        if rows:
            yield Panel(title, rows)


def _name(sides: list[Played], thing: str) -> str:
    names = (side.job.study.name_of(side.config, thing) for side, _, _ in reversed(sides))
    return next(filter(None, names), thing)


def write_report(
    path: Path,
    sides: list[Played],
    fields: list[Difference] | None = None,
    comparison: Comparison | None = None,
    aim: Aim | None = None,
    tuning: Tuning | None = None,
) -> None:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["percent"] = lambda share, digits=1: f"{share:.{digits}%}"
    templates.filters["count"] = "{:,}".format
    job, config = sides[-1].side.job, sides[-1].side.config
    plain_title = ", ".join(filter(None, [job.game.capitalize(), job.terms.get("mode")]))
    page = templates.get_template("page.html").render(
        say=wording,
        folder=path.parent,
        sides=sides,
        title=job.study.title(config, job.terms) if job.study.title else plain_title,
        players=sides[-1].side if isinstance(sides[-1].side, Players) else None,
        fields=fields,
        comparison=comparison,
        aim=aim,
        tuning=tuning,
        search=aim and tuning and chart_of_search(aim, tuning),
        charts=charts_of_runs(sides),
        shares=share_panels(sides),
        breakdowns=list(tables_of(sides)),
        picks=pick_panels(sides),
    )
    write_file(path, page.encode(errors="backslashreplace"))
