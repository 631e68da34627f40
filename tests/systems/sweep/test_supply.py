from collections import Counter

import pytest

from components.sweep.board import NO_REWARD, Buried, Mark
from components.sweep.fight import Fight
from systems.sweep.board.making import install_board
from tests.systems.sweep.den import Den

FOGGY = {
    "board_gen": {"fog_region_count": 2, "fog_target_ratio": 0.25},
    "variation": {"unlock_level": 1},
}
ITEMS = {"knife_t1", "knife_adv", "heal_pack"}


def boards(count, first=False, given=0, **changes):
    """Deal so many boards, each after `given` items. Yield three things about each.

    They are its rewards, each with whether it lies under fog; the number of cells that could hold
    one; and the number of items that the board adds to those given.
    """
    den = Den(None, **changes)
    fight = den.world.single(Fight)
    for _ in range(count):
        fight.boards, den.world.single(Buried).items_given = int(not first), given
        install_board(den.world, den.config)
        buried, cells = den.world.single(Buried), den.cells
        free = (buried.mines == 0) & (cells.marks != Mark.OPEN)
        held = buried.rewards != NO_REWARD
        assert not (held & ~free).any()
        names = [buried.names[each] for each in buried.rewards[held]]
        yield (
            list(zip(names, cells.fog[held], strict=True)),
            free.sum(),
            den.world.single(Buried).items_given - given,
        )


def test_cells_hold_rewards_at_their_chance_and_by_weight():
    made = list(boards(300, reward_config={"cell_reward_chance": 0.3, "active_p0": 0}))
    found = Counter(name for rewards, _, _ in made for name, _ in rewards)
    cells = sum(free for _, free, _ in made)
    shares = {"defense_up_basic": 0.3, "attack_up_basic": 0.3, "spark_aoe": 0.2, "heal_minor": 0.2}
    assert found.keys() == shares.keys()
    for name, share in shares.items():
        assert abs(found[name] - cells * 0.3 * share) < 4 * (cells * 0.3 * share) ** 0.5


def test_a_weight_of_0_is_never_found():
    made = boards(20, reward_config={"cell_reward_chance": 1}, defense_up_basic={"weight": 0})
    assert "defense_up_basic" not in {name for rewards, _, _ in made for name, _ in rewards}


def test_under_fog_every_reward_is_of_the_fog_tier_or_more():
    made = list(boards(60, first=True, reward_config={"cell_reward_chance": 1}, **FOGGY))
    assert all(len(rewards) == free for rewards, free, _ in made)
    under = {name for rewards, _, _ in made for name, foggy in rewards if foggy}
    assert under == {"attack_up_basic", "spark_aoe", "knife_adv"}


@pytest.mark.parametrize(("least", "knives"), [(8, {"knife_t1", "knife_adv"}), (9, {"knife_adv"})])
def test_a_fights_first_board_holds_one_knife_of_the_least_power_or_more(least, knives):
    made = boards(40, first=True, reward_config={"p_min": least})
    items = [[name for name, _ in rewards if name in ITEMS] for rewards, _, _ in made]
    assert ({len(each) for each in items}, {each[0] for each in items}) == ({1}, knives)


@pytest.mark.parametrize(("given", "chance"), [(0, 0.8), (1, 0.2), (2, 0.05)])
def test_later_boards_hold_an_item_ever_more_rarely(given, chance):
    made = list(boards(300, given=given, reward_config={"active_p0": 0.8, "active_decay": 0.25}))
    assert all(sum(name in ITEMS for name, _ in rewards) == more for rewards, _, more in made)
    assert (
        abs(sum(more for _, _, more in made) - 300 * chance)
        < 3.5 * (300 * chance * (1 - chance)) ** 0.5
    )


@pytest.mark.parametrize("wanted", [3, 12, 999])
@pytest.mark.parametrize("sparks", [20, 0])
def test_a_board_holds_the_damage_rewards_asked_for_as_far_as_it_has_room(wanted, sparks):
    supply = {"k_dmg": wanted, "n_draft": 2, "active_p0": 0}
    for rewards, free, _ in boards(10, reward_config=supply, spark_aoe={"weight": sparks}):
        harmful = sum(name in ("spark_aoe", "knife_t1", "knife_adv") for name, _ in rewards)
        assert harmful >= min(wanted, free)


def test_more_drafts_find_the_damage_by_chance_where_fewer_have_to_place_it():
    def above_the_least(drafts):
        made = boards(60, reward_config={"k_dmg": 5, "n_draft": drafts, "cell_reward_chance": 0.3})
        return sum(sum(name == "spark_aoe" for name, _ in rewards) > 5 for rewards, _, _ in made)

    assert above_the_least(999) > above_the_least(1) + 5


def test_a_board_takes_one_scope_of_each_stream_and_a_fight_one_encounter():
    den = Den(None)
    install_board(den.world, den.config)
    scopes = {"board_gen": 2, "encounter": 1, "lineup": 1, "reward_roll": 2}
    assert den.world.rng.snapshot().counters == scopes
