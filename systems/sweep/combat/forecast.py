"""What ending the round would come to. It reads nothing that is buried, and draws nothing."""

from typing import NamedTuple

import numpy as np

from components.run.hero import Vitals
from components.sweep.board import Buried, Cells, Mark
from components.sweep.fight import HERO, Fight, FightTally, Foe, Round, Status
from components.sweep.log import Deed, Log, Step
from config.engine.abilities.runner import Rehearsal
from config.schemas import Config
from config.schemas.sweep.enemy import Beat
from config.schemas.sweep.settlement import WEAKEN
from ecs.state.copying import copy_world
from ecs.world import World
from systems.sweep.abilities.events import FightEvent
from systems.sweep.board.sight import marked
from systems.sweep.combat.damage import Blow, enemy_blow, hero_blows, would_weaken
from systems.sweep.combat.fighters import body, enemy_row, foes, goes_on, living, target
from systems.sweep.combat.holders import hero_abilities, rows_of
from systems.sweep.combat.settlement import SETTLEMENT
from systems.sweep.combat.statuses import statuses_of, with_status

_IN_SIGHT = (Fight, Round, Foe, Status, FightTally, Vitals, Cells)
_BEATS = tuple(map(Deed, Beat))
_OF_ABILITIES = (Deed.HURT, Deed.HEAL, Deed.RAGE, Deed.RUSH, Deed.DRAIN)


class Forecast(NamedTuple):
    """The round if it ended now, and every flag proved right."""

    flags: int
    """Those that would have locked in this round."""
    weakens: bool
    blows: list[Blow]
    target: int
    kills: bool
    beats: dict[int, Blow]
    """By the number of each living enemy. A target that is killed does not play its own."""
    dealt: int
    taken: int
    """Where abilities take part, these two are the health that would be lost in all."""
    wins: bool
    abilities: tuple[Step, ...] = ()
    """What they would do before the hero's next move."""
    is_certain: bool = True
    """If not, an ability's chance may change it, and it shows that chance failing."""


def forecast(world: World, config: Config) -> Forecast:
    sums = _sums(world, config)
    held = hero_abilities(config) + rows_of(config, enemy_row(world, config).abilities)
    take_part = any(isinstance(row.when, FightEvent) and row.when.in_forecast for row in held)
    return _rehearsed(world, config, sums) if take_part and goes_on(world) else sums


def _sums(world: World, config: Config) -> Forecast:
    this_round, aimed_at = world.single(Round), target(world)
    unjudged = len(marked(world.single(Cells), Mark.FLAG))
    flags = this_round.locked + unjudged
    weakens = would_weaken(world, config, flags)
    damage_b = this_round.damage_b + unjudged * config.settlement.damage_b_per_flag
    blows = hero_blows(world, config, damage_b)
    dealt = sum(blow.damage for blow in blows)
    kills, beats = dealt >= foes(world)[aimed_at].hp, {}
    for number in living(world):
        statuses = statuses_of(world, number)
        if number == aimed_at and weakens:
            statuses = with_status(statuses, number, config.status_effect[WEAKEN])
        beats[number] = enemy_blow(world, config, foes(world)[number], statuses)
    taken = sum(blow.damage for n, blow in beats.items() if not (kills and n == aimed_at))
    wins = kills and len(beats) == 1
    return Forecast(flags, weakens, blows, aimed_at, kills, beats, dealt, taken, wins)


def _rehearsed(world: World, config: Config, sums: Forecast) -> Forecast:
    """Abilities can change anything, so the settlement is played out on a copy."""
    copy = copy_world(world, world.rng.copy(), keeps=_IN_SIGHT.__contains__)
    flagged = (copy.single(Cells).marks == Mark.FLAG).astype(np.int64)
    copy.put(Buried(flagged, np.zeros_like(flagged), [], ""), Log(), rehearsal := Rehearsal())
    copy.single(Round).ending = True
    for segment in SETTLEMENT:
        segment(copy, config)
    steps = list(copy.events.of(Step))
    blows = {step.deed: _blow(step) for step in steps}
    dealt, taken = (max(body(world, n).hp - body(copy, n).hp, 0) for n in (sums.target, HERO))
    return sums._replace(
        blows=[blows.get(blow.deed, blow) for blow in sums.blows],
        kills=sums.target not in living(copy),
        beats=sums.beats | {step.by: _blow(step) for step in steps if step.deed in _BEATS},
        dealt=dealt,
        taken=taken,
        wins=body(copy, HERO).hp > 0 and not living(copy),
        abilities=tuple(step for step in steps if step.deed in _OF_ABILITIES),
        is_certain=not rehearsal.met_chance,
    )


def _blow(step: Step) -> Blow:
    return Blow(step.deed, step.amount, step.terms)
