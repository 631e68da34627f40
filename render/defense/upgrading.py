"""The inspector's buttons that upgrade a tower: one for a level, or one for each fork."""

from components.defense.towers import Tower
from config.engine.player.figures import figure
from config.engine.player.words import local, words
from config.schemas.run.abilities import Role
from render.api import Rect, Ui, icons, key, theme
from render.defense.controls import Controls
from render.parts.abilities import describe_all
from render.parts.art import ELEMENTS, turret_icon, turret_of
from render.parts.wording import describe_fork
from systems.defense.abilities.held import held_by
from systems.defense.towers.armoury import form_of, placed_stats
from systems.defense.towers.building import UpgradeTower, why_not_upgrade
from systems.defense.towers.stats import Stats, levels_of

_FORK_KEYS = {"U": key.U, "I": key.I}


def upgrade_button(
    ui: Ui, area: Rect, controls: Controls, tower: Tower, better: Stats | None
) -> None:
    """With nothing better to buy, it names the fork that the tower has taken, if any."""
    world, config, command = controls.world, controls.config, UpgradeTower(tower.id)
    if better:
        label = words("inspector.upgrade", price=figure(better.price))
        tip = "\n".join([words("inspector.upgrade_tip"), *_gains(controls, tower, better)])
    elif fork := (stats := placed_stats(world, config, tower)).fork:
        label, tip = local(fork.display_name), describe_fork(config, fork, stats.power)
    else:
        label, tip = words("inspector.last_level"), ""
    refusal = why_not_upgrade(world, config, command)
    controls.button(ui, area, label, command, refusal, keys=(key.U,), tip=tip)


def fork_buttons(
    ui: Ui, area: Rect, controls: Controls, tower: Tower, upgrades: list[Stats]
) -> Stats:
    """Returns the upgrade under the pointer, or else the first."""
    world, config, shown = controls.world, controls.config, upgrades[0]
    places = zip(upgrades, area.columns(len(upgrades), gap=6), _FORK_KEYS, strict=False)
    for number, (better, place, letter) in enumerate(places):
        command = UpgradeTower(tower.id, number)
        tip = "\n".join([*_gains(controls, tower, better), words("inspector.fork_tip", key=letter)])
        refusal = why_not_upgrade(world, config, command)
        controls.button(ui, place, "", command, refusal, keys=(_FORK_KEYS[letter],), tip=tip)
        _fork_face(ui, place.inset(5, 4), better, is_open=refusal is None)
        shown = better if ui.pointer and place.holds(ui.pointer) else shown
    return shown


def _fork_face(ui: Ui, area: Rect, better: Stats, is_open: bool) -> None:
    assert better.fork
    canvas, (icon, text) = ui.canvas, area.cut_left(30, gap=3)
    picture = turret_of(better.muzzle, better.fork)
    turret_icon(canvas, icon.inset(0, 3), picture, ELEMENTS[better.base.element])
    name, price = text.rows(2, gap=0)
    colour = theme.TEXT if is_open else theme.DISABLED
    canvas.text(local(better.fork.display_name), name, theme.SMALL_BOLD, colour)
    coin, price = price.cut_left(11, gap=4)
    colour = theme.ENERGY if is_open else theme.DISABLED
    icons.energy(canvas, coin.x, coin.y, 11, colour)
    canvas.text(figure(better.price), price, theme.SMALL, colour)


def _gains(controls: Controls, tower: Tower, better: Stats) -> list[str]:
    """What an upgrade brings beside its numbers: any fork, and its level's abilities."""
    config = controls.config
    gained = levels_of(config)[form_of(config, tower).level + 1].abilities
    lines = describe_all(config, held_by(config, Role.TOWER, gained), better.power)
    return [describe_fork(config, better.fork, better.power), *lines] if better.fork else lines
