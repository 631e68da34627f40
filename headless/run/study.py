"""What the lab keeps and shows of Tessera's runs, joined from the run's part and each game's."""

from functools import partial

from config.schemas import Config
from headless.engine.lab.record import Figure, Study
from headless.run import offers, outcomes
from headless.run.breakdowns import name_of
from headless.run.notebook import PART_GROUPS, GameNotes, Notebook
from headless.run.registry import of_each_game

_GAMES: dict[str, GameNotes] = of_each_game("notes")
_NOTES = _GAMES.values()


def _figures(config: Config, terms: dict[str, str]) -> dict[str, Figure]:
    mode = config.modes[terms["mode"]]
    return {
        "nodes_cleared": Figure("Nodes cleared", most=mode.length, is_always_shown=True),
        "ticks": Figure("Ticks"),
        "kills": Figure("Kills"),
        "gold_won": Figure("Gold won"),
        "parts_gained": Figure("Parts gained"),
    } | {name: figure for each in _NOTES for name, figure in each.figures(config, mode).items()}


STUDY = Study(
    notebook=partial(Notebook, _GAMES),
    title=lambda config, terms: config.modes[terms["mode"]].display_name,
    figures=_figures,
    progress="nodes_cleared",
    series={name: title for each in _NOTES for name, title in each.series.items()}
    | {"gold": "Gold after each node"},
    counts={name: count for each in _NOTES for name, count in each.counts.items()},
    breakdowns={name: rows for each in _NOTES for name, rows in each.breakdowns.items()}
    | outcomes.BREAKDOWNS
    | offers.BREAKDOWNS,
    picks=PART_GROUPS
    | {"node": "Roads", "theme": "Themes", "event": "Event options"}
    | {group: title for each in _NOTES for group, title in each.picks.items()},
    picks_note="A part is picked when a tower with it is built.",
    name_of=name_of,
)
