"""The words that relics and bosses are made of. The hero strikes for 6, and a foe for 10."""

import pytest

from components.run.inventory import Purse
from components.run.progress import Run
from config.api import ConfigError
from ecs.api import Outcome
from headless.sweep import bots
from systems.sweep.board.digging import Dig
from systems.sweep.combat.forecast import forecast
from systems.sweep.combat.rewards import UseItem
from systems.sweep.combat.settlement import EndRound, Target
from systems.sweep.sights import action_costs
from tests.systems.sweep.den import Den, digs, flags
from tests.systems.sweep.holders import ON_TARGET, ability, den, holding

END, ONCE = EndRound(), [{"times": 1}]


def change(stat, add, only_if=()):
    return ability("always", "change", only_if=only_if, stat=stat, add=add)


def waive(rule):
    return ability("always", "waive", rule=rule)


def test_changes_add_up_and_an_enemys_end_with_it():
    toll = [change("flag_cost", 1), change("flag_charge", 3)]
    fight = den(hero=[change("action_points", 2)], foe=toll, enemy={"unit_count": 2, "hp": 20})
    assert fight.play(*flags(2)).round.action_points == 8 + 2 - 2 * (1 + 2)
    assert fight.play(END).blows()["damage_b"] == 2 * (2 + 2 * 3)
    assert action_costs(fight.world, fight.config).flag == 1 + 1


def test_a_change_holds_only_while_its_condition_does_and_a_dig_is_never_free():
    fight = den(hero=[change("attack", 4, [{"health_below": 1}]), change("dig_cost", -5)])
    assert fight.play(END, END).dealt == [6 + 10]
    assert fight.play(*digs(1)).round.action_points == 8 - 1


def test_each_waiver_lifts_its_rule():
    rules = ("cell_cap", "armour", "immunity", "overkill")
    enemy = {"unit_count": 2, "hp": 30, "armor_type": "a"}
    fight = den(hero=map(waive, rules), enemy=enemy, settlement={"damage_a_cap": 2})
    fight.play(*digs(5), *flags(3), END)
    assert (fight.dealt, fight.taken) == ([6 + 5 + 9, 0], 3 + 10)
    fight.foes[0].hp += 10
    assert fight.play(*flags(3, first=3), END).taken == 2 * (3 + 10)
    assert fight.play(END).dealt == [30, 6 - 5]


@pytest.mark.parametrize(("kept", "taken"), [([], 10 + 10), ([waive("shield_fading")], 10 + 8)])
def test_the_heros_shield_fades_once_the_enemies_have_struck(kept, taken):
    fight = den(hero=[ability("right_flag", "shield", amount=6), *kept])
    assert fight.play(*flags(2), END).taken == 0
    assert fight.play(END, END).taken == taken


def test_an_amount_can_be_for_each_of_something_and_a_charge_passes_the_cap():
    hoard = ability("verdict", "charge", damage="a", amount=2, per="points", most=7)
    fight = den(hero=[hoard], settlement={"damage_a_cap": 4})
    assert fight.play(*digs(6), END).blows()["damage_a"] == 4 + 2 * 2
    assert fight.play(END).blows()["damage_a"] == 7


def test_a_count_is_a_condition():
    few_flags = [{"count": "flags", "at_least": 2, "unless": True}]
    fight = den(foe=[ability("round_ends", "heal", only_if=few_flags, amount=5)])
    assert fight.play(*flags(1), END, *flags(2, first=1), END).dealt == [(6 + 2 - 5) + (6 + 4)]


def test_a_dig_can_be_narrowed_by_what_it_opens_and_shows():
    wide = ability({"event": "dig", "opens": 3}, "give_gold", amount=1)
    high = ability({"event": "dig", "shows": 2}, "give_gold", amount=10)
    fight = Den(["*.*....", "......."], config=holding([wide, high]))
    gold = [fight.play(Dig(cell)).world.single(Purse).gold for cell in ((0, 1), (1, 0), (6, 0))]
    assert gold == [0, 10, 11]


def test_finding_and_using_are_events_and_an_ability_can_give_an_item():
    found = ability("find", "give_item", item="knife_t1")
    used = ability("item_used", "give_points", amount=2, next_round=True)
    fight = Den(["*r.", "ooo"], config=holding([found, used])).play(Dig((1, 0)))
    assert fight.play(UseItem("knife_t1"), END).round.action_points == 8 + 2


def test_a_weakening_happens_to_the_hero_and_to_its_victim_alone():
    sulk = ability("weaken", "raise_attack", amount=10)
    horn = ability("weaken", "damage", ON_TARGET, amount=8)
    fight = den(hero=[horn], foe=[sulk], enemy={"unit_count": 2}).play(Target(1), *flags(3), END)
    assert (fight.dealt, [foe.atk for foe in fight.foes]) == ([0, 8 + 6 + 6], [10, 20])


def test_an_enemy_rises_as_often_as_times_allows():
    fight = den(foe=[ability("death", "revive", only_if=ONCE, share=0.5)], enemy={"hp": 6})
    assert not forecast(fight.world, fight.config).wins
    assert (fight.play(END).foes[0].hp, fight.taken) == (3, 10)
    assert fight.play(END).world.single(Run).outcome is Outcome.WON


def test_the_hero_can_buy_a_second_life_with_banked_points():
    rich = [{"count": "banked_points", "at_least": 16}]
    coin = ability("hero_falls", "revive", only_if=rich, share=0.01)
    coin["do"].append({"action": "bank", "amount": -16})
    fight = den(hero=[coin], enemy={"atk": 250}).play(END, END)
    assert (fight.taken, fight.pack.banked_points) == (500 - 5, 0)
    assert fight.play(END).world.single(Run).outcome is Outcome.LOST


def test_swapped_armour_turns_the_matrix_round():
    fight = den(foe=[ability("round_ends", "swap_armour")], enemy={"armor_type": "b"})
    assert [fight.play(*flags(1, n), END).blows()["damage_b"] for n in range(3)] == [1, 3, 1]


def test_the_expert_keeps_an_item_that_it_does_not_know_for_the_beat_that_it_answers():
    ward = ability("used", "shield", {"who": "hero"}, amount=30)
    enemy = {"pattern": ["charge", "heavy"]}
    fight = den(knife=[ward], knife_t1={"power": 1}, enemy=enemy, nodes=["delve"] * 2)
    fight.pack.items["knife_t1"], choices = 1, []
    for _ in range(2):
        fight.round.action_points = 0
        choices.append(bots.expert(fight.world, fight.config))
        fight.play(END)
    assert choices == [END, UseItem("knife_t1")]


@pytest.mark.parametrize(
    ("row", "told"),
    [
        (ability("always", "heal", amount=1), "use change or waive"),
        (ability("dig", "waive", rule="armour"), "use always"),
        (change("attack", 1, [{"chance": 0.5}]), "cannot depend on chance"),
        (ability("hero_falls", "revive", share=1), "could never fall"),
        (ability("hit", "revive", only_if=ONCE, share=1), "only one that has just fallen"),
        (ability("dig", "heal", only_if=[*ONCE, {"chance": 0.5}], amount=1), "put it last"),
        (ability("hit", "charge", damage="a", amount=1), "too late for a charge"),
        (ability("dig", "give_item", item="spark_aoe"), "cannot be carried"),
        (ability("dig", "summon"), "only an enemy can summon its own kind"),
    ],
)
def test_words_that_could_not_work_together_are_refused(row, told):
    with pytest.raises(ConfigError, match=told):
        holding(hero=[row])
