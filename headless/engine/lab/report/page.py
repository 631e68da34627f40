"""Fills in the report's template, which escapes all that it is given."""

from pathlib import Path

import jinja2

from config.engine.tools.variants import Difference
from ecs.storage.writing import write_file
from headless.engine.lab import wording
from headless.engine.lab.aims import Aim
from headless.engine.lab.comparison import Comparison
from headless.engine.lab.report.charts import chart_of_search, charts_of_runs
from headless.engine.lab.report.panels import pick_panels, share_panels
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
    job, config = sides[-1].side.job, sides[-1].side.config
    plain_title = ", ".join(filter(None, [job.game.capitalize(), job.terms.get("mode")]))
    page = templates.get_template("page.html").render(
        say=wording,
        folder=path.parent,
        sides=sides,
        title=job.study.title(config, job.terms) if job.study.title else plain_title,
        fields=fields,
        comparison=comparison,
        aim=aim,
        tuning=tuning,
        search=aim and tuning and chart_of_search(aim, tuning),
        charts=charts_of_runs(sides),
        shares=share_panels(sides),
        picks=pick_panels(sides),
    )
    write_file(path, page.encode(errors="backslashreplace"))
