"""The manual's abilities, each with its effect worked out by hand, at 30 ticks a second."""

import re

import pytest

from components.defense.abilities import Credit, Holding, Status
from components.defense.battle import Energy
from components.defense.enemies import Enemy
from components.defense.skills import Bodies
from ecs.session import Session
from systems.defense.events import Fired, Killed, Pressed, Warned
from systems.defense.towers.activating import ActivateTower
from systems.defense.towers.building import SellTower, UpgradeTower
from systems.games import RULES
from tests.processes import PROJECT
from tests.systems.defense.arena import LASER, TAGS, Arena, ability, statuses_with, tagged
from tests.systems.defense.manual import MANUAL, PAGE, holding


def test_every_example_is_tested_here():
    source = (PROJECT / "tests/systems/defense/test_abilities.py").read_text(encoding="utf-8")
    assert [name for name in MANUAL if f'"{name}"' not in source] == []


def test_the_manual_quotes_the_real_word():
    [quoted] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    module = PROJECT / "systems/defense/vocabulary/actions/strip_shields.py"
    assert module.read_text(encoding="utf-8").endswith(quoted)


def test_a_tower_stuns_on_every_fifth_hit():
    arena = Arena(muzzle=LASER | holding("concussion"), enemy={"hp": 1000, "speed": 0.3})
    _, enemy = arena.tower(), arena.enemy(9.0)
    # The hits are on ticks 1, 31, 61 and so on.
    assert arena.ticks_stood(enemy, 300) == [*range(122, 137), *range(272, 287)]


def test_an_aura_speeds_the_towers_near_it_once_and_while_it_stands():
    arena = Arena(muzzle=LASER | holding("drumbeat"), enemy={"hp": 1e6})
    towers = [arena.tower(x) for x in (7, 10, 11, 12)]
    arena.enemy(9.5)
    arena.run(120)
    assert [arena.dealt(tower)["hit"] for tower in towers] == [40, 60, 60, 60]
    for tower in towers[2:]:
        arena.send(SellTower(tower.id))
    assert len(arena.run(120, Fired)) == 4 + 4
    assert len(arena.world.pool(Status)) == 0


def test_an_aura_follows_its_holders_level_and_idleness_and_a_loaded_run_agrees():
    drums = MANUAL["drumbeat"] | {"only_if": [{"level": 2}]}
    jams = ability(
        "jams",
        "spawned",
        {"action": "apply", "status": "disabled", "seconds": 0.1},
        to={"who": "towers"},
    )
    arena = Arena(muzzle={"abilities": [drums]}, enemy={"abilities": [jams]})

    def haste_of_the_neighbour(ticks):
        rates = []
        for _ in range(ticks):
            loaded = Session(RULES, arena.session.config, arena.session.snapshot())
            loaded.step()
            arena.run(1)
            assert loaded.state_hash() == arena.session.state_hash()
            rates.append(arena.world.single(Bodies).towers[1].fire_rate)
        return rates

    drummer, _ = arena.tower(10), arena.tower(11)
    assert haste_of_the_neighbour(2) == [1, 1]
    arena.send(UpgradeTower(drummer.id))
    assert haste_of_the_neighbour(2) == [1.5, 1.5]
    arena.enemy(1.0)  # it jams them after this tick's auras, and for three more ticks
    assert haste_of_the_neighbour(6) == [1.5, 1, 1, 1, 1.5, 1.5]


def test_a_tower_earns_energy_while_a_wave_is_on():
    arena = Arena(muzzle=holding("dynamo"))
    arena.tower(0)
    arena.run(120)
    before = arena.energy
    arena.enemy(18.0)
    arena.run(59)
    assert (before, arena.energy) == (970, 970)
    arena.run(1 + 60)
    assert arena.energy == 976


@pytest.mark.parametrize(("hp", "left", "credit"), [(25, 15, 0), (24, 0, 14)])
def test_an_execute_takes_what_a_shot_leaves_below_15_percent(hp, left, credit):
    arena = Arena(muzzle=LASER | holding("coup_de_grace"), enemy={"shield_hits": 0})
    tower, _ = arena.tower(), arena.enemy(10.5, hp=hp)
    arena.run(1)
    assert arena.world.pool(Enemy)["hp"].sum() == left
    assert (arena.dealt(tower)["coup_de_grace"], tower.kills) == (credit, int(not left))


def test_an_enemy_wastes_away_and_that_is_credited():
    arena = Arena(enemy={"hp": 12} | holding("wasting"))
    enemy = arena.enemy(5.0)
    arena.run(59)
    assert enemy.hp == 7
    assert arena.run(40, Killed) == [31]
    number = [*arena.session.config.ability].index("wasting")
    assert [(row.ability, row.dealt) for row in arena.world.pool(Credit) if row.dealt] == [
        (number, 12)
    ]
    assert len(arena.world.pool(Holding)) == 0


def test_an_enemy_shields_its_neighbours_up_to_a_limit():
    arena = Arena(enemy=holding("bulwark"))
    crowd = [arena.enemy(5.0), *(arena.enemy(x, kind="minion") for x in (6.5, 6.6))]
    for ticks, shields in ((89, [0, 0, 0]), (1, [0, 2, 0]), (90, [0, 3, 0])):
        arena.run(ticks)
        assert [each.shield_hits for each in crowd] == shields


def test_an_enemy_blinks_forward_when_hit_and_then_has_to_wait():
    arena = Arena(muzzle=LASER, enemy=holding("blink"))
    _, enemy = arena.tower(), arena.enemy(8.0)
    for ticks, x in ((1, 9.5), (59, 9.5), (1, 11.0)):  # the hit on tick 31 is too soon
        arena.run(ticks)
        assert enemy.x == pytest.approx(x)


@pytest.mark.parametrize(
    ("hp", "warnings", "shots"), [(4e5, [180], [8, 8, 12]), (6e5, [], [12] * 3)]
)
def test_a_wounded_boss_disables_the_two_nearest_towers_after_a_warning(hp, warnings, shots):
    arena = Arena(muzzle=LASER, enemy={"hp": 1e6} | holding("blackout"))
    towers = [arena.tower(x) for x in (10, 11, 12)]
    arena.enemy(10.5, hp=hp)
    assert arena.run(360, Warned) == warnings  # it acts on tick 240, for 120 ticks
    assert [arena.dealt(tower)["hit"] / 10 for tower in towers] == shots
    assert len(arena.run(1, Fired)) == 3


def test_conditions_sift_those_who_are_found_before_the_few_are_chosen():
    arena = Arena(muzzle=holding("fan_the_flames"), enemy={"resist": {"fire": 0.5}})
    tower = arena.tower(reload_ticks=99)
    burning = {"burn_ticks": 99, "burn_credit": arena.burn_of(tower)}
    crowd = [arena.enemy(10.5, hp=hp, **burning) for hp in (50, 70, 60)] + [arena.enemy(10.5)]
    arena.run(30)
    assert [each.hp for each in crowd] == [50, 65, 55, 100]


@pytest.mark.parametrize(
    ("stacks", "own", "reward"), [(1, {}, 2), (3, {}, 8), (2, {"reward": 10}, 10)]
)
def test_a_named_number_grows_with_stacks_and_a_tag_may_give_its_own(stacks, own, reward):
    tags = TAGS | {"greed": (MANUAL["bounty"], own, {})}
    arena = Arena(muzzle=LASER, tags=tags, tower=tagged(*["greed"] * stacks))
    arena.tower()
    arena.enemy(10.5, hp=10)
    arena.run(1)
    assert arena.energy == 970 + 7 + reward


def test_separate_doses_multiply_up_to_their_limit_and_run_out():
    others = statuses_with(MANUAL["brittle"])
    arena = Arena(muzzle=LASER | holding("corrode"), base={"fire_rate": 30}, others=others)
    tower, enemy = arena.tower(), arena.enemy(10.5)
    arena.run(4)
    assert enemy.hp == 100 - 10 - 12.5 - 15.625 - 15.625
    tower.reload_ticks = 999
    arena.run(87)
    assert len(arena.world.pool(Status)) == 1
    arena.run(1)
    assert len(arena.world.pool(Status)) == 0


def test_a_button_doubles_the_fire_rate_for_a_price_and_then_recharges():
    arena = Arena(muzzle=LASER | holding("overdrive"), enemy={"hp": 1e6})
    press = ActivateTower(arena.tower().id)
    arena.enemy(9.5)
    assert (arena.send(press), arena.energy) == (None, 950)
    assert len(arena.run(120, Fired)) == 4 + 2
    assert arena.send(press).details == {"seconds": 6}
    arena.run(180)
    arena.world.single(Energy).amount = 19
    assert (arena.send(press), arena.energy) == (None, 19)
    assert not arena.world.events.of(Pressed)[-1].has_acted
    arena.world.single(Energy).amount = 20
    assert (arena.send(press), arena.energy) == (None, 0)


def test_a_mark_repeats_the_harm_done_while_it_lasted_and_sends_the_enemy_back():
    others = statuses_with(MANUAL["doomed"]) | {"unheld": MANUAL["echo"]}
    arena = Arena(muzzle=LASER | holding("doom"), enemy={"hp": 1000}, others=others)
    tower, enemy = arena.tower(), arena.enemy(9.0)
    arena.run(419)
    assert arena.dealt(tower) == {"hit": 140}
    arena.run(1)  # it was marked on tick 300, and hit on 301, 331, 361 and 391
    assert arena.dealt(tower) == {"hit": 140, "echo": 16}
    assert enemy.x == pytest.approx(6.0)
