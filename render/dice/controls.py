"""The bet that the player has chosen, auto-roll, and the needle's pace."""

from components.dice.table import CharmOffer, Rival
from components.dice.trace import Trace
from config.schemas import Config
from ecs.game import Refusal
from ecs.session import Session
from render.api import Ui, words
from render.engine.clock import Clock
from render.run.seat import Seat
from systems.dice.rival import is_guarded
from systems.dice.roll.throwing import Roll, open_bets, why_not_roll

_AUTO_REST_SECONDS = 0.35
_RUN_UP_SECONDS = 0.5


class Controls(Seat):
    def __init__(self, session: Session[Config], watching: bool, clock: Clock) -> None:
        super().__init__(session, watching)
        self.clock = clock
        self.auto = False
        self._bet = 0
        self._rest_seconds = self._run_up_seconds = 0.0
        self.note_roll()

    @property
    def bet(self) -> int:
        """The chosen bet, or the highest under it that the rolls left still cover."""
        bets = open_bets(self.world, self.config) or [self._bet or 1]
        return max((bet for bet in bets if bet <= self._bet), default=bets[0])

    @property
    def needle_is_held(self) -> bool:
        """Whether the needle cannot be stopped yet, so that a pause is no way to aim it."""
        return self._run_up_seconds > 0

    @property
    def raid_is_next(self) -> bool:
        """Whether the raid would land on a throw at this bet."""
        raid_in = self.world.single(Rival).raid_in if self.world.has(Rival) else None
        return raid_in is not None and raid_in < self.bet

    def why_not(self, refusal: Refusal | None = None) -> str | None:
        return super().why_not(refusal) if self.world.in_node else words("dice_hint.over")

    def choose(self, bet: int) -> None:
        self._bet = bet

    def roll(self, ui: Ui) -> None:
        self.send(ui, Roll(self.bet))

    def toggle_auto(self) -> None:
        self.auto, self._rest_seconds = not self.auto, 0.0

    def note_roll(self) -> None:
        """Auto-roll stops wherever a roll leads away from the table, and before a raid lands."""
        if self.world.has(Trace):
            trace = self.world.single(Trace)
            self._bet, self.auto = trace.bet, self.auto and not trace.trigger_source
        if self.raid_is_next and not is_guarded(self.world, self.config):
            self.auto = False

    def note_pause(self) -> None:
        self._run_up_seconds = _RUN_UP_SECONDS

    def update(self, seconds: float, busy: bool) -> None:
        self._run_up_seconds -= seconds
        self._rest_seconds -= seconds * self.clock.speed * (not busy)
        self.auto &= not self.world.has(CharmOffer)  # a roll would decline it
        if self.auto and not busy and self._rest_seconds <= 0:
            self._rest_seconds = _AUTO_REST_SECONDS
            self.auto = not self.why_not(why_not_roll(self.world, self.config, Roll(self.bet)))
            if self.auto:
                self.session.send(Roll(self.bet, auto=True))
