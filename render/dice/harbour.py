"""A harbour's briefing on the map and its buildings' cards, or what has been won in a den."""

from functools import partial

from components.dice.table import Harbour
from components.run.progress import Chart
from config.engine.player.figures import figure
from config.engine.player.words import listed, local, words
from config.schemas import Config
from config.schemas.dice.rival import RivalRow
from config.schemas.run.modes import NodeKind
from ecs.game import Refusal
from render.api import MIDDLE, NUMBER_KEYS, Look, Rect, Ui, icons, key, theme
from render.dice import layout
from render.dice.art.buildings import glints, harbour, night_sky
from render.dice.art.faces import clover, die
from render.dice.controls import Controls
from render.dice.mini_games.frame import counters
from render.dice.table import Shown
from render.dice.wording import describe_activity, describe_gifts, describe_rival
from render.parts.pictures import draw_picture
from render.run import frame
from render.run.seat import Seat
from systems.dice.deal import Deal, deal_of
from systems.dice.harbour import (
    Build,
    LeaveDen,
    prices_left,
    starting_rolls,
    why_not_build,
    why_not_leave_den,
)
from systems.dice.standing import game_row
from systems.setting import mode_row


def briefing(ui: Ui, seat: Seat, kind: NodeKind) -> tuple[Rect | None, str] | None:
    if kind is not NodeKind.HARBOUR or seat.world.has(Chart):
        return None
    world, config, canvas, mode = (
        seat.world,
        seat.config,
        ui.canvas,
        mode_row(seat.world, seat.config),
    )
    game, deal = config.dice_game[mode.dice_game], deal_of(world, config)
    area, rest = frame.BODY.cut_bottom(150) if mode.length > 1 else (frame.BODY, None)
    cards, scene = area.cut_bottom(150)
    if scene.height > 200:
        _show_deal(ui, scene, config, deal)
    facts = {"rolls": starting_rolls(world, config, game), "buildings": game.plots}
    faces = config.dice_set[game.dice_set].faces
    names = ("roll", "build", *["charms"] * bool(game.charm_slots), "lucky")
    for name, card in zip(names, cards.columns(len(names)), strict=True):
        icon, text = ui.panel(card).inset(2).cut_left(48, gap=14)
        at = icon.x, icon.top + 28
        if name == "roll":
            die(canvas, at, 44, faces[len(faces) // 2], -10)
        elif name == "build":
            icons.chip(canvas, *at, 44)
        elif name == "charms":
            draw_picture(canvas, *at, 50, ())
        else:
            clover(canvas, at, 58, theme.HEALTH)
        title, text = text.cut_top(24, gap=4)
        canvas.text(words(f"briefing.{name}"), title, theme.BODY_BOLD)
        ui.paragraph(words(f"briefing.{name}_text", **facts), text)
    return rest, words("map.hint_harbour")


def _show_rival(ui: Ui, area: Rect, row: RivalRow) -> None:
    face, text = ui.panel(area).inset(0, -4).cut_left(72, gap=12)
    draw_picture(ui.canvas, face.x, face.y, 68, row.picture)
    name, text = text.cut_left(140)
    ui.canvas.text(local(row.display_name), name, theme.BODY_BOLD, theme.of_hue(row.hue))
    ui.paragraph(describe_rival(row), text.inset(0, 6))


def _show_deal(ui: Ui, area: Rect, config: Config, deal: Deal) -> None:
    if deal.rival or deal.activity:
        top, area = area.cut_top(92)
        activity, rival = top.cut_right(380) if deal.activity else (top, top)
        if deal.rival:
            _show_rival(ui, rival, config.dice_rival[deal.rival])
        if deal.activity:
            title, text = ui.panel(activity).cut_top(22, gap=2)
            told = describe_activity(config, deal.activity)
            ui.canvas.text(told, title, theme.BODY_BOLD, theme.ENERGY)
            ui.paragraph(words("side.activity_tip"), text)
    captions, scene = area.cut_bottom(46, gap=4)
    rows = [config.dice_building[name] for name in deal.buildings]
    night_sky(ui.canvas, scene)
    harbour(ui.canvas, scene, config, {row.key: len(row.prices) for row in rows})
    glints(ui.canvas, scene)
    for row, place in zip(rows, captions.centred(len(rows), area.width / 5, gap=6), strict=True):
        name, gifts = place.rows(2, gap=0)
        ui.canvas.text(
            local(row.display_name), name, theme.BODY_BOLD, theme.of_hue(row.hue), MIDDLE
        )
        ui.canvas.text(listed(describe_gifts(row)), gifts, theme.SMALL, theme.MUTED, MIDDLE)
        ui.hotspot(
            place, tip="\n".join([local(row.display_name), *describe_gifts(row, "perk_tip")])
        )


def card_places(built: Harbour) -> dict[str, Rect]:
    places = layout.CARDS.centred(len(built.levels), layout.CARDS.width / 5, gap=6)
    return dict(zip(built.levels, places, strict=True))


def building_cards(ui: Ui, controls: Controls, coins: int) -> None:
    """`coins` are those on show. A button must not light up while the dice are still tumbling."""
    for number, (name, place) in enumerate(card_places(controls.world.single(Harbour)).items()):
        world, config = controls.world, controls.config
        row, prices = config.dice_building[name], prices_left(world, config, name)
        colour, gifts = theme.of_hue(row.hue), listed(describe_gifts(row))
        facts = {
            "gifts": "\n".join(describe_gifts(row, "perk_tip")) or words("trace.nothing"),
            "prices": " + ".join(map(figure, prices)),
        }
        form = "harbour.tip" if prices else "harbour.finished_tip"
        tip = words(form, name=row.display_name, key=number + 1, **facts)
        if prices and game_row(world, config).charm_slots:
            tip += f"\n{words('harbour.tip_level')}"
        ui.hotspot(place, tip=tip)
        button, area = ui.panel(place).inset(-6).cut_bottom(32, gap=4)
        title, area = area.cut_top(22, gap=2)
        ui.canvas.text(local(row.display_name), title, theme.BODY_BOLD, colour, MIDDLE)
        pips, gift = area.cut_top(10, gap=2)
        for level, pip in enumerate(pips.centred(len(row.prices), 26, gap=4)):
            built = level < len(row.prices) - len(prices)
            ui.canvas.box(pip.inset(0, 2), colour if built else theme.LINE)
        ui.canvas.text(gifts, gift, theme.SMALL, theme.MUTED if prices else theme.TEXT, MIDDLE)
        if not prices:
            icons.tick(ui.canvas, button.x, button.y, 20, colour)
            continue
        short = Refusal("dice.few_coins", {"lacking": prices[0] - coins})
        refusal = short if coins < prices[0] else why_not_build(world, config, Build(name))
        label = words("harbour.build" if prices[1:] else "harbour.finish", price=figure(prices[0]))
        keys, look = NUMBER_KEYS[number], Look.PLAIN if refusal else Look.CHOSEN
        controls.button(ui, button, label, Build(name), refusal, keys=keys, tip=tip, look=look)


def den(ui: Ui, controls: Controls, shown: Shown, busy: bool) -> None:
    world, config, canvas = controls.world, controls.config, ui.canvas
    rate = game_row(world, config).coins_per_gold
    area = layout.SCENE._replace(height=layout.CARDS.bottom - layout.SCENE.top)
    canvas.box(area, theme.FIELD)
    title, area = area.inset(theme.PADDING, 24).cut_top(48, gap=0)
    width = canvas.text(words("node.den"), title, theme.TITLE, theme.HEALTH, MIDDLE)
    for side in (-1, 1):
        clover(canvas, (title.x + side * (width / 2 + 44), title.y), 44, theme.HEALTH)
    about, area = area.cut_top(52)
    ui.paragraph(words("den.about", rate=rate), about.inset(100, 0), theme.BODY, theme.TEXT, MIDDLE)
    button, area = area.cut_bottom(40)
    won = {"gold": shown.coins // rate, "rerolls": shown.rerolls, "items": shown.items}
    lines = [(figure(n), words(f"den.{name}"), words(f"den.{name}_tip")) for name, n in won.items()]
    counters(ui, area.inset(140, 0), lines)
    label, tip = words("den.leave"), words("den.leave_tip")
    why_not = (
        words("dice_hint.rolling")
        if busy
        else controls.why_not(why_not_leave_den(world, controls.config, LeaveDen()))
    )
    button, leave = button.centred(1, 260)[0], partial(controls.send, ui, LeaveDen())
    ui.button(button, label, leave, keys=(key.L,), tip=tip, why_not=why_not, look=Look.OUTLINED)
