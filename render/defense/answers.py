"""In words, the towers that a boss's or an affix's row recommends."""

from collections.abc import Iterator

from config.engine.player.figures import figure, percent
from config.engine.player.words import local, unfilled, words
from config.schemas import Config
from config.schemas.defense.answer import Answer


def describe_answer(config: Config, answer: Answer) -> str:
    """Empty if the row recommends none."""
    ways = words("answer.or").join(_ways(config, answer))
    return ways and words("answer.by", ways=ways)


def _ways(config: Config, answer: Answer) -> Iterator[str]:
    if answer.range_cells:
        yield words("answer.range", cells=figure(answer.range_cells))
    if answer.armour_piercing:
        yield words("answer.piercing", share=percent(answer.armour_piercing))
    if answer.pellets:
        yield words("answer.pellets", count=answer.pellets)
    if answer.ignores_shields:
        yield words("answer.shields")
    yield from (words(f"answer.{attack}") for attack in answer.attacks)
    for status in answer.applies:
        if verb := unfilled(type(config), f"ability.verb.{status}"):
            yield words("answer.does", verb=verb)
        else:
            yield words("answer.applies", status=local(config.status[status].display_name))
