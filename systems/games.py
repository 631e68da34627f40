"""Tessera's `Rules`: the run, and the games that have registered with it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from components.run.progress import Run
from config.schemas import GAMES, Config
from ecs import runs
from ecs.game import Choice, Game, Modes, Rules
from ecs.session import Session
from ecs.world import World
from systems.product import PRODUCT
from systems.registry import game_entries
from systems.run.register import RUN, RUN_STREAMS
from systems.run.stages import stage_of
from systems.run.starting import StartRun
from systems.setting import difficulty_of, mode_row, nodes_played

_ENTRIES = game_entries().values()
STREAMS = (*RUN_STREAMS, *(stream for entry in _ENTRIES for stream in entry.streams))
_RUN = replace(RUN, sights=(*RUN.sights, *(s for entry in _ENTRIES for s in entry.run_sights)))

RULES_REVISION = 1
"""Raise this, at most once a release, when the same commands may give another result."""


def _figures(world: World, config: Config) -> dict[str, int]:
    return {"nodes_cleared": nodes_played(world) if world.has(Run) else 0}


def _place(world: World) -> str:
    return f"node {world.single(Run).nodes_cleared + 1} ({stage_of(world)})"


def _choices(config: Config) -> dict[str, Choice]:
    mode = GAMES[0] if GAMES[0] in config.modes else next(iter(config.modes))
    difficulty = Choice(config.meta.difficulty, config.meta.usual_difficulty)
    return {"mode": Choice(config.modes, mode), "difficulty": difficulty}


def _options(config: Config, mode: str) -> dict[str, Sequence[str | int]]:
    row = config.modes[mode]
    return {"kit": row.kits, "ladder": range(len(row.ladder) + 1)}


def _start(config: Config, terms: dict[str, Any]) -> StartRun:
    difficulty = terms["difficulty"]
    is_usual = difficulty == config.meta.usual_difficulty
    return StartRun(
        terms["mode"],
        None if is_usual else difficulty,
        talents=tuple(terms.get("talents", ())),
        kit=terms.get("kit"),
        ladder=terms.get("ladder", 0),
        locked=tuple(terms.get("locked", ())),
    )


def _terms(world: World, config: Config) -> dict[str, Any]:
    run, difficulty = world.single(Run), difficulty_of(world, config).difficulty_id
    terms = {"mode": run.mode, "difficulty": difficulty, "talents": list(run.talents)}
    stated = {"kit": run.kit, "ladder": run.ladder, "locked": list(run.locked)}
    return terms | {name: each for name, each in stated.items() if each}


def _in_its_modes(game: Game[Config]) -> Game[Config]:
    return replace(game, is_played=lambda world, config: game.name in mode_row(world, config).games)


RULES = Rules[Config](
    games=(_RUN, *(_in_its_modes(entry.game) for entry in _ENTRIES)),
    streams=STREAMS,
    ending=Run,
    figures=_figures,
    place=_place,
    stage=lambda world: world.game if world.in_node else stage_of(world).value,
    modes=Modes(choices=_choices, start=_start, terms=_terms, options=_options),
    revision=RULES_REVISION,
)


def new_run(config: Config, mode: str, seed: int, **terms: Any) -> Session[Config]:
    """Start a run of a mode. The session stands on the map, before the first node."""
    return runs.new_run(PRODUCT.rules, config, seed, mode=mode, **terms)
