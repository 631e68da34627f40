"""Whom an impact reaches, and what each pellet does: shield, armour, resistance and abilities."""

from components.defense.abilities import Credit, Roll
from components.defense.battle import Seeds
from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Act, Bodies, Book
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Tower, Weapon
from ecs.calls import Calls
from ecs.kernel import routine
from ecs.pool import NO_ROW, NOBODY, recall_row
from ecs.records import Records
from ecs.system import Emit, Read, idle_without, system
from systems.defense.abilities.answering import as_tower, at_enemy, is_heard, judge, perform
from systems.defense.enemies.health import deal_damage, is_shielded, past_defences
from systems.defense.enemies.modifiers import on_tower
from systems.defense.events import Hit, Impact
from systems.defense.map.grid import gather_touching
from systems.defense.vocabulary import events

_HIT = events.number_of(events.Hit)


@idle_without(Impact)
@system
def apply_impacts(
    impacts: Read[Impact],
    enemies: Records[Enemy],
    towers: Records[Tower],
    ledger: Records[Credit],
    armoury: Armoury,
    table: EnemyTable,
    grid: Grid,
    book: Book,
    bodies: Bodies,
    roll: Roll,
    seeds: Seeds,
    act: Act,
    calls: Calls,
    hits: Emit[Hit],
) -> None:
    """Land each pellet, and raise `before_hit` and `hit`.

    Conditions judge the enemy as it was before the pellet. Each skill has a draw of its own.
    """
    for number, impact in enumerate(impacts):
        weapon, tower = (
            armoury.weapons[impact.weapon],
            recall_row(towers, impact.tower, armoury.memo),
        )
        first_skill = book.first_skills[book.first_tower + weapon.rank]
        has_skills = is_heard(act, book, book.first_tower + weapon.rank, _HIT)
        as_tower(act, towers, tower, impact.weapon, first_skill, roll)
        act.dx, act.dy, act.draws_apart = impact.dx, impact.dy, 1
        raw = weapon.damage * (1.0 if tower == NO_ROW else on_tower(bodies, tower).damage)
        skills, credit = act.end_turn - act.first_turn, act.first_credit + first_skill
        for row in bodies.struck[: _find_victims(impact, weapon, enemies, table, grid, bodies)]:
            enemy = enemies[row]
            if enemy.hp <= 0:
                continue
            hp, blocked, act.is_critical = enemy.hp, True, False
            at_enemy(act, enemy, row)
            for pellet in range(weapon.pellets):
                if is_shielded(enemy, weapon):
                    continue
                blocked, act.raw = False, raw
                act.damage = past_defences(raw, enemy, row, weapon, armoury, table, bodies)
                act.seed, act.draw = seeds.hit_seed ^ enemy.id, seeds.hit_draws + pellet * skills
                is_answered = has_skills and judge(calls, book)
                deal_damage(enemy, row, act.damage, credit, ledger, bodies)
                if is_answered:
                    perform(calls, book)
            hit = Hit(
                impact=number,
                enemy=enemy.id,
                x=enemy.x,
                y=enemy.y,
                damage=hp - enemy.hp,
                blocked=blocked,
                critical=act.is_critical,
            )
            hits.add(hit)
        seeds.hit_draws += weapon.pellets * skills


@routine
def _find_victims(
    impact: Impact,
    weapon: Weapon,
    enemies: Records[Enemy],
    table: EnemyTable,
    grid: Grid,
    bodies: Bodies,
) -> int:
    """Put the rows of the enemies that an impact reaches in `bodies.struck`. Returns how many."""
    if impact.enemy != NOBODY:
        bodies.struck[0] = recall_row(enemies, impact.enemy, grid.memo)
        return 1
    line = impact.x, impact.y, impact.dx, impact.dy, impact.length
    count = gather_touching(grid, enemies, table, line, weapon.radius)
    for index in range(count):
        bodies.struck[index] = grid.found[index]
    return count
