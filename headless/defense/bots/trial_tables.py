"""The tables under which a trial is played: a straight road, dummies and plain parts."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from statistics import median
from typing import Any, TypeVar

from config.engine.collector import Collector
from config.engine.schema.progress import ProgressTable
from config.engine.schema.table import Row, Section, Table
from config.schemas import Config, Mode
from config.schemas.defense.battle import BattleRow, SquadPlan, WavePlan
from config.schemas.defense.enemy import EnemyRow, Phase, Resistance
from config.schemas.defense.map import MapRow
from config.schemas.defense.rules import Upgrade
from config.schemas.run.abilities import Element, Role
from config.schemas.run.modes import NodeKind
from config.schemas.run.parts import Attack, MuzzleRow
from systems.defense.abilities.held import held_by, innate_statuses

R = TypeVar("R", bound=Row)
S = TypeVar("S", bound=Section)

_LAYOUT = ("o" * 12, "o" * 12, "S" + "#" * 10 + "B", "o" * 12)
_RANGE_CELLS, _TURN_RATE = 3, 360

SPEED = 0.4
_SECONDS_TO_KILL = (10, 20, 14, 17, 12, 22)
"""How long a usual tower takes to kill each kind of dummy, in turn."""
_SQUADS, _HEADS, _GAP_SECONDS = 10, 3, 23
"""These shape a wave, whose dummies come faster than they can be killed, and sometimes bunch."""
_WAVES = 8
_THIN_ARMOUR = 0.01
"""Dummies have next to no armour, since the appraisal reckons with armour itself."""
PLENTY = 10**9
_NO_GAIN = Upgrade(price_percent=0, damage_multiplier=1)

OWN, NEIGHBOUR = "on trial", "neighbour"
"""Names for a trial's rows. No row of a real table can have the first."""
_NEIGHBOURS_RATE = 5
"""Its shots are small and many, so that it wastes little on the dying."""


def usual_rate(config: Config) -> float:
    """The fire rate of a middling base, in shots a second."""
    return median(row.fire_rate for row in config.defense_base.values())


def usual_muzzle(config: Config) -> MuzzleRow:
    """The middle muzzle, by damage a second."""
    rows = sorted(config.defense_muzzle.values(), key=_punch)
    return rows[(len(rows) - 1) // 2]


def usual_damage(config: Config) -> float:
    """The damage that a plain tower deals in a second."""
    return max(_punch(usual_muzzle(config)) * usual_rate(config), 1e-3)


def _punch(row: MuzzleRow) -> float:
    return row.damage * row.pellets * row.fire_rate_multiplier


def sources(config: Config) -> Iterator[Section]:
    """Every row that a trial depends on."""
    plain = trial_tables(config, None, 1, 0)
    rules = plain.ability, plain.status, plain.tag, plain.tag_config, plain.quality
    parts = plain.defense_muzzle, plain.defense_bearing, plain.defense_base
    yield plain.defense_rules
    for table in (*rules, *parts, plain.defense_enemy):
        yield from table.values()


def trial_tables(config: Config, immunity: Element | None, haste: int, level: int) -> Config:
    """The game's abilities, statuses, tags and muzzles, with all else as plain as can be."""
    difficulties = tuple(_like(each, hp_percent=100) for each in config.meta.difficulties)
    dummies = _dummies(config, immunity)
    mode = Mode.model_construct(mode_id=OWN, display_name=OWN, nodes=(NodeKind.BATTLE,))
    ground = MapRow.model_construct(map_id=OWN, display_name=OWN, layout=_LAYOUT)
    battle = BattleRow.model_construct(
        level_index=1,
        node_depth=0,
        maps=(ground.key,),
        starting_energy=PLENTY,
        base_health=PLENTY,
        rest_seconds=0,
        waves=(_wave(dummies),) * _WAVES,
    )
    return replace(
        config,
        modes=Table([mode]),
        meta=_like(config.meta, difficulties=difficulties),
        defense_rules=_like(config.defense_rules, auto_start=True, upgrades=(_NO_GAIN,) * level),
        defense_enemy=dummies,
        defense_map=Table([ground]),
        defense_battle=ProgressTable([battle], "defense_battle", Collector()),
        **_parts(config, haste),
    )


def _parts(config: Config, haste: int) -> dict[str, Any]:
    plain = partial(_like, innate_tags=(), abilities=())
    gun = plain(
        usual_muzzle(config),
        muzzle_id=OWN,
        attack=Attack.BULLET,
        damage=usual_damage(config) / _NEIGHBOURS_RATE,
        pellets=1,
        armour_piercing=1,
        shot_speed=30,
        radius_cells=0.05,
        fire_rate_multiplier=1,
        range_multiplier=1,
    )
    bearing = plain(
        _first(config.defense_bearing),
        range_cells=_RANGE_CELLS,
        blind_cells=0,
        turn_rate=_TURN_RATE,
    )
    base = plain(
        _first(config.defense_base), element=Element.PHYSICAL, stored_shots=0, ignores_shields=False
    )
    bases = [
        _like(base, base_id=OWN, fire_rate=usual_rate(config) * haste),
        _like(base, base_id=NEIGHBOUR, fire_rate=_NEIGHBOURS_RATE, ignores_shields=True),
    ]
    return {
        "defense_muzzle": Table(
            plain(row, forks=()) for row in (*config.defense_muzzle.values(), gun)
        ),
        "defense_bearing": Table(_like(bearing, bearing_id=each) for each in (OWN, NEIGHBOUR)),
        "defense_base": Table(bases),
    }


def _dummies(config: Config, immunity: Element | None) -> Table[EnemyRow]:
    """Each keeps enough of its kind for conditions to ask about: a shield, say, but of one hit."""
    resist, damage = Resistance(**({immunity: 1} if immunity else {})), usual_damage(config)

    def dummy(row: EnemyRow, seconds: float) -> EnemyRow:
        innate = innate_statuses(config, held_by(config, Role.ENEMY, row.abilities))
        return _like(
            row,
            hp=damage * seconds,
            speed=SPEED,
            bounty=0,
            base_damage=0,
            drop_chance=0,
            resist=resist,
            abilities=tuple(held.row.key for held, _ in innate if not held.row.brings),
            armour=min(row.armour, _THIN_ARMOUR),
            shield_hits=min(row.shield_hits, 1),
            phases=(Phase(hp_share=0.01),) if row.phases else (),
            stands_in=None,
            in_waves=None,
            boss=None,
        )

    return Table(map(dummy, config.defense_enemy.values(), cycle(_SECONDS_TO_KILL)))


def _wave(dummies: Table[EnemyRow]) -> WavePlan:
    squads = (
        SquadPlan(enemy=name, count=_HEADS, gap_seconds=_GAP_SECONDS - n / 3, delay_seconds=n * 2.3)
        for n, name in enumerate(islice(cycle(dummies), _SQUADS))
    )
    return WavePlan(squads=tuple(squads))


def _first(table: Table[R]) -> R:
    return next(iter(table.values()))


def _like(row: S, /, **fields: Any) -> S:
    return row.model_copy(update=fields)
