"""Sweep's song, which walks on tiptoe in C minor, and how dangerous a fight looks."""

from components.sweep.fight import Fight
from config.schemas import Config
from config.schemas.sweep.enemy import Rank
from ecs.world import World
from render.engine.sound import (
    BASS,
    BELL,
    FIGHT,
    FLUTE,
    HARP,
    HORN,
    KICK,
    MARIMBA,
    PAD,
    PERIL,
    SHAKER,
    SNARE,
    TENSE,
    TOM,
    Song,
    Voice,
)
from render.sweep.standing import Standing
from systems.holdings import hero_full_health

_TUNE = """
    C5 . Eb5 . G5 . F#5 G5 | . Eb5 C5 . | C5 . Eb5 . Ab5 . G5 Ab5 | . D5 B4 . |
    C5 . Eb5 . G5 . C6 . | Bb5 . G5 . Eb5 . F5 G5 | Ab5 . F5 . C5 . Eb5 . | D5 . |
    Eb5 - - C5 Ab5 - - - | F5 - - D5 Bb5 - - - | G5 . Bb5 . G5 F5 Eb5 . | G5 . |
    Ab5 - - F5 C6 - - - | Ab5 . F5 . Db5 . F5 . | G5 . D5 . C5 . D5 . | B4 . |
    . | . . . . . . F#5 G5 | . | . . . . . . B4 C5 | . | . | . Ab5 F5 Db5 | D5 . B4 .
"""
DELVE = Song(
    tempo=96,
    chords="""
        Cm | Cm | Ab | G | Cm | Eb | Fm | G |
        Ab | Bb | Eb | Cm | Fm | Db | Gsus4 | G |
        Cm | Abmaj7 | Cm | Abmaj7 | Fm | Fm | Db | G
    """,
    voices=(
        Voice(MARIMBA, _TUNE),
        Voice(PAD, "*", level=0.55),
        Voice(BASS, "1 . . . 5 . . . | 1 . . . 5 . 3 .", low="F2", level=0.55),
        Voice(HARP, ". 5 . 8 . 10 . 8", TENSE, low="F3", level=0.6),
        Voice(SHAKER, "x . . . x . . x x . . . x . . .", TENSE, level=0.8),
        Voice(FLUTE, _TUNE, FIGHT, level=0.8, octaves=-1),
        Voice(KICK, "x . x . . . . . x . x . . . . .", FIGHT, low="G1", level=0.6),
        Voice(BELL, ". 12 . . | . . . 10", FIGHT, low="C4", level=0.4),
        Voice(HORN, "1 - - 3 5 - - - | 8 - - 5 3 - - -", PERIL, low="F3", level=0.7),
        Voice(TOM, ". . . . 1 . . 1 . . . . 5 . 5 1", PERIL, low="F2", level=0.7),
        Voice(SNARE, ". . . . x . . . . . . . x . x x", PERIL, level=0.7),
    ),
)


def danger_of(world: World, config: Config, shown: Standing) -> float:
    """The danger rises with the share of health that the hero would lack after this round.

    At full health it is that of the tense layer, or against a boss that of the fight layer.
    """
    hp_left = shown.hero.hp - (0 if shown.settled else shown.forecast.taken)
    least = FIGHT if world.single(Fight).rank is Rank.BOSS else TENSE
    return least.towards(PERIL, 1 - hp_left / hero_full_health(world, config))
