"""What the lab keeps and shows of a battle. A tower's damage goes to its parts and tags."""

from collections.abc import Iterator, Mapping
from functools import partial

from components.defense.battle import Base, Overtime
from components.defense.towers import Armoury, Does, Tower
from components.run.inventory import Accessory, Assembly, Part, Satchel, Sortie
from config.schemas import Config, Mode
from config.schemas.run.tags import EffectKind
from headless.engine.lab.record import Count, Figure, Share, group_of
from headless.engine.lab.tally import Tally
from headless.run.notebook import PART_GROUPS, GameNotes, Notebook, most_nodes
from headless.run.whims import added
from systems.defense.enemies.health import damage_by_source
from systems.defense.events import ItemUsed, Sold
from systems.defense.towers.stats import dose_of, doses_of
from systems.parts import accessories_of, stacks_of, table_of, tags_of


def _note_battle(notebook: Notebook, command: object) -> None:
    world = notebook.world
    if notebook.game != "defense":  # so the battle has just begun
        sound = (part for _, part in world.query(Part) if part.durability)
        notebook.offer(_things_in(notebook.config, *sound))
        notebook.offer(f"accessory.{each.kind}" for _, each in world.query(Accessory))
        notebook.offer(f"item.{item}" for item in world.single(Satchel).items)
    for used in world.events.of(ItemUsed):
        notebook.pick(f"item.{used.item}")
    for sold in world.events.of(Sold):
        _credit(notebook, sold.weapon, sold.damage)
    if not world.in_node:
        for tower in world.pool(Tower):
            _credit(notebook, int(tower.weapon), damage_by_source(tower))
    _note_health(notebook)


def _note_health(notebook: Notebook) -> None:
    """Once, as the battle is won or lost. Extra waves cannot change how it was won."""
    world, record = notebook.world, notebook.record
    is_decided = world.has(Overtime) or not world.in_node
    if is_decided and str(len(record.route)) not in record.series.get("base_health", {}):
        base, lost = world.single(Base), record.figure("base_health_lost")
        record.figures["base_health_lost"] = lost + base.full_health - base.health
        notebook.plot("base_health", base.health * 100 // base.full_health)


def _credit(notebook: Notebook, weapon: int, damage: Mapping[Does, float]) -> None:
    world, config = notebook.world, notebook.config
    tower = world.single(Sortie).towers[world.single(Armoury).weapons[weapon].slot]
    fitted = (f"accessory.{row.key}" for row in accessories_of(config, tower))
    for thing in (*_things_in(config, *tower.parts), *dict.fromkeys(fitted)):
        notebook.pick(thing)
        notebook.count("damage", thing, round(added(damage.values())))
    for tag, amount in _added_by_tags(config, tower, damage):
        notebook.count("tag_damage", tag, round(amount))


def _things_in(config: Config, *parts: Part) -> list[str]:
    """The kinds and the tags of some parts, once each."""
    kinds = [f"{table_of(part.slot)}.{part.kind}" for part in parts]
    tags = [f"tag.{tag}" for part in parts for tag in tags_of(config, part)]
    return list(dict.fromkeys(kinds + tags))


def _added_by_tags(
    config: Config, tower: Assembly, damage: Mapping[Does, float]
) -> Iterator[tuple[str, float]]:
    """Tags with one effect share its damage equally. A slow or a freeze deals none."""
    stacks = stacks_of(config, tower)
    tags = {kind: [t for t in stacks if config.tag_config[t].effect is kind] for kind in EffectKind}
    dealers = (kind for kind in EffectKind if kind is not EffectKind.STOKE)
    dealt: dict[EffectKind, float] = {kind: damage.get(Does[kind.name], 0.0) for kind in dealers}
    if not tags[EffectKind.BURN] and not tags[EffectKind.STOKE]:  # the burn is a pyre's own
        tags[EffectKind.BURN] = tags[EffectKind.SPREAD] + tags[EffectKind.BURST]
    if tags[EffectKind.STOKE]:
        burns = (dose_of(config, tag, stacks[tag]).burn_per_second for tag in tags[EffectKind.BURN])
        stoked = max(dose.burn_per_second for dose in doses_of(config, (*stacks.elements(),), 1.0))
        unstoked = dealt[EffectKind.BURN] * max(burns, default=0.0) / stoked
        dealt |= {EffectKind.BURN: unstoked, EffectKind.STOKE: dealt[EffectKind.BURN] - unstoked}
    for kind, amount in dealt.items():
        yield from ((f"tag.{tag}", amount / len(tags[kind])) for tag in tags[kind])


def _figures(config: Config, mode: Mode) -> dict[str, Figure]:
    battles = most_nodes(mode, lambda kind: kind.is_battle)
    health = max(row.base_health for row in config.defense_battle.values())
    return {
        "base_health_lost": Figure("Base health lost", most=battles * health),
        "extra_waves": Figure("Extra waves banked"),
    }


def _share(count: str, tally: Tally, thing: str) -> Share:
    """Each tower has one muzzle, so the muzzles' damage is all that there was."""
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
    figures=_figures,
    series={"base_health": "Base health after each battle, %"},
    counts={"damage": _DEALT, "tag_damage": _ADDED},
    picks={"item": "Battle items"},
)
