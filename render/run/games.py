"""What the run's screens and the menu know of a game: the `ENTRY` in its `register.py`."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple, Protocol

from components.run.progress import Chronicle
from config.engine.schema.progress import Place
from config.schemas import Config, Mode, registered
from config.schemas.run.abilities import Icon
from config.schemas.run.modes import NodeKind
from config.schemas.run.theme import ThemeRow
from ecs.session import Session
from ecs.world import World
from render.api import Action, Canvas, Colour, Rect, Ui
from render.engine.clock import Clock
from render.engine.sound import Song, Tone
from render.run.seat import Seat

Picture = Callable[[Canvas, Rect], object]


def at_middle(draw: Callable[..., object], *details: object) -> Picture:
    """A picture that calls `draw` with the canvas, the x and y of its area, and the details."""
    return lambda canvas, area: draw(canvas, area.x, area.y, *details)


class View(Protocol):
    """One node of a game on screen."""

    @property
    def busy(self) -> bool:
        """Whether it is still animating what has already happened."""
        return False

    @property
    def tick_speed(self) -> float | None:
        """How fast the ticks run, if not at the clock's speed."""
        return None

    @property
    def danger(self) -> float:
        """From 0 to 1, for the music. It must follow only from what is on screen."""
        return 0.0

    @property
    def is_idle(self) -> bool:
        """Whether ticks pass with nothing to see until the next command."""
        return False

    def take_events(self) -> None:
        """Called after each tick and each command."""

    def update(self, seconds: float) -> None: ...

    def compose(self, ui: Ui, open_menu: Action) -> None: ...

    def pause(self, open_menu: Action) -> None:
        """Stop what runs in real time, because the player has turned to another window."""
        open_menu()


class Node(NamedTuple):
    """How a kind of node is shown."""

    colour: Colour
    icon: Callable[[Canvas, float, float, float, Colour], object]
    """Takes the canvas, x, y, a scale and a colour."""
    has_gold: bool = True
    """The top bar shows the purse in a mode that has such a node."""
    is_contest: bool = True
    """Whether its spoils are headed as a victory, and not by its name."""


class Lesson(NamedTuple):
    name: str
    lit: Rect
    until: type | None = None
    """The command that ends it. With none, a button does."""


class Tutorial(NamedTuple):
    first_node: NodeKind
    """It is taught in the first mode that begins with this."""
    lessons: tuple[Lesson, ...]
    is_interrupted: Callable[[World], bool] = lambda world: False
    """Whether something, such as a mini-game, has taken the place of what the lessons point at."""


class Card(NamedTuple):
    """One thing in the reference. The first line of its text is its name."""

    text: str
    picture: Picture


class Topic(NamedTuple):
    """Something in sight, which a tip explains the first time that a player meets it."""

    name: str
    """As SORT.KEY, such as enemy.drone. The profile keeps it, and `tip.SORT` heads the tip."""
    card: Callable[[], Card]


class Art(NamedTuple):
    """A game's pictures outside play."""

    parade: Callable[[Canvas, Rect, Config], None]
    """Its stretch of the main menu's landscape."""
    poster: Callable[[Canvas, Rect, Config, Mode], None]
    """For the card of a mode that has no other game."""
    souvenir: Callable[[Canvas, Rect, Seat], None]
    """What stands in the landscape at the end of a run whose last node is of this game."""
    bustle: Callable[[Canvas, Rect, Config, float], None] | None = None
    """What moves in its stretch of the menu, at so many seconds. The other pictures are still."""


class Scouting(NamedTuple):
    """What the map tells of a node that the run has yet to reach."""

    lines: tuple[str, ...] = ()
    """For its tooltip."""
    marks: tuple[Icon, ...] = ()


class Entry(NamedTuple):
    view: Callable[[Session[Config], Clock, bool], View]
    """Takes the session, the clock, and whether the player only watches."""
    state: type
    """A component that is new in each of its nodes."""
    sounds: Mapping[type, Tone]
    """By kind of event."""
    song: Callable[[ThemeRow | None], Song]
    """Its music in a land, or in a mode that has none."""
    nodes: Mapping[NodeKind, Node]
    tutorial: Tutorial
    chapters: Mapping[str, Callable[[Config], Iterator[Card]]]
    """Of the reference."""
    verdict: Callable[[World], str]
    """How its last node ended, in a sentence."""
    figures: Callable[[Chronicle, int], dict[str, str]]
    """For the summary, given how many games share the room."""
    art: Art
    topics: Callable[[Seat], Iterator[Topic]]
    """What is in sight in one of its nodes, the most pressing first."""
    spare_panel: Rect
    """The part of its screen that a tip or a tutorial's note may cover."""
    briefing: Callable[[Ui, Seat, NodeKind], tuple[Rect | None, str] | None] = lambda *_: None
    """Takes over the map before its node. Returns any room left for the route, and the hint."""
    outlook: Callable[[Ui, Rect, Rect, Seat, Place, NodeKind, int], None] | None = None
    """Fills the title and body of the map's panel about a node that lies ahead, by some lane."""
    scout: Callable[[Seat, int, NodeKind], Scouting] = lambda *_: Scouting()
    """For a node of its own, at some depth of the level that the run is in."""
    boss: Callable[[Seat], Card | None] = lambda seat: None
    """The one that waits at the end of the level, if that is a node of this game."""
    boss_of_land: Callable[[Seat, str], Card | None] = lambda seat, land: None
    """The one that would wait there if the level lay in that land."""
    unlockables: Mapping[str, Callable[[Config, str], str]] = {}
    """For each of its tables whose rows can be unlocked, what the row of some key does."""
    gauge: Callable[[Ui, Rect, Seat], None] | None = None
    """Its part of the top bar between nodes."""
    switches: tuple[str, ...] = ()
    """Its own settings, each on or off."""


@cache
def games() -> dict[str, Entry]:
    """Looked up on first use, since the games' own screens import the run's."""
    return registered("render")


def spare_panel(world: World) -> Rect | None:
    return games()[world.game].spare_panel if world.in_node else None


def game_at(kind: NodeKind) -> Entry | None:
    return games()[kind.game] if kind.game else None
