"""For `config check`: the rows of Dice's tables that no roll can use, and throws with no rule."""

from collections.abc import Iterator
from typing import NamedTuple

from config.engine.diagnostics import Category
from config.engine.phrases import either
from config.engine.review import Finding, unnamed_rows, unused_rows
from config.schemas import Config
from config.schemas.dice.game import DiceGameRow
from config.schemas.dice.lucky import LuckyResultRow, TriggerSource
from config.schemas.dice.rules import Action, ActionType
from systems.dice.abilities.actions.trigger_lucky_dice import TriggerLuckyDice
from systems.dice.charms import abilities_of
from systems.dice.odds import charm_odds, plain_occasion, rule_odds, why_never_fires
from systems.dice.roll.lucky import mode_of, results_of, weight_of
from systems.dice.standing import charm_powers, outfit_of


class _Played(NamedTuple):
    """A game that some mode plays, and what can happen in it."""

    game: DiceGameRow
    top_level: int
    actions: list[Action]
    """The actions of the rules that can fire."""

    @property
    def sources(self) -> set[TriggerSource]:
        """What can start Lucky Dice with no charm."""
        by_rule = any(each.type is ActionType.TRIGGER_LUCKY_DICE for each in self.actions)
        able = {TriggerSource.COMBO: by_rule, TriggerSource.METER: self.game.meter_throws}
        return {source for source in able if able[source]}


def review(config: Config) -> Iterator[Finding]:
    played = list(_games_played(config))
    yield from _unused(config, played)
    yield from _rules(config, list(dict.fromkeys(each.game.dice_set for each in played)))
    yield from _results(config, played)
    yield from _charms(config, [each.game for each in played])
    for each in played:
        if each.game.buildings and not _pays(each):
            message = "no throw ever pays a coin, so nothing can be built; add a rule that does"
            yield Finding(Category.UNWINNABLE, "dice_game", each.game, ("dice_set",), message)
    top_level = max(each.top_level for each in played)
    for row in config.lucky_weight.values():
        if row.min_level > top_level:
            message = f"no game gets past level {top_level}; lower min_level"
            yield Finding(Category.UNREACHABLE, "lucky_weight", row, ("min_level",), message)


def _games_played(config: Config) -> Iterator[_Played]:
    """A harbour's level rises with each building but the last. A den has that of its run."""
    levels: dict[str, int] = {}
    for mode in config.modes.values():
        if mode.dice_game and "dice" in mode.games:
            levels[mode.dice_game] = max(mode.levels, levels.get(mode.dice_game, 0))
    for name, run_levels in levels.items():
        game = config.dice_game[name]
        firing = (key for key, each in rule_odds(config, game.dice_set).items() if each.chance)
        actions = [each for key in firing if key for each in config.dice_rule[key].actions]
        yield _Played(game, game.plots or run_levels, actions)


def _pays(played: _Played) -> bool:
    """Whether a game can ever pay a coin. Lucky Dice and charms are assumed to pay."""
    by_rule = any(each.coins or each.per_pip or each.mode for each in played.actions)
    return by_rule or bool(played.sources or played.game.charms)


def _unused(config: Config, played: list[_Played]) -> Iterator[Finding]:
    for mode in config.modes.values():
        if mode.dice_game and "dice" not in mode.games:
            message = "this mode has no harbour or den; add one, or remove dice_game"
            yield Finding(Category.IGNORED, "modes", mode, ("dice_game",), message)
    message = "no mode plays this game; name it as a mode's dice_game"
    yield from unused_rows(config, "dice_game", {each.game.key for each in played}, message)
    games = config.dice_game.values()
    for table in ("dice_set", "lucky_set"):
        message = f"no game throws these dice; name them as a game's {table}"
        yield from unused_rows(config, table, {getattr(game, table) for game in games}, message)
    if buildings := {name for game in games for name in game.buildings}:
        message = "no harbour has this building; add it to a game's buildings"
        yield from unused_rows(config, "dice_building", buildings, message)
    yield from unnamed_rows(
        config, "dice_rival", "no game has this rival; add it to a game's rivals"
    )
    results = config.lucky_result.values()
    modes = (mode_of(config, row, in_tutorial) for row in results for in_tutorial in (False, True))
    used = {action.mode for rule in config.dice_rule.values() for action in rule.actions}
    used |= {mode.mode_key for mode in modes if mode}
    message = "nothing leads here; give a lucky result this target_key and variant"
    yield from unused_rows(config, "lucky_mode", used, message)


def _rules(config: Config, set_ids: list[str]) -> Iterator[Finding]:
    """Each rule must fire with some of the dice that it applies to, and each throw must have a
    rule."""
    odds = {set_id: rule_odds(config, set_id) for set_id in set_ids}
    for name, rule in config.dice_rule.items():
        own = [each[name] for each in odds.values() if name in each]
        if own and not any(each.chance for each in own):
            field = "priority" if own[0].beaten_by else "match"
            message = f"this rule can never fire, since {why_never_fires(own[0])}"
            yield Finding(Category.UNREACHABLE, "dice_rule", rule, (field,), message)
    for set_id, by_rule in odds.items():
        if (unmatched := by_rule[None]).chance:
            message = (
                f"{100 * float(unmatched.chance):.2g}% of throws match no rule, and do nothing, "
                f"such as {', '.join(unmatched.example)}; add a rule for them"
            )
            yield Finding(
                Category.IGNORED, "dice_set", config.dice_set[set_id], ("faces",), message
            )


def _charms(config: Config, games: list[DiceGameRow]) -> Iterator[Finding]:
    met = {game.game_id: _charms_met(config, game) for game in config.dice_game.values()}
    message = "no game has this charm; give it a weight, or add it to a game's charms"
    yield from unused_rows(config, "dice_charm", set().union(*met.values()), message)
    message = "nothing holds this ability; add it to the abilities of a charm"
    yield from unnamed_rows(config, "dice_ability", message)
    acts: dict[str, bool] = {}
    for game in games:
        for charm in met[game.game_id]:
            outfit = outfit_of(config, game.dice_set, charm_powers(config, (*game.charms, charm)))
            for (_, name), odds in charm_odds(config, outfit).items():
                acts[name] = acts.get(name, False) or bool(odds.chance)
    for row in (config.dice_ability[name] for name in acts if not acts[name]):
        message = "no throw meets these conditions, so it never acts; loosen them"
        yield Finding(Category.UNREACHABLE, "dice_ability", row, ("only_if",), message)


def _charms_met(config: Config, game: DiceGameRow) -> list[str]:
    rows = config.dice_charm.values() if game.charm_slots else ()
    return [*game.charms, *(row.charm_id for row in rows if row.is_offered_in(game.game_id))]


def _by_charms(config: Config, game: DiceGameRow) -> set[TriggerSource]:
    """A charm that starts Lucky Dice does so as a combination, just as a rule does."""
    rows = (row for charm in _charms_met(config, game) for row in abilities_of(config, charm))
    starts = any(isinstance(action, TriggerLuckyDice) for row in rows for action in row.do)
    return {TriggerSource.COMBO} if starts else set()


def _results(config: Config, played: list[_Played]) -> Iterator[Finding]:
    """Find the results that can never come up.

    Those turned off by `enabled` or weight are let be.
    """
    homes: dict[str, list[_Played]] = {name: [] for name in config.lucky_result}
    for each in played:
        for row in results_of(config, each.game):
            homes[row.result_key].append(each)
    for name, row in config.lucky_result.items():
        if (
            row.enabled
            and row.weight
            and homes[name]
            and (why := _locked(config, row, homes[name]))
        ):
            field, message = why
            yield Finding(Category.UNREACHABLE, "lucky_result", row, (field,), message)


def _locked(config: Config, row: LuckyResultRow, homes: list[_Played]) -> tuple[str, str] | None:
    """The field that keeps a result from ever coming up in the games that have it, and why."""
    unlocked = [each for each in homes if row.min_level <= each.top_level]
    if not unlocked:
        top_level = max(each.top_level for each in homes)
        return "min_level", f"no game with this result gets past level {top_level}; lower min_level"
    if row.is_default or not any(each.sources for each in unlocked):
        return None
    wanted = set(row.sources or TriggerSource)
    started = [each for each in unlocked if wanted & (each.sources | _by_charms(config, each.game))]
    if not started:
        message = f"no game with this result starts Lucky Dice by {either(row.sources)}"
        return "sources", f"{message}; remove sources"
    occasions = (
        (game, plain_occasion(level)._replace(activity=activity))
        for game, top_level, _ in started
        for level in range(row.min_level, top_level + 1)
        for activity in (game.activity, *game.activities)
    )
    if not any(weight_of(config, game, row, now) for game, now in occasions):
        return "weight", "a row of lucky_weight always scales this weight to 0; raise its percent"
    return None
