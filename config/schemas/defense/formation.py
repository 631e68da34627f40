"""A formation: the shape of a wave that is drawn from a budget."""

from collections.abc import Collection

from config.engine.schema.fields import Label, Name, Number, Whole
from config.engine.schema.table import Row, Section, about, listed, ranged

MOST_RANKS = 8


class Rank(Section):
    """One squad of a formation."""

    role: Name = about("The squad is of an enemy that has this `in_waves.role`.")
    share: Whole = ranged(
        "Its share of the budget, relative to those of the other ranks.", 1, 100, default=1
    )
    seconds: Number = ranged("The time from its first enemy to its last.", 0, 600, "seconds")
    delay_seconds: Number = ranged(
        "The time from the wave's start to its first enemy.", 0, 600, "seconds", 0.0
    )


class FormationRow(Row):
    """The shapes that a wave with a `budget` can take. [Enemies](enemies.md) explains the draw."""

    key_fields = ("formation_id",)
    may_be_empty = True

    formation_id: Name = about("Its id, by which other tables name it.")
    display_name: Label = about("The name that players see.")
    weight: Whole = ranged(
        "Its weight in the draw. With 0, it comes only as a boss's escort.", 0, 1000, "", 10
    )
    first_wave: Whole = ranged("The first wave of a battle that can use it.", 1, 1000, default=1)
    ranks: tuple[Rank, ...] = listed("Its squads, which share the budget.", 1, MOST_RANKS)

    def can_be_filled(self, roles: Collection[str]) -> bool:
        return all(rank.role in roles for rank in self.ranks)

    def can_be_drawn(self, roles: Collection[str], wave: int) -> bool:
        """Whether it can be drawn for a wave, counted from 1, given enemies of these roles."""
        return self.weight > 0 and self.first_wave <= wave and self.can_be_filled(roles)
