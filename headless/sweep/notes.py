"""What the lab keeps and shows of a fight."""

from components.run.hero import Pack, Vitals
from headless.engine.lab.record import Figure
from headless.run.notebook import GameNotes, Notebook
from systems.holdings import hero_full_health
from systems.sweep.board.aids import UseAid
from systems.sweep.combat.rewards import UseItem


def _note_fight(notebook: Notebook, command: object) -> None:
    world, pack = notebook.world, notebook.world.single(Pack)
    notebook.offer(f"reward.{item}" for item in pack.items)
    notebook.offer(f"aux_item.{item}" for item in pack.aids)
    if isinstance(command, UseItem | UseAid):
        notebook.pick(f"{'reward' if isinstance(command, UseItem) else 'aux_item'}.{command.item}")
    if not world.in_node:
        full = hero_full_health(world, notebook.config)
        notebook.plot("hero_health", world.single(Vitals).hp * 100 // full)


NOTES = GameNotes(
    after_command=_note_fight,
    figures=lambda config, mode: {
        "rounds": Figure("Rounds of Sweep"),
        "clears": Figure("Boards cleared"),
        "perfect_clears": Figure("Perfect boards"),
        "mistakes": Figure("Mistakes"),
    },
    series={"hero_health": "Hero's health after each fight, %"},
    picks={"reward": "Sweep items", "aux_item": "Aids"},
)
