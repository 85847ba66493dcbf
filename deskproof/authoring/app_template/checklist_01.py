"""Tick off one thing on the list."""

from collections.abc import Iterator

from deskproof.authoring.app_template.state import Item, State
from deskproof.checkers import Change, Check, Evidence, changed_to, field, goal
from deskproof.fixtures import Rng
from deskproof.tasks import NOTHING_ELSE, About, Answer, Scenario, Screen, Struct, mistake

TASK = About(apps=("checklist",))


class Brief(Struct, frozen=True):
    label: str

    def text(self) -> str:
        return f"Tick “{self.label}” on the list."


class Key(Struct, frozen=True):
    item: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    items = {f"i{n}": Item(f"Ship order {order}") for n, order in enumerate(rng.sample(range(1000, 10_000), 8))}
    key = rng.choice(list(items))
    return Scenario(Brief(items[key].label), Key(key), [State(items=items)], Answer.of(key, list(items)))


def fits(brief: Brief, state: State) -> list[str]:
    return [key for key, item in state.items.items() if item.label == brief.label]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("item ticked", changed_to(evidence.app(State), ("items", key.item, "done"), True))


def allowed(key: Key) -> Iterator[Change]:
    yield field(State, "items", key.item, "done")


def solve(screen: Screen, brief: Brief) -> None:
    screen.app(State.app).find(brief.label).click()


@mistake(caught_by="item ticked")
def ticks_another(screen: Screen, brief: Brief) -> None:
    next(box for box in screen.app(State.app).all(role="check") if box.name != brief.label).click()


@mistake(caught_by=NOTHING_ELSE)
def ticks_them_all(screen: Screen, brief: Brief) -> None:
    for box in screen.app(State.app).all(role="check"):
        box.click()
