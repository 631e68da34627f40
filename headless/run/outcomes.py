"""The lab's tables of how runs ended: at which node, with which kit, and with how much gold."""

from components.run.inventory import Purse
from components.run.progress import Run
from ecs.game import Outcome
from ecs.world import World
from headless.engine.lab.record import Breakdown, Column, RunRecord
from headless.run.breakdowns import interval_of, name_in


def note_outcome(record: RunRecord, world: World, cheapest_visit: int | None) -> None:
    """Call this as the run ends. `cheapest_visit` is None if no shop had anything to sell."""
    run, gold = world.single(Run), world.single(Purse).gold
    is_won = run.outcome is Outcome.WON
    lost_at = None if is_won else len(record.route) + run.stranded
    for node in range(1, (lost_at or len(record.route)) + 1):
        record.add_to("node", str(node), (1, int(node == lost_at)))
    if run.kit:
        record.add_to("kit", run.kit, (1, int(is_won)))
    if cheapest_visit is not None:
        amounts = 1, gold, cheapest_visit, int(gold < cheapest_visit)
        record.add_to("gold", "won" if is_won else "lost", amounts)


BREAKDOWNS = {
    "node": Breakdown(
        title="Nodes",
        note="Nodes are counted from 1, through all the levels of a run.",
        amounts=("reached", "lost"),
        columns=(
            Column("Reached", "reached", is_total=True),
            Column("Lost there", "lost", "reached", is_percent=True),
            Column("Share of all losses", "lost", is_share=True, is_percent=True, has_bar=True),
        ),
        name_of=lambda config, key: f"Node {key}",
        place_of=int,
    ),
    "kit": Breakdown(
        title="Kits",
        note="The last column is the 95% interval of the win rate.",
        amounts=("runs", "won"),
        columns=(
            Column("Runs", "runs", is_total=True),
            Column("Wins", "won", "runs", is_percent=True, has_bar=True),
        ),
        name_of=name_in("kit"),
        verdict=interval_of("won", "runs"),
    ),
    "gold": Breakdown(
        title="Gold at the end",
        note=(
            "A run's cheapest visit is the lowest price that it saw in any shop. A run has spent "
            "out if it ends with less than that, so the median run has if over half have. The last "
            "column is the 95% interval of that share."
        ),
        amounts=("runs", "gold_left", "cheapest_visit", "spent_out"),
        columns=(
            Column("Runs", "runs", is_total=True),
            Column("Mean left", "gold_left", "runs"),
            Column("Cheapest visit", "cheapest_visit", "runs"),
            Column("Spent out", "spent_out", "runs", is_percent=True, has_bar=True),
        ),
        name_of=lambda config, key: f"Runs {key}",
        place_of=("won", "lost").index,
        is_printed=True,
        verdict=interval_of("spent_out", "runs"),
    ),
}
