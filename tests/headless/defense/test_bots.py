"""The bots' short cuts give what the long way would, and their work grows no faster than a map."""

import math
import random
import sys
from itertools import product

import numpy as np
import pytest

from components.defense.terrain import NO_WAY, FlowField
from components.defense.towers import Tower
from components.run.inventory import Satchel
from config.schemas import Config
from ecs.running.journal import Sent
from ecs.session import UNLIMITED
from ecs.waiting import Wait
from headless.defense.bots.coverage import Relief, count_seen, seen_from_spots, spots, traffic
from headless.defense.bots.mazing import detours
from headless.defense.bots.wishes import choose_purchase
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from headless.run.bots.lands import best_land
from systems.defense.map.blocking import PlaceBarricade
from systems.defense.map.ground import ground_of
from systems.defense.map.paths import flow_field, flow_over
from systems.defense.towers.building import PlaceTower
from systems.games import new_run
from tests.systems.defense.arena import Arena, ability, splitting, statuses_with, tables, wave
from tests.systems.defense.lands import SLOPES, mountain, pour, volcano

EXPERT = bot_named("expert")
SHOVE = ability(
    "shove", "hit", {"action": "push", "cells": 1, "immune_seconds": 1}, to={"who": "target"}
)
BLOCKING = {"features": ["blocking"]}


def random_maps(count, tiles):
    """With up to three gates and two bases, and a way from every gate."""
    draws = random.Random(1)
    while count:
        width, height = draws.randint(3, 10), draws.randint(2, 8)
        cells = draws.choices(tiles, k=width * height)
        marks = "S" * draws.randint(1, 3) + "B" * draws.randint(1, 2)
        for cell, mark in zip(draws.sample(range(len(cells)), len(marks)), marks, strict=True):
            cells[cell] = mark
        layout = tuple("".join(cells[at : at + width]) for at in range(0, len(cells), width))
        field = flow_field(layout)
        if NO_WAY not in field.distances[field.gates]:
            count -= 1
            yield layout


def test_detours_are_what_a_search_with_each_cell_blocked_finds():
    found = 0
    for layout in random_maps(400, "___."):
        ground, field = ground_of(layout), flow_field(layout)
        gains = detours(field)
        for cell in (cell for cell, tile in enumerate("".join(layout)) if tile == "_"):
            walks = flow_over(ground, [cell]).distances[field.gates]
            if NO_WAY not in walks:
                assert gains.get(cell, 0) == min(walks - field.distances[field.gates]), layout
                found += cell in gains
    assert found > 100


@pytest.mark.parametrize(("reach", "blind"), [(0.5, 0), (2, 1), (3.2, 1.5), (40, 0), (2, 3)])
def test_a_spot_sees_the_traffic_within_reach_and_beyond_its_blind_circle(reach, blind):
    for layout in random_maps(20, "###o"):
        walkers = traffic(flow_field(layout)).reshape(len(layout), -1)
        expected = [
            sum(n for at, n in np.ndenumerate(walkers) if blind < math.dist(at, (y, x)) <= reach)
            for x, y in spots(layout)
        ]
        assert seen_from_spots(layout, reach, blind).tolist() == expected


def test_a_spot_sees_further_downhill_and_less_far_uphill():
    """With a range of 2 and a half more for each step down, it reaches 1 cell up and 3 down."""
    layout, heights = ("S#####B", "...o..."), ("0000022", "0001000")
    one_cell = traffic(flow_field(layout))[0]
    assert seen_from_spots(layout, 2, 0).tolist() == [3 * one_cell]
    assert seen_from_spots(layout, 2, 0, Relief(heights, 0.5, 2)).tolist() == [4 * one_cell]
    assert seen_from_spots(layout, 2, 0, Relief(("0000000", heights[1]), 0.5, 2)) == 5 * one_cell


def test_the_expert_builds_on_a_hill_rather_than_beside_it():
    arena = mountain(
        ["0" * 9, "0" * 9, "000002000"],
        layout=["...o.....", "S#######B", ".....o..."],
        bearing={"range_cells": 2},
    )
    assert EXPERT(arena.world, arena.session.config) == PlaceTower(0, (5, 2))


@pytest.mark.parametrize(("heat", "lava", "chosen"), [(20, 12, 12), (-20, 6, 12), (20, 6, 6)])
def test_the_expert_builds_on_lava_only_a_tower_that_heat_helps(heat, lava, chosen):
    layout = ["......o.....o.......", "S" + "#" * 18 + "B"]
    arena = volcano(layout=layout, muzzle={"heat_percent": heat})
    pour(arena, lava, 0)
    arena.run(14)  # to the expert's next look
    assert EXPERT(arena.world, arena.session.config) == PlaceTower(0, (chosen, 0))


@pytest.mark.parametrize(
    ("changes", "chosen"),
    [
        ({"muzzle": {"heat_percent": 50}}, {"hot"}),  # 1.5 times what 80% of its fire does
        ({"muzzle": {"heat_percent": 10}}, {"level"}),
        ({"muzzle": {"abilities": [SHOVE]}}, {"steep"}),
    ],
)
def test_the_expert_chooses_the_land_that_suits_its_towers(changes, chosen):
    rules = {"level": {}, "hot": {"heat": {"fire_resist": 0.2}}, "steep": {"slopes": SLOPES}}
    about = {"display_name": "Land", "description": "Land.", "hue": 0}
    lands = {"rows": [{"theme_id": name, **about, **rule} for name, rule in rules.items()]}
    config = tables(mode={"themes": [*rules]}, others={"theme": lands}, **changes)
    worlds = (new_run(config, "plain", seed).world for seed in range(8))
    assert {best_land(world, config).theme for world in worlds} == chosen


def test_the_expert_walls_off_open_ground_where_no_single_barricade_would_help():
    """Two walls of three send enemies down, up and down again, which is 6 steps more."""
    arena = Arena(layout=["S_____.", "._____.", "._____.", "._____B", "o......"], mode=BLOCKING)
    before = arena.world.single(FlowField).distances[0]
    while isinstance(command := EXPERT(arena.world, arena.session.config), PlaceBarricade):
        assert arena.send(command) is None
    assert arena.world.single(FlowField).distances[0] >= before + 6


def lines_run(action):
    """How many lines of Python it runs, which counts work without timing it."""
    count, tracer = 0, sys.gettrace()

    def trace(frame, event, argument):
        nonlocal count
        count += event == "line"
        return trace

    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(tracer)
    return count


def open_field(width, height):
    """The shortest ways cross every cell."""
    return ["S" + "_" * (width - 1), *["_" * width] * (height - 2), "_" * (width - 1) + "B"]


def corridors(width, height):
    """A winding way two cells wide, which few barricades could lengthen and none could seal."""
    walls = ["." * (width - 2) + "__", "__" + "." * (width - 2)]
    lines = [walls[y // 3 % 2] if y % 3 == 2 else "_" * width for y in range(height // 3 * 3 - 1)]
    return ["S" + lines[0][1:], *lines[1:-1], lines[-1][:-1] + "B"]


@pytest.mark.parametrize("draw", [open_field, corridors])
def test_a_decision_on_open_ground_takes_work_in_step_with_the_cells(draw):
    def work(width, height):
        arena = Arena(layout=draw(width, height), mode=BLOCKING)
        return lines_run(lambda: EXPERT(arena.world, arena.session.config))

    choose_purchase.compile()
    count_seen.compile()
    assert work(180, 111) < 12 * work(57, 35)


def test_the_expert_puts_a_barricade_where_it_lengthens_the_way_most():
    """The first two cells add 2 steps. From the third on, the enemies must go round the top."""
    layout = ["..._______...", "..._....._...", "____.....____", "S___________B"]
    arena = Arena(layout=layout, mode=BLOCKING)
    assert EXPERT(arena.world, arena.session.config) == PlaceBarricade((3, 3))


def test_a_purchase_takes_no_more_python_with_hundreds_of_towers_than_with_ten():
    layout = ["o" * 180, "o" * 180, "S" + "#" * 178 + "B", "o" * 180, "o" * 180]
    arena = Arena(layout=layout, battle={"starting_energy": 10**9})
    driver = Driver(arena.session, EXPERT)

    def work_with(towers):
        while len(arena.world.pool(Tower)) < towers:
            driver.advance()
        return max(lines_run(driver.advance) for _ in range(6))

    few = work_with(10)
    assert work_with(600) < 1.2 * few
    assert arena.world.tick == 0


def commands_and_looks(session, heeds_waits):
    looks = 0

    def bot(world, config):
        nonlocal looks
        looks, answer = looks + 1, EXPERT(world, config)
        return Wait(world.tick + 1) if isinstance(answer, Wait) and not heeds_waits else answer

    driver = Driver(session, bot, ticks=20_000)
    while driver.advance(UNLIMITED):
        pass
    return [each for each in session.journal if isinstance(each, Sent)], looks


def test_the_expert_misses_nothing_by_waiting_in_an_expedition():
    config = Config.load()
    (waiting, looks), (watching, _) = (
        commands_and_looks(new_run(config, "expedition", 3), heeds) for heeds in (True, False)
    )
    assert waiting == watching
    assert looks - len(waiting) < 20_000 / 15 / 2


def every_second(do):
    return {"abilities": [ability("trick", {"event": "timer", "seconds": 1}, do)]}


RUSHING = {"status_id": "rushing", "display_name": "Rushing", "speed_percent": 900}
TRICKS = {
    "none": {},
    "splits": splitting("minion", 6) | {"hp": 15},
    "jumps": every_second({"action": "jump", "cells": 8.5}),
    "sprints": every_second({"action": "change", "stat": "speed", "percent": 900, "seconds": 9}),
    "rushes": every_second({"action": "apply", "status": "rushing", "seconds": 9}),
    "summons": every_second({"action": "summon", "enemy": "minion"}),
}


@pytest.mark.parametrize(
    ("trick", "speed"), [*product(["none", "splits"], [3, 11]), *product(TRICKS, [0.7])]
)
def test_the_expert_uses_an_item_on_the_same_tick_whether_it_waits_or_watches(trick, speed):
    def play(heeds_waits):
        arena = Arena(
            layout=["o" + "." * 39, "S" + "#" * 38 + "B"],
            waves=[wave(4, 3)],
            enemy={"speed": speed, "base_damage": 5, "hp": 1000} | TRICKS[trick],
            battle={"starting_energy": 30, "base_health": 4},
            mode={"features": ["items"]},
            others=statuses_with(RUSHING),
        )
        arena.world.single(Satchel).items += "cold_snap", "shockwave"
        return commands_and_looks(arena.session, heeds_waits)[0]

    waiting = play(True)
    assert waiting == play(False)
    assert any("UseBattleItem" in each.command for each in waiting)
