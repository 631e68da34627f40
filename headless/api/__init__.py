"""Tessera from Python: start a run, send commands, step, read state, write a bot.

The names in `__all__` keep working from one release to the next. No other module's do.
"""

# ruff: noqa: E402
import runpy
from pathlib import Path

# Run by its path and not imported, since `ecs` may itself be the package that is shadowed.
runpy.run_path(str(Path(__file__).parents[2] / "ecs" / "shadowing.py"))["check_shadowing"]()

from components.defense.abilities import Credit
from components.defense.battle import Base, Battle, BattleStats, Energy, Overtime, Waves
from components.defense.enemies import Enemy, Squad
from components.defense.towers import Shot, Targeting, Tower
from components.dice.mini_games import Heist, SlapDown
from components.dice.table import CharmOffer, Harbour, Held, Rival, Sitting, Wallet
from components.dice.trace import Trace
from components.run.hero import Pack, Vitals
from components.run.inventory import (
    Accessory,
    Conditions,
    Fitted,
    Loadout,
    Part,
    Purse,
    Satchel,
    Sortie,
)
from components.run.progress import Chart, Chronicle, NodeResult, Run
from components.run.visits import Event, Shop, Spoils
from components.sweep.board import Cells, Mark, Tile
from components.sweep.fight import Fight, Foe, Round
from components.sweep.log import Log
from config.engine.diagnostics import ConfigError
from ecs.errors import SessionError
from ecs.waiting import Empties, Reaches, Wait
from headless.api.playing import load, load_tables, simulate, start
from headless.engine.stalling import BotError
from headless.engine.view import Play, View
from systems.defense.items import UseBattleItem
from systems.defense.map.blocking import PlaceBarricade, SellBarricade
from systems.defense.towers.activating import ActivateTower
from systems.defense.towers.building import PlaceTower, SellTower, SetTargeting, UpgradeTower
from systems.defense.waves.calling import CallWave, SetAutoStart
from systems.defense.waves.overtime import Bank
from systems.dice.harbour import Build, LeaveDen
from systems.dice.mini_games.heist import LeaveHeist, OpenDoor
from systems.dice.mini_games.slap_down import Aim, StopNeedle
from systems.dice.mini_games.visits import Collect
from systems.dice.offers import DeclineCharms, TakeCharm
from systems.dice.rival import HireGuards
from systems.dice.roll.throwing import Roll
from systems.run.events import ChooseOption
from systems.run.forge import MergeParts, MoveTag, Repair, RepairAll
from systems.run.nodes import EnterNode, LeaveNode
from systems.run.relics import TakeRelic
from systems.run.reworking import RaiseQuality, RerollTags
from systems.run.shop import Buy, BuyGood, Restock, Sell
from systems.run.spoils import TakePart
from systems.run.starting import ChooseTheme
from systems.run.workshop import FitAccessory, FitPart, RemovePart, SetCarried, TakeApart
from systems.sweep.board.aids import AskHint, Refresh, UseAid
from systems.sweep.board.digging import Chord, Dig
from systems.sweep.board.flags import Flag, Pull
from systems.sweep.combat.rewards import UseItem
from systems.sweep.combat.settlement import EndRound, Target

# fmt: off
__all__ = [  # noqa: RUF022
    "load_tables", "start", "load", "simulate", "View", "Play", "ConfigError", "SessionError",
    "BotError", "Wait", "Reaches", "Empties",
    "Run", "Purse", "Part", "Fitted", "Sortie", "Shop", "Event", "Spoils", "Vitals", "Pack",
    "EnterNode", "LeaveNode", "FitPart", "RemovePart", "TakeApart", "SetCarried",
    "TakePart", "ChooseOption", "Buy", "Chart", "Accessory", "Satchel", "ChooseTheme", "BuyGood",
    "Sell", "Restock", "Repair", "RaiseQuality", "RerollTags", "FitAccessory",
    "RepairAll", "MergeParts", "MoveTag",
    "PlaceBarricade", "SellBarricade", "UseBattleItem", "Bank", "Overtime", "LeaveDen",
    "Loadout", "Conditions", "Chronicle", "NodeResult", "TakeRelic",
    "Battle", "BattleStats", "Squad", "Shot", "Credit",
    "Energy", "Base", "Waves", "Enemy", "Tower", "Targeting",
    "PlaceTower", "UpgradeTower", "SellTower", "SetTargeting", "CallWave", "SetAutoStart",
    "ActivateTower",
    "Cells", "Mark", "Tile", "Round", "Foe",
    "Dig", "Chord", "Flag", "Pull", "Target", "UseItem", "UseAid", "AskHint", "Refresh",
    "EndRound", "Wallet", "Harbour", "SlapDown", "Heist",
    "Roll", "Build", "Aim", "StopNeedle", "OpenDoor", "LeaveHeist", "Collect",
    "CharmOffer", "Held", "Rival", "TakeCharm", "DeclineCharms", "HireGuards",
    "Fight", "Log", "Sitting", "Trace",
]
# fmt: on
