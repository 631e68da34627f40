"""What a tower is made of."""

from typing import Annotated

from components.defense.skills import Act, Book
from components.defense.towers import Armoury, Tower
from config.engine.abilities.grammar import Setting, Subject
from config.engine.schema.fields import Name, RefersTo, Whole
from config.engine.schema.table import about, ranged
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.pool import NO_ROW
from ecs.records import Records
from systems.defense.abilities.words import Call, Condition, number_in


class Tag(Condition):
    """The tower has a tag."""

    word, judges, is_steady = "tag", (Role.TOWER,), True

    tag: Annotated[Name, RefersTo("tag")] = about("A row of tag.toml.")
    stacks: Whole = ranged("The fewest stacks that it must have.", 1, 12, default=1)

    def verdict(self, tags: tuple[str, ...], abilities: set[str]) -> bool:
        return tags.count(self.tag) >= self.stacks

    def call(self, role: str, setting: Setting) -> Call:
        number = number_in(setting.tables.tag, self.tag)
        return Call(has_tag, _Sought(number=number, least=self.stacks))


class Holds(Condition):
    """The tower that holds this ability holds another too."""

    word, judges, is_steady = "holds", (Role.TOWER,), True

    holds: Annotated[Name, RefersTo("ability")] = about("A row of ability.toml.")

    def subject(self, setting: Setting) -> Subject | None:
        is_own = setting.holder == Role.TOWER and self.of in (None, Subject.SELF)
        return Subject.SELF if is_own else None

    def verdict(self, tags: tuple[str, ...], abilities: set[str]) -> bool:
        return self.holds in abilities

    def call(self, role: str, setting: Setting) -> Call:
        return Call(
            holds_ability, _Sought(number=number_in(setting.tables.ability, self.holds), least=0)
        )


class Level(Condition):
    """The tower has reached a level."""

    word, judges, is_steady = "level", (Role.TOWER,), True

    level: Whole = ranged("The least level, counted from 1.", 2, 5)

    def call(self, role: str, setting: Setting) -> Call:
        return Call(has_level, _Sought(number=0, least=self.level))


class _Sought(Terms):
    number: int
    least: int


@callee
def has_tag(
    sought: _Sought, act: Act, towers: Records[Tower], armoury: Armoury, book: Book
) -> bool:
    if act.subject == NO_ROW:
        return False
    stacks: int = book.tags[armoury.weapons[towers[act.subject].weapon].slot, sought.number]
    return stacks >= sought.least


@callee
def holds_ability(sought: _Sought, act: Act, armoury: Armoury, book: Book) -> bool:
    """Only lent abilities call this. For a tower's own, `tower_abilities` settles the condition."""
    repertoire, holds = book.first_tower + armoury.weapons[act.weapon].rank, False
    for skill in book.skills[book.first_skills[repertoire] : book.first_skills[repertoire + 1]]:
        holds |= skill.ability == sought.number and skill.turn >= 0
    return holds


@callee
def has_level(sought: _Sought, act: Act, towers: Records[Tower], armoury: Armoury) -> bool:
    if act.subject == NO_ROW:
        return False
    return armoury.weapons[towers[act.subject].weapon].level + 1 >= sought.least
