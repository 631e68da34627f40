"""Strengthen another ability of the same tower."""

from typing import Annotated

from config.engine.abilities import grammar
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Name, Number, RefersTo
from config.engine.schema.table import about, ranged
from config.schemas.run.abilities import Role
from systems.defense.abilities.words import Action
from systems.defense.vocabulary.actions.change import FIXED_ADVICE, is_own_and_fixed

_STRENGTHS = "strength", "amount", "share", "shot_share", "bonus"


class Amplify(Action):
    """Strengthens another ability that the tower holds: its damage, and its statuses."""

    word, acts_on, lasts = "amplify", (Role.TOWER,), True
    may_hasten = False

    ability: Annotated[Name, RefersTo("ability")] = about("The ability to strengthen.")
    bonus: Number = ranged("Added to its strength, so 1 doubles it.", 0, 1000, default=0.0)
    seconds: Number = ranged("Added to the time of its statuses.", 0, 3600, "seconds", 0.0)

    def why_not(self, setting: Setting) -> str | None:
        return None if is_own_and_fixed(setting) else f"amplify cannot act here; {FIXED_ADVICE}"

    def of(self, action: grammar.Action) -> grammar.Action:
        """One of that ability's actions, strengthened."""
        fields = vars(action)
        changes = {name: fields[name] * (1 + self.bonus) for name in _STRENGTHS if name in fields}
        if fields.get("seconds"):
            changes["seconds"] = fields["seconds"] + self.seconds
        return action.model_copy(update=changes)
