"""The keys of a scenario that belong to the run: where it starts, and with what."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import model_validator

from config.engine.diagnostics import Category, Problem
from config.engine.phrases import counted, either, shown, way_out
from config.engine.scenarios import Scenario
from config.engine.schema.fields import AnyCase, Flag, Name, RefersTo, Whole
from config.engine.schema.table import Section, about, listed, ranged, rule
from config.schemas.run.features import MOST_ITEMS, Feature
from config.schemas.run.holdings import RelicNames
from config.schemas.run.modes import MOST_BENCHES, NodeKind
from config.schemas.run.parts import MOST_TAGS, Slot, TagNames, kinds_of, mean_quality
from config.schemas.run.quality import BEST, MOST_ACCESSORIES, WORST
from config.schemas.run.stats import Gain, Stat
from config.schemas.run.unlocks import MOST_STEPS

if TYPE_CHECKING:
    from config.schemas import Config, Mode

MOST_LOOSE, MOST_AMOUNT = 1000, 10**9

_Accessories = Annotated[tuple[Name, ...], RefersTo("accessory")]


class PartPlan(Section):
    """A part in a scenario. A name alone stands for `{ kind = NAME }`."""

    kind: Name = about("A row of the table of muzzles, bearings or bases.")
    slot: Annotated[Slot | None, AnyCase] = about(
        "Its slot, which is needed only if two of those tables have the kind.", None
    )
    quality: Whole | None = ranged(
        "Its quality. The default is its tower's, or else 1.", WORST, BEST, default=None
    )
    tags: TagNames = listed("Its tags, besides those of its kind. None are rolled.", 0, MOST_TAGS)
    durability: Whole | None = ranged(
        "Its durability; that of a new part if left out.", 0, 10_000, default=None
    )

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: Any) -> Any:
        return {"kind": given} if isinstance(given, str) else given

    def slots(self, config: "Config") -> list[Slot]:
        """The slots that it could be for. A loose part that has passed its check has just one."""
        slots = [self.slot] if self.slot else Slot
        return [slot for slot in slots if self.kind in kinds_of(config, slot)]

    def suits(self, config: "Config", slots: list[Slot]) -> Iterator[Problem]:
        """A rule for a part that must be for one of these slots."""
        found = [slot for slot in self.slots(config) if slot in slots]
        if self.slot and self.slot not in slots:
            message = f"this is its tower's {slots[0]}; remove slot"
            yield Problem(Category.CROSS_FIELD, ("slot",), message)
        elif not found:
            known = [kind for slot in slots for kind in kinds_of(config, slot)]
            message = f"there is no {either(slots)} {shown(self.kind)}; {way_out(self.kind, known)}"
            yield Problem(Category.DANGLING_REFERENCE, ("kind",), message)
        elif len(found) > 1:
            message = f"{shown(self.kind)} could be a {either(found)}; say which with slot"
            yield Problem(Category.MISSING_FIELD, ("kind",), message)
        elif (self.durability or 0) > (new := kinds_of(config, found[0])[self.kind].durability):
            message = f"a new {self.kind} has a durability of {new}; lower it to that or less"
            yield Problem(Category.OUT_OF_RANGE, ("durability",), message)
        yield from self.once_each("tags")


class TowerPlan(Section):
    """A tower in a scenario. A name alone stands for `{ tower = NAME }`."""

    tower: Annotated[Name | None, RefersTo("defense_tower")] = about(
        "The set that supplies any part which is left out.", None
    )
    quality: Whole | None = ranged(
        "The quality of each part that states none.", WORST, BEST, default=None
    )
    muzzle: PartPlan | None = about("Decides damage and attack.", None)
    bearing: PartPlan | None = about("Decides turn rate and range.", None)
    base: PartPlan | None = about("Decides fire rate and element.", None)
    accessories: _Accessories = listed(
        "The accessories that are fitted to it.", 0, MOST_ACCESSORIES
    )
    carried: Flag = about("Whether it goes into battle.", True)

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, given: Any) -> Any:
        return {"tower": given} if isinstance(given, str) else given

    def parts(self, config: "Config") -> list[PartPlan]:
        """Its three parts, each with its slot and its quality filled in."""
        row = config.defense_tower[self.tower] if self.tower else None
        usual_quality, parts = self.quality or (row.quality if row else WORST), []
        for slot in Slot:
            part = getattr(self, slot)
            if row and not part:
                kind, tags = row.part(slot)
                part = PartPlan(kind=kind, tags=tags)
            quality = part.quality or usual_quality
            parts.append(part.model_copy(update={"slot": slot, "quality": quality}))
        return parts

    @rule
    def _has_its_parts(self, config: "Config") -> Iterator[Problem]:
        """It has a part for each slot, or names a `tower`."""
        for slot in Slot:
            if part := getattr(self, slot):
                yield from (each.under((slot.value,)) for each in part.suits(config, [slot]))
            elif not self.tower:
                message = f"this tower has no {slot}; give it one, or name a whole set in tower"
                yield Problem(Category.MISSING_FIELD, (), message)

    @rule
    def _accessories_have_slots(self, config: "Config") -> Iterator[Problem]:
        """It has no more accessories than its quality has slots."""
        quality = mean_quality(*(part.quality or WORST for part in self.parts(config)))
        if len(self.accessories) > (slots := config.quality[quality].accessory_slots):
            message = (
                f"a tower of quality {quality} has {counted(slots, 'accessory slot')}; "
                "raise its quality, or leave some accessories loose"
            )
            yield Problem(Category.CROSS_FIELD, ("accessories",), message)


class RunScenario(Scenario):
    """Whatever is left out is as it is at the start of the mode. Each game may add keys."""

    level_index: Whole = ranged("The level, or act.", 1, 100, default=1)
    node_depth: Whole = ranged("The node within it, from 0.", 0, 999, default=0)
    kind: Annotated[NodeKind | None, AnyCase] = about(
        "The kind of that node, where a map branches.", None
    )
    nodes: Whole | None = ranged("The run is won after this many nodes.", 1, 100_000, default=None)
    theme: Annotated[Name | None, RefersTo("theme")] = about("The land of that level.", None)
    talents: tuple[Name, ...] = listed(
        "The talents in force, without what they give at the start.", 0, 100
    )
    kit: Name | None = about("As --kit; the usual one if left out.", None)
    ladder: Whole | None = ranged("As --ladder.", 0, MOST_STEPS, default=None)
    relics: RelicNames = listed("The relics that are held, besides the kit's.", 0, MOST_LOOSE)
    gains: tuple[Gain, ...] = listed("Lasting changes to the run's stats.", 0, 100)
    gold: Whole | None = ranged("The gold in the purse.", 0, MOST_AMOUNT, "gold", None)
    energy: Whole = ranged(
        "Extra energy for the start of the next battle.", 0, MOST_AMOUNT, "energy", 0
    )
    health: Whole | None = ranged("The hero's health.", 0, 999, "hp", None)
    towers: tuple[TowerPlan, ...] = listed("The towers in the workshop.", 0, MOST_BENCHES)
    parts: tuple[PartPlan, ...] = listed("The parts that are in no tower.", 0, MOST_LOOSE)
    accessories: _Accessories = listed("The accessories that are on no tower.", 0, MOST_LOOSE)
    items: Annotated[tuple[Name, ...], RefersTo("item")] = listed(
        "The items for use in battles.", 0, MOST_ITEMS
    )

    @property
    def terms(self) -> dict[str, Any]:
        options = {"kit": self.kit, "ladder": self.ladder}
        return super().terms | {name: each for name, each in options.items() if each is not None}

    def has(self, key: str) -> bool:
        """Whether the file gives a key, even as an empty list."""
        return key in self.model_fields_set

    def mode_row(self, config: "Config") -> "Mode":
        return config.modes[self.mode]

    def first_kind(self, config: "Config") -> NodeKind:
        return self.kind or self.mode_row(config).nodes[self.node_depth]

    def nodes_skipped(self, config: "Config") -> int:
        return (self.level_index - 1) * len(self.mode_row(config).nodes) + self.node_depth

    def needs(self, is_met: object, lack: str, *keys: str) -> Iterator[Problem]:
        """A rule for keys that would do nothing in a mode that lacks something."""
        for key in keys:
            if getattr(self, key) and not is_met:
                message = f"the mode {self.mode} has no {lack}; remove {key}"
                yield Problem(Category.CROSS_FIELD, (key,), message)

    @rule
    def _place_exists(self, config: "Config") -> Iterator[Problem]:
        """The mode has that level and depth, that kind of node there, and so many nodes left."""
        mode = self.mode_row(config)
        if self.level_index > mode.levels:
            message = f"{self.mode} has {counted(mode.levels, 'level')}; lower level_index"
            yield Problem(Category.OUT_OF_RANGE, ("level_index",), message)
        elif self.node_depth > (last := len(mode.nodes) - 1):
            message = f"a level of {self.mode} ends at depth {last}; lower node_depth"
            yield Problem(Category.OUT_OF_RANGE, ("node_depth",), message)
        elif self.kind not in (None, *(kinds := mode.kinds_at(self.node_depth))):
            message = f"{self.mode} has no {self.kind} at depth {self.node_depth}"
            yield Problem(Category.CROSS_FIELD, ("kind",), f"{message}; use {either(kinds)}")
        elif (self.nodes or 0) > (left := mode.length - self.nodes_skipped(config)):
            message = f"the run ends {counted(left, 'node')} from there; lower nodes, or remove it"
            yield Problem(Category.OUT_OF_RANGE, ("nodes",), message)

    @rule
    def _keys_suit_the_mode(self, config: "Config") -> Iterator[Problem]:
        """It gives nothing that the mode has no use for."""
        mode = self.mode_row(config)
        yield from self.needs(mode.has_battles, "battles", "towers", "parts", "energy")
        yield from self.needs(mode.has_hero, "delves", "health")
        yield from self.needs(mode.themes, "themes", "theme")
        for feature in (Feature.ITEMS, Feature.ACCESSORIES, Feature.TALENTS):
            yield from self.needs(mode.allows(feature), feature, feature.value)
        for index, tower in enumerate(self.towers):
            if tower.accessories and not mode.allows(Feature.ACCESSORIES):
                message = f"the mode {self.mode} has no accessories; remove them"
                yield Problem(Category.CROSS_FIELD, ("towers", index, "accessories"), message)
        if mode.themes and self.theme in config.theme and self.theme not in mode.themes:
            message = f"{self.mode} has no theme {shown(self.theme)}; use {either(mode.themes)}"
            yield Problem(Category.CROSS_FIELD, ("theme",), message)

    @rule
    def _build_suits_the_mode(self, config: "Config") -> Iterator[Problem]:
        """The mode has that kit and that step, and no relic is given twice."""
        mode = self.mode_row(config)
        if self.kit and self.kit not in mode.kits:
            advice = way_out(self.kit, mode.kits) if mode.kits else "remove kit"
            message = f"{self.mode} has no kit {shown(self.kit)}; {advice}"
            yield Problem(Category.DANGLING_REFERENCE, ("kit",), message)
        if (self.ladder or 0) > len(mode.ladder):
            message = f"the ladder of {self.mode} has {counted(len(mode.ladder), 'step')}; lower it"
            yield Problem(Category.OUT_OF_RANGE, ("ladder",), message)
        yield from self.once_each("relics")

    @rule
    def _talents_are_known(self, config: "Config") -> Iterator[Problem]:
        """Each talent is in meta.toml, and is given once."""
        for index, name in enumerate(self.talents):
            if name not in (known := config.meta.talent):
                message = f"meta.toml has no talent {shown(name)}; {way_out(name, known)}"
                yield Problem(Category.DANGLING_REFERENCE, ("talents", index), message)
        yield from self.once_each("talents")

    @rule
    def _hero_can_go_on(self, config: "Config") -> Iterator[Problem]:
        """`health` is at most the hero's full health. It is 0 only where a fall is a retreat."""
        kits = [config.kit[name] for name in self.mode_row(config).kits]
        is_changed_by_kit = any(
            kit.relics or Stat.MAX_HP in (each.stat for each in kit.stats) for kit in kits
        )
        may_differ = is_changed_by_kit or self.relics or self.gains or self.ladder
        # If the build may change full health, `health` is cut to fit when the run starts instead.
        if (self.health or 0) > config.hero.max_hp and not may_differ:
            message = f"the hero's full health is {config.hero.max_hp}; lower health"
            yield Problem(Category.OUT_OF_RANGE, ("health",), message)
        elif self.health == 0 and (
            self.first_kind(config).is_delve or not self.mode_row(config).allows(Feature.DELVING)
        ):
            message = "a hero with no health cannot start here; raise health"
            yield Problem(Category.OUT_OF_RANGE, ("health",), message)

    @rule
    def _belongings_fit(self, config: "Config") -> Iterator[Problem]:
        """There is a bench for each tower and a slot for each item, and each loose part exists."""
        for index, part in enumerate(self.parts):
            slots = [part.slot] if part.slot else list(Slot)
            yield from (each.under(("parts", index)) for each in part.suits(config, slots))
        if len(self.towers) > (benches := self.mode_row(config).benches):
            message = f"{self.mode} has room for {counted(benches, 'tower')}; remove some"
            yield Problem(Category.CROSS_FIELD, ("towers", benches), message)
        more = sum(config.meta.talent[name].item_slots for name in self.talents)
        if len(self.items) > (room := config.feature_rules.items.slots + more):
            message = f"there is room for {counted(room, 'item')}; remove some"
            yield Problem(Category.CROSS_FIELD, ("items", room), message)

    @rule
    def _battle_has_a_tower(self, config: "Config") -> Iterator[Problem]:
        """If it starts at a battle, a tower can be made of parts that are not worn out."""
        mode = self.mode_row(config)
        kit = config.kit.get(self.kit or next(iter(mode.kits), None))
        has_spares = not self.has("parts") and mode.sets_with(kit)[1]
        if not self.has("towers") or has_spares or not self.first_kind(config).is_battle:
            return
        parts = [*self.parts, *(part for tower in self.towers for part in tower.parts(config))]
        sound = {part.slots(config)[0] for part in parts if part.durability != 0}
        if lacking := [slot for slot in Slot if slot not in sound]:
            message = f"the battle cannot be fought with no sound {either(lacking)}; add a tower"
            yield Problem(Category.CROSS_FIELD, ("towers",), message)
