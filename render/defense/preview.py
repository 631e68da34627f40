"""The enemies to come and the grades to be won, described from their tables."""

from collections.abc import Sequence

from components.run.progress import Run
from config.engine.player.figures import figure
from config.engine.player.words import listed, local, words
from config.engine.schema.progress import Place
from config.schemas import Config
from config.schemas.run.modes import NodeKind
from render.api import RIGHT, Rect, Ui, theme
from render.defense.affixes import affix_badges, affix_rules
from render.defense.enemies import EnemyArt, art_of
from render.defense.wording import describe_enemy
from render.parts.caching import cached_by_language
from render.parts.wording import in_a_line
from render.run.games import Scouting
from render.run.seat import Seat
from systems.defense.outlook import enemy_groups
from systems.defense.plans import Plan, kind_numbers, next_battle, plan_at
from systems.defense.waves.drawing import Wave
from systems.setting import mode_row

_WIDEST, _NARROWEST, _PORTRAIT = 150, 68, 32
_LEAST_GAP, _WIDEST_GAP = 6, 32


def preview(
    ui: Ui, area: Rect, config: Config, art: EnemyArt, plan: Plan, waves: Sequence[Wave]
) -> None:
    """A boss is listed first. A kind's health is given as it is when it first comes."""
    numbers = kind_numbers(config)
    entries = sorted(enemy_groups(plan, waves), key=lambda each: not plan.enemies[each.enemy].boss)
    across = min(len(entries), int(area.width / _NARROWEST))
    places = area._replace(width=min(area.width, _WIDEST * across)).columns(across, gap=0)
    if len(entries) > len(places):
        more = places.pop()
        entries, others = entries[: len(places)], entries[len(places) :]
        ui.canvas.text(words("waves.more", count=len(others)), more, theme.SMALL, theme.MUTED)
        kinds = config.defense_enemy
        names = (f"{figure(each.count)} {local(kinds[each.enemy].display_name)}" for each in others)
        ui.hotspot(more, tip=listed(names))
    captions = (f"{figure(e.count)} {local(plan.enemies[e.enemy].display_name)}" for e in entries)
    widths = [ui.canvas.width_of(each, theme.SMALL_BOLD) + _PORTRAIT + 10 for each in captions]
    gap = (area.width - sum(widths)) / max(len(widths), 1)
    if has_names := gap >= _LEAST_GAP and len(entries) == across:
        places = []
        for width in widths:
            place, area = area.cut_left(width, min(gap, _WIDEST_GAP))
            places.append(place)
    for group, place in zip(entries, places, strict=False):
        row, count = plan.enemies[group.enemy], group.count
        portrait, label = place.inset(0, (place.height - _PORTRAIT) / 2).cut_left(_PORTRAIT, gap=6)
        art.portrait(ui.canvas, portrait, numbers[group.enemy])
        _, label = label.cut_left(ui.canvas.text(figure(count), label, theme.SMALL_BOLD), gap=5)
        if has_names:
            ui.canvas.text(local(row.display_name), label, theme.SMALL, theme.MUTED)
        ui.hotspot(place, tip=describe_enemy(config, row, group.hp))


def wave_heading(ui: Ui, area: Rect, text: str, wave: Wave) -> None:
    """With the name of the wave's formation beneath, if it has one."""
    if wave.formation:
        area, under = area.rows(2, gap=0)
        ui.canvas.text(local(wave.formation.display_name), under, theme.SMALL_BOLD)
    ui.canvas.text(text, area, theme.SMALL, theme.MUTED)


def battle_ahead(
    ui: Ui, title: Rect, area: Rect, seat: Seat, place: Place, kind: NodeKind, lane: int
) -> None:
    """On the map: its stakes and its enemies."""
    config, mode = seat.config, mode_row(seat.world, seat.config)
    if not (plan := next_battle(seat.world, config, lane)):
        return
    row, is_last = plan.table_row, place == (mode.levels, len(mode.nodes) - 1)
    facts = {"waves": len(plan.waves), "parts": row.parts, "wear": config.defense_rules.wear}
    stakes = words("map.last_stakes" if is_last else "map.stakes", gold=figure(plan.gold), **facts)
    width = ui.canvas.text(stakes, title, theme.SMALL, theme.MUTED, RIGHT)
    place_of_stakes, title = title.cut_right(width, gap=theme.MARGIN)
    ui.hotspot(place_of_stakes, tip=f"{words('tier.title')}\n{describe_tiers(config)}")
    affix_badges(ui, title, config, plan.affixes)
    preview(ui, area, config, art_of(config), plan, plan.waves)


def scout_battle(seat: Seat, depth: int, kind: NodeKind) -> Scouting:
    place = seat.world.single(Run).level_index, depth
    plan = plan_at(seat.world, seat.config, place, kind is NodeKind.ELITE)
    return _scouting(seat.config, plan)


@cached_by_language
def _scouting(config: Config, plan: Plan) -> Scouting:
    kinds = (plan.enemies[each.enemy] for each in enemy_groups(plan, plan.waves))
    lines = [words("map.enemies", names=listed(local(row.display_name) for row in kinds))]
    for row in plan.affixes:
        rules = in_a_line(affix_rules(config, row))
        lines.append(words("map.affix", name=local(row.display_name), rules=rules))
    return Scouting(tuple(lines), tuple(row.icon for row in plan.affixes))


def describe_tiers(config: Config) -> str:
    lines = []
    for tier in config.defense_rules.tiers:
        terms = {"gold": tier.gold_percent, "choices": tier.choices, "wear": tier.extra_wear}
        effects = [words(f"tier.{name}", amount=n) for name, n in terms.items() if n]
        name, health = local(tier.display_name), tier.health_percent
        least = words("tier.least" if health else "tier.any", percent=health)
        told = listed(effects) or words("tier.plain")
        lines.append(words("tier.line", name=name, least=least, effects=told))
    return "\n".join(lines)
