"""The aids and items in the hero's pack, each with its words and its picture."""

from typing import NamedTuple

from components.run.hero import Pack
from config.engine.player.figures import figure
from config.engine.player.words import local, words
from config.schemas import Config
from config.schemas.run.pictures import Picture
from config.schemas.sweep.abilities import Role
from config.schemas.sweep.aids import AuxItemRow
from config.schemas.sweep.reward import RewardRow
from render.api import Canvas, Colour, Rect, theme
from render.parts.pictures import draw_picture
from render.run.wording import ability_lines


class PackEntry(NamedTuple):
    name: str
    is_aid: bool
    label: str
    tip: str
    held: int
    picture: Picture

    def draw(self, canvas: Canvas, area: Rect, colour: Colour = theme.TEXT) -> None:
        """Its picture, with its name if there is room, and otherwise with only its count."""
        fits = canvas.width_of(self.label, theme.SMALL_BOLD) + 36 <= area.width
        label = self.label if fits else figure(self.held)
        width = min(canvas.width_of(label, theme.SMALL_BOLD) + 27, area.width)
        icon, text = Rect.around(area.x, area.y, width, area.height).cut_left(22, gap=4)
        draw_picture(canvas, icon.x, icon.y, 21, self.picture)
        canvas.text(label, text, theme.SMALL_BOLD, colour)


def describe_item(config: Config, item: RewardRow) -> str:
    rows = (config.sweep_ability[each] for each in item.abilities)
    plain = words(f"item.{item.category}", power=item.power)
    return "\n".join([plain, *ability_lines(config, rows, Role.REWARD)])


def describe_aid(aid: AuxItemRow) -> str:
    area = words("item.area", side=2 * aid.radius + 1, middle=words(f"item.{aid.target}"))
    lines = [local(aid.display_name), words(f"item.{aid.effect_kind}", area=area)]
    return "\n".join([*lines, words("item.opens" if aid.opens else "item.free")])


def pack_contents(config: Config, pack: Pack) -> list[PackEntry]:
    entries = []
    for name, count in pack.aids.items():
        aid = config.aux_item[name]
        label = f"{local(aid.display_name)} ×{count}"
        entries.append(PackEntry(name, True, label, describe_aid(aid), count, aid.picture))
    for name, count in pack.items.items():
        item = config.reward[name]
        title, tip = local(item.display_name), describe_item(config, item)
        label = f"{title} ×{count}"
        entries.append(PackEntry(name, False, label, f"{title}\n{tip}", count, item.picture))
    return entries
