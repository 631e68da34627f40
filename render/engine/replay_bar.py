"""Over a replay: pause, speed, and the way to any node."""

from functools import partial

from arcade import key

from components.run.progress import Run
from config.engine.player.words import listed, words
from config.schemas import Config
from ecs.replay import Playback
from ecs.runs import outcome_in
from render.engine.drawing import theme
from render.engine.drawing.canvas import MIDDLE, WHOLE
from render.engine.drawing.rect import Rect
from render.engine.widgets.speeds import speed_buttons
from render.engine.widgets.ui import Look, Ui
from render.run.screen import RunScreen
from systems.games import seek_node
from systems.setting import mode_row

_AREA = Rect.around(WHOLE.x, WHOLE.bottom - 32, WHOLE.width - 2 * theme.MARGIN, 48)


def replay_bar(ui: Ui, playback: Playback[Config], screen: RunScreen) -> None:
    """It lies over the screen's own buttons, which a watcher cannot use."""
    world, config = playback.session.world, playback.session.config
    cleared, length = world.single(Run).nodes_cleared, mode_row(world, config).length

    def seek(node: int) -> None:
        screen.muted = True
        seek_node(playback, node)
        screen.muted = False

    def hold() -> None:
        screen.held = not screen.held

    ui.hotspot(_AREA, lambda: None)
    ui.canvas.box(_AREA.inset(-1, -5), theme.LINE)
    ui.canvas.box(_AREA.inset(0, -4), theme.NIGHT)
    pause, area = _AREA.inset(10, 6).cut_left(100)
    label, look = ("battle.paused", Look.CHOSEN) if screen.held else ("battle.pause", Look.PLAIN)
    ui.button(
        pause, words(label), hold, keys=(key.SPACE,), tip=words("replay.pause_tip"), look=look
    )
    speeds, area = area.cut_left(200, gap=24)
    speed_buttons(ui, speeds, screen.clock, words("battle.speed_tip"))
    back, area = area.cut_left(44)
    place, area = area.cut_left(130)
    on, area = area.cut_left(44, gap=24)
    ui.button(
        back,
        "←",
        partial(seek, max(cleared - 1, 0)),
        keys=(key.PAGEUP,),
        tip=words("replay.back_tip"),
    )
    ui.canvas.text(
        words("map.place", node=min(cleared + 1, length), nodes=length),
        place,
        theme.SMALL_BOLD,
        align=MIDDLE,
    )
    why_not = words("replay.ended") if playback.finished else None
    ui.button(
        on,
        "→",
        partial(seek, cleared + 1),
        keys=(key.PAGEDOWN,),
        tip=words("replay.on_tip"),
        why_not=why_not,
    )
    _verdict(ui, area, playback)
    screen.remark = "" if playback.shows_recorded_state else words("replay.not_the_ending")


def _verdict(ui: Ui, area: Rect, playback: Playback[Config]) -> None:
    """Where play may not be what was recorded, a second line gives the recorded ending."""
    if playback.is_faithful:
        state = "ended" if playback.finished else "matches"
        ui.canvas.text(words(f"replay.{state}"), area, theme.SMALL, theme.MUTED)
        return
    text, colour = words("replay.rules_changed"), theme.GOLD
    if playback.first_difference is not None:
        names, colour = listed(playback.differing), theme.DANGER
        text = words("replay.differs", tick=playback.first_difference, names=names)
    above, below = area.rows(2, gap=0)
    ui.canvas.text(text, above, theme.SMALL, colour)
    ui.canvas.text(words(f"replay.recorded_{outcome_in(playback.ending)}"), below, theme.SMALL)
    ui.hotspot(area, tip=text)
