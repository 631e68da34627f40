"""Expeditions played by bots, on the shipped tables and on brief ones."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.run.progress import Run
from config.schemas import Config
from ecs.replay import read_replay, write_replay
from headless.run.bots import NAMES
from systems.games import new_run
from systems.product import PRODUCT
from tests.doctoring import is_refused_or_plays_on
from tests.runs import played, to_its_end
from tests.systems.run.trip import BRIEF_EXPEDITION, landmarks


def test_the_expert_finishes_all_three_acts_of_the_shipped_tables():
    runs = (played(new_run(Config.load(), "expedition", seed), "expert") for seed in range(1, 5))
    assert any(each.world.single(Run).nodes_cleared == 30 for each in runs)


@pytest.mark.parametrize("bot", NAMES)
def test_every_bot_ends_a_run_whose_replay_matches(bot, tmp_path):
    session = new_run(
        BRIEF_EXPEDITION, "expedition", 3, talents=tuple(BRIEF_EXPEDITION.meta.talent)
    )
    session.recording = True
    write_replay(tmp_path / "replay", played(session, bot))
    playback = to_its_end(read_replay(tmp_path / "replay", PRODUCT.rules))
    assert (playback.verified, playback.session.state_hash()) == (True, session.state_hash())


def test_the_landmarks_cover_every_kind_of_node_and_every_theme():
    kinds, stages, themes = (set(each) for each in zip(*landmarks(), strict=True))
    mode = BRIEF_EXPEDITION.modes["expedition"]
    assert (kinds, themes) == (set(mode.kinds), set(mode.themes))
    assert stages >= {"map", "game", "overtime", "event", "shop", "forge", "spoils", "crossroads"}


@settings(max_examples=100)
@given(st.data(), st.sampled_from([-1, 0, 1, 3, 7, 500, 2**53, "x", "den", None, [], True]))
def test_a_save_with_any_one_value_changed_is_refused_or_plays_on(data, value):
    snapshot = landmarks()[data.draw(st.sampled_from(sorted(landmarks())))]
    assert is_refused_or_plays_on(BRIEF_EXPEDITION, snapshot, data, value, "casual", 60)
