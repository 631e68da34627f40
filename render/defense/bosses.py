"""A boss on screen: its card beforehand, its arrival, and its bar with its phases."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from components.defense.enemies import Enemy
from config.engine.player.figures import figure, percent
from config.engine.player.words import local, words
from config.schemas import Config
from config.schemas.defense.enemy import EnemyRow, Phase
from config.schemas.run.abilities import Role
from ecs.world import World
from render.api import MIDDLE, Rect, Ui, theme
from render.defense.answers import describe_answer
from render.defense.enemies import EnemyArt, art_of
from render.defense.wording import describe_enemy, describe_moves, describe_phase, phase_abilities
from render.parts.abilities import describe_all
from render.run.games import Card
from render.run.seat import Seat
from systems.defense.abilities.held import held_by
from systems.defense.answers import is_answer
from systems.defense.plans import battle_plan, kind_numbers
from systems.defense.towers.stats import stats_of
from systems.defense.waves.muster import boss_ahead, boss_of_land
from systems.run.inventory import carried_towers

_ARRIVAL_SECONDS, _FADE_SECONDS = 4.0, 0.4


def boss_card(config: Config, row: EnemyRow, note: str = "") -> Card:
    """Its name, its rule and how to answer it. Its numbers are in `describe_enemy`."""
    assert row.boss
    lines = [local(row.display_name), local(row.boss.rule), local(row.boss.hint)]
    lines += [note or describe_answer(config, row.boss.answered_by)]
    portrait = partial(art_of(config).portrait, kind=kind_numbers(config)[row.enemy_id])
    return Card("\n".join(filter(None, lines)), portrait)


def boss_on_map(seat: Seat) -> Card | None:
    """The card of the level's boss, which also says whether a carried tower answers it."""
    return _card_for(seat, boss_ahead(seat.world, seat.config))


def boss_at_crossroads(seat: Seat, land: str) -> Card | None:
    return _card_for(seat, boss_of_land(seat.world, seat.config, land))


def _card_for(seat: Seat, row: EnemyRow | None) -> Card | None:
    config = seat.config
    if not (row and row.boss):
        return None
    answer, towers = row.boss.answered_by, carried_towers(seat.world).values()
    if not (advice := describe_answer(config, answer)):
        return boss_card(config, row)
    has_one = any(is_answer(stats_of(config, tower), answer) for tower in towers)
    return boss_card(
        config, row, words("answer.carried" if has_one else "answer.lacking", by=advice)
    )


class _Stretch(NamedTuple):
    """The part of a boss's bar that is one phase, or the time before its first."""

    low: float
    high: float
    """Shares of its health."""
    caption: str
    tip: str


class Bosses:
    """Follows the enemies of one battle that have phases."""

    def __init__(self, world: World, config: Config, art: EnemyArt) -> None:
        self._world, self._config, self._art = world, config, art
        self._rows = list(battle_plan(world, config).enemies.values())
        self._has_phases = np.array([bool(row.phases) for row in self._rows])
        self._announced: int | None = None
        """The kind whose arrival was last shown."""
        self._arrival_seconds = 0.0

    @property
    def foremost(self) -> Enemy | None:
        """The oldest of those on the field."""
        enemies = self._world.pool(Enemy)
        rows = np.flatnonzero(self._has_phases[enemies["kind"]])
        return enemies[int(rows[0])] if len(rows) else None

    @property
    def is_arriving(self) -> bool:
        return self._arrival_seconds > 0

    def update(self, seconds: float) -> None:
        self._arrival_seconds -= seconds
        boss = self.foremost
        if (kind := None if boss is None else int(boss.kind)) != self._announced:
            is_fresh = boss is not None and not boss.phases_begun
            self._announced, self._arrival_seconds = kind, _ARRIVAL_SECONDS * is_fresh

    def draw_arrival(self, ui: Ui, card: Rect) -> None:
        """Its name and its rule, which fade after a few seconds. A click puts them away."""
        if not self.is_arriving or self._announced is None:
            return
        canvas, row = ui.canvas, self._rows[self._announced]
        colour, first = theme.of_hue(row.hue), canvas.count
        ui.hotspot(card, self._skip_arrival)
        canvas.box(card, theme.NIGHT)
        canvas.box(card, colour, fill=0.08, stroke=2, glow=12)
        portrait, area = card.inset(20, 8).cut_left(card.height - 16, gap=20)
        self._art.portrait(canvas, portrait, self._announced)
        heading, title = area.cut_top(22, gap=0)
        width = max(
            canvas.text(words("boss.arrives"), heading, theme.SMALL_BOLD, theme.DANGER),
            canvas.text(local(row.display_name), title, theme.TITLE, colour),
        )
        rule, area = local(row.boss.rule) if row.boss else "", area.cut_left(width, gap=32)[1]
        lines = canvas.wrap(rule, theme.BODY, area.width)
        height = len(lines) * theme.BODY.height * theme.LINE_SPACING
        area = Rect.around(area.x, area.y, area.width, min(height, area.height))
        ui.paragraph(rule, area, theme.BODY, theme.TEXT)
        shown = min(self._arrival_seconds, _ARRIVAL_SECONDS - self._arrival_seconds + 0.1)
        canvas.rows[first:, -1] *= min(shown / _FADE_SECONDS, 1)

    def _skip_arrival(self) -> None:
        self._arrival_seconds = 0.0

    def draw_bar(self, ui: Ui, area: Rect, boss: Enemy) -> None:
        """Health drains to the left, so the phase that comes last is on the left."""
        canvas, row = ui.canvas, self._rows[boss.kind]
        colour, share = theme.of_hue(row.hue), max(boss.hp / boss.full_hp, 0)
        about, bar = area.inset(10, 4).cut_left(196)
        ui.hotspot(about, tip=describe_enemy(self._config, row, boss.full_hp))
        portrait, label = about.cut_left(about.height)
        self._art.portrait(canvas, portrait, boss.kind)
        name, health = label.inset(0, 3).rows(2, gap=0)
        canvas.text(local(row.display_name), name, theme.BODY_BOLD, colour)
        key = "boss.shielded" if boss.shield_hits else "boss.health"
        left = words(key, hp=figure(max(round(boss.hp), 1)), hits=boss.shield_hits)
        canvas.text(left, health, theme.SMALL, theme.MUTED)
        for number, (low, high, caption, tip) in enumerate(_stretches(self._config, row)):
            place = bar._replace(left=bar.left + low * bar.width, width=(high - low) * bar.width)
            meter, under = place.inset(2, 5).cut_top(12, gap=4)
            canvas.box(meter, theme.faded(theme.LINE, 0.5), corner=3)
            if (full := min((share - low) / (high - low), 1)) > 0:
                canvas.box(meter._replace(width=meter.width * full), colour, corner=3)
            is_past = 0 < number < boss.phases_begun  # what it does from the start never ends
            shade = theme.MUTED if number > boss.phases_begun else theme.TEXT
            style = theme.SMALL_BOLD if number == boss.phases_begun else theme.SMALL
            canvas.text(caption, under, style, theme.DISABLED if is_past else shade, MIDDLE)
            ui.hotspot(place, tip=tip)


def _stretches(config: Config, row: EnemyRow) -> Iterator[_Stretch]:
    shares = pairwise([1, *(phase.hp_share for phase in row.phases), 0])
    own, (high, low) = held_by(config, Role.ENEMY, row.abilities), next(shares)
    names = (local(each.row.display_name) for each in own if each.row.display_name)
    tip = "\n".join([words("boss.all_along"), *describe_moves(config, own)])
    moves = words("boss.between").join(names)
    yield _Stretch(low, high, moves and words("boss.always", moves=moves), tip)
    for phase, (high, low) in zip(row.phases, shares, strict=True):
        changes = words("boss.between").join(_in_brief(config, phase)) or words("boss.no_change")
        caption = words("boss.from", share=percent(high), changes=changes)
        yield _Stretch(low, high, caption, describe_phase(config, phase))


def _in_brief(config: Config, phase: Phase) -> Iterator[str]:
    """A few words for each change that a phase brings. A named ability is only named."""
    if phase.speed_multiplier != 1:
        yield words("boss.faster" if phase.speed_multiplier > 1 else "boss.slower")
    if phase.shield_hits:
        yield words("boss.shield", hits=phase.shield_hits)
    for held in phase_abilities(config, phase):
        if held.row.display_name:
            yield local(held.row.display_name)
        elif broods := held.row.broods:
            for enemy, count in broods:
                name = local(config.defense_enemy[enemy].display_name)
                yield words("boss.brood", count=count, name=name)
        else:
            yield from describe_all(config, [held])
