"""What a reward does when it is found, and what an item does when it is used."""

from dataclasses import dataclass
from functools import lru_cache

from components.run.hero import Pack, Vitals
from components.sweep.fight import HERO
from components.sweep.log import Deed, Segment, Source
from config.engine.abilities.words import Holder
from config.schemas import Config
from config.schemas.sweep.abilities import Role, SweepAbilityRow
from config.schemas.sweep.reward import RewardKind, RewardPool, RewardRow
from config.schemas.sweep.settlement import Side
from ecs.game import Refusal, checked
from ecs.world import World
from systems.sweep.abilities.events import Find, ItemUsed, Used
from systems.sweep.combat.fighters import Cause, full_health, log_step, target
from systems.sweep.combat.holders import RUNNER, happen, rows_of

_FOUND, _USED = (Segment.ACTION, Source.REWARD), (Segment.ACTION, Source.ITEM)


@dataclass(frozen=True, slots=True)
class UseItem:
    item: str


def grant_reward(world: World, config: Config, reward: RewardRow) -> None:
    if reward.is_item:
        pack_item(world, _FOUND, reward)
    else:
        _use(world, config, reward, _FOUND)
    if reward.pool_tag in (RewardPool.SAFE_CELL, RewardPool.ACTIVE_INJECT):
        happen(world, config, Find, _FOUND)


def pack_item(world: World, cause: Cause, item: RewardRow) -> None:
    items = world.single(Pack).items
    items[item.reward_id] = items.get(item.reward_id, 0) + 1
    log_step(world, cause, Deed.FIND, HERO, name=item.display_name)


def _use(world: World, config: Config, reward: RewardRow, cause: Cause) -> None:
    rows = [_plain_effect(config, reward), *rows_of(config, reward.abilities)]
    holder = Holder(HERO, Role.REWARD, rows, target(world), source=reward.display_name)
    RUNNER.happen(world, config, Used, [holder], cause=cause)


@lru_cache(maxsize=256)
def _plain_effect(config: Config, reward: RewardRow) -> SweepAbilityRow:
    """The ability that a reward's `category`, `power` and `effect_id` stand for."""
    damage, heal = ({"action": each, "amount": reward.power} for each in ("damage", "heal"))
    on_hero = reward.effect_id and config.status_effect[reward.effect_id].target_side is Side.HERO
    who, action = {
        RewardKind.BUFF: (
            "hero" if on_hero else "target",
            {"action": "apply", "status": reward.effect_id},
        ),
        RewardKind.DAMAGE_ITEM: ("target", damage),
        RewardKind.INSTANT_AOE: ("enemies", damage),
        RewardKind.HEAL_PACK: ("hero", heal),
        RewardKind.INSTANT_HEAL: ("hero", heal),
    }[reward.category]
    words = {"when": {"event": Used.word}, "to": {"who": who}, "do": [action]}
    return SweepAbilityRow.model_validate({"ability_id": reward.reward_id, **words})


def why_not_use(world: World, config: Config, command: UseItem) -> Refusal | None:
    if command.item not in world.single(Pack).items:
        return Refusal("sweep.no_item")
    item = config.reward[command.item]
    only_heals = item.category is RewardKind.HEAL_PACK and not item.abilities
    is_unhurt = world.single(Vitals).hp >= full_health(world, config, HERO)
    return Refusal("sweep.unhurt") if only_heals and is_unhurt else None


@checked(why_not_use)
def use_item(world: World, config: Config, command: UseItem) -> None:
    take_one(world.single(Pack).items, command.item)
    _use(world, config, config.reward[command.item], _USED)
    happen(world, config, ItemUsed, _USED)


def take_one(counts: dict[str, int], name: str) -> None:
    counts[name] -= 1
    if not counts[name]:
        del counts[name]
