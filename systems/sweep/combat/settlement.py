"""Ending a round, and the four segments that settle it."""

from dataclasses import dataclass, replace

from components.run.hero import Pack, Vitals
from components.sweep.fight import HERO, Fight, Round, Status
from components.sweep.log import Deed, Segment, Source
from config.schemas import Config
from config.schemas.sweep.settlement import WEAKEN
from ecs.game import Refusal, checked
from ecs.world import World
from systems.sweep.abilities.events import RoundEnds, RoundStarts
from systems.sweep.board.flags import judge_flags
from systems.sweep.combat.damage import enemy_blow, hero_blows, would_weaken
from systems.sweep.combat.fighters import body, foes, goes_on, living, log_step, target
from systems.sweep.combat.harm import hurt, tell_of_hit
from systems.sweep.combat.holders import happen
from systems.sweep.combat.statuses import add_status, statuses_of

_UPKEEP = Segment.UPKEEP, None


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
        if goes_on(world) and would_weaken(world, config, world.single(Round).locked):
            row, foe = config.status_effect[WEAKEN], foes(world)[target(world)]
            foe.immune_rounds = row.duration_settlements + config.settlement.weaken_immune_rounds
            add_status(world, (Segment.VERDICT, Source.FLAG_HIT), target(world), row)


def attack_target(world: World, config: Config) -> None:
    """All three blows land on one enemy. What is left over when it falls is lost."""
    if world.single(Round).ending and goes_on(world):
        foe, cause = target(world), (Segment.HERO, Source.HERO_ATTACK)
        blows = hero_blows(world, config, world.single(Round).damage_b)
        for deed, damage, terms in blows:
            if terms[0] and body(world, foe).hp:
                hurt(world, config, cause, deed, foe, damage, terms=terms)
        if any(blow.damage for blow in blows):
            tell_of_hit(world, config, cause, HERO, foe)


def attack_hero(world: World, config: Config) -> None:
    for number in living(world) if world.single(Round).ending else []:
        if world.single(Vitals).hp and body(world, number).hp:
            foe, cause = foes(world)[number], (Segment.ENEMY, Source.ENEMY_ACTION)
            deed, damage, terms = enemy_blow(world, config, foe, statuses_of(world, number))
            hurt(world, config, cause, deed, HERO, damage, by=number, terms=terms)
            if damage:
                tell_of_hit(world, config, cause, number, HERO)


def run_upkeep(world: World, config: Config) -> None:
    this_round = world.single(Round)
    if not (this_round.ending and goes_on(world)):
        return
    for entity, status in world.query(Status):
        alive = body(world, status.owner).hp > 0
        if alive and status.settlements > 1:
            world.add(entity, replace(status, settlements=status.settlements - 1))
            continue
        world.despawn(entity)
        if alive:
            name = config.status_effect[status.effect_id].display_name
            log_step(world, _UPKEEP, Deed.EXPIRE, status.owner, name=name)
    for foe in foes(world):
        foe.ambushes, foe.immune_rounds = 0, max(foe.immune_rounds - 1, 0)
    happen(world, config, RoundEnds, _UPKEEP)
    if goes_on(world):
        world.put(Round(this_round.number + 1, config.action_economy.ap_per_round))
        happen(world, config, RoundStarts, _UPKEEP)


SETTLEMENT = (judge_round, attack_target, attack_hero, run_upkeep)
