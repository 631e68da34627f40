"""When waves start, and when their enemies enter."""

from dataclasses import dataclass

from components.defense.battle import Energy, Overtime, Waves
from components.defense.enemies import Squad
from config.schemas import Config
from ecs.game import TICKS_PER_SECOND, Refusal
from ecs.kernel import kernel
from ecs.records import Records
from ecs.world import World
from systems.defense.events import AT_A_GATE, Brood, WaveStarted
from systems.defense.overtime import MOST_WAVES, wave_at
from systems.defense.plans import battle_plan, kind_numbers, whole_ticks


@dataclass(frozen=True, slots=True)
class CallWave:
    pass


@dataclass(frozen=True, slots=True)
class SetAutoStart:
    on: bool


def why_not_call(world: World) -> Refusal | None:
    waves = world.single(Waves)
    if waves.called >= waves.total + MOST_WAVES * world.has(Overtime):
        return Refusal("defense.no_more_waves")
    if len(world.pool(Squad)):
        return Refusal("defense.still_entering")
    return None


def early_bonus(world: World, config: Config) -> int:
    rate = config.defense_rules.early_energy_per_second
    return int(world.single(Waves).rest_ticks * rate / TICKS_PER_SECOND)


def call_wave(world: World, config: Config, command: CallWave) -> Refusal | None:
    if refusal := why_not_call(world):
        return refusal
    world.single(Energy).amount += early_bonus(world, config)
    _start_wave(world, config)
    return None


def set_auto_start(world: World, config: Config, command: SetAutoStart) -> Refusal | None:
    world.single(Waves).auto_start = command.on
    return None


def count_down_rest(world: World, config: Config) -> None:
    waves = world.single(Waves)
    if 0 < waves.called < waves.total and not len(world.pool(Squad)):
        if waves.rest_ticks:
            waves.rest_ticks -= 1
        if waves.auto_start and not waves.rest_ticks:
            _start_wave(world, config)


def release_squads(world: World, config: Config) -> None:
    squads = world.pool(Squad)
    if len(squads):
        released, emptied = _release(squads, world.events.room(Brood, len(squads)))
        world.events.publish(Brood, released)
        if emptied:
            world.compact(Squad)


def _start_wave(world: World, config: Config) -> None:
    waves, plan, numbers = world.single(Waves), battle_plan(world, config), kind_numbers(config)
    wave = wave_at(config, plan, waves.called)
    for squad in wave.squads:
        world.append(
            Squad(
                kind=numbers[squad.enemy],
                left=squad.count,
                wait_ticks=squad.delay_seconds * TICKS_PER_SECOND,
                gap_ticks=squad.gap_seconds * TICKS_PER_SECOND,
                hp_scale=plan.row.hp_multiplier * wave.hp_multiplier,
            )
        )
    waves.called += 1
    waves.rest_ticks = whole_ticks(plan.row.rest_seconds) * (waves.called < waves.total)
    world.emit(WaveStarted(waves.called))


@kernel
def _release(squads: Records[Squad], broods: Records[Brood]) -> tuple[int, int]:
    released = emptied = 0
    for squad in squads:
        due = 0
        while due < squad.left and squad.wait_ticks <= 0:
            squad.wait_ticks += squad.gap_ticks
            due += 1
        squad.wait_ticks -= 1
        if due:
            brood = broods[released]
            brood.kind, brood.count, brood.hp_scale = squad.kind, due, squad.hp_scale
            brood.cell, brood.leg, brood.dx, brood.dy = AT_A_GATE, 0.0, 0.0, 0.0
            released += 1
            squad.left -= due
            squad.gone = int(squad.left == 0)
            emptied += squad.gone
    return released, emptied
