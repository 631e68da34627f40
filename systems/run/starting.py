"""Starting a run. Its difficulty and talents come in the command, so a replay needs no profile."""

from dataclasses import dataclass
from functools import partial

from components.run.hero import Vitals
from components.run.inventory import Fitted, Loadout, Purse, Satchel
from components.run.progress import Chronicle, Run
from components.run.visits import Spoils
from config.schemas import Config
from config.schemas.run.features import Feature
from ecs.game import Refusal
from ecs.world import World
from systems.run.goods import find_goods
from systems.run.levels import begin_level
from systems.run.making import deal_parts, make_set
from systems.setting import talent_total


@dataclass(frozen=True, slots=True)
class StartRun:
    mode: str
    difficulty: str | None = None
    talents: tuple[str, ...] = ()


def start_run(world: World, config: Config, command: StartRun) -> Refusal | None:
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
    talents = tuple(dict.fromkeys(command.talents)) * mode.allows(Feature.TALENTS)
    world.put(Run(command.mode, difficulty=command.difficulty, talents=talents), Chronicle())
    world.put(
        Purse(mode.gold), Loadout([True] * mode.benches), Satchel(), Vitals(config.hero.max_hp)
    )
    begin_level(world, config)
    for bench, name in enumerate(mode.towers):
        for part in make_set(config, config.defense_tower[name]):
            world.spawn(part, Fitted(bench))
    for name in mode.spares:
        for part in make_set(config, config.defense_tower[name]):
            world.spawn(part)
    if talents:
        _give_talent_bonuses(world, config)
    return None


def _give_talent_bonuses(world: World, config: Config) -> None:
    total = partial(talent_total, world, config)
    world.single(Purse).rolls = total("rolls")
    with world.rng.open_stream("parts") as draws:
        for part in deal_parts(world, config, draws, total("parts")):
            world.spawn(part)
    find_goods(world, config, Spoils(), total("items"), total("accessories"))
