"""What a charm may ask of a throw."""

from abc import abstractmethod
from typing import Annotated

from components.dice.roll import Facts, Match
from config.engine.abilities.grammar import Setting
from config.engine.abilities.words import Condition
from config.engine.phrases import shown, way_out
from config.engine.schema.fields import Name, RefersTo, Whole
from config.engine.schema.table import about, ranged
from config.schemas.dice.faces import CLOVER, HIGHEST, MOST_DICE, Face, is_number
from systems.dice.abilities.events import Landed, Now, Thrown, needs_throw
from systems.dice.roll.rules import most_alike


class OfThrow(Condition):
    """A condition that looks only at the facts and the rule, so that its odds can be counted."""

    judges = ()

    @abstractmethod
    def is_true_of(self, facts: Facts, rule_id: str | None) -> bool: ...

    def why_not(self, setting: Setting) -> str | None:
        return needs_throw(self.word, setting, (Landed, Thrown)) or super().why_not(setting)

    def holds(self, now: Now, who: int) -> bool:
        match = now.world.find(roll := now.details["roll"], Match)
        return self.is_true_of(now.world.get(roll, Facts), match.rule.rule_id if match else None)


def why_no_face(face: str, setting: Setting) -> str | None:
    known = dict.fromkeys(each for row in setting.tables.dice_set.values() for each in row.faces)
    return None if face in known else f"no die has a face {shown(face)}; {way_out(face, known)}"


class Alike(OfThrow):
    """Some number shows on several dice."""

    word = "alike"

    alike: Whole = ranged("The fewest dice that must be alike; 2 is a pair.", 2, MOST_DICE, "dice")

    def is_true_of(self, facts: Facts, rule_id: str | None) -> bool:
        return most_alike(facts) >= self.alike


class Shows(OfThrow):
    """A face shows."""

    word = "shows"

    shows: Face = about("The face to look for.")
    count: Whole = ranged("The fewest dice that must show it.", 1, MOST_DICE, "dice", default=1)

    @property
    def is_clover(self) -> bool:
        return self.shows == CLOVER

    def why_not(self, setting: Setting) -> str | None:
        strange = None if is_number(self.shows) else why_no_face(self.shows, setting)
        return strange or super().why_not(setting)

    def is_true_of(self, facts: Facts, rule_id: str | None) -> bool:
        return facts.face_counts.get(self.shows, 0) >= self.count


class SumAtLeast(OfThrow):
    """The numbers add up to at least a given sum."""

    word = "sum_at_least"

    sum_at_least: Whole = ranged("The least that the sum must be.", 1, MOST_DICE * HIGHEST)

    def is_true_of(self, facts: Facts, rule_id: str | None) -> bool:
        return facts.number_sum >= self.sum_at_least


class SumIs(OfThrow):
    """The numbers add up to exactly a given sum."""

    word = "sum_is"

    sum_is: Whole = ranged("The exact sum.", 0, MOST_DICE * HIGHEST)

    def is_true_of(self, facts: Facts, rule_id: str | None) -> bool:
        return facts.number_sum == self.sum_is


class InARow(OfThrow):
    """Some numbers follow each other, such as 4 and 5, however the dice lie."""

    word = "in_a_row"

    in_a_row: Whole = ranged(
        "The fewest numbers that must follow each other.", 2, MOST_DICE, "dice"
    )

    def is_true_of(self, facts: Facts, rule_id: str | None) -> bool:
        numbers = set(facts.numbers)
        return any(numbers.issuperset(range(low, low + self.in_a_row)) for low in facts.numbers)


class RuleFired(OfThrow):
    """The throw fires a rule."""

    word = "rule"

    rule: Annotated[Name, RefersTo("dice_rule")] = about("The rule that must fire.")

    def why_not(self, setting: Setting) -> str | None:
        if isinstance(setting.event, Landed):
            return "no rule has fired when the dice land; ask about what they show"
        return super().why_not(setting)

    def is_true_of(self, facts: Facts, rule_id: str | None) -> bool:
        return rule_id == self.rule
