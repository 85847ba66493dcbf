"""What can be done in the app. A rule is a pure function from a state and an action to the next state."""

from msgspec.structs import replace

from deskproof.apps.kit.actions import INTERRUPTIONS
from deskproof.core.rules import Action, Rules, changed, lookup

from .state import State

RULES = Rules(INTERRUPTIONS)


class Tick(Action, frozen=True):
    item: str
    done: bool


@RULES.add
def tick(state: State, action: Tick) -> State:
    lookup(state.items, action.item, "item")  # It refuses an unknown id.
    return replace(state, items=changed(state.items, action.item, done=action.done))
