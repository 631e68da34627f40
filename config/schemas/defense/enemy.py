"""A kind of enemy. Splitters, healers, shields and bosses are all fields, and can be mixed."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import Flag, Label, Name, Number, RefersTo, Whole
from config.engine.schema.table import Row, Section, Table, about, listed, ranged, rule

if TYPE_CHECKING:
    from config.schemas import Config

EnemyName = Annotated[Name, RefersTo("defense_enemy")]

MOST_GENERATIONS = 4


class Resistance(Section):
    """The share of each element's damage that is ignored. Below 0 is a weakness."""

    physical: Number = ranged("Against physical damage.", -4, 1, default=0.0)
    fire: Number = ranged("Against fire.", -4, 1, default=0.0)
    ice: Number = ranged("Against ice.", -4, 1, default=0.0)
    poison: Number = ranged("Against poison.", -4, 1, default=0.0)


class Offspring(Section):
    enemy: EnemyName = about("Their kind.")
    count: Whole = ranged("How many appear.", 1, 100)


class Healing(Section):
    share: Number = ranged(
        "Given to each other enemy per pulse, of the healer's full health.", 0, 1
    )
    radius_cells: Number = ranged("How far a pulse reaches.", 0.1, 16, "cells")


class Phase(Section):
    hp_share: Number = ranged("It begins when health falls to this share.", 0.01, 0.99)
    speed_multiplier: Number = ranged("For the kind's speed.", 0.1, 4, default=1.0)
    shield_hits: Whole = ranged("Added to the shield.", 0, 10_000, "hits", default=0)
    summons: Offspring | None = about("Enemies that it calls up.", None)


class StandIn(Section):
    theme: Annotated[Name, RefersTo("theme")] = about("Where.")
    enemy: EnemyName = about("Whose squads it takes over.")


class EnemyRow(Row):
    """Defense's kinds of enemy."""

    key_fields = ("enemy_id",)

    enemy_id: Name = about("What other tables call it.")
    display_name: Label = about("What the player sees.")
    sides: Whole = ranged("Of its polygon; 2 or fewer is a circle.", 0, 12)
    hue: Whole = ranged("Of its colour.", 0, 360, "degrees")
    radius_cells: Number = ranged("Its size, for the eye and for shots.", 0.05, 1, "cells")
    hp: Number = ranged("Its health, before a wave scales it.", 0.1, 1e9, "hp")
    speed: Number = ranged("How fast it walks.", 0.1, 30, "cells a second")
    bounty: Whole = ranged("Paid for killing it.", 0, 1_000_000, "energy")
    base_damage: Whole = ranged("What the base loses if it arrives.", 0, 1_000_000, "health")
    drop_chance: Number = ranged("That killing it gives a part.", 0, 1, default=0.0)
    armour: Number = ranged("Taken off every hit.", 0, 1e9, "hp", default=0.0)
    shield_hits: Whole = ranged("Hits that it ignores whole.", 0, 10_000, "hits", default=0)
    resist: Resistance = about("Its resistance to each element.", Resistance())
    heals: Healing | None = about("Makes it a healer.", None)
    splits: Offspring | None = about("What it breaks into when killed.", None)
    phases: tuple[Phase, ...] = listed("How it changes as its health falls.", 0, 8)
    flies: Flag = about(
        "Whether it ignores heights, slopes and cliffs. It keeps to the road.", False
    )
    steadfast: Flag = about("Whether it cannot be knocked back.", False)
    lava_speed_multiplier: Number = ranged("For its speed on lava.", 0.1, 4, default=1.0)
    stands_in: StandIn | None = about("In one theme, it comes in another kind's place.", None)

    @property
    def offspring(self) -> list[Offspring]:
        return [each for each in (self.splits, *(p.summons for p in self.phases)) if each]

    def family_size(self, enemies: "Table[EnemyRow]", generations: int = MOST_GENERATIONS) -> int:
        """Itself and all that can come of it. LookupError if the line does not end in time."""
        if not generations:
            raise LookupError(f"{self.enemy_id} is one generation too many")
        return 1 + sum(
            each.count * enemies[each.enemy].family_size(enemies, generations - 1)
            for each in self.offspring
        )

    @rule
    def _phases_fall(self, config: "Config") -> Iterator[Problem]:
        """Each phase's `hp_share` is below the one before."""
        for index, (earlier, later) in enumerate(pairwise(self.phases), start=1):
            if later.hp_share >= earlier.hp_share:
                message = f"hp_share must be below the last phase's, {earlier.hp_share}; lower it"
                yield Problem(Category.CROSS_FIELD, ("phases", index, "hp_share"), message)

    @rule
    def _offspring_end(self, config: "Config") -> Iterator[Problem]:
        """Splits and summons end within four generations."""
        lines = [[self.enemy_id]]
        for _ in range(MOST_GENERATIONS):
            lines = [
                [*line, each.enemy]
                for line in lines
                for each in config.defense_enemy[line[-1]].offspring
            ]
        for line in lines:
            loop = line[: (*line, self.enemy_id).index(self.enemy_id, 1) + 1]
            # A loop is reported once, by its first name; those who lead into it stay quiet.
            if loop[-1] == self.enemy_id == min(loop):
                message = f"its offspring never end: {' > '.join(loop)}"
            elif len(set(line)) == len(line):
                message = f"{' > '.join(line)} is over the limit of {MOST_GENERATIONS} generations"
            else:
                continue
            where = ("splits" if self.splits else "phases",)
            yield Problem(Category.CROSS_FIELD, where, f"{message}; end the line in a plain enemy")
            return
