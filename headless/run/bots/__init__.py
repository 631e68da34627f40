"""Bots. A decision depends only on the seed, the tick, the count of commands and what is in view.

So a bot needs no memory, and carries on from a save exactly as if it had never stopped.
"""

from functools import partial

from ecs.product import Bot
from headless.defense.bots import players as defense
from headless.dice import bots as dice
from headless.run.bots import players as run
from headless.run.bots.routes import LIKINGS
from headless.sweep import bots as sweep

_BY_GAME: dict[str, dict[str, Bot]] = {
    "run": {"expert": run.expert, "casual": run.casual, "random": run.random},
    "defense": {"expert": defense.expert, "casual": defense.casual, "random": defense.random},
    "sweep": {"expert": sweep.expert, "casual": sweep.casual, "random": sweep.random},
    "dice": {"expert": dice.expert, "casual": dice.casual, "random": dice.random},
}
NAMES = (*_BY_GAME["run"], *list(LIKINGS)[1:])
"""The last three are the expert, with a liking for one kind of road."""


def bot_named(name: str) -> Bot:
    players = {game: bots.get(name) or bots["expert"] for game, bots in _BY_GAME.items()}
    if name not in _BY_GAME["run"]:
        players["run"] = partial(run.expert, liking=LIKINGS[name])
    return lambda world, config: players[world.game](world, config)


BOTS = {name: bot_named(name) for name in NAMES}
