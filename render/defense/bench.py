"""Times frames: of a scene against an arcade SpriteList, and of real play against empty ones."""

from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter

import arcade

from components.defense.enemies import Enemy
from config.engine.player.settings import SETTINGS
from config.schemas import Config
from ecs.game import TICKS_PER_SECOND
from ecs.session import Session, Source
from render.api import theme
from render.defense.board import Board
from render.defense.enemies import EnemyArt
from render.defense.view import BattleView
from render.engine.clock import Clock
from render.engine.lobby import Lobby, Player
from render.engine.window import Window

_LEAD_IN_FRAMES = 20  # until there are as many sparks in the air as there will be
_ROUNDS, _FRAMES_A_ROUND = 7, 6
_FRAMES_A_SECOND = 60
TICKS_NEEDED = _LEAD_IN_FRAMES + _ROUNDS * _FRAMES_A_ROUND


class _Sprites:
    """The baseline. It only moves and draws enemies: none is made, removed, turned or flashed."""

    def __init__(self, session: Session[Config], board: Board) -> None:
        self._session, self._board, art = session, board, EnemyArt(session.config)
        texture = arcade.make_circle_texture(32, arcade.color.WHITE)
        self.sprites: arcade.SpriteList[arcade.BasicSprite] = arcade.SpriteList()
        for kind in session.world.pool(Enemy)["kind"].tolist():
            sprite = arcade.BasicSprite(texture, float(art.widths[kind] * board.cell / 32))
            sprite.color = arcade.types.Color.from_normalized(art.colours[kind].tolist())
            self.sprites.append(sprite)

    def prepare(self) -> None:
        enemies = self._session.world.pool(Enemy)
        x, y = self._board.at(enemies["x"], enemies["y"])
        places = zip(x.tolist(), (theme.HEIGHT - y).tolist(), strict=True)
        for sprite, place in zip(self.sprites, places, strict=False):
            sprite.position = place
        self.sprites.write_sprite_buffers_to_gpu()


def time_frames(window: Window, session: Session[Config]) -> list[list[float]]:
    """By round: our Python's share and our total, the same of the sprites, and an empty frame.

    Python's share is all that comes before the draw calls. Ours is of the whole screen.
    """
    SETTINGS.reset()  # or the player's would change the figures
    view, canvas = BattleView(session, Clock(into_tick=0.5), watching=True), window.ui.canvas
    window.set_vsync(False)
    baseline = _Sprites(session, view.board)

    def prepare() -> None:
        view.take_events()
        view.update(1 / TICKS_PER_SECOND)
        canvas.begin(*window.get_framebuffer_size())
        window.ui.compose(lambda ui: view.compose(ui, lambda: None))
        canvas.flush(draw=False)

    def timed(prepare: Callable[[], None], draw: Callable[[], None]) -> tuple[float, float]:
        start = perf_counter()
        prepare()
        prepared = perf_counter()
        window.clear(color_normalized=theme.NIGHT)
        draw()
        window.flip()
        window.ctx.finish()
        return (prepared - start) * 1e6, (perf_counter() - start) * 1e6

    frames = []
    for _ in range(TICKS_NEEDED):
        session.step()
        ours, theirs = timed(prepare, canvas.flush), timed(baseline.prepare, baseline.sprites.draw)
        frames.append((*ours, *theirs, timed(lambda: None, lambda: None)[1]))
    return [
        [median(each) for each in zip(*frames[start : start + _FRAMES_A_ROUND], strict=True)]
        for start in range(_LEAD_IN_FRAMES, TICKS_NEEDED, _FRAMES_A_ROUND)
    ]


def time_play(window: Window, source: Source[Config]) -> tuple[list[float], list[float]]:
    """A second of play in the real window: the time of each frame, and of an empty one after it.

    A frame is all that the window does for it, the game's ticks included.
    """
    SETTINGS.reset()
    player = Player(lambda session: None, has_chosen=True, is_unattended=True)
    lobby = window.showing = Lobby(window.product, window.ui, source, player, lambda: None)
    lobby.stop_loading()
    window.set_vsync(False)

    def play() -> None:
        window.on_update(1 / _FRAMES_A_SECOND)
        window.on_draw()

    def timed(draw: Callable[[], None]) -> float:
        start = perf_counter()
        draw()
        window.flip()
        window.ctx.finish()
        return (perf_counter() - start) * 1e6

    clear = partial(window.clear, color_normalized=theme.NIGHT)
    times = [(timed(play), timed(clear)) for _ in range(_FRAMES_A_SECOND)][_LEAD_IN_FRAMES:]
    return [frame for frame, _ in times], [empty for _, empty in times]
