"""Finds rows of Defense's tables that make a battle unwinnable, or that no battle uses."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from components.run.inventory import Assembly, Part
from config.engine.checking.checks import names_in
from config.engine.diagnostics import Category
from config.engine.phrases import shown, way_out
from config.engine.review import Finding, unused_rows
from config.schemas import Config, Mode
from config.schemas.defense.battle import BattleRow
from config.schemas.defense.enemy import bosses_of, recruits_at
from config.schemas.defense.map import Tile, is_open
from config.schemas.run.abilities import with_brought
from config.schemas.run.features import Feature
from config.schemas.run.modes import NodeKind
from config.schemas.run.parts import Slot, kinds_of
from config.schemas.run.quality import QUALITIES
from systems.defense.enemies.variants import stand_ins
from systems.defense.map.generation.review import review_recipe
from systems.defense.map.layouts import maps_of, maps_of_land
from systems.defense.towers.stats import stats_of
from systems.defense.vocabulary.actions.apply import Apply
from systems.run.making import make_set
from systems.run.review import keys_at, levels_without_rows, places_of, rows_never_reached


class _Fight(NamedTuple):
    """A battle's row as one mode reaches it, in one land."""

    mode: Mode
    row: BattleRow
    land: str | None


def review(config: Config) -> Iterator[Finding]:
    modes = [mode for mode in config.modes.values() if mode.has_battles]
    fights = [fight for mode in modes for fight in _fights_of(config, mode)]
    yield from rows_never_reached(config, "defense_battle", (f.row.key for f in fights), "a battle")
    for mode in modes:
        yield from levels_without_rows(config, "defense_battle", mode)
    yield from _maps(config, fights)
    yield from _lands(config, fights)
    yield from _energy(config, modes, fights)
    yield from _enemies(config, fights)
    yield from _bosses(config)
    yield from _formations(config)
    yield from _affixes(config, modes, fights)
    yield from _abilities_and_statuses(config)


def _fights_of(config: Config, mode: Mode) -> Iterator[_Fight]:
    """Every battle of a mode in every land, since a talent can make any land the first."""
    for key in keys_at(config.defense_battle, places_of(mode, lambda kind: kind.is_battle)):
        for land in mode.themes or [None]:
            yield _Fight(mode, config.defense_battle[key], land)


def _maps(config: Config, fights: list[_Fight]) -> Iterator[Finding]:
    used: set[str] = set()
    unblocked: dict[str, Mode] = {}
    for mode, row, land in fights:
        used.update(maps := maps_of(config, row, land))
        if not mode.allows(Feature.BLOCKING):
            unblocked.update(dict.fromkeys(maps, mode))
    for name, each in config.defense_map.items():
        if each.generate:
            yield from review_recipe(config, each, each.generate)
        elif any(Tile.SPOT in line for line in each.layout):
            continue
        elif not is_open(each.layout):
            message = f"this map has nowhere to build; mark some spots with {Tile.SPOT}"
            yield Finding(Category.UNWINNABLE, "defense_map", each, ("layout",), message)
        elif name in unblocked:
            message = (
                f"the mode {unblocked[name].mode_id} has no blocking, so it cannot build on this "
                f"open ground; mark some spots with {Tile.SPOT}, or give the mode that feature"
            )
            yield Finding(Category.UNWINNABLE, "defense_map", each, ("layout",), message)
    message = "no battle is fought on this map; add it to a battle's maps, or give it a theme"
    yield from unused_rows(config, "defense_map", used, message)


def _lands(config: Config, fights: list[_Fight]) -> Iterator[Finding]:
    """Find lands with no maps, and battles whose own maps are always replaced by a land's."""
    lands = dict.fromkeys(fight.land for fight in fights if fight.land)
    mapped = {land for land in lands if maps_of_land(config, land)}
    for land in lands:
        if land not in mapped:
            message = f'no map belongs to this land; give one the line theme = "{land}"'
            yield Finding(Category.IGNORED, "theme", config.theme[land], ("theme_id",), message)
    on_own_maps = {fight.row.key for fight in fights if fight.land not in mapped}
    for mode, row, _ in fights:
        if row.maps and row.key not in on_own_maps:
            message = (
                f"only a mode with lands, such as {mode.mode_id}, has this battle, and it fights "
                "on the land's maps; remove maps, and give each map its theme"
            )
            yield Finding(Category.IGNORED, "defense_battle", row, ("maps",), message)


def _energy(config: Config, modes: list[Mode], fights: list[_Fight]) -> Iterator[Finding]:
    """Find battles that start with too little energy for any tower that the player could have."""
    least = _least_price(config, _plain_parts(config))
    prices = {fight.row.key: (least, "any tower") for fight in fights}
    for mode in modes:
        if all(kind.is_battle for kind in mode.kinds_at(0)):
            sets = (config.defense_tower[name] for name in mode.towers + mode.spares)
            price = _least_price(config, [part for each in sets for part in make_set(config, each)])
            key = config.defense_battle.locate(1, 0)[0].key
            if price > prices[key][0]:
                prices[key] = price, f"any tower that the mode {mode.mode_id} starts with"
    for key, (price, which) in prices.items():
        if (row := config.defense_battle[key]).starting_energy < price:
            message = f"this is less than {which} costs; raise it to {price:,} or more"
            yield Finding(Category.UNWINNABLE, "defense_battle", row, ("starting_energy",), message)


def _plain_parts(config: Config) -> list[Part]:
    quality = min(QUALITIES, key=lambda each: config.quality[each].energy_percent)
    kinds = ((slot, row) for slot in Slot for row in kinds_of(config, slot).values())
    return [Part(slot, row.key, quality, (), row.durability) for slot, row in kinds]


def _least_price(config: Config, parts: list[Part]) -> int:
    def cheapest(slot: Slot) -> Part:
        own = (part for part in parts if part.slot is slot)
        return min(own, key=lambda part: (kinds_of(config, slot)[part.kind].price, part.quality))

    muzzle, bearing, base = map(cheapest, Slot)
    return stats_of(config, Assembly(muzzle, bearing, base)).price


def _enemies(config: Config, fights: list[_Fight]) -> Iterator[Finding]:
    swaps = {land: stand_ins(config, land) for land in {fight.land for fight in fights}}
    met = {swaps[fight.land].get(name, name) for fight in fights for name in _comers(config, fight)}
    others = (name for name in config.schemas() if name not in ("ability", "defense_enemy"))
    held = with_brought(config, tuple(names_in(config, others, "ability")))
    met |= {enemy for ability in held for enemy, _ in ability.broods}
    outdone = list(_second_stand_ins(config))
    yield from outdone
    used = _with_broods(config, met) | {finding.row.key for finding in outdone}
    message = "this enemy is in no battle that a mode has; add it to a wave, or give it in_waves"
    yield from unused_rows(config, "defense_enemy", used, message)


def _comers(config: Config, fight: _Fight) -> Iterator[str]:
    """The enemies that a fight's waves name, and those that they could draw."""
    mode, row, land = fight
    yield from (squad.enemy for wave in row.waves for squad in wave.squads)
    bosses = bosses_of(config, land)
    if any(wave.boss for wave in row.waves):
        yield from (boss.enemy_id for boss in bosses)
    if any(wave.budget for wave in row.waves):
        places = places_of(mode, lambda kind: kind.is_battle)
        last = max(at for at in places if config.defense_battle.locate(*at)[0] is row)
        roles = {rank.role for each in config.defense_formation.values() for rank in each.ranks}
        for home in {land} if land else {None, *(boss.theme for boss in bosses)}:
            recruits = recruits_at(config, max(last, row.key), home)
            yield from (name for name, terms in recruits.items() if terms.role in roles)


def _bosses(config: Config) -> Iterator[Finding]:
    for row in config.defense_enemy.values():
        if row.boss and row.base_damage is not None:
            message = "a boss that arrives destroys the base, whatever this says; remove it"
            yield Finding(Category.IGNORED, "defense_enemy", row, ("base_damage",), message)


def _formations(config: Config) -> Iterator[Finding]:
    enemies = config.defense_enemy.values()
    roles = dict.fromkeys(row.in_waves.role for row in enemies if row.in_waves)
    for row in config.defense_formation.values():
        for place, rank in enumerate(row.ranks):
            if rank.role not in roles:
                advice = way_out(rank.role, roles) if roles else "give one in_waves"
                message = f"no enemy has the role {shown(rank.role)}; {advice}"
                path = "ranks", place, "role"
                yield Finding(Category.UNUSED, "defense_formation", row, path, message)
    used = {name for name, row in config.defense_formation.items() if row.weight}
    used |= {row.boss.escort for row in enemies if row.boss}
    message = "no wave takes this formation; give it a weight, or make it a boss's escort"
    yield from unused_rows(config, "defense_formation", used, message)


def _affixes(config: Config, modes: list[Mode], fights: list[_Fight]) -> Iterator[Finding]:
    has_elites = any(NodeKind.ELITE in mode.kinds for mode in modes)
    if not (has_elites * config.feature_rules.elite.affixes or any(f.row.affixes for f in fights)):
        message = "no battle has an affix; set affixes in a battle's row, or for the elite"
        yield from unused_rows(config, "defense_affix", (), message)


def _with_broods(config: Config, enemies: Iterable[str]) -> set[str]:
    found, new = set[str](), set(enemies)
    while new:
        found |= new
        new = {each.enemy for name in new for each in config.defense_enemy[name].broods(config)}
        new -= found
    return found


def _second_stand_ins(config: Config) -> Iterator[Finding]:
    swaps = {land: stand_ins(config, land) for land in config.theme}
    for name, row in config.defense_enemy.items():
        if (role := row.stands_in) and (taker := swaps[role.theme][role.enemy]) != name:
            message = (
                f"{taker} also stands in for {role.enemy} in {role.theme}, and takes every squad; "
                "keep one of the two, or name another enemy"
            )
            yield Finding(Category.UNREACHABLE, "defense_enemy", row, ("stands_in",), message)


def _abilities_and_statuses(config: Config) -> Iterator[Finding]:
    holders = (name for name in config.schemas() if name != "ability")
    held = with_brought(config, tuple(names_in(config, holders, "ability")))
    message = "nothing holds this ability; add it to the abilities of a tag, an enemy or an item"
    yield from unused_rows(config, "ability", {row.key for row in held}, message)
    actions = (action for row in config.ability.values() for action in row.do)
    applied = {action.status for action in actions if isinstance(action, Apply)}
    # A row that is only a flag under the flag's own name is stock, for abilities yet to be written.
    stock = {name for name, row in config.status.items() if row.effects == {*row.flags} == {name}}
    message = 'no ability applies this status; name it in an action "apply"'
    yield from unused_rows(config, "status", applied | stock, message)
