"""Lucky Dice: the meter that starts it, its pool, the draw, and the mode that it leads to."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from components.dice.mini_games import Entry
from components.dice.roll import Candidates, Effects, FellBack, LuckyThrow, Request, Throw, Trigger
from components.dice.table import Cooldowns, Meter, Sitting
from components.dice.trace import CharmStep, Fallback, FallbackReason, FilterStep, FilterType
from config.schemas import Config
from config.schemas.dice.game import DiceGameRow
from config.schemas.dice.lucky import HEAVIEST, LuckyResultRow, TriggerSource
from config.schemas.dice.modes import LuckyModeRow, Variant
from ecs.rng import at_weight
from ecs.world import World
from systems.dice.outfit import Bend
from systems.dice.standing import Standing, forced_result, game_row, pay, reward_of, standing_of


def fill_meter(world: World, config: Config) -> None:
    """Count the throw, and start Lucky Dice if the meter is full.

    A full meter waits if the roll already leads straight to a mode.
    """
    for roll, request in world.query(Request):
        meter, trigger = world.single(Meter), world.find(roll, Trigger)
        meter.throws += 1
        meter.staked += request.bet
        if not trigger and 0 < standing_of(world, config).meter_throws <= meter.throws:
            world.add(roll, trigger := Trigger(TriggerSource.METER, mean_bet_percent(meter)))
        if trigger and not trigger.mode_key:
            meter.throws = meter.staked = 0


def mean_bet_percent(meter: Meter) -> int:
    """The meter pays by the mean bet, so that one high bet on the last throw gains nothing."""
    return 100 * meter.staked // meter.throws if meter.throws else 100


def throws_to_fill(meter: Meter, length: int) -> int:
    return max(length - meter.throws, 1)


class LuckyOccasion(NamedTuple):
    """All that a filter or a weight may look at."""

    level: int
    source: TriggerSource
    waits: Mapping[str, int]
    forced: str | None
    activity: str | None = None
    """The activity that was dealt."""
    bends: tuple[Bend, ...] = ()

    def under(self, standing: Standing) -> "LuckyOccasion":
        return self._replace(activity=standing.activity, bends=standing.outfit.bends)


FILTERS: dict[FilterType, Callable[[LuckyResultRow, LuckyOccasion], bool]] = {
    FilterType.ENABLED: lambda row, now: row.enabled,
    FilterType.PROGRESS: lambda row, now: row.min_level <= now.level,
    FilterType.SOURCE: lambda row, now: not row.sources or now.source in row.sources,
    FilterType.COOLDOWN: lambda row, now: row.result_key not in now.waits,
    FilterType.TUTORIAL: lambda row, now: now.forced in (None, row.result_key),
}


def _occasion(world: World, config: Config, request: Request, trigger: Trigger) -> LuckyOccasion:
    waits, forced = world.single(Cooldowns).waits, forced_result(world, config)
    return LuckyOccasion(request.level, trigger.source, waits, forced).under(
        standing_of(world, config)
    )


def gather_candidates(world: World, config: Config) -> None:
    for roll, trigger in world.query(Trigger):
        if not trigger.mode_key:
            rows = results_of(config, game_row(world, config))
            world.add(roll, Candidates(tuple(row.result_key for row in rows), rows))


def filter_candidates(world: World, config: Config) -> None:
    for _, request, trigger, pool in world.query(Request, Trigger, Candidates):
        now = _occasion(world, config, request, trigger)
        for kind, passes in FILTERS.items():
            kept = [row for row in pool.left if passes(row, now)]
            removed = tuple(row.result_key for row in pool.left if not passes(row, now))
            pool.filters.append(FilterStep(kind, len(pool.left), len(kept), removed))
            pool.left = kept


def results_of(config: Config, game: DiceGameRow) -> list[LuckyResultRow]:
    return [row for row in config.lucky_result.values() if row.is_in(game.lucky_set)]


def weight_of(config: Config, game: DiceGameRow, row: LuckyResultRow, now: LuckyOccasion) -> int:
    """A result's weight after every scale.

    Each rounds up, so that only a scale of 0 rules it out.
    """
    scales = [
        (scale.results, scale.percent)
        for scale in config.lucky_weight.values()
        if scale.min_level <= now.level <= scale.max_level
        and scale.activity in (None, now.activity or game.activity)
    ]
    weight = row.weight
    for results, percent in scales + [(bend.results, bend.percent) for bend in now.bends]:
        if row.result_key in results:
            weight = min(-(-weight * percent // 100), 100 * HEAVIEST)
    return weight


def default_of(config: Config, game: DiceGameRow, level: int) -> LuckyResultRow | None:
    """The default result, if it is enabled and unlocked.

    Its weight, sources and cooldown are ignored.
    """
    rows = (row for row in results_of(config, game) if row.is_default)
    return next((row for row in rows if row.enabled and row.min_level <= level), None)


def pick_result(world: World, config: Config) -> None:
    for roll, request, trigger, pool in world.query(Request, Trigger, Candidates):
        game, now = game_row(world, config), _occasion(world, config, request, trigger)
        weights = [weight_of(config, game, row, now) for row in pool.left]
        pool.weights = {row.result_key: each for row, each in zip(pool.left, weights, strict=True)}
        world.get(roll, Effects).charms += [
            CharmStep(bend.by.source, bend.by.ability_id, action="scale_weight")
            for bend in now.bends
            if not pool.weights.keys().isdisjoint(bend.results)
        ]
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
            throw.roll_number,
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
