"""`Product`: the one record from which every command learns what it is to play."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from ecs.game import Rules
    from ecs.world import World

T = TypeVar("T")

Bot = Callable[["World", Any], object | None]
"""Returns the next command, None to let one tick pass, or a `Wait` to let many pass."""


class _Part(Generic[T]):
    """A field that may be given as "module:name", so that it is imported only when used."""

    def __init__(self, *default: T, complete: Callable[[Any, T], T] | None = None) -> None:
        self._default, self._complete = default, complete

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, product: Any, given: T | str) -> None:
        vars(product).setdefault("given", {})[self._name] = given

    def __get__(self, product: Any, owner: type) -> T:
        if product is None:  # this is how a dataclass asks for the default
            if not self._default:
                raise AttributeError(self._name)
            return self._default[0]
        ready: dict[str, Any] = vars(product)
        if self._name not in ready:
            given = ready["given"][self._name]
            part = resolve_name(given) if isinstance(given, str) else given
            ready[self._name] = self._complete(product, part) if self._complete else part
        return ready[self._name]  # type: ignore[no-any-return]


def _with_tables(product: "Product", rules: "Rules[Any]") -> "Rules[Any]":
    if rules.migrations:
        raise TypeError("a product's migrations go in its Tables, since they serve folders too")
    return replace(
        rules,
        name=product.name,
        dump_tables=lru_cache(maxsize=2)(product.tables.to_stored),  # an autosave asks often
        load_tables=product.tables.from_data,
        migrations=product.tables.migrations,
    )


@dataclass(kw_only=True, eq=False, repr=False)
class Product:
    """A game, or several played as one. Any part may be given by name, as "module:name"."""

    name: str
    """Saves and replays hold it, and no other product opens them."""
    rules: "_Part[Rules[Any]]" = _Part(complete=_with_tables)
    tables: _Part[Any] = _Part()
    """A subclass of `Tables`."""
    bots: _Part[Mapping[str, Bot] | None] = _Part(None)
    """Its bots, by name. The first plays when none is named."""
    scenes: _Part[Mapping[str, Any] | None] = _Part(None)
    """For the tick benchmark, by name: functions that each fill the world of a new run."""
    screen: _Part[Any] = _Part(None)
    """A subclass of `Screen`. Give it by name, so that --headless never imports the window."""

    # The rest are for a larger product. The engine has a plain default for each.
    menu: _Part[Any] = _Part(None)
    profile: _Part[Any] = _Part(None)
    """The dataclass of what a player keeps from run to run."""
    lab: _Part[Any] = _Part(None)
    """What the lab notes of a run, beyond the rules' own figures."""
    benchmarks: _Part[Mapping[str, Any] | None] = _Part(None)
    commands: _Part[Sequence[Any] | None] = _Part(None)
    """Further commands: functions, cyclopts Apps, or dicts of `App.command`'s arguments."""
    trace: _Part[Any] = _Part(None)
    """A subclass of `Tracer`, which adds its own events to those that --trace writes."""
    scenarios: _Part[Any] = _Part(None)
    """A `Scenarios`, if --scenario is to start a run at another point."""
    review: _Part[Any] = _Part(None)
    """For `config check`: a function that takes valid tables, and yields each `Finding`."""
    player_folder: str | None = None
    """Where its files lie within the player's folder; games/NAME if left out."""

    def __post_init__(self) -> None:
        self.found_at = self.name
        """A value of --game that finds this product from any folder."""
        self.named: str | None = None
        """What the user gave --game, if anything."""
