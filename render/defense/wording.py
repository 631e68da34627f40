"""An enemy and its phases in words, made from its row."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from config.engine.player.figures import figure, percent
from config.engine.player.words import local, words
from config.schemas import Config
from config.schemas.defense.enemy import EnemyRow, Phase
from config.schemas.run.abilities import Role
from render.parts.abilities import describe_all
from render.parts.wording import in_a_line
from systems.defense.abilities.held import Held, held_by
from systems.defense.vocabulary.events import PhaseBegins, Used


def describe_enemy(config: Config, row: EnemyRow, hp: float, with_land: bool = False) -> str:
    land = with_land and (row.theme or (row.stands_in and row.stands_in.theme))
    home = [words("enemy.home", land=local(config.theme[land].display_name))] if land else []
    return "\n".join([local(row.display_name), *home, *_facts(config, row, hp)])


def _facts(config: Config, row: EnemyRow, hp: float) -> Iterator[str]:
    yield words("enemy.body", hp=figure(hp), speed=figure(row.speed))
    stakes = "enemy.boss_stakes" if row.boss else "enemy.stakes"
    yield words(stakes, bounty=figure(row.bounty), damage=figure(row.base_damage or 0))
    if row.drop_chance:
        yield words("enemy.drops", chance=percent(row.drop_chance))
    if row.armour:
        yield words("enemy.armour", armour=figure(row.armour))
    if row.shield_hits:
        yield words("enemy.shield", hits=row.shield_hits)
    for element, share in row.resist:
        if share:
            key = "enemy.resists" if share > 0 else "enemy.weak"
            yield words(key, element=words(f"element.{element}"), share=abs(share))
    yield from describe_moves(config, held_by(config, Role.ENEMY, row.abilities))
    yield from (describe_phase(config, phase) for phase in row.phases)


def describe_moves(config: Config, abilities: Sequence[Held]) -> Iterator[str]:
    """A sentence for each, after its name if it has one, since a warning goes by that name."""
    for held, sentence in zip(abilities, describe_all(config, abilities), strict=True):
        name = local(held.row.display_name)
        yield words("enemy.named", name=name, ability=sentence) if name else sentence


def describe_phase(config: Config, phase: Phase) -> str:
    changes = in_a_line(_changes(config, phase)) or words("enemy.no_change")
    return words("enemy.phase", share=percent(phase.hp_share), changes=changes)


def _changes(config: Config, phase: Phase) -> Iterator[str]:
    if phase.speed_multiplier != 1:
        yield words("enemy.phase_speed", times=f"{phase.speed_multiplier:g}")
    if phase.shield_hits:
        yield words("enemy.phase_shield", hits=phase.shield_hits)
    yield from describe_moves(config, phase_abilities(config, phase))


def phase_abilities(config: Config, phase: Phase) -> list[Held]:
    """As they are worded under the phase's heading."""
    return [_in_its_phase(each) for each in held_by(config, Role.ENEMY, phase.abilities)]


@lru_cache(maxsize=256)
def _in_its_phase(held: Held) -> Held:
    """Under its phase's heading, there is no need to say that it acts as the phase begins."""
    if held.row.when != PhaseBegins(event=PhaseBegins.word):
        return held
    return replace(held, row=held.row.model_copy(update={"when": Used(event=Used.word)}))
