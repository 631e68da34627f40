"""From a tower's stacks of tags to the effects of its hits. No tag is known here by name."""

from functools import lru_cache
from typing import NamedTuple

from config.schemas import Config
from config.schemas.run.tags import EffectKind, Parameters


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


_TURNS = {kind: turn for turn, kind in enumerate(EffectKind)}
_BURN, _STOKE = EffectKind.BURN, EffectKind.STOKE
_NEED_ANOTHER = dict.fromkeys((_STOKE, EffectKind.SPREAD, EffectKind.BURST), _BURN)
_NEED_ANOTHER[EffectKind.FREEZE] = EffectKind.SLOW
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


@lru_cache(maxsize=1024)
def doses_of(config: Config, tags: tuple[str, ...], power: float) -> tuple[Dose, ...]:
    """In the order of acting, from a tag for each stack. Stokes are worked into the burns."""
    doses = [dose_of(config, tag, tags.count(tag), power) for tag in sorted(set(tags))]
    doses.sort(key=lambda dose: _TURNS[dose.kind])
    if not (kinds := {dose.kind for dose in doses}).isdisjoint(_NEED_ANOTHER):
        stokes = [dose for dose in doses if dose.kind is _STOKE]
        implied = [_implied(d) for d in doses if _NEED_ANOTHER.get(d.kind, d.kind) not in kinds]
        doses = [_stoked(dose, stokes) for dose in doses if dose.kind is not _STOKE] + implied
        doses.sort(key=lambda dose: _TURNS[dose.kind])
    return tuple(doses)


def _implied(dose: Dose) -> Dose:
    """The burn or the slow that it brings, on a tower that has none."""
    kind, burn, slow = _NEED_ANOTHER[dose.kind], dose.burn_per_second, dose.slow_share
    return Dose(kind, burn_per_second=burn, slow_share=slow, seconds=dose.seconds)


def _stoked(dose: Dose, stokes: list[Dose]) -> Dose:
    for stoke in stokes if dose.kind is _BURN else ():
        burn = dose.burn_per_second * (1 + stoke.bonus)
        dose = dose._replace(burn_per_second=burn, seconds=dose.seconds + stoke.extra_seconds)
    return dose
