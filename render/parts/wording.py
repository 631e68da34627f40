"""Parts, tags and towers in words, for the window and for previews."""

from collections.abc import Iterable, Iterator

from components.run.inventory import Assembly, Part
from config.engine.player.figures import figure, percent
from config.engine.player.words import listed, local, words
from config.schemas import Config
from config.schemas.run.abilities import Role
from config.schemas.run.goods import GoodRow, ItemRow
from config.schemas.run.parts import ForkRow, PartRow, Slot, kinds_of
from config.schemas.run.theme import ThemeRow
from render.parts.abilities import describe_all, describe_lent
from render.parts.caching import cached_by_language
from systems.defense.abilities.held import Held, held_by, held_by_tag
from systems.defense.towers.estimate import firepower
from systems.defense.towers.stats import Stats
from systems.parts import row_of, tags_of


def kind_name(config: Config, part: Part) -> str:
    return local(row_of(config, part).display_name)


def tower_name(config: Config, tower: Assembly) -> str:
    base, muzzle = kind_name(config, tower.base), kind_name(config, tower.muzzle)
    return words("part.tower_name", base=base, muzzle=muzzle)


def describe_attack(stats: Stats) -> str:
    return words(f"attack.{stats.muzzle.attack}", element=words(f"element.{stats.base.element}"))


def tower_stats(config: Config, stats: Stats) -> dict[str, tuple[str, float]]:
    """By the key of each stat's name and tip: its text, and a number that is higher if better."""
    pellets, rate = stats.pellets, stats.fire_rate
    shot, dealt = stats.damage * pellets, firepower(config, stats)
    return {
        "damage": (_damage(stats.damage, pellets), shot),
        "rate": (figure(rate), rate),
        "dps": (
            "–".join(dict.fromkeys(figure(round(each)) for each in dealt)),
            dealt.usual + dealt.best,
        ),
        "range": (_range(stats.reach, stats.bearing.blind_cells), stats.reach),
        "turn": (f"{figure(round(stats.turn_rate))}°", stats.turn_rate),
        "price": (figure(stats.price), -stats.price),
    }


def name_slots(slots: list[Slot]) -> str:
    """As what is lacking: "no bearings or bases"."""
    names = [words(f"slots.{slot}").lower() for slot in slots]
    if len(names) < 2:
        return listed(names)
    return words("slots.either", others=listed(names[:-1]), last=names[-1])


def name_parts(config: Config, parts: Iterable[Part]) -> str:
    return listed(kind_name(config, part) for part in parts)


def describe_good(config: Config, row: GoodRow) -> str:
    role = Role.ITEM if isinstance(row, ItemRow) else Role.TOWER
    return in_a_line(describe_all(config, held_by(config, role, row.abilities)))


def in_a_line(sentences: Iterable[str]) -> str:
    return words("part.between_sentences").join(filter(None, sentences))


def part_power(config: Config, part: Part) -> float:
    """What it multiplies a strength that `grows` by."""
    return config.quality[part.quality].damage_multiplier if part.slot is Slot.MUZZLE else 1


def part_name(config: Config, part: Part) -> str:
    quality = local(config.quality[part.quality].display_name)
    return f"{quality} {kind_name(config, part)}"


def part_kind(config: Config, part: Part) -> str:
    quality = local(config.quality[part.quality].display_name)
    return words("part.kind", quality=quality, slot=words(f"slot.{part.slot}").lower())


def part_facts(config: Config, part: Part) -> Iterator[str]:
    """Its own stats and abilities, at its quality."""
    quality = config.quality[part.quality]
    if part.slot is Slot.MUZZLE:
        muzzle = config.defense_muzzle[part.kind]
        damage = _damage(muzzle.damage * quality.damage_multiplier, muzzle.pellets)
        yield words(f"part.{muzzle.attack}", damage=damage)
        if muzzle.fire_rate_multiplier != 1:
            yield words("part.rate_times", times=f"{muzzle.fire_rate_multiplier:g}")
        if muzzle.range_multiplier != 1:
            yield words("part.range_times", times=f"{muzzle.range_multiplier:g}")
        if muzzle.armour_piercing:
            yield words("part.pierces", share=percent(muzzle.armour_piercing))
    elif part.slot is Slot.BEARING:
        bearing = config.defense_bearing[part.kind]
        reach = bearing.range_cells * quality.range_multiplier
        yield words("part.range", range=_range(reach, bearing.blind_cells))
        turn = bearing.turn_rate * quality.turn_rate_multiplier
        yield words("part.turn", turn=figure(round(turn)))
    else:
        base = config.defense_base[part.kind]
        yield words("part.rate", rate=figure(base.fire_rate * quality.fire_rate_multiplier))
        yield words("part.element", element=words(f"element.{base.element}"))
        if base.stored_shots:
            yield words("part.stores", count=base.stored_shots)
        if base.ignores_shields:
            yield words("part.ignores_shields")
    held = held_by(config, Role.TOWER, row_of(config, part).abilities)
    yield from describe_all(config, held, part_power(config, part))


@cached_by_language
def describe_part(config: Config, part: Part) -> str:
    lines = [describe_kind(config, part)]
    if part.slot is Slot.MUZZLE and (forks := config.defense_muzzle[part.kind].forks):
        names = (local(config.defense_fork[name].display_name) for name in forks)
        lines.append(words("part.forks", names=listed(names)))
    return "\n".join([*lines, describe_durability(config, part)])


def describe_kind(config: Config, part: Part) -> str:
    """Its name, and then what any part of its kind, quality and tags does."""
    row = row_of(config, part)
    lines = [f"{local(row.display_name)}  ·  {part_kind(config, part)}", local(row.description)]
    lines += [*part_facts(config, part), words("part.price", price=figure(row.price))]
    for tag in tags_of(config, part):
        effects = describe_all(config, held_by_tag(config, tag, 1), part_power(config, part))
        lines.append(words("part.tag", name=tag_name(config, tag, 1), effects=in_a_line(effects)))
    return "\n".join(filter(None, lines))


def describe_fork(config: Config, row: ForkRow, power: float = 1) -> str:
    effects = describe_all(config, held_by(config, Role.TOWER, row.abilities), power)
    return "\n".join(filter(None, [local(row.display_name), local(row.description), *effects]))


def describe_mastery(config: Config, tag: str) -> str:
    """In one line, or empty for a tag that has none."""
    if not (mastery := config.tag_config[tag].mastery):
        return ""
    effects = in_a_line(describe_all(config, held_by(config, Role.TOWER, mastery.abilities)))
    name = config.tag[tag].display_name
    return words("mastery.terms", tag=name, parts=mastery.parts, effects=effects)


def describe_durability(config: Config, part: Part) -> str:
    if not part.durability:
        return words("run.worn_part")
    full, wear = row_of(config, part).durability, config.defense_rules.wear
    return words("part.durability", left=part.durability, full=full, wear=wear)


def tag_name(config: Config, tag: str, stacks: int) -> str:
    return local(config.tag[tag].display_name) + (f" ×{stacks}" if stacks > 1 else "")


def describe_tag(
    config: Config, tag: str, stacks: int, abilities: Iterable[Held], power: float = 1
) -> str:
    """With those of its abilities that act, which in a tower may be none."""
    lines = tag_name(config, tag, stacks), local(config.tag_config[tag].description)
    effects = describe_all(config, abilities, power) or [words("part.idle_tag")]
    return "\n".join(filter(None, [*lines, *effects]))


def describe_loose_tag(config: Config, tag: str, stacks: int = 1, power: float = 1) -> str:
    """As it is on a part that is in no tower, with its mastery."""
    effects = describe_tag(config, tag, stacks, held_by_tag(config, tag, stacks), power)
    return "\n".join(filter(None, [effects, describe_mastery(config, tag)]))


def _damage(damage: float, pellets: int) -> str:
    return figure(damage) + (f" × {pellets}" if pellets > 1 else "")


def _range(reach: float, blind: float) -> str:
    return f"{figure(blind)}–{figure(reach)}" if blind else figure(reach)


def heat_lines(parts: list[PartRow]) -> Iterator[str]:
    """Those of the parts that heat helps, and those that it hurts."""
    for name, sign in (("stronger", 1), ("weaker", -1)):
        changed = [part for part in parts if part.heat_percent * sign > 0]
        names = [f"{local(p.display_name)}\N{NO-BREAK SPACE}{p.heat_percent:+}%" for p in changed]
        if names:
            yield words(f"land.{name}", parts=listed(names))


def describe_theme(config: Config, row: ThemeRow) -> str:
    lines = [local(row.description)]
    if row.heat:
        lines += heat_lines([part for slot in Slot for part in kinds_of(config, slot).values()])
    if row.slopes:
        lines.append(words("land.slopes", **dict(row.slopes)))
    lines += describe_lent(config, row.abilities)
    return "\n".join(lines)
