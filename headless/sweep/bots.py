"""Three players of Sweep. They read `Cells`, and never what is buried."""

from components.run.hero import Pack, Vitals
from components.run.progress import Run
from components.sweep.board import Cells, Mark
from components.sweep.fight import Round
from config.schemas import Config
from config.schemas.sweep.reward import RewardKind
from ecs.game import Refusal
from ecs.world import World
from headless.run.whims import whims
from headless.sweep.reading import read_casually, read_closely
from systems.sweep.board import aids, sight
from systems.sweep.board.aids import AskHint, Refresh, UseAid
from systems.sweep.board.digging import Chord, Dig, why_not_chord, why_not_dig
from systems.sweep.board.flags import Flag, Pull, why_not_flag, why_not_pull
from systems.sweep.board.sight import marked
from systems.sweep.combat.damage import beat_damage, beat_in
from systems.sweep.combat.fighters import enemy_row, foes, living, target
from systems.sweep.combat.forecast import Forecast, forecast
from systems.sweep.combat.rewards import UseItem, why_not_use
from systems.sweep.combat.settlement import EndRound, Target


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
    for name in world.single(Pack).items:
        item, missing = config.reward[name], config.hero.max_hp - world.single(Vitals).hp
        if item.category is RewardKind.DAMAGE_ITEM or missing >= item.power:
            return UseItem(name)
    command = read_casually(world, config, whims(world))
    if isinstance(command, Flag):
        return EndRound() if why_not_flag(world, config, command) else command
    if isinstance(command, Dig):
        return EndRound() if why_not_dig(world, config, command) else command
    return command or EndRound()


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
    mines, dig = read_closely(world, config)
    flag = mines[0] if mines and not why_not_flag(world, config, mines[0]) else None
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
