"""Ending a round, and the four segments that settle it."""

from dataclasses import dataclass, replace

from components.run.hero import Pack, Vitals
from components.sweep.fight import HERO, Fight, Round, Status
from components.sweep.log import Deed, Segment, Source
from config.schemas import Config
from config.schemas.sweep.settlement import WEAKEN
from ecs.game import Refusal, checked
from ecs.world import World
from systems.sweep.board.flags import judge_flags
from systems.sweep.combat.damage import enemy_blow, hero_blows, would_weaken
from systems.sweep.combat.fighters import body, foes, hurt, living, log_step, target
from systems.sweep.combat.statuses import add_status, statuses_of


@dataclass(frozen=True, slots=True)
class EndRound:
    pass


@dataclass(frozen=True, slots=True)
class Target:
    foe: int


def why_not_target(world: World, config: Config, command: Target) -> Refusal | None:
    return None if command.foe in living(world) else Refusal("sweep.no_foe")


@checked(why_not_target)
def choose_target(world: World, config: Config, command: Target) -> None:
    world.single(Fight).target = command.foe


@checked(lambda world, config, command: None)
def end_round(world: World, config: Config, command: EndRound) -> None:
    this_round = world.single(Round)
    if unspent := this_round.action_points:
        world.single(Pack).banked_points += unspent
        log_step(world, (Segment.ACTION, None), Deed.BANK, HERO, unspent)
    this_round.action_points, this_round.ending = 0, True


def judge_round(world: World, config: Config) -> None:
    if world.single(Round).ending:
        judge_flags(world, config, Segment.VERDICT)
        if would_weaken(world, config, world.single(Round).locked):
            row, foe = config.status_effect[WEAKEN], foes(world)[target(world)]
            foe.immune_rounds = row.duration_settlements + config.settlement.weaken_immune_rounds
            add_status(world, (Segment.VERDICT, Source.FLAG_HIT), target(world), row)


def attack_target(world: World, config: Config) -> None:
    """All three blows land on one enemy. What is left over when it falls is lost."""
    if world.single(Round).ending:
        foe, cause = target(world), (Segment.HERO, Source.HERO_ATTACK)
        for deed, damage, terms in hero_blows(world, config, world.single(Round).damage_b):
            if terms[0] and body(world, foe).hp:
                hurt(world, cause, deed, foe, damage, terms=terms)


def attack_hero(world: World, config: Config) -> None:
    for number in living(world) if world.single(Round).ending else []:
        if world.single(Vitals).hp:
            foe, cause = foes(world)[number], (Segment.ENEMY, Source.ENEMY_ACTION)
            deed, damage, terms = enemy_blow(world, config, foe, statuses_of(world, number))
            hurt(world, cause, deed, HERO, damage, by=number, terms=terms)


def run_upkeep(world: World, config: Config) -> None:
    this_round = world.single(Round)
    if not (this_round.ending and living(world) and world.single(Vitals).hp):
        return
    for entity, status in world.query(Status):
        alive = body(world, status.owner).hp > 0
        if alive and status.settlements > 1:
            world.add(entity, replace(status, settlements=status.settlements - 1))
            continue
        world.despawn(entity)
        if alive:
            name = config.status_effect[status.effect_id].display_name
            log_step(world, (Segment.UPKEEP, None), Deed.EXPIRE, status.owner, name=name)
    for foe in foes(world):
        foe.ambushes, foe.immune_rounds = 0, max(foe.immune_rounds - 1, 0)
    world.put(Round(this_round.number + 1, config.action_economy.ap_per_round))
