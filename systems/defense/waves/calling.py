"""When waves start, and when their enemies enter."""

from dataclasses import dataclass

from components.defense.battle import Energy, Overtime, Waves
from components.defense.enemies import Enemy, Squad
from config.schemas import Config
from config.schemas.defense.battle import LARGEST_WAVE, MOST_ALIVE
from config.schemas.run.stats import Stat
from ecs.game import TICKS_PER_SECOND, Refusal, checked
from ecs.kernel import routine
from ecs.records import Records
from ecs.system import Emit, due_when, idle_without, system
from ecs.world import World
from systems.defense.durations import whole_ticks
from systems.defense.events import SpawnOrder, WaveStarted
from systems.defense.plans import battle_plan, kind_numbers
from systems.defense.waves.overtime import MOST_WAVES, wave_at
from systems.holdings import stat


@dataclass(frozen=True, slots=True)
class CallWave:
    pass


@dataclass(frozen=True, slots=True)
class SetAutoStart:
    on: bool


def has_more_waves(world: World) -> bool:
    waves = world.single(Waves)
    return waves.called < waves.total + MOST_WAVES * world.has(Overtime)


def awaits_call(world: World) -> bool:
    """Whether the field is empty, and will stay so until the player calls a wave."""
    waves = world.single(Waves)
    comes_unasked = waves.auto_start and 0 < waves.called < waves.total
    return not (comes_unasked or len(world.pool(Enemy)) or len(world.pool(Squad)))


def why_not_call(world: World, config: Config, command: CallWave) -> Refusal | None:
    if not has_more_waves(world):
        return Refusal("defense.no_more_waves")
    if len(world.pool(Squad)) or _is_crowded(world.pool(Enemy)):
        return Refusal("defense.still_entering")
    return None


def early_bonus(world: World, config: Config) -> int:
    rate = config.defense_rules.early_energy_per_second
    rate *= stat(world, config, Stat.EARLY_ENERGY, 100) / 100
    return int(world.single(Waves).rest_ticks * rate / TICKS_PER_SECOND)


@checked(why_not_call)
def call_wave(world: World, config: Config, command: CallWave) -> None:
    world.single(Energy).amount += early_bonus(world, config)
    start_wave(world, config)


@checked(lambda world, config, command: None)
def set_auto_start(world: World, config: Config, command: SetAutoStart) -> None:
    world.single(Waves).auto_start = command.on


@system
def count_down_rest(waves: Waves, squads: Records[Squad]) -> None:
    if _is_resting(waves, squads) and waves.rest_ticks:
        waves.rest_ticks -= 1


def _has_rested(waves: Waves, squads: Records[Squad], enemies: Records[Enemy]) -> bool:
    is_time = _is_resting(waves, squads) and waves.auto_start and not waves.rest_ticks
    return is_time and not _is_crowded(enemies)


@routine
def _is_resting(waves: Waves, squads: Records[Squad]) -> bool:
    return 0 < waves.called < waves.total and not len(squads)


@routine
def _is_crowded(enemies: Records[Enemy]) -> bool:
    """Whether another wave could take the battle past its limit."""
    return len(enemies) + LARGEST_WAVE > MOST_ALIVE


@due_when(_has_rested)
def start_wave(world: World, config: Config) -> None:
    waves, plan, numbers = world.single(Waves), battle_plan(world, config), kind_numbers(config)
    wave = wave_at(config, plan, waves.called)
    for squad in wave.squads:
        entering = Squad(
            kind=numbers[squad.enemy],
            left=squad.count,
            wait_ticks=squad.delay_seconds * TICKS_PER_SECOND,
            gap_ticks=squad.gap_seconds * TICKS_PER_SECOND,
            hp_scale=plan.hp_multiplier * wave.hp_multiplier,
        )
        world.append(entering)
    waves.called += 1
    waves.rest_ticks = whole_ticks(plan.table_row.rest_seconds) * (waves.called < waves.total)
    world.emit(WaveStarted(waves.called))


@idle_without(Squad)
@system
def release_squads(squads: Records[Squad], spawns: Emit[SpawnOrder]) -> None:
    for squad in squads:
        due = 0
        while due < squad.left and squad.wait_ticks <= 0:
            squad.wait_ticks += squad.gap_ticks
            due += 1
        squad.wait_ticks -= 1
        if due:
            spawns.add(SpawnOrder(kind=squad.kind, count=due, hp_scale=squad.hp_scale))
            squad.left -= due
            squad.gone = squad.left == 0
