"""What each relic is worth in battle: how much tougher the enemies can be once it is held.

A whole run is won or lost for too many reasons to show what one relic did. So one battle of a run
is fought again and again, with the enemies' health raised or lowered, until the greatest health
that the expert can hold is found. That is done without the relic, and then with it.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from components.run.progress import Run
from config.schemas import Config, Relic
from config.schemas.run.stats import OF_BATTLES, Stat
from ecs.game import Outcome
from ecs.session import UNLIMITED, Session
from ecs.world import World
from headless.engine.driver import Driver
from headless.engine.lab.estimates import Estimate, Sums
from headless.run.bot_draws import bot_draws
from headless.run.bots import bot_named
from headless.run.bots.outfitting import refits
from systems.games import new_run
from systems.run.inventory import gain_stat
from systems.run.nodes import EnterNode
from systems.run.relics import gain_relic, relics_of
from systems.run.stages import node_kind

_STEPS_TO_DOUBLE = 16
_STEPS = range(-_STEPS_TO_DOUBLE, 3 * _STEPS_TO_DOUBLE - 1)
"""The healths that can be tried, from half the usual to nearly eight times as much."""


class Worth(NamedTuple):
    relic: str
    battles: int
    percent: Estimate
    """How much more health the enemies can have."""
    times_best: int
    """The battles in which it did better than every other relic, and than none."""


class _Eve(NamedTuple):
    """A run that is about to enter a battle."""

    session: Session[Config]
    entering: EnterNode


def relics_for_battles(config: Config, mode: str) -> list[str]:
    """Those that the mode can offer, and that change something in a battle."""
    return [each.key for each in relics_of(config, config.modes[mode]) if acts_in_battle(each)]


def acts_in_battle(relic: Relic) -> bool:
    has_stats = any(each.stat in OF_BATTLES for each in relic.stats)
    return bool(has_stats or relic.tower_abilities or relic.battle_abilities)


def steps_gained(config: Config, mode: str, seed: int, relics: Sequence[str]) -> dict[str, int]:
    """The steps of health that each relic adds in one battle of a run, unless it is held."""
    if not (eves := _eves_of(config, mode, seed)):
        return {}
    eve = bot_draws(eves[-1].session.world).choice(eves[1:] or eves)  # the first has no build yet
    held, without = eve.session.world.single(Run).relics, _steps_held(eve)
    return {name: _steps_held(_with(eve, name)) - without for name in relics if name not in held}


def worths(battles: Iterable[dict[str, int]]) -> list[Worth]:
    """Sums up the results of `steps_gained`. The relic that is worth most comes first."""
    sums, best = defaultdict[str, Sums](Sums), Counter[str]()
    for gains in battles:
        for name, steps in gains.items():
            sums[name].add(steps)
            best[name] += steps > max([0, *(gains[other] for other in gains if other != name)])
    found = (
        Worth(name, each.count, Estimate(*map(_percent_more, each.mean())), best[name])
        for name, each in sums.items()
    )
    return sorted(found, key=lambda each: -each.percent.value)


def _percent_more(steps: float) -> float:
    return 100 * float(2 ** (steps / _STEPS_TO_DOUBLE)) - 100


def _eves_of(config: Config, mode: str, seed: int) -> list[_Eve]:
    """Plays a run, and keeps a copy before each battle. The seeds take the kits in turn."""
    kits, expert, eves = config.modes[mode].kits, bot_named("expert"), []
    session = new_run(config, mode, seed, **({"kit": kits[seed % len(kits)]} if kits else {}))

    def noting_battles(world: World, config: Config) -> object:
        command = expert(world, config)
        if isinstance(command, EnterNode) and node_kind(world, config, command.lane).is_battle:
            eves.append(_Eve(session.clone(), command))
        return command

    driver = Driver(session, noting_battles)
    while driver.advance(UNLIMITED):
        pass
    return eves


def _with(eve: _Eve, relic: str) -> _Eve:
    """The expert rebuilds its towers to suit the relic."""
    driver = Driver(session := eve.session.clone(), lambda *state: next(refits(*state)))
    gain_relic(session.world, session.config, relic)
    while any(refits(session.world, session.config)):
        driver.advance()
    return _Eve(session, eve.entering)


def _steps_held(eve: _Eve) -> int:
    return bisect_left(_STEPS, True, key=partial(_is_lost, eve))


def _is_lost(eve: _Eve, steps: int) -> bool:
    session = eve.session.clone()
    gain_stat(session.world, session.config, Stat.WAVE_HEALTH, round(_percent_more(steps)))
    Driver(session, lambda *_: eve.entering).advance()
    driver = Driver(session, bot_named("expert"))
    while session.world.in_node and driver.advance(UNLIMITED):
        pass
    return session.outcome is Outcome.LOST
