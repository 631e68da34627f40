"""The expert at a crossroads: the land in which its towers would do best."""

import math
from dataclasses import replace

from components.run.inventory import Assembly
from config.schemas import Config
from config.schemas.run.abilities import Element
from config.schemas.run.theme import ThemeRow
from ecs.world import World
from headless.run.bot_draws import bot_draws
from systems.defense.answers import is_answer
from systems.defense.towers.stats import Stats, stats_of
from systems.defense.vocabulary.actions.push import Push
from systems.defense.waves.muster import boss_of_land
from systems.run.inventory import carried_towers
from systems.run.starting import ChooseTheme
from systems.setting import mode_row

_LOSS_AFTER_REFITTING = 0.8
"""The share of heat's harm that is left once the towers have been rebuilt to suit it."""
_GAIN_FROM_CLIFFS = 0.2
"""For a tower that pushes enemies."""
_LOSS_ON_SLOPES = 0.1
"""For any other tower, since walkers hurry downhill and some road lies uphill of it."""
_GAIN_FROM_ANSWERING = 0.15
"""For a tower of the sort that the land's boss asks for."""


def best_land(world: World, config: Config) -> ChooseTheme:
    """Between lands that suit it equally, it goes by chance."""
    towers = carried_towers(world).values()

    def strength(name: str) -> float:
        return math.fsum(_strength(world, config, tower, config.theme[name]) for tower in towers)

    return ChooseTheme(max(bot_draws(world).shuffled(mode_row(world, config).themes), key=strength))


def _strength(world: World, config: Config, tower: Assembly, land: ThemeRow) -> float:
    stats = _under_heat(config, tower, 0)
    strength = _power(stats)
    if land.heat:
        resisted = land.heat.fire_resist * (stats.base.element is Element.FIRE)
        change = _power(_under_heat(config, tower, 1)) * (1 - resisted) - strength
        strength += change if change > 0 else change * _LOSS_AFTER_REFITTING
    actions = (action for held in stats.abilities.acting if held for action in held.row.do)
    if land.slopes:
        pushes = any(isinstance(action, Push) for action in actions)
        strength *= 1 + _GAIN_FROM_CLIFFS if pushes else 1 - _LOSS_ON_SLOPES
    boss = boss_of_land(world, config, land.theme_id)
    if boss and boss.boss and is_answer(stats, boss.boss.answered_by):
        strength *= 1 + _GAIN_FROM_ANSWERING
    return strength / land.hp_multiplier


def _under_heat(config: Config, tower: Assembly, heat: int) -> Stats:
    return stats_of(config, replace(tower, conditions=replace(tower.conditions, heat=heat)))


def _power(stats: Stats) -> float:
    return stats.damage_per_second * stats.reach / max(stats.price, 1)
