"""The charms on offer, each with what it would do to the exact odds."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from components.dice.table import CharmOffer, Sitting
from config.schemas import Config
from render.api import MIDDLE, NUMBER_KEYS, RIGHT, Look, Rect, Ui, key, local, theme, words
from render.dice import layout
from render.dice.charms import charm_tip, draw_sides, token
from render.dice.controls import Controls
from render.dice.wording import describe_charm
from render.parts.pictures import draw_picture, picture_colour
from render.run.wording import locked_note
from systems.dice.offers import DeclineCharms, TakeCharm, charms_after, is_full
from systems.dice.sights import Odds, odds_after, roll_odds
from systems.dice.standing import standing_of

_TITLE, _rest = layout.STAGE.cut_top(40, gap=6)
_FOOT, _CARDS = _rest.cut_bottom(68)
_DECLINE, _HELD = _FOOT.inset(theme.PADDING, 10).cut_right(180)
_LINE, _SIDES_LINE = 21, 32


class Change(NamedTuple):
    """One figure of the odds, before and after."""

    name: str
    tip: str
    before: str
    after: str
    is_gain: bool | None = None
    """None where more is neither better nor worse."""

    @property
    def figures(self) -> str:
        return words("charm_offer.change", before=self.before, after=self.after)


def card_places(count: int) -> list[Rect]:
    return _CARDS.centred(count, _CARDS.width / 3)


class OfferPanel:
    def __init__(self) -> None:
        self._drop: str | None = None

    def compose(self, ui: Ui, controls: Controls) -> str:
        """Draw it, and return the name of the hint that goes under it."""
        world, config = controls.world, controls.config
        offered, held = world.single(CharmOffer).charms, world.single(Sitting).charms
        ui.scene("charm offer", offered, sudden=True)
        ui.canvas.text(words("charm_offer.title"), _TITLE, theme.TITLE, align=MIDDLE)
        note = _TITLE.cut_right(280)[0]
        ui.paragraph(locked_note(world, config, "dice_charm"), note, align=RIGHT)
        drop = (self._drop if self._drop in held else held[0]) if is_full(world, config) else None
        for number, (name, card) in enumerate(zip(offered, card_places(len(offered)), strict=True)):
            _card(ui, controls, card, TakeCharm(name, drop), number)
        ui.panel(_FOOT)
        self._held(ui, controls, drop)
        label, tip = words("charm_offer.decline"), words("charm_offer.decline_tip")
        controls.button(
            ui, _DECLINE, label, DeclineCharms(), keys=(key.N,), tip=tip, look=Look.OUTLINED
        )
        return "swap" if drop else "offer"

    def _held(self, ui: Ui, controls: Controls, drop: str | None) -> None:
        config, held = controls.config, controls.world.single(Sitting).charms
        count = max(standing_of(controls.world, config).charm_slots, len(held))
        caption, area = _HELD.cut_left(190)
        if drop:
            text = words("charm_offer.give_up", name=config.dice_charm[drop].display_name)
            ui.canvas.text(text, caption, theme.SMALL_BOLD, theme.DANGER)
        else:
            ui.canvas.text(words("charm_offer.held"), caption, theme.SMALL_BOLD, theme.MUTED)
        places = area._replace(width=min(area.width, 54 * count - 6)).columns(count, gap=6)
        for place in places[len(held) :]:
            token(ui.canvas, place, None)
        for number, (name, place) in enumerate(zip(held, places, strict=False)):
            token(ui.canvas, place, config.dice_charm[name], theme.DANGER if name == drop else None)
            tip = charm_tip(controls, name)
            if drop:
                keys = (key.G,) if held[number - 1] == drop else ()
                tip += f"\n{words('charm_offer.give_up_tip')}" * (name != drop)
                ui.hotspot(place, partial(self._give_up, name), keys=keys, tip=tip)
            else:
                ui.hotspot(place, tip=tip)

    def _give_up(self, charm: str) -> None:
        self._drop = charm


def _card(ui: Ui, controls: Controls, card: Rect, take: TakeCharm, number: int) -> None:
    world, config, canvas = controls.world, controls.config, ui.canvas
    row, after = config.dice_charm[take.charm], odds_after(world, config, take)
    colour, area = picture_colour(row.picture), ui.panel(card)
    canvas.box(card, theme.faded(colour, 0.5), fill=0.04, stroke=1.5)
    picture, area = area.cut_top(68, gap=4)
    draw_picture(canvas, picture.x, picture.y, 62, row.picture)
    name, area = area.cut_top(24, gap=4)
    canvas.text(local(row.display_name), name, theme.BODY_BOLD, colour, MIDDLE)
    button, area = area.cut_bottom(theme.BUTTON_HEIGHT)
    text = describe_charm(config, take.charm, after.charms)
    rest = ui.paragraph(text, area, colour=theme.TEXT, align=MIDDLE)
    area = area.cut_top(max(rest.top - area.top, 80), gap=12)[1]
    canvas.box(Rect(area.left, area.top - 6, area.width, 1), theme.LINE, corner=0)
    before = roll_odds(world, config)
    found, height = list(changes(config, before, after)), _SIDES_LINE * len(after.sides)
    if after.sides != before.sides and area.height - height >= _LINE * min(len(found), 5):
        sides, area = area.cut_top(height, gap=2)
        draw_sides(
            canvas, sides, standing_of(world, config, charms_after(world, config, take)).outfit
        )
    _list_changes(ui, area, found)
    label = words("charm_offer.swap" if take.drop else "charm_offer.take")
    tip = words("charm_offer.take_tip", key=number + 1)
    controls.button(ui, button, label, take, keys=NUMBER_KEYS[number], tip=tip, look=Look.CHOSEN)


def _list_changes(ui: Ui, area: Rect, found: list[Change]) -> None:
    """List what a charm would change. The lines that do not fit go in a tooltip."""
    if not found:
        ui.paragraph(words("charm_offer.same"), area, align=MIDDLE)
    room = max(int(area.height / _LINE), 1)
    shown = found if len(found) <= room else found[: room - 1]
    for change in shown:
        line, area = area.cut_top(_LINE, gap=0)
        colour = {None: theme.TEXT, True: theme.HEALTH, False: theme.DANGER}[change.is_gain]
        width = ui.canvas.text(change.figures, line, theme.SMALL, colour, RIGHT)
        ui.canvas.text(change.name, line.cut_right(width, gap=4)[1], theme.SMALL, theme.MUTED)
        ui.hotspot(line, tip=f"{change.name}\n{change.tip}")
    if rest := found[len(shown) :]:
        line, more = area._replace(height=_LINE), words("charm_offer.more", count=len(rest))
        ui.canvas.text(more, line, theme.SMALL, theme.DISABLED)
        ui.hotspot(line, tip="\n".join([more, *(f"{each.name} {each.figures}" for each in rest)]))


def changes(config: Config, before: Odds, after: Odds) -> Iterator[Change]:
    """Each figure that would read differently: the means, the lucky results and the rules."""
    for name, (text, shown, is_good) in _MEANS.items():
        old, new = getattr(before, name), getattr(after, name)
        if shown(old) != shown(new):
            names = words(f"charm_offer.{text}"), words(f"charm_offer.{text}_tip")
            yield Change(*names, shown(old), shown(new), new > old if is_good else None)
    for tip, rows, olds, news in (
        ("result_tip", config.lucky_result, before.lucky_results, after.lucky_results),
        ("rule_tip", config.dice_rule, before.rules, after.rules),
    ):
        for row in (
            rows[each] for each in olds if each and _share(olds[each]) != _share(news[each])
        ):
            names = local(row.display_name), words(f"charm_offer.{tip}")
            yield Change(*names, _share(olds[row.key]), _share(news[row.key]))


def _share(chance: float) -> str:
    return f"{chance:.1%}"


_MEANS: dict[str, tuple[str, Callable[[float], str], bool]] = {
    "coins": ("coins", "{:,.1f}".format, True),
    "lucky_dice": ("lucky_dice", _share, True),
    "bonus": ("bonus", "{:.2f}".format, True),
    "rolls": ("rolls", "{:.2f}".format, True),
    "meter": ("meter", "{:.2f}".format, True),
    "rerolls": ("rerolls", "{:.2f}".format, False),
    "held": ("held_dice", _share, False),
}
"""By field of the odds: its text, how it is shown, and whether more is plainly better."""
