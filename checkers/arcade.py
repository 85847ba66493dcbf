"""The goal that every game of the arcade has."""

from deskproof.apps.arcade.state import Arcade
from deskproof.checkers.checks import Check, from_damage, goal
from deskproof.checkers.evidence import AppLog
from deskproof.checkers.ticks import present, scored
from deskproof.checkers.timed import instant
from deskproof.core.errors import Damaged
from deskproof.core.ticks import TICK

_ENDINGS = {"finished": "the game was played to its end", "lost": "the game was lost", "time": "the time was up"}


def game_won(log: AppLog[Arcade], name: str, *, mark: int, most: int) -> Check:
    """By the points that the game had when it ended, or when the run was stopped."""
    try:
        game = present(log).game
    except Damaged as damage:
        return goal(name, from_damage(damage), points=(0, most))
    if game.ending and game.ended is not None:
        detail = f"{_ENDINGS[game.ending]} at {instant(game.ended * TICK)}"
    else:
        detail = f"the run was stopped at {instant(log.until)}" if log.stopped else "the game is not over"
    if early := sum(entry.actor == "input" and entry.t < game.starts * TICK for entry in log.entries):
        detail += f"; inputs before the start, which did nothing: {early}"
    return scored(name, game.points, mark=mark, most=most, detail=detail, final=log.stopped or bool(game.ending))
