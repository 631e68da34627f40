"""The commands and the systems, and at the end the order in which they run."""

from dataclasses import dataclass
from math import sqrt

from ecs.api import (
    Clock,
    Emit,
    Game,
    Outcome,
    Pacing,
    Records,
    Refusal,
    Rules,
    Spawn,
    Stream,
    World,
    due_when,
    routine,
    system,
)

from . import state
from .config import Config
from .state import HEIGHT, RIM, WIDTH, Died, Ending, Enemy, Numbers, Ship, Shot, Spawner

TICK_RATE = 30


@dataclass(frozen=True)
class Steer:
    x: int
    y: int


def steer(world: World, config: Config, command: Steer) -> Refusal | None:
    if max(abs(command.x), abs(command.y)) > 1:
        return Refusal("arena.bad_direction")
    ship = world.single(Ship)
    ship.steer_x, ship.steer_y = command.x, command.y
    return None


def begin(world: World, config: Config) -> None:
    world.put(Ship(x=WIDTH / 2, y=HEIGHT / 2, health=config.ship.health), Spawner())


def pack_numbers(world: World, config: Config) -> None:
    ship, last_tick = config.ship, config.arena.seconds * TICK_RATE
    steps = ship.speed / TICK_RATE, ship.shot_speed / TICK_RATE
    world.put(Numbers(*steps, ship.reload_seconds * TICK_RATE, last_tick))


@routine
def length(x: float, y: float) -> float:
    """The length of a vector. It is never 0, so that it is safe to divide by."""
    return max(sqrt(x * x + y * y), 1e-9)


def is_enemy_due(spawner: Spawner, clock: Clock) -> bool:
    return clock.tick >= spawner.next_tick


@due_when(is_enemy_due)
def spawn_enemy(world: World, config: Config) -> None:
    with world.rng.open_stream("spawns") as draws:
        row, along = draws.choice(list(config.enemy.values())), draws.fraction()
        edges = [(along, 0.0), (along, 1.0), (0.0, along), (1.0, along)]
        x, y = draws.choice(edges)
    step, looks = row.speed / TICK_RATE, row.model_dump(include={"radius", "sides", "hue"})
    world.spawn(Enemy(x=x * WIDTH, y=y * HEIGHT, hp=row.hp, step=step, **looks))
    arena, passed = config.arena, world.tick / world.single(Numbers).last_tick
    gap_seconds = arena.first_gap_seconds * (1 - passed) + arena.last_gap_seconds * passed
    world.single(Spawner).next_tick += gap_seconds * TICK_RATE


@system
def move_ship(ship: Ship, numbers: Numbers) -> None:
    step = numbers.ship_step / length(ship.steer_x, ship.steer_y)
    ship.x = min(max(ship.x + ship.steer_x * step, RIM), WIDTH - RIM)
    ship.y = min(max(ship.y + ship.steer_y * step, RIM), HEIGHT - RIM)


@system
def fire_at_nearest(
    ship: Ship, enemies: Records[Enemy], shots: Spawn[Shot], numbers: Numbers, clock: Clock
) -> None:
    if clock.tick < ship.next_shot_tick or not len(enemies):
        return
    x, y = enemies[0].x - ship.x, enemies[0].y - ship.y
    for enemy in enemies:
        if length(enemy.x - ship.x, enemy.y - ship.y) < length(x, y):
            x, y = enemy.x - ship.x, enemy.y - ship.y
    step, last = numbers.shot_step / length(x, y), clock.tick + TICK_RATE
    shots.add(Shot(x=ship.x, y=ship.y, step_x=x * step, step_y=y * step, last_tick=last))
    ship.next_shot_tick = clock.tick + numbers.reload_ticks


@system
def move_shots(shots: Records[Shot], enemies: Records[Enemy], clock: Clock) -> None:
    for shot in shots:
        shot.x += shot.step_x
        shot.y += shot.step_y
        shot.gone = clock.tick >= shot.last_tick
        for enemy in enemies:
            if length(enemy.x - shot.x, enemy.y - shot.y) < enemy.radius:
                enemy.hp -= 1
                shot.gone = 1
                break


@system
def move_enemies(enemies: Records[Enemy], ship: Ship, died: Emit[Died]) -> None:
    for enemy in enemies:
        distance = length(ship.x - enemy.x, ship.y - enemy.y)
        enemy.x += (ship.x - enemy.x) / distance * enemy.step
        enemy.y += (ship.y - enemy.y) / distance * enemy.step
        if enemy.hp <= 0 or distance < enemy.radius + enemy.step:
            enemy.gone = 1
            ship.kills += enemy.hp <= 0
            ship.health = max(ship.health - (enemy.hp > 0), 0)
            died.add(Died(x=enemy.x, y=enemy.y, hue=enemy.hue, hurt_ship=enemy.hp > 0))


def is_decided(ship: Ship, numbers: Numbers, clock: Clock) -> bool:
    return ship.health == 0 or clock.tick + 1 >= numbers.last_tick


@due_when(is_decided)
def end_run(world: World, config: Config) -> None:
    world.put(Ending(Outcome.WON if world.single(Ship).health else Outcome.LOST))


def figures(world: World, config: Config) -> dict[str, int]:
    return {"kills": world.single(Ship).kills, "health_left": world.single(Ship).health}


ARENA = Game(
    name="arena",
    components=state,
    setup=begin,
    commands=(steer,),
    pacing=Pacing.REAL_TIME,
    candidates=lambda world, config: [Steer(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)],
    derive=(pack_numbers,),
    systems=(spawn_enemy, move_ship, fire_at_nearest, move_shots, move_enemies, end_run),
)
RULES = Rules(
    games=(ARENA,),
    streams=(Stream("spawns", salt=0x5851F42D4C957F2D),),
    ticks_per_second=TICK_RATE,
    ending=Ending,
    figures=figures,
)
