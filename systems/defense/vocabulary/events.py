"""When an ability acts. They are in the order in which a tick comes to them."""

from collections.abc import Iterator

from components.defense.skills import Act
from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import Flag, Number
from config.engine.schema.table import about, ranged, rule
from config.schemas.run.abilities import Role, StatusName
from ecs.calls import Terms, callee
from systems.defense.abilities.words import Call, Event

_ANY = Role.ENEMY, Role.TOWER, Role.BATTLE
_TOWER, _ENEMY = (Role.TOWER,), (Role.ENEMY,)


class Used(Event):
    """The player uses the item."""

    word, holders = "used", (Role.ITEM,)

    @rule
    def _has_no_counts(self, config: object) -> Iterator[Problem]:
        """`used` and `always` take no `every`, `cooldown_seconds` or `most_times`."""
        for field in ("every", "cooldown_seconds", "most_times"):
            if field in self.model_dump():
                message = f"{field} means nothing at the event {self.word}; remove it"
                yield Problem(Category.CROSS_FIELD, (field,), message)


class Always(Used):
    """All the time that its conditions hold. It can `apply`, `change` or `amplify`."""

    word, holders = "always", _ANY  # type: ignore[assignment]


class Activated(Event):
    """The player presses the tower's own button. It works even while the tower is disabled."""

    word, holders = "activated", _TOWER


class Spawned(Event):
    """The enemy has come on to the field."""

    word, holders, is_once = "spawned", _ENEMY, True


class Built(Event):
    """The tower has been placed."""

    word, holders = "built", _TOWER


class WaveStarts(Event):
    """A wave has been called."""

    word, holders = "wave_starts", _ANY


class WaveEnds(Event):
    """The field is clear, or the next wave has been called. The last wave ends the battle first."""

    word, holders = "wave_ends", _ANY


class BeforeHit(Event):
    """One of the tower's pellets is about to hurt its target, and no shield has stopped it."""

    word, holders, target = "before_hit", _TOWER, Role.ENEMY


class Hit(Event):
    """A pellet has hurt the tower's target. Conditions judge the target as it was before."""

    word, holders, target = "hit", _TOWER, Role.ENEMY


class Fired(Event):
    """The tower has fired a shot at its target."""

    word, holders, target = "fired", _TOWER, Role.ENEMY


class AfterHit(Event):
    """Once for each enemy that a shot has hurt, after all the tick's shots have landed."""

    word, holders, target, has_harm = "after_hit", _TOWER, Role.ENEMY, True

    first_only: Flag = about("Only for the first enemy that the shot has hurt.", False)


class WasHit(Event):
    """A shot has hurt the enemy, and it lives. The target is the tower that fired."""

    word, holders, target, has_harm = "was_hit", _ENEMY, Role.TOWER, True


class StatusEnds(Event):
    """A status that the tower gave a living enemy is in its last tick. That enemy is the target."""

    word, holders, target, has_harm = "status_ends", _TOWER, Role.ENEMY, True

    status: StatusName = about("A row of status.toml.")


class Kill(Event):
    """The tower has taken the last of its target's health, by any means."""

    word, holders, target = "kill", _TOWER, Role.ENEMY


class DeathWith(Event):
    """The target has died, by any means, with a status that the tower gave it."""

    word, holders, target = "death_with", _TOWER, Role.ENEMY

    status: StatusName = about("A row of status.toml.")


class Pulse(Event):
    """Every `heal_pulse_seconds` of defense_rules.toml, for all its holders together."""

    word, holders = "pulse", _ANY


class Timer(Event):
    """At intervals, from its holder's arrival. A battle's timers start with the first wave."""

    word, holders = "timer", _ANY

    seconds: Number = ranged("The time between one occasion and the next.", 0.03, 3600, "seconds")
    warning_seconds: Number = ranged(
        "A warning shows for this long beforehand. Conditions are judged as it begins.",
        0,
        3600,
        "seconds",
        0.0,
    )

    @rule
    def _warns_in_time(self, config: object) -> Iterator[Problem]:
        """`warning_seconds` is not above `seconds`."""
        if not self.named and self.warning_seconds > self.seconds:
            message = f"it would warn too early; lower it to {self.seconds:g} or less"
            yield Problem(Category.CROSS_FIELD, ("warning_seconds",), message)


class HealthFallsBelow(Event):
    """The enemy first falls below a share of its full health, and is still alive."""

    word, holders, is_once = "health_falls_below", _ENEMY, True

    share: Number = ranged("The share of its full health, where 1 is all.", 0, 1)


class PhaseBegins(Event):
    """The enemy has entered a phase."""

    word, holders, is_once = "phase_begins", _ENEMY, True


class Death(Event):
    """The enemy has been killed. The target is the tower that did it, if any did."""

    word, holders, target, is_once = "death", _ENEMY, Role.TOWER, True


class Leak(Event):
    """The enemy has reached the base."""

    word, holders, is_once = "leak", _ENEMY, True


class DeathNearby(Event):
    """An enemy has been killed near the tower, or near the living enemy. It is the target."""

    word, holders, target = "death_nearby", (Role.ENEMY, Role.TOWER), Role.ENEMY

    within_cells: Number = ranged("How near, measured from middle to middle.", 0, 16, "cells")

    def questions(self) -> list[Call]:
        return [Call(is_target_near, _Range(cells=self.within_cells))]


class _Range(Terms):
    cells: float


@callee
def is_target_near(terms: _Range, act: Act) -> bool:
    across, down = act.target_x - act.x, act.target_y - act.y
    return across * across + down * down <= terms.cells * terms.cells


EVENTS = [each for each in [*vars().values()] if isinstance(each, type) and "word" in vars(each)]


def number_of(event: type[Event]) -> int:
    """An event's number in compiled code. `before_hit` shares that of `hit`: they are one pass."""
    return EVENTS.index(Hit if event is BeforeHit else event)
