"""Which song each game plays, and how much danger it finds in what is on screen."""

import pytest

from components.defense.battle import Base, Waves
from components.run.hero import Vitals
from render.defense import music as defense
from render.dice import music as dice
from render.engine.sound.notation import pitch_of, words_in
from render.sweep import music as sweep
from render.sweep.standing import standing_of
from systems.dice.rival import HireGuards
from tests.render.songs import SONGS
from tests.systems.defense.arena import Arena
from tests.systems.dice.rivalry import threatened
from tests.systems.dice.table import CLOVERS, SHIPPED, Table, only
from tests.systems.sweep.den import Den


def thirds(danger):
    return pytest.approx(3 * danger)


def test_each_land_has_a_song_of_its_own():
    songs = {name: defense.song_of(land) for name, land in SHIPPED.theme.items()}
    assert songs == {name: SONGS[name] for name in ("plains", "volcano", "mountain")}
    assert defense.song_of(None) is SONGS["defense"]


@pytest.mark.parametrize("name", SONGS)
def test_a_song_has_a_tune_and_every_note_is_one_that_a_speaker_can_play(name):
    song = SONGS[name]
    assert len({pitch_of(word.text) for word in words_in(song.voices[0].bars)}) >= 8
    pitches = {note.pitch for voice in song.voices for note in song.notes_of(voice)}
    assert pitch_of("E1") <= min(pitches) < max(pitches) <= pitch_of("C7")


def test_a_battle_swells_as_enemies_come_and_near_the_base():
    arena = Arena()  # the road is 19 steps long, and the base has 10 health
    assert thirds(defense.danger_of(arena.world)) == 0
    arena.world.single(Waves).called = 1
    assert thirds(defense.danger_of(arena.world)) == 1
    arena.enemy(3)
    assert thirds(defense.danger_of(arena.world)) == 1 + 2 * 3 / 19
    for _ in range(20):
        arena.enemy(2)
    assert thirds(defense.danger_of(arena.world)) == 2
    arena.world.single(Base).health = 3
    assert thirds(defense.danger_of(arena.world)) == 1 + 2 * 7 / 10
    arena.enemy(17)
    assert thirds(defense.danger_of(arena.world)) == 1 + 2 * 17 / 19


def test_a_boss_is_peril_wherever_it_stands():
    arena = Arena(enemy={"phases": [{"hp_share": 0.5}]})
    arena.world.single(Waves).called = 1
    arena.enemy(1)
    assert defense.danger_of(arena.world) == 1


@pytest.mark.parametrize(("node", "danger"), [("delve", 1 + 2 / 2), ("delve_boss", 2 + 1 / 2)])
def test_a_fight_swells_with_the_health_that_the_round_would_leave_lacking(node, danger):
    den = Den(nodes=[node])
    den.world.single(Vitals).hp = 260  # of 500, and the enemy is about to strike for 10
    shown = standing_of(den.world, den.config)
    assert thirds(sweep.danger_of(den.world, den.config, shown)) == danger


def at_table(table, is_rolling=False):
    return thirds(dice.danger_of(table.world, table.config, table.meter, is_rolling))


def test_a_raid_nears_until_guards_are_hired():
    table, _ = threatened()  # with two rolls of warning
    assert at_table(table) == 2
    table.roll(2, 3)
    assert at_table(table) == 2.5
    assert at_table(table.play(HireGuards())) == 1


def test_the_music_does_not_give_away_a_roll_that_is_still_tumbling():
    table = Table(lucky_result=only("rocket"))
    table.roll(*CLOVERS)
    assert (at_table(table, is_rolling=True), at_table(table)) == (1, 2)
