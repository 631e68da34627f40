"""An affix: a twist that every enemy of one battle has."""

from typing import Annotated

from config.engine.schema.fields import AnyCase, Label, Name, Number, Prose, Whole
from config.engine.schema.table import Row, about, ranged
from config.schemas.defense.answer import Answer
from config.schemas.defense.enemy import Resistance
from config.schemas.run.abilities import Icon, Lent, ability_list


class AffixRow(Row):
    """Twists that every enemy of a battle has. An elite or a battle's row says how many."""

    key_fields = ("affix_id",)
    may_be_empty = True

    affix_id: Name = about("Its id, as a scenario names it.")
    display_name: Label = about("The name that players see.")
    icon: Annotated[Icon, AnyCase] = about("Its icon, which also decides its colour.", Icon.STAR)
    hint: Prose | None = about("Advice for the player. The rule is worded from the row.", None)
    answered_by: Answer = about("The towers that do well against it.", Answer())
    weight: Whole = ranged("Its weight in the draw; 0 takes it out.", 0, 1000, default=10)
    hp_multiplier: Number = ranged("Multiplies every enemy's health.", 0.01, 100, default=1.0)
    speed_percent: Whole = ranged("Added to every enemy's speed.", 0, 200, "%", 0)
    armour: Number = ranged("Added to every enemy's armour.", 0, 1e9, "hp", 0.0)
    shield_hits: Whole = ranged("Added to every enemy's shield.", 0, 10_000, "hits", 0)
    resist: Resistance = about(
        "Each share above 0 is the least resistance of every enemy that is not weak to that "
        "element.",
        Resistance(),
    )
    abilities: Lent = ability_list("Abilities for the battle, or for every tower or enemy in it.")
