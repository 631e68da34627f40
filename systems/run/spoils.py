"""What a won node pays, what a retreat costs, and the choice of one more part."""

from dataclasses import dataclass, replace

from components.run.inventory import Purse
from components.run.progress import Pay
from components.run.visits import Spoils
from config.schemas import Config
from config.schemas.run.features import MOST_CHOICES, Feature
from config.schemas.run.modes import NodeKind
from config.schemas.run.stats import Stat
from ecs.game import Refusal, checked
from ecs.world import World
from systems.holdings import stat
from systems.run import inventory
from systems.run.goods import find_goods
from systems.run.health import hurt_hero
from systems.run.making import deal_parts
from systems.run.relics import offer_relics
from systems.run.stages import Stage, node_kind, why_not_now
from systems.setting import is_on, mode_row, talent_total


@dataclass(frozen=True, slots=True)
class TakePart:
    choice: int


def pay_out(world: World, config: Config, pay: Pay) -> None:
    kind = node_kind(world, config)
    pay = _with_bonuses(world, config, kind, pay)
    spoils = Spoils(pay.gold, pay.bonus_gold, wear=pay.wear, hurt=hurt_hero(world, pay.hurt))
    with world.rng.open_stream("parts") as draws:
        spoils.parts, spoils.choices, spoils.drops = (
            deal_parts(world, config, draws, count, pay.quality_rolls)
            for count in (pay.parts, pay.choices, pay.drops)
        )
    inventory.gain_gold(world, pay.gold + pay.bonus_gold)
    inventory.gain_parts(world, spoils.parts + spoils.drops)
    find_goods(world, config, spoils, pay.items, pay.accessories)
    spoils.rolls = pay.rolls * (NodeKind.DEN in mode_row(world, config).kinds)
    world.single(Purse).rolls += spoils.rolls
    spoils.upgrades, spoils.rerolls = pay.upgrades, pay.rerolls
    if kind.is_battle:
        spoils.lost = inventory.lose_parts(world, inventory.doomed_parts(world))
    spoils.worn_out = inventory.wear_parts(world, inventory.carried_parts(world), pay.wear)
    if (bounty := mode_row(world, config).bounty_for(kind)).relic_percent:
        with world.rng.open_stream("relics") as draws:
            is_offered = draws.integer(1, 100) <= bounty.relic_percent
        if is_offered:
            offer_relics(world, config, spoils, bounty.least_rarity, bounty.pool)
    world.put(spoils)


def _with_bonuses(world: World, config: Config, kind: NodeKind, pay: Pay) -> Pay:
    """The pay with all that the mode, the talents, the holdings and an elite add to it."""
    rules, items = config.feature_rules, pay.items
    if kind.is_battle and is_on(world, config, Feature.ITEMS):
        with world.rng.open_stream("goods") as draws:
            items += draws.integer(1, 100) <= rules.items.find_percent
    choices = min(pay.choices + talent_total(world, config, "choices"), MOST_CHOICES)
    accessories = pay.accessories + rules.elite.accessories * (kind is NodeKind.ELITE)
    gold = pay.gold + mode_row(world, config).bounty_for(kind).gold
    return replace(
        pay,
        gold=gold and stat(world, config, Stat.GOLD_WON, gold),
        items=items,
        choices=choices * bool(pay.choices),
        accessories=accessories,
    )


def retreat(world: World, config: Config) -> None:
    """Retreat from a delve. It costs a spare part, but never the last sound one for its slot."""
    lacking, spoils = inventory.slots_lacking(world), Spoils()
    loose = (entity for entity, _ in inventory.spare_parts(world))
    spares = [entity for entity in loose if inventory.slots_lacking(world, (entity,)) == lacking]
    if spares and not talent_total(world, config, "retreats_whole"):
        with world.rng.open_stream("parts") as draws:
            spoils.lost = inventory.lose_parts(world, [draws.choice(spares)])
    world.put(spoils)


def must_choose(world: World) -> bool:
    spoils = world.single(Spoils) if world.has(Spoils) else Spoils()
    return bool(spoils.choices) and spoils.taken is None


def why_not_take(world: World, config: Config, command: TakePart) -> Refusal | None:
    if refusal := why_not_now(world, Stage.SPOILS):
        return refusal
    is_offered = must_choose(world) and 0 <= command.choice < len(world.single(Spoils).choices)
    return None if is_offered else Refusal("run.no_such_choice")


@checked(why_not_take)
def take_part(world: World, config: Config, command: TakePart) -> None:
    spoils = world.single(Spoils)
    spoils.taken = command.choice
    inventory.gain_parts(world, [spoils.choices[command.choice]])
