"""What a player sees of a live run, as JSON data in the tables' ids.

This is the only file of the pin that knows the components. When they change, change it so that it
gives the same data as before.
"""

from collections import Counter
from dataclasses import asdict

from components.defense import abilities
from components.defense.battle import Base, Battle, Energy, Waves
from components.defense.enemies import Enemy
from components.defense.terrain import Obstacles, Volcano
from components.defense.towers import Armoury, Shot, Targeting, Tower
from components.dice.mini_games import Heist, SlapDown
from components.dice.table import Bonus, Die, Harbour, Wallet
from components.dice.trace import Trace
from components.run.hero import Pack, Vitals
from components.run.inventory import Accessory, Fitted, Part, Purse, Satchel, Sortie
from components.run.progress import Run
from components.run.visits import Event, Shop, Spoils
from components.sweep.board import NO_NUMBER, Cells, Mark
from components.sweep.fight import Round, Status
from components.sweep.log import Log
from systems.defense.enemies.health import damage_by_ability
from systems.parts import accessories_of, stacks_of
from systems.run.stages import is_of_this_node, stage_of
from systems.sweep.combat.fighters import enemy_row, foes

_SOURCES = {None: "hit", "kindle": "burn", "spread": "burn"}
"""Where 0.1.0 did not call a source of damage by the name of its ability."""
_MARKS = {Mark.CLOSED: "#", Mark.FLAG: "F", Mark.LOCKED: "L", Mark.EXPOSED: "*", Mark.SAFE: "s"}


def sight(session):
    world, config = session.world, session.config
    seen = {"run": _run(world)}
    if world.node and is_of_this_node(world, config):
        read = {"defense": _defense, "sweep": _sweep, "dice": _dice}[world.node]
        seen[world.node] = read(world, config)
    return seen


def entities(session, kind):
    """Those that commands name, oldest first. A pinned command holds a place in this list."""
    component = {"tower": Tower, "part": Part, "accessory": Accessory}[kind]
    return [entity for entity, _ in session.world.query(component)]


def _run(world):
    def bench(entity):
        return fitted.bench if (fitted := world.find(entity, Fitted)) else None

    run = world.single(Run)
    seen = {
        "stage": stage_of(world),
        "nodes_cleared": run.nodes_cleared,
        "outcome": run.outcome,
        "theme": run.theme,
        "gold": world.single(Purse).gold,
        "hero_health": world.single(Vitals).hp,
        "items": list(world.single(Satchel).items),
        "parts": [[*_part(part), bench(entity)] for entity, part in world.query(Part)],
        "accessories": [[each.kind, bench(entity)] for entity, each in world.query(Accessory)],
    }
    if world.has(Event):
        seen["event"] = world.single(Event).event_id
    if world.has(Shop):
        shop = world.single(Shop)
        seen["wares"] = [[*_part(each.part), each.price] for each in shop.wares if not each.sold]
        seen["shelf"] = [[each.good.kind, each.price] for each in shop.shelf if not each.sold]
    if world.has(Spoils):
        seen["choices"] = [_part(part) for part in world.single(Spoils).choices]
    return seen


def _part(part):
    return [part.kind, part.quality, list(part.tags), part.durability]


def _defense(world, config):
    kinds, doses = list(config.defense_enemy), world.pool(abilities.Status)
    stung = doses["holder"][doses["status"] == list(config.status).index("venom")].tolist()
    return {
        "map": world.single(Battle).map_id,
        "base_health": world.single(Base).health,
        "energy": world.single(Energy).amount,
        "wave": world.single(Waves).called,
        "enemies": [
            {
                "kind": kinds[enemy["kind"]],
                "health": enemy["hp"],
                "place": [enemy["x"], enemy["y"]],
                "shields": enemy["shield_hits"],
                "phase": enemy["phases_begun"],
                "frost": max(enemy["frost"], 0),
                "pace_kept": enemy["slow"] if enemy["slow_ticks"] > 0 else 1.0,
                "burning": enemy["burn_ticks"] > 0,
                "venom": stung.count(enemy["id"]),
            }
            for enemy in _rows(world, Enemy)
        ],
        "towers": [_tower(world, config, tower) for tower in _rows(world, Tower)],
        "shots": [[shot["x"], shot["y"]] for shot in _rows(world, Shot)],
        "barricades": sorted(world.single(Obstacles).barricades) if world.has(Obstacles) else [],
        "lava": sorted(world.single(Volcano).lava) if world.has(Volcano) else [],
    }


def _tower(world, config, tower):
    weapon = world.single(Armoury).weapons[tower["weapon"]]
    built = world.single(Sortie).towers[weapon["slot"]]
    dealt = Counter()
    for ability, amount in damage_by_ability(world, config, tower["id"]).items():
        dealt[_SOURCES.get(ability, ability)] += amount
    return {
        "place": [tower["x"], tower["y"]],
        "parts": [part.kind for part in built.parts],
        "tags": dict(stacks_of(config, built)),
        "accessories": [each.accessory_id for each in accessories_of(config, built)],
        "level": int(weapon["level"]) + 1,
        "targeting": Targeting(tower["targeting"]).name.lower(),
        "kills": tower["kills"],
        "damage": {source: amount for source, amount in dealt.items() if amount},
    }


def _rows(world, kind):
    rows = world.pool(kind)
    return [dict(zip(rows.dtype.names, row, strict=True)) for row in rows.tolist()]


def _sweep(world, config):
    cells, pack, turn = world.single(Cells), world.single(Pack), world.single(Round)
    return {
        "board": [
            "".join(
                _MARKS.get(mark) or ("?" if number == NO_NUMBER else str(number))
                for mark, number in zip(marks, numbers, strict=True)
            )
            for marks, numbers in zip(cells.marks.tolist(), cells.numbers.tolist(), strict=True)
        ],
        "fog": ["".join(map(str, row)) for row in cells.fog.tolist()],
        "round": turn.number,
        "action_points": turn.action_points,
        "banked_points": pack.banked_points,
        "charged": [turn.damage_a, turn.damage_b],
        "enemy": enemy_row(world, config).enemy_id,
        "foes": [[foe.hp, foe.full_hp, foe.atk] for foe in foes(world)],
        "items": pack.items | pack.aids,
        "statuses": [[s.owner, s.effect_id, s.stacks] for _, s in world.query(Status)],
        "log": [[s.deed, s.who, s.amount, s.name] for s in world.single(Log).steps[-8:]],
    }


def _dice(world, config):
    wallet = world.single(Wallet)
    seen = {
        "faces": [die.face for _, die in world.query(Die)],
        "rolls": wallet.rolls,
        "coins": wallet.coins,
        "bonus": list(world.single(Bonus).bets),
    }
    if world.has(Harbour):
        seen["harbour"] = dict(world.single(Harbour).levels)
    if world.has(Trace):
        trace = world.single(Trace)
        seen["throw"] = {"rule": trace.rule_id, "lucky": trace.result_key, "coins": trace.coins}
    if world.has(SlapDown):
        game = world.single(SlapDown)
        seen["slaps"] = [slap and asdict(slap) for slap in game.slaps]
        seen["needle_ticks"] = game.needle_ticks
    if world.has(Heist):
        seen["doors"] = list(world.single(Heist).doors)
    return seen
