"""What an action can cost the hero: action points, and the price of a mistake."""

from components.sweep.board import Cells
from components.sweep.fight import HERO, Fight, Round
from components.sweep.log import Deed
from config.schemas import Config
from ecs.game import Refusal
from ecs.world import World
from systems.sweep.abilities.events import Mistake
from systems.sweep.combat.fighters import Cause, log_step
from systems.sweep.combat.holders import happen


def why_not_spend(world: World, cost: int) -> Refusal | None:
    points = world.single(Round).action_points
    if points >= cost:
        return None
    return Refusal("sweep.few_points", {"cost": cost}) if points else Refusal("sweep.no_points")


def spend(world: World, cost: int) -> None:
    world.single(Round).action_points -= cost


def make_mistake(world: World, config: Config, cause: Cause, deed: Deed) -> None:
    """A dug mine or a wrong flag spoils the perfect clear."""
    world.single(Cells).flawless = False
    world.single(Round).mistakes += 1
    world.single(Fight).mistakes += 1
    log_step(world, cause, deed, HERO)
    happen(world, config, Mistake, cause)
