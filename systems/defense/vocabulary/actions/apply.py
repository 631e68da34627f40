"""Put a status on enemies or towers."""

import math
from typing import Any

from components.defense.abilities import Status
from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Act, Bodies, Book
from components.defense.towers import Armoury, Tower
from config.engine.abilities.grammar import Setting, a_or_an
from config.engine.schema.fields import Flag, Number, Whole
from config.engine.schema.table import about, ranged
from config.schemas.run.abilities import Role, Stacking, StatusName
from ecs.calls import Terms, callee
from ecs.game import TICKS_PER_SECOND
from ecs.records import Records
from ecs.system import Spawn
from systems.defense.abilities.amounts import hit_of
from systems.defense.abilities.statuses import afflict, exposure_to
from systems.defense.abilities.words import BODIES, Action, Call, is_aura, number_in, why_no_time
from systems.defense.durations import whole_ticks


class OfStatus(Action):
    acts_on = BODIES

    status: StatusName = about("The status, from status.toml.")

    def haste(self, tables: Any) -> float:
        return math.inf if tables.status[self.status].speed_percent > 0 else 1.0

    def why_not(self, setting: Setting) -> str | None:
        role = setting.reached
        if role in self.acts_on and not setting.tables.status[self.status].suits(role):
            advice = "give it another status, or a `to` that finds those whom it suits"
            return f"{self.status} does nothing to {a_or_an(role)}; {advice}"
        return super().why_not(setting)


def why_not_count(status: str, stacks: int | None, setting: Setting) -> str | None:
    if stacks and setting.tables.status[status].stacking is not Stacking.SEPARATE:
        return f'{status} has no stacks; remove stacks, or give that status stacking = "separate"'
    return None


class Apply(OfStatus):
    """Puts a status on an enemy or a tower."""

    word, lasts = "apply", True

    seconds: Number = ranged(
        "How long it lasts. With the event `always`, leave this out.", 0, 3600, "seconds", 0.0
    )
    strength: Number = ranged("Multiplies the status's numbers.", 0, 1e12, default=1.0)
    stacks: Whole | None = ranged(
        "How many doses to give, of a status that stacks.", 1, 100, default=None
    )
    grows: Flag = about("Whether the strength grows as the tower's hits do, with its level.", False)
    shot_share: Number = ranged(
        "If above 0, the status's total damage is this share of one of the tower's shots.",
        0,
        1000,
        "times",
        0.0,
    )

    def why_not(self, setting: Setting) -> str | None:
        if (self.grows or self.shot_share) and setting.holder != Role.TOWER:
            return "grows and shot_share are for a tower's abilities; remove them"
        hurts = setting.tables.status[self.status].damage_per_second
        if self.shot_share and (is_aura(setting) or not hurts):
            return "shot_share needs a time, and a status that deals damage; remove it"
        if self.stacks and is_aura(setting):
            return "an aura counts once, however it stacks; remove stacks"
        why_not = super().why_not(setting) or why_not_count(self.status, self.stacks, setting)
        return why_not or why_no_time(self.seconds, setting)

    def call(self, setting: Setting) -> Call:
        table = setting.tables.status
        dosage = _Dosage(
            status=number_in(table, self.status),
            strength=self.strength,
            per_second=table[self.status].damage_per_second * self.strength,
            shot_share=self.shot_share,
            ticks=max(whole_ticks(self.seconds), 1),
            stacks=self.stacks or 1,
            grows=self.grows,
            is_aura=is_aura(setting),
        )
        return Call(apply_to_towers if setting.reached == Role.TOWER else apply_to_enemies, dosage)


class _Dosage(Terms):
    status: int
    strength: float
    per_second: float
    shot_share: float
    ticks: int
    stacks: int
    grows: bool
    is_aura: bool


@callee
def apply_to_enemies(
    dosage: _Dosage,
    act: Act,
    enemies: Records[Enemy],
    table: EnemyTable,
    book: Book,
    armoury: Armoury,
    bodies: Bodies,
    doses: Spawn[Status],
) -> None:
    status, ticks, is_aura, credit = dosage.status, dosage.ticks, dosage.is_aura, act.credit
    power = armoury.weapons[act.weapon].power if dosage.grows else 1.0
    strength, per_tick = dosage.strength * power, dosage.per_second * power / TICKS_PER_SECOND
    if dosage.shot_share:
        shot = hit_of(act, armoury, bodies) * armoury.weapons[act.weapon].pellets
        per_tick = dosage.shot_share * shot / ticks
    for row in bodies.chosen[: act.chosen]:
        enemy = enemies[row]
        damage = per_tick * exposure_to(status, enemy, book, table)
        for _ in range(dosage.stacks):
            afflict(enemy, status, strength, damage, ticks, credit, is_aura, book, armoury, doses)


@callee
def apply_to_towers(
    dosage: _Dosage,
    act: Act,
    towers: Records[Tower],
    book: Book,
    armoury: Armoury,
    bodies: Bodies,
    doses: Spawn[Status],
) -> None:
    power = armoury.weapons[act.weapon].power if dosage.grows else 1.0
    for row in bodies.chosen[: act.chosen]:
        dose = Status(
            holder=towers[row].id,
            on_tower=True,
            status=dosage.status,
            strength=dosage.strength * power,
            ticks=dosage.ticks + book.kinds[dosage.status].immune_ticks,
            credit=act.credit,
            is_aura=dosage.is_aura,
        )
        for _ in range(dosage.stacks):
            doses.add(dose)
