"""The expert at a crossroads: the land in which its towers would do best."""

from dataclasses import replace

from components.run.inventory import Assembly
from config.schemas import Config
from config.schemas.run.abilities import Element
from config.schemas.run.features import ThemeRow
from ecs.world import World
from headless.run.whims import added, whims
from systems.defense.answers import is_answer
from systems.defense.towers.stats import stats_of
from systems.defense.vocabulary.actions.push import Push
from systems.defense.waves.muster import boss_of_land
from systems.run.inventory import carried_towers
from systems.run.starting import ChooseTheme
from systems.setting import mode_row

_GAIN_FROM_CLIFFS = 0.2
"""For a tower that pushes enemies."""
_GAIN_FROM_ANSWERING = 0.15
"""For a tower of the sort that the land's boss asks for."""


def best_land(world: World, config: Config) -> ChooseTheme:
    """Between lands that suit it equally, it goes by chance."""
    towers = carried_towers(world).values()

    def strength(name: str) -> float:
        return added(_strength(world, config, tower, config.theme[name]) for tower in towers)

    return ChooseTheme(max(whims(world).shuffled(mode_row(world, config).themes), key=strength))


def _strength(world: World, config: Config, tower: Assembly, land: ThemeRow) -> float:
    conditions = replace(tower.conditions, heat=int(bool(land.heat)))
    stats = stats_of(config, replace(tower, conditions=conditions))
    strength = stats.damage_per_second * stats.reach / max(stats.price, 1)
    if land.heat and stats.base.element is Element.FIRE:
        strength *= 1 - land.heat.fire_resist
    actions = (action for held in stats.abilities.acting if held for action in held.row.do)
    if land.slopes and any(isinstance(action, Push) for action in actions):
        strength *= 1 + _GAIN_FROM_CLIFFS
    boss = boss_of_land(world, config, land.theme_id)
    if boss and boss.boss and is_answer(stats, boss.boss.answered_by):
        strength *= 1 + _GAIN_FROM_ANSWERING
    return strength
