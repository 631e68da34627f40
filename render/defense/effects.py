"""Sparks, shards and flashes, made from each tick's events. They never use the game's RNG."""

from collections import deque
from typing import Any

import numpy as np

from components.defense.towers import Weapon
from config.schemas import Config
from config.schemas.run.abilities import Icon
from ecs.pool import NOBODY
from ecs.records import Records
from ecs.state.events import Events
from render.api import Colour, Particles, Rect, icons, theme
from render.defense import layout
from render.defense.board import Array, Board
from render.defense.enemies import EnemyArt
from render.defense.towers import TowerArt
from render.engine.drawing.shapes import Colours, Values
from render.parts.lands.palette import LAVA
from render.parts.symbols import colour_of
from systems.defense import events

_MOST_A_TICK = 48  # of each kind of event; in a horde, more would only be noise
_FLASH_TICKS = 2
_SHARDS = 7
_WIDEST_DISC = 110
_RIM = np.array([(np.cos(turn), np.sin(turn)) for turn in np.arange(14) / 14 * 2 * np.pi])
_FIREWORKS = (0.2, 0.45, theme.GOLD), (0.5, 0.3, theme.ACCENT), (0.8, 0.45, theme.GOLD)


class Effects:
    def __init__(
        self,
        config: Config,
        board: Board,
        enemies: EnemyArt,
        towers: TowerArt,
        weapons: Records[Weapon],
    ) -> None:
        self._board, self._enemies, self._towers, self._weapons = board, enemies, towers, weapons
        self._colours = np.array([colour_of(row.icon) for row in config.ability.values()])
        self.on_field, self.over_all = Particles(), Particles()
        self._random = np.random.default_rng(0)
        self._struck: deque[Array] = deque([np.zeros(0, np.int64)], _FLASH_TICKS)

    @property
    def struck(self) -> Array:
        """The enemies that have just been hurt."""
        return np.concatenate(self._struck)

    def update(self, seconds: float) -> None:
        self.on_field.now += seconds
        self.over_all.now += seconds

    def take(self, tick: Events) -> None:
        hits = tick.rows(events.Hit)
        self._struck.append(hits["enemy"][hits["blocked"] == 0])
        shows: dict[Any, Any] = {
            events.Fired: self._muzzle_flashes,
            events.Impact: self._impacts,
            events.Hit: self._hits,
            events.Reached: self._circles,
            events.PhaseBegan: self._phases,
            events.Arc: self._arcs,
            events.Warned: self._warnings,
            events.Killed: self._deaths,
            events.Leaked: self._leaks,
        }
        for kind, show in shows.items():
            if len(rows := tick.rows(kind)[:_MOST_A_TICK]):
                show(rows, *self._board.at(rows["x"], rows["y"]))
        pressed = [(each.x, each.y) for each in tick.of(events.Pressed) if each.has_acted]
        for place in [(each.x, each.y) for each in tick.of(events.Built)] + pressed:
            self._ring(*self._board.at(*place), 1.7, theme.ACCENT, 0.4)
        for sold in tick.of(events.Sold):
            x, y = self._board.at(np.full(3, sold.x), np.full(3, sold.y))
            self._shatter(x[:1], y[:1], np.array([theme.MUTED]), np.ones(1))
            self._pay(x, y)

    def _muzzle_flashes(self, fired: Records[events.Fired], x: Array, y: Array) -> None:
        cell, colours = self._board.cell, self._towers.colours[fired["weapon"]]
        out = self._towers.barrel_lengths[fired["weapon"]] * cell
        x, y = x + fired["dx"] * out, y + fired["dy"] * out
        self.on_field.brush.shape(x, y, cell / 4, colours, glow=cell / 4)
        self.on_field.release(0.12, growth=0.3)

    def _impacts(self, impacts: Records[events.Impact], x: Array, y: Array) -> None:
        weapons, colours = self._weapons[impacts["weapon"]], self._towers.colours[impacts["weapon"]]
        beam, cell = weapons["is_beam"] == 1, self._board.cell
        widths = np.maximum(2 * weapons["radius"], 0.35)
        blast = ~beam & (weapons["radius"] > 0)
        for some, informs in ((blast, True), (~beam & ~blast, False)):
            self._ring(x[some], y[some], widths[some], colours[some], 0.3, informs=informs)
        length, dx, dy = impacts["length"][beam] * cell, impacts["dx"][beam], impacts["dy"][beam]
        middle = x[beam] + dx * length / 2, y[beam] + dy * length / 2
        width = np.maximum(weapons["radius"][beam], 0.06) * cell
        brush = self.on_field.brush
        brush.shape(*middle, length, colours[beam], height=width, aim=(dx, dy), glow=cell / 5)
        self.on_field.release(0.25, informs=True)

    def _hits(self, hits: Records[events.Hit], x: Array, y: Array) -> None:
        blocked = hits["blocked"] == 1
        self._ring(x[blocked], y[blocked], 1.0, theme.SHIELD, 0.2, informs=True)
        critical = hits["critical"] == 1
        colour, size = colour_of(Icon.SPARK), self._board.cell / 3
        icons.spark(self.on_field.brush, x[critical], y[critical] - size, size, colour)
        self.on_field.release(0.35, growth=1.8, informs=True)

    def wash(self, colour: Colour) -> None:
        """Over the whole map."""
        area, tint = self._board.area, theme.faded(colour, 0.25)
        self.on_field.brush.shape(area.x, area.y, area.width, tint, height=area.height, corner=12)
        self.on_field.release(0.6)

    def celebrate(self, area: Rect) -> None:
        for across, down, colour in _FIREWORKS:
            at = area.left + across * area.width, area.top + down * area.height
            self.over_all.burst(at, colour, reach=130, count=22)

    def erupt(self, x: Array, y: Array) -> None:
        x, y = x[:_MOST_A_TICK], y[:_MOST_A_TICK]
        self._shatter(x, y, np.tile(LAVA, (len(x), 1)), np.full(len(x), 0.8))

    def _arcs(self, arcs: Records[events.Arc], x: Array, y: Array) -> None:
        from_x, from_y = self._board.at(arcs["from_x"], arcs["from_y"])
        length = np.maximum(np.hypot(x - from_x, y - from_y), 1)
        aim, colour = ((x - from_x) / length, (y - from_y) / length), self._colours[arcs["ability"]]
        middle = (x + from_x) / 2, (y + from_y) / 2
        self.on_field.brush.shape(*middle, length, colour, height=2, aim=aim, glow=8)
        self.on_field.release(0.2, informs=True)

    def _circles(self, reached: Records[events.Reached], x: Array, y: Array) -> None:
        """A chain of blasts in one cell shows as one, since more would only hide the enemies."""
        cells = zip(reached["ability"].tolist(), reached["x"] // 1, reached["y"] // 1, strict=True)
        shown = np.array([*{cell: row for row, cell in enumerate(cells)}.values()])
        reached, x, y = reached[shown], x[shown], y[shown]
        colours = self._colours[reached["ability"]] * (1, 1, 1, 0.8)
        self._ring(x, y, 2 * reached["radius"], colours, 0.5, informs=True)

    def _warnings(self, warned: Records[events.Warned], x: Array, y: Array) -> None:
        held = warned["holder"] != NOBODY
        self._ring(x[held], y[held], 3.0, self._colours[warned["ability"][held]], 0.5)

    def _phases(self, phases: Records[events.PhaseBegan], x: Array, y: Array) -> None:
        self._ring(x, y, 4.0, self._enemies.colours[phases["kind"]], 0.7)

    def _deaths(self, killed: Records[events.Killed], x: Array, y: Array) -> None:
        kinds = killed["kind"]
        self._shatter(x, y, self._enemies.colours[kinds], self._enemies.widths[kinds])
        self._pay(x[:2], y[:2])
        dropped = killed["dropped"] == 1
        self._ring(x[dropped], y[dropped], 2.2, theme.SHIELD, 0.6)
        icons.crate(self.on_field.brush, x[dropped], y[dropped], 20)
        self.on_field.release(1.0, informs=True)
        icons.crate(self.over_all.brush, x[dropped], y[dropped], 20)
        self.over_all.release(1.5, to=(layout.DROPS.left + 9, layout.DROPS.y), ease=4, fade=0.1)

    def _leaks(self, leaked: Records[events.Leaked], x: Array, y: Array) -> None:
        self._ring(x, y, 2.6, theme.DANGER, 0.5, informs=True)
        gauge, red = layout.HEALTH.inset(-6, 0), theme.faded(theme.DANGER, 0.3)
        self.over_all.brush.shape(gauge.x, gauge.y, gauge.width, red, height=gauge.height)
        self.over_all.release(0.5)

    def _ring(
        self,
        x: Values,
        y: Values,
        cells: Values,
        colours: Colours,
        seconds: float,
        informs: bool = False,
    ) -> None:
        """It grows to so many cells across. A wide one is only its rim, which costs far less."""
        if not np.size(x):
            return
        x, y, cells = np.broadcast_arrays(np.atleast_1d(x), y, cells)
        tints, widths = np.broadcast_to(colours, (len(x), 4)), cells * self._board.cell
        brush, wide = self.on_field.brush, widths > _WIDEST_DISC
        brush.shape(x[~wide], y[~wide], widths[~wide] / 3, tints[~wide], fill=0.16, stroke=2)
        self.on_field.release(seconds, growth=3, informs=informs)
        if wide.any():
            x, y, tints, radii = (e[wide].repeat(len(_RIM), 0) for e in (x, y, tints, widths / 2))
            dx, dy = np.tile(_RIM, (wide.sum(), 1)).T
            start, dash = (x + dx * radii / 3, y + dy * radii / 3), radii * 1.7 / len(_RIM)
            brush.shape(*start, dash, tints, height=1.1, aim=(-dy, dx))
            rim = x + dx * radii, y + dy * radii
            self.on_field.release(seconds, to=rim, growth=3, informs=informs)

    def _shatter(self, x: Array, y: Array, colours: Array, cells: Array) -> None:
        wholes = x, y, colours, cells * self._board.cell
        x, y, colours, size = (np.repeat(each, _SHARDS, axis=0) for each in wholes)
        angle, reach, share = self._random.uniform((0, 0.6, 0.3), (7, 1.5, 0.55), (len(x), 3)).T
        dx, dy = np.cos(angle), np.sin(angle)
        self.on_field.brush.shape(x, y, size * share, colours, sides=3, corner=0, aim=(dx, dy))
        self.on_field.release(0.5, to=(x + dx * size * reach, y + dy * size * reach), growth=0.4)

    def _pay(self, x: Array, y: Array) -> None:
        icons.energy(self.over_all.brush, x, y, 10)
        seconds = self._random.uniform(0.55, 0.8, len(x))
        purse = layout.ENERGY.left + 10, layout.ENERGY.y
        self.over_all.release(seconds, to=purse, ease=2.5, fade=0.3)
