"""Event nodes. The code knows requirements, costs and outcomes, but no event by name."""

from dataclasses import dataclass, replace

from components.run.hero import Vitals
from components.run.inventory import Fitted, Part, Purse
from components.run.progress import Chronicle, Run
from components.run.visits import Event, Good, Spoils
from config.schemas import Config, Mode
from config.schemas.run.event import Cost, EventOutcome, EventRow, Option, Prize
from config.schemas.run.modes import USUAL_POOL, NodeKind
from config.schemas.run.quality import BEST
from ecs.game import Refusal, checked
from ecs.rng import Draws
from ecs.world import World
from systems.masteries import parts_by_tag
from systems.parts import has_tag, stacks_of
from systems.run import inventory
from systems.run.goods import deal_supplies, find_goods, give_goods
from systems.run.health import healing, hurt_hero
from systems.run.inventory import gain_stat
from systems.run.making import deal_slots, loot_here, make_part, roll_quality, supply_of
from systems.run.relics import deal_relics, offer_relics
from systems.run.stages import Stage, node_kind, why_not_now
from systems.setting import mode_row


@dataclass(frozen=True, slots=True)
class ChooseOption:
    option: int
    parts: tuple[int, ...] = ()
    """The entities of the parts that are given up, if the option costs parts."""


def possible_events(config: Config, mode: Mode, kind: NodeKind) -> list[EventRow]:
    """The rows that an event node or a camp can have in a mode.

    If there are none for camps, a camp has those for events, and the other way round. If the mode's
    pools have no rows at all, the default pool is used.
    """
    live = [row for row in config.event.values() if row.weight and mode.allows(row.needs)]
    allowed = [row for row in live if row.pool in mode.event_pools]
    allowed = allowed or [row for row in live if row.pool == USUAL_POOL]
    return [row for row in allowed if row.at_camp == (kind is NodeKind.CAMP)] or allowed


def open_event(world: World, config: Config) -> None:
    chronicle = world.single(Chronicle)
    possible = possible_events(config, mode_row(world, config), node_kind(world, config))
    rows = [row for row in possible if row.event_id not in chronicle.events] or possible
    with world.rng.open_stream("events") as draws:
        row = draws.weighted(rows, [row.weight for row in rows])
    chronicle.events.append(row.event_id)
    chronicle.notes[-1] = row.display_name
    world.put(Event(row.event_id))


def options_of(world: World, config: Config) -> tuple[Option, ...]:
    return config.event[world.single(Event).event_id].options


def odds_of(option: Option) -> tuple[float, ...]:
    """The chance of each of an option's outcomes."""
    total = sum(outcome.weight for outcome in option.outcomes)
    return tuple(outcome.weight / total for outcome in option.outcomes)


def why_not_offered(world: World, config: Config, option: Option) -> Refusal | None:
    """Why the player cannot take an option, whichever parts they might pay with."""
    needs, owned = option.requires, [part for _, part in world.query(Part)]
    if refusal := inventory.why_not_pay(world, max(needs.gold, option.cost.gold)):
        return refusal
    if option.cost.health and world.single(Vitals).hp <= option.cost.health:
        return Refusal("run.too_hurt")
    if len(owned) < option.cost.parts:
        return Refusal("run.too_few_parts", {"count": option.cost.parts})
    if needs.quality > max((part.quality for part in owned), default=0):
        return Refusal("run.no_such_quality", {"name": config.quality[needs.quality].display_name})
    for promised in (each.relics for each in option.outcomes if each.relics):
        if option.cost != Cost() and set(promised) <= set(world.single(Run).relics):
            return Refusal("run.relic_held", {"name": config.relic[promised[0]].display_name})
    carried = inventory.carried_towers(world).values()
    if needs.tag and not any(needs.tag in stacks_of(config, tower) for tower in carried):
        return Refusal("run.no_such_tag", {"name": config.tag[needs.tag].display_name})
    return None


def why_not_choose(world: World, config: Config, command: ChooseOption) -> Refusal | None:
    if refusal := why_not_now(world, Stage.EVENT):
        return refusal
    options = options_of(world, config)
    if not 0 <= command.option < len(options):
        return Refusal("run.no_such_choice")
    option = options[command.option]
    if refusal := why_not_offered(world, config, option):
        return refusal
    if not len(set(command.parts)) == len(command.parts) == option.cost.parts:
        return Refusal("run.pick_parts", {"count": option.cost.parts})
    return None if all(world.find(e, Part) for e in command.parts) else Refusal("run.no_part")


@checked(why_not_choose)
def choose_option(world: World, config: Config, command: ChooseOption) -> None:
    event, option = world.single(Event), options_of(world, config)[command.option]
    place = world.find(command.parts[0], Fitted) if command.parts else None
    tag = leading_tag(world, config)
    paid = inventory.lose_parts(world, list(command.parts))
    world.single(Purse).gold -= option.cost.gold
    world.single(Vitals).hp -= option.cost.health
    with world.rng.open_stream("events") as draws:
        weights = [outcome.weight for outcome in option.outcomes]
        event.option, event.outcome = command.option, draws.weighted(range(len(weights)), weights)
        outcome = option.outcomes[event.outcome]
        prize = outcome.prize
        prizes = _prizes(world, config, draws, prize, paid, tag) if prize else []
    won = _apply_outcome(world, config, outcome, prizes)
    if place and prize and prize.in_place:
        world.add(won[0], place)


def leading_tag(world: World, config: Config) -> str | None:
    """The tag that most parts of the carried towers have. A tie goes to the table's first."""
    stacks = parts_by_tag(config, inventory.carried_towers(world).values())
    return max((tag for tag in config.tag if stacks[tag]), key=stacks.__getitem__, default=None)


def prize_quality(prize: Prize, paid: list[Part], rolled: int) -> int:
    floors = [prize.least_quality, *(part.quality for part in paid if prize.matches_payment)]
    return min(max(rolled, *floors) + prize.quality_bonus, BEST)


def _prizes(
    world: World, config: Config, draws: Draws, prize: Prize, paid: list[Part], leading: str | None
) -> list[Part]:
    loot, supply = loot_here(world, config), supply_of(world, config)
    slot, kind = (paid[0].slot, paid[0].kind) if prize.same_kind else (prize.slot, "")
    parts, tag = [], leading if prize.leading_tag else prize.tag
    for dealt in deal_slots(draws, prize.count):
        quality = prize_quality(prize, paid, roll_quality(draws, loot))
        any_slot = draws.choice(config.tag[tag].slots) if tag else dealt
        part = make_part(config, draws, slot or any_slot, quality, kind, supply)
        parts.append(_tagged(config, part, tag) if tag else part)
    return parts


def _tagged(config: Config, part: Part, tag: str) -> Part:
    """The part with a tag in place of the first one that it rolled, unless it has it already."""
    return part if has_tag(config, part, tag) else replace(part, tags=(tag, *part.tags[1:]))


def _apply_outcome(
    world: World, config: Config, outcome: EventOutcome, prizes: list[Part]
) -> list[int]:
    """Give and take all that an outcome lists. Returns the entities of the prizes."""
    spoils, purse = Spoils(energy=outcome.energy, rolls=outcome.rolls), world.single(Purse)
    purse.energy += outcome.energy
    purse.rolls += outcome.rolls
    # Wear hits every part that is owned, so that leaving the towers behind does not avoid it.
    owned = [entity for entity, _ in world.query(Part)]
    spoils.wear, spoils.worn_out = outcome.wear, inventory.wear_parts(world, owned, outcome.wear)
    for entity in owned:
        inventory.repair_part(world, config, entity, outcome.repair)
    spoils.repair, spoils.healed = outcome.repair, healing(world, config, outcome.heal_percent)
    world.single(Vitals).hp += spoils.healed
    spoils.gold, spoils.parts = inventory.gain_gold(world, outcome.gold), prizes
    spoils.upgrades, spoils.rerolls = outcome.upgrades, outcome.rerolls
    won = inventory.gain_parts(world, prizes)
    find_goods(world, config, spoils, outcome.items, outcome.accessories)
    _change_hero_and_build(world, config, outcome, spoils)
    world.put(spoils)
    return won


def _change_hero_and_build(
    world: World, config: Config, outcome: EventOutcome, spoils: Spoils
) -> None:
    spoils.hurt, held = hurt_hero(world, outcome.hurt), world.single(Run).relics
    for gain in outcome.gains:
        gain_stat(world, config, gain.stat, gain.add)
    named = [Good("relic", name) for name in dict.fromkeys(outcome.relics) if name not in held]
    give_goods(world, config, spoils, named + deal_supplies(world, config, outcome.supplies))
    pool = mode_row(world, config).visit_pool
    drawn = deal_relics(world, config, outcome.random_relics, pool=pool)
    give_goods(world, config, spoils, [Good("relic", name) for name in drawn])
    if outcome.offer:
        offer_relics(world, config, spoils, outcome.offer, pool)
