"""Add to the pellet that is landing."""

from components.defense.abilities import Credit
from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Act, Bodies
from components.defense.towers import Armoury
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Flag, Number
from config.engine.schema.table import about, ranged
from ecs.calls import Terms, callee
from ecs.records import Records
from systems.defense.abilities.words import Action, Call
from systems.defense.enemies.health import deal_damage, past_defences
from systems.defense.vocabulary.events import BeforeHit


class ChangeHit(Action):
    """Makes the pellet stronger, before armour. Several multiply, in the order of their rows."""

    word, acts_on = "change_hit", ()
    may_hasten = False

    bonus: Number = ranged("Added to the hit, so 1 doubles it.", 0, 1000, default=0.0)
    amount: Number = ranged("A fixed amount, added after `bonus`.", 0, 1e9, "hp", 0.0)
    critical: Flag = about("Whether it shows as a critical hit.", False)

    def why_not(self, setting: Setting) -> str | None:
        if isinstance(setting.event, BeforeHit):
            return None
        return 'change_hit needs a hit to change; use when = { event = "before_hit" }'

    def call(self, setting: Setting) -> Call:
        return Call(change_hit, _Bonus(times=1 + self.bonus, plus=self.amount, shows=self.critical))


class _Bonus(Terms):
    times: float
    plus: float
    shows: bool


@callee
def change_hit(
    bonus: _Bonus,
    act: Act,
    enemies: Records[Enemy],
    ledger: Records[Credit],
    armoury: Armoury,
    table: EnemyTable,
    bodies: Bodies,
) -> None:
    """Deal the extra damage.

    The ability is credited with the difference that it makes to the hit.
    """
    enemy, weapon, without = enemies[act.target], armoury.weapons[act.weapon], act.damage
    act.raw, act.is_critical = act.raw * bonus.times + bonus.plus, act.is_critical or bonus.shows
    act.damage = past_defences(act.raw, enemy, act.target, weapon, armoury, table, bodies)
    deal_damage(enemy, act.target, act.damage - without, act.credit, ledger, bodies)
