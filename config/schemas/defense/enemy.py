"""A kind of enemy, with its phases and its offspring."""

from collections.abc import Iterator
from itertools import pairwise
from types import MappingProxyType
from typing import TYPE_CHECKING, Annotated, NamedTuple

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import Label, Name, Number, Prose, RefersTo, Whole
from config.engine.schema.progress import Place
from config.engine.schema.table import Row, Section, about, listed, ranged, rule
from config.schemas.defense.answer import Answer
from config.schemas.run.abilities import BattleAbility, OfEnemies, ability_list, with_brought
from config.schemas.run.pictures import Picture, pictured

if TYPE_CHECKING:
    from config.schemas import Config

EnemyName = Annotated[Name, RefersTo("defense_enemy")]

MOST_GENERATIONS = 4


class Resistance(Section):
    """The share of each element's damage that is ignored. Below 0 is a weakness."""

    physical: Number = ranged("The share of physical damage that is ignored.", -4, 1, default=0.0)
    fire: Number = ranged("The share of fire damage that is ignored.", -4, 1, default=0.0)
    ice: Number = ranged("The share of ice damage that is ignored.", -4, 1, default=0.0)
    poison: Number = ranged("The share of poison damage that is ignored.", -4, 1, default=0.0)


class Brood(NamedTuple):
    """Enemies that one ability summons."""

    enemy: str
    number: int
    ability: BattleAbility


class Phase(Section):
    retired = MappingProxyType({"summons": "set ability.ENEMY_phase_N.do.0.count, or .enemy"})

    hp_share: Number = ranged("The phase begins when health falls to this share.", 0.01, 0.99)
    speed_multiplier: Number = ranged("Multiplies the enemy's own speed.", 0.1, 4, default=1.0)
    shield_hits: Whole = ranged(
        "Hits added to its shield as the phase begins.", 0, 10_000, "hits", default=0
    )
    abilities: OfEnemies = ability_list("Abilities that it has until its next phase.")


class StandIn(Section):
    theme: Annotated[Name, RefersTo("theme")] = about("The land in which it stands in.")
    enemy: EnemyName = about("The enemy whose squads it takes over.")


class InWaves(Section):
    """The terms on which an enemy is drawn for the waves that have a budget."""

    role: Name = about("It can fill the ranks of a formation that have this role.")
    cost: Whole = ranged("How much of a wave's budget each one takes.", 1, 1_000_000)
    first_level: Whole = ranged("The first level in which it can be drawn.", 1, 100, default=1)
    first_depth: Whole = ranged(
        "The first depth of that level at which it can be drawn.", 0, 999, default=0
    )
    weight: Whole = ranged(
        "Its weight in the draw among enemies of its role; 0 takes it out.", 0, 1000, "", 10
    )


class Boss(Section):
    """What makes an enemy one of the bosses from which a level draws its own."""

    rule: Prose = about("What it does, in a sentence. Its numbers are worded from its abilities.")
    hint: Prose | None = about("Advice for the player.", None)
    answered_by: Answer = about("The towers that do well against it.", Answer())
    escort: Annotated[Name | None, RefersTo("defense_formation")] = about(
        "The formation of its wave. If left out, one is drawn as for any wave.", None
    )


class EnemyRow(Row):
    """Defense's kinds of enemy."""

    key_fields = ("enemy_id",)
    retired = MappingProxyType(
        {
            "splits": "set ability.{enemy_id}_splits.do.0.count, or .enemy",
            "heals": "set ability.{enemy_id}_heals.do.0.share, or .to.within_cells",
            "flies": 'put "flies" in its abilities',
            "steadfast": 'put "steadfast" in its abilities',
            "lava_speed_multiplier": "set ability.{enemy_id}_on_lava.do.0.percent",
        }
    )

    enemy_id: Name = about("Its id, by which other tables name it.")
    display_name: Label = about("The name that players see.")
    sides: Whole = ranged("The sides of its polygon; 2 or fewer is a circle.", 0, 12)
    hue: Whole = ranged("The hue of its colour.", 0, 360, "degrees")
    picture: Picture = pictured()
    radius_cells: Number = ranged(
        "Its radius, both as it is drawn and as shots hit it.", 0.05, 1, "cells"
    )
    hp: Number = ranged("Its health, before a wave scales it.", 0.1, 1e9, "hp")
    speed: Number = ranged("How fast it walks.", 0.1, 30, "cells a second")
    bounty: Whole = ranged("The energy paid for killing it.", 0, 1_000_000, "energy")
    base_damage: Whole | None = ranged(
        "What the base loses if it arrives. A boss needs none, since it destroys the base.",
        0,
        1_000_000,
        "health",
        default=None,
    )
    drop_chance: Number = ranged("The chance that killing it gives a part.", 0, 1, default=0.0)
    armour: Number = ranged("The damage that is taken off every hit.", 0, 1e9, "hp", default=0.0)
    shield_hits: Whole = ranged(
        "How many hits its shield stops completely.", 0, 10_000, "hits", default=0
    )
    resist: Resistance = about(
        "Its resistance to each element. Below 0 is a weakness.", Resistance()
    )
    abilities: OfEnemies = ability_list("What it does, such as healing or splitting.")
    phases: tuple[Phase, ...] = listed("How it changes as its health falls.", 0, 8)
    stands_in: StandIn | None = about("Makes it come in place of another kind, in one land.", None)
    theme: Annotated[Name | None, RefersTo("theme")] = about(
        "It is drawn only in this land, and in a run with no land whose boss is of this one.", None
    )
    in_waves: InWaves | None = about("Lets it be drawn for a wave that has a budget.", None)
    boss: Boss | None = about("Lets it be drawn as a level's boss.", None)

    def broods(self, config: "Config") -> list[Brood]:
        """All the enemies that it may summon, in any phase."""
        names = (*self.abilities, *(name for phase in self.phases for name in phase.abilities))
        return [Brood(*each, row) for row in with_brought(config, names) for each in row.broods]

    def offspring(self, config: "Config") -> list[Brood]:
        """The broods that are sure to come, and only once. A battle itself limits the others."""
        return [each for each in self.broods(config) if each.ability.is_foreseeable]

    def family_size(self, config: "Config", generations: int = MOST_GENERATIONS) -> int:
        """Count it and all its offspring. Raises LookupError if they have too many generations."""
        if not generations:
            raise LookupError(f"{self.enemy_id} is one generation too many")
        return 1 + sum(
            each.number * config.defense_enemy[each.enemy].family_size(config, generations - 1)
            for each in self.offspring(config)
        )

    @rule
    def _has_its_toll(self, config: "Config") -> Iterator[Problem]:
        """An enemy that is no `boss` has a `base_damage`."""
        if self.base_damage is None and not self.boss:
            message = "base_damage is missing; say how much health the base loses if it arrives"
            yield Problem(Category.MISSING_FIELD, (), message)

    @rule
    def _boss_has_phases(self, config: "Config") -> Iterator[Problem]:
        """A `boss` has phases, since that is how abilities tell one."""
        if self.boss and not self.phases:
            message = "a boss needs a phase; add one, such as phases = [{ hp_share = 0.5 }]"
            yield Problem(Category.CROSS_FIELD, ("boss",), message)

    @rule
    def _phases_fall(self, config: "Config") -> Iterator[Problem]:
        """Each phase's `hp_share` is below the one before."""
        for index, (earlier, later) in enumerate(pairwise(self.phases), start=1):
            if later.hp_share >= earlier.hp_share:
                message = f"hp_share must be below the last phase's, {earlier.hp_share}; lower it"
                yield Problem(Category.CROSS_FIELD, ("phases", index, "hp_share"), message)

    @rule
    def _offspring_end(self, config: "Config") -> Iterator[Problem]:
        """Summons that have no condition end within four generations."""
        lines = [[self.enemy_id]]
        for _ in range(MOST_GENERATIONS):
            longer = {
                each.enemy: [*line, each.enemy]
                for line in lines
                for each in config.defense_enemy[line[-1]].broods(config)
                if each.ability.is_unconditional
            }
            lines = list(longer.values())
        for line in lines:
            loop = line[: (*line, self.enemy_id).index(self.enemy_id, 1) + 1]
            # A loop is reported once, by its first name; those who lead into it stay quiet.
            if loop[-1] == self.enemy_id == min(loop):
                message = f"its offspring never end: {' > '.join(loop)}"
            elif len(set(line)) == len(line):
                message = f"{' > '.join(line)} is over the limit of {MOST_GENERATIONS} generations"
            else:
                continue
            advice = "end the line in a plain enemy, or give the summons a chance"
            where = ("abilities" if self.abilities else "phases",)
            yield Problem(Category.CROSS_FIELD, where, f"{message}; {advice}")
            return


def recruits_at(config: "Config", place: Place, land: str | None) -> dict[str, InWaves]:
    """The enemies that can be drawn for a battle's waves, each with its terms."""
    return {
        name: terms
        for name, row in config.defense_enemy.items()
        if (terms := row.in_waves) and terms.weight and row.theme in (None, land)
        if (terms.first_level, terms.first_depth) <= place
    }


def bosses_of(config: "Config", land: str | None) -> list[EnemyRow]:
    """The bosses of a land, and those of no land. With no land or no such boss, all bosses."""
    bosses = [row for row in config.defense_enemy.values() if row.boss]
    return [row for row in bosses if land and row.theme in (None, land)] or bosses
