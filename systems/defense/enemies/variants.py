"""The kinds of enemy as a land and a battle's affixes change them."""

from functools import lru_cache

from config.engine.schema.table import Table
from config.schemas import Config
from config.schemas.defense.affix import AffixRow
from config.schemas.defense.enemy import EnemyRow, Resistance


def stand_ins(config: Config, theme: str | None) -> dict[str, str]:
    """For each enemy that a land replaces, the enemy that takes over its squads."""
    return {
        each.stands_in.enemy: name
        for name, each in config.defense_enemy.items()
        if each.stands_in and each.stands_in.theme == theme
    }


@lru_cache(maxsize=256)
def enemies_under(config: Config, land: str | None, affixes: tuple[str, ...]) -> Table[EnemyRow]:
    """The enemy table as a land and affixes change it. Figures may exceed a row's usual ranges."""
    rows = list(config.defense_enemy.values())
    if land and (heat := config.theme[land].heat):
        rows = [_hardened(row, Resistance(fire=heat.fire_resist)) for row in rows]
    for affix in (config.defense_affix[name] for name in affixes):
        rows = [_with_affix(_hardened(row, affix.resist), affix) for row in rows]
    return Table(rows)


def _hardened(row: EnemyRow, least: Resistance) -> EnemyRow:
    """Raise an enemy's resistances to `least`. A weakness is left as it is."""
    raised = {
        element: share for element, share in least if 0 <= getattr(row.resist, element) < share
    }
    return (
        row.model_copy(update={"resist": row.resist.model_copy(update=raised)}) if raised else row
    )


def _with_affix(row: EnemyRow, affix: AffixRow) -> EnemyRow:
    changes = {
        "speed": row.speed * (1 + affix.speed_percent / 100),
        "armour": row.armour + affix.armour,
        "shield_hits": row.shield_hits + affix.shield_hits,
    }
    return row.model_copy(update=changes)
