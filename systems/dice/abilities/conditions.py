"""What a charm may ask of a throw."""

from abc import abstractmethod
from typing import Annotated

from components.dice.roll import Facts, Match
from config.engine.abilities.grammar import Setting
from config.engine.abilities.words import Condition
from config.engine.phrases import shown, way_out
from config.engine.schema.fields import Name, RefersTo, Whole
from config.engine.schema.table import about, ranged
from config.schemas.dice.faces import CLOVER, HIGHEST, MOST_DICE, Face
from systems.dice.abilities.events import Now, needs_throw
from systems.dice.roll.rules import most_alike


class OfThrow(Condition):
    """It looks only at the facts and the rule, so that its odds can be counted."""

    judges = ()

    @abstractmethod
    def is_true_of(self, facts: Facts, rule_id: str | None) -> bool: ...

    def why_not(self, setting: Setting) -> str | None:
        return needs_throw(self.word, setting) or super().why_not(setting)

    def holds(self, now: Now, who: int) -> bool:
        match = now.world.find(roll := now.details["roll"], Match)
        return self.is_true_of(now.world.get(roll, Facts), match.rule.rule_id if match else None)


class Alike(OfThrow):
    """Some number shows on several dice."""

    word = "alike"

    alike: Whole = ranged("On at least so many; 2 is a pair.", 2, MOST_DICE, "dice")

    def is_true_of(self, facts: Facts, rule_id: str | None) -> bool:
        return most_alike(facts) >= self.alike


class Shows(OfThrow):
    """A face shows."""

    word = "shows"

    shows: Face = about("This one.")
    count: Whole = ranged("On at least so many dice.", 1, MOST_DICE, "dice", default=1)

    @property
    def is_clover(self) -> bool:
        return self.shows == CLOVER

    def why_not(self, setting: Setting) -> str | None:
        known = dict.fromkeys(
            face for row in setting.tables.dice_set.values() for face in row.faces
        )
        if self.shows not in known:
            return f"no die has a face {shown(self.shows)}; {way_out(self.shows, known)}"
        return super().why_not(setting)

    def is_true_of(self, facts: Facts, rule_id: str | None) -> bool:
        return facts.face_counts.get(self.shows, 0) >= self.count


class SumAtLeast(OfThrow):
    """The numbers add up high."""

    word = "sum_at_least"

    sum_at_least: Whole = ranged("To this or more.", 1, MOST_DICE * HIGHEST)

    def is_true_of(self, facts: Facts, rule_id: str | None) -> bool:
        return facts.number_sum >= self.sum_at_least


class RuleFired(OfThrow):
    """The throw fires a rule."""

    word = "rule"

    rule: Annotated[Name, RefersTo("dice_rule")] = about("This one.")

    def is_true_of(self, facts: Facts, rule_id: str | None) -> bool:
        return rule_id == self.rule
