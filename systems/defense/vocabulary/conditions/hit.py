"""How a shot has landed."""

from components.defense.skills import Act
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Flag
from config.engine.schema.table import about
from ecs.calls import Terms, callee
from systems.defense.abilities.words import Call, Condition
from systems.defense.vocabulary.events import AfterHit, WasHit


class Critical(Condition):
    """A pellet of the shot was a critical hit. It is for the events after_hit and was_hit."""

    word, judges = "critical", ()

    critical: Flag = about("If false, it holds when none was.")

    def why_not(self, setting: Setting) -> str | None:
        if isinstance(setting.event, AfterHit | WasHit):
            return super().why_not(setting)
        return 'critical needs a hit that has landed; use when = { event = "after_hit" }'

    def call(self, role: str, setting: Setting) -> Call:
        return Call(was_critical, _Sought(is_critical=self.critical))


class _Sought(Terms):
    is_critical: bool


@callee
def was_critical(sought: _Sought, act: Act) -> bool:
    return bool(act.is_critical) == bool(sought.is_critical)
