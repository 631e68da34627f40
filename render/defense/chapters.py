"""Defense's chapters of the reference, and the cards that its tips share with them."""

from collections.abc import Iterator
from functools import partial

from components.run.inventory import Part
from config.engine.player.words import words
from config.schemas import Config
from config.schemas.defense.enemy import bosses_of
from config.schemas.run.abilities import StatusRow
from config.schemas.run.parts import ForkRow, MuzzleRow, Slot, kinds_of
from config.schemas.run.quality import WORST
from render.defense.affixes import affix_card
from render.defense.bosses import boss_card
from render.defense.enemies import art_of
from render.defense.grounds import ground_cards
from render.defense.wording import describe_enemy
from render.parts.abilities import describe_status
from render.parts.art import ELEMENTS, part_icon, turret_icon, turret_of
from render.parts.goods import good_icon, good_tip
from render.parts.marks import tag_icon
from render.parts.symbols import draw_icon
from render.parts.wording import describe_fork, describe_kind, describe_loose_tag
from render.run.chapters import land_card
from render.run.games import Card, at_middle

_ICON = 22


def _plain_part(config: Config, slot: Slot, kind: str) -> Part:
    return Part(slot, kind, WORST, (), kinds_of(config, slot)[kind].durability)


def what_it_does(slot: Slot, config: Config, kind: str) -> str:
    return describe_kind(config, _plain_part(config, slot, kind)).partition("\n")[2]


def _parts(config: Config) -> Iterator[Card]:
    for slot in Slot:
        for kind in kinds_of(config, slot):
            part = _plain_part(config, slot, kind)
            yield Card(describe_kind(config, part), partial(part_icon, config=config, part=part))
    for muzzle in config.defense_muzzle.values():
        yield from (fork_card(config, muzzle, config.defense_fork[name]) for name in muzzle.forks)


def fork_card(config: Config, muzzle: MuzzleRow, fork: ForkRow) -> Card:
    name, _, rest = describe_fork(config, fork).partition("\n")
    title = words("part.fork_of", fork=name, muzzle=muzzle.display_name)
    icon = partial(turret_icon, picture=turret_of(muzzle, fork), colour=ELEMENTS["physical"])
    return Card(f"{title}\n{rest}", icon)


def _tags(config: Config) -> Iterator[Card]:
    for tag in (name for name, row in config.tag.items() if row.enabled):
        icon = at_middle(draw_icon, tag_icon(config, tag), _ICON)
        yield Card(describe_loose_tag(config, tag), icon)


def status_card(config: Config, row: StatusRow) -> Card:
    return Card(describe_status(config, row), at_middle(draw_icon, row.icon, _ICON))


def _statuses(config: Config) -> Iterator[Card]:
    return (status_card(config, row) for row in config.status.values())


def _enemies(config: Config) -> Iterator[Card]:
    for number, row in enumerate(config.defense_enemy.values()):
        if not row.boss:
            portrait = partial(art_of(config).portrait, kind=number)
            yield Card(describe_enemy(config, row, row.hp, with_land=True), portrait)


def _bosses(config: Config) -> Iterator[Card]:
    for row in bosses_of(config, None):
        card, facts = boss_card(config, row), describe_enemy(config, row, row.hp, with_land=True)
        yield card._replace(text=card.text + facts[facts.index("\n") :])


def _affixes(config: Config) -> Iterator[Card]:
    return (affix_card(config, row) for row in config.defense_affix.values())


def _goods(config: Config) -> Iterator[Card]:
    for row in (*config.item.values(), *config.accessory.values()):
        yield Card(good_tip(config, row), at_middle(good_icon, 28, row))


def _lands(config: Config) -> Iterator[Card]:
    return (land_card(config, row) for row in config.theme.values())


CHAPTERS = {
    "parts": _parts,
    "tags": _tags,
    "battle_statuses": _statuses,
    "enemies": _enemies,
    "bosses": _bosses,
    "affixes": _affixes,
    "goods": _goods,
    "lands": _lands,
    "ground": ground_cards,
}
