"""What became of a battle's enemies, by kind, wave and map, and what each ability did."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from components.defense.abilities import NONE, Credit
from components.defense.battle import Base, Battle, Overtime, Waves
from config.engine.schema.allowed import is_list, marker
from config.engine.schema.fields import RefersTo
from config.engine.schema.table import Row
from config.schemas import Config
from ecs.game import TICKS_PER_SECOND
from ecs.world import World
from headless.engine.lab.record import Breakdown, Column, RunRecord, add_amounts
from headless.run.breakdowns import name_in
from systems.defense.enemies.cohorts import Fates, fates_of

PLAIN_HITS, EXTRA_WAVES = "(plain hits)", "extra"
"""Keys that no ability and no wave can have."""


class Deeds(NamedTuple):
    """What an ability has done to enemies' health."""

    dealt: int
    healed: int


def fates_by_wave(world: World, config: Config) -> dict[tuple[int, str], Fates]:
    """What became of the battle's enemies, keyed by wave and kind of enemy, in that order."""
    cohorts = defaultdict[tuple[int, str], list[Fates]](list)
    for wave, enemy, fates in fates_of(world, config):
        cohorts[wave, enemy].append(fates)
    return {key: _total(cohorts[key]) for key in sorted(cohorts)}


def deeds_by_ability(world: World, config: Config) -> dict[str, Deeds]:
    """What each ability did in the battle, if it changed any enemy's health."""
    names, ledger = list(config.ability), world.pool(Credit)
    columns = (ledger[name].tolist() for name in ("ability", "dealt", "healed"))
    sums: dict[str, list[int]] = {}
    for ability, dealt, healed in zip(*columns, strict=True):
        if dealt or healed:
            name = PLAIN_HITS if ability == NONE else names[ability]
            add_amounts(sums, name, (round(dealt), round(healed)))
    return {name: Deeds(*sums[name]) for name in sorted(sums)}


def is_battle_lost(world: World) -> bool:
    """A base that falls to an extra wave does not count, since the battle was already won."""
    return not (world.single(Base).health or world.has(Overtime))


def note_breakdowns(record: RunRecord, world: World, config: Config) -> None:
    """Call this as a battle ends. Extra waves are kept apart, since they grow until one is lost."""
    battle, last_wave = world.single(Battle), world.single(Waves).total
    waves = defaultdict[int, list[Fates]](list)
    for (wave, enemy), fates in fates_by_wave(world, config).items():
        waves[wave].append(fates)
        if wave <= last_wave:
            record.add_to("enemy", enemy, fates)
    for wave, kinds in waves.items():
        key = f"level{battle.level_index}_depth{battle.node_depth}_wave{wave}"
        record.add_to("wave", key if wave <= last_wave else EXTRA_WAVES, (1, *_total(kinds)))
    whole = _total(each for wave in waves if wave <= last_wave for each in waves[wave])
    record.add_to("map", battle.map_id, (1, int(is_battle_lost(world)), *whole))
    record.figures["leaks"] = record.figure("leaks") + whole.leaked
    for ability, deeds in deeds_by_ability(world, config).items():
        record.add_to("ability", ability, (1, *deeds))


def _total(fates: Iterable[Fates]) -> Fates:
    return Fates(*map(sum, zip(*fates, strict=True)))


def _name_of_ability(config: Config, key: str) -> str:
    """An ability's name, or else its first holder's. Its id follows, since names can repeat."""
    if key == PLAIN_HITS:
        return "Plain hits"
    own = config.ability[key].display_name if key in config.ability else None
    name = own or next((name for name, held in _holders(config) if key in held), None)
    return f"{name} ({key})" if name else key


def _holders(config: Config) -> Iterator[tuple[str, tuple[str, ...]]]:
    """The name of each tag, enemy, part or other row that holds abilities, with their ids."""
    for tag, row in config.tag_config.items():
        yield config.tag[tag].display_name, row.all_abilities
    for table, schema in config.schemas().items():
        if issubclass(schema, Row) and "display_name" in schema.model_fields:
            for field, info in schema.model_fields.items():
                if is_list(info) and marker(info, RefersTo) == RefersTo("ability"):
                    rows = getattr(config, table).values()
                    yield from ((row.display_name, getattr(row, field)) for row in rows)


def _name_of_wave(config: Config, key: str) -> str:
    if key == EXTRA_WAVES:
        return "Extra waves"
    level, depth, wave = _numbers_in(key)
    return f"Level {level}, node {depth + 1}, wave {wave}"


def _place_of_wave(key: str) -> tuple[int, ...]:
    return (1,) if key == EXTRA_WAVES else (0, *_numbers_in(key))


def _numbers_in(key: str) -> list[int]:
    return [int(each) for each in re.findall(r"\d+", key)]


def _of_enemies(per: str | None, each: str) -> tuple[Column, ...]:
    return (
        Column(f"Entered {each}", "entered", per),
        Column("Leaked", "leaked", "entered", is_percent=True),
        Column(f"Base damage {each}", "base_damage", per, has_bar=True),
        Column("Damage taken, each", "damage_taken", "entered"),
        Column("Seconds alive, each", "ticks_alive", "entered", scale=1 / TICKS_PER_SECOND),
    )


BREAKDOWNS = {
    "enemy": Breakdown(
        title="Enemies",
        note="An enemy leaks when it reaches the base. Extra waves are left out.",
        amounts=Fates._fields,
        columns=_of_enemies(None, "per run"),
        name_of=name_in("defense_enemy"),
        is_printed=True,
    ),
    "wave": Breakdown(
        title="Waves",
        note="Nodes are counted from 1 in each level. "
        "An enemy belongs to the wave that had last been called when it appeared.",
        amounts=("played", *Fates._fields),
        columns=(Column("Played", "played", is_total=True), *_of_enemies("played", "per wave")),
        name_of=_name_of_wave,
        place_of=_place_of_wave,
    ),
    "map": Breakdown(
        title="Maps",
        note="Extra waves are left out.",
        amounts=("battles", "lost", *Fates._fields),
        columns=(
            Column("Battles", "battles", is_total=True),
            Column("Lost", "lost", "battles", is_percent=True),
            *_of_enemies("battles", "per battle"),
        ),
        name_of=name_in("defense_map"),
    ),
    "ability": Breakdown(
        title="Abilities",
        note="What each did to enemies' health. One that only slows or shields is not listed.",
        amounts=("battles", *Deeds._fields),
        columns=(
            Column("Battles", "battles", is_total=True),
            Column("Damage per run", "dealt", has_bar=True),
            Column("Damage per battle", "dealt", "battles"),
            Column("Healing per run", "healed"),
        ),
        name_of=_name_of_ability,
    ),
}
