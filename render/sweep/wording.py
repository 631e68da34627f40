"""A fight in words: its steps with their arithmetic, its enemies, statuses and armour."""

from collections import Counter
from collections.abc import Sequence

from components.sweep.fight import HERO, Status
from components.sweep.log import Deed, Step
from config.engine.player.figures import figure
from config.engine.player.words import listed, local, words
from config.schemas import Config
from config.schemas.sweep.abilities import Role, SweepAbilityRow
from config.schemas.sweep.enemy import Armor, Beat, Kind
from config.schemas.sweep.settlement import StatusEffectRow, Unit
from render.run.wording import ability_lines, row_text
from systems.sweep.abilities.events import BeatPlayed
from systems.sweep.combat.holders import kind_abilities

_HERO_BLOWS = (Deed.BASE, Deed.DAMAGE_A, Deed.DAMAGE_B)
_BEATS = tuple(map(Deed, Beat))
_BY_SIDE = (Deed.HEAL, Deed.RAGE, Deed.REVIVE, Deed.SHIELD)
"""The deeds that are worded one way for the hero, and another for an enemy."""


def foe_name(kinds: Sequence[Kind], number: int) -> str:
    """An enemy's name, with a number if there are several of its kind."""
    row = kinds[number]
    alike = [n for n, each in enumerate(kinds) if each is row]
    name = local(row.display_name)
    return f"{name} {alike.index(number) + 1}" if alike[1:] else name


def is_blow(step: Step) -> bool:
    return step.deed in (*_HERO_BLOWS, *_BEATS, Deed.HURT, Deed.SPILL)


def source_label(config: Config, step: Step) -> str:
    labels = config.settlement.source_label_map
    return words(getattr(labels, step.source) if step.source else "step.round")


def step_name(config: Config, step: Step) -> str:
    """The name of a step's status, reward or ability, or of that ability's holder."""
    of_foes, held = (config.enemy, config.bestiary), (config.relic, config.kit, config.ladder)
    tables = config.status_effect, config.reward, config.sweep_ability, *of_foes, *held
    return row_text(step.name, (row.display_name for table in tables for row in table.values()))


def _rules(config: Config, row: Kind) -> list[SweepAbilityRow]:
    """An enemy's rules, which are its abilities that go with no beat."""
    return [each for each in kind_abilities(config, row) if not isinstance(each.when, BeatPlayed)]


def enemy_rules(config: Config, row: Kind) -> list[str]:
    names = [local(config.variation[name].display_name) for name in row.board_variations]
    boards = [words("fight.own_boards", names=listed(names))] if names else []
    return [*ability_lines(config, _rules(config, row), Role.ENEMY), *boards]


def rule_names(config: Config, row: Kind) -> str:
    return listed(local(each.display_name) for each in _rules(config, row) if each.display_name)


def describe_enemy(config: Config, row: Kind) -> str:
    """An enemy's name, and then a line for each rule, for each trick and for its escort."""
    counts = Counter(local(config.bestiary[name].display_name) for name in row.escort)
    escort = listed(f"{count} × {name}" for name, count in counts.items())
    rules = enemy_rules(config, row)
    company = [words("fight.escort", names=escort)] if escort else []
    abilities = ability_lines(config, kind_abilities(config, row), Role.ENEMY)
    tricks = [each for each in abilities if each not in rules]
    return "\n".join([local(row.display_name), *rules, *tricks, *company])


def beat_name(beat: Beat) -> str:
    return words(f"sweep_ability.beat.{beat}").capitalize()


def describe_beat(config: Config, row: Kind, beat: Beat) -> str:
    rows = (
        each
        for each in kind_abilities(config, row)
        if isinstance(each.when, BeatPlayed) and each.when.beat in (None, beat)
    )
    about = beat_name(beat), words(f"beat_tip.{beat}")
    return "\n".join([*about, *ability_lines(config, rows, Role.ENEMY)])


def describe_step(config: Config, step: Step, kinds: Sequence[Kind]) -> str:
    def fighter(number: int) -> str:
        return words("step.hero") if number == HERO else foe_name(kinds, number)

    is_of_foe = step.who != HERO and step.deed in _BY_SIDE
    sums = _sums(step.deed, step.terms, step.amount)
    text = words(
        f"step.{step.deed}_foe" if is_of_foe else f"step.{step.deed}",
        who=fighter(step.who),
        by=fighter(step.by),
        name=step_name(config, step),
        amount=figure(step.amount),
        sums=sums,
        ambush=words("step.with_ambush", sums=sums) if step.amount else "",
        stacks=f" ×{step.amount}" if step.amount > 1 else "",
        charge=figure(sum(step.terms)),
    )
    return words("step.blocked", step=text, blocked=figure(step.blocked)) if step.blocked else text


def describe_blow(deed: Deed, terms: tuple[int, ...], damage: int) -> str:
    return words("fight.sums", sums=_sums(deed, terms, damage))


def describe_effect(config: Config, row: StatusEffectRow, stacks: int) -> str:
    rules, total = config.settlement, row.magnitude * stacks
    if row.unit is Unit.PERCENT:
        total = min(max(total, rules.pool_clamp_lo), rules.pool_clamp_hi)
    blow = rules.equivalence_ref_damage
    pool = rules.effect_pool_map.get(row.effect_id, "none")
    return words(f"pool.{pool}", total=total, blow=blow, after=blow * (100 + total) // 100)


def describe_status(config: Config, copies: list[Status]) -> str:
    row = config.status_effect[copies[0].effect_id]
    effect = describe_effect(config, row, sum(each.stacks for each in copies))
    rounds = listed(str(each.settlements) for each in copies)
    return f"{local(row.display_name)}\n{effect}\n{words('pool.rounds', rounds=rounds)}"


def describe_armour(config: Config, armour: Armor) -> str:
    shares = {name: getattr(line, armour) for name, line in config.settlement.armor_effectiveness}
    return words("armour.tip", **shares)


def _sums(deed: Deed, terms: tuple[int, ...], result: int) -> str:
    """The arithmetic of a blow, with only the terms that change its result."""
    names = ("offense", "armour") if deed in _HERO_BLOWS else ("output", "defense")
    factors = zip(names, terms[1:], strict=False)
    pieces = [words(f"term.{name}", percent=value) for name, value in factors if value != 100]
    pieces += [words("term.flat", flat=figure(flat)) for flat in terms[len(names) + 1 :] if flat]
    return f"{figure(terms[0])} {' '.join(pieces)} = {figure(result)}" if pieces else figure(result)
