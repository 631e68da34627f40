"""Tables' texts, abilities and holdings in the player's words."""

from collections.abc import Iterable, Iterator

from components.run.progress import Run
from config.engine.abilities.holding import HeldAs
from config.engine.abilities.row import AbilityRow
from config.engine.player.describing import describe
from config.engine.player.words import listed, local, words
from config.engine.schema.allowed import marker
from config.engine.schema.table import Row
from config.schemas import Config
from config.schemas.run.abilities import Role as BattleRole
from config.schemas.run.holdings import Holding, KitRow
from config.schemas.run.modes import ModeRow
from config.schemas.run.stats import Stat
from config.schemas.sweep.abilities import Role
from ecs.world import World
from render.parts.abilities import describe_all, describe_lent
from render.parts.caching import cached_by_language
from render.parts.wording import in_a_line, tower_name
from systems.defense.abilities.held import held_by
from systems.holdings import abilities_in
from systems.run.making import assemble_set

_PERCENTS = Stat.ENEMY_HEALTH, Stat.ENEMY_ATTACK, Stat.WAVE_HEALTH, Stat.EARLY_ENERGY
"""The stats that are percents themselves, so that what is added to one is a percent too."""
_OF_BATTLES = "tower_abilities", "battle_abilities"
"""The lists of a holding whose wording needs more than their rows."""


def row_text(saved: str, texts: Iterable[str | None]) -> str:
    """Saved state holds a text as a plain string. To translate it, find it among `texts`."""
    return local(next((text for text in texts if text == saved), saved))


def node_note(config: Config, note: str) -> str:
    """What the chronicle says of a node: a battle's grade, or an event's name."""
    grades = [tier.display_name for tier in config.defense_rules.tiers]
    return row_text(note, (*grades, *(row.display_name for row in config.event.values())))


def ability_lines(config: Config, rows: Iterable[AbilityRow], role: str) -> list[str]:
    """A sentence for each, after any name of its own."""
    told = ((row.display_name, describe(row, config, (role,))) for row in rows)
    return [
        words("ability_line.named", name=name, text=text) if name else text for name, text in told
    ]


def change_line(stat: Stat, add: int, percent: int = 0) -> str:
    amounts = [f"{add:+,}{'%' * (stat in _PERCENTS)}"] if add else []
    amounts += [f"{percent:+}%"] if percent else []
    change = words("between.items").join(amounts)
    return words("holding.change", change=change, stat=words(f"run_ability.stat.{stat}"))


def table_of(config: Config, row: Row) -> str:
    return next(name for name, schema in config.schemas().items() if schema is type(row))


def holding_lines(config: Config, row: Holding) -> list[str]:
    """All that a kit, a relic or a step of a ladder does, worded from its row."""
    return list(_holding_lines(config, table_of(config, row), row.key))


@cached_by_language
def _holding_lines(config: Config, table: str, name: str) -> tuple[str, ...]:
    row = getattr(config, table)[name]
    changes = listed(change_line(each.stat, each.add, each.percent) for each in row.stats)
    lines = [words("holding.sentence", text=changes)] if changes else []
    lines += _battle_lines(config, row)
    for field, about in type(row).model_fields.items():
        if (held := marker(about, HeldAs)) and field not in _OF_BATTLES:
            told = ability_lines(config, abilities_in(config, row, field), role := held.roles[0])
            lines += (words("holding.enemies", text=t) if role == Role.ENEMY else t for t in told)
    return (*lines, *(_kit_lines(config, row) if isinstance(row, KitRow) else ()))


def _battle_lines(config: Config, row: Holding) -> Iterator[str]:
    if of_towers := held_by(config, BattleRole.TOWER, row.tower_abilities):
        yield words("lent.tower", ability=in_a_line(describe_all(config, of_towers)))
    yield from describe_lent(config, row.battle_abilities)
    for tag, percent in row.tag_odds.items():
        yield words("holding.tag_odds", change=f"{percent:+}%", tag=config.tag[tag].display_name)


def starting_towers(config: Config, kit: KitRow) -> Iterator[str]:
    """A line for its own towers, and one for its spares."""
    for field in ("towers", "spares"):
        if sets := [config.defense_tower[name] for name in getattr(kit, field)]:
            names = (tower_name(config, assemble_set(config, each)) for each in sets)
            yield words(f"holding.{field}", towers=listed(names))


def _kit_lines(config: Config, kit: KitRow) -> Iterator[str]:
    if kit.gold:
        yield words("holding.gold", gold=kit.gold)
    if kit.pack:
        items = (f"{local(config.reward[n].display_name)} ×{kit.pack[n]}" for n in kit.pack)
        yield words("holding.pack", items=listed(items))
    yield from (named_line(config, config.relic[name]) for name in kit.relics)


def named_line(config: Config, row: Holding) -> str:
    text = in_a_line(holding_lines(config, row))
    return words("ability_line.named", name=row.display_name, text=text)


def wounds_line(config: Config) -> str:
    return words("wounds.rule", **dict(config.feature_rules.wounds))


def locked_note(world: World, config: Config, *tables: str, beside: Iterable[str] = ()) -> str:
    """Says how many rows of these tables are kept out of an offer because they are still locked.

    Relics count only if they are of the same pools as those `beside` which they would be offered.
    """
    pools, count = {config.relic[name].pool for name in beside}, 0
    for table, _, name in (each.partition(".") for each in world.single(Run).locked):
        if table in tables and (row := getattr(config, table).get(name)):
            count += table != "relic" or row.pool in pools
    return words("unlocks.not_offered", count=count) if count else ""


def ladder_lines(config: Config, mode: ModeRow, step: int) -> list[str]:
    """One for each hardship, up to that step."""
    return [named_line(config, config.ladder[name]) for name in mode.ladder[:step]]
