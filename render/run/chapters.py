"""The run's own chapters of the reference: kits, relics, ladders, and the forge."""

from collections.abc import Iterator

from config.engine.player.words import local, words
from config.schemas import Config
from config.schemas.run.features import Feature
from config.schemas.run.holdings import Holding
from config.schemas.run.modes import NodeKind
from config.schemas.run.theme import ThemeRow
from config.schemas.run.unlocks import Pictured
from render.api import icons, theme
from render.parts.pictures import draw_picture
from render.parts.wording import describe_theme
from render.run.games import Card, at_middle, games
from render.run.nodes import node_look
from render.run.wording import holding_lines, starting_towers, table_of, wounds_line


def card_of(config: Config, row: Pictured, note: str = "") -> Card:
    lines = (
        holding_lines(config, row) if isinstance(row, Holding) else _told_by_its_game(config, row)
    )
    return Card(
        "\n".join(filter(None, [local(row.display_name), note, *lines])),
        lambda canvas, area: draw_picture(canvas, area.x, area.y, area.width, row.picture),
    )


def land_card(config: Config, row: ThemeRow) -> Card:
    text = f"{local(row.display_name)}\n{describe_theme(config, row)}"
    return Card(text, at_middle(icons.hexagon, 30, theme.of_hue(row.hue)))


def wounds_card(config: Config, title_key: str) -> Card:
    text = f"{words(title_key)}\n{wounds_line(config)}"
    return Card(text, at_middle(icons.heart, 28, theme.DANGER))


def _told_by_its_game(config: Config, row: Pictured) -> list[str]:
    tellers = (game.unlockables.get(table_of(config, row)) for game in games().values())
    return [tell(config, row.key) for tell in tellers if tell]


def _kits(config: Config) -> Iterator[Card]:
    return (
        card_of(config, row, "\n".join(starting_towers(config, row))) for row in config.kit.values()
    )


def _relics(config: Config) -> Iterator[Card]:
    for row in config.relic.values():
        sort = words("holding.on_sale", rarity=words(f"rarity.{row.rarity}"), gold=row.gold)
        yield card_of(config, row, sort if row.pool else words("holding.not_offered"))


def _steps(config: Config) -> Iterator[Card]:
    """Each once, under the first mode that has it."""
    notes: dict[str, str] = {}
    for mode in config.modes.values():
        for step, name in enumerate(mode.ladder, start=1):
            notes.setdefault(name, words("ladder.of_mode", mode=mode.display_name, step=step))
    return (card_of(config, config.ladder[name], note) for name, note in notes.items())


def _rules(config: Config) -> Iterator[Card]:
    """The forge's crafts with their prices, and wounds if any mode has them."""
    forge, look = config.feature_rules.forge, node_look(NodeKind.FORGE)
    for craft in forge.crafts:
        lines = (
            words(f"forge.{craft}.{each}", **dict(forge)) for each in ("name", "about", "terms")
        )
        yield Card("\n".join(lines), at_middle(look.icon, 1, look.colour))
    if any(mode.allows(Feature.WOUNDS) for mode in config.modes.values()):
        yield wounds_card(config, "wounds.name")


CHAPTERS = {"kit": _kits, "relic": _relics, "ladder": _steps, "feature_rules": _rules}
"""By table."""
