"""From a tower's stacks of tags to the effects of its hits. No tag is known here by name."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from config.schemas import Config
from config.schemas.tags import EffectKind, Parameters


class Dose(NamedTuple):
    """An effect at some strength. The fields after the first are the tables' `Parameters`."""

    kind: EffectKind
    chance: float = 0.0
    bonus: float = 0.0
    below_share: float = 0.0
    burn_per_second: float = 0.0
    slow_share: float = 0.0
    seconds: float = 0.0
    extra_seconds: float = 0.0
    frost_percent: int = 0
    freeze_seconds: float = 0.0
    immune_seconds: float = 0.0
    share: float = 0.0
    cells: float = 0.0
    jumps: int = 0


_KINDS = tuple(EffectKind)
_PARAMETERS = tuple(Parameters.model_fields)


@lru_cache(maxsize=1024)
def dose_of(config: Config, tag: str, stacks: int, power: float = 1.0) -> Dose:
    """One tag, taken alone."""
    row = config.tag_config[tag]
    first, step = vars(row.first), vars(row.per_stack)
    dose = Dose(
        row.effect, **{name: first[name] + step[name] * (stacks - 1) for name in _PARAMETERS}
    )
    return dose._replace(
        chance=min(dose.chance, 1),
        below_share=min(dose.below_share, 1),
        burn_per_second=dose.burn_per_second * power,
        slow_share=min(dose.slow_share, 1 - config.defense_rules.slow_floor_share),
    )


def doses_of(config: Config, stacks: Mapping[str, int], power: float) -> list[Dose]:
    """All of them together, in the order of acting. Stokes are worked into the burns."""
    given: dict[EffectKind, list[Dose]] = {kind: [] for kind in _KINDS}
    for tag in sorted(stacks):
        dose = dose_of(config, tag, stacks[tag], power)
        given[dose.kind].append(dose)
    stokes = given.pop(EffectKind.STOKE)
    given[EffectKind.BURN] = [_stoked(burn, stokes) for burn in given[EffectKind.BURN]] or [
        Dose(EffectKind.BURN, burn_per_second=each.burn_per_second, seconds=each.seconds)
        for each in (*stokes, *given[EffectKind.SPREAD], *given[EffectKind.BURST])
    ]
    given[EffectKind.SLOW] = given[EffectKind.SLOW] or [
        Dose(EffectKind.SLOW, slow_share=each.slow_share, seconds=each.seconds)
        for each in given[EffectKind.FREEZE]
    ]
    return [dose for doses in given.values() for dose in doses]


def _stoked(burn: Dose, stokes: list[Dose]) -> Dose:
    for stoke in stokes:
        burn = burn._replace(
            burn_per_second=burn.burn_per_second * (1 + stoke.bonus),
            seconds=burn.seconds + stoke.extra_seconds,
        )
    return burn
