"""Moments at which a bot was about to send a command, from runs of every mode and the starter."""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ecs.runs import new_run
from ecs.session import UNLIMITED, Session
from ecs.waiting import Wait
from headless.api import load_tables
from headless.engine.driver import Driver
from headless.engine.finding import find_product
from headless.engine.view import Play, player_for
from systems.product import PRODUCT
from tests.systems.run.trip import BRIEF_EXPEDITION

STARTER_FOLDER = Path(__file__).parents[1] / "headless" / "new_game"
MOST_COMMANDS = 600

RUNS = {
    "defense": ("defense", "expert", (1, 20)),
    "sweep": ("sweep", "expert", (1, 20)),
    "dice": ("dice", "expert", (1, 20)),
    "dice_trio": ("dice_trio", "random", (1, 20)),
    "expedition": ("expedition", "expert", (1, 2)),
    "expedition, at random": ("expedition", "random", (1,)),
    "starter": (None, None, (1, 3, 9)),
}
"""The mode, the bot, and which moments are kept: with 1, the first for each kind of command."""


class Moment(NamedTuple):
    product: object
    session: Session
    command: object

    def play(self):
        return Play(self.product, self.session.clone())


def with_buttons(tables):
    """No shipped tower has one."""
    data, pay = tables.to_data(), {"action": "energy", "amount": 1}
    press = {"ability_id": "press", "when": {"event": "activated", "most_times": 2}, "do": [pay]}
    bases = [row | {"abilities": ["press"]} for row in data["defense_base"]["rows"]]
    abilities = [*data["ability"]["rows"], press]
    return tables.replacing({"ability": {"rows": abilities}, "defense_base": {"rows": bases}})


@cache
def moments(name):
    mode, bot_name, kept = RUNS[name]
    product = PRODUCT if mode else find_product(str(STARTER_FOLDER))
    tables = load_tables(game=None if mode else STARTER_FOLDER)
    tables, terms = BRIEF_EXPEDITION if mode == "expedition" else tables, {"mode": mode}
    tables = with_buttons(tables) if mode == "defense" else tables
    session = new_run(product.rules, tables, 1, **terms if mode else {})
    bot, found, sent = player_for(product, bot_name), [], Counter()

    def noting(world, config):
        answer = bot(world, config)
        if isinstance(answer, Wait | None):
            return answer
        kind = type(answer)
        if sent[kind] + 1 in kept:
            if session.clone().send(answer):  # the random bot tries its luck
                return answer
            found.append(Moment(product, session.clone(), answer))
        sent[kind] += 1
        return answer

    driver = Driver(session, noting)
    while sent.total() < MOST_COMMANDS and driver.advance(UNLIMITED):
        pass
    return found
