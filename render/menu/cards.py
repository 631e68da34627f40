"""A mode's card in the main menu: its picture, its best result, and any run under way."""

from itertools import pairwise

from components.run.progress import Run
from config.schemas import Config, Mode
from ecs.storage.autosave import KeptRun
from render.api import MIDDLE, Action, Canvas, Look, Rect, Ui, local, theme, words
from render.engine.drawing.pen import Pen
from render.menu.profile import result_of
from render.run.games import games
from render.run.nodes import node_icon, node_look
from systems.profile import PastRun
from systems.setting import difficulty_of, mode_row

_POSTER_HEIGHT = 108
_MOST_STOPS = 5


def mode_card(ui: Ui, area: Rect, mode: Mode, best: PastRun | None) -> tuple[Rect, Rect]:
    """Draw a mode's card. Return the room left for its buttons, and that for its text."""
    ui.canvas.box(area.inset(-1), theme.LINE)
    ui.panel(area)
    title, area = area.cut_top(_POSTER_HEIGHT, gap=6)[1].inset(12, 0).cut_top(26, gap=2)
    ui.canvas.text(local(mode.display_name), title, theme.BODY_BOLD, align=MIDDLE)
    buttons, area = area.cut_bottom(12, gap=0)[1].cut_bottom(40, gap=4)
    line, area = area.cut_bottom(18, gap=0)
    if best:
        note = words("main.best", result=result_of(best))
        ui.canvas.text(note, line, theme.SMALL, theme.GOLD, MIDDLE)
    return buttons, area


def poster(canvas: Canvas, card: Rect, config: Config, mode: Mode) -> None:
    """Draw the picture at the top of a card. A mode of several games gets a road through them."""
    area = card.cut_top(_POSTER_HEIGHT)[0].inset(4, 2)._replace(top=card.top + 4)
    canvas.box(area, theme.FIELD, corner=7)
    draw = games()[min(mode.games)].art.poster if len(mode.games) == 1 else _journey
    draw(canvas, area, config, mode)


def _journey(canvas: Canvas, area: Rect, config: Config, mode: Mode) -> None:
    pen, lands = Pen(canvas, area.left, area.bottom, 1), mode.themes
    for number, name in enumerate(lands):
        x = (number + 1) / (len(lands) + 1) * area.width
        colour = theme.of_hue(config.theme[name].hue)
        peak, width = (x, -min(50 + 22 * number, area.height)), 2 * area.width / (len(lands) + 1)
        pen.spike((x, -1), peak, width - 8, theme.faded(colour, 0.4), fill=0.25, stroke=1.5)
    first_of_game = {kind.game: kind for kind in reversed(list(mode.kinds)) if kind.game}
    kinds = [first_of_game[name] for name in games() if name in first_of_game]
    kinds = [*kinds[: _MOST_STOPS - 1], mode.nodes[-1]]
    discs = [
        Rect.around(place.x, place.y + (20 if number % 2 == 0 else -18), 38, 38)
        for number, place in enumerate(area.inset(4).centred(len(kinds), 60, gap=0))
    ]
    for one, other in pairwise(discs):
        Pen(canvas, 0, 0, 1).line((one.x, one.y), (other.x, other.y), 2, theme.ACCENT)
    for kind, disc in zip(kinds, discs, strict=True):
        canvas.shape(disc.x, disc.y, disc.width, theme.FIELD)
        node_icon(canvas, disc, kind, node_look(kind).colour, glow=10)


def run_under_way(ui: Ui, area: Rect, run: KeptRun, which: int, count: int, turn: Action) -> None:
    """Describe a run under way. If its mode has several, a button turns to the next one."""
    world, config = run.session.world, run.session.config
    terms, nodes = local(difficulty_of(world, config).display_name), mode_row(world, config).length
    if nodes > 1:
        node = world.single(Run).nodes_cleared + 1
        terms = words("main.place", node=node, nodes=nodes, difficulty=terms)
    heading, *lines = area.cut_top(66)[0].rows(3, gap=0)
    if count > 1:
        button = Rect(heading.right - 42, heading.top - 26, 48, 22)  # beside the title
        label, tip = f"{which} / {count}", words("main.several", count=count)
        ui.button(button, label, turn, tip=tip, look=Look.OUTLINED)
    usual = "modded" if config.applied_mods else "under_way"
    text, colour = ("debug", theme.ENERGY) if run.session.debug else (usual, theme.ACCENT)
    ui.hotspot(heading, tip="\n".join(mod.title for mod in config.applied_mods))
    ui.canvas.text(words(f"main.{text}"), heading, theme.SMALL_BOLD, colour, MIDDLE)
    ui.canvas.text(terms, lines[0], theme.SMALL, theme.TEXT, MIDDLE)
    seed = words("history.seed", seed=world.rng.master_seed)
    ui.canvas.text(seed, lines[1], theme.SMALL, theme.MUTED, MIDDLE)
