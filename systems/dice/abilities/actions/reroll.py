"""The action `reroll`."""

from components.dice.roll import Throw
from systems.dice.abilities.actions import OnOneDie
from systems.dice.abilities.events import Landed, Now
from systems.dice.roll.throwing import throw_again


class Reroll(OnOneDie):
    """Throws one die again, before any rule looks. A die that was held is left alone."""

    word, events = "reroll", (Landed,)

    def act(self, now: Now, who: int) -> None:
        throw = now.world.get(roll := now.details["roll"], Throw)
        if (die := self.place_in(throw.faces, spared=throw.held)) is not None:
            self.trace(now, die=die)
            throw_again(now.world, now.tables, roll, die)
