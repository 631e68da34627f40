"""Dice in a player's words: a roll explained from its trace, a rule's pay, a building's gift."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from components.dice.trace import CharmStep, FilterStep, Trace
from config.engine.player.describing import describe
from config.engine.player.figures import figure, percent
from config.engine.player.words import listed, local, words
from config.schemas import Config
from config.schemas.dice.faces import CLOVER
from config.schemas.dice.game import BuildingRow, Perk
from config.schemas.dice.rival import RivalRow
from config.schemas.dice.rules import Action, ActionType, DiceRuleRow
from render.run.wording import row_text
from systems.dice.charms import abilities_of, source_row
from systems.dice.events import Raided

_DEEDS = ("change_face", "reroll", "hold", "scale_weight", "trigger_lucky_dice")
"""The actions of charms that give no amount."""


class Step(NamedTuple):
    title: str
    text: str
    detail: str = ""
    """For a designer: the trace's own names and numbers."""


def explain_roll(config: Config, trace: Trace) -> Iterator[Step]:
    keys = {"unordered": trace.normalized_key, "ordered": trace.ordered_key}
    facts = words("trace.facts", clovers=trace.clover_count, **keys)
    shown = words("trace.faces", faces=_faces(trace.faces), sum=trace.number_sum)
    if trace.first_faces:
        shown = words("trace.first_faces", now=shown, faces=_faces(trace.first_faces))
    yield _step("dice", shown, facts)
    bonus = trace.multiplier - trace.bet
    stake = words("trace.bonus" if bonus else "trace.bet", bet=trace.bet, bonus=bonus)
    perks = words("trace.perks", percent=trace.reward_percent) if trace.reward_percent else ""
    yield _step("counts", f"×{trace.multiplier}: {stake}{perks}")
    if trace.rule_id:
        matchers = ", ".join(trace.matchers or ())
        why = words("trace.rule", rule=trace.rule_id, priority=trace.priority, matchers=matchers)
        yield _step("rule", local(config.dice_rule[trace.rule_id].display_name), why)
        yield _step("actions", _deeds(trace), ", ".join(trace.actions or ()))
    else:
        yield _step("rule", words("trace.no_match"))
    if trace.charms:
        yield _charms(config, trace.charms)
    yield from (_step("error", words(f"trace.{e.code}", action=e.action)) for e in trace.errors)
    yield from _lucky_steps(config, trace)


def describe_rule(config: Config, rule: DiceRuleRow) -> str:
    told = (each for each in rule.actions if each.type is not ActionType.SHOW_POPUP)
    return listed(_describe_action(config, each) for each in told) or words("trace.nothing")


def describe_charm(config: Config, charm: str, chances: Mapping[tuple[str, str], float]) -> str:
    """What a charm does, with how often it acts if `chances`, from `roll_odds`, has that."""
    lines = []
    for row in abilities_of(config, charm):
        lines.append(describe(row, config))
        if (chance := chances.get((charm, row.ability_id))) is not None and row.only_if:
            lines.append(words("table.charm_odds", chance=percent(chance)))
    return "\n".join(lines)


def popups_of(config: Config, trace: Trace) -> str:
    rule = config.dice_rule.get(trace.rule_id)
    texts = [action.text for action in rule.actions] if rule else []
    return "  ".join(row_text(popup, texts) for popup in trace.popups)


def describe_gifts(row: BuildingRow, section: str = "perk") -> list[str]:
    """What a building grants, in a few words each, or with `perk_tip` in a sentence each."""
    amounts = {name: getattr(row, name) for name in ("rolls", *Perk)}
    return [words(f"{section}.{name}", amount=n) for name, n in amounts.items() if n]


def describe_rival(row: RivalRow) -> str:
    lines = [words("rival.builds", rolls=row.build_rolls, warning=row.warning_rolls)]
    amounts = {name: getattr(row, name) for name in ("steals_percent", "steals_rolls", "wrecks")}
    if what := listed(words(f"rival.{name}", amount=n) for name, n in amounts.items() if n):
        lines.append(words("rival.takes", what=what))
    lines += [words("rival.revenge", chance=row.revenge_percent)] * bool(row.revenge_percent)
    return "\n".join(lines)


def describe_loss(config: Config, raid: Raided) -> str:
    losses = [words("rival.coins", coins=figure(raid.coins))] * bool(raid.coins)
    losses += [words("rival.rolls", rolls=raid.rolls)] * bool(raid.rolls)
    if raid.building:
        name = config.dice_building[raid.building].display_name
        losses.append(words("rival.levels", name=name, levels=raid.levels))
    return listed(losses) or words("trace.nothing")


def describe_activity(config: Config, activity: str) -> str:
    rows = [row for row in config.lucky_weight.values() if row.activity == activity]
    scales = []
    for row in rows:
        results = listed(local(config.lucky_result[key].display_name) for key in row.results)
        scales.append(words("side.scale", results=results, times=times(row.percent / 100)))
    name = next((row.display_name for row in rows if row.display_name), activity)
    return words("side.activity", name=name, scales=words("between.clauses").join(scales))


def times(multiplier: float) -> str:
    return f"×{multiplier:,.2f}".rstrip("0").rstrip(".")


def _lucky_steps(config: Config, trace: Trace) -> Iterator[Step]:
    multiplier = times(trace.lucky_multiplier or 0)
    if trace.filters:
        yield _step("lucky", words(f"trace.{trace.trigger_source}", times=multiplier))
        yield _filters(config, trace.filters)
    if trace.fallback_reason:
        why = words(f"trace.{trace.fallback_reason}")
        yield _step("fallback", why, f"{trace.fallback}: {trace.fallback_reason}")
    if trace.result_key:
        yield _pick(config, trace, trace.result_key)
    if trace.mode_key:
        name = local(config.lucky_mode[trace.mode_key].display_name)
        if trace.mode_coins is not None:
            name = words("trace.paid", mode=name, coins=figure(trace.mode_coins))
        yield _step("mode", name, f"{trace.target_key} → {trace.mode_key}")


def _filters(config: Config, filters: tuple[FilterStep, ...]) -> Step:
    told = [words("trace.pool", left=filters[-1].after, all=filters[0].before)]
    for step in (step for step in filters if step.removed):
        names = listed(local(config.lucky_result[key].display_name) for key in step.removed)
        told.append(words(f"filter.{step.filter}", names=names))
    counts = (f"{step.filter}: {step.before} → {step.after}" for step in filters)
    return _step("filters", " ".join(told), "\n".join(counts))


def _pick(config: Config, trace: Trace, key: str) -> Step:
    name, weights = local(config.lucky_result[key].display_name), trace.weights or {}
    if trace.draw is None or not (total := sum(weights.values())):
        return _step("result", name)
    shares = ", ".join(f"{each} {weight}" for each, weight in weights.items())
    drawn = words("trace.drawn", name=name, chance=percent(weights.get(key, 0) / total))
    detail = words("trace.draw", draw=trace.draw, last=total - 1, weights=shares)
    return _step("result", drawn, detail)


def _charms(config: Config, steps: tuple[CharmStep, ...]) -> Step:
    told = []
    for charm in dict.fromkeys(step.charm_id for step in steps):
        own = [step for step in steps if step.charm_id == charm]
        amounts = [(each.coins, each.bonus_added, each.rolls, each.meter) for each in own]
        deeds = dict.fromkeys(
            words(f"trace.{each.action}", die=(each.die or 0) + 1)
            for each in own
            if each.action in _DEEDS
        )
        gifts = listed([*deeds, *_gifts(*map(sum, zip(*amounts, strict=True)))])
        name = source_row(config, charm).display_name
        told.append(words("trace.charm", name=name, gifts=gifts or words("trace.nothing")))
    abilities = dict.fromkeys(step.ability_id for step in steps)
    return _step("charms", words("between.clauses").join(told), ", ".join(abilities))


def _gifts(coins: int, bonus: int, rolls: int = 0, meter: int = 0) -> list[str]:
    gifts = [words("trace.coins", coins=figure(coins))] * bool(coins)
    gifts += [words("trace.next", times=bonus)] * bool(bonus)
    gifts += [words("trace.rolls", rolls=rolls)] * bool(rolls)
    return gifts + [words("trace.meter_steps", steps=meter)] * bool(meter)


def _faces(faces: tuple[str, ...]) -> str:
    return " + ".join(words("trace.clover") if face == CLOVER else face for face in faces)


def _deeds(trace: Trace) -> str:
    """What the roll's rule gave, without what the charms added."""
    coins = trace.coins - sum(step.coins for step in trace.charms)
    deeds = _gifts(coins, trace.bonus_added - sum(step.bonus_added for step in trace.charms))
    for kind in (ActionType.TRIGGER_LUCKY_DICE, ActionType.ENTER_MODE):
        deeds += [words(f"trace.{kind}")] * (kind in (trace.actions or ()))
    return listed(deeds) or words("trace.nothing")


def _describe_action(config: Config, action: Action) -> str:
    if action.mode:
        return local(config.lucky_mode[action.mode].display_name)
    if action.times:
        return words("trace.next", times=action.times)
    if action.type is ActionType.GRANT_REWARD:
        parts = [words("trace.per_pip", coins=figure(action.per_pip or 0))] * bool(action.per_pip)
        flat = [figure(action.coins or 0)] * bool(action.coins or not parts)
        return " + ".join(flat + parts)
    return words(f"trace.{action.type}")


def _step(name: str, text: str, detail: str = "") -> Step:
    return Step(words(f"trace_step.{name}"), text, detail)
