"""The forge: the player picks a part, then what to do to it, and sees the result before paying."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from components.run.inventory import Fitted, Part
from config.engine.player.figures import figure
from config.engine.player.words import listed, words
from config.schemas import Config
from config.schemas.run.features import Craft
from ecs.game import Handler, Refusal
from render.api import BACK_KEYS, ENTER_KEYS, Canvas, Look, Pager, Rect, Ui, key, theme
from render.engine.drawing.pen import Pen
from render.parts.tiles import TILE_HEIGHT, empty_tile, part_tile
from render.parts.wording import in_a_line, tag_name
from render.run.chooser import bench_note, emptied_benches, owned_parts
from render.run.seat import Seat
from systems.parts import as_new, is_worn, tags_of
from systems.run import forge
from systems.run.forge import MergeParts, MoveTag, Repair, RepairAll

_CHECKS: dict[type, Handler[Config]] = {
    Repair: forge.why_not_repair,
    MergeParts: forge.why_not_merge,
    MoveTag: forge.why_not_move_tag,
}
_PRICES = {
    Craft.REPAIR: forge.repair_price,
    Craft.MERGE: forge.merge_price,
    Craft.MOVE_TAG: forge.move_price,
}


class _Job(NamedTuple):
    """One thing that could be done to a part."""

    command: Repair | MergeParts | MoveTag
    result: Part
    source: int | None = None
    """The second part, which is melted or gives up a tag."""


class Smithy:
    """One craft's page, at a forge or in a shop."""

    def __init__(self, seat: Seat, craft: Craft) -> None:
        self._seat, self._craft, self._pager = seat, craft, Pager()
        self._part: int | None = None
        self._command: object = None
        """What would be done to that part, once the player has said."""

    def compose(self, ui: Ui, area: Rect) -> str:
        """Returns the hint."""
        jobs = list(self._jobs(self._part)) if self._part else []
        job = next((each for each in jobs if each.command == self._command), None)
        if not jobs:  # the part has been changed or sold, perhaps by a bot
            self._part = None
        side, area = area.cut_right(340, gap=12)
        header, area = area.cut_top(28, gap=6)
        is_second_step = bool(jobs) and self._craft is not Craft.REPAIR
        prompt = f"forge.{self._craft}.{'second' if is_second_step else 'first'}"
        ui.canvas.text(words(prompt), header, theme.BODY_BOLD)
        if is_second_step:
            self._sources(ui, header, area, jobs, job)
        else:
            self._parts(ui, header, area)
        self._anvil(ui, side, jobs, job)
        if self._part:
            ui.hotspot(None, partial(self._pick, None), keys=BACK_KEYS)
        return words("forge.hint_picked" if self._part else f"forge.{self._craft}.about")

    def _jobs(self, entity: int) -> Iterator[_Job]:
        """All that this craft could do to a part, whatever the price."""
        world, config = self._seat.world, self._seat.config
        if not (part := world.find(entity, Part)):
            return
        if self._craft is Craft.REPAIR:
            yield from [_Job(Repair(entity), as_new(config, part))] * is_worn(config, part)
            return
        for source, other in (e for e in owned_parts(world, spares_first=True) if e[0] != entity):
            if self._craft is Craft.MOVE_TAG:
                tags = (tag for tag in other.tags if not forge.why_not_bear(config, part, tag))
                given_up = (None,) if forge.has_room(config, part) else part.tags
                for move in (MoveTag(entity, source, t, old) for t in tags for old in given_up):
                    yield _Job(move, forge.with_tag(part, move.tag, move.replaces), source)
            elif not forge.why_not_melt(part, other):
                yield _Job(MergeParts(entity, source), forge.merged(config, part, other), source)

    def _parts(self, ui: Ui, header: Rect, area: Rect) -> None:
        seat, config = self._seat, self._seat.config
        parts = [each for each in owned_parts(seat.world) if next(self._jobs(each[0]), None)]
        if not parts:
            ui.paragraph(words(f"forge.{self._craft}.none"), area.inset(0, 8), theme.BODY)
        for (entity, part), place in self._pager.lay_out(ui, parts, area.grid(3, 5, 6), header):
            gold = _PRICES[self._craft](seat.world, config, part)
            price = words("forge.price", gold=figure(gold))
            pick, chosen = partial(self._pick, entity), entity == self._part
            note = bench_note(seat.world, entity)
            part_tile(ui, place, config, part, pick, chosen=chosen, note=note, offer=price)

    def _sources(
        self, ui: Ui, header: Rect, area: Rect, jobs: list[_Job], job: _Job | None
    ) -> None:
        """A part has a tile for each of its tags that could move."""
        seat, firsts = self._seat, dict[tuple[int, str], _Job]()
        for each in jobs:
            firsts.setdefault(_pick_of(each), each)
        for (source, tag), place in self._pager.lay_out(ui, [*firsts], area.grid(3, 5, 6), header):
            part_tile(
                ui,
                place,
                seat.config,
                seat.world.get(source, Part),
                partial(self._choose, firsts[source, tag].command),
                chosen=bool(job and _pick_of(job) == (source, tag)),
                note=bench_note(seat.world, source),
                offer=tag and words("forge.gives", tag=tag_name(seat.config, tag, 1)),
            )

    def _anvil(self, ui: Ui, area: Rect, jobs: list[_Job], job: _Job | None) -> None:
        world, config = self._seat.world, self._seat.config
        foot, area = ui.panel(area).inset(-4).cut_bottom(theme.BUTTON_HEIGHT, gap=6)
        before, area = area.cut_top(TILE_HEIGHT, gap=2)
        picture, area = area.cut_top(92, gap=2)
        after, area = area.cut_top(TILE_HEIGHT, gap=6)
        _draw_anvil(ui.canvas, picture, is_lit=bool(job))
        if self._part:
            part, put_back = world.get(self._part, Part), partial(self._pick, None)
            part_tile(ui, before, config, part, put_back, offer=words("forge.put_back"))
        else:
            empty_tile(ui, before, words("chooser.pick"))
        if job:
            part_tile(ui, after, config, job.result, offer=words("forge.result"))
            self._losses(ui, area, job, [e for e in jobs if _pick_of(e) == _pick_of(job)])
        else:
            empty_tile(ui, after, words("forge.result"))
        if self._craft is Craft.REPAIR:
            self._repair_all(ui, area.cut_bottom(theme.BUTTON_HEIGHT)[0])
        self._main_button(ui, foot, job)

    def _losses(self, ui: Ui, area: Rect, job: _Job, variants: list[_Job]) -> None:
        """What the job would cost beside gold. Its variants differ in the tag that is given up."""
        world, config, command = self._seat.world, self._seat.config, job.command
        lines = []
        if isinstance(command, MergeParts):
            kept, melted = tags_of(config, job.result), world.get(command.other, Part)
            lost = listed(tag_name(config, t, 1) for t in tags_of(config, melted) if t not in kept)
            lines.append(words("forge.melts_tags", tags=lost) if lost else words("forge.melts"))
            if world.find(command.part, Fitted):
                lines.append(emptied_benches(world, [command.other]))
        elif isinstance(command, MoveTag):
            lines.append(words("forge.source_loses", tag=tag_name(config, command.tag, 1)))
            given_up = command.replaces and tag_name(config, command.replaces, 1)
            if len(variants) > 1:
                button, area = area.cut_bottom(28, gap=2)
                following = variants[(variants.index(job) + 1) % len(variants)].command
                label, choose = (
                    words("forge.another", tag=given_up),
                    partial(self._choose, following),
                )
                ui.button(button, label, choose, keys=(key.G,), look=Look.OUTLINED)
            elif given_up:
                lines.append(words("forge.gives_up", tag=given_up))
        ui.paragraph(in_a_line(lines), area, colour=theme.DANGER)

    def _repair_all(self, ui: Ui, area: Rect) -> None:
        seat, world, config = self._seat, self._seat.world, self._seat.config
        label = words("forge.repair_all", gold=figure(forge.repair_all_price(world, config)))
        tip = words("forge.repair_all_tip", percent=config.feature_rules.forge.repair_all_percent)
        refusal = forge.why_not_repair_all(world, config, RepairAll())
        seat.button(
            ui, area, label, RepairAll(), refusal, keys=(key.A,), tip=tip, look=Look.OUTLINED
        )

    def _main_button(self, ui: Ui, area: Rect, job: _Job | None) -> None:
        seat, label = self._seat, words(f"forge.{self._craft}.name")
        refusal: Refusal | None = Refusal("forge.pick_first")
        if job:
            part = seat.world.get(job.command.part, Part)
            price = _PRICES[self._craft](seat.world, seat.config, part)
            label = words(f"forge.{self._craft}.pay", gold=figure(price))
            refusal = _CHECKS[type(job.command)](seat.world, seat.config, job.command)
        pay, why_not = partial(self._pay, ui), seat.why_not(refusal)
        ui.button(area, label, pay, keys=ENTER_KEYS, why_not=why_not, look=Look.MAIN)

    def _pick(self, entity: int | None) -> None:
        self._part, self._command = entity, Repair(entity) if entity else None
        if self._craft is not Craft.REPAIR:
            self._pager = Pager()

    def _choose(self, command: object) -> None:
        self._command = command

    def _pay(self, ui: Ui) -> None:
        if self._seat.send(ui, self._command):
            self._pick(None)
            ui.inform(words(f"forge.{self._craft}.done"))


def _pick_of(job: _Job) -> tuple[int, str]:
    """The player's second pick: a part, and any tag that it gives."""
    return job.source or 0, job.command.tag if isinstance(job.command, MoveTag) else ""


def _draw_anvil(canvas: Canvas, area: Rect, is_lit: bool) -> None:
    pen, iron = Pen(canvas, area.x, area.y + 2, 1), theme.SHIELD
    pen.solid(0, 36, (76, 10), iron, corner=3)
    pen.solid(0, 22, (34, 20), iron, corner=2)
    pen.spike((-40, 4), (-78, 0), 18, iron, fill=0.2, stroke=1.5)
    pen.solid(4, 4, (88, 20), iron, corner=3)
    pen.line((34, -26), (88, -8), 5, theme.GOLD)
    pen.solid(28, -27, (17, 28), theme.TEXT, degrees=18, corner=3)
    pen.shape(-6, -10, (44, 7), theme.faded(theme.ORANGE, 1 if is_lit else 0.4), glow=16 * is_lit)
    for turn in (-70, -42, -14, 8) if is_lit else ():
        spark = replace(pen, x=pen.x - 8, y=pen.y - 10, degrees=turn)
        spark.line((0, -16), (0, -30), 2, theme.ENERGY, glow=6)
    for side in (-1, 1):
        for down in (-10, 8):
            pen.shape(side * 130, down, 14, theme.LINE, sides=3, degrees=180)
