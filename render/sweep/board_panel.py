"""The board's half of the fight screen: its cells and heading, the marks of a hint, and input."""

from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple

from components.amounts import Cell
from components.sweep.board import NO_NUMBER, Buried, Cells, Mark, Tile
from ecs.world import World
from render.api import (
    ENTER_KEYS,
    MIDDLE,
    RIGHT,
    SETTINGS,
    Colour,
    Rect,
    Ui,
    key,
    local,
    theme,
    words,
)
from render.engine.widgets.keys import MIDDLE_CLICK, ZOOM_KEYS
from render.sweep import layout
from render.sweep.board import BoardArt
from render.sweep.board_badges import board_badges
from render.sweep.board_wording import describe_hint, describe_variation, variation_rule
from render.sweep.camera import Camera
from render.sweep.controls import Controls
from render.sweep.grounds import COLOURS
from render.sweep.playback import Playback
from render.sweep.scenery import scenery
from systems.sweep.board.aids import UseAid, cells_aided, why_not_aid
from systems.sweep.board.digging import Chord, chord_cells, why_not_chord
from systems.sweep.board.sight import counted, mark_at, marked, mines_left
from systems.sweep.events import BoardInstalled, CellsChanged, Cracked, Deduction, Dug, RewardFound
from systems.sweep.variations.grounds import variation_at

_MOST_SPARKS = 64


class _ClueLook(NamedTuple):
    sides: int
    scale: float
    colour: Colour


_CLUES = _ClueLook(0, 0.88, theme.ENERGY), _ClueLook(4, 1.12, theme.PINK)
"""A hint's text calls its first number circled, and says that the second is in a diamond."""


def camera_on(world: World) -> Camera:
    cells = world.single(Cells)
    (height, width), opened = cells.marks.shape, marked(cells, Mark.OPEN) or [(0, 0)]
    return Camera(layout.BOARD, width, height, opened[len(opened) // 2])


class BoardPanel:
    def __init__(self, controls: Controls, playback: Playback) -> None:
        self._controls, self._camera, self._playback = controls, controls.camera, playback
        self._art = BoardArt(controls.world.single(Cells), controls.config)
        self._hint: Deduction | None = None
        self.hint_is_new = False
        self.boards = 0
        """How many new boards have been laid while this panel has shown."""

    def take_events(self) -> None:
        world, config = self._controls.world, self._controls.config
        now, events = self._playback.sparks.now, world.events
        cracked = [each.cell for each in events.of(Cracked)]
        for cell in [*(each.cell for each in events.of(Dug)), *cracked][:1]:
            self._art.ripple_from(cell, now)
            if self._controls.watching:
                self._camera.reveal(cell)
        for installed in events.of(BoardInstalled):
            self._art, self._hint = BoardArt(world.single(Cells), config), None
            self.boards += 1
            self._art.ripple_from(installed.start, now + 0.3, afresh=True)
            self._camera.look_at(installed.start)
        changed = [cell for event in events.of(CellsChanged) for cell in event.cells]
        for cell in changed[:1]:
            self._art.ripple_from(cell, now)
        if not events.of(BoardInstalled):
            self._flash(changed + cracked)
            self._announce(events.of(RewardFound)[:6])
        clues = self._hint.clues if self._hint and changed else ()
        if any(self._art.cells.numbers[y, x] == NO_NUMBER for x, y in clues):
            self._hint = None  # fog has hidden a number that the hint points at
        self.hint_is_new = bool(events.of(Deduction))
        for hint in events.of(Deduction):
            self._hint = hint
            self._camera.reveal(hint.cell)

    def _flash(self, cells: list[Cell]) -> None:
        sparks, camera = self._playback.sparks, self._camera
        for place in map(camera.area_of, cells[:_MOST_SPARKS]):
            if camera.area.holds((place.x, place.y)):
                finish: dict[str, Any] = {"corner": camera.cell / 8, "fill": 0.4, "stroke": 2}
                sparks.brush.shape(place.x, place.y, camera.cell, theme.WHITE, **finish)
                sparks.release(0.6, growth=1.25)

    def _announce(self, finds: list[RewardFound]) -> None:
        for found in finds:
            place = self._camera.area_of(found.cell)
            if self._camera.area.holds((place.x, place.y)):
                name = local(self._controls.config.reward[found.reward].display_name)
                self._playback.announce(name, (place.x, place.top), theme.GOLD, theme.SMALL_BOLD)

    def compose(self, ui: Ui) -> None:
        """Declare the heading and the input. `draw` adds the cells after the other panels."""
        controls, camera = self._controls, self._camera
        ui.canvas.box(layout.BOARD_PANEL, self._art.palette.field)
        self._header(ui, self._art.cells)
        pointed_at = camera.cell_at(ui.pointer)
        ui.hotspot(camera.area, partial(controls.dig, ui, pointed_at), cell=pointed_at)
        ui.hotspot(None, partial(controls.chord, ui, pointed_at), keys=(MIDDLE_CLICK,))
        ui.hotspot(None, lambda: controls.dig(ui, controls.cell(ui)), keys=(key.SPACE, *ENTER_KEYS))
        ui.hotspot(None, partial(controls.flag, ui), keys=(key.F, key.BACKSPACE))
        ui.board(camera.area, partial(controls.move_cursor, ui))
        if controls.aid:
            ui.hotspot(None, partial(controls.hold, None), keys=(key.ESCAPE,))
        if camera.side:
            self._small_map(ui, camera.side)

    def draw(self, ui: Ui) -> None:
        """Draw the cells. A board that is all in view and at rest is cached with the panels."""
        art, camera, canvas, world = self._art, self._camera, ui.canvas, self._controls.world
        now = self._playback.sparks.now
        motion = 0 if SETTINGS.reduced_motion else now
        canvas.keep()
        with canvas.clipped(camera.area) if camera.side else nullcontext():
            art.draw(canvas, camera, now)
            if not world.in_node and world.has(Buried):  # the fight is over
                art.draw_buried(canvas, camera, world.single(Buried))
            if not (camera.side or art.is_rippling(now)):
                canvas.keep()
            art.draw_bubbles(canvas, camera, motion)
            if art.biome and not camera.side:
                scenery(canvas, layout.SCENERY, art.area(camera), art.biome, motion)
            self._outlines(ui, art.cells)

    def ground_tip(self, ui: Ui) -> str:
        """The tooltip of the fog, lava or ice under the cursor. Empty if there is none."""
        config, cell = self._controls.config, self._controls.cell(ui)
        row = variation_at(self._art.cells, config, cell) if cell else None
        return describe_variation(config, row) if row else ""

    def _header(self, ui: Ui, cells: Cells) -> None:
        config, mines = self._controls.config, words("fight.mines", mines=mines_left(cells))
        width = ui.canvas.text(mines, layout.BOARD_HEADER, theme.SMALL_BOLD)
        left, rest = layout.BOARD_HEADER.cut_left(width, gap=14)
        ui.hotspot(left, tip=words("fight.mines_tip"))
        state, colour = ("flawless", theme.ACCENT) if cells.flawless else ("flawed", theme.DISABLED)
        outlook = words(f"fight.{state}") if self._controls.world.in_node else ""
        width = ui.canvas.text(outlook, rest, theme.SMALL_BOLD, colour, RIGHT)
        right, middle = rest.cut_right(width, gap=14)
        ui.hotspot(right, tip=words("fight.flawless_tip", percent=config.settlement.p_perfect))
        rows = [
            config.variation[name] for name in (*cells.regions.values(), cells.counting) if name
        ]
        board_badges(ui, middle, config, self._art.biome, rows, MIDDLE)

    def _outlines(self, ui: Ui, cells: Cells) -> None:
        controls, area_of = self._controls, self._camera.area_of
        outline = partial(ui.canvas.box, corner=self._camera.cell / 8, fill=0.1, stroke=2)
        if hint := self._open_hint():
            for clue, look in zip(map(area_of, hint.clues), _CLUES, strict=False):
                width = clue.width * look.scale
                ui.canvas.shape(
                    clue.x, clue.y, width, look.colour, sides=look.sides, fill=0.1, stroke=2.5
                )
            if cells.tiles[hint.cell[::-1]] != Tile.PLAIN:  # lava or ice would outshine the frame
                outline(area_of(hint.cell), theme.NIGHT, fill=0.7)
            outline(
                area_of(hint.cell),
                theme.DANGER if hint.is_mine else theme.ACCENT,
                stroke=4,
                glow=14,
            )
        if not (cell := controls.cell(ui)):
            return
        world, config = controls.world, controls.config
        if controls.aid:
            item, use = config.aux_item[controls.aid], UseAid(controls.aid, cell)
            outline(area_of(cell, item.radius), COLOURS[item.ground])
            stressed = [] if why_not_aid(world, config, use) else cells_aided(cells, config, use)
        else:
            outline(area_of(cell), theme.WHITE)
            stressed = [] if why_not_chord(world, config, Chord(cell)) else chord_cells(cells, cell)
        for each in counted(cells, cell) if cells.counting and not controls.aid else ():
            outline(area_of(each).inset(self._camera.cell / 14), theme.TEXT)
        for each in stressed:
            outline(area_of(each), theme.faded(theme.WHITE, 0.4))

    def _small_map(self, ui: Ui, side: Rect) -> None:
        camera, (width, height) = self._camera, self._camera.size
        scale = min(side.width / width, (side.height - 120) / height)
        area = Rect(side.x - scale * width / 2, side.top, scale * width, scale * height)
        self._art.draw_small(ui.canvas, area, camera)

        def jump() -> None:
            if ui.pointer:
                x, y = ui.pointer
                camera.look_at(((x - area.left) / scale, (y - area.top) / scale))

        ui.hotspot(area, jump, drop=jump, drags=True, tip=words("fight.map_tip"))
        buttons, rest = side.cut_top(area.height)[1].cut_top(32)
        zooms = zip(buttons.columns(2), "+–", ZOOM_KEYS, (1, -1), strict=True)
        for place, label, keys, steps in zooms:
            ui.button(place, label, partial(camera.zoom, steps, ui.pointer), keys=keys)
        ui.paragraph(words("fight.zoom"), rest)

    def _open_hint(self) -> Deduction | None:
        """The last hint, or None once the player has acted on it."""
        hint = self._hint
        mark = hint and mark_at(self._art.cells, hint.cell)
        done = (Mark.FLAG, Mark.LOCKED, Mark.EXPOSED) if hint and hint.is_mine else (Mark.OPEN,)
        return None if mark in done else hint

    def hint_text(self) -> str | None:
        return describe_hint(self._art.cells, hint) if (hint := self._open_hint()) else None

    def rule_in_view(self, ui: Ui) -> str | None:
        """The rule of the ground under the cursor, or else of the board's global variation."""
        cells, config, cell = self._art.cells, self._controls.config, self._controls.cell(ui)
        if cell and cells.tiles[cell[::-1]] == Tile.CRACKED:
            return words("variation.cracked")
        row = variation_at(cells, config, cell) if cell else None
        row = row or (config.variation[cells.counting] if cells.counting else None)
        if not row:
            return None
        return words("variation.named", name=local(row.display_name), rule=variation_rule(row))
