"""A battle's abilities and statuses in words, made from their rows."""

from collections.abc import Iterable, Iterator
from functools import partial

from components.run.inventory import Assembly
from config.engine.player.describing import describe
from config.engine.player.figures import figure, percent
from config.engine.player.words import listed, local, unfilled, words
from config.engine.schema.word import Word
from config.schemas import Config
from config.schemas.run.abilities import (
    ENEMY_STATS,
    LENDER,
    TOWER_STATS,
    Role,
    Stacking,
    StatusRow,
    with_brought,
)
from render.parts.caching import cached_by_language
from systems.defense.abilities.held import Held, TowerAbilities, innate_statuses, lent_to
from systems.defense.towers.stats import levels_of
from systems.defense.vocabulary.actions.amplify import Amplify
from systems.defense.vocabulary.actions.apply import Apply
from systems.defense.vocabulary.actions.frost import Frost
from systems.defense.vocabulary.actions.summon import Summon
from systems.defense.vocabulary.events import Pulse
from systems.masteries import mastery_abilities
from systems.parts import accessories_of, row_of, stacks_of

_STATS = (*ENEMY_STATS, *TOWER_STATS)


def describe_all(config: Config, abilities: Iterable[Held], power: float = 1) -> list[str]:
    """A sentence for each. `power` is what a tower multiplies a strength that `grows` by."""
    return [_sentence(config, each, power) for each in abilities]


def describe_lent(config: Config, names: tuple[str, ...]) -> Iterator[str]:
    """A land's or an elite's abilities, each with those who have it."""
    for role in LENDER:
        for sentence in describe_all(config, lent_to(config, role, names)):
            yield words(f"lent.{role}", ability=sentence)


def as_played(abilities: TowerAbilities) -> Iterator[Held]:
    """A tower's abilities as its make-up has amplified them, without those that it switches off."""
    for held, acting in zip(abilities.held, abilities.acting, strict=True):
        if acting:
            yield acting
        elif all(isinstance(each, Amplify) or each in abilities.changes for each in held.row.do):
            yield held


def ability_name(config: Config, tower: Assembly, key: str) -> str:
    """Its own name, or else that of whatever gives it to the tower."""
    if name := config.ability[key].display_name:
        return local(name)
    for giver, names in _givers(config, tower):
        if any(row.key == key for row in with_brought(config, names)):
            return giver
    return key


def mastery_name(config: Config, tag: str) -> str:
    return words("mastery.name", tag=config.tag[tag].display_name)


def _givers(config: Config, tower: Assembly) -> Iterator[tuple[str, tuple[str, ...]]]:
    for tag in stacks_of(config, tower):
        yield local(config.tag[tag].display_name), config.tag_config[tag].all_abilities
    parts = [row_of(config, part) for part in tower.parts]
    for rows in (
        parts,
        accessories_of(config, tower),
        config.theme.values(),
        config.defense_affix.values(),
    ):
        yield from ((local(row.display_name), row.abilities) for row in rows)
    for fork in config.defense_muzzle[tower.muzzle.kind].forks:
        yield local(config.defense_fork[fork].display_name), config.defense_fork[fork].abilities
    for tag in tower.masteries:
        yield mastery_name(config, tag), mastery_abilities(config, [tag])
    for row in (*config.kit.values(), *config.relic.values(), *config.ladder.values()):
        yield local(row.display_name), row.tower_abilities + row.battle_abilities
    for level, upgrade in enumerate(levels_of(config), start=1):
        yield words("lent.level", level=level), upgrade.abilities
    yield words("node.elite"), config.feature_rules.elite.abilities


def describe_status(config: Config, row: StatusRow) -> str:
    """Its name, and then a line for each thing about it."""
    lines = list(_trends(row) if _varies(config, row) else _numbers(row, 1))
    if lines or row.stacking is Stacking.SEPARATE:
        lines.append(words(f"battle_status.{row.stacking}"))
    lines += _flags(row) if row.effects else [words("battle_status.mark")]
    if row.most_stacks:
        lines.append(words("battle_status.most_stacks", count=row.most_stacks))
    if row.immune_seconds:
        lines.append(words("battle_status.immune", seconds=figure(row.immune_seconds)))
    if names := [local(config.status[name].display_name) for name in row.replaces]:
        lines.append(words("battle_status.replaces", names=listed(names)))
    return "\n".join([local(row.display_name), *map(capitalised, lines)])


def describe_dose(row: StatusRow, strength: float = 1) -> str:
    """What one dose of a status does, as in "Slowed: speed -30%"."""
    effects = _clauses([*_numbers(row, strength), *_flags(row)]) or words("battle_status.mark")
    return words("battle_status.named", name=local(row.display_name), effects=effects)


def describe_change(stat: str, share: float) -> str:
    amount = ("+" if share > 0 else "-") + percent(abs(share))
    return words("battle_status.change", stat=words(f"ability.stat.{stat}"), amount=amount)


@cached_by_language
def _sentence(config: Config, held: Held, power: float) -> str:
    for _, statuses in innate_statuses(config, [held] * (held.role == Role.ENEMY)):
        return _clauses(describe_dose(config.status[s]) for s in statuses)
    return describe(held.row, config, (held.role,), notes=partial(_note, config, held, power))


def _note(config: Config, held: Held, power: float, word: Word) -> str:
    """What a word's text cannot know from its own fields."""
    if isinstance(word, Pulse):
        return figure(config.defense_rules.heal_pulse_seconds)
    if isinstance(word, Summon) and held.setting(config).reached != Role.ENEMY:
        return words("ability.at_a_gate")
    return _dosage(config, word, power) if isinstance(word, Apply | Frost) else ""


def _dosage(config: Config, word: Apply | Frost, power: float) -> str:
    row, strength, shot_share, grows = config.status[word.status], 1.0, 0.0, False
    if isinstance(word, Apply):
        strength, shot_share, grows = word.strength, word.shot_share, word.grows
    effects = [*_numbers(row, strength * (power if grows else 1), shot_share)]
    if not unfilled(type(config), f"ability.verb.{row.key}"):  # "stuns" needs no explaining
        effects += _flags(row)
    if row.immune_seconds:
        effects.append(words("battle_status.immune", seconds=figure(row.immune_seconds)))
    return _clauses(effects + [words("battle_status.grows")] * grows)


def _numbers(row: StatusRow, strength: float, shot_share: float = 0) -> Iterator[str]:
    if row.damage_per_second:
        kind = _damage(row)
        if shot_share:
            yield words("battle_status.of_shot", share=percent(shot_share), damage=kind)
        else:
            amount = figure(row.damage_per_second * strength)
            yield words("battle_status.per_second", amount=amount, damage=kind)
    for stat in filter(row.percent, _STATS):
        yield describe_change(stat, row.percent(stat) * strength / 100)


def _varies(config: Config, row: StatusRow) -> bool:
    """Whether any ability gives it with other numbers than those of its row."""
    actions = (each for ability in config.ability.values() for each in ability.with_numbers().do)
    doses = (each for each in actions if isinstance(each, Apply) and each.status == row.key)
    return any(each.strength != 1 or each.shot_share or each.grows for each in doses)


def _trends(row: StatusRow) -> list[str]:
    """What its numbers do, without saying how much."""
    lines = [words("battle_status.over_time", damage=_damage(row))] * bool(row.damage_per_second)
    for stat in filter(row.percent, _STATS):
        way = "battle_status.more" if row.percent(stat) > 0 else "battle_status.less"
        lines.append(words(way, stat=words(f"ability.stat.{stat}")))
    return lines and [*lines, words("battle_status.varies")]


def _damage(row: StatusRow) -> str:
    return words(f"battle_status.damage.{row.element or 'plain'}")


def _clauses(clauses: Iterable[str]) -> str:
    return words("between.clauses").join(clauses)


def _flags(row: StatusRow) -> list[str]:
    return [words(f"battle_status.flag.{flag}") for flag in row.flags]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
