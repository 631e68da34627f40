"""A mode's card in the main menu, and the run under way that it names."""

from components.run.progress import Run
from config.engine.player.words import local, words
from config.schemas.run.modes import ModeRow
from ecs.storage.autosave import KeptRun
from render.api import MIDDLE, Action, Look, Rect, Ui, theme
from render.menu.profile import result_of
from systems.profile import PastRun
from systems.setting import difficulty_of, mode_row


def mode_card(ui: Ui, area: Rect, mode: ModeRow, best: PastRun | None) -> tuple[Rect, Rect]:
    """Returns the room for its buttons, and for its text."""
    ui.canvas.box(area.inset(-1), theme.LINE)
    title, area = ui.panel(area).inset(6).cut_top(28)
    ui.canvas.text(local(mode.display_name), title, theme.BODY_BOLD, align=MIDDLE)
    buttons, area = area.cut_bottom(40)
    if best:
        line, area = area.cut_bottom(16, gap=0)
        note = words("main.best", result=result_of(best))
        ui.canvas.text(note, line, theme.SMALL, theme.GOLD, MIDDLE)
    return buttons, area


def run_under_way(ui: Ui, area: Rect, run: KeptRun, which: int, count: int, turn: Action) -> None:
    """Where a mode has several, as after play in two windows, a button turns to the next."""
    world, config = run.session.world, run.session.config
    terms, nodes = local(difficulty_of(world, config).display_name), mode_row(world, config).length
    if nodes > 1:
        node = world.single(Run).nodes_cleared + 1
        terms = words("main.place", node=node, nodes=nodes, difficulty=terms)
    heading, *lines = area.inset(-10, 0).cut_top(66)[0].rows(3, gap=0)
    if count > 1:
        button = Rect(heading.right - 44, heading.top - 34, 48, 22)  # beside the title
        label, tip = f"{which} / {count}", words("main.several", count=count)
        ui.button(button, label, turn, tip=tip, look=Look.OUTLINED)
    usual = "modded" if config.applied_mods else "under_way"
    text, colour = ("debug", theme.ENERGY) if run.session.debug else (usual, theme.ACCENT)
    ui.hotspot(heading, tip="\n".join(mod.title for mod in config.applied_mods))
    ui.canvas.text(words(f"main.{text}"), heading, theme.SMALL_BOLD, colour, MIDDLE)
    ui.canvas.text(terms, lines[0], theme.SMALL, theme.TEXT, MIDDLE)
    seed = words("history.seed", seed=world.rng.master_seed)
    ui.canvas.text(seed, lines[1], theme.SMALL, theme.MUTED, MIDDLE)
