"""Enemies and grades in words, from their tables."""

from collections.abc import Iterator

from config.engine.player.figures import figure, percent
from config.engine.player.words import listed, local, words
from config.schemas import Config
from config.schemas.defense.enemy import EnemyRow


def describe_enemy(config: Config, row: EnemyRow, hp_scale: float) -> str:
    def lines() -> Iterator[str]:
        yield local(row.display_name)
        yield words("enemy.body", hp=figure(row.hp * hp_scale), speed=figure(row.speed))
        yield words("enemy.stakes", bounty=figure(row.bounty), damage=figure(row.base_damage))
        if row.drop_chance:
            yield words("enemy.drops", chance=percent(row.drop_chance))
        if row.armour:
            yield words("enemy.armour", armour=figure(row.armour))
        if row.shield_hits:
            yield words("enemy.shield", hits=row.shield_hits)
        for element, share in row.resist:
            if share:
                key = "enemy.resists" if share > 0 else "enemy.weak"
                yield words(key, element=words(f"element.{element}"), share=abs(share))
        yield from (
            words(f"enemy.{trait}") for trait in ("flies", "steadfast") if getattr(row, trait)
        )
        if row.lava_speed_multiplier != 1:
            yield words("enemy.lava", times=figure(row.lava_speed_multiplier))
        if row.heals:
            yield words("enemy.heals")
        if row.splits:
            name = local(config.defense_enemy[row.splits.enemy].display_name)
            yield words("enemy.splits", count=row.splits.count, name=name)
        if row.phases:
            yield words("enemy.phases", shares=listed(f"{p.hp_share:.0%}" for p in row.phases))

    return "\n".join(lines())


def describe_tiers(config: Config) -> str:
    lines = []
    for tier in config.defense_rules.tiers:
        terms = {"gold": tier.gold_percent, "choices": tier.choices, "wear": tier.extra_wear}
        effects = [words(f"tier.{name}", amount=n) for name, n in terms.items() if n]
        least = words(
            "tier.least" if tier.health_percent else "tier.any", percent=tier.health_percent
        )
        lines.append(
            f"{local(tier.display_name)}, {least}: {', '.join(effects) or words('tier.plain')}"
        )
    return "\n".join(lines)
