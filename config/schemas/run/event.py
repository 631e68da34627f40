"""An event: a few options, each made of requirements, costs and weighted outcomes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import AnyCase, Flag, Label, Name, Prose, RefersTo, Whole
from config.engine.schema.table import Row, Section, about, listed, ranged, rule, table_rule
from config.schemas.run.features import Needs
from config.schemas.run.goods import MOST_ON_SHELF
from config.schemas.run.holdings import Rarity, RelicNames
from config.schemas.run.modes import USUAL_POOL
from config.schemas.run.parts import Slot
from config.schemas.run.pictures import Picture, pictured
from config.schemas.run.quality import BEST, WORST
from config.schemas.run.stats import Gain

if TYPE_CHECKING:
    from config.schemas import Config

_MOST = 1_000_000


class Requirement(Section):
    gold: Whole = ranged(
        "The gold that the player must have. It is not taken.", 0, _MOST, "gold", default=0
    )
    quality: Whole = ranged(
        "The player must own a part of at least this quality.", 0, BEST, default=0
    )
    tag: Annotated[Name | None, RefersTo("tag")] = about(
        "A carried tower must have this tag.", None
    )


class Cost(Section):
    gold: Whole = ranged("The gold that the player pays.", 0, _MOST, "gold", default=0)
    parts: Whole = ranged(
        "How many parts the player gives up. The player picks them.", 0, 4, "parts", default=0
    )
    health: Whole = ranged(
        "The health that the hero pays. The hero must have more than this.", 0, 999, "hp", default=0
    )


class Prize(Section):
    """Parts that an outcome gives. Their quality is rolled, raised to any minimum, then bettered.

    `least_quality` and `matches_payment` set the minimums, and `quality_bonus` is added last.
    """

    count: Whole = ranged("How many parts are won.", 1, 3, "parts", default=1)
    slot: Annotated[Slot | None, AnyCase] = about("The slot of the parts; any if left out.", None)
    least_quality: Whole = ranged(
        "The least quality that a part can have.", WORST, BEST, default=WORST
    )
    matches_payment: Flag = about(
        "Whether it is also at least as good as the best part paid.", False
    )
    quality_bonus: Whole = ranged(
        "Added to the quality, after those two minimums.", 0, BEST - WORST, default=0
    )
    same_kind: Flag = about("Whether it is of the kind of the first part paid.", False)
    in_place: Flag = about(
        "With `same_kind`, whether it takes that part's place on a bench.", False
    )
    tag: Annotated[Name | None, RefersTo("tag")] = about("It is sure to have this tag.", None)
    leading_tag: Flag = about(
        "Whether it is sure to have the tag of which the carried towers have most stacks.", False
    )

    @rule
    def _can_be_made(self, config: "Config") -> Iterator[Problem]:
        """`in_place` needs `same_kind`. A sure tag is named one way, and suits the part's slot."""
        if self.in_place and not self.same_kind:
            message = "only a part of the same kind can take another's place; add same_kind = true"
            yield Problem(Category.CROSS_FIELD, ("in_place",), message)
        if self.leading_tag and (self.tag or self.slot or self.same_kind):
            message = "leading_tag decides the tag and the slot; remove tag, slot and same_kind"
            yield Problem(Category.CROSS_FIELD, ("leading_tag",), message)
        elif self.tag and self.same_kind:
            message = f"the part paid may not be one that can have {self.tag}; remove same_kind"
            yield Problem(Category.CROSS_FIELD, ("tag",), message)
        elif self.tag and self.slot not in (None, *config.tag[self.tag].slots):
            message = f"no {self.slot} can have {self.tag}; remove slot, or name another"
            yield Problem(Category.CROSS_FIELD, ("slot",), message)


class EventOutcome(Section):
    weight: Whole = ranged(
        "Its weight in the draw among the option's outcomes.", 1, _MOST, default=1
    )
    text: Prose = about("What the player reads afterwards.")
    gold: Whole = ranged(
        "The gold won. A negative number is lost, as far as the purse goes.",
        -_MOST,
        _MOST,
        "gold",
        0,
    )
    energy: Whole = ranged(
        "Extra energy for the start of the next battle.", 0, _MOST, "energy", default=0
    )
    wear: Whole = ranged("Durability that every part owned loses.", 0, 10_000, default=0)
    repair: Whole = ranged("Durability that every part owned regains.", 0, 10_000, default=0)
    heal_percent: Whole = ranged(
        "The share of full health that the hero regains.", 0, 100, "%", default=0
    )
    rolls: Whole = ranged("Extra rolls for the next den.", 0, 1000, "rolls", default=0)
    items: Whole = ranged(
        "How many items are found, in a mode that has them.", 0, 2, "items", default=0
    )
    accessories: Whole = ranged(
        "How many accessories are found, in a mode that has them.", 0, 2, "accessories", default=0
    )
    upgrades: Whole = ranged("How many parts the player may raise in quality.", 0, 3, "parts", 0)
    rerolls: Whole = ranged("How many parts the player may reroll the tags of.", 0, 3, "parts", 0)
    hurt: Whole = ranged("Health that the hero loses, down to 1.", 0, 999, "hp", default=0)
    supplies: Whole = ranged(
        "How many items go into the hero's pack.", 0, MOST_ON_SHELF, "items", default=0
    )
    gains: tuple[Gain, ...] = listed("Numbers that change for the rest of the run.", 0, 3)
    relics: RelicNames = listed("Relics that are gained, unless they are already held.", 0, 2)
    random_relics: Whole = ranged(
        "How many relics are drawn from the mode's pools.", 0, 2, "relics", default=0
    )
    offer: Annotated[Rarity | None, AnyCase] = about(
        "Offers a choice of relics of at least this rarity.", None
    )
    prize: Prize | None = about("Parts that are won.", None)


class Option(Section):
    label: Label = about("What its button says.")
    requires: Requirement = about("What the player must have.", Requirement())
    cost: Cost = about("What the player pays, whatever the outcome.", Cost())
    outcomes: tuple[EventOutcome, ...] = listed(
        "What can come of it. One is drawn, and the player sees the odds.", 1, 4
    )

    @rule
    def _prizes_can_be_made(self, config: object) -> Iterator[Problem]:
        """`matches_payment` and `same_kind` need a cost in parts. `same_kind` takes no `slot`."""
        for index, outcome in enumerate(self.outcomes):
            prize, where = outcome.prize, ("outcomes", index, "prize")
            if prize and (prize.matches_payment or prize.same_kind) and not self.cost.parts:
                message = "this prize depends on a part paid, but none is; add parts to the cost"
                yield Problem(Category.CROSS_FIELD, where, message)
            elif prize and prize.same_kind and prize.slot:
                message = "same_kind already decides the slot; remove one of the two"
                yield Problem(Category.CROSS_FIELD, (*where, "slot"), message)


class EventRow(Row):
    """Events. A run meets none twice while there are others, and the player may always leave."""

    key_fields = ("event_id",)

    event_id: Name = about("Its id, as --set and mods name it.")
    display_name: Label = about("The name that players see.")
    text: Prose = about("The story that the player reads.")
    picture: Picture = pictured()
    pool: Name = about("It happens in the modes with this in `event_pools`.", USUAL_POOL)
    weight: Whole = ranged("Its weight in the draw among the events.", 0, _MOST, default=10)
    needs: Needs = about("It happens only in a mode with this feature.", None)
    at_camp: Flag = about("Whether it happens at camps, and not at events.", False)
    options: tuple[Option, ...] = listed("The choices, apart from leaving.", 1, 3)

    @staticmethod
    @table_rule
    def _one_can_happen(rows: "list[EventRow]", config: object) -> Iterator[Problem]:
        """The default pool has an event with a weight above 0 that needs no feature and no camp."""
        usual = (row for row in rows if row.pool == USUAL_POOL)
        if not any(row.weight for row in usual if not (row.needs or row.at_camp)):
            message = "no event could happen in every mode; raise the weight of one that can"
            yield Problem(Category.WEIGHT_SUM, (0, "weight"), message)
