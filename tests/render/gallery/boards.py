"""The rarer states of Sweep's boards and of Dice's table."""

from components.dice.table import Rival
from systems.dice.mini_games.heist import LeaveHeist, OpenDoor
from systems.dice.mini_games.slap_down import Aim, StopNeedle
from systems.games import new_run
from systems.run.nodes import EnterNode
from tests.render.gallery import SHIPPED
from tests.render.gallery.staging import press, show, wait
from tests.systems.dice.table import CLOVERS, Table, changed, only

SHIPPED_DATA = SHIPPED.to_data()


def fights():
    """Sweep's boards: a fresh one, a large one with every ground, and a round being settled."""
    session = new_run(SHIPPED, "sweep", 2)
    session.send(EnterNode())
    show(session)
    yield "sweep-first"
    board = {"board_width": 30, "board_height": 30, "fog_region_count": 2, "fog_target_ratio": 0.08}
    for ground in ("lava", "ice"):
        board |= {f"{ground}_region_count": 2, f"{ground}_target_ratio": 0.12}
    plans = changed_rows("board_gen", board_biome=["cavern"], max_gen_attempts=2, **board)
    foes = changed_rows("enemy", unit_count=3, unit_count_max=None)
    config = SHIPPED.replacing(plans | foes | changed_rows("variation", unlock_level=1))
    session = new_run(config, "sweep", 1)
    session.send(EnterNode())
    show(session)
    yield "sweep-large"
    press("E")
    wait(1)
    yield "sweep-settling"


def changed_rows(table, **fields):
    return {table: {"rows": [row | fields for row in SHIPPED_DATA[table]["rows"]]}}


def dice_tables():
    """The side panel's tabs, a win, a raid, Lucky Dice and the ends of its games, and a loss."""
    table = Table(SHIPPED)
    show(table.session)
    yield "dice-pays"
    press("T")
    table.world.single(Rival).raid_in = 3
    yield "dice-raid"
    table.roll(6, 6)
    press("T")
    wait(1.1)
    yield "dice-coins"
    for result in ("rocket", "thief"):
        table = Table(changed(SHIPPED, lucky_result=only(result)))
        show(table.session)
        table.roll(*CLOVERS)
        wait(4)
        if result == "rocket":
            yield "lucky-dice"
        wait(2)
        for number in range(3):
            table.send(Aim(number) if result == "rocket" else OpenDoor(number))
            wait(0.2 * number + 0.2)
            table.send(StopNeedle())
        table.send(LeaveHeist())
        wait(1)
        yield f"{result}-over"
    table = Table(SHIPPED)
    table.wallet.rolls = 1
    show(table.session)
    table.roll(2, 4)
    wait(4)
    yield "ending-dice-lost"
