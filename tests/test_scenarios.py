"""A scenario starts a run at any point, in every command that plays or measures."""

import json
import pickle
import re
import runpy

import pytest
import tomli

from components.dice.table import Harbour, Wallet
from components.run.biomes import Biomes
from components.run.hero import Pack, Vitals
from components.run.inventory import Accessory, Conditions, Part, Purse, Satchel
from components.run.progress import Chronicle, Run
from config.engine.collector import Collector
from config.engine.overrides import apply_overrides
from config.engine.scenarios import ScenarioError, ScenarioFile, write_scenario
from config.schemas import Config
from config.schemas.defense.enemy import bosses_of
from config.schemas.run.scenario import PartPlan, TowerPlan
from ecs.product import Product
from ecs.runs import new_run, open_save
from ecs.session import UNLIMITED
from ecs.storage.autosave import Autosave
from ecs.storage.home import Home
from headless import api
from headless.engine.driver import Driver
from headless.engine.finding import find_product
from headless.engine.lab.job import Job, play_run
from systems.defense.answers import is_answer
from systems.defense.outlook import battles_ahead, bosses
from systems.defense.towers.stats import stats_of
from systems.defense.waves.muster import boss_ahead
from systems.product import PRODUCT
from systems.run.inventory import carried_towers, spare_parts
from systems.run.nodes import EnterNode, LeaveNode
from systems.run.stages import Stage, node_kind, open_lanes, stage_of
from systems.sweep.delves import pack_aids
from tests.commands import status_of
from tests.headless.engine.bench.running import bench_here
from tests.headless.engine.lab.experiments import WAGER, rows_of
from tests.processes import PROJECT

CONFIG = Config.load()
LAST_BOSS = PROJECT / "examples/scenarios/last-boss.toml"
PAGE = (PROJECT / "docs/scenarios.md").read_text(encoding="utf-8")
EXPEDITION, SWEEP, DICE = (f'mode = "{mode}"\n' for mode in ("expedition", "sweep", "dice"))
LATE_HARBOUR = DICE + (
    "rolls_left = 4\ncoins = 100\n"
    "buildings = { market = 3, tavern = 3, warehouse = 3, shipyard = 3, lighthouse = 2 }"
)


@pytest.fixture
def file(tmp_path):
    def write(text):
        (path := tmp_path / "start.toml").write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def start(file):
    return lambda text, seed=1: ScenarioFile.read(file(text)).start(PRODUCT, CONFIG, seed, {})


@pytest.fixture
def command(capsys):
    """Runs one in this process, and gives its status and its JSON."""

    def run(*words, game=PRODUCT):
        return status_of(*words, "--json", game=game), json.loads(capsys.readouterr().out)

    return run


def play(session, until=lambda world: False):
    driver = Driver(session, PRODUCT.bots["casual"])
    while not until(session.world) and driver.advance(UNLIMITED):
        pass
    return session


def test_a_run_starts_where_it_is_told_with_what_it_is_given():
    world = ScenarioFile.read(LAST_BOSS).start(PRODUCT, CONFIG, 1, {}).world
    run, (spike, scatter, mortar) = world.single(Run), carried_towers(world).values()
    assert (run.level_index, run.node_depth, node_kind(world, CONFIG)) == (3, 9, "boss")
    assert (run.theme, world.single(Conditions).heat, world.single(Purse).gold) == (
        "volcano",
        1,
        300,
    )
    assert world.single(Satchel).items == ["shockwave", "cold_snap", "battery"]
    assert (spike.muzzle.quality, spike.muzzle.tags) == (5, ("fire", "shatter", "execution"))
    assert (spike.accessories, scatter.base.durability) == (("magazine", "loader"), 70)
    assert (mortar.muzzle.kind, mortar.base.quality) == ("bombard", 4)
    assert [(part.slot, part.kind) for _, part in spare_parts(world)] == [("muzzle", "prism")]


@pytest.mark.parametrize("mode", CONFIG.modes)
def test_what_is_left_out_is_as_at_the_start_of_the_mode(start, mode):
    ours, usual = (
        start(f'mode = "{mode}"').world,
        new_run(PRODUCT.rules, CONFIG, 1, mode=mode).world,
    )
    assert ours.query(Part) == usual.query(Part)
    if usual.has(Biomes):  # a scenario draws its level anew, and the aids go with the biome
        usual.put(ours.single(Biomes))
        pack_aids(usual, CONFIG)
    for kind in (Run, Purse, Vitals, Pack, Chronicle):
        assert ours.single(kind) == usual.single(kind)


def test_every_kind_of_node_at_every_depth_of_a_map_can_be_the_first(start):
    mode = CONFIG.modes["expedition"]
    for depth in range(len(mode.nodes)):
        for kind in mode.kinds_at(depth):
            session = start(f'{EXPEDITION}node_depth = {depth}\nkind = "{kind}"', seed=depth)
            assert (len(open_lanes(session.world)), session.send(EnterNode())) == (1, None)
            assert node_kind(session.world, CONFIG) is kind


def test_it_stops_after_so_many_nodes_even_across_levels(start):
    text = SWEEP + "node_depth = 7\nnodes = 2\ngains = [{ stat = 'attack', add = 40 }]"
    session = play(start(text))
    assert (session.outcome, session.figures) == ("won", {"nodes_cleared": 2})
    assert (session.world.single(Run).level_index, session.world.single(Run).node_depth) == (2, 0)


def test_a_later_act_with_no_theme_begins_at_the_crossroads(start):
    assert stage_of(start(EXPEDITION + "level_index = 2").world) is Stage.CROSSROADS
    assert stage_of(start(EXPEDITION + 'level_index = 2\ntheme = "plains"').world) is Stage.MAP


def test_the_foes_of_skipped_delves_count_as_met(start):
    met = start(SWEEP + "node_depth = 2").world.single(Chronicle).foes_met
    assert set(met) == {CONFIG.enemy.locate(1, depth)[0].enemy_id for depth in (0, 1)}


def test_a_harbour_can_be_half_built_and_is_written_so(start, tmp_path):
    session = start(LATE_HARBOUR)
    before = write_scenario(PRODUCT, session, tmp_path).read_text()
    session.send(EnterNode())
    assert session.world.single(Wallet) == Wallet(rolls=4, coins=100)
    assert sum(session.world.single(Harbour).levels.values()) == 14
    assert write_scenario(PRODUCT, session, tmp_path).read_text() == before
    assert tomli.loads(before).items() >= tomli.loads(LATE_HARBOUR).items()


@pytest.mark.parametrize("mode", ["defense", "sweep", "expedition"])
def test_a_run_that_is_written_as_a_scenario_starts_again_as_it_stood(mode, tmp_path):
    def belongings(world):
        parts = sorted(repr(part) for _, part in world.query(Part))  # a half-built tower's too
        goods = sorted(each.kind for _, each in world.query(Accessory))
        singles = map(world.single, (Run, Purse, Vitals, Pack, Satchel))
        return [*singles, parts, goods, list(carried_towers(world).values())]

    session = new_run(PRODUCT.rules, CONFIG, 3, mode=mode, difficulty="easy")
    play(session, until=lambda world: world.single(Run).nodes_cleared == 3)
    (tmp_path / "scenario-1.toml").write_text("someone else's")
    path = write_scenario(PRODUCT, session, tmp_path)
    assert belongings(ScenarioFile.read(path).start(PRODUCT, CONFIG, 9, {}).world) == belongings(
        session.world
    )
    assert (tmp_path / "scenario-1.toml").read_text() == "someone else's"


IMPOSSIBLE = [
    ("# Nothing.", "is empty"),
    ('mode = "expedtion"', 'did you mean "expedition"'),
    ('difficulty = "brutal"', "there is no difficulty"),
    ("glod = 5", 'did you mean "gold"'),
    ("gold = -1", "from 0 to"),
    ("gold = = 1", ""),
    (EXPEDITION + "level_index = 4", "has 3 levels"),
    (EXPEDITION + "node_depth = 10", "ends at depth 9"),
    (EXPEDITION + 'kind = "shop"', "no shop at depth 0"),
    (EXPEDITION + "level_index = 3\nnode_depth = 9\nnodes = 2", "ends 1 node from there"),
    (EXPEDITION + 'theme = "vulcano"', 'did you mean "volcano"'),
    (EXPEDITION + 'talents = ["scout", "scout"]', "already has"),
    (EXPEDITION + 'talents = ["scoot"]', 'did you mean "scout"'),
    (EXPEDITION + f"items = {['battery'] * 4}", "room for 3 items"),
    (EXPEDITION + '[[towers]]\ntower = "sentry"\naccessories = ["gyro", "gyro"]', "of quality 1"),
    (EXPEDITION + 'node_depth = 1\nkind = "delve"\nhealth = 0', "no health"),
    ('theme = "volcano"', "defense has no themes"),
    ('items = ["battery"]', "defense has no items"),
    ("health = 5", "defense has no delves"),
    ("rolls = 5", "defense has no dice"),
    ("coins = 5", "no harbour or den"),
    ('towers = [\n"sentry",\n"sentri"]', 'did you mean "sentry"'),
    ('towers = [{ muzzle = "prism", bearing = "swivel" }]', "has no base"),
    ('[[towers]]\ntower = "sentry"\nmuzzle = "swivel"', "there is no muzzle"),
    ('parts = ["prizm"]', 'did you mean "prism"'),
    ('parts = [{ kind = "prism", tags = ["fier"] }]', 'did you mean "fire"'),
    ('parts = [{ kind = "prism", durability = 9999 }]', "a new prism"),
    ('parts = ["prism", "swivel"]\ntowers = []', "no sound base"),
    (SWEEP + 'towers = ["sentry"]', "sweep has no battles"),
    (EXPEDITION + "health = 999", "full health is"),
    (SWEEP + "health = 0", "no health"),
    (SWEEP + "[pack]\nheal_minor = 1", "cannot be carried"),
    (DICE + "[buildings]\nmarkt = 1", 'did you mean "market"'),
    (DICE + "[buildings]\nmarket = 4", "has 3 levels"),
    (LATE_HARBOUR.replace("= 2", "= 3"), "finished already"),
]


@pytest.mark.parametrize(("text", "says"), IMPOSSIBLE)
def test_an_impossible_scenario_is_refused_at_its_line(start, text, says):
    with pytest.raises(ScenarioError) as refusal:
        start(text)
    [found] = refusal.value.diagnostics
    assert (found.line, says in found.message) == (text.count("\n") + 1, True), found


def test_flags_may_add_to_a_scenario_but_not_deny_it(file, command, tmp_path):
    flags = ["--headless", "--ticks", 0, "--scenario", file(DICE)]
    assert command(*flags, "--difficulty", "hard")[1]["difficulty"] == "hard"
    assert command(*flags, "--mode", "sweep")[0] == command(*flags, "--load", "a.save")[0] == 2
    assert command(*flags, game=find_product(str(WAGER)))[0] == 2
    status, result = command("sim", "--scenario", tmp_path / "absent.toml")
    assert (status, result["error"]) == (1, "the scenario has 1 error")


def test_its_saves_and_replays_need_no_file_and_it_earns_nothing(file, command, tmp_path):
    path, save, replay = file(LATE_HARBOUR), tmp_path / "save", tmp_path / "replay"
    flags = ["--headless", "--seed", 4, "--scenario", path]
    command(*flags, "--ticks", 1, "--save", save)
    _, whole = command(*flags, "--record", replay)
    path.unlink()
    _, replayed = command("replay", replay, "--headless")
    assert replayed.items() >= {"verified": True, "state_hash": whole["state_hash"]}.items()
    assert command("--headless", "--load", save)[1] == whole

    session = open_save(save, PRODUCT.rules)
    session.recording = True
    Autosave(Home(PRODUCT), session).close(play(session))
    assert (session.outcome is not None, Home(PRODUCT).profile.history) == (True, [])


def test_a_save_keeps_the_end_of_its_scenario(file, tmp_path):
    api.start(scenario=file("node_depth = 4\nnodes = 1")).save(tmp_path / "save")
    session = open_save(tmp_path / "save", PRODUCT.rules)
    assert [session.send(EnterNode()), session.send(LeaveNode())] == [None, None]
    assert (session.outcome, session.debug) == ("won", True)


def test_the_lab_plays_it_and_counts_its_nodes_from_the_start(command):
    flags = ["--runs", 2, "--jobs", 1, "--scenario", LAST_BOSS]
    _, result = command("compare", *flags, "--set-after", "defense_enemy.monolith.hp=1e9")
    assert (result["after"]["lost_at"], result["after"]["scenario"]) == ({"1": 2}, "last-boss.toml")
    assert "--scenario" in result["watch"]["after"]
    [row] = api.simulate(runs=1, scenario=LAST_BOSS, rows=True)["rows"]
    assert (row["last_node"], row["gold_1"]) == ("boss", 300)
    assert row["state_hash"] == command("--headless", "--seed", 1, *flags[-2:])[1]["state_hash"]


def test_a_scenario_names_its_boss_and_its_affixes_and_is_written_back_with_them(start):
    session = start('node_depth = 7\nboss = "shepherd"\naffixes = ["swift", "stony"]')
    world = session.world
    assert (bosses(world, CONFIG), battles_ahead(world, CONFIG)[0].affixes) == (
        {None: "shepherd"},
        ("swift", "stony"),
    )
    keys = PRODUCT.scenarios.capture(world, CONFIG)
    assert (keys["boss"], keys["affixes"]) == ("shepherd", ["swift", "stony"])
    assert battles_ahead(start("node_depth = 7\naffixes = []").world, CONFIG)[0].affixes == ()
    with pytest.raises(ScenarioError, match='"drone" is no boss'):
        start('boss = "drone"')


def test_each_boss_has_a_scenario_whose_documented_edit_makes_its_tower_an_answer():
    page = (PROJECT / "docs/enemies.md").read_text(encoding="utf-8")
    edits = dict(re.findall(r"^\| `(boss-\S+)` \| `(\S+)` \|", page, re.MULTILINE))
    met = {}
    for name, edit in edits.items():
        for config in (CONFIG, apply_overrides(CONFIG, [f"defense_tower.{edit}"], Collector())[0]):
            path = PROJECT / f"examples/scenarios/{name}.toml"
            world = ScenarioFile.read(path).start(PRODUCT, config, 1, {}).world
            [tower], row = carried_towers(world).values(), boss_ahead(world, config)
            met.setdefault(row.key, []).append(
                is_answer(stats_of(config, tower), row.boss.answered_by)
            )
    assert met == {row.key: [False, True] for row in bosses_of(CONFIG, None)}


def test_runs_of_two_scenarios_are_never_mixed(file, command, tmp_path, monkeypatch):
    monkeypatch.setattr("headless.engine.lab.report.page.write_report", lambda *_: None)
    flags = ["sim", "--runs", 2, "--jobs", 1, "--out", tmp_path / "out", "--scenario"]
    assert command(*flags, file(LATE_HARBOUR))[0] == 0
    assert rows_of(tmp_path / "out")[0]["scenario"] == "start.toml"
    assert command(*flags, file(f"# A comment.\n{LATE_HARBOUR}"))[1]["resumed"] == 2
    assert "another scenario" in command(*flags, file(DICE))[1]["error"]


def test_tune_tries_each_value_from_the_scenario(file, command, tmp_path, monkeypatch):
    monkeypatch.setattr("headless.engine.lab.report.page.write_report", lambda *_, **__: None)
    aim = ["--vary", "dice_game.duo.fallback_coins=0..1", "--target", "throws=50"]
    flags = ["--runs", 10, "--jobs", 1, "--out", tmp_path / "out", "--scenario", file(LATE_HARBOUR)]
    _, result = command("tune", *aim, *flags)
    assert result["scenario"] == "start.toml"
    assert max(each["mean"] for each in result["tried"]) < 10


def test_a_worker_needs_no_file(file):
    path = file(LATE_HARBOUR)
    job = Job.of(PRODUCT, CONFIG, {"mode": "dice"}, "casual", scenario=ScenarioFile.read(path))
    path.unlink()
    assert play_run(pickle.loads(pickle.dumps(job)), 1).figure("buildings") >= 4


def test_bench_tick_measures_from_it():
    status, printed = bench_here("tick", "--scenario", LAST_BOSS, "--ticks", 20)
    assert (status, "last-boss.toml" in printed, "defense" in printed) == (0, True, True)


def test_the_page_has_every_key_and_its_examples_start(start):
    described = re.findall(r"`(\w+)`", "".join(re.findall(r"^\| ([^|]*)", PAGE, re.MULTILINE)))
    schemas = (PRODUCT.scenarios.keys, TowerPlan, PartPlan)
    assert sorted(described) == sorted(key for each in schemas for key in each.model_fields)
    for block in re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL):
        assert stage_of(start(block).world) is Stage.MAP


def test_an_outside_game_has_scenarios_by_following_the_page(file, command, tmp_path):
    starter = find_product(str(PROJECT / "headless/new_game"))
    [code] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    (source := tmp_path / "scenarios.py").write_text(code.replace("from .", "from starter."))
    scenarios = runpy.run_path(str(source))["SCENARIOS"]
    game = Product(**vars(starter)["given"] | {"name": "starter", "scenarios": scenarios})
    flags = ["--headless", "--ticks", 0, "--save", tmp_path / "save", "--scenario"]
    assert command(*flags, file("health = 2"), game=game)[1]["health_left"] == 2
    written = write_scenario(game, open_save(tmp_path / "save", game.rules), tmp_path)
    assert tomli.loads(written.read_text()) == {"health": 2}
    _, refusal = command(*flags, file('health = 999\nmode = "long"'), game=game)
    assert [each["line"] for each in refusal["diagnostics"]] == [1, 2]
