"""The harbour's song, a swing tune in F major, and how much is at stake at the table."""

from components.dice.mini_games import Entry
from components.dice.table import Meter, Rival
from config.schemas import Config
from ecs.world import World
from render.engine.sound import (
    BASS,
    BELL,
    CALM,
    FIGHT,
    HARP,
    HORN,
    KICK,
    MARIMBA,
    PAD,
    PERIL,
    REED,
    SHAKER,
    SNARE,
    TENSE,
    TOM,
    Song,
    Voice,
)
from systems.dice.rival import is_threatened, rival_row
from systems.dice.standing import standing_of

_TUNE = """
    A4 - C5 D5 - C5 F5 - - . . D5 | F#5 - - D5 - C5 A4 - - . . . |
    Bb4 - D5 F5 - D5 G5 - - . . F5 | E5 - - C5 - Bb4 G4 - - . . . |
    A4 - C5 D5 - C5 F5 - - A5 - - | G5 - - E5 - C#5 A4 - - C#5 - - |
    D5 - F5 D5 - Bb4 C5 - - E5 - - | F5 . |
    D5 - F5 Bb5 - - F5 - - D5 - - | D5 - F5 Ab5 - - F5 - - D5 - - |
    C5 - F5 A5 - - F5 - G5 A5 - - | F#5 . |
    B4 - D5 G5 - - F5 - - D5 - - | B4 - D5 F5 - - G5 - - . . . |
    Bb5 - A5 G5 - F5 D5 - - F5 - - | E5 G5 C5 . |
    . | . . . . . . A4 - C5 D5 - - | . | . . . . . . Bb4 - D5 E5 - - |
    . | . . . . . . C5 - E5 F#5 - - | G5 . | . . . . . . C5 - Bb4 G4 - -
"""
HARBOUR = Song(
    tempo=120,
    chords="""
        F6 | D7 | Gm7 | C7 | F6 | A7 | Bb C7 | F6 |
        Bb | Bdim | F | D7 | G7 | G7 | Gm7 | C7 |
        F6 | Dm7 | Gm7 | C7 | Am7 | D7 | Gm7 | C7
    """,
    voices=(
        Voice(MARIMBA, _TUNE),
        Voice(HARP, ". * . *", low="A3", level=0.35),
        Voice(PAD, "* *", level=0.25),
        Voice(BASS, "1 - . 3 - . 5 - . 3 - . | 1 - . 5 - . 8 - . 5 - .", low="E2", level=0.55),
        Voice(REED, _TUNE, TENSE, level=0.65),
        Voice(SHAKER, "x . . x . x x . . x . x", TENSE),
        Voice(KICK, "x . x .", FIGHT, low="F1", level=0.6),
        Voice(SNARE, ". x . x | . . . x . . . . x x . x", FIGHT, level=0.7),
        Voice(HORN, "* - . . . * . . . . . . | . . * . . . * - . . . .", FIGHT, level=0.4),
        Voice(BELL, "1 3 5 8 5 3 1 3 5 8 5 3", PERIL, low="A4", level=0.3),
        Voice(TOM, "1 . . 1 . 1 5 . . 1 . 5", PERIL, low="F2", level=0.7),
        Voice(HORN, "1 - - - - 1 5 - - - - .", PERIL, low="A2", level=0.7),
    ),
)


def danger_of(world: World, config: Config, meter: Meter, is_rolling: bool) -> float:
    """The danger rises as the meter fills, in a mini-game, and most as an unguarded raid nears.

    A mini-game counts only once the dice have landed, or the music would give the roll away.
    """
    if not world.in_node:
        return CALM.danger
    if is_threatened(world, config):
        rolls_left = world.single(Rival).raid_in or 0
        return PERIL.towards(FIGHT, rolls_left / max(rival_row(world, config).warning_rolls, 1))
    if world.has(Entry) and not is_rolling:
        return FIGHT.danger
    length = standing_of(world, config).meter_throws
    return TENSE.towards(FIGHT, meter.throws / length if length else 0)
