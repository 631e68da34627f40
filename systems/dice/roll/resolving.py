"""From a result to its target and its mode, and what is paid when there is none."""

from components.dice.mini_games import Entry
from components.dice.roll import Effects, FellBack, LuckyThrow, Throw, Trigger
from components.dice.trace import Fallback, FallbackReason
from config.schemas import Config
from config.schemas.dice.lucky import LuckyResultRow
from config.schemas.dice.modes import LuckyModeRow, Variant
from ecs.world import World
from systems.dice.standing import forced_result, game_row, pay, reward_of


def resolve_mode(world: World, config: Config) -> None:
    for roll, throw, trigger in world.query(Throw, Trigger):
        lucky = world.find(roll, LuckyThrow)
        if lucky:
            mode = mode_of(config, lucky.result, forced_result(world, config) is not None)
        elif trigger.mode_key:
            mode = config.lucky_mode.get(trigger.mode_key)
        else:
            continue
        if not mode:
            world.add(roll, FellBack(Fallback.NORMAL_REWARD, FallbackReason.NO_MODE))
            continue
        entry = Entry(
            throw.roll_session_id,
            trigger.source,
            lucky.result.result_key if lucky else None,
            mode.target_key,
            mode.mode_key,
            trigger.multiplier_percent,
        )
        world.add(roll, entry)


def mode_of(config: Config, result: LuckyResultRow, in_tutorial: bool) -> LuckyModeRow | None:
    rows = config.lucky_mode.values()
    modes = {row.variant: row for row in rows if row.target_key == result.target_key}
    return (modes.get(Variant.TUTORIAL) if in_tutorial else None) or modes.get(result.variant)


def pay_fallback(world: World, config: Config) -> None:
    for roll, trigger, fell_back in world.query(Trigger, FellBack):
        if fell_back.to is Fallback.NORMAL_REWARD:
            coins = game_row(world, config).fallback_coins
            coins = reward_of(world, config, coins, trigger.multiplier_percent)
            world.get(roll, Effects).coins += pay(world, coins)
