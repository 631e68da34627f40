"""The start of a level: its map, its theme, and what the hero gains and loses."""

from dataclasses import dataclass

from components.run.chart import Crossroads
from components.run.hero import Pack, Vitals
from components.run.inventory import Conditions
from components.run.progress import Run
from config.schemas import Config
from config.schemas.run.features import Feature
from ecs.game import Refusal
from ecs.world import ROOT, World
from systems.registry import game_entries
from systems.run.charting import draw_chart
from systems.run.stages import Stage, why_not_now
from systems.setting import is_on, mode_row, talent_total, theme_of


@dataclass(frozen=True, slots=True)
class ChooseTheme:
    theme: str


def begin_level(world: World, config: Config) -> None:
    run, mode = world.single(Run), mode_row(world, config)
    world.put(Pack())
    for entry in game_entries().values():
        entry.begin_level(world, config)
    if mode.branches:
        with world.rng.open_stream("chart") as draws:
            world.put(draw_chart(mode, talent_total(world, config, "lanes"), draws))
    run.theme = next(iter(mode.themes), None)
    chooses = run.level_index > 1 or talent_total(world, config, "chooses_first_theme")
    if chooses and len(mode.themes) > 1:
        world.put(Crossroads())
    note_conditions(world, config)


def choose_theme(world: World, config: Config, command: ChooseTheme) -> Refusal | None:
    if refusal := why_not_now(world, Stage.CROSSROADS):
        return refusal
    if command.theme not in mode_row(world, config).themes:
        return Refusal("run.no_such_choice")
    world.single(Run).theme = command.theme
    world.remove(ROOT, Crossroads)
    note_conditions(world, config)
    return None


def note_conditions(world: World, config: Config) -> None:
    if world.has(Run):
        theme = theme_of(world, config)
        world.put(Conditions(is_on(world, config, Feature.WEAR), int(bool(theme and theme.heat))))


def rest_healing(world: World, config: Config) -> int:
    """What the hero would regain by ending the level now."""
    return healing(world, config, config.hero.level_heal_percent)


def healing(world: World, config: Config, percent: int) -> int:
    full = config.hero.max_hp
    return min(full * percent // 100, max(full - world.single(Vitals).hp, 0))
