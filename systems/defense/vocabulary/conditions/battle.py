"""How the battle stands."""

from components.defense.battle import Energy, Waves
from components.defense.enemies import Enemy, Squad
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Flag, Whole
from config.engine.schema.table import about, ranged
from ecs.calls import Terms, callee
from ecs.records import Records
from systems.defense.abilities.words import Call, Condition


class InWave(Condition):
    """Enemies are on the field, or still to enter it."""

    word, judges = "in_wave", ()

    in_wave: Flag = about("If false, it holds between waves.")

    def call(self, role: str, setting: Setting) -> Call:
        return Call(is_in_wave, _Level(number=self.in_wave))


class Wave(Condition):
    """At least this many waves have been called."""

    word, judges = "wave", ()

    wave: Whole = ranged("The first wave in which it holds.", 1, 2000)
    then_every: Whole = ranged(
        "After that wave, it holds once in every this many waves.", 1, 2000, "", 1
    )

    def call(self, role: str, setting: Setting) -> Call:
        return Call(has_called, _Level(number=self.wave, every=self.then_every))


class EnergyAtLeast(Condition):
    """The player has at least this much energy."""

    word, judges = "energy", ()

    energy: Whole = ranged("The least energy with which it holds.", 1, 10**9, "energy")

    def call(self, role: str, setting: Setting) -> Call:
        return Call(has_energy, _Level(number=self.energy))


class _Level(Terms):
    number: int
    every: int = 1


@callee
def is_in_wave(level: _Level, enemies: Records[Enemy], squads: Records[Squad]) -> bool:
    return (len(enemies) + len(squads) > 0) == (level.number > 0)


@callee
def has_called(level: _Level, waves: Waves) -> bool:
    return waves.called >= level.number and (waves.called - level.number) % level.every == 0


@callee
def has_energy(level: _Level, energy: Energy) -> bool:
    return energy.amount >= level.number
