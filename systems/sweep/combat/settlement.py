"""Ending a round, and the four segments that settle it."""

from dataclasses import dataclass, replace

from components.run.hero import Pack, Vitals
from components.sweep.fight import HERO, Fight, Round, Status
from components.sweep.log import Deed, Segment, Source
from config.schemas import Config
from config.schemas.sweep.enemy import Beat
from config.schemas.sweep.settlement import WEAKEN
from ecs.game import Refusal, checked
from ecs.world import World
from systems.sweep.abilities.events import BeatPlayed, RoundEnds, RoundStarts, Verdict, Weakening
from systems.sweep.board.flags import judge_flags
from systems.sweep.combat.damage import enemy_blow, hero_blows, would_weaken
from systems.sweep.combat.fighters import (
    body,
    foe_numbered,
    foes,
    goes_on,
    living,
    log_step,
    target,
)
from systems.sweep.combat.harm import hurt, tell_of_hit
from systems.sweep.combat.holders import happen
from systems.sweep.combat.stats import Waiver, stats_of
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
    this_round.action_points, this_round.spare_points, this_round.ending = 0, unspent, True


def judge_round(world: World, config: Config) -> None:
    """The verdict: judge the flags, and weaken the target if enough were right."""
    if not world.single(Round).ending:
        return
    judge_flags(world, config, Segment.VERDICT)
    cause, number = (Segment.VERDICT, Source.FLAG_HIT), target(world)
    foe, locked = foe_numbered(world, number), world.single(Round).locked
    if goes_on(world) and would_weaken(world, stats_of(world, config), foe, locked):
        row = config.status_effect[WEAKEN]
        foe.immune_rounds = row.duration_settlements + config.settlement.weaken_immune_rounds
        add_status(world, cause, number, row)
        for who in (HERO, number):
            happen(world, config, Weakening, cause, to=who, foe=number)
    if goes_on(world):
        happen(world, config, Verdict, (Segment.VERDICT, None))


def attack_target(world: World, config: Config) -> None:
    """The hero's three blows land on one enemy.

    Damage beyond a kill is lost, unless that is waived.
    """
    if not (world.single(Round).ending and goes_on(world)):
        return
    number, stats = target(world), stats_of(world, config)
    cause = Segment.HERO, Source.HERO_ATTACK
    foe = foe_numbered(world, number)
    blows = hero_blows(world, config, stats, foe, world.single(Round).damage_b)
    dealt, endured = sum(blow.damage for blow in blows), foe.hp + foe.shield
    for deed, damage, terms in blows:
        if terms[0] and foe.hp:
            hurt(world, config, cause, deed, number, damage, terms=terms)
    if Waiver.OVERKILL in stats.waived and dealt > endured and goes_on(world) and not foe.hp:
        hurt(world, config, cause, Deed.SPILL, target(world), dealt - endured)
    for each in foes(world):
        each.shield = 0
    if dealt:
        tell_of_hit(world, config, cause, HERO, number)


def attack_hero(world: World, config: Config) -> None:
    """Each living enemy plays its beat, from the left."""
    for number in living(world) if world.single(Round).ending else []:
        if world.single(Vitals).hp and body(world, number).hp:
            _play_beat(world, config, number)


def _play_beat(world: World, config: Config, number: int) -> None:
    cause, statuses = (Segment.ENEMY, Source.ENEMY_ACTION), statuses_of(world, number)
    deed, damage, terms = enemy_blow(world, config, foe_numbered(world, number), statuses)
    hurt(world, config, cause, deed, HERO, damage, by=number, terms=terms)
    if damage:
        tell_of_hit(world, config, cause, number, HERO)
    if Beat(deed).is_trick and any(each.effect_id == WEAKEN for each in statuses):
        log_step(world, cause, Deed.FOIL, number)
    elif world.single(Vitals).hp:
        happen(world, config, BeatPlayed, cause, to=number, beat=Beat(deed))


def run_upkeep(world: World, config: Config) -> None:
    """Age the statuses, let the hero's shield fade, and begin the next round."""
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
    if Waiver.SHIELD_FADING not in stats_of(world, config).waived:
        world.single(Fight).shield = 0
    happen(world, config, RoundEnds, _UPKEEP)
    if goes_on(world):
        begin_round(world, config, this_round.number + 1, this_round.points_owed)
        happen(world, config, RoundStarts, _UPKEEP)


def begin_round(world: World, config: Config, number: int, points_owed: int = 0) -> None:
    world.put(this_round := Round(number, 0))
    this_round.action_points = max(stats_of(world, config).action_points + points_owed, 0)


SETTLEMENT = (judge_round, attack_target, attack_hero, run_upkeep)
