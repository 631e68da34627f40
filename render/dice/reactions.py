"""The sparks for each event that is not a roll."""

from components.dice.mini_games import ALARM, Heist, SlapDown
from components.dice.table import Harbour
from config.schemas import Config
from ecs.world import World
from render.dice import heist, layout, slap_down
from render.dice.harbour import card_places
from render.dice.sparks import Sparks
from render.engine.drawing import theme
from systems.dice.events import Built, Collected, Opened, Slapped


def sparks_for(sparks: Sparks, world: World, config: Config) -> None:
    events = world.events
    for built in events.of(Built):
        card = card_places(world.single(Harbour))[built.building]
        colour = theme.of_hue(config.dice_building[built.building].hue)
        sparks.burst((card.x, layout.SCENE.bottom - 90), colour, 110, 28)
    for slapped in events.of(Slapped):
        raid = world.single(SlapDown)
        slap, card = raid.slaps[slapped.building], slap_down.card_places(raid)[slapped.building]
        colour = theme.SHIELD if slap and slap.shielded else theme.ORANGE
        sparks.burst((card.x, card.top - 110), colour, 140, 40)
    for opened in events.of(Opened):
        doors = world.single(Heist).doors
        door = heist.door_places(len(doors))[opened.door]
        colour = theme.DANGER if doors[opened.door] == ALARM else theme.GOLD
        sparks.burst((door.x, door.y), colour, 90, 18)
    for collected in events.of(Collected):
        sparks.coins((layout.TRAY.x, layout.TRAY.y), collected.coins)
