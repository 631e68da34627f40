"""What a run can hold from node to node: a kit, the steps of a ladder, and relics."""

from collections.abc import Iterator, Mapping
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

from config.engine.abilities.holding import MOST_HELD
from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import AnyCase, Name, Prose, RefersTo, Whole
from config.engine.schema.table import about, listed, ranged, rule
from config.schemas.run.abilities import Lent, OfTowers, ability_list
from config.schemas.run.features import Needs
from config.schemas.run.parts import TowerNames
from config.schemas.run.run_abilities import OfRun
from config.schemas.run.stats import StatChange
from config.schemas.run.unlocks import Pictured, Unlockable
from config.schemas.sweep.abilities import OfEnemy, OfHero

if TYPE_CHECKING:
    from config.schemas import Config

MOST_CHANGES, MOST_KITS, MOST_SETS = 6, 4, 20

RelicNames = Annotated[tuple[Name, ...], RefersTo("relic")]
_Count = Annotated[Whole, ranged("How many.", 1, 99)]
_Odds = Annotated[Whole, ranged("Added to its weight.", -100, 1000, "%")]


class Holding(Pictured):
    """What a kit, a relic and a ladder step share. A game can add fields in a subclass."""

    may_be_empty = True

    stats: tuple[StatChange, ...] = listed("The numbers that it changes.", 0, MOST_CHANGES)
    run_abilities: OfRun = listed("What it does along the run.", 0, MOST_HELD)
    tower_abilities: OfTowers = ability_list("Abilities that it gives to every tower.")
    battle_abilities: Lent = ability_list(
        "Abilities for every battle, or for every tower or enemy in it."
    )
    tag_odds: Annotated[Mapping[Name, _Odds], RefersTo("tag")] = about(
        "By tag, the percent that is added to its weight when a new part rolls its tags.", {}
    )
    sweep_abilities: OfHero = listed(
        "Abilities that the hero has in every Sweep fight.", 0, MOST_HELD
    )
    sweep_enemy_abilities: OfEnemy = listed(
        "Abilities that every enemy has in a Sweep fight.", 0, MOST_HELD
    )


class Rarity(StrEnum):
    COMMON = auto()
    UNCOMMON = auto()
    RARE = auto()

    @property
    def rank(self) -> int:
        return list(Rarity).index(self)


class RelicRow(Holding, Unlockable):
    key_fields = ("relic_id",)

    relic_id: Name = about("Its id, by which other tables name it.")
    pool: Name | None = about("It is offered in the modes with this in `relic_pools`.", None)
    needs: Needs = about("It is offered only in a mode with this feature.", None)
    rarity: Annotated[Rarity, AnyCase] = about(
        "Its rarity, which decides how often it is offered.", Rarity.COMMON
    )
    gold: Whole = ranged("Its price in a shop.", 0, 1_000_000, "gold", 100)


class KitRow(Holding, Unlockable):
    key_fields = ("kit_id",)

    kit_id: Name = about("Its id, as --kit names it.")
    description: Prose | None = about("What the menu says of it.", None)
    gold: Whole = ranged("Added to the mode's starting gold.", 0, 1_000_000, "gold", 0)
    towers: TowerNames = listed(
        "The towers that the run starts with, in place of the mode's.", 0, MOST_SETS
    )
    spares: TowerNames = listed(
        "With `towers`: the sets of loose parts, in place of the mode's spares.", 0, MOST_SETS
    )
    relics: RelicNames = listed("The relics that are held from the start.", 0, 3)
    pack: Annotated[Mapping[Name, _Count], RefersTo("reward")] = about(
        "Items that the hero gets at the start of each level.", {}
    )

    @rule
    def _can_be_carried(self, config: "Config") -> Iterator[Problem]:
        """No relic is given twice, and all that is in `pack` is an item."""
        yield from self.once_each("relics")
        for name in self.pack:
            if not config.reward[name].is_item:
                message = f"{name} acts at once, and cannot be carried; name an item"
                yield Problem(Category.CROSS_FIELD, ("pack", name), message)

    @rule
    def _spares_have_towers(self, config: object) -> Iterator[Problem]:
        """A kit with `spares` has `towers`."""
        if self.spares and not self.towers:
            message = "a kit with no towers starts with the mode's spares; give it towers too"
            yield Problem(Category.CROSS_FIELD, ("spares",), message)


class LadderRow(Holding):
    key_fields = ("step_id",)

    step_id: Name = about("Its id, as a mode's `ladder` names it.")
