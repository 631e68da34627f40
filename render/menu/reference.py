"""Everything in the games, described from the tables that are in force."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from arcade import key

from components.run.inventory import Part
from config.engine.player.figures import figure, percent
from config.engine.player.words import local, words
from config.schemas import Config
from config.schemas.defense.tower import Slot
from config.schemas.dice.lucky import LuckyResultRow
from config.schemas.run.quality import WORST
from render.defense.descriptions import describe_enemy, describe_theme
from render.defense.enemies import EnemyArt
from render.dice.faces import die, lucky_die
from render.dice.wording import describe_rule
from render.engine.drawing import icons, theme
from render.engine.drawing.canvas import Canvas
from render.engine.drawing.rect import Rect
from render.engine.widgets.page import page
from render.engine.widgets.pager import Pager
from render.engine.widgets.ui import Action, Look, Ui
from render.parts.art import part_icon
from render.parts.goods import good_icon, good_tip
from render.parts.marks import effect_icon
from render.parts.wording import describe_part, describe_tag
from render.sweep.foes import portrait
from render.sweep.wording import describe_armour
from systems.dice.odds import Faces, rule_odds
from systems.dice.roll.resolving import mode_of
from systems.parts import kinds_of
from systems.sweep.combat.damage import beat_damage


class _Entry(NamedTuple):
    text: str
    """Its first line is its name."""
    draw: Callable[[Canvas, Rect], object]


class Reference:
    def __init__(self) -> None:
        self._chapter, self._pager = next(iter(_CHAPTERS)), Pager()

    def compose(self, ui: Ui, config: Config, close: Action) -> None:
        foot, area = page(ui, words("reference.title"), words("reference.about"), close)
        tabs, area = area.cut_top(32)
        names = list(_CHAPTERS)
        following = names[(names.index(self._chapter) + 1) % len(names)]
        for name, place in zip(names, tabs.columns(len(names), 6), strict=True):
            look = Look.CHOSEN if name == self._chapter else Look.PLAIN
            ui.button(
                place,
                words(f"reference.{name}"),
                partial(self._turn_to, name),
                keys=(key.TAB,) * (name == following),
                look=look,
            )
        entries = list(_CHAPTERS[self._chapter](config))
        for entry, place in self._pager.lay_out(ui, entries, area.grid(3, 2), foot):
            ui.canvas.box(place, theme.RAISED)
            ui.hotspot(place, tip=entry.text)
            icon, card = place.inset(10, 8).cut_left(36)
            entry.draw(ui.canvas, icon._replace(height=icon.width))
            name, _, text = entry.text.partition("\n")
            title, card = card.cut_top(24, gap=0)
            ui.canvas.text(name, title, theme.BODY_BOLD)
            ui.paragraph(text, card)

    def _turn_to(self, chapter: str) -> None:
        self._chapter, self._pager = chapter, Pager()


def _parts(config: Config) -> Iterator[_Entry]:
    for slot in Slot:
        for kind, row in kinds_of(config, slot).items():
            part = Part(slot, kind, WORST, (), row.durability)
            yield _Entry(
                describe_part(config, part).rpartition("\n")[0],
                partial(part_icon, config=config, part=part),
            )


def _tags(config: Config) -> Iterator[_Entry]:
    for tag in (name for name, row in config.tag.items() if row.enabled):
        yield _Entry(
            describe_tag(config, tag, 1, 1), _at_middle(effect_icon, config.tag_config[tag].effect)
        )


def _enemies(config: Config) -> Iterator[_Entry]:
    art = EnemyArt(config)
    for number, row in enumerate(config.defense_enemy.values()):
        yield _Entry(describe_enemy(config, row, 1), partial(art.portrait, kind=number))


def _goods(config: Config) -> Iterator[_Entry]:
    for row in (*config.item.values(), *config.accessory.values()):
        yield _Entry(good_tip(row), _at_middle(good_icon, 28, row))


def _lands(config: Config) -> Iterator[_Entry]:
    for row in config.theme.values():
        yield _Entry(
            f"{local(row.display_name)}\n{describe_theme(config, row)}",
            _at_middle(icons.base, 28, theme.of_hue(row.hue)),
        )


def _foes(config: Config) -> Iterator[_Entry]:
    for row in {row.enemy_id: row for row in reversed(list(config.enemy.values()))}.values():
        beats = " – ".join(figure(beat_damage(row, row.atk, beat)) for beat in row.pattern)
        facts = words("reference.foe", hp=figure(row.hp), beats=beats)
        yield _Entry(
            f"{local(row.display_name)}\n{facts}\n{describe_armour(config, row)}",
            partial(portrait, row=row),
        )


def _throws(config: Config) -> Iterator[_Entry]:
    """Each rule as the first set that can fire it throws it, and then the lucky results."""
    told = set()
    for set_id, dice in config.dice_set.items():
        for name, odds in rule_odds(config, set_id).items():
            if name and odds.chance and name not in told:
                told.add(name)
                row, chance = config.dice_rule[name], percent(float(odds.chance))
                facts = words("reference.throw", dice=dice.dice_count, chance=chance)
                pays = words("reference.pays", prize=describe_rule(config, row))
                text = f"{local(row.display_name)}\n{facts}\n{pays}"
                yield _Entry(text, partial(_throw, faces=odds.example))
    for result in config.lucky_result.values():
        if result.enabled and (mode := mode_of(config, result, in_tutorial=False)):
            leads = words("reference.lucky", mode=local(mode.display_name))
            rests = words("side.rests", count=result.cooldown) if result.cooldown else ""
            yield _Entry(
                f"{local(result.display_name)}\n{leads}\n{rests}", partial(_lucky, row=result)
            )


def _throw(canvas: Canvas, area: Rect, faces: Faces) -> None:
    for place, face in enumerate(faces):
        die(canvas, (area.x, area.y + place * 27), 24, face)


def _lucky(canvas: Canvas, area: Rect, row: LuckyResultRow) -> None:
    lucky_die(canvas, (area.x, area.y), 32, row)


def _at_middle(draw: Callable[..., object], *details: object) -> Callable[[Canvas, Rect], object]:
    return lambda canvas, area: draw(canvas, area.x, area.y, *details)


_CHAPTERS = {
    "parts": _parts,
    "tags": _tags,
    "enemies": _enemies,
    "goods": _goods,
    "lands": _lands,
    "foes": _foes,
    "throws": _throws,
}
