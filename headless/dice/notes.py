"""What the lab keeps and shows of a harbour or a den."""

from components.dice.table import Harbour
from components.dice.trace import Trace
from config.schemas import Config, Mode
from config.schemas.run.modes import NodeKind
from headless.engine.lab.record import Count, Figure, Share, group_of
from headless.engine.lab.tally import Tally
from headless.run.notebook import GameNotes, Notebook, most_nodes
from systems.dice.events import Collected
from systems.dice.standing import finished


def _note_harbour(notebook: Notebook, command: object) -> None:
    world = notebook.world
    for paid in world.events.of(Collected):
        if result := world.single(Trace).result_key:
            notebook.count("lucky", f"lucky_result.{result}", 1)
            notebook.count("lucky_coins", f"lucky_result.{result}", paid.coins)
    is_first = "dice_building" not in map(group_of, notebook.picked)
    if is_first and (built := finished(world, notebook.config)):
        notebook.offer(f"dice_building.{name}" for name in world.single(Harbour).levels)
        notebook.pick(f"dice_building.{min(built)}")


def _figures(config: Config, mode: Mode) -> dict[str, Figure]:
    harbours = most_nodes(mode, lambda kind: kind is NodeKind.HARBOUR)
    buildings = config.dice_game[mode.dice_game].plots if mode.dice_game else 0
    chart = "Where runs end" if "dice" in mode.games and mode.length == 1 else ""
    return {
        "throws": Figure("Throws"),
        "lucky_dice": Figure("Lucky Dice"),
        "coins": Figure("Coins won"),
        "buildings": Figure("Buildings finished", most=harbours * buildings, chart=chart),
    }


def _share_of_results(tally: Tally, thing: str) -> Share:
    results, coins = tally.counts["lucky"], tally.counts["lucky_coins"]
    if not (count := results[thing]):
        return Share(0)
    remark = f"{count / tally.played:.1f} a run, {coins[thing] / count:,.0f} coins"
    return Share(count / results.total(), remark)


_RESULTS = Count(
    groups={"lucky_result": "Share of all results, and what each pays"},
    share=_share_of_results,
    section=("Lucky results", ""),
    prefix="",
    tops={"top_lucky_result": "lucky_result"},
)
NOTES = GameNotes(
    after_command=_note_harbour,
    figures=_figures,
    counts={"lucky": _RESULTS, "lucky_coins": Count()},
    picks={"dice_building": "First building finished"},
)
