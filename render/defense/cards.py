"""What the player can choose from: the carried towers, and the belt under the field."""

from functools import partial

from components.defense.terrain import Obstacles
from components.run.inventory import Satchel, Sortie
from config.engine.player.figures import figure
from config.engine.player.words import local, words
from config.schemas import Config
from config.schemas.run.features import Feature
from config.schemas.run.modes import MOST_BENCHES
from ecs.world import World
from render.api import MIDDLE, NUMBER_KEYS, RIGHT, Look, Rect, Ui, icons, key, theme
from render.defense import layout
from render.defense.controls import Controls
from render.defense.threats import Countdown, Threats, timers_among, whole_seconds
from render.parts.abilities import describe_all
from render.parts.goods import good_icon, good_tip
from render.parts.symbols import colour_of
from render.parts.tiles import empty_tile, tower_heading
from systems.defense.abilities.repertoires import repertoires_of
from systems.defense.energy import why_not_afford
from systems.defense.items import UseBattleItem, why_not_use
from systems.defense.map.blocking import barricade_refund
from systems.defense.towers.building import copy_percent, placing_price
from systems.defense.vocabulary.actions.change_ground import ChangeGround
from systems.defense.vocabulary.conditions.place import Terrain
from systems.setting import is_on


def cards(ui: Ui, controls: Controls) -> None:
    world, config, canvas = controls.world, controls.config, ui.canvas
    tip = words("cards.tip", rise=copy_percent(world, config))
    towers, areas = world.single(Sortie).towers, layout.CARDS.rows(MOST_BENCHES)
    for slot, (tower, area) in enumerate(zip(towers, areas, strict=False)):
        price = placing_price(world, config, slot)
        lacking = why_not_afford(world, price) is not None
        look = Look.CHOSEN if slot == controls.slot else Look.PLAIN
        choose = partial(controls.choose, slot)
        ui.button(area, "", choose, keys=NUMBER_KEYS[slot], tip=tip, look=look)
        coin, area = _numbered(ui, area, slot).cut_right(16, gap=2)
        colour = theme.DISABLED if lacking else theme.ENERGY
        icons.energy(canvas, coin.x, coin.y, 13, colour)
        width = canvas.text(figure(price), area, theme.BODY_BOLD, colour, RIGHT)
        tower_heading(ui, area.cut_right(width, gap=6)[1], config, tower, dim=lacking)
    for area in areas[len(towers) :]:
        empty_tile(ui, area, words("workshop.empty"))


def _numbered(ui: Ui, button: Rect, index: int) -> Rect:
    """Draw a button's number key at its left, and return the room beside that."""
    number, rest = button.inset(theme.GAP, 5).cut_left(12, gap=4)
    ui.canvas.text(str(index + 1), number, theme.SMALL_BOLD, theme.MUTED, MIDDLE)
    return rest


def has_belt(world: World, config: Config) -> bool:
    has_timer = bool(timers_among(repertoires_of(world, config).battle))
    return has_timer or world.has(Obstacles) or is_on(world, config, Feature.ITEMS)


def belt(ui: Ui, controls: Controls, threats: Threats) -> None:
    """Barricades, the satchel's items, and the battle's next timer, such as an eruption."""
    world, config, area = controls.world, controls.config, layout.BELT
    if world.has(Obstacles):
        place, area = area.cut_left(140, gap=6)
        label = words("belt.barricade", price=figure(config.feature_rules.blocking.barricade_price))
        tip = words("belt.barricade_tip", refund=figure(barricade_refund(config)))
        look = Look.CHOSEN if controls.barricading else Look.PLAIN
        ui.button(place, label, controls.toggle_barricades, keys=(key.B,), tip=tip, look=look)
    if timers := sorted(threats.battle_timers(), key=lambda each: each.ticks):
        area = _countdown(ui, area, config, timers)
    items = world.single(Satchel).items
    slots = controls.items.arrange(items)
    if not slots and is_on(world, config, Feature.ITEMS):
        empty_tile(ui, place := area.cut_left(164)[0], words("belt.no_items"))
        ui.hotspot(place, tip=words("map.satchel_tip"))
    places = area._replace(width=min(area.width, 164 * len(slots))).columns(len(slots) or 1, gap=6)
    for number, (item, place) in enumerate(zip(slots, places, strict=False)):
        if item is None:
            ui.canvas.box(place, theme.LINE, fill=0.08, stroke=1)
            continue
        row, in_satchel = config.item[item], items.index(item)
        use = partial(controls.use_item, ui, number, in_satchel)
        keys = NUMBER_KEYS[MOST_BENCHES + number]
        why_not = controls.why_not(why_not_use(world, config, UseBattleItem(in_satchel)))
        ui.button(place, "", use, keys=keys, tip=good_tip(config, row), why_not=why_not)
        icon, name = _numbered(ui, place, MOST_BENCHES + number).cut_left(18, gap=6)
        good_icon(ui.canvas, icon.x, icon.y, 18, row)
        colour = theme.DISABLED if why_not else theme.TEXT
        ui.canvas.text(local(row.display_name), name, theme.SMALL_BOLD, colour)


def _countdown(ui: Ui, area: Rect, config: Config, timers: list[Countdown]) -> Rect:
    """For the first of the timers. Its tooltip has them all. Returns the room that is left."""
    (ticks, is_coming, held), lines = timers[0], describe_all(config, (t.held for t in timers))
    name = local(held.row.display_name) or words("belt.timer")
    text = words("belt.countdown", name=name, seconds=whole_seconds(ticks))
    place, area = area.cut_right(150)
    colour = colour_of(held.row.icon) if is_coming else theme.MUTED
    ui.canvas.text(text, place, theme.SMALL_BOLD, colour, RIGHT)
    if any(isinstance(each, ChangeGround) and each.ground is Terrain.LAVA for each in held.row.do):
        lines.append(words("belt.lava_tip"))
    ui.hotspot(place, tip="\n".join([name, *lines]))
    return area
