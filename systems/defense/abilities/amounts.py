"""An amount of health, as `damage` and `heal` give it: a fixed part plus a share of something."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Annotated

from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies
from components.defense.towers import Armoury
from config.engine.abilities.grammar import Setting
from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import AnyCase, Number
from config.engine.schema.table import about, ranged, rule
from config.schemas.run.abilities import Role
from ecs.calls import Terms
from ecs.kernel import routine
from ecs.pool import NO_ROW
from ecs.records import Records
from systems.defense.abilities.words import Action, Event
from systems.defense.enemies.modifiers import on_tower


class Measure(StrEnum):
    FULL_HEALTH = auto()
    HEALTH = auto()
    MISSING_HEALTH = auto()
    OWN_FULL_HEALTH = auto()
    TARGET_FULL_HEALTH = auto()
    HIT = auto()
    HARM = auto()


*_, _OWN_FULL_HEALTH, _TARGET_FULL_HEALTH, _HIT, _HARM = range(len(Measure))


class Amount(Terms):
    amount: float
    share: float
    measure: int
    element: int
    is_hit: bool


class OfHealth(Action):
    acts_on = Role.ENEMY, Role.BASE

    amount: Number = ranged("A fixed amount, to which any `share` is added.", 0, 1e9, "hp", 0.0)
    share: Number = ranged("A share of what `of` names, where 1 is all.", 0, 1000, "times", 0.0)
    of: Annotated[Measure, AnyCase] = about(
        "What `share` is a share of: the health of the one acted on; the full health of the "
        "holder or of the event's target; the damage of one of the tower's pellets; or the harm "
        "that the shot has done, or that the enemy has taken while it had the status that ends.",
        Measure.FULL_HEALTH,
    )

    @rule
    def _is_something(self, config: object) -> Iterator[Problem]:
        """`damage`, `heal` and `grow` need an `amount` or a `share`."""
        if not (self.amount or self.share):
            message = f"{self.word} does nothing; set amount or share above 0"
            yield Problem(Category.MISSING_FIELD, (), message)

    def why_not(self, setting: Setting) -> str | None:
        needs = {
            Measure.OWN_FULL_HEALTH: ("its holder is no enemy", setting.holder == Role.ENEMY),
            Measure.TARGET_FULL_HEALTH: (
                "no enemy is the target",
                setting.event.target == Role.ENEMY,
            ),
            Measure.HIT: ("its holder is no tower", setting.holder == Role.TOWER),
            Measure.HARM: (
                "its event is not after_hit, was_hit or status_ends",
                isinstance(setting.event, Event) and setting.event.has_harm,
            ),
        }
        lack, is_met = needs.get(self.of, ("", True))
        advice = f'of = "{self.of}" has nothing to measure, since {lack}; use another'
        return super().why_not(setting) or (None if is_met else advice)

    def terms(self, element: int = 0, is_hit: bool = False) -> Amount:
        measure = list(Measure).index(self.of)
        return Amount(
            amount=self.amount, share=self.share, measure=measure, element=element, is_hit=is_hit
        )


@routine
def size_of(
    terms: Amount,
    health: float,
    full_health: float,
    act: Act,
    enemies: Records[Enemy],
    armoury: Armoury,
    bodies: Bodies,
) -> float:
    """The amount that `terms` come to, for a target with this health and full health."""
    if terms.measure == _HIT:
        whole = hit_of(act, armoury, bodies)
    elif terms.measure == _HARM:
        whole = act.damage
    elif terms.measure == _OWN_FULL_HEALTH:
        whole = enemies[act.row].full_hp
    elif terms.measure == _TARGET_FULL_HEALTH:
        whole = enemies[act.target].full_hp
    else:
        whole = (full_health, health, max(full_health - health, 0.0))[terms.measure]
    return terms.amount + terms.share * whole


@routine
def hit_of(act: Act, armoury: Armoury, bodies: Bodies) -> float:
    """The damage of one pellet of the tower that holds the ability."""
    damage = armoury.weapons[act.weapon].damage
    return damage if act.row == NO_ROW else damage * on_tower(bodies, act.row).damage
