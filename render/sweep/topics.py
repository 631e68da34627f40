"""What a fight has in sight that a tip could explain."""

from collections.abc import Iterator
from functools import partial

from components.run.hero import Pack
from components.sweep.board import Cells
from components.sweep.fight import Round, Status
from config.schemas import Config
from config.schemas.sweep.enemy import Armor, Beat
from render.api import icons, words
from render.parts.pictures import draw_picture
from render.run.games import Card, Topic
from render.run.pack import PackEntry, pack_contents
from render.run.seat import Seat
from render.sweep.board_wording import variation_card
from render.sweep.fighters import status_icon
from render.sweep.portraits import CHARGES, beat_icon, enemy_card
from render.sweep.wording import beat_name, describe_armour, describe_status
from systems.sweep.combat.damage import beats_ahead
from systems.sweep.combat.fighters import foes, kind_of


def topics(seat: Seat) -> Iterator[Topic]:
    world, config, cells = seat.world, seat.config, seat.world.single(Cells)
    for name in filter(None, (cells.counting, *cells.regions.values())):
        yield Topic(f"board.{name}", partial(variation_card, config, config.variation[name]))
    for foe in (each for each in foes(world) if each.hp):
        row = kind_of(world, config, foe)
        if row.abilities or row.board_variations:  # a plain enemy needs no more than its card
            yield Topic(f"foe.{row.enemy_id}", partial(enemy_card, config, row))
        for beat, _ in beats_ahead(row, foe, world.single(Round).number):
            if beat is not Beat.ATTACK:
                yield Topic(f"beat.{beat}", partial(_beat, beat))
        if (armour := foe.armour or row.armor_type) is not Armor.NONE:
            yield Topic(f"armour.{armour}", partial(_armour, config, armour))
    for _, status in world.query(Status):
        yield Topic(f"effect.{status.effect_id}", partial(_status, config, status))
    for entry in pack_contents(config, world.single(Pack)):
        yield Topic(f"supply.{entry.name}", partial(_supply, seat, entry))


def _beat(beat: Beat) -> Card:
    lines = beat_name(beat), words(f"beat_tip.{beat}")
    text = "\n".join([*lines, words("tip.beats")])
    return Card(text, lambda canvas, area: beat_icon(canvas, area.x, area.y, beat))


def _armour(config: Config, armour: Armor) -> Card:
    text, colour = words(f"armour.{armour}"), CHARGES[f"damage_{armour}"]
    return Card(
        f"{text}\n{describe_armour(config, armour)}",
        lambda canvas, area: icons.hexagon(canvas, area.x, area.y, 28, colour),
    )


def _status(config: Config, status: Status) -> Card:
    pool = config.settlement.effect_pool_map.get(status.effect_id)
    return Card(
        describe_status(config, [status]),
        lambda canvas, area: status_icon(canvas, area.x, area.y, pool),
    )


def _supply(seat: Seat, entry: PackEntry) -> Card:
    """An item's card, worded afresh because the language may have changed."""
    again = pack_contents(seat.config, seat.world.single(Pack))
    text = next((each.tip for each in again if each.name == entry.name), entry.tip)
    return Card(
        text, lambda canvas, area: draw_picture(canvas, area.x, area.y, area.width, entry.picture)
    )
