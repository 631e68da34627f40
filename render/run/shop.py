"""Where gold is spent: the shop with its wares, and the forge, which repairs parts."""

from functools import partial

from components.run.visits import Shop
from config.engine.player.figures import figure
from config.engine.player.words import local, words
from config.schemas import Config
from config.schemas.run.features import Feature
from config.schemas.run.goods import MOST_STOCK
from config.schemas.sweep.reward import RewardRow
from render.api import NUMBER_KEYS, Look, Pager, Rect, Ui, key, theme
from render.parts.goods import good_tile
from render.parts.pictures import draw_picture
from render.parts.tiles import part_card, part_tile
from render.run import frame, loadout
from render.run.chooser import Deed, PartChooser, owned_parts
from render.run.holdings import holding_card
from render.run.seat import Seat
from systems.run import shop
from systems.run.forge import Repair, repair_price
from systems.run.goods import row_of_good
from systems.run.shop import Buy, BuyGood, Restock, Sell
from systems.setting import is_on, mode_row


class ShopScreen:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._selling: PartChooser | None = None

    def compose(self, ui: Ui) -> None:
        seat, world, config = self._seat, self._seat.world, self._seat.config
        title, area = loadout.visit_panel(ui, seat, words("node.shop"), theme.GOLD, 48)
        if mode_row(world, config).sells_parts:
            _for_towers(ui, area, seat)
        else:
            _for_the_hero(ui, area, seat)
        if is_on(world, config, Feature.TRADING):
            left, right = title.inset(0, 6).cut_left(180)[0], title.inset(0, 6).cut_right(180)[0]
            label, tip = words("shop.sell"), words("shop.sell_tip")
            ui.button(left, label, self._toggle, keys=(key.S,), tip=tip, why_not=seat.why_not())
            label = words("shop.restock", price=figure(shop.restock_price(world, config)))
            tip, refusal = words("shop.restock_tip"), shop.why_not_restock(world, config, Restock())
            seat.button(ui, right, label, Restock(), refusal, keys=(key.R,), tip=tip)
        if self._selling:
            self._selling.compose(ui)

    def _toggle(self) -> None:
        title = words("shop.sell_title")
        chooser = PartChooser(self._seat, title, self._sale, self._toggle, selling=True)
        self._selling = None if self._selling else chooser

    def _sale(self, parts: tuple[int, ...]) -> Deed:
        world, config = self._seat.world, self._seat.config
        label = words("shop.sell_for", price=figure(shop.sale_price(world, config, parts)))
        return Deed(label, Sell(parts), shop.why_not_sell(world, config, Sell(parts)))


def _for_towers(ui: Ui, area: Rect, seat: Seat) -> None:
    if seat.world.single(Shop).shelf:
        shelf, area = area.cut_bottom(48)
        _shelf(ui, shelf, seat)
    _wares(ui, area, seat)
    frame.way_out(ui, seat, words("shop.leave"), words("shop.hint"))


def _for_the_hero(ui: Ui, area: Rect, seat: Seat) -> None:
    config, shelf = seat.config, seat.world.single(Shop).shelf
    relics = [number for number, offer in enumerate(shelf) if offer.good.table == "relic"]
    supplies = [number for number in range(len(shelf)) if number not in relics]
    foot, area = area.cut_bottom(100, gap=12)
    places = [*area.centred(len(relics), 380, 12), *foot.centred(len(supplies), 380, 12)]
    for number, place in zip(relics + supplies, places, strict=True):
        offer, row = shelf[number], row_of_good(config, shelf[number].good)
        button = (holding_card if number in relics else _supply_card)(ui, place, config, row)
        label = "shop.sold" if offer.sold else "shop.buy" if number in relics else "forge.price"
        label = words(label, price=figure(offer.price), gold=figure(offer.price))
        refusal, keys = shop.why_not_buy_good(seat.world, config, BuyGood(number)), NUMBER_KEYS
        seat.button(
            ui, button, label, BuyGood(number), refusal, keys=keys[number], look=Look.OUTLINED
        )
        if offer.sold:
            ui.canvas.box(place.inset(-1), theme.faded(theme.FIELD, 0.55))
    frame.way_out(ui, seat, words("shop.leave"), words("shop.heros_hint"))


def _supply_card(ui: Ui, area: Rect, config: Config, item: RewardRow) -> Rect:
    """Returns the place for its button."""
    name, text = local(item.display_name), loadout.describe_item(config, item)
    ui.canvas.box(area, theme.RAISED)
    ui.hotspot(area, tip=f"{name}\n{text}")
    head, body = area.inset(12, 8).cut_top(30, gap=2)
    button, head = head.cut_right(92)
    icon, title = head.cut_left(24)
    draw_picture(ui.canvas, icon.x, icon.y, 24, item.picture)
    ui.canvas.text(name, title, theme.BODY_BOLD)
    ui.paragraph(text, body.inset(0, -2))
    return button


def _shelf(ui: Ui, area: Rect, seat: Seat) -> None:
    shelf = seat.world.single(Shop).shelf
    for number, place in enumerate(area.centred(len(shelf), 402)):
        offer, (button, tile) = shelf[number], place.cut_right(92, gap=4)
        good_tile(ui, tile, seat.config, row_of_good(seat.config, offer.good))
        label = words("shop.sold" if offer.sold else "forge.price", gold=figure(offer.price))
        refusal = shop.why_not_buy_good(seat.world, seat.config, BuyGood(number))
        keys = sum(NUMBER_KEYS[MOST_STOCK + number :][:1], ())
        seat.button(ui, button, label, BuyGood(number), refusal, keys=keys, look=Look.OUTLINED)


def _wares(ui: Ui, area: Rect, seat: Seat) -> None:
    wares = seat.world.single(Shop).wares
    for number, place in enumerate(area.centred(len(wares), 236)):
        ware = wares[number]
        button = part_card(ui, place, seat.config, ware.part)
        label = words("shop.sold" if ware.sold else "shop.buy", price=figure(ware.price))
        refusal, keys = shop.why_not_buy(seat.world, seat.config, Buy(number)), NUMBER_KEYS[number]
        seat.button(ui, button, label, Buy(number), refusal, keys=keys, look=Look.OUTLINED)
        if ware.sold:
            ui.canvas.box(place.inset(-1), theme.faded(theme.FIELD, 0.55))


def forge(ui: Ui, seat: Seat, pager: Pager) -> None:
    title, area = loadout.visit_panel(ui, seat, words("node.forge"), theme.ORANGE, 44)
    parts, places = owned_parts(seat.world), area.grid(6, 6, gap=6)
    for (entity, part), place in pager.lay_out(ui, parts, places, title.inset(0, 8)):
        gold = repair_price(seat.config, part)
        price = words("forge.price", gold=figure(gold)) if gold > 0 else ""
        part_tile(ui, place, seat.config, part, partial(seat.send, ui, Repair(entity)), note=price)
    frame.way_out(ui, seat, words("forge.leave"), words("forge.hint"))
