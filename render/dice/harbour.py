"""The cards of a harbour's buildings, each with its levels, its gift and its price."""

from components.dice.table import Harbour
from ecs.game import Refusal
from render.api import (
    MIDDLE,
    NUMBER_KEYS,
    Look,
    Rect,
    Ui,
    figure,
    icons,
    listed,
    local,
    theme,
    words,
)
from render.dice import layout
from render.dice.controls import Controls
from render.dice.wording import describe_gifts
from systems.dice.harbour import (
    Build,
    prices_left,
    why_not_build,
)
from systems.dice.standing import game_row


def card_places(built: Harbour) -> dict[str, Rect]:
    places = layout.CARDS.centred(len(built.levels), layout.CARDS.width / 5, gap=6)
    return dict(zip(built.levels, places, strict=True))


def building_cards(ui: Ui, controls: Controls, coins: int) -> None:
    """Draw the cards. `coins` is the amount on show, so no button lights up as dice tumble."""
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
