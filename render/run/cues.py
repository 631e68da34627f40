"""Which sound each event makes."""

from components.dice.trace import Trace
from components.sweep.log import Deed, Step
from ecs.state.events import Events
from systems.defense import events as battle
from systems.dice import events as dice
from systems.sweep import events as fight

_BY_EVENT: dict[type, str] = {
    battle.Fired: "shot",
    battle.Killed: "kill",
    battle.Leaked: "hurt",
    battle.Built: "build",
    battle.Sold: "coins",
    battle.WaveStarted: "wave",
    battle.PhaseBegan: "rumble",
    battle.Erupted: "rumble",
    battle.ItemUsed: "lucky",
    fight.Dug: "dig",
    fight.Unearthed: "coins",
    Trace: "dice",
    dice.Built: "build",
    dice.Slapped: "kill",
    dice.Opened: "dig",
    dice.Collected: "coins",
}
_BY_DEED = {
    Deed.MINE: "hurt",
    Deed.MISS: "hurt",
    Deed.FALL: "kill",
    Deed.CLEAR: "lucky",
    Deed.PERFECT: "lucky",
}


def cues(events: Events) -> list[str]:
    names = [_BY_EVENT.get(kind) for kind in events.kinds()]
    return [
        name for name in (*names, *(_BY_DEED.get(step.deed) for step in events.of(Step))) if name
    ]
