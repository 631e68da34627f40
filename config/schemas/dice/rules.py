"""Normal dice, and the rules that say what a throw of them does."""

from collections.abc import Iterator, Mapping
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from config.engine.diagnostics import Category, Problem
from config.engine.phrases import counted, either, shown, way_out
from config.engine.schema.fields import AnyCase, Label, Name, Prose, RefersTo, Whole
from config.engine.schema.table import Row, Section, about, listed, ranged, rule
from config.schemas.dice.faces import HIGHEST, MOST_DICE, ComboKey, Face, faces_in

if TYPE_CHECKING:
    from config.schemas import Config

MOST_COINS = 1_000_000
_HIGHEST_SUM = MOST_DICE * HIGHEST


class MatcherType(StrEnum):
    EXACT_COMBO = auto()
    ALL_NUMBERS = auto()
    CONTAINS_FACE = auto()
    FACE_COUNT = auto()
    FACE_COUNT_RANGE = auto()
    DICE_COUNT = auto()
    NUMBER_PAIR = auto()
    NUMBER_OF_A_KIND = auto()
    NUMBER_SUM_RANGE = auto()


class ActionType(StrEnum):
    GRANT_REWARD = auto()
    ADD_MULTIPLIER = auto()
    TRIGGER_LUCKY_DICE = auto()
    ENTER_MODE = auto()
    SHOW_POPUP = auto()

    @property
    def leads_away(self) -> bool:
        """Whether it takes the roll from the table, to Lucky Dice or straight to a mode."""
        return self in (ActionType.TRIGGER_LUCKY_DICE, ActionType.ENTER_MODE)


class DiceSetRow(Row):
    """The normal dice. What Lucky Dice shows is in lucky_set.toml, and the two never mix."""

    key_fields = ("set_id",)

    set_id: Name = about("Its id, as games and rules name it.")
    dice_count: Whole = ranged("How many are thrown together.", 1, MOST_DICE, "dice")
    faces: tuple[Face, ...] = listed(
        "The faces of each die. A face that is repeated comes up more often.", 2, 12
    )

    @rule
    def _no_face_is_lucky(self, config: "Config") -> Iterator[Problem]:
        """No face has the name of a lucky result."""
        for index, face in enumerate(self.faces):
            if face in config.lucky_result:
                message = (
                    f"{shown(face)} is a result of Lucky Dice, so it cannot be on a normal die; "
                    "give the face another name"
                )
                yield Problem(Category.CROSS_FIELD, ("faces", index), message)


class _Typed(Section):
    """Its `type` decides which of its other fields it takes."""

    takes: ClassVar[Mapping[Any, tuple[str, ...]]]
    """The fields that each type needs. "a b" means that it needs either of the two, or both."""

    def fields_suit(self, kind: StrEnum) -> Iterator[Problem]:
        wanted = [each.split() for each in self.takes[kind]]
        own = [name for names in wanted for name in names]
        given = [name for name in type(self).model_fields if getattr(self, name) not in (None, ())]
        if strays := [name for name in given if name not in (*own, "type")]:
            advice = f"it takes only {', '.join(own)}" if own else "it takes no other field"
            message = f"{kind} has no use for {strays[0]}; remove it, for {advice}"
            yield Problem(Category.CROSS_FIELD, (strays[0],), message)
        elif lacking := next((names for names in wanted if not set(names) & set(given)), None):
            message = f"{kind} needs {either(lacking)}; add it"
            yield Problem(Category.MISSING_FIELD, (lacking[0],), message)


class Matcher(_Typed):
    takes = {  # noqa: RUF012
        MatcherType.EXACT_COMBO: ("keys",),
        MatcherType.ALL_NUMBERS: (),
        MatcherType.CONTAINS_FACE: ("face",),
        MatcherType.FACE_COUNT: ("face", "count"),
        MatcherType.FACE_COUNT_RANGE: ("face", "least most"),
        MatcherType.DICE_COUNT: ("count",),
        MatcherType.NUMBER_PAIR: (),
        MatcherType.NUMBER_OF_A_KIND: ("count",),
        MatcherType.NUMBER_SUM_RANGE: ("least most",),
    }

    type: Annotated[MatcherType, AnyCase] = about("What it looks at.")
    keys: tuple[ComboKey, ...] = listed("For exact_combo: any one of these throws.", 0, 32)
    face: Face | None = about("The face that is looked for, or counted.", None)
    count: Whole | None = ranged(
        "The exact number of dice; for number_of_a_kind, the least number.",
        0,
        MOST_DICE,
        "dice",
        None,
    )
    least: Whole | None = ranged("The low end of a range.", 0, _HIGHEST_SUM, default=None)
    most: Whole | None = ranged("The high end of a range.", 0, _HIGHEST_SUM, default=None)

    @rule
    def _has_its_fields(self, config: object) -> Iterator[Problem]:
        """A matcher has the fields of its type, and no others."""
        yield from self.fields_suit(self.type)

    @rule
    def _range_is_not_empty(self, config: object) -> Iterator[Problem]:
        """`most` is at least `least`."""
        if self.most is not None and self.most < (self.least or 0):
            message = f"most is {self.most}, which is below least, {self.least}; swap them"
            yield Problem(Category.CROSS_FIELD, ("most",), message)


class Action(_Typed):
    takes = {  # noqa: RUF012
        ActionType.GRANT_REWARD: ("coins per_pip",),
        ActionType.ADD_MULTIPLIER: ("times",),
        ActionType.TRIGGER_LUCKY_DICE: (),
        ActionType.ENTER_MODE: ("mode",),
        ActionType.SHOW_POPUP: ("text",),
    }

    type: Annotated[ActionType, AnyCase] = about("What it does.")
    coins: Whole | None = ranged("For grant_reward: a flat amount.", 0, MOST_COINS, "coins", None)
    per_pip: Whole | None = ranged(
        "For grant_reward: coins for each pip of the sum.", 0, 10_000, "coins", None
    )
    times: Whole | None = ranged(
        "For add_multiplier: how many more times the next roll counts.", 1, 10, default=None
    )
    mode: Annotated[Name | None, RefersTo("lucky_mode")] = about(
        "For enter_mode: the mode to enter.", None
    )
    text: Prose | None = about("For show_popup: the text to show.", None)

    @rule
    def _has_its_fields(self, config: object) -> Iterator[Problem]:
        """An action has the fields of its type, and no others."""
        yield from self.fields_suit(self.type)


class DiceRuleRow(Row):
    """What a throw does. Of the rules that match, only the one of highest priority fires."""

    key_fields = ("rule_id",)

    rule_id: Name = about("Its id, as traces and charms name it.")
    display_name: Label = about("The name that players see.")
    priority: Whole = ranged(
        "The highest matching rule fires. Among equals, the earlier row does.",
        -1_000_000,
        1_000_000,
    )
    dice_sets: Annotated[tuple[Name, ...], RefersTo("dice_set")] = listed(
        "The sets of dice to which it applies; all if left out.", 0, 100
    )
    match: tuple[Matcher, ...] = listed("Tests of the throw, all of which must hold.", 1, 4)
    actions: tuple[Action, ...] = listed("What it does, in order.", 1, 6)

    def applies_to(self, set_id: str) -> bool:
        return not self.dice_sets or set_id in self.dice_sets

    @rule
    def _faces_exist(self, config: "Config") -> Iterator[Problem]:
        """Each face that it names is on some die to which it applies."""
        sets = [config.dice_set[name] for name in self.dice_sets or config.dice_set]
        known = dict.fromkeys(face for each in sets for face in each.faces)
        for index, matcher in enumerate(self.match):
            named = [(("face",), matcher.face)] + [
                (("keys", n), face) for n, key in enumerate(matcher.keys) for face in faces_in(key)
            ]
            for path, face in dict.fromkeys(named):
                if face and face not in known:
                    message = f"none of its dice has a face {shown(face)}; {way_out(face, known)}"
                    yield Problem(Category.DANGLING_REFERENCE, ("match", index, *path), message)

    @rule
    def _leads_to_one_place(self, config: object) -> Iterator[Problem]:
        """It has at most one `trigger_lucky_dice` or `enter_mode`."""
        places = [index for index, action in enumerate(self.actions) if action.type.leads_away]
        if len(places) > 1:
            message = (
                f"{counted(len(places), 'action')} lead away from the table, "
                "and a roll can go to only one place; keep one"
            )
            yield Problem(Category.CROSS_FIELD, ("actions", places[1]), message)
