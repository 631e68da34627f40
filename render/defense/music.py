"""The songs of battle, one for each land, and how dangerous a battle looks."""

import numpy as np

from components.defense.battle import Base, Waves
from components.defense.enemies import Enemy, EnemyTable
from components.defense.terrain import NO_WAY, FlowField
from config.schemas.run.theme import ThemeRow
from ecs.world import World
from render.engine.sound import (
    BASS,
    BELL,
    CALM,
    FIGHT,
    FLUTE,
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

_CROWD = 12
"""So many enemies make a fight, however far off they are."""

_MARCH_TUNE = """
    A4 - - E5 E5 - D5 E5 | C5 A4 - . | A4 - - F5 F5 - E5 F5 | D5 B4 - . |
    A4 - - E5 E5 - A5 - | G5 - - E5 C5 - E5 - | F5 - E5 D5 A4 - D5 - | B4 - - . |
    C5 - F5 - A5 - - G5 | G5 D5 B4 D5 | B4 - E5 - G5 - - F5 | E5 C5 A4 C5 |
    D5 - F5 - A5 - - F5 | B5 - - A5 G5 - D5 - | E5 G5 C6 - | B5 - G#5 E5 |
    A5 | . | E5 - C5 - | . | . | . | . | . . B4 G#4
"""
MARCH = Song(  # for a battle that lies in no land
    tempo=112,
    chords="""
        Am | Am | F | G | Am | C | Dm | E |
        F | G | Em | Am | Dm | G | C | E |
        Am | F | Am | F | Dm | F | Esus4 | E
    """,
    voices=(
        Voice(BELL, _MARCH_TUNE, level=0.85),
        Voice(PAD, "*", level=0.7),
        Voice(BASS, "1 - - 1 . . 5 .", low="E2", level=0.55),
        Voice(HARP, "1 5 8 5 10 5 8 5", TENSE, low="E3", level=0.75),
        Voice(SHAKER, "x . x x x . x . x . x x x . x x", TENSE),
        Voice(HORN, _MARCH_TUNE, FIGHT, octaves=-1),
        Voice(KICK, "x . . x x . . .", FIGHT, low="A1", level=0.7),
        Voice(SNARE, ". x . x | . x . x | . x . x | . . . . x . . . . . x . x . x x", FIGHT),
        Voice(MARIMBA, "8 5 3 5 8 5 3 5 10 8 5 8 10 8 5 3", PERIL, low="E4", level=0.5),
        Voice(REED, ". * . * . * * .", PERIL, low="A3", level=0.5),
        Voice(TOM, ". . 1 . . 1 . . | . . 1 . . 8 5 5", PERIL, low="E2", level=0.8),
    ),
)

_PLAINS_TUNE = """
    D5 - G5 G5 A5 B5 | C6 - G5 E5 - G5 | D5 - G5 B5 A5 G5 | A5 - - - - . |
    B5 - G5 E5 F#5 G5 | E5 - C5 E5 - G5 | F#5 - A5 D5 E5 F#5 | G5 - - - - . |
    E5 - G5 C6 - B5 | A5 - F#5 D5 - . | D5 - F#5 B5 - A5 | G5 - E5 B4 - . |
    C5 - E5 A5 - G5 | F5 - A5 C6 - A5 | G5 - E5 C5 D5 E5 | D5 - - - - . |
    . | . | . . . B4 D5 G5 | F#5 - - - - . | . | . | . . . A4 C5 E5 | D5 - - - - .
"""
PLAINS = Song(  # a jig for the flute, in G major
    tempo=68,
    beats=2,
    chords="""
        G | C | G | D | Em | C | D | G |
        C | D | Bm | Em | Am | F | C | D |
        Em | C | G | D | Em | C | Am | D
    """,
    voices=(
        Voice(FLUTE, _PLAINS_TUNE),
        Voice(HARP, "1 5 8 10 8 5", low="E3", level=0.6),
        Voice(PAD, "*", level=0.45),
        Voice(BASS, "1 - . 5 - .", TENSE, low="E2", level=0.65),
        Voice(SHAKER, "x . x x x x", TENSE),
        Voice(REED, _PLAINS_TUNE, FIGHT, level=0.9, octaves=-1),
        Voice(TOM, "1 . 1 5 . 1 | 1 . 1 5 5 5", FIGHT, low="F2", level=0.75),
        Voice(KICK, "x x", FIGHT, low="G1", level=0.55),
        Voice(HORN, "5 - - 8 - 5 | 3 - - 5 - -", PERIL, low="D3", level=0.85),
        Voice(MARIMBA, "8 5 8 10 8 5 8 5 8 12 10 8", PERIL, low="C4", level=0.5),
        Voice(SNARE, ". . . x . x | . . . . . . x . x x x x", PERIL, level=0.9),
    ),
)

_VOLCANO_TUNE = """
    D4 - A4 - A4 Bb4 A4 | G4 - Bb4 - G4 - - | F4 - A4 - F4 Eb4 D4 | Eb4 - C4 - - - . |
    D4 - A4 - D5 C5 A4 | Bb4 - Eb5 - Bb4 A4 G4 | G4 - Eb4 - C4 D4 Eb4 | D4 - - - - - . |
    G4 - Bb4 - D5 - - | D5 Eb5 D5 C5 Bb4 - - | Bb4 - Eb5 - G5 - - | F#5 - - Eb5 D5 - - |
    G5 - D5 - Bb4 C5 D5 | F5 - D5 - Bb4 - - | Eb5 - Bb4 - G4 A4 Bb4 | A4 - F#4 - - - . |
    . | . | . | . . . . G4 F4 Eb4 | D4 | . | . | . . . . G4 F4 Eb4
"""
VOLCANO = Song(  # a low horn in seven, counted 2 + 2 + 3, in D Phrygian
    tempo=228,
    beats=7,
    chords="""
        Dm | Eb | Dm | Cm | Dm | Eb | Cm | D |
        Gm | Gm | Eb | D | Gm | Bb | Eb | D |
        Dm | Dm | Eb | Eb | Dm | Dm | Cm | Eb
    """,
    voices=(
        Voice(HORN, _VOLCANO_TUNE),
        Voice(PAD, "*", low="D3", level=0.65),
        Voice(BASS, "1 - - - 1 - -", low="C2", level=0.6),
        Voice(MARIMBA, "1 8 5 8 1 5 8", TENSE, low="C3", level=0.65),
        Voice(TOM, "1 . 1 . 5 . .", TENSE, low="C2", level=0.6),
        Voice(REED, _VOLCANO_TUNE, FIGHT, level=0.65, octaves=1),
        Voice(KICK, "x . x . x . .", FIGHT, low="A1", level=0.55),
        Voice(SHAKER, "x . x x x . x x x . x x x x", FIGHT, level=1.1),
        Voice(HARP, "8 5 8 10 8 5 8 10 12 10 8 5 3 5", PERIL, low="C4", level=0.7),
        Voice(SNARE, ". x . x . x x | . . x . . . x . . . x x x x", PERIL, level=0.9),
        Voice(HORN, "1 . 1 . 5 - .", PERIL, low="A2", level=0.8),
    ),
)

_MOUNTAIN_TUNE = """
    E5 B5 - | C#6 - - B5 A5 - | B5 E5 - | F#5 - . |
    E5 B5 - | D6 - - B5 G5 - | A5 E5 B4 | F#5 - . |
    G5 D6 - | F#6 - - E6 D6 - | E6 C#6 A5 | B5 - . |
    G5 B5 E6 | D6 - - A5 F#5 - | E5 - F#5 | D#5 - . |
    . | . E5 B5 | . | . E5 C#6 | . | . G5 E6 | . | F#5
"""
MOUNTAIN = Song(  # bells that call in wide leaps, in three and in E Dorian
    tempo=88,
    beats=3,
    chords="""
        Em | A | Em | D | Cmaj7 | G | Asus2 | Bm |
        G | D | A | Em | Cmaj7 | D | Bsus4 | B |
        Em | Cmaj7 | Em | A | Em | Cmaj7 | Dsus2 | Bm
    """,
    voices=(
        Voice(BELL, _MOUNTAIN_TUNE, level=0.85),
        Voice(PAD, "*", low="B3", level=0.65),
        Voice(BASS, "1", low="E2", level=0.55),
        Voice(HARP, "1 5 8 12 8 5", TENSE, low="E3", level=0.7),
        Voice(SHAKER, ". . x x . . x x . . x x", TENSE, level=0.8),
        Voice(HORN, _MOUNTAIN_TUNE, FIGHT, level=0.9, octaves=-1),
        Voice(TOM, "1 . . 1 5 . | 1 . 1 . 5 5", FIGHT, low="E2", level=0.8),
        Voice(KICK, "x . . x . .", FIGHT, low="A1", level=0.55),
        Voice(FLUTE, "1 3 5 8 5 3 5 8 10 8 5 3", PERIL, low="G4", level=0.65),
        Voice(SNARE, ". . . . x . . x x . x . | . . . . x . . x x x x x", PERIL, level=0.9),
        Voice(BASS, ". 8 1 . 8 5", PERIL, low="E2", level=0.6),
    ),
)


def song_of(land: ThemeRow | None) -> Song:
    """A land is known by its rules and not by its name, so that a mod's land has music too."""
    if not land:
        return MARCH
    return VOLCANO if land.heat else MOUNTAIN if land.slopes else PLAINS


def danger_of(world: World) -> float:
    """Calm before the first wave, and then at least tense.

    While enemies are about, it rises to peril as the foremost nears the base, or as the base loses
    health. A crowd makes it at least a fight, and a boss makes it all peril.
    """
    enemies, base = world.pool(Enemy), world.single(Base)
    if not (world.in_node and world.single(Waves).called):
        return CALM.danger
    if not len(enemies):
        return TENSE.danger
    if world.single(EnemyTable).kinds["phase_count"][enemies["kind"]].any():
        return PERIL.danger
    harm = 1 - base.health / base.full_health
    of_crowd = TENSE.towards(FIGHT, len(enemies) / _CROWD)
    return max(of_crowd, TENSE.towards(PERIL, max(_progress(world), harm)))


def _progress(world: World) -> float:
    """The share of the longest way from a gate that the foremost enemy has behind it."""
    field = world.single(FlowField)
    whole, steps = max(field.distances[field.gates].max(), 1), field.distances
    left = steps[world.pool(Enemy)["cell"]]
    return float(1 - np.min(left, where=left != NO_WAY, initial=whole) / whole)
