"""The pool of Lucky Dice: gathered, filtered, and weighed."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from components.dice.roll import Candidates, Request, Trigger
from components.dice.table import Cooldowns
from components.dice.trace import FilterStep, FilterType
from config.schemas import Config
from config.schemas.dice.game import DiceGameRow
from config.schemas.dice.lucky import HEAVIEST, LuckyResultRow, TriggerSource
from ecs.world import World
from systems.dice.standing import forced_result, game_row


class Occasion(NamedTuple):
    """All that a filter may look at."""

    level: int
    source: TriggerSource
    waits: Mapping[str, int]
    forced: str | None


FILTERS: dict[FilterType, Callable[[LuckyResultRow, Occasion], bool]] = {
    FilterType.ENABLED: lambda row, now: row.enabled,
    FilterType.PROGRESS: lambda row, now: row.min_level <= now.level,
    FilterType.SOURCE: lambda row, now: not row.sources or now.source in row.sources,
    FilterType.COOLDOWN: lambda row, now: row.result_key not in now.waits,
    FilterType.TUTORIAL: lambda row, now: now.forced in (None, row.result_key),
}


def gather_candidates(world: World, config: Config) -> None:
    for roll, trigger in world.query(Trigger):
        if not trigger.mode_key:
            rows = results_of(config, game_row(world, config))
            world.add(roll, Candidates(tuple(row.result_key for row in rows), rows))


def filter_candidates(world: World, config: Config) -> None:
    for _, request, trigger, pool in world.query(Request, Trigger, Candidates):
        waits, forced = world.single(Cooldowns).waits, forced_result(world, config)
        now = Occasion(request.level, trigger.source, waits, forced)
        for kind, passes in FILTERS.items():
            kept = [row for row in pool.left if passes(row, now)]
            removed = tuple(row.result_key for row in pool.left if not passes(row, now))
            pool.filters.append(FilterStep(kind, len(pool.left), len(kept), removed))
            pool.left = kept


def results_of(config: Config, game: DiceGameRow) -> list[LuckyResultRow]:
    return [row for row in config.lucky_result.values() if row.is_in(game.lucky_set)]


def weight_of(config: Config, game: DiceGameRow, row: LuckyResultRow, level: int) -> int:
    """Rounded up, so that only a scale of 0 rules a result out."""
    weight = row.weight
    for scale in config.lucky_weight.values():
        applies = scale.min_level <= level <= scale.max_level and row.result_key in scale.results
        if applies and scale.activity in (None, game.activity):
            weight = min(-(-weight * scale.percent // 100), 100 * HEAVIEST)
    return weight


def default_of(config: Config, game: DiceGameRow, level: int) -> LuckyResultRow | None:
    """It must be enabled and unlocked. Its weight, sources and cooldown do not matter."""
    rows = (row for row in results_of(config, game) if row.is_default)
    return next((row for row in rows if row.enabled and row.min_level <= level), None)
