"""An estimate, from the rows, of a tower's damage with its tags and other abilities."""

from typing import NamedTuple

from config.engine.abilities.grammar import Subject
from config.schemas import Config
from config.schemas.run.abilities import BattleAbility, Stacking
from systems.defense.abilities.amounts import Measure
from systems.defense.towers.stats import Stats
from systems.defense.vocabulary.actions.apply import Apply
from systems.defense.vocabulary.actions.change_hit import ChangeHit
from systems.defense.vocabulary.actions.damage import Damage
from systems.defense.vocabulary.conditions.chance import Chance
from systems.defense.vocabulary.events import AfterHit, BeforeHit, Fired, Hit


class Firepower(NamedTuple):
    """Damage a second to one enemy that stays in range, and has no armour or resistance."""

    usual: float
    """With the abilities that always act, or act by chance."""
    best: float
    """With those that wait for a condition too, such as a slowed target."""


def firepower(config: Config, stats: Stats) -> Firepower:
    """Leaves out damage to other enemies, and damage that depends on the target's health."""
    return Firepower(_per_second(config, stats, False), _per_second(config, stats, True))


def _per_second(config: Config, stats: Stats, conditions_hold: bool) -> float:
    hit, extra, statuses = stats.damage, 0.0, dict[str, float]()
    for row in (each.row for each in stats.abilities.acting if each):
        if not (occasions := _occasions(row, stats)):
            continue
        rate = _rate(row, occasions, conditions_hold)
        is_on_target = row.to is not None and row.to.word == Subject.TARGET
        for action in row.do:
            if isinstance(action, ChangeHit):
                hit += (hit * action.bonus + action.amount) * rate / occasions
            elif isinstance(action, Damage) and is_on_target:
                damage = action.amount + action.share * stats.damage * (action.of is Measure.HIT)
                extra += rate * damage * (stats.pellets if action.as_hit else 1)
            elif isinstance(action, Apply) and is_on_target:
                damage = _over_time(config, stats, action, rate)
                if config.status[action.status].stacking is Stacking.SEPARATE:
                    extra += damage
                else:
                    statuses[action.status] = max(damage, statuses.get(action.status, 0))
    for damage in statuses.values():
        extra += damage
    return hit * stats.pellets * stats.fire_rate + extra


def _occasions(row: BattleAbility, stats: Stats) -> float:
    """How many times a second the row's event happens while the tower fires steadily."""
    if isinstance(row.when, BeforeHit | Hit):
        return stats.fire_rate * stats.pellets
    return stats.fire_rate * isinstance(row.when, Fired | AfterHit)


def _rate(row: BattleAbility, occasions: float, conditions_hold: bool) -> float:
    """How many times a second the row acts."""
    rate = occasions / row.when.every
    for condition in row.only_if:
        if isinstance(condition, Chance):
            rate *= 1 - condition.chance if condition.unless else condition.chance
        else:
            rate *= conditions_hold
    if getattr(row.when, "most_times", None):
        rate *= conditions_hold
    cooldown = getattr(row.when, "cooldown_seconds", 0)
    return min(rate, 1 / cooldown) if cooldown else rate


def _over_time(config: Config, stats: Stats, dose: Apply, rate: float) -> float:
    status = config.status[dose.status]
    each = status.damage_per_second * dose.strength * (stats.power if dose.grows else 1)
    if dose.shot_share and dose.seconds:
        each = dose.shot_share * stats.damage * stats.pellets / dose.seconds
    doses = rate * dose.seconds * (dose.stacks or 1)
    most = (status.most_stacks or doses) if status.stacking is Stacking.SEPARATE else 1
    return each * min(doses, most)
