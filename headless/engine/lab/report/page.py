"""Fills in the report's template, which escapes all that it is given."""

from pathlib import Path

import jinja2

from config.engine.tools.differences import Difference
from ecs.storage.writing import write_file
from headless.engine.lab import wording
from headless.engine.lab.aims import Aim
from headless.engine.lab.comparison import Comparison
from headless.engine.lab.record import FIGURES
from headless.engine.lab.report.charts import chart_of_search, charts_of_runs
from headless.engine.lab.report.panels import damage_panels, lucky_panels, pick_panels
from headless.engine.lab.side import Played
from headless.engine.lab.tuning import Tuning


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
    last = sides[-1].side
    page = templates.get_template("page.html").render(
        say=wording,
        labels=FIGURES,
        folder=path.parent,
        sides=sides,
        mode=last.config.modes[last.job.mode],
        fields=fields,
        comparison=comparison,
        aim=aim,
        tuning=tuning,
        search=aim and tuning and chart_of_search(aim, tuning),
        charts=charts_of_runs(sides),
        damage=damage_panels(sides),
        picks=pick_panels(sides),
        lucky=lucky_panels(sides),
    )
    write_file(path, page.encode(errors="backslashreplace"))
