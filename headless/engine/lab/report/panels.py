"""The report's tables of parts, tags, picks and lucky results, with a cell for each side."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from headless.engine.lab.estimates import Estimate
from headless.engine.lab.side import Played
from headless.engine.lab.significance import clear_among
from headless.engine.lab.tally import Tally
from headless.run.names import GROUPS, group_of, name_of


class Share(NamedTuple):
    share: float
    remark: str = ""


class Pick(NamedTuple):
    offered: int
    share: float
    wins: Estimate | None = None
    par: float = 0.0
    is_clear: bool = False
    """Whether its wins differ from par by more than noise, with all picks judged together."""

    @property
    def standing(self) -> str:
        if not (self.wins and self.is_clear):
            return ""
        return "above" if self.wins.value > self.par else "below"


Cell = Share | Pick


class Panel(NamedTuple):
    title: str
    rows: list[tuple[str, list[Cell]]]


def damage_panels(sides: list[Played]) -> list[Panel]:
    def of_all(tally: Tally, damage: int) -> float:
        whole = sum(n for thing, n in tally.damage.items() if group_of(thing) == "defense_muzzle")
        return damage / max(whole, 1)

    dealt = _panels(sides, lambda t: t.damage, lambda t, thing: Share(of_all(t, t.damage[thing])))
    panels = [p._replace(title="Towers with the tag") if p.title == "Tags" else p for p in dealt]
    added = _panels(
        sides, lambda t: t.tag_damage, lambda t, thing: Share(of_all(t, t.tag_damage[thing]))
    )
    return panels + [panel._replace(title="Added by the tag itself") for panel in added]


def pick_panels(sides: list[Played]) -> list[Panel]:
    picks = [(each.tally, thing) for each in sides for thing in each.tally.picked]
    clear = clear_among({(tally, thing): tally.p_value_of_pick(thing) for tally, thing in picks})

    def pick(tally: Tally, thing: str) -> Pick:
        offered, picked = tally.offered[thing], tally.picked[thing]
        if not picked:
            return Pick(offered, 0)
        wins, par = tally.pickers_win_rate(thing), tally.par(thing)
        return Pick(offered, picked / offered, wins, par, (tally, thing) in clear)

    return list(_panels(sides, lambda tally: tally.offered, pick))


def lucky_panels(sides: list[Played]) -> list[Panel]:
    def result(tally: Tally, thing: str) -> Share:
        if not (count := tally.lucky[thing]):
            return Share(0)
        remark = f"{count / tally.played:.1f} a run, {tally.lucky_coins[thing] / count:,.0f} coins"
        return Share(count / tally.lucky.total(), remark)

    return list(_panels(sides, lambda tally: tally.lucky, result))


def _panels(
    sides: list[Played],
    counts: Callable[[Tally], Counter[str]],
    cell: Callable[[Tally, str], Cell],
) -> Iterator[Panel]:
    things = sorted({thing for each in sides for thing in counts(each.tally)})
    for group, title in GROUPS.items():
        rows = [
            (_name(sides, thing), [cell(each.tally, thing) for each in sides])
            for thing in things
            if group_of(thing) == group
        ]
        if group != "event":  # whose options stay together
            rows.sort(key=lambda row: -row[1][-1].share)
        if rows:
            yield Panel(title, rows)


def _name(sides: list[Played], thing: str) -> str:
    return next(filter(None, (name_of(each.side.config, thing) for each in reversed(sides))))
