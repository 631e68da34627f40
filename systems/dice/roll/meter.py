"""The second way to Lucky Dice: enough throws without one."""

from components.dice.roll import Request, Trigger
from components.dice.table import Meter
from config.schemas import Config
from config.schemas.dice.lucky import TriggerSource
from ecs.world import World
from systems.dice.standing import game_row


def fill_meter(world: World, config: Config) -> None:
    """A full meter waits if the roll already leads to a mode."""
    for roll, request in world.query(Request):
        meter, trigger = world.single(Meter), world.find(roll, Trigger)
        meter.throws += 1
        meter.staked += request.bet
        if not trigger and 0 < game_row(world, config).meter_throws <= meter.throws:
            world.add(roll, trigger := Trigger(TriggerSource.METER, mean_bet_percent(meter)))
        if trigger and not trigger.mode_key:
            meter.throws = meter.staked = 0


def mean_bet_percent(meter: Meter) -> int:
    """The mean, so that one high bet on the last throw gains nothing."""
    return 100 * meter.staked // meter.throws
