"""Run by a test: the Dice screen off screen, where a test can set the time and read the state."""

import random
from collections import Counter
from unittest.mock import patch

from components.dice.mini_games import Entry, Hidden, SlapDown
from components.dice.table import CharmOffer, Rival, Sitting
from config.engine.player.settings import SETTINGS
from config.schemas import Config
from ecs.running.journal import Sent
from ecs.world import ROOT
from headless.engine.driver import Driver
from render.dice import animation, layout, lucky_show, tumble
from render.dice.offer import card_places
from render.engine.launch import open_window
from render.menu.tutorial import Coach
from systems.dice.mini_games.visits import mini_game_is_over
from systems.dice.register import DICE
from systems.games import new_run
from systems.product import PRODUCT
from tests.render.harness import hands
from tests.render.harness.cases import answer
from tests.render.harness.lobby import seat
from tests.systems.dice.table import SHIPPED, Table, changed, only, rule

window = open_window(PRODUCT, on_screen=False)
ALWAYS_LUCKY = {"duo": {"meter_throws": 1}}


def seated(speed=1, **changes):
    table = Table(**changes)
    driver = Driver(table.session, None)
    seat(window, driver, speed=speed)
    return table


def press(*names):
    hands.press(window, *names)


def wait(seconds):
    for _ in range(round(seconds * 10)):
        window.on_update(0.1)
        window.compose()


def replace(owner, name, stand_in):
    """Replace an attribute until the next case begins."""
    patch.object(owner, name, stand_in).start()


def spy_on(module, name):
    """Notes the arguments of each call, after the canvas."""
    real, calls = getattr(module, name), []
    replace(module, name, lambda canvas, *rest: (calls.append(rest), real(canvas, *rest)))
    return calls


def a_face_that_is_a_word():
    """The side panel spells it out, among the pays and in the last roll."""
    seated(dice_set={"normal_main": {"faces": ["anchor", "anchor"]}})
    draw, seen = window.ui.canvas.text, []
    window.ui.canvas.text = lambda text, area, *rest: (
        seen.append(text) if area.left > layout.SIDE.left else None,
        draw(text, area, *rest),
    )[1]
    for keys in ((), ("SPACE",)):
        press(*keys)
        wait(4)
        seen.clear()
        window.compose()
        print(seen.count("anchor"))
    del window.ui.canvas.text


def dice_and_slots():
    dice, slots = spy_on(tumble, "die"), spy_on(lucky_show, "lucky_die")
    comet = {"display_name": "Comet", "target_key": "chest", "weight": 1}
    for count, slot_count in zip(range(1, 7), (2, 3, 4) * 2, strict=True):
        table = seated(
            dice_set={"normal_main": {"dice_count": count}},
            lucky_set={"lucky_dice": {"slot_count": slot_count}},
            lucky_result={"*": {"weight": 0}, "comet": comet},
            dice_rule={"mine": rule({"type": "dice_count", "count": count})},
            dice_game=ALWAYS_LUCKY,
        )
        press("SPACE")
        wait(3.4)
        slots.clear()
        window.on_draw()
        assert [call[2].result_key for call in slots] == ["comet"] * slot_count
        wait(2)
        dice.clear()
        window.on_draw()
        assert (tuple(call[2] for call in dice), table.trace.rule_id) == (table.trace.faces, "mine")
        for drawn in (dice, slots[:slot_count]):
            edges = [call[0][0] + side * call[1] / 2 for call in drawn for side in (-1, 1)]
            assert edges == sorted(edges)
        print(len(dice), slot_count)


def animations():
    def fail(*arguments):
        raise ZeroDivisionError

    def played(pass_the_time):
        table = seated(dice_game={"duo": {"meter_throws": 2}}, lucky_result=only("chest"))
        while table.world.single(Sitting).throws < 6:
            press("SPACE")
            pass_the_time()
        press("KEY_1")
        print(table.session.state_hash(), table.levels["market"])

    def watch():
        wait(0.1)
        while window.showing.screen._view.busy:
            wait(0.1)

    def skip():
        while window.showing.screen._view.busy:
            press("SPACE")
            wait(0.1)

    played(watch)
    played(skip)
    for module, name in ((lucky_show, "draw"), (lucky_show, "cue"), (tumble, "tumbling")):
        replace(module, name, fail)
        replace(animation, "card_places", fail)
        played(watch)


def needle():
    table = seated(speed=16, dice_game=ALWAYS_LUCKY, lucky_result=only("rocket"))
    press("SPACE")
    wait(1)
    raid = table.world.single(SlapDown)
    press("KEY_1")
    wait(1)
    print(raid.needle_ticks)
    press("S")
    wait(1)
    print(raid.needle_ticks)
    press("ESCAPE", "SPACE")
    wait(1)
    press("ESCAPE", "SPACE")
    print(raid.needle_ticks, raid.slaps_left)
    wait(0.6)
    press("SPACE")
    print(raid.slaps_left)


def auto_roll():
    table = seated(speed=16, lucky_result=only("chest"))
    press("B", "A")
    wait(8)
    sitting, trace = table.world.single(Sitting), table.trace
    print(sitting.lucky_dice, trace.result_key, trace.roll_source, trace.bet)
    assert table.wallet.rolls == 120 - 2 * sitting.throws


def an_offer_and_a_raid():
    """By the keys and by the mouse. Auto-roll neither declines an offer nor walks into a raid."""
    eager = {"*": {"build_rolls": 1, "raid_percent": 100, "warning_rolls": 2}}
    game = {"duo": {"charm_slots": 2, "meter_throws": 0}}
    no_luck = {"double_clover": {"priority": 0}}
    calm = {name: {"weight": 0} for name in ("ships_bell", "ships_dog")}
    config = changed(SHIPPED, dice_game=game, dice_rival=eager, dice_rule=no_luck, dice_charm=calm)
    table = seated(16, config=config)
    world, table.wallet.coins = table.world, 99_000

    def offer(building):
        wait(0.6)
        press(building)
        wait(0.6)
        return world.single(CharmOffer).charms

    def click(place):
        hands.click(window, place.x, place.bottom - 30)

    first = offer("KEY_1")[0]
    press("KEY_1")
    second = offer("KEY_2")[2]
    click(card_places(3)[2])
    kept, _ = world.single(Sitting).charms
    print({first, second} == {*world.single(Sitting).charms})
    third = offer("KEY_3")[1]
    press("G", "KEY_2")
    print({kept, third} == {*world.single(Sitting).charms})
    wait(0.6)
    press("KEY_4")
    window.showing.screen._view._controls.auto = True
    wait(1)
    press("N")
    wait(0.6)
    print(world.has(CharmOffer), world.single(Sitting).throws)
    press("A")
    wait(3)
    press("G")
    print(world.single(Sitting).throws, world.single(Rival).guarded)


def the_coach_and_a_heist():
    """Prints the coach's lesson at the table, in the heist, and at the table again."""
    table = seated(16, dice_game=ALWAYS_LUCKY, lucky_result=only("thief"))
    coach = Coach(table.session, "dice")
    coach._lessons[:2] = []  # entering and rolling
    for keys in ((), ("SPACE",), ("L", "ENTER")):
        press(*keys)
        wait(1)
        print(coach.lesson and coach.lesson.name)


def briefing_on_easy():
    session, texts = new_run(Config.load(), "dice", 1, difficulty="easy"), []
    seat(window, Driver(session, None))
    replace(window.ui, "paragraph", lambda text, *_: texts.append(text))
    window.compose()
    print(next(text for text in texts if text.startswith("You have")))


def random_input():
    """What is hidden is taken away for each frame of a mini-game that is not yet over."""
    chance, sent = random.Random(1), Counter()
    names = "SPACE SPACE ENTER A B T F L S G N KEY_1 KEY_2 KEY_3 LEFT UP DOWN PAGEDOWN"
    brisk = {"meter_throws": 3, "rolls": 40, "price_percent": 40}
    config = changed(SHIPPED, dice_game={"*": brisk}, dice_rival={"*": {"raid_percent": 50}})
    for mode in ("dice", "dice_trio"):
        table = seated(4, mode=mode, config=config)
        world = table.world
        for number in range(3000):
            if chance.random() < 0.6:
                press(chance.choice(names.split()))
            else:
                hands.click(window, chance.randrange(1280), 720 - chance.randrange(650))
            window.on_update(0.1)
            if number % 30 == 0:
                before = table.session.state_hash()
                playing = world.has(Entry) and not mini_game_is_over(world, table.config)
                hidden = [world.single(Hidden)] if playing else []
                for _ in hidden:
                    world.remove(ROOT, Hidden)
                window.on_draw()
                world.put(*hidden)
                assert table.session.state_hash() == before
                if not world.in_node:
                    break
        wait(2)
        window.on_draw()
        sent.update(each.command for each in table.session.journal if isinstance(each, Sent))
        print(world.in_node)
    outside_dens = len(DICE.commands) - 1
    print(sum(name.startswith("dice.") for name in sent) == outside_dens)


def start_afresh():
    patch.stopall()
    SETTINGS.reset()
    window.ui.point_at(None)
    window.ui.memos.clear()


if __name__ == "__main__":
    answer(globals(), start_afresh)
