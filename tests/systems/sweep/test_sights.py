"""What a bot is told of a fight is what then happens."""

from headless import api
from systems.product import PRODUCT
from tests.systems.sweep.den import Den, flags


def test_a_foes_card_foretells_its_beats_and_counts_statuses_in_this_rounds():
    den = Den(enemy={"pattern": ["attack", "charge", "heavy"]})
    play = api.Play(PRODUCT, den.session)
    assert play.foe_cards[0].beats == [("attack", 10), ("charge", 0), ("heavy", 30)]
    den.play(api.Dig((0, 0)))
    card, forecast = play.foe_cards[0], play.forecast
    assert (len(card.statuses), play.hero_statuses) == (1, [])
    den.play(api.EndRound())
    assert den.taken == card.beats[0][1] == forecast.taken > 10


def test_flags_cost_what_a_bot_is_told_and_count_against_the_mines_left():
    den = Den(action_economy={"flag_place_ap_cost": 3}).play(*flags(2))
    play = api.Play(PRODUCT, den.session)
    assert (play.mines_left, den.round.action_points) == (6 - 2, 8 - 2 * play.action_costs.flag)


def test_the_map_foretells_the_next_fight():
    play = api.start("sweep", 4)
    (delve,) = play.delves_ahead.values()
    play.send(api.EnterNode())
    assert (play.foe_cards[0].hp, play.foe_cards[0].beats[0]) == (delve.hp, delve.beats[0])
    assert (len(play.foe_cards), play.mines_left) == (delve.head_count[0], delve.board.mines)
