"""What ending the round would come to. It reads nothing that is buried, and draws nothing."""

from typing import NamedTuple

import numpy as np

from components.run.hero import Pack, Vitals
from components.run.inventory import Purse
from components.run.progress import Run
from components.sweep.board import Buried, Cells, Mark
from components.sweep.fight import HERO, Fight, FightTally, Foe, Round, Status
from components.sweep.log import Deed, Log, Step
from config.engine.abilities.runner import Rehearsal
from config.schemas import Config
from config.schemas.sweep.abilities import SweepAbilityRow
from config.schemas.sweep.enemy import Beat
from config.schemas.sweep.settlement import WEAKEN
from ecs.state.copying import copy_world
from ecs.world import World
from systems.sweep.abilities.events import FightEvent
from systems.sweep.combat.damage import Blow, enemy_blow, hero_blows, would_weaken
from systems.sweep.combat.fighters import body, foe_numbered, foes, goes_on, living, target
from systems.sweep.combat.holders import holders
from systems.sweep.combat.settlement import SETTLEMENT, EndRound, end_round
from systems.sweep.combat.stats import Stats, stats_of
from systems.sweep.combat.statuses import statuses_of, with_status

_IN_SIGHT = frozenset({Fight, Round, Foe, Status, FightTally, Vitals, Cells, Run, Pack, Purse})
_BEATS = tuple(map(Deed, Beat))
_BLOWS = (Deed.BASE, Deed.DAMAGE_A, Deed.DAMAGE_B)
_PLAIN = (*_BEATS, *_BLOWS, Deed.LOCK, Deed.BANK, Deed.GAIN, Deed.EXPIRE, Deed.FALL)
"""The steps that a settlement may have with no ability."""


class Forecast(NamedTuple):
    """The round if it ended now, and every flag proved right."""

    flags: int
    """How many flags would have been judged right in this round."""
    weakens: bool
    blows: list[Blow]
    target: int
    kills: bool
    beats: dict[int, Blow]
    """The beat of each living enemy, by its number.

    A target that is killed does not play its own.
    """
    dealt: int
    taken: int
    """The health that the target and the hero would lose, with all that abilities do."""
    wins: bool
    abilities: tuple[Step, ...] = ()
    """The steps that abilities would add to the log before the hero's next move."""
    is_certain: bool = True
    """False if an ability acts by chance. The forecast then shows that chance failing."""
    joining: tuple[Foe, ...] = ()
    """The enemies that would be summoned."""


def forecast(world: World, config: Config) -> Forecast:
    stats = stats_of(world, config)
    sums = plain_sums(world, config, stats)
    is_bent = stats.waived or holders(world, config, _takes_part)
    return _rehearsed(world, config, sums) if is_bent and goes_on(world) else sums


def _takes_part(row: SweepAbilityRow) -> bool:
    return isinstance(row.when, FightEvent) and row.when.in_forecast


def plain_sums(world: World, config: Config, stats: Stats) -> Forecast:
    """The forecast as it would be if no ability acted in the settlement."""
    this_round, aimed_at = world.single(Round), target(world)
    unjudged = int(np.count_nonzero(world.single(Cells).marks == Mark.FLAG.value))
    flags, foe = this_round.locked + unjudged, foe_numbered(world, aimed_at)
    weakens = would_weaken(world, stats, foe, flags)
    blows = hero_blows(
        world, config, stats, foe, this_round.damage_b + unjudged * stats.flag_charge
    )
    dealt = max(sum(blow.damage for blow in blows) - foe.shield, 0)
    kills, beats = dealt >= foe.hp, {}
    for number in living(world):
        statuses = statuses_of(world, number)
        if number == aimed_at and weakens:
            statuses = with_status(statuses, number, config.status_effect[WEAKEN])
        beats[number] = enemy_blow(world, config, foe_numbered(world, number), statuses)
    struck = sum(blow.damage for n, blow in beats.items() if not (kills and n == aimed_at))
    taken, wins = max(struck - world.single(Fight).shield, 0), kills and len(beats) == 1
    return Forecast(flags, weakens, blows, aimed_at, kills, beats, dealt, taken, wins)


def rehearsal_of(world: World) -> World:
    """A copy of what is in sight, in which every flag is right and every chance fails."""
    copy = copy_world(world, world.rng.copy(), keeps=_IN_SIGHT.__contains__)
    flagged = (copy.single(Cells).marks == Mark.FLAG.value).astype(np.int64)
    copy.put(Buried(flagged, np.zeros_like(flagged), [], ""), Log(), Rehearsal())
    return copy


def play_out(rehearsal: World, config: Config) -> None:
    """End the round in a rehearsal, and settle it."""
    end_round(rehearsal, config, EndRound())
    for segment in SETTLEMENT:
        segment(rehearsal, config)


def _rehearsed(world: World, config: Config, sums: Forecast) -> Forecast:
    """Abilities can change anything, so the settlement is played out on a copy."""
    play_out(copy := rehearsal_of(world), config)
    steps = list(copy.events.of(Step))
    blows = {step.deed: _blow(step) for step in steps}
    beats = {step.by: _blow(step) for step in steps if step.deed in _BEATS}
    dealt, taken = (max(body(world, n).hp - body(copy, n).hp, 0) for n in (sums.target, HERO))
    return sums._replace(
        blows=[blows.get(blow.deed, blow) for blow in sums.blows],
        kills=sums.target not in living(copy),
        beats={number: beats.get(number, blow) for number, blow in sums.beats.items()},
        dealt=dealt,
        taken=taken,
        wins=body(copy, HERO).hp > 0 and not living(copy),
        abilities=tuple(step for step in steps if step.deed not in _PLAIN),
        is_certain=not copy.single(Rehearsal).met_chance,
        joining=tuple(foes(copy)[len(foes(world)) :]),
    )


def _blow(step: Step) -> Blow:
    return Blow(step.deed, step.amount, step.terms)
