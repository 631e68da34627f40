"""What a reward does when it is found, and what an item does when it is used."""

from dataclasses import dataclass

from components.run.hero import Pack, Vitals
from components.sweep.fight import HERO
from components.sweep.log import Deed, Segment, Source
from config.schemas import Config
from config.schemas.sweep.reward import RewardKind, RewardRow
from config.schemas.sweep.settlement import Side
from ecs.game import Refusal, checked
from ecs.world import World
from systems.sweep.combat.fighters import heal, hurt, living, log_step, target
from systems.sweep.combat.statuses import add_status

_FOUND, _USED = (Segment.ACTION, Source.REWARD), (Segment.ACTION, Source.ITEM)


@dataclass(frozen=True, slots=True)
class UseItem:
    item: str


def grant_reward(world: World, config: Config, reward: RewardRow) -> None:
    name = reward.display_name
    if reward.effect_id:
        effect = config.status_effect[reward.effect_id]
        who = HERO if effect.target_side is Side.HERO else target(world)
        add_status(world, _FOUND, who, effect)
    elif reward.category is RewardKind.INSTANT_AOE:
        for foe in living(world):
            hurt(world, _FOUND, Deed.HURT, foe, reward.power, name=name)
    elif reward.category is RewardKind.INSTANT_HEAL:
        heal(world, config, _FOUND, reward.power, name)
    else:
        items = world.single(Pack).items
        items[reward.reward_id] = items.get(reward.reward_id, 0) + 1
        log_step(world, _FOUND, Deed.FIND, HERO, name=name)


def why_not_use(world: World, config: Config, command: UseItem) -> Refusal | None:
    if command.item not in world.single(Pack).items:
        return Refusal("sweep.no_item")
    heals = config.reward[command.item].category is RewardKind.HEAL_PACK
    is_unhurt = world.single(Vitals).hp >= config.hero.max_hp
    return Refusal("sweep.unhurt") if heals and is_unhurt else None


@checked(why_not_use)
def use_item(world: World, config: Config, command: UseItem) -> None:
    take_one(world.single(Pack).items, command.item)
    item = config.reward[command.item]
    if item.category is RewardKind.HEAL_PACK:
        heal(world, config, _USED, item.power, item.display_name)
    else:
        hurt(world, _USED, Deed.HURT, target(world), item.power, name=item.display_name)


def take_one(counts: dict[str, int], name: str) -> None:
    counts[name] -= 1
    if not counts[name]:
        del counts[name]
