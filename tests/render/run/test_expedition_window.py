from components.run.progress import Chart, Run
from ecs.runs import open_save
from ecs.storage.home import Home
from render.engine.drawing import theme
from systems.product import PRODUCT
from tests.processes import module
from tests.render.harness.player import MAIN_BUTTON, playing
from tests.systems.past_runs import ended

FIRST_TALENT, TYPED_SEED = (150, 336), (1045, 620)


def test_random_input_on_every_screen_causes_no_error(display, tmp_path):
    sent = module("tests.render.run.expedition_screens", tmp_path, DISPLAY=display).split()
    wanted = "run.ChooseTheme run.Repair run.BuyGood run.Restock defense.CallWave dice.Roll"
    wanted += " run.MergeParts run.MoveTag"
    assert set(wanted.split()) <= set(sent)


def test_real_input_buys_a_talent_and_starts_a_hard_expedition_on_a_typed_seed(display, tmp_path):
    Home(PRODUCT).finish(ended(1, difficulty="normal"))
    with playing(display, "--save", tmp_path / "save") as player:
        player.wait_for_colour(60, 558, theme.ACCENT)
        player.click(5, 5)
        player.press("t")
        player.click(*FIRST_TALENT)
        player.press("Escape", "d")
        player.click(*TYPED_SEED)
        player.press("4", "2", "Return", "5")
        player.wait_for_colour(*MAIN_BUTTON, theme.ACCENT)
        player.press("Return", "Escape", "q")
        assert player.report()["seed"] == 42
    world = open_save(tmp_path / "save", PRODUCT.rules).world
    assert (world.single(Run).difficulty, world.single(Run).talents) == ("hard", ("field_kit",))
    assert (world.single(Chart).lanes, Home(PRODUCT).profile.tokens) == ([0], 1)
