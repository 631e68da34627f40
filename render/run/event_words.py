"""An event's terms in words: what an option needs and costs, and what may come of it."""

from collections.abc import Iterator

from config.engine.player.figures import figure
from config.engine.player.words import listed, words
from config.schemas import Config
from config.schemas.run.event import EventOutcome, Option, Prize
from config.schemas.run.quality import BEST, WORST
from systems.run.events import prize_quality


def describe_terms(config: Config, option: Option) -> str:
    needs, cost = option.requires, option.cost
    terms = [
        cost.gold and words("event.costs_gold", gold=figure(cost.gold)),
        cost.parts and words("event.costs_parts", parts=_parts(cost.parts, "part")),
        needs.gold and words("event.needs_gold", gold=figure(needs.gold)),
        needs.quality
        and words("event.needs_quality", name=config.quality[needs.quality].display_name),
        needs.tag and words("event.needs_tag", name=config.tag[needs.tag].display_name),
    ]
    return " ".join(term for term in terms if isinstance(term, str)) or words("event.free")


def describe_outcome(config: Config, outcome: EventOutcome) -> str:
    def pieces() -> Iterator[str]:
        if outcome.wear:  # the harm first, since a long line loses its end
            yield words("event.wear", wear=outcome.wear)
        if outcome.gold:
            yield words(
                "event.gold" if outcome.gold > 0 else "event.fine", gold=figure(abs(outcome.gold))
            )
        if outcome.energy:
            yield words("event.energy", energy=figure(outcome.energy))
        for name in ("repair", "heal_percent", "rolls", "items"):
            if amount := getattr(outcome, name):
                yield words(f"event.{name}", amount=amount)
        if outcome.prize:
            yield listed(_prize(config, outcome.prize))

    return words("between.clauses").join(pieces()) or words("event.nothing")


def _prize(config: Config, prize: Prize) -> Iterator[str]:
    yield _parts(prize.count, prize.slot or "part")
    if prize.same_kind:
        yield words("event.same_kind")
    if prize.least_quality > WORST:
        least = config.quality[prize_quality(prize, [], WORST)]
        yield words("event.least", name=least.display_name)
    if prize.matches_payment:
        yield words(
            "event.above" if prize.quality_bonus else "event.matches",
            by=prize.quality_bonus,
            best=config.quality[BEST].display_name,
        )
    elif prize.quality_bonus and prize.least_quality == WORST:
        yield words("event.bonus", by=prize.quality_bonus)


def _parts(count: int, noun: str) -> str:
    return words(f"one.{noun}") if count == 1 else words(f"several.{noun}", count=count)
