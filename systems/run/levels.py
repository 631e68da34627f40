"""What the hero gains and loses between levels."""

from components.run.hero import Pack, Vitals
from components.run.progress import Run
from config.schemas import Config
from ecs.world import World


def begin_level(world: World, config: Config) -> None:
    """A new pack, with what counters any fog that the level's boards will have."""
    run = world.single(Run)
    nodes, level = config.modes[run.mode].nodes, run.level_index
    boards = [config.board_gen.locate(level, d)[0] for d, k in enumerate(nodes) if k.is_delve]
    aids = {
        item: count
        for variation in config.variation.values()
        if any(variation.suits(level, board) for board in boards)
        for item in variation.counter_item_ids
        if (count := config.aux_item[item].count_per_level)
    }
    world.put(Pack(aids=aids))


def rest_healing(world: World, config: Config) -> int:
    """What the hero would regain by ending the level now."""
    hero = config.hero
    missing = max(hero.max_hp - world.single(Vitals).hp, 0)
    return min(hero.max_hp * hero.level_heal_percent // 100, missing)
