"""Three players of Sweep. They read `Cells`, and never what is buried."""

from itertools import takewhile

from components.amounts import Cell
from components.run.hero import Pack, Vitals
from components.run.progress import Run
from components.sweep.board import Cells, Mark
from components.sweep.fight import Round
from config.schemas import Config
from config.schemas.sweep.reward import RewardKind
from ecs.game import Refusal
from ecs.world import World
from headless.run.whims import whims
from systems.sweep.board import aids, sight
from systems.sweep.board.aids import AskHint, Refresh, UseAid
from systems.sweep.board.digging import Chord, Dig, why_not_chord, why_not_dig
from systems.sweep.board.flags import Flag, Pull, why_not_flag, why_not_pull
from systems.sweep.board.sight import deductions, forced_moves, mark_at, marked
from systems.sweep.combat.damage import beat_damage, beat_in
from systems.sweep.combat.fighters import enemy_row, foes, living, target
from systems.sweep.combat.forecast import Forecast, forecast
from systems.sweep.combat.rewards import UseItem, why_not_use
from systems.sweep.combat.settlement import EndRound, Target

_SLIPS_PERCENT = 2
"""Of the casual player's moves, those that mistake a mine for a safe cell, or the reverse."""


def expert(world: World, config: Config) -> object:
    """It saves flags for heavy beats, and knives for kills. Only a fork can make it guess."""
    weakest = min(living(world), key=lambda number: foes(world)[number].hp)
    if foes(world)[weakest].hp < foes(world)[target(world)].hp:
        return Target(weakest)
    outlook = forecast(world, config)
    move = None if outlook.wins else _best_move(world, config, outlook)
    return move or _best_item(world, config, outlook) or EndRound()


def casual(world: World, config: Config) -> object:
    """Reads one number at a time, sometimes slips, and guesses when that is not enough."""
    cells, draws = world.single(Cells), whims(world)
    for name in world.single(Pack).items:
        item, missing = config.reward[name], config.hero.max_hp - world.single(Vitals).hp
        if item.category is RewardKind.DAMAGE_ITEM or missing >= item.power:
            return UseItem(name)
    plain = list(takewhile(lambda move: len(move.clues) < 2, forced_moves(cells)))
    if plain:
        move, slips = draws.choice(plain), draws.integer(1, 100) <= _SLIPS_PERCENT
        flags = move.is_mine != slips and bool(move.clues)
        command = Flag(move.cell) if flags else Dig(move.cell)
    elif dust := _dusting(world, config):
        return dust
    else:
        command = Dig(draws.choice(marked(cells, Mark.SAFE) or _edge(cells) or [(0, 0)]))
    if isinstance(command, Flag):
        return EndRound() if why_not_flag(world, config, command) else command
    return EndRound() if why_not_dig(world, config, command) else command


def random(world: World, config: Config) -> object:
    """Sends any command that would be accepted."""
    draws, cells, pack = whims(world), world.single(Cells), world.single(Pack)
    cell = draws.choice(marked(cells, *Mark))
    closed = draws.choice(marked(cells, Mark.CLOSED, Mark.SAFE, Mark.FLAG))
    refusals: dict[object, Refusal | None] = {
        Dig(closed): why_not_dig(world, config, Dig(closed)),
        Flag(closed): why_not_flag(world, config, Flag(closed)),
        Pull(closed): why_not_pull(world, config, Pull(closed)),
        Chord(cell): why_not_chord(world, config, Chord(cell)),
        AskHint(): aids.why_not_hint(world, config, AskHint()),
        Refresh(): aids.why_not_refresh(world, config, Refresh()),
    }
    refusals |= {use: why_not_use(world, config, use) for use in map(UseItem, pack.items)}
    uses = (UseAid(item, cell) for item in pack.aids)
    refusals |= {use: aids.why_not_aid(world, config, use) for use in uses}
    options = [command for command, refusal in refusals.items() if not refusal]
    return draws.choice([*options * 2, Target(draws.choice(living(world))), EndRound()])


def _best_move(world: World, config: Config, outlook: Forecast) -> Dig | Flag | None:
    cells, this_round, rules = world.single(Cells), world.single(Round), config.settlement
    known = list(deductions(cells))
    mines = [Flag(d.cell) for d in known if d.is_mine and mark_at(cells, d.cell) is Mark.CLOSED]
    safe = [d.cell for d in known if not d.is_mine]
    flag = mines[0] if mines and not why_not_flag(world, config, mines[0]) else None
    choices = safe or _guesses(cells, [each.cell for each in mines])
    dig = Dig(max(choices, key=lambda cell: _closed_around(cells, cell))) if choices else None
    if not dig or why_not_dig(world, config, dig):
        return flag
    heavy_now, heavy_next = (_is_heaviest(world, config, ahead) for ahead in (0, 1))
    lacking, costs = rules.weaken_flags - outlook.flags, config.action_economy
    if heavy_now and lacking > 0 and not foes(world)[target(world)].immune_rounds:
        points_after_digging = this_round.action_points - costs.dig_ap_cost
        last_chance = points_after_digging < lacking * costs.flag_place_ap_cost
        return flag if last_chance and len(mines) >= lacking else dig
    charged = 0 < rules.damage_a_cap <= this_round.damage_a
    spare = len(mines) > rules.weaken_flags * heavy_next
    would_waste_immunity = heavy_next and not heavy_now and lacking == 1
    worth_it = _is_last_round(world, config, outlook) or sight.safe_cells_left(cells) == 1
    return flag if flag and (worth_it or (charged and spare and not would_waste_immunity)) else dig


def _guesses(cells: Cells, mines: list[Cell]) -> list[Cell]:
    return [cell for cell in marked(cells, Mark.CLOSED) if cell not in mines]


def _is_heaviest(world: World, config: Config, rounds_ahead: int) -> bool:
    row = enemy_row(world, config)
    beat = beat_in(row, world.single(Round).number + rounds_ahead)
    return beat_damage(row, 1, beat) == max(beat_damage(row, 1, each) for each in row.pattern)


def _is_last_round(world: World, config: Config, outlook: Forecast) -> bool:
    """Whether flags with every point left might finish the fight, and so the board too."""
    health = sum(foe.hp for foe in foes(world)) - outlook.dealt
    reach = config.settlement.damage_b_per_flag * world.single(Round).action_points
    return len(living(world)) == 1 and health <= reach


def _best_item(world: World, config: Config, outlook: Forecast) -> UseItem | None:
    """Once its points are spent. All that is left is used in a level's last fight."""
    run, hp = world.single(Run), world.single(Vitals).hp
    urgent = run.node_depth + 1 == len(config.modes[run.mode].nodes) or outlook.taken >= hp
    items = [config.reward[name] for name in world.single(Pack).items]
    knives = [item for item in items if item.category is RewardKind.DAMAGE_ITEM]
    for item in items:
        missing = config.hero.max_hp - hp
        if item not in knives and missing >= (1 if urgent else item.power):
            return UseItem(item.reward_id)
    short = foes(world)[target(world)].hp - outlook.dealt
    enough = [knife for knife in knives if knife.power >= short]
    if short > 0 and (choices := enough or knives * urgent):
        return UseItem(min(choices, key=lambda knife: knife.power).reward_id)
    return None


def _dusting(world: World, config: Config) -> UseAid | None:
    cells = world.single(Cells)
    safe = marked(cells, Mark.SAFE)
    uses = [UseAid(item, cell) for item in world.single(Pack).aids for cell in safe]
    usable = [use for use in uses if not aids.why_not_aid(world, config, use)]
    return max(usable, key=lambda use: len(aids.numbers_revealed(cells, config, use)), default=None)


def _closed_around(cells: Cells, cell: Cell) -> int:
    x, y = cell
    lines = cells.marks[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2].tolist()
    return sum(line.count(Mark.CLOSED) for line in lines)


def _edge(cells: Cells) -> list[Cell]:
    """The closed cells beside open ones."""
    closed, opened = marked(cells, Mark.CLOSED), set(marked(cells, Mark.OPEN))
    beside = [c for c in closed if not opened.isdisjoint(sight.around(cells, c))]
    return beside or closed
