"""All the parts that are owned, for the player to do something to one."""

from collections.abc import Callable, Container
from functools import partial
from typing import NamedTuple

from components.run.inventory import Fitted, Part, Purse
from config.engine.player.figures import figure
from config.engine.player.words import words
from config.schemas.run.modes import MOST_BENCHES
from ecs.game import Refusal
from render.engine.drawing import theme
from render.engine.drawing.rect import Rect
from render.engine.widgets.pager import Pager
from render.engine.widgets.ui import BACK_KEYS, ENTER_KEYS, Action, Look, Ui
from render.parts.tiles import part_tile, tower_heading
from render.run.seat import Seat
from systems.run.inventory import on_bench, tower_on


def part_shelf(
    ui: Ui,
    seat: Seat,
    pager: Pager,
    places: list[Rect],
    header: Rect,
    action: Callable[[int], object],
    note: Callable[[int], str],
    chosen: Container[int] = (),
    spares_first: bool = False,
) -> None:
    world = seat.world

    def order(each: tuple[int, Part]) -> tuple[int, int]:
        fitted = world.find(each[0], Fitted)
        if spares_first:
            return bool(fitted), each[1].quality
        return (fitted.bench, 0) if fitted else (MOST_BENCHES, -each[1].quality)

    for (entity, part), place in pager.lay_out(
        ui, sorted(world.query(Part), key=order), places, header
    ):
        part_tile(
            ui,
            place,
            seat.config,
            part,
            partial(action, entity),
            chosen=entity in chosen,
            note=note(entity),
        )


def in_use(seat: Seat, entity: int) -> str:
    return words("event.in_use") if seat.world.find(entity, Fitted) else ""


class Deed(NamedTuple):
    label: str
    command: object
    refusal: Refusal | None


class PartChooser:
    """A dialog in which parts are picked, and a button then says what will be done with them."""

    def __init__(
        self,
        seat: Seat,
        title: str,
        deed: Callable[[tuple[int, ...]], Deed],
        close: Action,
        *,
        selling: bool = False,
    ) -> None:
        """One for `selling` offers whole towers too, and stays open."""
        self._seat, self._title, self._deed, self._close = seat, title, deed, close
        self._selling, self._pager = selling, Pager()
        self._picked: tuple[int, ...] = ()

    def compose(self, ui: Ui) -> None:
        seat, world = self._seat, self._seat.world
        header, area = ui.dialog(1060, 520 if self._selling else 460).cut_top(28, gap=12)
        ui.canvas.text(self._title, header, theme.BODY_BOLD)
        foot, area = area.cut_bottom(40, gap=theme.MARGIN)
        if self._selling:
            towers, area = area.cut_top(48, gap=12)
            for bench, place in enumerate(towers.columns(MOST_BENCHES, gap=6)):
                if tower := tower_on(world, bench):
                    parts = tuple(on_bench(world, bench).values())
                    look = Look.CHOSEN if parts == self._picked else Look.PLAIN
                    ui.button(
                        place,
                        "",
                        partial(self._pick, *parts),
                        tip=words("shop.tower_tip"),
                        look=look,
                    )
                    tower_heading(ui, place.inset(8, 3), seat.config, tower)
        places = area.grid(5, 6, gap=6)
        part_shelf(
            ui,
            seat,
            self._pager,
            places,
            header,
            self._pick,
            partial(in_use, seat),
            self._picked,
            self._selling,
        )
        button, foot = foot.cut_right(240)
        back, foot = foot.cut_right(140)
        ui.button(back, words("event.back"), self._close, keys=BACK_KEYS)
        ui.hint(foot, words("shop.purse", gold=figure(world.single(Purse).gold)) * self._selling)
        if self._picked and all(world.find(each, Part) for each in self._picked):
            deed = self._deed(self._picked)
            act, why_not = partial(self._act, ui, deed.command), seat.why_not(deed.refusal)
            ui.button(button, deed.label, act, keys=ENTER_KEYS, why_not=why_not, look=Look.MAIN)
        else:
            ui.button(
                button,
                words("chooser.pick"),
                self._close,
                keys=ENTER_KEYS,
                why_not=words("chooser.pick"),
            )

    def _pick(self, *parts: int) -> None:
        self._picked = parts

    def _act(self, ui: Ui, command: object) -> None:
        self._picked = ()
        if self._seat.send(ui, command) and not self._selling:
            self._close()
