"""The lab's tables of builds: the winners' main tags, the parts that are built, and the bosses."""

from collections import Counter

from components.defense.abilities import NONE, Credit
from components.defense.towers import Tower
from components.run.inventory import Sortie
from components.run.progress import Run
from config.schemas import Config
from config.schemas.defense.enemy import EnemyRow
from config.schemas.run.parts import Slot, table_of
from ecs.game import Outcome
from ecs.world import World
from headless.defense.breakdowns import is_battle_lost
from headless.engine.lab.record import Breakdown, Column, RunRecord, group_of
from headless.run.breakdowns import interval_of, name_in, name_of
from headless.run.notebook import Notebook
from systems.defense.plans import Plan, battle_plan
from systems.defense.towers.armoury import placed_stats
from systems.defense.towers.building import UpgradeTower
from systems.parts import stacks_of
from systems.run.stages import node_kind

NO_TAG = "(none)"
"""A key that no tag can have."""
_BUILT = {"defense_fork", *map(table_of, Slot)}
"""The groups of things that the table of parts lists."""


def main_tag(world: World, config: Config) -> str:
    """The tag with the most stacks in the latest battle, where a tower counts by its damage.

    A tie goes to the tag that comes first in its table.
    """
    towers, ledger, weights = world.single(Sortie).towers, world.pool(Credit), Counter[str]()
    dealt = Counter[int]()
    for slot, amount in zip(ledger["slot"].tolist(), ledger["dealt"].tolist(), strict=True):
        dealt[slot] += round(amount)
    for slot in dealt.keys() - {NONE}:
        for tag, stacks in stacks_of(config, towers[slot]).items():
            weights[tag] += stacks * dealt[slot]
    return max((tag for tag in config.tag if weights[tag]), key=weights.__getitem__, default=NO_TAG)


def note_fork(notebook: Notebook, command: UpgradeTower) -> None:
    """A muzzle's forks count as offered in a battle once a tower has taken one of them."""
    if tower := notebook.world.find(command.tower, Tower):
        stats = placed_stats(notebook.world, notebook.config, tower)
        if stats.fork:
            notebook.offer(f"defense_fork.{name}" for name in stats.muzzle.forks)
            notebook.pick(f"defense_fork.{stats.fork.key}")


def note_boss(record: RunRecord, world: World, config: Config) -> None:
    """Call this as the battle of a boss node ends."""
    plan, is_won = battle_plan(world, config), not is_battle_lost(world)
    record.add_to("boss", (plan.boss or _strongest_enemy(plan)).enemy_id, (1, int(is_won)))


def _strongest_enemy(plan: Plan) -> EnemyRow:
    """What counts as the boss if no wave draws one: phases come first, and then health."""
    kinds = (plan.enemies[squad.enemy] for wave in plan.waves for squad in wave.squads)
    return max(kinds, key=lambda row: (bool(row.phases), row.hp))


def note_build(notebook: Notebook) -> None:
    """Call this as the run ends."""
    world, config, record = notebook.world, notebook.config, notebook.record
    run, last_node = world.single(Run), len(record.route)
    is_won = run.outcome is Outcome.WON
    if node_kind(world, config).is_battle and not run.stranded:
        record.add_to("main_tag", main_tag(world, config), (1, int(is_won)))
    for thing in (each for each in record.offered if group_of(each) in _BUILT):
        nodes = record.picked.get(thing, [])
        amounts = True, bool(nodes), is_won and bool(nodes), is_won, is_won and last_node in nodes
        record.add_to("part", thing, map(int, amounts))


BREAKDOWNS = {
    "boss": Breakdown(
        title="Bosses",
        note="The last column is the 95% interval of the share of battles won.",
        amounts=("battles", "won"),
        columns=(
            Column("Battles", "battles", is_total=True),
            Column("Won", "won", "battles", is_percent=True, has_bar=True),
        ),
        name_of=name_in("defense_enemy"),
        is_printed=True,
        verdict=interval_of("won", "battles"),
    ),
    "main_tag": Breakdown(
        title="Main tags",
        note=(
            "A run's main tag is the one with the most stacks in its last battle, where each "
            "tower's stacks are weighted by the damage that it dealt."
        ),
        amounts=("runs", "won"),
        columns=(
            Column("Runs", "runs", is_total=True),
            Column("Wins", "won", "runs", is_percent=True),
            Column("Share of winners", "won", is_share=True, is_percent=True, has_bar=True),
        ),
        name_of=lambda config, key: "No tag" if key == NO_TAG else name_in("tag")(config, key),
        is_printed=True,
    ),
    "part": Breakdown(
        title="Parts and forks",
        note=(
            "Each run that could have built a thing counts once for it. The last column is the 95% "
            "interval of the wins if built. A thing that turns up late is built only by runs that "
            "have lasted, which flatters it."
        ),
        amounts=("had", "built", "won_if_built", "won", "built_to_win"),
        columns=(
            Column("Runs", "had", is_total=True),
            Column("Built", "built", "had", is_percent=True, has_bar=True),
            Column("In winners' last battles", "built_to_win", "won", is_percent=True),
            Column("Wins if built", "won_if_built", "built", is_percent=True),
        ),
        name_of=name_of,
        is_printed=True,
        verdict=interval_of("won_if_built", "built"),
    ),
}
