"""What a rule's actions do. Executors are found by type, and none looks at the combination."""

from collections.abc import Callable

from components.dice.roll import Effects, Facts, Match, Request, Throw, Trigger
from components.dice.table import Bonus
from components.dice.trace import Fault, FaultCode
from config.schemas import Config
from config.schemas.dice.lucky import TriggerSource
from config.schemas.dice.rules import Action, ActionType
from ecs.world import World
from systems.dice.standing import game_row, pay, reward_of


def run_actions(world: World, config: Config) -> None:
    for roll, effects in world.query(Effects):
        match = world.find(roll, Match)
        for action in match.rule.actions if match else ():
            effects.actions.append(str(action.type))
            if execute := EXECUTORS.get(action.type):
                execute(world, config, roll, action)
            else:
                effects.errors.append(Fault(FaultCode.UNREGISTERED_ACTION, str(action.type)))
        if not effects.bonus_added:
            world.single(Bonus).bets.clear()  # the chain is broken


def plain_reward(action: Action, facts: Facts) -> int:
    return (action.coins or 0) + (action.per_pip or 0) * facts.number_sum


def _grant_reward(world: World, config: Config, roll: int, action: Action) -> None:
    coins = plain_reward(action, world.get(roll, Facts))
    coins = reward_of(world, config, coins, 100 * world.get(roll, Throw).multiplier)
    world.get(roll, Effects).coins += pay(world, coins)


def _add_multiplier(world: World, config: Config, roll: int, action: Action) -> None:
    bets, times = world.single(Bonus).bets, action.times or 0
    bets += [world.get(roll, Request).bet] * times
    del bets[: max(len(bets) - game_row(world, config).bonus_cap, 0)]
    world.get(roll, Effects).bonus_added += times


def _lead_away(world: World, config: Config, roll: int, action: Action) -> None:
    percent = 100 * world.get(roll, Throw).multiplier
    world.add(roll, Trigger(TriggerSource.COMBO, percent, action.mode))


def _show_popup(world: World, config: Config, roll: int, action: Action) -> None:
    world.get(roll, Effects).popups.append(action.text or "")


EXECUTORS: dict[ActionType, Callable[[World, Config, int, Action], None]] = {
    ActionType.GRANT_REWARD: _grant_reward,
    ActionType.ADD_MULTIPLIER: _add_multiplier,
    ActionType.TRIGGER_LUCKY_DICE: _lead_away,
    ActionType.ENTER_MODE: _lead_away,
    ActionType.SHOW_POPUP: _show_popup,
}
