"""The result of Lucky Dice: drawn by weight, or else the default, or else none."""

from components.dice.roll import Candidates, FellBack, LuckyThrow, Request
from components.dice.table import Cooldowns, Sitting
from components.dice.trace import Fallback, FallbackReason
from config.schemas import Config
from ecs.rng import at_weight
from ecs.world import World
from systems.dice.roll.candidates import default_of, weight_of
from systems.dice.standing import game_row


def pick_result(world: World, config: Config) -> None:
    for roll, request, pool in world.query(Request, Candidates):
        game = game_row(world, config)
        weights = [weight_of(config, game, row, request.level) for row in pool.left]
        pool.weights = {row.result_key: each for row, each in zip(pool.left, weights, strict=True)}
        if any(weights):
            with world.rng.open_stream("lucky_pick") as draws:
                pool.draw = draws.integer(0, sum(weights) - 1)
            result = pool.left[at_weight(weights, pool.draw)]
        elif default := default_of(config, game, request.level):
            result = default
            world.add(roll, FellBack(Fallback.DEFAULT_RESULT, FallbackReason.EMPTY_POOL))
        else:
            world.add(roll, FellBack(Fallback.NORMAL_REWARD, FallbackReason.NO_DEFAULT))
            continue
        count = result.slot_count or config.lucky_set[game.lucky_set].slot_count
        world.add(roll, LuckyThrow(result, (result.result_key,) * count))


def cool_down(world: World, config: Config) -> None:
    for roll, _ in world.query(Candidates):
        cooldowns, lucky = world.single(Cooldowns), world.find(roll, LuckyThrow)
        cooldowns.waits = {key: wait - 1 for key, wait in cooldowns.waits.items() if wait > 1}
        if lucky and lucky.result.cooldown:
            cooldowns.waits[lucky.result.result_key] = lucky.result.cooldown
        world.single(Sitting).lucky_dice += 1
