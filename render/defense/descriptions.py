"""Enemies and weapons in words, from their tables."""

from collections.abc import Iterator

from components.defense.towers import Weapon
from config.schemas import Config
from config.schemas.defense_enemy import EnemyRow
from config.words import words
from ecs.game import TICKS_PER_SECOND
from render.figures import figure
from systems.defense.plans import Assembly


def describe_enemy(config: Config, row: EnemyRow, hp_scale: float) -> str:
    def lines() -> Iterator[str]:
        yield row.display_name
        yield words("enemy.body", hp=figure(row.hp * hp_scale), speed=figure(row.speed))
        yield words("enemy.stakes", bounty=figure(row.bounty), damage=figure(row.base_damage))
        if row.armour:
            yield words("enemy.armour", armour=figure(row.armour))
        if row.shield_hits:
            yield words("enemy.shield", hits=row.shield_hits)
        for element, share in row.resist:
            if share:
                key = "enemy.resists" if share > 0 else "enemy.weak"
                yield words(key, element=words(f"element.{element}"), share=abs(share))
        if row.heals:
            yield words("enemy.heals")
        if row.splits:
            name = config.defense_enemy[row.splits.enemy].display_name
            yield words("enemy.splits", count=row.splits.count, name=name)
        if row.phases:
            yield words("enemy.phases", shares=", ".join(f"{p.hp_share:.0%}" for p in row.phases))

    return "\n".join(lines())


def describe_attack(assembly: Assembly) -> str:
    attack, element = assembly.muzzle.attack, assembly.base.element
    return words(f"attack.{attack}", element=words(f"element.{element}"))


def weapon_stats(weapon: Weapon) -> dict[str, str]:
    """By the name of each stat that this weapon has."""
    stats = {
        "damage": figure(weapon.damage),
        "rate": figure(TICKS_PER_SECOND / weapon.reload_ticks),
        "range": figure(weapon.reach),
    }
    if weapon.burn_ticks:
        stats["burn"] = figure(weapon.burn_per_tick * TICKS_PER_SECOND)
    if weapon.slow_ticks:
        stats["slow"] = f"{1 - weapon.slow:.0%}"
    return stats


def stat_tip(name: str, weapon: Weapon) -> str:
    ticks = weapon.burn_ticks if name == "burn" else weapon.slow_ticks
    return words(f"stat_tip.{name}", seconds=figure(ticks / TICKS_PER_SECOND))
