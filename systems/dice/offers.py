"""The offer of a charm: how it is dealt, taken and declined. Rolling or building declines it."""

from dataclasses import dataclass

from components.dice.table import CharmOffer, Die, Held, Sitting
from config.schemas import Config
from config.schemas.dice.game import Perk
from config.schemas.run.features import MOST_CHOICES
from config.schemas.run.stats import Stat
from ecs.game import Refusal, checked
from ecs.rng import Draws
from ecs.world import ROOT, World
from systems.dice.events import CharmTaken
from systems.dice.standing import cap_chain, charm_powers, in_order, outfit_of, standing_of
from systems.holdings import stat
from systems.offers import deal_offer, note_offer, note_taken


@dataclass(frozen=True, slots=True)
class TakeCharm:
    charm: str
    drop: str | None = None
    """The held charm that makes way for it. It is needed only when every slot is full."""


@dataclass(frozen=True, slots=True)
class DeclineCharms:
    pass


def offer_charms(world: World, config: Config, draws: Draws) -> None:
    standing, held = standing_of(world, config), world.single(Sitting).charms
    game = standing.game
    weights = {
        name: row.weight
        for name, row in config.dice_charm.items()
        if row.is_offered_in(game.game_id) and name not in held
        if _suits(config, game.dice_set, name)
    }
    usual = stat(world, config, Stat.CHOICES, config.feature_rules.offers.choices)
    count = min(max(usual + standing.perks[Perk.CHOICES], 1), MOST_CHOICES)
    if charms := deal_offer(world, config, draws, "dice_charm", weights, count):
        world.put(CharmOffer(tuple(charms)))


def _suits(config: Config, set_id: str, charm: str) -> bool:
    """Whether all of a charm's abilities can act with these dice."""
    powers = charm_powers(config, (charm,))
    return outfit_of(config, set_id, powers).powers == powers


def close_offer(world: World) -> None:
    if world.has(CharmOffer):
        note_offer(world, "dice_charm", world.single(CharmOffer).charms)
        world.remove(ROOT, CharmOffer)
        world.single(Sitting).offers_met += 1


def is_full(world: World, config: Config) -> bool:
    return len(world.single(Sitting).charms) >= standing_of(world, config).charm_slots


def ways_to_take(world: World, config: Config) -> list[TakeCharm]:
    offered = world.single(CharmOffer).charms if world.has(CharmOffer) else ()
    drops = world.single(Sitting).charms if offered and is_full(world, config) else (None,)
    return [TakeCharm(charm, drop) for charm in offered for drop in drops]


def charms_after(world: World, config: Config, command: TakeCharm) -> tuple[str, ...]:
    return in_order(config, {*world.single(Sitting).charms, command.charm} - {command.drop or ""})


def why_not_take(world: World, config: Config, command: TakeCharm) -> Refusal | None:
    if not world.has(CharmOffer) or command.charm not in world.single(CharmOffer).charms:
        return Refusal("dice.not_offered")
    if command.drop is None:
        return Refusal("dice.slots_full") if is_full(world, config) else None
    return None if command.drop in world.single(Sitting).charms else Refusal("dice.not_held")


@checked(why_not_take)
def take_charm(world: World, config: Config, command: TakeCharm) -> None:
    close_offer(world)
    note_taken(world, "dice_charm", command.charm)
    world.single(Sitting).charms = charms_after(world, config, command)
    _refit_dice(world, config)
    world.emit(CharmTaken(command.charm, command.drop))


def _refit_dice(world: World, config: Config) -> None:
    """After the charms change, turn over any die whose face is gone, and cut the chain to its
    cap."""
    standing = standing_of(world, config)
    for (_, die), sides in zip(world.query(Die), standing.outfit.sides, strict=True):
        if die.face not in sides:
            die.face = sides[0]
            if world.has(Held):
                world.remove(ROOT, Held)
    cap_chain(world, standing.bonus_cap)


def why_not_decline(world: World, config: Config, command: DeclineCharms) -> Refusal | None:
    return None if world.has(CharmOffer) else Refusal("dice.no_offer")


@checked(why_not_decline)
def decline_charms(world: World, config: Config, command: DeclineCharms) -> None:
    close_offer(world)
