"""Starts a run, and each of its levels.

A run's terms, talents and locks come in the command, so a replay needs no profile.
"""

from dataclasses import dataclass
from functools import partial

from components.run.hero import Pack, Vitals
from components.run.inventory import Fitted, Loadout, Purse, Satchel
from components.run.progress import Chronicle, Crossroads, Run
from components.run.visits import Spoils
from config.schemas import Config
from config.schemas.run.features import Feature
from ecs.game import Refusal, checked
from ecs.world import ROOT, World
from systems.holdings import hero_full_health
from systems.registry import game_entries
from systems.run.abilities.events import LevelStarts, RunStarts
from systems.run.chart import draw_chart
from systems.run.conditions import note_conditions
from systems.run.goods import find_goods
from systems.run.making import deal_parts, make_set
from systems.run.relics import gain_relic
from systems.run.stages import Stage, why_not_now
from systems.run.triggers import happen
from systems.setting import mode_row, talent_total


@dataclass(frozen=True, slots=True)
class StartRun:
    mode: str
    difficulty: str | None = None
    talents: tuple[str, ...] = ()
    kit: str | None = None
    """With None, the run has the mode's first kit, if the mode has any."""
    ladder: int = 0
    locked: tuple[str, ...] = ()
    """Rows that are not to be offered, each as TABLE.KEY."""


def why_not_start(world: World, config: Config, command: StartRun) -> Refusal | None:
    if world.has(Run):
        return Refusal("run.started")
    for what, names, known in (
        ("mode", [command.mode], config.modes),
        ("difficulty", filter(None, [command.difficulty]), config.meta.difficulty),
        ("talent", command.talents, config.meta.talent),
    ):
        if unknown := [name for name in names if name not in known]:
            return Refusal(f"run.unknown_{what}", {"name": unknown[0], "names": ", ".join(known)})
    mode = config.modes[command.mode]
    if command.kit not in (None, *mode.kits):
        return Refusal("run.unknown_kit", {"name": command.kit})
    if not 0 <= command.ladder <= len(mode.ladder):
        return Refusal("run.no_such_step", {"top": len(mode.ladder)})
    return None


@checked(why_not_start)
def start_run(world: World, config: Config, command: StartRun) -> None:
    mode = config.modes[command.mode]
    talents = tuple(dict.fromkeys(command.talents)) * mode.allows(Feature.TALENTS)
    run = Run(command.mode, difficulty=command.difficulty, talents=talents, locked=command.locked)
    run.kit, run.ladder = command.kit or next(iter(mode.kits), None), command.ladder
    world.put(run, Chronicle())
    world.put(Purse(mode.gold), Loadout([True] * mode.benches), Satchel())
    world.put(Vitals(hero_full_health(world, config)))
    begin_level(world, config)
    towers, spares = mode.sets_with(config.kit[run.kit] if run.kit else None)
    for bench, name in enumerate(towers[: mode.benches]):
        for part in make_set(config, config.defense_tower[name]):
            world.spawn(part, Fitted(bench))
    for name in towers[mode.benches :] + spares:
        for part in make_set(config, config.defense_tower[name]):
            world.spawn(part)
    if talents:
        _give_talent_bonuses(world, config)
    if run.kit:
        world.single(Purse).gold += config.kit[run.kit].gold
        for name in config.kit[run.kit].relics:
            gain_relic(world, config, name)
    happen(world, config, RunStarts)
    happen(world, config, LevelStarts)


def _give_talent_bonuses(world: World, config: Config) -> None:
    total = partial(talent_total, world, config)
    world.single(Purse).rolls = total("rolls")
    with world.rng.open_stream("parts") as draws:
        for part in deal_parts(world, config, draws, total("parts")):
            world.spawn(part)
    find_goods(world, config, Spoils(), total("items"), total("accessories"))


@dataclass(frozen=True, slots=True)
class ChooseTheme:
    theme: str


def begin_level(world: World, config: Config) -> None:
    run, mode = world.single(Run), mode_row(world, config)
    world.put(Pack(dict(config.kit[run.kit].pack) if run.kit else {}))
    if mode.branches:
        with world.rng.open_stream("chart") as draws:
            world.put(draw_chart(mode, talent_total(world, config, "lanes"), draws))
    for entry in game_entries().values():
        entry.begin_level(world, config)
    run.theme = next(iter(mode.themes), None)
    chooses = run.level_index > 1 or talent_total(world, config, "chooses_first_theme")
    if chooses and len(mode.themes) > 1:
        world.put(Crossroads())
    note_conditions(world, config)


def why_not_choose_theme(world: World, config: Config, command: ChooseTheme) -> Refusal | None:
    if refusal := why_not_now(world, Stage.CROSSROADS):
        return refusal
    if command.theme not in mode_row(world, config).themes:
        return Refusal("run.no_such_choice")
    return None


@checked(why_not_choose_theme)
def choose_theme(world: World, config: Config, command: ChooseTheme) -> None:
    world.single(Run).theme = command.theme
    world.remove(ROOT, Crossroads)
    note_conditions(world, config)
