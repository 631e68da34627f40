"""Run by test_input.py: cases of real input in a real window."""

import gc
import os
import subprocess
from ctypes import CFUNCTYPE
from threading import Event
from unittest.mock import patch

import arcade
import pyglet
import pytest
from PIL import ImageFont
from pyglet.media.drivers.silent.adaptation import SilentDriver

from components.defense.battle import Waves
from components.dice.mini_games import Heist, SlapDown
from components.run.inventory import Satchel
from components.run.visits import Spoils
from components.sweep.board import Mark
from config.engine.player.settings import SETTINGS
from config.schemas import Config
from ecs.session import Session
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from render.dice.mini_games.heist import door_places
from render.dice.mini_games.slap_down import card_places
from render.engine.drawing import theme
from render.engine.lobby import Lobby, Player
from render.engine.sound import PAD, Song, Voice
from render.engine.sound.jukebox import Jukebox
from render.engine.sound.levels import RATE
from systems.defense.waves.calling import CallWave
from systems.games import new_run
from systems.run.inventory import on_bench
from systems.run.nodes import EnterNode
from tests.render.harness.cases import answer
from tests.render.harness.desk import (
    ID,
    OTHER,
    commands,
    hold,
    run_screen,
    show,
    to,
    wait,
    window,
    xdo,
)
from tests.render.harness.player import FIRST_CARD
from tests.render.songs import SONGS
from tests.systems.defense.arena import Arena, tables, wave
from tests.systems.dice.table import Table, only
from tests.systems.run.trip import TIERS, Trip
from tests.systems.sweep.den import Den

# Key codes, which stand for places on the keyboard whatever its layout.
ONE, SIX, SEVEN, MINUS, SPACE, ENTER, ESCAPE = 10, 15, 16, 20, 65, 36, "Escape"
US_Q, US_A, US_M, US_N, US_SEMICOLON = 24, 38, 58, 57, 47
SHIPPED = Config.load()


def view():
    return run_screen()._view


def cell(x, y):
    area = view()._controls.camera.area_of((x, y))
    return to(area.x, area.y)


def lucky_table(result):
    """With Lucky Dice over it."""
    table = Table(dice_game={"duo": {"meter_throws": 1}}, lucky_result=only(result))
    show(table.session)
    xdo("key", SPACE)
    wait(2.4)
    assert view()._animation.covers
    return table


def swinging_needle():
    table = lucky_table("rocket")
    wait(4)
    card = card_places(table.world.single(SlapDown))[0]
    xdo(*to(card.x, card.y), "click", 1)
    wait(0.6)
    return table


def mid_wave(bot=None):
    arena = Arena(waves=[wave(20)], battle={"base_health": 1000})
    arena.send(CallWave())
    show(arena.session, bot=bot)
    return arena.world


def moves(world):
    before = world.tick
    wait(0.2)
    return world.tick > before


def double_click_on_a_boards_last_cell():
    for gap, second in ((0.12, (3, 3)), (0.4, (3, 3)), (0.12, (6, 1))):
        den = Den(["*ooooooo", *["oooooooo"] * 2, "ooo.oooo", *["oooooooo"] * 4])
        show(den.session)
        old = den.cells
        xdo(*cell(3, 3), "click", 1)
        assert den.cells is not old
        wait(gap)
        xdo(*cell(*second), "click", 1)
        assert commands(den.session) == ["Dig"]
        assert not window.ui.notice, "nor was anything refused"
    wait(10)
    y, x = (each[0] for each in (den.cells.marks == Mark.CLOSED).nonzero())
    xdo(*cell(x, y), "click", 1)
    assert commands(den.session) == ["Dig", "Dig"]


def double_click_that_skips_lucky_dice():
    table, door = lucky_table("thief"), door_places(12)[5]
    xdo(*to(door.x, door.y), "click", 1)
    window.on_update(3)  # a stall, behind which the second click waits
    xdo("click", 1)
    assert (view().busy, commands(table.session)) == (False, ["Roll"])
    wait(0.6)
    xdo("click", 1)
    assert sum(each is not None for each in table.world.single(Heist).doors) == 1


def presses_as_a_flawless_battle_ends():
    for keys in ([ONE], [ONE, ONE + 1]):
        arena = Arena(nodes=2, enemy={"hp": 10}, battle={"parts": 2}, rules=TIERS)
        arena.tower(2)
        arena.send(CallWave())
        show(arena.session)
        for number in range(12):
            xdo("key", keys[number % len(keys)])
            wait(0.32)
        spoils = arena.world.single(Spoils)
        assert (len(spoils.choices), spoils.taken) == (3, None)
    wait(0.6)
    xdo("key", ONE)
    assert arena.world.single(Spoils).taken == 0


def quick_play_on_one_screen_loses_nothing():
    den = Den()
    show(den.session)
    xdo(*(word for x in range(4) for word in (*cell(x, 1), "click", 1)))
    xdo(*cell(0, 0), "mousedown", 3, "mouseup", 3, "click", 3)
    assert commands(den.session) == ["Dig"] * 4 + ["Flag", "Pull"]
    show(Arena().session)
    xdo("key", "f", "f", "f")
    assert run_screen().clock.speed == 16


def a_cell_acts_on_release_and_sliding_off_cancels():
    den = Den()
    show(den.session)
    for button in (1, 3):
        xdo(*cell(0, 1), "mousedown", button, *cell(1, 1), "mouseup", button)
    xdo(*cell(0, 1), "mousedown", 1, *cell(5, 1), *cell(0, 1))
    assert commands(den.session) == []
    xdo("mouseup", 1)
    assert commands(den.session) == ["Dig"]


def a_button_acts_on_release_and_sliding_off_cancels():
    arena = Arena()
    show(arena.session)
    xdo(*to(*FIRST_CARD), "mousedown", 1, *to(770, 680), "mouseup", 1)
    xdo(*to(*FIRST_CARD), "mousedown", 1)
    assert (view().controls.slot, commands(arena.session)) == (None, [])
    xdo("mouseup", 1)
    first, second = (view().board.area_of((x, 0)) for x in (3, 4))
    xdo(*to(first.x, first.y), "mousedown", 1, *to(second.x, second.y), "mouseup", 1)
    assert (view().controls.slot, commands(arena.session)) == (0, [])


def only_a_part_can_be_dragged():
    trip = Trip(tables(mode={"spares": ["plain"]}))
    show(trip.session)
    xdo("key", "w", *to(180, 520), "click", 1)
    xdo(*to(1020, 620), "mousedown", 1, *to(560, 350), "mouseup", 1)  # from no part
    assert not on_bench(trip.world, 1)
    xdo(*to(600, 520), "mousedown", 1, *to(560, 350), "mouseup", 1)
    assert list(on_bench(trip.world, 1)) == ["bearing"]


def the_needle_stops_on_the_press():
    table = swinging_needle()
    xdo("mousedown", 1)
    assert commands(table.session) == ["Roll", "Aim", "StopNeedle"]
    wait(1)
    xdo("mouseup", 1)
    assert commands(table.session) == ["Roll", "Aim", "StopNeedle"]


def the_middle_button_chords_and_ctrl_click_flags():
    den = Den(["*.....", "o.....", ".....*"])
    show(den.session)
    xdo(*cell(3, 1), "click", 2)
    xdo(*cell(0, 0), "keydown", "ctrl", "mousedown", 1, "keyup", "ctrl", "mouseup", 1)
    xdo(*cell(0, 1), "click", 2)
    assert commands(den.session) == ["Flag", "Chord"]


def fractions_of_a_scroll_add_up():
    show(Den(None, board_gen={"board_width": 64, "board_height": 64}).session)
    camera, sizes = view()._controls.camera, []
    for amounts in ([0.1] * 9, [0.1], [0.9, -0.9], [-0.1]):
        for amount in amounts:
            window.on_mouse_scroll(300, 300, 0, amount)
        sizes.append(camera.cell)
    xdo(*to(300, 300), "click", 4)
    assert [*sizes, camera.cell] == [26, 36, 36, 26, 36]


def items_keep_their_keys():
    session = new_run(SHIPPED, "expedition", 1)
    session.send(EnterNode())
    charge, other = "battery", "shockwave"
    session.world.single(Satchel).items[:] = other, charge, charge
    show(session)
    xdo("key", SIX, SIX)
    assert session.world.single(Satchel).items == [other, charge]
    xdo("key", SEVEN)
    assert session.world.single(Satchel).items == [other]

    den = Den()
    den.pack.aids.clear()
    den.pack.items = {"knife_t1": 1, "knife_adv": 1}
    show(den.session)
    xdo("key", ONE, ONE)
    assert list(den.pack.items) == ["knife_adv"]
    xdo("key", ONE + 1)
    assert not den.pack.items


def layouts():
    """With the keys that have A and M on them, or would on a US keyboard, and those that do not."""
    a_and_m = {"fr": (US_Q, US_SEMICOLON, US_A, US_M)}
    try:
        for name in ("us", "fr", "de", "ru"):
            a, m, not_a, not_m = a_and_m.get(name, (US_A, US_M, US_Q, US_SEMICOLON))
            subprocess.run(["setxkbmap", name], check=True)
            for shift in ([], ["keydown", "shift"]):
                arena = Arena()
                show(arena.session)
                xdo(*shift, "key", ONE, not_a, US_N, "keyup", "shift")
                assert (view().controls.slot, commands(arena.session)) == (0, ["CallWave"]), name
                xdo("key", a, ESCAPE, ESCAPE, not_m)
                assert arena.world.single(Waves).auto_start, name
                assert not window.showing.in_menu, name
                xdo("key", m)
                assert window.showing.in_menu, name
            show(Den(None, board_gen={"board_width": 64, "board_height": 64}).session)
            xdo(*to(300, 300), "key", MINUS)
            assert view()._controls.camera.cell == 18, name
    finally:
        subprocess.run(["setxkbmap", "us"], check=True)


def a_key_released_elsewhere_works_again():
    table = Table()
    show(table.session)
    xdo("keydown", SPACE, "windowfocus", "--sync", OTHER, "keyup", SPACE)
    xdo("windowfocus", "--sync", ID)
    wait(6)
    xdo("keydown", SPACE, "windowfocus", "--sync", OTHER)
    assert commands(table.session) == ["Roll", "Roll"]
    xdo("windowfocus", "--sync", ID)
    wait(6)
    hold(SPACE)
    assert commands(table.session) == ["Roll", "Roll"], "it has been down all along"


def a_battle_pauses_without_the_focus():
    world = mid_wave()
    assert moves(world)
    xdo(*to(*FIRST_CARD), "mousedown", 1, "windowfocus", "--sync", OTHER, "mouseup", 1)
    assert (moves(world), view().controls.slot) == (False, None)
    xdo("windowfocus", "--sync", ID)
    assert not moves(world)
    xdo("key", SPACE)
    assert moves(world)
    world = mid_wave(bot_named("casual"))
    xdo("windowfocus", "--sync", OTHER)
    assert moves(world)


def the_needle_pauses_without_the_focus():
    table = swinging_needle()
    xdo("windowfocus", "--sync", OTHER)
    assert not moves(table.world)
    xdo("windowfocus", "--sync", ID, "key", ENTER, SPACE)
    assert moves(table.world)
    assert commands(table.session) == ["Roll", "Aim"], "a pause is no way to hit the centre"


def a_hidden_window_rests():
    def work_in_a_second():
        """Frames drawn, and updates."""
        drawn, updates, clock = [], [], pyglet.clock.get_default()
        window.push_handlers(on_draw=lambda: drawn.append(1), on_update=updates.append)
        for _ in range(200):
            now[0] += 0.005
            clock.tick()
        window.pop_handlers()
        return len(drawn), len(updates)

    now, real_clock = [0.0], pyglet.clock.get_default()
    pyglet.clock.set_default(pyglet.clock.Clock(lambda: now[0]))
    try:
        world = mid_wave()
        xdo("windowunmap", "--sync", ID)
        before, (drawn, updates) = world.tick, work_in_a_second()
        assert (drawn, 9 <= updates <= 10, world.tick) == (0, True, before)
        world = mid_wave(bot_named("casual"))
        before, _ = world.tick, work_in_a_second()
        assert world.tick - before >= 27, "a bot keeps its thirty ticks a second"
        xdo("windowmap", "--sync", ID)
        window.showing = None
        drawn, updates = work_in_a_second()
        assert min(drawn, updates) > 30
    finally:
        pyglet.clock.set_default(real_clock)


def the_music_follows_the_screen():
    with patch.object(window, "jukebox") as jukebox:

        def asked():
            window.on_update(0.001)
            return jukebox.follow.call_args.args

        show(Den().session, in_menu=True)
        assert asked() == (SONGS["menu"], 0)
        window.showing.in_menu = False
        assert asked() == (SONGS["sweep"], pytest.approx((1 + 2 * 10 / 500) / 3))
        run_screen().toggle_pause()
        assert asked() == (SONGS["sweep"], 0)
        window.on_hide()
        assert asked() == (None, 0)
        window.on_show()


def the_music_reaches_the_device_and_lets_it_go():
    """pyglet's silent driver stands in for a device, and the test reads in its place."""

    def heard(seconds, song):
        for _ in range(20):  # more than the frames for which a new window has no music
            jukebox.follow(song, 0)
            jukebox._studio.submit(int).result()
        data = jukebox._player.source.get_audio_data(4 * RATE * seconds).data
        jukebox.follow(song, 0)
        return max(memoryview(data).cast("h")[-RATE:])

    jukebox, song = Jukebox(is_heard=True), Song(240, "C", (Voice(PAD, "1"),))
    jukebox._is_on = True
    with patch("pyglet.media.player.get_audio_driver", return_value=(driver := SilentDriver())):
        usual = heard(2, song)
        with patch.dict(vars(SETTINGS), music_volume=SETTINGS.music_volume // 2):
            assert heard(2, song) == pytest.approx(usual / 2, abs=2)
        assert (usual > 1000, heard(2, None), heard(2, None), jukebox._player) == (True, 0, 0, None)
        with patch.object(driver, "create_audio_player", side_effect=OSError("unplugged")):
            jukebox.follow(song, 0)
        assert not jukebox._is_on
    jukebox.stop()
    driver.delete()


def resizing_keeps_no_atlas_or_font():
    def alive():
        fonts = sum(isinstance(each, ImageFont.FreeTypeFont) for each in gc.get_objects())
        return window.ctx.stats.texture[0] - window.ctx.stats.texture[1], fonts

    def resize(width):
        xdo("windowsize", "--sync", ID, width, width * 9 // 16)
        window.draw(0)
        assert window.get_framebuffer_size()[0] == width

    show(Arena().session)
    resize(1000)
    resize(1001)
    gc.collect()
    gc.disable()  # the game collects seldom, so nothing may wait for that
    try:
        textures, _ = alive()
        for number in range(150 if os.environ.get("EVERY_CASE") else 12):
            resize(1279 - 4 * number)
        resize(theme.WIDTH)
        assert alive()[0] == textures
        assert alive()[1] <= 32, "the size of the cache of fonts"
    finally:
        gc.enable()


def an_error_in_a_handler_ends_play_and_saves_nothing():
    """ctypes prints an error that is raised in a callback, and goes on. So does this loop."""

    def loop():
        for event in (("on_update", 0.1),) * 30 + tuple(inputs) + (("on_update", 0.1),):
            CFUNCTYPE(None)(lambda event=event: window.dispatch_event(*event))()
            window.compose()

    def fail(session, command):
        calls.append("send")
        raise ZeroDivisionError

    calls = []
    click = [(name, 770, 40, 1, 0) for name in ("on_mouse_press", "on_mouse_release")]
    for inputs in ([("on_key_press", arcade.key.N, 0)] * 2, click * 2):  # noqa: B007
        calls.clear()
        arena = Arena()
        with (
            patch.object(arcade, "run", loop),
            patch.object(Session, "send", fail),
            patch.object(Lobby, "close", lambda lobby: calls.append("close")),
            patch.object(Lobby, "update", lambda lobby, _: calls.append(lobby.stop_loading())),
            pytest.raises(ZeroDivisionError),
        ):
            window.show(
                Driver(arena.session, None), Player(list, has_chosen=True), Event(), 1, False
            )
        window._failure = None
        assert calls[30:] == ["send"]


def closing_ends_play_and_saves():
    closed = []
    window.dispatch_event("on_close")
    with patch.object(Lobby, "close", lambda lobby: closed.append(True)):
        window.show(Driver(Arena().session, None), Player(list, has_chosen=True), Event(), 1, False)
    window._is_closing, window._is_done = False, bool
    assert closed == [True]


def scaled():
    """Prints the window's size, having clicked just inside the far corner of a cell."""
    den = Den()
    show(den.session)
    area = view()._controls.camera.area_of((10, 1))
    xdo(*to(area.right - 2, area.bottom - 2), "click", 3)
    assert den.cells.marks[1, 10] != Mark.CLOSED
    assert window.viewport == (0, 0, *window.get_framebuffer_size())
    print(*window.get_framebuffer_size())


if __name__ == "__main__":
    answer(
        globals(), lambda: xdo("mouseup", 1, "keyup", SPACE, "windowfocus", "--sync", ID, *to(5, 5))
    )
