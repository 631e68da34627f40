"""The round: action points, the three charges, the forecast, and the hero's buttons."""

from functools import partial

from components.run.hero import Pack
from components.sweep.fight import HERO, Round
from components.sweep.log import Deed
from config.schemas import Config
from config.schemas.sweep.settlement import WEAKEN
from render.api import (
    MIDDLE,
    NUMBER_KEYS,
    RIGHT,
    Look,
    Rect,
    Ui,
    figure,
    icons,
    key,
    local,
    theme,
    words,
)
from render.run.pack import pack_contents
from render.sweep import layout
from render.sweep.controls import Controls
from render.sweep.fighters import shield_badge, status_row
from render.sweep.portraits import CHARGES
from render.sweep.standing import Standing
from render.sweep.wording import describe_blow, describe_effect, describe_step
from systems.sweep.board.aids import AskHint, Refresh, why_not_refresh
from systems.sweep.combat.costs import why_not_spend
from systems.sweep.combat.damage import beats_ahead, can_be_weakened
from systems.sweep.combat.rewards import UseItem, why_not_use
from systems.sweep.combat.settlement import EndRound
from systems.sweep.combat.stats import Stats

_MOST_PIPS = 32
_MOST_TOLD = 12
"""The most lines about abilities that the forecast's tooltip has."""


def round_panel(ui: Ui, config: Config, standing: Standing) -> None:
    top, area = ui.panel(layout.ROUND).inset(0, -4).cut_top(24, gap=6)
    charges, area = area.cut_top(60, gap=6)
    marks, outcome = area.cut_top(24, gap=4)
    _points(ui, top, standing)
    _charges(ui, charges, standing)
    statuses, weaken = marks.cut_right(250)
    statuses = shield_badge(ui, statuses, standing.shield, words("fight.shield_tip"))
    status_row(ui, statuses, config, standing.statuses[HERO])
    if not standing.settled:
        _weaken(ui, weaken, config, standing)
        _forecast(ui, outcome, config, standing)


def fallen_panel(ui: Ui, standing: Standing) -> None:
    """It replaces the round and its buttons, whose figures lose their relics as the hero falls."""
    area = layout.ROUND._replace(height=layout.BUTTONS.bottom - layout.ROUND.top)
    ui.panel(area)
    title, advice = Rect.around(area.x, area.y, area.width, 56).rows(2, gap=0)
    fell = words("fight.hero_fell", number=standing.round.number)
    ui.canvas.text(fell, title, theme.BODY_BOLD, theme.DANGER, MIDDLE)
    ui.canvas.text(words("fight.see_log"), advice, theme.SMALL, theme.MUTED, MIDDLE)


def _points(ui: Ui, area: Rect, standing: Standing) -> None:
    canvas, costs, left = ui.canvas, standing.stats, standing.round.action_points
    title, area = area.cut_left(92)
    canvas.text(words("fight.round", number=standing.round.number), title, theme.BODY_BOLD)
    bank, area = area.cut_right(92)
    banked = words("fight.banked", points=figure(standing.banked_points))
    canvas.text(banked, bank, theme.SMALL, theme.MUTED, RIGHT)
    ui.hotspot(bank, tip=words("fight.banked_tip", cost=costs.refresh_cost))
    label, pips = area.cut_right(120)
    canvas.text(words("fight.points", points=left), label, theme.SMALL_BOLD, theme.ENERGY, RIGHT)
    count = min(max(costs.action_points, left), _MOST_PIPS)
    pips = pips._replace(width=min(pips.width, 24 * count))
    for number, place in enumerate(pips.columns(count, 0)):
        size = min(place.width - 2, 17)
        icons.energy(canvas, place.x, place.y, size, theme.ENERGY if number < left else theme.LINE)
    flag, pull = costs.flag_cost, costs.pull_cost
    ui.hotspot(area, tip=words("fight.points_tip", dig=costs.dig_cost, flag=flag, pull=pull))


def _charges(ui: Ui, area: Rect, standing: Standing) -> None:
    canvas, rules = ui.canvas, standing.stats
    most = figure(rules.cell_cap)
    facts = {"cell": figure(rules.cell_charge), "flag": figure(rules.flag_charge)}
    facts["cap"] = words("fight.cap", cap=most) if rules.cell_cap else ""
    for (deed, damage, terms), place in zip(standing.forecast.blows, area.columns(3), strict=True):
        colour, (charge, offense, armour) = CHARGES[deed], terms
        canvas.box(place, colour, fill=0.07, stroke=1)
        number, text = place.inset(9, 8).cut_right(39, gap=0)
        style = theme.TITLE if damage < 100 else theme.BODY_BOLD
        canvas.text(figure(damage), number, style, colour, RIGHT)
        name, sums = text.rows(2, gap=0)
        times = "" if offense * armour == 100 * 100 else f"  ×{offense * armour / 100**2:g}"
        canvas.text(words(f"charge.{deed}") + times, name, theme.SMALL_BOLD, colour)
        form = "capped" if deed is Deed.DAMAGE_A and rules.cell_cap else deed
        within = min(charge, standing.round.damage_a)
        note = words(f"charge_note.{form}", charge=figure(within), most=most, **facts)
        note += f" +{figure(charge - within)}" if form == "capped" and charge > within else ""
        canvas.text(note, sums, theme.SMALL, theme.MUTED)
        title, tip = words(f"charge.{deed}"), words(f"charge_tip.{deed}", **facts)
        ui.hotspot(place, tip=f"{title}\n{tip}\n{describe_blow(deed, terms, damage)}")


def _weaken(ui: Ui, area: Rect, config: Config, standing: Standing) -> None:
    rules, outlook, weaken = config.settlement, standing.forecast, config.status_effect[WEAKEN]
    needed = standing.stats.weaken_flags
    kind, foe = standing.kinds[outlook.target], standing.foes[outlook.target]
    beat, damage = beats_ahead(kind, foe, standing.round.number)[0]
    is_harmless = not (damage or beat.is_trick) and weaken.duration_settlements == 1
    states = {
        "wasted": outlook.weakens and is_harmless and not outlook.kills,
        "ready": outlook.weakens,
        "immune": not can_be_weakened(standing.stats, foe),
        "spoilt": standing.round.mistakes,
    }
    state = next((name for name in states if states[name]), "building")
    colours = {"ready": theme.ACCENT, "wasted": theme.GOLD, "building": theme.TEXT}
    colour = colours.get(state, theme.DISABLED)
    icon, label = area.cut_left(16, gap=6)
    icons.flag(ui.canvas, icon.x, icon.y, 17, colour)
    text = words(f"weaken.{state}", flags=outlook.flags, needed=needed)
    ui.canvas.text(text, label, theme.SMALL, colour)
    effect = describe_effect(config, weaken, 1)
    tip = words("weaken.tip", needed=needed, rounds=rules.weaken_immune_rounds)
    ui.hotspot(area, tip=f"{local(weaken.display_name)}\n{tip}\n{effect}")


def _forecast(ui: Ui, area: Rect, config: Config, standing: Standing) -> None:
    outlook, canvas = standing.forecast, ui.canvas
    lines = [describe_step(config, step, standing.kinds) for step in outlook.abilities]
    doubt = [words("fight.chance_tip")] * (not outlook.is_certain)
    about = words("fight.forecast"), words("fight.forecast_tip")
    ui.hotspot(area, tip="\n".join([*about, *doubt, *lines[:_MOST_TOLD]]))
    fatal = outlook.taken >= standing.hero.hp
    deal = words("fight.kill" if outlook.kills else "fight.deal", damage=figure(outlook.dealt))
    take = words("fight.fall" if fatal else "fight.take", damage=figure(outlook.taken))
    pieces = (
        (
            words("fight.if_ended" if outlook.is_certain else "fight.if_no_chance"),
            theme.BODY,
            theme.MUTED,
        ),
        (deal, theme.BODY_BOLD, theme.ACCENT if outlook.kills else theme.TEXT),
        (take, theme.BODY_BOLD, theme.DANGER if outlook.taken else theme.TEXT),
    )
    for text, style, colour in pieces:
        _, area = area.cut_left(canvas.text(text, area, style, colour), gap=14)


def item_buttons(ui: Ui, controls: Controls) -> None:
    world, config = controls.world, controls.config
    if not (contents := pack_contents(config, world.single(Pack))):
        ui.canvas.text(words("fight.no_items"), layout.ITEMS, theme.SMALL, theme.DISABLED, MIDDLE)
    entries = {(entry.name, entry.is_aid): entry for entry in contents}
    slots = controls.items.arrange(list(entries))
    places = layout.ITEMS.columns(max(len(slots), 3), gap=6)
    for number, (item, area) in enumerate(zip(slots, places, strict=False)):
        if item is None:
            continue
        entry, keys = entries[item], NUMBER_KEYS[number] if number < len(NUMBER_KEYS) else ()
        use = UseItem(entry.name)
        why_not = controls.why_not(None if entry.is_aid else why_not_use(world, config, use))
        act = (
            partial(controls.hold, entry.name) if entry.is_aid else partial(controls.send, ui, use)
        )
        look = Look.CHOSEN if entry.is_aid and entry.name == controls.aid else Look.PLAIN
        tip = f"{entry.tip} ({number + 1})" if keys else entry.tip
        ui.button(area, "", act, keys=keys, tip=tip, why_not=why_not, look=look)
        entry.draw(ui.canvas, area, theme.DISABLED if why_not else theme.TEXT)


def round_buttons(ui: Ui, controls: Controls, costs: Stats, hint_showing: bool) -> None:
    world, config = controls.world, controls.config
    hint, refresh, end = layout.BUTTONS.columns(3, gap=6)
    label, tip = words("fight.hint"), words("fight.hint_tip", cost=costs.hint_cost)
    showing = words("fight.hint_showing") if hint_showing else None
    why_not = showing or controls.why_not(why_not_spend(world, costs.hint_cost))
    ask = partial(controls.send, ui, AskHint())
    ui.button(hint, label, ask, keys=(key.H,), tip=tip, why_not=why_not)
    label = words("fight.refresh", cost=costs.refresh_cost)
    tip = words("fight.refresh_tip", cost=costs.refresh_cost)
    refusal = why_not_refresh(world, config, Refresh())
    controls.button(ui, refresh, label, Refresh(), refusal, keys=(key.R,), tip=tip)
    label, tip = words("fight.end"), words("fight.end_tip")
    look = Look.OUTLINED if world.single(Round).action_points >= costs.dig_cost else Look.MAIN
    controls.button(ui, end, label, EndRound(), keys=(key.E,), tip=tip, look=look)
