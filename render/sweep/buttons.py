"""The hero's items, the hint, the new board, and the end of the round."""

from functools import partial

from arcade import key

from components.run.hero import Pack
from components.sweep.fight import Round
from config.engine.player.words import words
from render.engine.drawing import theme
from render.engine.drawing.canvas import MIDDLE
from render.engine.widgets.ui import NUMBER_KEYS, Look, Ui
from render.run.pack import pack_contents
from render.sweep import layout
from render.sweep.controls import Controls
from systems.sweep.board.aids import AskHint, Refresh, why_not_hint, why_not_refresh
from systems.sweep.combat.rewards import UseItem, why_not_use
from systems.sweep.combat.settlement import EndRound


def item_buttons(ui: Ui, controls: Controls) -> None:
    world, config = controls.world, controls.config
    if not (contents := pack_contents(config, world.single(Pack))):
        ui.canvas.text(words("fight.no_items"), layout.ITEMS, theme.SMALL, theme.DISABLED, MIDDLE)
    entries = {(name, is_aid): (label, tip) for name, is_aid, label, tip in contents}
    slots = controls.items.arrange(list(entries))
    places = layout.ITEMS.columns(max(len(slots), 3), gap=6)
    for number, (item, area) in enumerate(zip(slots, places, strict=False)):
        if item is None:
            continue
        (name, is_aid), (label, tip) = item, entries[item]
        refusal = None if is_aid else why_not_use(world, config, UseItem(name))
        ui.button(
            area,
            label,
            partial(controls.hold, name) if is_aid else partial(controls.send, ui, UseItem(name)),
            keys=NUMBER_KEYS[number] if number < len(NUMBER_KEYS) else (),
            tip=f"{tip} ({number + 1})",
            why_not=controls.why_not(refusal),
            look=Look.CHOSEN if is_aid and name == controls.aid else Look.PLAIN,
        )


def round_buttons(ui: Ui, controls: Controls, hint_showing: bool) -> None:
    world, config, costs = controls.world, controls.config, controls.config.action_economy
    hint, refresh, end = layout.BUTTONS.columns(3, gap=6)
    ui.button(
        hint,
        words("fight.hint"),
        partial(controls.send, ui, AskHint()),
        keys=(key.H,),
        tip=words("fight.hint_tip", cost=costs.hint_ap_cost),
        why_not=words("fight.hint_showing")
        if hint_showing
        else controls.why_not(why_not_hint(world, config)),
    )
    ui.button(
        refresh,
        words(
            "fight.refresh", banked=world.single(Pack).banked_points, cost=costs.rap_refresh_cost
        ),
        partial(controls.send, ui, Refresh()),
        keys=(key.R,),
        tip=words("fight.refresh_tip", cost=costs.rap_refresh_cost),
        why_not=controls.why_not(why_not_refresh(world, config)),
    )
    ui.button(
        end,
        words("fight.end"),
        partial(controls.send, ui, EndRound()),
        keys=(key.E,),
        tip=words("fight.end_tip"),
        why_not=controls.why_not(),
        look=Look.OUTLINED if world.single(Round).action_points >= costs.dig_ap_cost else Look.MAIN,
    )
