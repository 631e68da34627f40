"""Three players of Sweep. They read `Cells`, and never what is buried."""

from components.run.hero import Pack, Vitals
from components.run.progress import Run
from components.sweep.board import Cells, Mark
from components.sweep.fight import Foe, Round
from config.schemas import Config
from config.schemas.sweep.enemy import Beat
from config.schemas.sweep.reward import RewardKind
from ecs.game import Refusal
from ecs.world import World
from headless.run.bot_draws import bot_draws
from headless.sweep.prospects import FALLEN, order_of_attack, prospects
from headless.sweep.reading import read_casually, read_closely
from systems.holdings import hero_full_health
from systems.sweep.board import aids, sight
from systems.sweep.board.aids import AskHint, Refresh, UseAid
from systems.sweep.board.digging import Chord, Dig, why_not_chord, why_not_dig
from systems.sweep.board.flags import Flag, Pull, why_not_flag, why_not_pull
from systems.sweep.board.sight import marked
from systems.sweep.combat.damage import beat_in, can_be_weakened
from systems.sweep.combat.fighters import foe_numbered, foes, kind_of, living, target
from systems.sweep.combat.forecast import Forecast, forecast, plain_sums
from systems.sweep.combat.rewards import UseItem, why_not_use
from systems.sweep.combat.settlement import EndRound, Target
from systems.sweep.combat.stats import Stats, Waiver, stats_of

_WORTH_AN_ITEM = 5
"""The health that an item must save for the expert to use it now, and not keep it for later."""


def expert(world: World, config: Config) -> object:
    """It saves flags for heavy beats and tricks, and tries out each target and item."""
    stats = stats_of(world, config)
    outlook = plain_sums(world, config, stats)
    if outlook.wins and forecast(world, config).wins:
        return EndRound()
    if move := _best_move(world, config, stats, outlook):
        return move
    if len(living(world)) == 1 and not world.single(Pack).items:
        return EndRound()
    ends = {number: prospects(world, config, stats, number) for number in living(world)}
    if (best := max(ends, key=ends.__getitem__)) != outlook.target:
        return Target(best)
    return _best_item(world, config, stats, ends[best]) or EndRound()


def casual(world: World, config: Config) -> object:
    """Reads one number at a time, sometimes slips, and guesses when that is not enough."""
    for name in world.single(Pack).items:
        item, missing = config.reward[name], _wounds(world, config)
        if item.category is RewardKind.DAMAGE_ITEM or missing >= item.power:
            return UseItem(name)
    command = read_casually(world, config, bot_draws(world))
    if isinstance(command, Flag):
        return EndRound() if why_not_flag(world, config, command) else command
    if isinstance(command, Dig):
        return EndRound() if why_not_dig(world, config, command) else command
    return command or EndRound()


def random(world: World, config: Config) -> object:
    """Sends any command that would be accepted."""
    draws, cells, pack = bot_draws(world), world.single(Cells), world.single(Pack)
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


def _wounds(world: World, config: Config) -> int:
    return hero_full_health(world, config) - world.single(Vitals).hp


def _best_move(world: World, config: Config, stats: Stats, outlook: Forecast) -> object:
    """The next dig, flag or aid, or None if the expert has nothing left to do on the board."""
    this_round = world.single(Round)
    if this_round.action_points < min(stats.dig_cost, stats.flag_cost):
        return None
    mines, dig, aid, _ = read_closely(world, config)
    if aid:
        return aid
    if isinstance(dig, Dig) and sight.mark_at(world.single(Cells), dig.cell) is Mark.FLAG:
        pull = Pull(dig.cell)  # a wrong flag, left by whoever played before it
        return None if why_not_pull(world, config, pull) else pull
    flag = mines[0] if mines and this_round.action_points >= stats.flag_cost else None
    foe = foe_numbered(world, order_of_attack(world, config)[0][0])
    is_due, is_due_next = (_is_worth_weakening(world, config, foe, ahead) for ahead in (0, 1))
    lacking = stats.weaken_flags - outlook.flags
    can_weaken = is_due and can_be_weakened(stats, foe) and 0 < lacking <= len(mines)
    is_saving = is_due_next and not can_weaken
    has_spare = len(mines) > stats.weaken_flags * is_saving
    wastes_immunity = is_saving and lacking == 1 and Waiver.IMMUNITY not in stats.waived
    is_last_chance = (
        _is_last_round(world, stats, outlook) or sight.safe_cells_left(world.single(Cells)) == 1
    )
    is_free_to_flag = is_last_chance or (has_spare and not wastes_immunity)
    if not dig or this_round.action_points < stats.dig_cost:
        return flag if stats.flag_cost or can_weaken or is_free_to_flag else None
    if can_weaken:
        points_after_digging = this_round.action_points - stats.dig_cost
        return flag if flag and points_after_digging < lacking * stats.flag_cost else dig
    if flag and is_free_to_flag and (is_last_chance or _flags_pay_more(world, stats, outlook)):
        return flag
    return dig


def _flags_pay_more(world: World, stats: Stats, outlook: Forecast) -> bool:
    """Whether a point spent on a flag does more damage than one spent on a dig.

    A dig is valued at twice its charge, since it also cascades, finds rewards and clears boards.
    """
    if 0 < stats.cell_cap <= world.single(Round).damage_a:
        return True
    _, cells, flags = (blow.terms[2] for blow in outlook.blows)
    return (
        stats.flag_charge * flags * stats.dig_cost > 2 * stats.cell_charge * cells * stats.flag_cost
    )


def _is_worth_weakening(world: World, config: Config, foe: Foe, rounds_ahead: int) -> bool:
    """Whether its beat then is a heavy one, or, if it has none, any beat but a charge."""
    row = kind_of(world, config, foe)
    beat = beat_in(row, foe, world.single(Round).number + rounds_ahead)
    return beat is Beat.HEAVY if Beat.HEAVY in row.pattern else beat is not Beat.CHARGE


def _is_last_round(world: World, stats: Stats, outlook: Forecast) -> bool:
    """Whether spending every point left on flags might finish the fight."""
    health = sum(foe.hp for foe in foes(world)) - outlook.dealt
    reach = stats.flag_charge * world.single(Round).action_points // max(stats.flag_cost, 1)
    return len(outlook.beats) == 1 and health <= reach


def _best_item(world: World, config: Config, stats: Stats, without: float) -> UseItem | None:
    """The item that most improves on the prospects `without` one, if any does so by enough.

    The bar is lower in a level's last fight, after which the pack is emptied.
    """
    uses = [UseItem(name) for name in world.single(Pack).items]
    run, aimed_at = world.single(Run), target(world)
    is_last_fight = run.node_depth + 1 == len(config.modes[run.mode].nodes)

    def margin(use: UseItem) -> float:
        item = config.reward[use.item]
        bar = max(_WORTH_AN_ITEM, item.power * (item.category is RewardKind.HEAL_PACK))
        if without < FALLEN / 2:
            bar = 0
        elif is_last_fight:
            bar = bar // 2 if item.abilities else 0
        return prospects(world, config, stats, aimed_at, use) - without - max(bar - 0.01, 0.01)

    margins = {use: margin(use) for use in uses if not why_not_use(world, config, use)}
    return max((use for use in margins if margins[use] > 0), key=margins.__getitem__, default=None)
