"""The one way to lose health in a fight, and the events that follow from it."""

from typing import Any

from components.sweep.fight import HERO
from components.sweep.log import Deed
from config.schemas import Config
from ecs.world import World
from systems.sweep.abilities.events import Death, EnemyFalls, HeroFalls, Hit, WasHit
from systems.sweep.combat.fighters import Cause, body, log_step, shielded
from systems.sweep.combat.holders import happen


def hurt(
    world: World, config: Config, cause: Cause, deed: Deed, who: int, damage: int, **more: Any
) -> None:
    """Deal damage to a fighter, whose shield takes what it can first."""
    victim, guard = body(world, who), shielded(world, who)
    blocked = min(guard.shield, damage)
    falls = 0 < victim.hp <= damage - blocked
    guard.shield -= blocked
    victim.hp = max(victim.hp - damage + blocked, 0)
    log_step(world, cause, deed, who, damage, blocked=blocked, **more)
    if not falls:
        return
    log_step(world, cause, Deed.FALL, who)
    if who == HERO:
        happen(world, config, HeroFalls, cause, to=who)
    else:
        happen(world, config, Death, cause, to=who)
        happen(world, config, EnemyFalls, cause)


def tell_of_hit(world: World, config: Config, cause: Cause, striker: int, struck: int) -> None:
    foe = struck if striker == HERO else striker
    happen(world, config, Hit, cause, to=striker, foe=foe)
    happen(world, config, WasHit, cause, to=struck, foe=foe)
