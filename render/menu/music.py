"""The menu's song: bells over a harp, slow and in D major."""

from render.engine.sound import BASS, BELL, FLUTE, HARP, PAD, Song, Voice

MENU = Song(
    tempo=76,
    chords="""
        Dmaj7 | Bm7 | Gmaj7 | Asus4 A | Dmaj7 | F#m7 | Gmaj7 | A |
        Bm | G | D | A | Em7 | F#m7 | G | Asus4 A
    """,
    voices=(
        Voice(
            BELL,
            """
            F#5 - - A5 E5 - D5 - | F#5 - - - - - B4 D5 | B5 - - A5 F#5 - D5 - | E5 - - . |
            F#5 - - A5 E5 - D5 - | C#5 - - E5 A5 - - - | B5 A5 G5 F#5 | E5 - - . |
            D5 - F#5 - B5 - - C#6 | D6 - B5 G5 | A5 - - F#5 D5 - F#5 - | E5 - - . |
            G5 - - F#5 E5 - B4 - | A5 - - F#5 E5 - C#5 - | D5 E5 G5 B5 | A5 - - .
            """,
        ),
        Voice(
            FLUTE,
            """
            . | . | . | . | . | . | . | . |
            F#4 B4 | B4 D5 | A4 F#4 | A4 - B4 C#5 | B4 G4 | A4 - C#5 A4 | B4 D5 | D5 C#5
            """,
            level=0.55,
        ),
        Voice(HARP, "1 5 8 10 12 10 8 5", low="D3", level=0.6),
        Voice(PAD, "* *", low="F#3", level=0.6),
        Voice(BASS, "1 - - 5", low="E2", level=0.5),
    ),
)
