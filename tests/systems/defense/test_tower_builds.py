"""Forks, masteries, and what kits, relics and the steps of a ladder do in a battle."""

from collections import Counter

import pytest

from components.defense.battle import Base, Waves
from components.run.inventory import Fitted, Part, Sortie
from config.engine.diagnostics import ConfigError
from config.schemas.run.parts import Slot
from ecs.game import Refusal
from ecs.rng import Draws
from headless.defense.bots.wishes import best_wish
from headless.run.bots.judging import judge_for
from headless.run.bots.outfitting import relic_gain
from systems.defense import sights
from systems.defense.plans import battle_plan
from systems.defense.towers.building import SellTower, UpgradeTower, placing_price
from systems.defense.waves.calling import early_bonus
from systems.games import new_run
from systems.run.making import Supply, make_part, supply_of
from systems.run.nodes import EnterNode
from systems.run.relics import deal_relics, gain_relic
from tests.systems.defense.arena import MUZZLE, TAGS, Arena, ability, named_rows, tables, tagged

TARGET, ENERGY = {"who": "target"}, {"action": "energy", "amount": 7}


def adds(name, amount, when="hit", **more):
    return ability(name, when, {"action": "damage", "amount": amount}, to=TARGET, **more)


def changes(name, stat, **amount):
    return ability(name, "always", {"action": "change", "stat": stat, **amount})


def with_kit(**fields):
    """The arguments of an `Arena` whose only kit has these fields."""
    return {"others": {"kit": named_rows("kit_id", own=fields)}, "mode": {"kits": ["own"]}}


def dealt_by_one_shot(arena, tower):
    arena.enemy(10.5, hp=1000, full_hp=1000)
    arena.run(10)
    return arena.dealt(tower)


@pytest.fixture(scope="module")
def forked():
    """Tables whose one upgrade doubles a hit of 10, and has two forks."""
    forks = named_rows(
        "fork_id",
        sting={"abilities": [adds("sting", 3)]},
        twin={"abilities": [changes("twin", "pellets", add=1), adds("nip", 1)]},
    )
    return tables(muzzle={"forks": ["sting", "twin"]}, others={"defense_fork": forks})


@pytest.mark.parametrize(
    ("fork", "dealt"), [((), {"hit": 20, "sting": 3}), ((1,), {"hit": 40, "nip": 2})]
)
def test_an_upgrade_takes_the_fork_that_it_names_or_else_the_first(forked, fork, dealt):
    arena = Arena(config=forked)
    tower = arena.tower()
    arena.run(1)  # so that its rows of the ledger are made before it forks
    assert arena.send(UpgradeTower(tower.id, *fork)) is None
    assert dealt_by_one_shot(arena, tower) == dealt
    assert arena.send(UpgradeTower(tower.id)) == Refusal("defense.last_level")


def test_only_the_last_upgrade_has_forks_and_only_those_of_its_muzzle(forked):
    arena = Arena(config=forked)
    tower = arena.tower()
    for fork in (-1, 2):
        assert arena.send(UpgradeTower(tower.id, fork)) == Refusal("defense.no_fork")
    plain = Arena()
    assert plain.send(UpgradeTower(plain.tower().id, 1)) == Refusal("defense.no_fork")


def test_a_bot_sees_both_forks_and_the_expert_takes_the_better(forked):
    arena = Arena(config=forked)
    for x in (8, 10, 12, 14):  # so that another copy costs more than an upgrade does
        tower = arena.tower(x)
    shown = sights.towers(arena.world, forked)[tower.id].upgrades
    assert [(each.fork, each.pellets) for each in shown] == [("sting", 1), ("twin", 2)]
    assert best_wish(arena.world, forked).command.fork == 1


def test_a_holdings_abilities_reach_every_tower_and_the_battle():
    gift = ability("gift", {"event": "timer", "seconds": 0.1, "most_times": 1}, ENERGY)
    own = [changes("hone", "damage", percent=50), adds("sting", 3)]
    arena = Arena(**with_kit(tower_abilities=own, battle_abilities=[gift]))
    assert dealt_by_one_shot(arena, arena.tower()) == {"hit": 15, "sting": 3}
    arena.world.single(Waves).called = 1
    arena.run(5)
    assert arena.energy == 1000 - 30 + 7


def test_a_holdings_stats_change_the_numbers_of_a_battle():
    percents = {"wave_health": 50, "starting_energy": -50, "base_health": 100, "early_energy": 200}
    stats = [{"stat": name, "percent": each} for name, each in percents.items()]
    stats += [{"stat": "copy_price", "add": 50}, {"stat": "refund", "add": 99}]
    arena = Arena(**with_kit(stats=stats))
    world, config = arena.world, arena.session.config
    assert (arena.energy, world.single(Base).full_health) == (500, 20)
    assert battle_plan(world, config).hp_multiplier == 1.5
    tower = arena.tower()
    assert placing_price(world, config, 0) == 30 * 2
    arena.send(SellTower(tower.id))
    assert arena.energy == 500, "a sale never returns more than was spent"
    world.single(Waves).rest_ticks = 30
    assert early_bonus(world, config) == 2 * 3


@pytest.mark.parametrize(("chance", "follows"), [(1, 5), (0, 0)])
def test_an_ability_can_follow_a_critical_hit(chance, follows):
    crit = {"crit": ("critical", {"chance": chance, "bonus": 1}, {})}
    follow = adds("follow", 5, "after_hit", only_if=[{"critical": True}])
    arena = Arena(tags=TAGS | crit, tower=tagged("crit"), base={"abilities": [follow]})
    assert dealt_by_one_shot(arena, arena.tower())["follow"] == follows


@pytest.fixture(scope="module")
def stocked():
    """Tables with a mastery, a kit with towers, some relics, and a part that is locked."""
    plain = dict.fromkeys(("muzzle", "bearing", "base"), "plain")
    sets = {"plain": {}, "icy": tagged("ice", "ice"), "cold": tagged("ice")}
    maul = ability("maul", "hit", {"action": "damage", "share": 4, "of": "hit"}, to=TARGET)
    for_fire = maul | {"ability_id": "for_fire", "only_if": [{"tag": "fire"}]}
    for_ice = maul | {"ability_id": "for_ice", "only_if": [{"tag": "ice"}]}
    relics = {
        "for_fire": {"pool": "towers", "tower_abilities": [for_fire]},
        "for_ice": {"pool": "towers", "tower_abilities": [for_ice]},
        "for_later": {"pool": "towers", "needs": "more_tags"},
        "for_heroes": {"pool": "heroes"},
    }
    tag_config = tables().to_data()["tag_config"]["rows"]
    mastery = {"mastery": {"parts": 3, "abilities": [maul]}}
    others = {
        "defense_tower": {"rows": [{"tower_id": n, **plain, **tags} for n, tags in sets.items()]},
        "defense_muzzle": named_rows(
            "muzzle_id", plain=MUZZLE, fancy=MUZZLE | {"unlock": {"runs": 1}}
        ),
        "tag_config": {"rows": [r | mastery if r["tag_id"] == "ice" else r for r in tag_config]},
        "relic": {"rows": [*plain_relics(), *named_rows("relic_id", **relics)["rows"]]},
        "kit": named_rows(
            "kit_id",
            two={"towers": ["icy", "plain"], "tag_odds": {"ice": 300, "fire": -100}},
            three={"towers": ["icy", "cold", "plain"], "spares": ["plain"]},
        ),
    }
    mode = {"kits": ["two", "three"], "relic_pools": ["towers", "heroes"], "spares": ["icy"]}
    return tables(others=others, mode=mode)


def plain_relics():
    """The shipped relics, which events name, taken out of their pools so that none is dealt."""
    return [row | {"pool": None} for row in tables().to_data()["relic"]["rows"]]


def test_a_kits_towers_and_spares_take_the_place_of_the_modes(stocked):
    def counts(kit):
        world = new_run(stocked, "plain", 1, kit=kit).world
        return len(world.query(Part, Fitted)), len(world.query(Part))

    assert (counts("two"), counts("three")) == ((6, 6), (9, 12))


@pytest.mark.parametrize(("kit", "masters"), [("two", [0, 0]), ("three", [1, 1, 0])])
def test_enough_parts_with_a_tag_give_its_mastery_to_the_towers_that_have_it(stocked, kit, masters):
    arena = Arena(config=stocked, kit=kit)
    assert [len(each.masteries) for each in arena.world.single(Sortie).towers] == masters
    assert dealt_by_one_shot(arena, arena.tower())["maul"] == 40 * masters[0]


def test_the_expert_takes_a_worse_part_to_complete_a_mastery(stocked):
    world = new_run(stocked, "plain", 1, kit="two").world
    icy = [part for _, part in world.query(Part)][:3]
    fine, third = (Part(Slot.BASE, "plain", *each, 100) for each in ((2, ("crit",)), (1, ("ice",))))
    assert judge_for(world, stocked).best_towers(1, [*icy, fine, third]) == [[0, 1, 4]]
    assert judge_for(world, stocked).best_towers(1, [*icy, fine]) == [[0, 1, 3]]


def test_a_relic_counts_from_when_it_is_gained_and_is_worth_most_where_its_tag_is(stocked):
    session = new_run(stocked, "plain", 1, kit="two")
    world = session.world
    assert relic_gain(world, stocked, "for_ice") > 5 * relic_gain(world, stocked, "for_fire") > 0
    gain_relic(world, stocked, "for_ice")
    session.send(EnterNode())
    assert [each.conditions.abilities for each in world.single(Sortie).towers] == [("for_ice",)] * 2


def test_an_offer_keeps_to_its_pool_and_to_the_modes_features(stocked):
    world = new_run(stocked, "plain", 1).world
    assert sorted(deal_relics(world, stocked, 9, pool="towers")) == ["for_fire", "for_ice"]
    assert sorted(deal_relics(world, stocked, 9)) == ["for_fire", "for_heroes", "for_ice"]


def test_no_part_of_a_locked_kind_is_made(stocked):
    def kinds(*locked):
        draws, supply = Draws(1), Supply(locked=locked)
        return {make_part(stocked, draws, Slot.MUZZLE, 1, supply=supply).kind for _ in range(30)}

    assert (kinds(), kinds("defense_muzzle.fancy")) == ({"plain", "fancy"}, {"plain"})


def test_a_holding_bends_the_odds_of_tags(stocked):
    """Ice weighs 4, Fire nothing, and the other five tags 1 each."""
    draws, supply = Draws(1), supply_of(new_run(stocked, "plain", 1).world, stocked)
    firsts = Counter(
        make_part(stocked, draws, Slot.BASE, 5, "", supply).tags[0] for _ in range(900)
    )
    assert (firsts["ice"], firsts["fire"]) == (pytest.approx(400, abs=45), 0)


@pytest.mark.parametrize(
    ("changed", "advice"),
    [
        ({"base": {"unlock": {"runs": 1}}}, "remove one kind's unlock"),
        (with_kit(spares=["plain"]), "give it towers too"),
        ({"mode": {"bounties": [{"kind": "battle", "pool": "x"}]}}, "relic_pools does not have x"),
        ({"base": {"abilities": [adds("x", 1, only_if=[{"critical": True}])]}}, "after_hit"),
    ],
)
def test_a_bad_build_is_refused_with_advice(changed, advice):
    with pytest.raises(ConfigError, match=advice):
        tables(**changed)
