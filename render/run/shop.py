"""Where gold is spent. A shop or a forge has a page for each sort of thing that it sells."""

from collections.abc import Callable
from functools import partial

from components.run.visits import Offer, Shop
from config.engine.player.figures import figure
from config.engine.player.words import local, words
from config.schemas import Config
from config.schemas.run.features import Craft, Feature
from config.schemas.run.goods import MOST_STOCK
from config.schemas.run.modes import NodeKind
from config.schemas.run.parts import Slot, table_of
from config.schemas.sweep.reward import RewardRow
from render.api import NUMBER_KEYS, Action, Canvas, Look, Rect, Ui, key, theme
from render.parts.goods import GOOD_HEIGHT, good_tile
from render.parts.pictures import draw_picture
from render.parts.tiles import part_card
from render.parts.wording import in_a_line
from render.run import frame
from render.run.carried import carried_panel
from render.run.chooser import Deed, PartChooser
from render.run.forge import Smithy
from render.run.holdings import holding_card
from render.run.nodes import node_icon, node_look
from render.run.pack import describe_item
from render.run.seat import Seat
from render.run.widgets import tabs
from render.run.wording import locked_note
from systems.parts import accessory_slots
from systems.run import shop
from systems.run.forge import crafts_here
from systems.run.goods import row_of_good
from systems.run.inventory import all_benches, tower_on
from systems.run.shop import Buy, BuyGood, Restock, Sell
from systems.setting import is_on, mode_row

_Page = Callable[[Ui, Rect], str]
"""Fills an area, and returns the hint."""
_TAB_WIDTH, _AWNING_STRIPES = 140, 40


class ShopScreen:
    """One visit to a shop or a forge."""

    def __init__(self, seat: Seat, open_workshop: Action) -> None:
        self._seat, self._workshop, self._page = seat, open_workshop, ""
        self._smithies = {craft: Smithy(seat, craft) for craft in Craft}
        self._selling: PartChooser | None = None

    def compose(self, ui: Ui) -> None:
        seat, world, config = self._seat, self._seat.world, self._seat.config
        kind, pages = NodeKind.SHOP if world.has(Shop) else NodeKind.FORGE, self._pages()
        has_towers = mode_row(world, config).has_battles
        area = carried_panel(ui, seat, self._workshop)
        header, area = _storefront(ui.canvas, area, kind)
        page = self._page if self._page in pages else next(iter(pages))
        if len(pages) > 1:
            captions = {name: self._caption(name) for name in pages}
            place = header.cut_left(len(pages) * _TAB_WIDTH)[0]
            tabs(ui, place, captions, page, self._turn_to, key.TAB)
        if kind is NodeKind.SHOP and is_on(world, config, Feature.TRADING):
            self._trading(ui, header)
        frame.way_out(ui, seat, words(f"{kind}.leave"), pages[page](ui, area))
        if has_towers:
            frame.workshop_button(ui, frame.MAIN_BUTTON, self._workshop)
        if self._selling:
            self._selling.compose(ui)

    def _pages(self) -> dict[str, _Page]:
        seat, world, pages = self._seat, self._seat.world, dict[str, _Page]()
        if world.has(Shop) and not mode_row(world, seat.config).sells_parts:
            pages["hero"] = partial(_for_the_hero, seat)
        elif world.has(Shop):
            pages["parts"] = partial(_for_towers, seat)
            if _on_shelf(seat, relics=True):
                pages["relics"] = partial(_relic_page, seat)
        return pages | {
            each: self._smithies[each].compose for each in crafts_here(world, seat.config)
        }

    def _caption(self, page: str) -> tuple[str, str]:
        if page in self._smithies:
            return words(f"forge.{page}.name"), words("shop.tab", tip=words(f"forge.{page}.about"))
        left = sum(not offer.sold for offer in _on_shelf(self._seat, relics=True).values())
        return words(f"shop.{page}", count=left), words("shop.tab", tip=words(f"shop.{page}_tip"))

    def _turn_to(self, page: str) -> None:
        self._page = page

    def _trading(self, ui: Ui, area: Rect) -> None:
        seat, world, config = self._seat, self._seat.world, self._seat.config
        restock, area = area.cut_right(160)
        label, tip = words("shop.sell"), words("shop.sell_tip")
        sell, why_not = area.cut_right(120)[0], seat.why_not()
        ui.button(sell, label, self._open_sale, keys=(key.S,), tip=tip, why_not=why_not)
        label = words("shop.restock", price=figure(shop.restock_price(world, config)))
        tip, refusal = words("shop.restock_tip"), shop.why_not_restock(world, config, Restock())
        seat.button(ui, restock, label, Restock(), refusal, keys=(key.R,), tip=tip)

    def _open_sale(self) -> None:
        seat, close = self._seat, self._close_sale
        self._selling = PartChooser(seat, "shop.sell_title", self._sale, close, selling=True)

    def _close_sale(self) -> None:
        self._selling = None

    def _sale(self, parts: tuple[int, ...]) -> Deed:
        world, config = self._seat.world, self._seat.config
        label = words("shop.sell_for", price=figure(shop.sale_price(world, config, parts)))
        return Deed(label, Sell(parts), shop.why_not_sell(world, config, Sell(parts)))


def _storefront(canvas: Canvas, area: Rect, kind: NodeKind) -> tuple[Rect, Rect]:
    """An awning over a sign. Returns the room beside the sign, and the room under both."""
    colour = node_look(kind).colour
    canvas.box(area, theme.FIELD)
    awning = area.inset(theme.CORNER, 0)._replace(height=12)
    for number, stripe in enumerate(awning.columns(_AWNING_STRIPES, gap=2)):
        corner = 6 if kind is NodeKind.SHOP else 1  # a forge has a row of hot bricks
        canvas.box(stripe, theme.faded(colour, 0.6 if number % 2 else 0.22), corner=corner)
    canvas.keep()
    header, area = area.inset(theme.PADDING).cut_top(0, gap=6)[1].cut_top(42)
    sign, header = header.cut_left(header.height, gap=10)
    node_icon(canvas, sign, kind, colour, glow=10)
    title, header = header.cut_left(120)
    canvas.text(words(f"node.{kind}"), title, theme.TITLE, colour)
    return header.inset(0, 3), area


def _on_shelf(seat: Seat, *, relics: bool) -> dict[int, Offer]:
    """By `BuyGood.offer`: the relics, or else the other goods."""
    shelf = enumerate(seat.world.single(Shop).shelf)
    return {number: each for number, each in shelf if (each.good.table == "relic") == relics}


def _for_towers(seat: Seat, ui: Ui, area: Rect) -> str:
    world, config = seat.world, seat.config
    if goods := _on_shelf(seat, relics=False):
        shelf, area = area.cut_bottom(GOOD_HEIGHT)
        _shelf(ui, shelf, seat, goods)
    _wares(ui, area, seat)
    on_sale = (each.good.table for each in goods.values() if not each.sold)
    if "accessory" in on_sale and not _has_free_slot(seat):
        return words("shop.no_slot_hint")
    return locked_note(world, config, *map(table_of, Slot)) or words("shop.hint")


def _relic_page(seat: Seat, ui: Ui, area: Rect) -> str:
    _cards(ui, area, seat, _on_shelf(seat, relics=True), 0)
    return _locked_relics(seat) or words("shop.relics_tip")


def _for_the_hero(seat: Seat, ui: Ui, area: Rect) -> str:
    relics, (foot, area) = _on_shelf(seat, relics=True), area.cut_bottom(100, gap=12)
    _cards(ui, area, seat, relics, 0)
    _cards(ui, foot, seat, _on_shelf(seat, relics=False), len(relics))
    return in_a_line([words("shop.heros_hint"), _locked_relics(seat)])


def _locked_relics(seat: Seat) -> str:
    on_sale = (each.good.kind for each in _on_shelf(seat, relics=True).values())
    return locked_note(seat.world, seat.config, "relic", beside=on_sale)


def _cards(ui: Ui, area: Rect, seat: Seat, offers: dict[int, Offer], first_key: int) -> None:
    """Relics or supplies, in a row."""
    places, keys = area.centred(len(offers), 380, 12), NUMBER_KEYS[first_key:]
    for (number, offer), place, shortcut in zip(offers.items(), places, keys, strict=False):
        row, is_relic = row_of_good(seat.config, offer.good), offer.good.table == "relic"
        button = (holding_card if is_relic else _supply_card)(ui, place, seat.config, row)
        label = "shop.sold" if offer.sold else "shop.buy" if is_relic else "forge.price"
        label = words(label, price=figure(offer.price), gold=figure(offer.price))
        refusal = shop.why_not_buy_good(seat.world, seat.config, BuyGood(number))
        seat.button(ui, button, label, BuyGood(number), refusal, keys=shortcut, look=Look.OUTLINED)
        if offer.sold:
            ui.canvas.box(place.inset(-1), theme.faded(theme.FIELD, 0.55))


def _supply_card(ui: Ui, area: Rect, config: Config, item: RewardRow) -> Rect:
    """Returns the place for its button."""
    name, text = local(item.display_name), describe_item(config, item)
    ui.canvas.box(area, theme.RAISED)
    ui.hotspot(area, tip=f"{name}\n{text}")
    head, body = area.inset(12, 8).cut_top(30, gap=2)
    button, head = head.cut_right(92)
    icon, title = head.cut_left(24)
    draw_picture(ui.canvas, icon.x, icon.y, 24, item.picture)
    ui.canvas.text(name, title, theme.BODY_BOLD)
    ui.paragraph(text, body.inset(0, -2))
    return button


def _shelf(ui: Ui, area: Rect, seat: Seat, goods: dict[int, Offer]) -> None:
    for (number, offer), place in zip(goods.items(), area.centred(len(goods), 402), strict=True):
        button, tile = place.cut_right(92, gap=4)
        is_idle = offer.good.table == "accessory" and not (offer.sold or _has_free_slot(seat))
        row, warning = row_of_good(seat.config, offer.good), words("shop.no_slot") * is_idle
        good_tile(ui, tile, seat.config, row, warning=warning)
        label = words("shop.sold" if offer.sold else "forge.price", gold=figure(offer.price))
        refusal = shop.why_not_buy_good(seat.world, seat.config, BuyGood(number))
        keys = next(iter(NUMBER_KEYS[MOST_STOCK + number :]), ())  # while the digits last
        seat.button(ui, button, label, BuyGood(number), refusal, keys=keys, look=Look.OUTLINED)


def _has_free_slot(seat: Seat) -> bool:
    """Whether any tower could take one more accessory."""
    towers = filter(None, (tower_on(seat.world, bench) for bench in all_benches(seat.world)))
    return any(len(each.accessories) < accessory_slots(seat.config, each) for each in towers)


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
