"""Bots. A decision depends only on the seed, the tick, the count of commands and what is in view.

So a bot needs no memory, and carries on from a save exactly as if it had never stopped.
"""

from functools import partial

from ecs.product import Bot
from headless.run.bots import players as run
from headless.run.bots.errands import LIKINGS
from headless.run.registry import of_each_game

_SKILLS = ("expert", "casual", "random", "dabbler")
"""The dabbler is the expert, but takes whatever is offered at random."""
NAMES = (*_SKILLS, *list(LIKINGS)[1:])
"""The last three are the expert, with a liking for one kind of road."""


def bot_named(name: str) -> Bot:
    skill, modules = name if name in _SKILLS else "expert", {"run": run} | of_each_game("bots")
    players: dict[str, Bot] = {
        game: getattr(module, skill, module.expert) for game, module in modules.items()
    }
    if name not in _SKILLS:
        players["run"] = partial(run.expert, liking=LIKINGS[name])
    return lambda world, config: players[world.game](world, config)


BOTS = {name: bot_named(name) for name in NAMES}
