"""The cards that describe throws, charms, rivals and buildings, in the reference and in tips."""

from collections.abc import Iterator
from functools import partial

from config.schemas import Config
from config.schemas.dice.game import BuildingRow
from config.schemas.dice.lucky import LuckyResultRow
from config.schemas.run.pictures import Picture
from render.api import Canvas, Rect, figure, local, percent, theme, words
from render.dice.art.buildings import building
from render.dice.art.faces import die, lucky_die
from render.dice.wording import describe_charm, describe_gifts, describe_rival, describe_rule
from render.engine.drawing.pen import Pen
from render.parts.pictures import draw_picture
from render.run.games import Card
from systems.dice.odds import rule_odds
from systems.dice.outfit import Faces
from systems.dice.roll.lucky import mode_of


def throw_cards(config: Config) -> Iterator[Card]:
    """A card for each rule, with its odds in the first set that can fire it, and each result."""
    told = set()
    for set_id, dice in config.dice_set.items():
        for name, odds in rule_odds(config, set_id).items():
            if name and odds.chance and name not in told:
                told.add(name)
                row, chance = config.dice_rule[name], percent(float(odds.chance))
                facts = words("reference.throw", dice=dice.dice_count, chance=chance)
                pays = words("reference.pays", prize=describe_rule(config, row))
                text = f"{local(row.display_name)}\n{facts}\n{pays}"
                yield Card(text, partial(_throw, faces=odds.example))
    for result in config.lucky_result.values():
        if result.enabled and (mode := mode_of(config, result, in_tutorial=False)):
            leads = words("reference.lucky", mode=local(mode.display_name))
            rests = words("side.rests", count=result.cooldown) if result.cooldown else ""
            text = f"{local(result.display_name)}\n{leads}\n{rests}"
            yield Card(text, partial(_lucky, row=result))


def charm_card(config: Config, name: str) -> Card:
    row = config.dice_charm[name]
    return pictured(f"{local(row.display_name)}\n{describe_charm(config, name, {})}", row.picture)


def charm_cards(config: Config) -> Iterator[Card]:
    return (charm_card(config, name) for name in config.dice_charm)


def harbour_cards(config: Config) -> Iterator[Card]:
    for rival in config.dice_rival.values():
        text = f"{local(rival.display_name)}\n{describe_rival(rival)}"
        yield pictured(text, rival.picture)
    for row in config.dice_building.values():
        prices = words("reference.prices", prices=" + ".join(map(figure, row.prices)))
        lines = [local(row.display_name), *describe_gifts(row, "perk_tip"), prices]
        yield Card("\n".join(lines), partial(_building, row=row))


def pictured(text: str, picture: Picture) -> Card:
    return Card(
        text, lambda canvas, area: draw_picture(canvas, area.x, area.y, area.width, picture)
    )


def _building(canvas: Canvas, area: Rect, row: BuildingRow) -> None:
    building(Pen(canvas, area.x, area.y + 24, 0.38), row.outline, theme.of_hue(row.hue), 1)


def _throw(canvas: Canvas, area: Rect, faces: Faces) -> None:
    for place, face in enumerate(faces):
        die(canvas, (area.x, area.y + place * 27), 24, face)


def _lucky(canvas: Canvas, area: Rect, row: LuckyResultRow) -> None:
    lucky_die(canvas, (area.x, area.y), 32, row)
