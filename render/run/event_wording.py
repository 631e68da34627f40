"""An event's options in the player's words: what each asks, and what each outcome brings."""

from collections.abc import Iterator
from typing import NamedTuple

from config.engine.player.figures import figure
from config.engine.player.words import listed, words
from config.schemas import Config
from config.schemas.run.event import EventOutcome, Option, Prize
from config.schemas.run.quality import BEST, WORST
from config.schemas.run.stats import Stat
from render.parts.abilities import capitalised
from render.parts.wording import in_a_line
from render.run.seat import Seat
from render.run.wording import change_line, named_line
from systems.holdings import stat
from systems.run import events

_NOUNS = {
    "items": "item",
    "supplies": "item",
    "accessories": "accessory",
    "random_relics": "relic",
    "upgrades": "part",
    "rerolls": "part",
}
"""By field of an outcome, what it counts."""


class Told(NamedTuple):
    """An outcome's two sides. Either may be empty."""

    harms: str
    gains: str


def describe_terms(config: Config, option: Option) -> str:
    """An option that can do harm is never called free."""
    needs, cost = option.requires, option.cost
    terms = [
        cost.gold and words("event.costs_gold", gold=figure(cost.gold)),
        cost.parts and words("event.costs_parts", parts=_counted(cost.parts, "part")),
        cost.health and words("event.costs_health", hp=cost.health),
        needs.gold and words("event.needs_gold", gold=figure(needs.gold)),
        needs.quality
        and words("event.needs_quality", name=config.quality[needs.quality].display_name),
        needs.tag and words("event.needs_tag", name=config.tag[needs.tag].display_name),
    ]
    harms = [any(_harms(config, each)) for each in option.outcomes]
    stated = in_a_line(each for each in terms if isinstance(each, str))
    return stated or words(f"event.{'toll' if all(harms) else 'risk' if any(harms) else 'free'}")


def describe_outcome(seat: Seat, outcome: EventOutcome) -> Told:
    sides = _harms(seat.config, outcome), _gains(seat, outcome)
    harms, gains = (words("between.clauses").join(each) for each in sides)
    return Told(capitalised(harms), capitalised(gains))


def _harms(config: Config, outcome: EventOutcome) -> Iterator[str]:
    if outcome.wear:
        yield words("event.wear", wear=outcome.wear)
    if outcome.hurt:
        yield words("event.hurt", hp=outcome.hurt)
    if outcome.gold < 0:
        yield words("event.fine", gold=figure(-outcome.gold))
    yield from lasting_changes(outcome, harmful=True)
    curses = (config.relic[name] for name in outcome.relics if not config.relic[name].pool)
    yield from (named_line(config, each) for each in curses)


def _gains(seat: Seat, outcome: EventOutcome) -> Iterator[str]:
    config = seat.config
    if outcome.gold > 0:
        yield words("event.wins_gold", gold=figure(outcome.gold))
    if outcome.energy:
        yield words("event.energy", energy=figure(outcome.energy))
    if outcome.heal_percent:
        percent = stat(seat.world, config, Stat.HEALING, outcome.heal_percent)
        yield words("event.heal_percent", amount=percent)
    for name in ("repair", "rolls"):
        if amount := getattr(outcome, name):
            yield words(f"event.{name}", amount=amount)
    for name, noun in _NOUNS.items():
        if count := getattr(outcome, name):
            yield words(f"event.{name}", things=_counted(count, noun))
    yield from lasting_changes(outcome, harmful=False)
    if outcome.offer:
        yield words(f"event.offer.{outcome.offer}")
    relics = (config.relic[name] for name in outcome.relics if config.relic[name].pool)
    yield from (named_line(config, each) for each in relics)
    if outcome.prize:
        yield words("event.comma").join(_prize(seat, outcome.prize))


def lasting_changes(outcome: EventOutcome, *, harmful: bool) -> Iterator[str]:
    """One clause for the numbers that it changes for the worse, or else for the better."""
    if changes := [each for each in outcome.gains if each.is_harmful == harmful]:
        yield words("event.gains", gains=listed(change_line(c.stat, c.add) for c in changes))


def _prize(seat: Seat, prize: Prize) -> Iterator[str]:
    config = seat.config
    yield _counted(prize.count, prize.slot or "part")
    if prize.same_kind:
        yield words("event.in_place" if prize.in_place else "event.same_kind")
    if tag := events.leading_tag(seat.world, config) if prize.leading_tag else prize.tag:
        how = "event.leading_tag" if prize.leading_tag else "event.with_tag"
        yield words(how, name=config.tag[tag].display_name)
    if prize.least_quality > WORST:
        least = config.quality[events.prize_quality(prize, [], WORST)]
        yield words("event.least", name=least.display_name)
    if prize.matches_payment:
        how = "event.above" if prize.quality_bonus else "event.matches"
        yield words(how, by=prize.quality_bonus, best=config.quality[BEST].display_name)
    elif prize.quality_bonus and prize.least_quality == WORST:
        yield words("event.bonus", by=prize.quality_bonus)


def _counted(count: int, noun: str) -> str:
    return words(f"one.{noun}") if count == 1 else words(f"several.{noun}", count=count)
