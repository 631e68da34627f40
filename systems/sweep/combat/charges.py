"""What opened cells and right flags charge for the hero's strike."""

from components.sweep.fight import Round
from config.schemas import Config
from ecs.world import World
from systems.sweep.combat.stats import stats_of


def charge_cells(world: World, config: Config, cells: int, percent: int = 100) -> None:
    """Charge damage A, up to its cap. What a `percent` above 100 adds is heat, which has no cap."""
    stats, this_round = stats_of(world, config), world.single(Round)
    charge = this_round.damage_a + cells * stats.cell_charge
    this_round.damage_a = max(min(charge, stats.cell_cap or charge), this_round.damage_a)
    this_round.heat += cells * stats.cell_charge * (percent - 100) // 100
    this_round.opened += cells


def charge_flags(world: World, config: Config, flags: int) -> int:
    """Charge damage B for right flags, and return how much they added."""
    charge, this_round = flags * stats_of(world, config).flag_charge, world.single(Round)
    this_round.locked += flags
    this_round.damage_b += charge
    return charge
