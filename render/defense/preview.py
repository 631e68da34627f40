"""The enemies to come and the grades to be won, described from their tables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from config.engine.player.figures import figure, percent
from config.engine.player.words import listed, local, words
from config.engine.schema.progress import Place
from config.schemas import Config
from config.schemas.defense.enemy import EnemyRow, Phase
from config.schemas.run.abilities import Role
from config.schemas.run.modes import NodeKind
from render.api import RIGHT, Rect, Ui, theme
from render.defense.enemies import EnemyArt
from render.parts.abilities import describe_all
from render.parts.wording import in_a_line
from render.run.seat import Seat
from systems.defense.abilities.held import Held, held_by
from systems.defense.outlook import enemy_groups
from systems.defense.plans import Plan, kind_numbers, next_battle
from systems.defense.vocabulary.events import PhaseBegins, Used
from systems.defense.waves.drawing import Wave
from systems.setting import mode_row

_WIDEST, _NARROWEST = 150, 68


def preview(
    ui: Ui,
    area: Rect,
    config: Config,
    art: EnemyArt,
    plan: Plan,
    waves: Sequence[Wave],
    lines: int = 1,
) -> None:
    """A kind's health is given as it is when it first comes."""
    entries, numbers = enemy_groups(plan, waves), kind_numbers(config)
    across = min(-(-len(entries) // lines), int(area.width / _NARROWEST))
    places = area._replace(width=min(area.width, _WIDEST * across)).grid(across, lines, gap=0)
    if len(entries) > len(places):
        more = places.pop()
        entries, others = entries[: len(places)], entries[len(places) :]
        ui.canvas.text(words("waves.more", count=len(others)), more, theme.SMALL, theme.MUTED)
        kinds = config.defense_enemy
        names = (f"{figure(each.count)} {local(kinds[each.enemy].display_name)}" for each in others)
        ui.hotspot(more, tip=listed(names))
    for group, place in zip(entries, places, strict=False):
        row, count = plan.enemies[group.enemy], group.count
        portrait, label = place.inset(0, place.height / 2 - 16).cut_left(32, gap=6)
        art.portrait(ui.canvas, portrait, numbers[group.enemy])
        _, label = label.cut_left(ui.canvas.text(figure(count), label, theme.SMALL_BOLD), gap=5)
        if place.width > 2 * _NARROWEST - 16:
            ui.canvas.text(local(row.display_name), label, theme.SMALL, theme.MUTED)
        ui.hotspot(place, tip=describe_enemy(config, row, group.hp))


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
    ui.hotspot(title.cut_right(width)[0], tip=f"{words('tier.title')}\n{describe_tiers(config)}")
    preview(ui, area, config, EnemyArt(config), plan, plan.waves)


def describe_enemy(config: Config, row: EnemyRow, hp: float) -> str:
    return "\n".join([local(row.display_name), *_facts(config, row, hp)])


def _facts(config: Config, row: EnemyRow, hp: float) -> Iterator[str]:
    yield words("enemy.body", hp=figure(hp), speed=figure(row.speed))
    yield words("enemy.stakes", bounty=figure(row.bounty), damage=figure(row.base_damage))
    if row.drop_chance:
        yield words("enemy.drops", chance=percent(row.drop_chance))
    if row.armour:
        yield words("enemy.armour", armour=figure(row.armour))
    if row.shield_hits:
        yield words("enemy.shield", hits=row.shield_hits)
    for element, share in row.resist:
        if share:
            key = "enemy.resists" if share > 0 else "enemy.weak"
            yield words(key, element=words(f"element.{element}"), share=abs(share))
    yield from describe_all(config, held_by(config, Role.ENEMY, row.abilities))
    for phase in row.phases:
        changes = in_a_line(_changes(config, phase)) or words("enemy.no_change")
        yield words("enemy.phase", share=percent(phase.hp_share), changes=changes)


def _changes(config: Config, phase: Phase) -> Iterator[str]:
    if phase.speed_multiplier != 1:
        yield words("enemy.phase_speed", times=f"{phase.speed_multiplier:g}")
    if phase.shield_hits:
        yield words("enemy.phase_shield", hits=phase.shield_hits)
    yield from describe_all(
        config, map(_in_its_phase, held_by(config, Role.ENEMY, phase.abilities))
    )


@lru_cache(maxsize=256)
def _in_its_phase(held: Held) -> Held:
    """Under its phase's heading, there is no need to say that it acts as the phase begins."""
    if held.row.when != PhaseBegins(event=PhaseBegins.word):
        return held
    return replace(held, row=held.row.model_copy(update={"when": Used(event=Used.word)}))


def describe_tiers(config: Config) -> str:
    lines = []
    for tier in config.defense_rules.tiers:
        terms = {"gold": tier.gold_percent, "choices": tier.choices, "wear": tier.extra_wear}
        effects = [words(f"tier.{name}", amount=n) for name, n in terms.items() if n]
        name, health = local(tier.display_name), tier.health_percent
        least = words("tier.least" if health else "tier.any", percent=health)
        lines.append(f"{name}, {least}: {', '.join(effects) or words('tier.plain')}")
    return "\n".join(lines)
