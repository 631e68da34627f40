"""All the parts that are owned, for the player to do something to one."""

from collections import Counter
from collections.abc import Callable, Container, Iterable
from functools import partial
from typing import NamedTuple

from components.run.inventory import Fitted, Part, Purse
from config.engine.player.figures import figure
from config.engine.player.words import words
from config.schemas.run.modes import MOST_BENCHES
from config.schemas.run.parts import Slot
from ecs.game import Refusal
from ecs.world import World
from render.api import BACK_KEYS, ENTER_KEYS, Action, Look, Pager, Rect, Ui, theme
from render.parts.tiles import part_tile, tower_heading
from render.parts.wording import in_a_line
from render.run.seat import Seat
from systems.run.inventory import on_bench, tower_on


def owned_parts(world: World, spares_first: bool = False) -> list[tuple[int, Part]]:
    """Bench by bench and then the best spares, unless the worst spares are to come first."""

    def order(each: tuple[int, Part]) -> tuple[int, int]:
        fitted = world.find(each[0], Fitted)
        if spares_first:
            return bool(fitted), each[1].quality
        return (fitted.bench, 0) if fitted else (MOST_BENCHES, -each[1].quality)

    return sorted(world.query(Part), key=order)


def bench_note(world: World, entity: int) -> str:
    """Which bench a part is on. It is empty for a spare."""
    fitted = world.find(entity, Fitted)
    return words("workshop.bench", number=fitted.bench + 1) if fitted else ""


def emptied_benches(world: World, entities: Iterable[int]) -> str:
    """A warning for each bench that would lose any of these parts."""
    losses = Counter(fitted.bench for each in entities if (fitted := world.find(each, Fitted)))
    return in_a_line(
        words("chooser.loses_tower" if count == len(Slot) else "chooser.empties", bench=bench + 1)
        for bench, count in sorted(losses.items())
    )


def picking_dialog(ui: Ui, title: str, close: Action, height: float = 460) -> list[Rect]:
    """Returns its header, its body, the room for a remark, and the place of its main button."""
    header, area = ui.dialog(1060, height).cut_top(28, gap=12)
    ui.canvas.text(title, header, theme.BODY_BOLD)
    foot, area = area.cut_bottom(40, gap=theme.MARGIN)
    button, foot = foot.cut_right(240)
    back, foot = foot.cut_right(140)
    ui.button(back, words("menu.back"), close, keys=BACK_KEYS)
    return [header, area, foot, button]


def part_shelf(
    ui: Ui,
    seat: Seat,
    shown: Iterable[tuple[tuple[int, Part], Rect]],
    pick: Callable[[int], object],
    picked: Container[int],
) -> None:
    for (entity, part), place in shown:
        note, action = bench_note(seat.world, entity), partial(pick, entity)
        part_tile(ui, place, seat.config, part, action, chosen=entity in picked, note=note)


class Deed(NamedTuple):
    label: str
    command: object
    refusal: Refusal | None


class PartChooser:
    """A dialog in which parts are picked, and a button then says what will be done with them."""

    def __init__(
        self,
        seat: Seat,
        title_key: str,
        deed: Callable[[tuple[int, ...]], Deed],
        close: Action,
        *,
        selling: bool = False,
    ) -> None:
        """One for `selling` offers whole towers too, and stays open."""
        self._seat, self._title_key, self._deed, self._close = seat, title_key, deed, close
        self._selling, self._pager = selling, Pager()
        self._picked: tuple[int, ...] = ()

    def compose(self, ui: Ui) -> None:
        seat, world = self._seat, self._seat.world
        height = 520 if self._selling else 460
        header, area, foot, button = picking_dialog(ui, words(self._title_key), self._close, height)
        if self._selling:
            towers, area = area.cut_top(48, gap=12)
            self._towers(ui, towers)
        parts, places = owned_parts(world, self._selling), area.grid(5, 6, gap=6)
        shown = self._pager.lay_out(ui, parts, places, header)
        part_shelf(ui, seat, shown, self._pick, self._picked)
        if self._selling:
            purse = words("shop.purse", gold=figure(world.single(Purse).gold))
            ui.hint(foot, in_a_line([purse, emptied_benches(world, self._picked)]))
        if self._picked and all(world.find(each, Part) for each in self._picked):
            deed = self._deed(self._picked)
            act, why_not = partial(self._act, ui, deed.command), seat.why_not(deed.refusal)
            ui.button(button, deed.label, act, keys=ENTER_KEYS, why_not=why_not, look=Look.MAIN)
        else:
            prompt = words("chooser.pick")
            ui.button(button, prompt, self._close, keys=ENTER_KEYS, why_not=prompt)

    def _towers(self, ui: Ui, area: Rect) -> None:
        for bench, place in enumerate(area.columns(MOST_BENCHES, gap=6)):
            if tower := tower_on(self._seat.world, bench):
                parts = tuple(on_bench(self._seat.world, bench).values())
                pick = partial(self._pick, *parts)
                look = Look.CHOSEN if parts == self._picked else Look.PLAIN
                ui.button(place, "", pick, tip=words("shop.tower_tip"), look=look)
                tower_heading(ui, place.inset(8, 3), self._seat.config, tower)

    def _pick(self, *parts: int) -> None:
        self._picked = parts

    def _act(self, ui: Ui, command: object) -> None:
        self._picked = ()
        if self._seat.send(ui, command) and not self._selling:
            self._close()
