"""Lucky Dice: the dice fly into the tray, it bursts, the slots land, and it ends in smoke."""

import math

from components.dice.trace import Trace
from config.schemas import Config
from render.api import MIDDLE, WHOLE, Canvas, Rect, figure, local, theme, words
from render.dice import tumble
from render.dice.art.faces import clover, die, lucky_die
from render.dice.art.sparks import Sparks
from render.dice.wording import popups_of, times

# Seconds from the roll.
FLY = tumble.END + 0.35
_BURST = FLY + 0.6
_FIRST_LANDS, _LAST_LANDS = _BURST + 0.7, _BURST + 1.4
END = _LAST_LANDS + 1.7

_PANEL = Rect.around(WHOLE.x, WHOLE.y, 720, 440)
_TITLE, _rest = _PANEL.inset(24).cut_top(60)
_MULTIPLIER, _rest = _rest.cut_top(44, gap=16)
_TRAY, _rest = _rest.cut_top(164, gap=14)
_RESULT, _NOTE = _rest.cut_top(46, gap=0)
_SLOT = 128


def cue(sparks: Sparks, trace: Trace, before: float, now: float) -> None:
    """Set off what falls due between two moments."""
    if before < _BURST <= now:
        sparks.burst((_TRAY.x, _TRAY.y), theme.ENERGY, 330, 60)
    for place, moment in _slots(trace):
        if before < moment <= now:
            sparks.burst((place.x, place.y), theme.WHITE, 110, 14)
    if before < END - 0.25 <= now:
        sparks.smoke(_PANEL)


def draw(canvas: Canvas, config: Config, trace: Trace, seconds: float) -> None:
    flown = min((seconds - FLY) / (_BURST - FLY), 1)
    canvas.box(WHOLE, theme.faded(theme.NIGHT, 0.8 * min(flown * 2, 1)), corner=0)
    alpha = min(flown * 1.5, 1)
    rim = theme.faded(theme.ENERGY, alpha)
    canvas.box(_PANEL.inset(-2), rim, corner=22, fill=0, stroke=2, glow=36)
    canvas.box(_PANEL, theme.faded(theme.PANEL, alpha), corner=20)
    canvas.box(_TRAY, theme.faded(theme.NIGHT, alpha), corner=18)
    _title(canvas, seconds, alpha)
    if flown < 1:
        points, size = tumble.places(len(trace.faces))
        for (x, y), face in zip(points, trace.faces, strict=True):
            lift = 150 * math.sin(flown * math.pi)
            at = x + (_TRAY.x - x) * flown**2, y + (_TRAY.y - y) * flown - lift
            die(canvas, at, size * (1 - 0.4 * flown), face, 360 * flown)
        return
    _multiplier(canvas, trace)
    _reels(canvas, config, trace, seconds)
    if seconds >= _LAST_LANDS or not trace.slots:
        _result(canvas, config, trace)


def _slots(trace: Trace) -> list[tuple[Rect, float]]:
    """The area of each slot, with the moment at which it lands."""
    places = _TRAY.centred(len(trace.slots or ()), _SLOT, gap=24)
    step = (_LAST_LANDS - _FIRST_LANDS) / max(len(places) - 1, 1)
    return [(place, _FIRST_LANDS + step * number) for number, place in enumerate(places)]


def _title(canvas: Canvas, seconds: float, alpha: float) -> None:
    title, colour = words("lucky.title"), theme.faded(theme.ENERGY, alpha)
    cells = _TITLE.centred(len(title), 36, gap=0)
    for number, (letter, cell) in enumerate(zip(title, cells, strict=True)):
        top = cell.top + 4 * math.sin(seconds * 6 - number * 0.7)
        canvas.text(letter, cell._replace(top=top), theme.TITLE, colour, MIDDLE)
    for x, turn in ((cells[0].left - 50, -1), (cells[-1].right + 50, 1)):
        clover(canvas, (x, _TITLE.y), 60, theme.faded(theme.HEALTH, alpha), 14 * turn)


def _multiplier(canvas: Canvas, trace: Trace) -> None:
    text = times(trace.lucky_multiplier or 0)
    pill = _MULTIPLIER.centred(1, canvas.width_of(text, theme.TITLE) + 56)[0]
    canvas.box(pill, theme.ACCENT, corner=pill.height / 2, fill=0.14, stroke=2, glow=10)
    canvas.text(text, pill, theme.TITLE, theme.ACCENT, MIDDLE)


def _reels(canvas: Canvas, config: Config, trace: Trace, seconds: float) -> None:
    """Draw the slots, which spin through the results that were really in the pool."""
    pool = [key for key, weight in (trace.weights or {}).items() if weight]
    reels = zip(_slots(trace), trace.slots or (), strict=True)
    for number, ((place, lands), key) in enumerate(reels):
        if seconds >= lands or not pool:
            swell = 1 + 0.6 * min(max(lands + 0.2 - seconds, 0), 0.2)
            lucky_die(canvas, (place.x, place.y), _SLOT * swell, config.lucky_result[key], 18)
            continue
        turns, part = divmod((lands - seconds) * 7 + number * 0.3, 1)
        with canvas.clipped(_TRAY):
            for ahead in (0, 1):
                row = config.lucky_result[pool[(int(turns) + ahead + number) % len(pool)]]
                lucky_die(canvas, (place.x, place.y + (ahead - part) * 150), _SLOT, row)


def _result(canvas: Canvas, config: Config, trace: Trace) -> None:
    note = words(f"trace.{trace.fallback_reason}") if trace.fallback_reason else ""
    if not trace.mode_key:
        text = words("lucky.coins", coins=figure(trace.coins))
    elif trace.mode_coins is None:
        text = local(config.lucky_mode[trace.mode_key].display_name)
    else:
        note = note or local(config.lucky_mode[trace.mode_key].display_name)
        text = words("lucky.coins", coins=figure(trace.mode_coins))
    canvas.text(text, _RESULT if trace.slots else _TRAY, theme.TITLE, theme.WHITE, MIDDLE)
    note = note or popups_of(config, trace) or words(f"lucky.{trace.trigger_source}")
    canvas.text(note, _NOTE, theme.BODY, theme.MUTED, MIDDLE)
