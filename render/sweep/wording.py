"""A fight in words: its steps with their arithmetic, its hints, statuses, armour and items."""

from components.sweep.board import Cells, Mark
from components.sweep.fight import HERO, Status
from components.sweep.log import Deed, Step
from config.engine.player.figures import figure
from config.engine.player.words import listed, local, words
from config.schemas import Config
from config.schemas.sweep.abilities import Role
from config.schemas.sweep.enemy import SweepEnemyRow
from config.schemas.sweep.settlement import StatusEffectRow, Unit
from render.run.wording import ability_lines, row_text
from systems.sweep.board.sight import mark_at
from systems.sweep.combat.holders import rows_of
from systems.sweep.events import Deduction

_HERO_BLOWS = (Deed.BASE, Deed.DAMAGE_A, Deed.DAMAGE_B)
_BEATS = (Deed.ATTACK, Deed.CHARGE, Deed.HEAVY)


def foe_name(row: SweepEnemyRow, number: int, count: int) -> str:
    return f"{local(row.display_name)} {number + 1}" if count > 1 else local(row.display_name)


def is_blow(step: Step) -> bool:
    return step.deed in (*_HERO_BLOWS, *_BEATS, Deed.HURT)


def source_label(config: Config, step: Step) -> str:
    labels = config.settlement.source_label_map
    return words(getattr(labels, step.source) if step.source else "step.round")


def step_name(config: Config, step: Step) -> str:
    """Of the status, the reward or the ability that it is about, or of that ability's holder."""
    tables = config.status_effect, config.reward, config.sweep_ability, config.enemy
    return row_text(step.name, (row.display_name for table in tables for row in table.values()))


def enemy_abilities(config: Config, row: SweepEnemyRow) -> list[str]:
    return ability_lines(config, rows_of(config, row.abilities), Role.ENEMY)


def describe_step(config: Config, step: Step, row: SweepEnemyRow, count: int) -> str:
    def fighter(number: int) -> str:
        return words("step.hero") if number == HERO else foe_name(row, number, count)

    return words(
        "step.heal_foe" if step.deed is Deed.HEAL and step.who != HERO else f"step.{step.deed}",
        who=fighter(step.who),
        by=fighter(step.by),
        name=step_name(config, step),
        amount=figure(step.amount),
        sums=_sums(step.deed, step.terms, step.amount),
        stacks=f" ×{step.amount}" if step.amount > 1 else "",
        charge=figure(sum(step.terms)),
    )


def describe_blow(deed: Deed, terms: tuple[int, ...], damage: int) -> str:
    return words("fight.sums", sums=_sums(deed, terms, damage))


def describe_hint(cells: Cells, hint: Deduction) -> str:
    numbers = [int(cells.numbers[y, x]) for x, y in hint.clues]
    rule = ("known", "single", "subset")[len(numbers)]
    text = words(f"why.{rule}_{'mine' if hint.is_mine else 'safe'}", numbers=numbers)
    return f"{text} {words('why.pull')}" if mark_at(cells, hint.cell) is Mark.FLAG else text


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


def describe_armour(config: Config, row: SweepEnemyRow) -> str:
    lines = config.settlement.armor_effectiveness
    return words("armour.tip", **{name: getattr(line, row.armor_type) for name, line in lines})


def _sums(deed: Deed, terms: tuple[int, ...], result: int) -> str:
    """Only the terms that change anything."""
    names = ("offense", "armour") if deed in _HERO_BLOWS else ("output", "defense")
    factors = zip(names, terms[1:], strict=False)
    pieces = [words(f"term.{name}", percent=value) for name, value in factors if value != 100]
    pieces += [words("term.flat", flat=figure(flat)) for flat in terms[len(names) + 1 :] if flat]
    return f"{figure(terms[0])} {' '.join(pieces)} = {figure(result)}" if pieces else figure(result)
