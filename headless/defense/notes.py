"""What the lab keeps and shows of a battle. A tower's damage goes to its parts and tags."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial

from components.defense.abilities import NONE, Credit
from components.defense.battle import Base, Overtime
from components.run.inventory import Accessory, Assembly, Part, Satchel, Sortie
from config.schemas import Config, Mode
from config.schemas.run.modes import NodeKind
from config.schemas.run.parts import table_of
from headless.defense import breakdowns, builds
from headless.engine.lab.record import Count, Figure, Share, group_of
from headless.engine.lab.tally import Tally
from headless.run.notebook import PART_GROUPS, GameNotes, Notebook, most_nodes
from systems.defense.abilities.held import Held
from systems.defense.events import ItemUsed
from systems.defense.towers.building import UpgradeTower
from systems.defense.towers.stats import levels_of, stats_of
from systems.defense.vocabulary.actions.amplify import Amplify
from systems.parts import accessories_of, tags_of

_Damage = Mapping[str | None, float]
"""Damage by the id of the ability that dealt it. None stands for a tower's plain hits."""


def _note_battle(notebook: Notebook, command: object) -> None:
    world = notebook.world
    if notebook.game != "defense":  # so the battle has just begun
        sound = (part for _, part in world.query(Part) if part.durability)
        notebook.offer(_things_in(notebook.config, *sound))
        notebook.offer(f"accessory.{each.kind}" for _, each in world.query(Accessory))
        notebook.offer(f"item.{item}" for item in world.single(Satchel).items)
    for used in world.events.of(ItemUsed):
        notebook.pick(f"item.{used.item}")
    if isinstance(command, UpgradeTower):
        builds.note_fork(notebook, command)
    if not world.in_node:
        _note_ledger(notebook)
        breakdowns.note_breakdowns(notebook.record, world, notebook.config)
        if notebook.record.route[-1] == NodeKind.BOSS:
            builds.note_boss(notebook.record, world, notebook.config)
    _note_health(notebook)


def _note_health(notebook: Notebook) -> None:
    """Note the base's health once, as the battle is won or lost. Extra waves do not count."""
    world, record = notebook.world, notebook.record
    is_decided = world.has(Overtime) or not world.in_node
    if is_decided and str(len(record.route)) not in record.series.get("base_health", {}):
        base, lost = world.single(Base), record.figure("base_health_lost")
        record.figures["base_health_lost"] = lost + base.full_health - base.health
        notebook.plot("base_health", base.health * 100 // base.full_health)


def _note_ledger(notebook: Notebook) -> None:
    """Credit damage from the ledger, which has every tower that stood, even one that was sold."""
    world, names = notebook.world, [*notebook.config.ability]
    holders = defaultdict[tuple[int, int], dict[str | None, float]](lambda: defaultdict(float))
    columns = (world.pool(Credit)[each].tolist() for each in ("tower", "slot", "ability", "dealt"))
    for tower, slot, ability, dealt in zip(*columns, strict=True):
        holders[tower, slot][None if ability == NONE else names[ability]] += dealt
    for (_, slot), damage in holders.items():
        if slot != NONE:
            _credit(notebook, world.single(Sortie).towers[slot], damage)


def _credit(notebook: Notebook, tower: Assembly, damage: _Damage) -> None:
    config = notebook.config
    fitted = (f"accessory.{row.key}" for row in accessories_of(config, tower))
    for thing in (*_things_in(config, *tower.parts), *dict.fromkeys(fitted)):
        notebook.pick(thing)
        notebook.count("damage", thing, round(math.fsum(damage.values())))
    for tag, amount in _added_by_tags(config, tower, damage):
        notebook.count("tag_damage", tag, round(amount))


def _things_in(config: Config, *parts: Part) -> list[str]:
    """The kinds and the tags of some parts, once each."""
    kinds = [f"{table_of(part.slot)}.{part.kind}" for part in parts]
    tags = [f"tag.{tag}" for part in parts for tag in tags_of(config, part)]
    return list(dict.fromkeys(kinds + tags))


def _added_by_tags(config: Config, tower: Assembly, damage: _Damage) -> Iterator[tuple[str, float]]:
    """Yield the damage that each tag added.

    The tags that give an ability share its plain damage equally. The tags that amplify that ability
    share the rest.
    """
    abilities = stats_of(config, tower, len(levels_of(config)) - 1).abilities
    acting = [each for each in abilities.acting if each]
    for name in dict.fromkeys(each.row.key for each in acting):
        dealers = [each for each in acting if each.row.key == name]
        dealt = damage.get(name, 0.0)
        plain = dealt / max(1.0, *(each.amplified for each in dealers))
        yield from _shared(plain, dealers)
        yield from _shared(dealt - plain, [h for h in abilities.held if _amplifies(h, name)])


def _amplifies(held: Held, name: str) -> bool:
    return any(isinstance(each, Amplify) and each.ability == name for each in held.row.do)


def _shared(amount: float, among: list[Held]) -> Iterator[tuple[str, float]]:
    return ((f"tag.{each.tag}", amount / len(among)) for each in among if each.tag)


def _figures(config: Config, mode: Mode) -> dict[str, Figure]:
    battles = most_nodes(mode, lambda kind: kind.is_battle)
    health = max(row.base_health for row in config.defense_battle.values())
    return {
        "base_health_lost": Figure("Base health lost", most=battles * health),
        "leaks": Figure("Leaks"),
        "extra_waves": Figure("Extra waves banked"),
    }


def _share(count: str, tally: Tally, thing: str) -> Share:
    """A thing's share of all damage. Each tower has one muzzle, so the muzzles' sum is all."""
    dealt = tally.counts["damage"]
    whole = sum(dealt[each] for each in dealt if group_of(each) == "defense_muzzle")
    return Share(tally.counts[count][thing] / max(whole, 1))


_SECTION = (
    "Share of damage",
    "A tower's damage counts for each of its parts and tags. "
    "A slow or a freeze adds none by itself.",
)
_DEALT = Count(
    groups=PART_GROUPS | {"tag": "Towers with the tag"},
    share=partial(_share, "damage"),
    section=_SECTION,
    prefix="damage.",
    tops={f"top_{slot}": f"defense_{slot}" for slot in ("muzzle", "bearing", "base")}
    | {"top_tag": "tag"},
)
_ADDED = Count({"tag": "Added by the tag itself"}, partial(_share, "tag_damage"), _SECTION)
NOTES = GameNotes(
    after_command=_note_battle,
    after_ticks=_note_health,
    after_run=builds.note_build,
    figures=_figures,
    series={"base_health": "Base health after each battle, %"},
    counts={"damage": _DEALT, "tag_damage": _ADDED},
    breakdowns=breakdowns.BREAKDOWNS | builds.BREAKDOWNS,
    picks={"defense_fork": "Forks", "item": "Battle items"},
)
