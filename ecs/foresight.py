"""Looking ahead: checking a command, listing the legal ones, and forking a run.

None of these changes the run or gives away its hidden state.
"""

from typing import Any

from ecs.catalog import catalog_of, is_hidden, is_scratch
from ecs.errors import SessionError
from ecs.game import C, Refusal, Rules
from ecs.rng import MAX_SEED, RngService
from ecs.running.nodes import derive, games_present
from ecs.session import Session, admit
from ecs.splitmix import python_bits
from ecs.state import codec
from ecs.state.copying import copy_world, duplicate
from ecs.world import World


def check(rules: Rules[C], world: World, config: C, command: object) -> Refusal | None:
    """Why a command would be refused, or None. A handler without `@checked` runs on a copy."""
    if refusal := admit(rules, catalog_of(rules.games), world, command):
        return refusal
    return _refusal(rules, world, config, codec.round_trip(command)[1])


def legal_commands(rules: Rules[C], world: World, config: C) -> list[Any]:
    """Those of the game's `candidates` that would be accepted now."""
    game = catalog_of(rules.games).games[world.game]
    if rules.outcome(world):
        return []
    if not game.candidates:
        raise SessionError(f"the Game {game.name} has no `candidates`, so none can be listed")
    with world.entities.esper:
        candidates = dict.fromkeys(game.candidates(world, config))
        return [each for each in candidates if not _refusal(rules, world, config, each)]


def fork(rules: Rules[C], world: World, config: C, seed: int) -> Session[C]:
    """A copy of what a player can see, with the hidden state drawn afresh from `seed`.

    Nothing hidden is copied, not even how often each stream was opened, so nothing can leak.
    """
    catalog, rng = catalog_of(rules.games), RngService(rules.streams, rules.warn)
    # The seed is mixed, or a bot could pass the run's own seed and see its future.
    rng.set_master_seed(python_bits(seed, 0) & MAX_SEED)
    copy = copy_world(world, rng, keeps=lambda kind: not (is_hidden(kind) or is_scratch(kind)))
    for game in games_present(catalog, copy):
        if game.redraw:
            game.redraw(copy, config)
        elif any(is_hidden(kind) and catalog.owners[kind] == game.name for kind in catalog.owners):
            raise SessionError(f"the Game {game.name} hides state, so a fork needs its `redraw`")
    derive(catalog, copy, config)
    return Session(rules, config, copy)


def _refusal(rules: Rules[C], world: World, config: C, command: object) -> Refusal | None:
    handler = catalog_of(rules.games).handlers[type(command)]
    if why_not := getattr(handler, "why_not", None):
        return why_not(world, config, command)  # type: ignore[no-any-return]
    return handler(duplicate(world), config, command)
