"""Whether a tower is of the sort that a boss's or an affix's row recommends."""

from config.schemas.defense.answer import Answer
from systems.defense.towers.stats import Stats
from systems.defense.vocabulary.actions.apply import Apply


def is_answer(stats: Stats, answer: Answer) -> bool:
    floors = (
        (stats.reach, answer.range_cells),
        (stats.armour_piercing, answer.armour_piercing),
        (stats.muzzle.pellets, answer.pellets),
    )
    actions = (action for held in stats.abilities.acting if held for action in held.row.do)
    return (
        any(least is not None and own >= least for own, least in floors)
        or (answer.ignores_shields and stats.base.ignores_shields)
        or stats.muzzle.attack in answer.attacks
        or any(isinstance(each, Apply) and each.status in answer.applies for each in actions)
    )
