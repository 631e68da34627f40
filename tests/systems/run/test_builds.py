"""Kits, relics, ladders, offers and unlocks, on a few rows added to 0.1.0's tables."""

from collections import Counter
from dataclasses import replace

import pytest

from components.run.hero import Pack, Vitals
from components.run.inventory import Conditions, Purse
from components.run.progress import Chronicle, Offered, Run
from components.run.visits import Shop, Spoils
from config.api import ConfigError
from config.engine.tools.flags import UsageError
from config.schemas import Config
from config.schemas.run.holdings import Rarity
from config.schemas.run.modes import NodeKind
from ecs.errors import StateError
from ecs.game import Outcome
from ecs.session import Session
from headless import api
from headless.engine.lab.record import RunRecord
from headless.engine.starting import terms_under
from headless.run import offers
from systems.games import new_run
from systems.holdings import abilities_held, hero_attack, hero_full_health
from systems.product import PRODUCT
from systems.profile import PastRun, Profile
from systems.run.abilities.events import NodeWon
from systems.run.events import ChooseOption
from systems.run.nodes import EnterNode, LeaveNode
from systems.run.relics import TakeRelic, deal_relics, gain_relic
from systems.run.shop import BuyGood
from systems.run.starting import StartRun
from systems.run.triggers import happen
from systems.sweep.combat.settlement import EndRound
from systems.unlocks import locked, top_step
from tests.folders import add_examples
from tests.pinned import v1_tables
from tests.systems.defense.arena import named_rows


def changes(stat, **amounts):
    return {"stats": [{"stat": stat} | amounts]}


def option(cost=None, **outcome):
    return {"label": "Go", "cost": cost or {}, "outcomes": [{"text": "Gone."} | outcome]}


def tables():
    """The hero has 100 health, and fells any enemy in a round."""
    data = Config.from_data(v1_tables()).to_data()
    data["hero"]["atk"] = 900
    for row in data["enemy"]["rows"]:
        row |= {"unit_count": 1, "unit_count_max": 1}
    next(row for row in data["reward"]["rows"] if row["reward_id"] == "heal_pack")["gold"] = 20
    options = [
        option({"health": 30}, gains=[{"stat": "max_hp", "add": 5}], offer="rare"),
        option({"gold": 1}, hurt=500, relics=["curse"], supplies=1),
        option(heal_percent=40),
    ]
    data["event"]["rows"] += named_rows(
        "event_id", altar={"text": "An altar.", "pool": "cave", "options": options}
    )["rows"]
    cave = {"kits": ["plain", "brute"], "ladder": ["dear", "frail", "sore"], "gold": 500}
    cave |= {"relic_pools": ["cave"], "event_pools": ["cave"], "shop_relics": 4, "shop_supplies": 2}
    cave["bounties"] = [{"kind": "delve", "gold": 30, "relic_percent": 100}]
    purse = {"when": {"event": "gained"}, "do": [{"action": "give_gold", "amount": 7}]}
    growth = {"action": "change_stat", "stat": "max_hp", "add": 2}
    new = {
        "modes": named_rows(
            "mode_id",
            fights=cave | {"nodes": ["delve", "delve"], "levels": 2},
            shop=cave | {"nodes": ["shop", "delve"]},
            event=cave | {"nodes": ["event", "delve"]},
            bare={"nodes": ["event"]},
        ),
        "run_ability": named_rows(
            "ability_id", purse=purse, growth={"when": {"event": "node_won"}, "do": [growth]}
        ),
        "relic": named_rows(
            "relic_id",
            heart={"pool": "cave", "gold": 50} | changes("max_hp", add=20),
            purse={"pool": "cave", "gold": 60, "run_abilities": ["purse"]},
            greed={"pool": "cave", "gold": 70, "unlock": {"game": "sweep", "runs": 1}}
            | changes("gold_won", percent=50),
            seed={"pool": "cave", "rarity": "rare", "gold": 80, "run_abilities": ["growth"]},
            curse=changes("max_hp", percent=-50),
        ),
        "kit": named_rows(
            "kit_id",
            plain={},
            brute={"gold": 10, "relics": ["purse"], "pack": {"heal_pack": 2}}
            | {"unlock": {"nodes": 3, "ladder": 1}}
            | changes("attack", add=4),
        ),
        "ladder": named_rows(
            "step_id",
            dear=changes("prices", percent=50),
            frail=changes("max_hp", percent=-10),
            sore=changes("healing", percent=-50),
        ),
    }
    return Config.from_data(data | {name: data[name] | table for name, table in new.items()})


CONFIG = tables()


def begun(mode, *commands, seed=1, **terms):
    session = new_run(CONFIG, mode, seed, **terms)
    return after(session, *commands)


def after(session, *commands):
    """The session, once it has accepted these commands."""
    for command in commands:
        assert session.send(command) is None, command
    return session


def health(world):
    return world.single(Vitals).hp, hero_full_health(world, CONFIG)


FIGHT = EnterNode(), EndRound()


def test_a_kit_gives_its_numbers_gold_and_relics_and_its_pack_at_each_level():
    session = begun("fights", kit="brute")
    world = session.world
    assert (hero_attack(world, CONFIG), world.single(Purse).gold) == (904, 500 + 10 + 7)
    [(holding, [ability])] = abilities_held(world, CONFIG, "run_abilities")
    assert (holding.key, ability.key) == ("purse", "purse")
    world.single(Pack).items.clear()
    after(session, *FIGHT, LeaveNode(), *FIGHT, LeaveNode())
    assert world.single(Pack).items == {"heal_pack": 2}
    assert begun("fights").world.single(Run).kit == "plain"


def test_a_step_has_every_hardship_below_it_and_additions_count_before_percents():
    assert [health(begun("fights", ladder=n).world)[1] for n in range(4)] == [100, 100, 90, 90]
    world = begun("fights", ladder=2).world
    gain_relic(world, CONFIG, "heart")
    assert health(world) == (108, 108)  # 120 less a tenth
    gain_relic(world, CONFIG, "curse")
    assert health(world) == (48, 48)  # 120 less six tenths


def test_a_won_fight_pays_its_bounty_and_one_relic_of_three_can_be_taken():
    session = begun("fights", *FIGHT)
    world, spoils = session.world, session.world.single(Spoils)
    assert (spoils.gold, len(set(spoils.relics))) == (30, 3)
    assert session.send(TakeRelic(3)).reason == "run.no_such_choice"
    after(session, TakeRelic(1))
    assert session.send(TakeRelic(0)).reason == "run.no_such_choice"
    taken = spoils.relics[1]
    assert world.single(Run).relics == (taken,)
    assert world.single(Chronicle).offers == [Offered("relic", tuple(spoils.relics), (taken,))]
    after(session, LeaveNode(), *FIGHT)
    assert {taken, *world.single(Spoils).relics} == {"heart", "purse", "greed", "seed"}


def test_going_on_declines_an_offer():
    run = begun("fights", *FIGHT, LeaveNode()).world.single(Run)
    assert (run.relics, run.nodes_cleared) == ((), 1)


def test_relics_act_along_the_run():
    session = begun("fights")
    for name in ("greed", "seed", "purse", "purse", "heart"):
        gain_relic(session.world, CONFIG, name)
    world = after(session, *FIGHT).world
    assert (world.single(Purse).gold, health(world)) == (500 + 7 + 45, (122, 122))
    assert world.single(Spoils).relics == [], "all are held"


def test_relics_are_dealt_by_rarity_and_a_locked_one_never_is():
    world = begun("fights", locked=["relic.greed"]).world
    dealt = Counter(name for _ in range(700) for name in deal_relics(world, CONFIG, 1))
    assert dealt == pytest.approx({"heart": 300, "purse": 300, "seed": 100}, abs=35)
    assert deal_relics(world, CONFIG, least=Rarity.RARE) == ["seed"]
    gain_relic(world, CONFIG, "seed")
    assert sorted(deal_relics(world, CONFIG, least=Rarity.RARE)) == ["heart", "purse"]


def test_the_heros_shop_sells_relics_and_supplies_at_the_ladders_prices():
    session = begun("shop", EnterNode(), ladder=1)
    world, shop = session.world, session.world.single(Shop)
    prices = {each.good.kind: each.price for each in shop.shelf}
    assert prices == {"heart": 75, "purse": 90, "greed": 105, "seed": 120, "heal_pack": 30}
    after(session, BuyGood([*prices].index("heart")), BuyGood(4))
    assert (shop.wares, world.single(Purse).gold, health(world)) == ([], 395, (120, 120))
    assert world.single(Pack).items == {"heal_pack": 1}


def test_an_event_takes_health_but_never_the_last():
    session = begun("event", EnterNode(), ChooseOption(0))
    assert (health(session.world), session.world.single(Spoils).relics) == ((75, 105), ["seed"])
    session = begun("event", EnterNode())
    session.world.single(Vitals).hp = 30
    assert session.send(ChooseOption(0)).reason == "run.too_hurt"
    world = after(session, ChooseOption(1)).world
    assert (health(world), world.single(Pack).items) == ((1, 50), {"heal_pack": 1})


def test_an_event_does_not_sell_a_relic_that_is_held():
    session = begun("event", EnterNode())
    session.world.single(Run).relics = ("curse",)
    assert session.send(ChooseOption(1)).reason == "run.relic_held"


def test_a_hardship_halves_healing():
    session = begun("event", EnterNode(), ladder=3)
    session.world.single(Vitals).hp = 10
    assert health(after(session, ChooseOption(2)).world) == (10 + 18, 90)


def test_a_mode_meets_only_the_events_of_its_pools():
    def met(mode):
        return {
            begun(mode, EnterNode(), seed=n).world.single(Chronicle).events[0] for n in range(9)
        }

    assert met("event") == {"altar"}
    assert "altar" not in met("bare")


def test_a_save_keeps_an_open_offer_and_one_with_a_strange_relic_is_refused():
    session = begun("fights", *FIGHT, kit="brute", ladder=2)
    twin = Session(PRODUCT.rules, CONFIG, snapshot := session.snapshot())
    assert after(twin, TakeRelic(0)).state_hash() == after(session, TakeRelic(0)).state_hash()
    snapshot.entities[0][1]["run.Run"]["relics"] = ["moon"]
    with pytest.raises(StateError, match=r"relic\.toml has no such row"):
        Session(PRODUCT.rules, CONFIG, snapshot)


def test_a_run_starts_only_with_its_modes_own_kits_and_steps():
    session = Session(PRODUCT.rules, CONFIG, 1)
    assert session.send(StartRun("bare", kit="plain")).reason == "run.unknown_kit"
    assert session.send(StartRun("fights", ladder=4)).reason == "run.no_such_step"
    for flags, says in (
        ({"mode": "bare", "ladder": 1}, "bare has no ladder to choose; leave out --ladder"),
        ({"mode": "shop", "ladder": -1}, "--ladder must be from 0 to 3, not -1"),
        ({"mode": "shop", "kit": "brut"}, "shop has no kit .brut.; did you mean .brute"),
    ):
        with pytest.raises(UsageError, match=says):
            terms_under(None, PRODUCT, CONFIG, **flags)


def test_a_scenario_has_a_build_and_a_flag_may_add_the_ladder(tmp_path):
    (path := tmp_path / "s.toml").write_text('mode = "shop"\nkit = "brute"\nrelics = ["heart"]')
    play = api.start(tables=CONFIG, scenario=path, ladder=2)
    assert (play.read(Run).relics, play.read(Vitals).hp) == (("purse", "heart"), 108)


@pytest.mark.parametrize(
    ("setting", "says"),
    [
        ({"modes": {"kits": ["brute"]}}, "a new player would not have brute"),
        ({"modes": {"bounties": [{"kind": "shop"}]}}, "no shop is ever won"),
        ({"kit": {"pack": {"spark_aoe": 1}}}, "spark_aoe acts at once"),
        ({"relic": {"unlock": {"game": "sweap", "runs": 1}}}, "there is no game"),
    ],
)
def test_a_row_that_could_not_work_is_refused(setting, says):
    [(table, fields)], data = setting.items(), CONFIG.to_data()
    data[table]["rows"][0] |= fields
    with pytest.raises(ConfigError) as caught:
        Config.from_data(data)
    assert [says in each.message for each in caught.value.diagnostics] == [True]


LOST = PastRun("fights", "normal", 1, Outcome.LOST, 0, 0, 0, "2026-01-01", "")
WON = replace(LOST, outcome=Outcome.WON, nodes_cleared=4)


def test_even_a_lost_run_of_the_game_unlocks_and_all_that_is_asked_must_hold():
    assert Profile().terms(CONFIG)["locked"] == ["relic.greed", "kit.brute"]
    assert locked(CONFIG, [replace(WON, mode="bare")]) == ["relic.greed", "kit.brute"]
    assert locked(CONFIG, [LOST]) == ["kit.brute"]
    assert locked(CONFIG, [WON, replace(LOST, ladder=1)]) == ["kit.brute"]
    assert locked(CONFIG, [replace(WON, ladder=1)]) == []


def test_a_win_opens_the_next_step_of_that_modes_ladder():
    histories = [[LOST], [WON], [WON, replace(LOST, ladder=1)], [replace(WON, ladder=3)]]
    assert [top_step(CONFIG, each, "fights") for each in histories] == [0, 1, 1, 3]
    assert top_step(CONFIG, [WON], "shop") == 0


def test_the_lab_counts_a_row_by_its_first_offer():
    first, second = Offered("relic", ("a", "b"), ("a",)), Offered("relic", ("b",), ("b",))
    offers.note_offers(record := RunRecord(1), Chronicle(offers=[first, second]), is_won=True)
    assert record.breakdowns["offers"] == {"relic.a": [1, 1, 0, 1, 0], "relic.b": [1, 0, 1, 0, 1]}


@pytest.mark.parametrize(
    ("amounts", "verdict"),
    [
        ((196, 98, 98, 79, 49), "ahead, +17 to +43"),  # 0.3 ± 1.96 √(0.0016 + 0.0025)
        ((196, 98, 98, 49, 49), "level, -14 to +14"),
        ((100, 96, 4, 50, 2), "nearly always taken"),
        ((100, 4, 96, 2, 50), "hardly ever taken"),
        ((19, 9, 10, 9, 0), "too few runs"),
    ],
)
def test_the_labs_verdict_on_a_row(amounts, verdict):
    names = offers.BREAKDOWNS["offers"].amounts
    assert offers.verdict(dict(zip(names, amounts, strict=True))) == verdict


@pytest.mark.parametrize("bot", ["expert", "dabbler", "casual"])
def test_a_bot_takes_relics_and_the_lab_counts_them(bot):
    summary = api.simulate("fights", 1, bot=bot, tables=CONFIG, kit="plain", ladder=1)
    assert (summary["wins"], summary["kit"], summary["ladder"]) == (1, "plain", 1)
    assert 1 <= sum(each["taken"] for each in summary["breakdowns"]["offers"].values()) <= 3


def test_the_manuals_sapling_works_from_toml_alone(folder):
    add_examples(folder, "builds.md")
    config = Config.load(folder)
    world = new_run(config, "sweep", 1).world
    before = hero_full_health(world, config)
    gain_relic(world, config, "sapling")
    happen(world, config, NodeWon, kind=NodeKind.DELVE)
    assert hero_full_health(world, config) == before - 10 + 3
    gain_relic(world, config, "cold_hammer")
    assert world.single(Conditions).abilities == ("numbing_blow",)
