"""The variations and biomes that no board has, and the regions that no variation fills."""

from collections.abc import Iterator

from config.engine.diagnostics import Category
from config.engine.phrases import shown, way_out
from config.engine.review import Finding, unused_rows
from config.engine.schema.progress import Place
from config.schemas import Config
from config.schemas.sweep.board import Ground
from config.schemas.sweep.variation import VariationRow
from systems.sweep.abilities.actions.cover import Cover
from systems.sweep.board.planning import Plan, every_plan

_Plans = list[tuple[int, Plan]]
"""Every plan that some board can have, each with its level."""


def review_variations(config: Config, places: set[Place]) -> Iterator[Finding]:
    plans = [(at[0], plan) for at in sorted(places) for plan in every_plan(config, at)]
    tags = dict.fromkeys(tag for row in config.board_gen.values() for tag in row.board_biome)
    enemies = [*config.enemy.values(), *config.bestiary.values()]
    brought = {name for row in enemies for name in row.board_variations}
    actions = (action for row in config.sweep_ability.values() for action in row.do)
    met = brought | {action.variation for action in actions if isinstance(action, Cover)}
    met |= {each.key for _, plan in plans for each in plan.variations}
    for row in config.variation.values():
        if strays := [(n, tag) for n, tag in enumerate(row.biome_tag) if tag not in tags]:
            for index, tag in strays:
                message = f"no board has the biome {shown(tag)}; {way_out(tag, tags)}"
                yield Finding(Category.UNREACHABLE, "variation", row, ("biome_tag", index), message)
        elif row.key not in met and (levels := [n for n, plan in plans if row.fits(plan.row)]):
            yield _never_suits(row, max(levels))
    for ground in Ground:
        if not any(config.variation[name].kind is ground for name in brought):
            yield from _regions_without_variation(config, plans, ground)
    message = "no board is of this biome; add it to a board_biome in board_gen.toml"
    yield from unused_rows(config, "biome", tags, message)


def _never_suits(row: VariationRow, last_level: int) -> Finding:
    if row.unlock_level > last_level:
        board = f"a board with {row.kind}" if row.kind else "a board"
        message = f"no mode has {board} after level {last_level}; lower unlock_level"
        return Finding(Category.UNREACHABLE, "variation", row, ("unlock_level",), message)
    level = f"on level {row.unlock_level} or later; name another biome"
    message = (
        f"no board of these biomes has {row.kind} {level}, or give such a board "
        f"{row.kind}_region_count"
        if row.kind
        else f"no board of these biomes is {level}"
    )
    return Finding(Category.UNREACHABLE, "variation", row, ("biome_tag",), message)


def _regions_without_variation(config: Config, plans: _Plans, ground: Ground) -> Iterator[Finding]:
    """Warn of each row that has regions of a ground, but never a variation to fill them.

    If no board at all gets one of that ground's variations, those have been blamed already.
    """
    served = {plan.row.key for _, plan in plans if ground in (v.kind for v in plan.variations)}
    if not served and any(row.kind is ground for row in config.variation.values()):
        return
    for _, plan in plans:
        if plan.row.regions_of(ground) and plan.row.key not in served:
            message = (
                f"no variation suits this board, so it never has {ground}; "
                f"change an unlock_level or a biome_tag, or take the {ground} off"
            )
            path = (f"{ground}_region_count",)
            yield Finding(Category.IGNORED, "board_gen", plan.row, path, message)
