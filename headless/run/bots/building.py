"""What the bots do for the hero's build: relics, supplies, and the roads of a mode of delves.

A relic for the hero is judged by its price, which is its designer's word on it. A few trial fights
would tell less, since one board differs from the next by more than most relics do. A relic for
towers is also tried on those that the run carries.
"""

import math
from collections.abc import Iterator

from components.run.hero import Pack, Vitals
from components.run.inventory import Purse
from components.run.progress import Run
from components.run.visits import Shop, Spoils
from config.schemas import Config
from config.schemas.run.event import EventOutcome, Option
from config.schemas.run.modes import NodeKind
from config.schemas.run.stats import Stat
from ecs.world import World
from headless.run.bot_draws import bot_draws
from headless.run.bots.outfitting import relic_gain
from systems.holdings import hero_full_health
from systems.run.health import healing
from systems.run.relics import TakeRelic, why_not_take_relic
from systems.run.shop import BuyGood, why_not_buy_good
from systems.run.stages import nodes_ahead
from systems.setting import mode_row

# Its rules of thumb, in gold.
_RELIC, _CHOICE_OF_RELICS, _STEP_OF_RARITY, _SUPPLY = 100, 120, 25, 25
_GOLD_PER_POINT = {Stat.MAX_HP: 4, Stat.ATTACK: 45}
_GOLD_PER_POINT_AND_BATTLE = {
    Stat.WAVE_HEALTH: -4,
    Stat.STARTING_ENERGY: 0.9,
    Stat.BASE_HEALTH: 2.5,
    Stat.COPY_PRICE: -6,
    Stat.GOLD_WON: 0.8,
}
"""These count once for each battle that is left."""
_GOLD_PER_HEALTH = 1.0, 7.0
"""What health is worth to a hero who is unhurt, and to one who is about to fall."""
_DOUBT = 0.3
"""The share by which it may misjudge a relic."""
_ENOUGH_SUPPLIES = 3

# And for choosing a way.
_FIT, _HURT = 0.7, 0.45
"""Shares of full health."""
_GOLD_FOR_A_SHOP = 100


def open_relics(world: World, config: Config) -> list[TakeRelic]:
    choices = map(TakeRelic, range(len(world.single(Spoils).relics)))
    return [each for each in choices if not why_not_take_relic(world, config, each)]


def best_relic(world: World, config: Config) -> Iterator[object]:
    if choices := open_relics(world, config):
        names = world.single(Spoils).relics
        worths = _relic_worths(world, config, names)
        yield max(choices, key=lambda each: worths[names[each.choice]])


def shopping(world: World, config: Config) -> Iterator[object]:
    """Relics first. Then supplies, if the hero is hurt or this is the last level."""
    shelf, run, mode = world.single(Shop).shelf, world.single(Run), mode_row(world, config)
    wanted = map(BuyGood, range(len(shelf)))
    goods = {each: shelf[each.offer].good for each in wanted}
    goods = {buy: good for buy, good in goods.items() if not why_not_buy_good(world, config, buy)}
    if relics := {good.kind: buy for buy, good in goods.items() if good.table == "relic"}:
        worths = _relic_worths(world, config, list(relics))
        yield relics[max(relics, key=worths.__getitem__)]
    is_short = sum(world.single(Pack).items.values()) < _ENOUGH_SUPPLIES
    if goods and (run.level_index == mode.levels or (is_short and _health(world, config) < _FIT)):
        yield max(goods, key=lambda buy: shelf[buy.offer].price)


def hero_worth(world: World, config: Config, option: Option, outcome: EventOutcome) -> float:
    """The worth in gold of what an event would do to the hero and the build.

    A relic that is never offered is taken for a curse.
    """
    (least, most), full = _GOLD_PER_HEALTH, hero_full_health(world, config)
    change = healing(world, config, outcome.heal_percent) - outcome.hurt - option.cost.health
    midway = max(_health(world, config) + change / full / 2, 0)
    worth = change * (most + (least - most) * midway)
    battles = sum(kind.is_battle for _, kind in nodes_ahead(world, config))
    for gain in outcome.gains:
        each = _GOLD_PER_POINT.get(gain.stat, 0)
        worth += gain.add * (each + battles * _GOLD_PER_POINT_AND_BATTLE.get(gain.stat, 0))
    worth += math.fsum(_RELIC if config.relic[name].pool else -_RELIC for name in outcome.relics)
    worth += outcome.random_relics * _RELIC
    worth += _CHOICE_OF_RELICS + outcome.offer.rank * _STEP_OF_RARITY if outcome.offer else 0
    return worth + outcome.supplies * _SUPPLY


def road_worths(world: World, config: Config) -> dict[NodeKind, int]:
    """An elite is worth its relic only to a hero who is fit."""
    health, is_rich = _health(world, config), world.single(Purse).gold >= _GOLD_FOR_A_SHOP
    return {
        NodeKind.DELVE: 2 if health > _HURT else -2,
        NodeKind.DELVE_ELITE: 4 if health > _FIT else -6,
        NodeKind.EVENT: 2,
        NodeKind.CAMP: 3 if health > _FIT else 6,
        NodeKind.SHOP: 5 if is_rich else 1,
    }


def _relic_worths(world: World, config: Config, names: list[str]) -> dict[str, float]:
    draws = bot_draws(world)
    return {
        n: relic_gain(world, config, n) * (1 + _DOUBT * (2 * draws.fraction() - 1)) for n in names
    }


def _health(world: World, config: Config) -> float:
    return world.single(Vitals).hp / hero_full_health(world, config)
