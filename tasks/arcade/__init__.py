"""What a task in Harbour Arcade is made from. Its tasks are in the family `live`."""

from deskproof.apps.arcade.state import Arcade
from deskproof.tasks.arcade.games import GameBrief, GameKey, game_scenario
from deskproof.tasks.pages.arcade import ArcadePage

__all__ = ["Arcade", "ArcadePage", "GameBrief", "GameKey", "game_scenario"]
