"""The action `hold`."""

from components.dice.roll import Request, Throw
from components.dice.table import Held
from systems.dice.abilities.actions import OnOneDie
from systems.dice.abilities.events import Now, Thrown


class Hold(OnOneDie):
    """Keeps a die for the next throw, unless the bet is raised. That throw cannot hold a die."""

    word, events = "hold", (Thrown,)

    def act(self, now: Now, who: int) -> None:
        world, roll = now.world, now.details["roll"]
        throw = world.get(roll, Throw)
        if not throw.held and (die := self.place_in(throw.faces)) is not None:
            others = world.single(Held).dice if world.has(Held) else ()
            world.put(Held(tuple(sorted({die, *others})), world.get(roll, Request).bet))
            self.trace(now, die=die)
