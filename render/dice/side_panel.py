"""Beside the table: what each throw pays, or why the last one came to what it did."""

from components.dice.trace import Trace
from config.schemas import Config
from render.api import MIDDLE, RIGHT, Pager, Rect, Ui, key, local, percent, theme, words
from render.dice import layout
from render.dice.art.faces import dice_in_a_row, lucky_die
from render.dice.wording import describe_activity, describe_rule, explain_roll
from render.engine.widgets.note import above_note
from render.run.widgets import tabs
from systems.dice.odds import plain_occasion, result_odds, rule_odds
from systems.dice.roll.lucky import mode_of
from systems.dice.roll.tracing import roll_id
from systems.dice.standing import Standing

_TABS = ("last_roll", "pays", "lucky")
_LINE = theme.SMALL.height * theme.LINE_SPACING
_TITLES, _MOST_FOR_DICE = 66, 150
_LEAST_PITCH = 60


class SidePanel:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._tab: str | None = None
        """The chosen tab. With none, the pays show until the first roll, and then the last roll."""
        self._pager = Pager()

    def compose(
        self, ui: Ui, config: Config, standing: Standing, level: int, trace: Trace | None
    ) -> None:
        tab = self._tab or ("last_roll" if trace else "pays")
        row, area = ui.panel(above_note(ui, layout.SIDE)).cut_top(32, gap=12)
        captions = {name: (words(f"side.{name}"), words(f"side.{name}_tip")) for name in _TABS}
        tabs(ui, row, captions, tab, self._show, key.T)
        if tab == "pays":
            pay_table(ui, area, self._pager, config, standing)
        elif tab == "lucky":
            lucky_table(ui, area, self._pager, config, standing, level)
        elif trace:
            _last_roll(ui, area, config, trace, self._seed)
        else:
            ui.paragraph(words("side.no_roll"), area)

    def _show(self, tab: str) -> None:
        self._tab = tab


def pay_table(ui: Ui, area: Rect, pager: Pager, config: Config, standing: Standing) -> None:
    by_rule = rule_odds(config, standing.game.dice_set, standing.outfit.shaping)
    odds = [(key, each) for key, each in by_rule.items() if each.chance]
    foot, area = area.cut_bottom(28)
    for (name, each), place in pager.lay_out(ui, odds, _rows(area), foot):
        rule = config.dice_rule[name] if name else None
        told = describe_rule(config, rule) if rule else words("trace.nothing")
        title = local(rule.display_name) if rule else words("table.no_match")
        chance = words("side.chance", ways=each.chance.numerator, of=each.chance.denominator)
        ui.hotspot(place, tip=f"{title}\n{told}\n{chance}")
        ui.canvas.box(place, theme.RAISED)
        top, bottom = place.inset(10, 6).rows(2, gap=0)
        width = dice_in_a_row(ui.canvas, top.cut_left(_MOST_FOR_DICE)[0], each.example, 20)
        _line(ui, top.cut_left(width, gap=8)[1], title, percent(float(each.chance)))
        ui.canvas.text(told, bottom, theme.SMALL, theme.GOLD)


def lucky_table(
    ui: Ui, area: Rect, pager: Pager, config: Config, standing: Standing, level: int
) -> None:
    odds = result_odds(config, standing.game, plain_occasion(level, standing))
    if standing.activity:
        line, area = area.cut_top(2 * _LINE, gap=4)
        ui.paragraph(describe_activity(config, standing.activity), line, colour=theme.ENERGY)
        ui.hotspot(line, tip=words("side.activity_tip"))
    rows = [config.lucky_result[key] for key in odds if key and config.lucky_result[key].enabled]
    foot, area = area.cut_bottom(28)
    for row, place in pager.lay_out(ui, rows, _rows(area), foot):
        mode, locked = mode_of(config, row, in_tutorial=False), row.min_level > level
        told = local(mode.display_name) if mode else ""
        rest = words("side.rests", count=row.cooldown) if row.cooldown else ""
        ui.hotspot(place, tip=f"{local(row.display_name)}\n{words('side.leads', mode=told)} {rest}")
        ui.canvas.box(place, theme.RAISED)
        icon, text = place.inset(8, 6).cut_left(place.height - 12, gap=10)
        lucky_die(ui.canvas, (icon.x, icon.y), icon.width, row)
        top, bottom = text.rows(2, gap=0)
        chance = percent(float(odds[row.result_key]))
        aside = words("side.locked", level=row.min_level) if locked else chance
        _line(ui, top, local(row.display_name), aside)
        ui.canvas.text(told, bottom, theme.SMALL, theme.MUTED if locked else theme.GOLD)


def _rows(area: Rect) -> list[Rect]:
    return area.rows(max(int(area.height / _LEAST_PITCH), 1), gap=6)


def _line(ui: Ui, area: Rect, title: str, aside: str) -> None:
    width = ui.canvas.text(aside, area, theme.SMALL, theme.MUTED, RIGHT)
    ui.canvas.text(title, area.cut_right(width)[1], theme.SMALL_BOLD)


def _last_roll(ui: Ui, area: Rect, config: Config, trace: Trace, seed: int) -> None:
    if not ui.under_note:  # or the steps need all the room
        foot, area = area.cut_bottom(2 * _LINE)
        ui.paragraph(words("side.roll_id", id=roll_id(trace, seed)), foot, colour=theme.DISABLED)
    dice, area = area.cut_top(44, gap=14)
    dice_in_a_row(ui.canvas, dice, trace.faces, 36, MIDDLE)
    for step in explain_roll(config, trace):
        if area.height < _LINE:
            return
        title, text = area.cut_left(_TITLES, gap=4)
        ui.canvas.text(step.title, title._replace(height=_LINE), theme.SMALL_BOLD, theme.MUTED)
        used = ui.paragraph(step.text, text, colour=theme.TEXT).top - area.top
        line, area = area.cut_top(used, gap=14)
        tip = words("side.step_tip", step=step.title, detail=step.detail)
        ui.hotspot(line, tip=tip if step.detail else "")
        ui.canvas.box(Rect(line.left, line.bottom + 6, line.width, 1), theme.RAISED, corner=0)
