"""What the table has in sight that a tip could explain."""

from collections.abc import Iterator
from functools import partial

from components.dice.mini_games import Entry, Heist, SlapDown
from components.dice.table import CharmOffer, Rival, Sitting
from config.schemas import Config
from render.api import local, theme, words
from render.dice.art.faces import clover
from render.dice.cards import charm_card, pictured
from render.dice.wording import describe_rival
from render.run.games import Card, Topic
from render.run.seat import Seat
from systems.dice.rival import is_threatened, rival_row
from systems.dice.sights import last_roll


def topics(seat: Seat) -> Iterator[Topic]:
    world, config = seat.world, seat.config
    if world.has(Heist) or world.has(SlapDown):
        game, mode = "heist" if world.has(Heist) else "slap_down", world.single(Entry).mode_key
        yield Topic(f"mini_game.{game}", partial(_mini_game, config, game, mode))
    elif world.has(CharmOffer):
        yield Topic("rule.charms", lambda: pictured(words("tip.charms"), ()))
    else:
        if world.has(Rival) and is_threatened(world, config):
            yield Topic(f"raid.{world.single(Rival).rival_id}", partial(_raid, seat))
        trace = last_roll(world, config)
        for step in trace.charms if trace else ():  # a charm is met when it first acts
            if step.charm_id in world.single(Sitting).charms:
                yield Topic(f"charm.{step.charm_id}", partial(charm_card, config, step.charm_id))


def _mini_game(config: Config, game: str, mode: str) -> Card:
    return Card(
        f"{local(config.lucky_mode[mode].display_name)}\n{words(f'tip.{game}')}",
        lambda canvas, area: clover(canvas, (area.x, area.y), area.width, theme.HEALTH),
    )


def _raid(seat: Seat) -> Card:
    row = rival_row(seat.world, seat.config)
    lines = local(row.display_name), describe_rival(row), words("tip.guards")
    return pictured("\n".join(lines), row.picture)
