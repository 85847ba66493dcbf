"""Change one setting and apply it."""

from collections.abc import Iterator

from deskproof.checkers import Change, Check, Evidence, all_of, changed_to, field, goal
from deskproof.fixtures import Rng
from deskproof.fixtures.irtestapp import EXPORTS, settings
from deskproof.tasks import NOTHING_ELSE, About, Answer, Scenario, Screen, Struct, mistake
from deskproof.tasks.irtestapp import SettingsPage, SettingsState

TASK = About(apps=("irtestapp",))


class Brief(Struct, frozen=True):
    """What the agent is told. The text must state every field."""

    setting: str
    value: str

    def text(self) -> str:
        return f"Set “{self.setting}” to {self.value} and apply it. Leave the other settings as they are."


class Key(Struct, frozen=True):
    """What the checker expects. The agent never gets it."""

    setting: str
    value: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    """Draws everything from `rng`, so that a seed always gives the same instance."""
    table = settings(rng, 6)
    target = rng.choice(list(table))
    value = rng.choice([choice for choice in table[target].choices if choice != table[target].applied])
    world = SettingsState(rng.choice(EXPORTS), table)
    return Scenario(Brief(table[target].label, value), Key(target, value), [world], Answer.of(target, list(table)))


def fits(brief: Brief, page: SettingsState) -> list[str]:
    """Every answer that the brief could mean, found without the key. The audit wants just one."""
    return [key for key, setting in page.settings.items() if brief.setting in setting.label]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    app = evidence.app(SettingsState)
    applied, chosen = (changed_to(app, ("settings", key.setting, part), key.value) for part in ("applied", "chosen"))
    yield goal("setting applied", all_of(applied, chosen))


def allowed(key: Key) -> Iterator[Change]:
    """Any other change breaks the guard `nothing else changed`."""
    yield field(SettingsState, "settings", key.setting)


def solve(screen: Screen, brief: Brief) -> None:
    """Works from the brief and the screen alone, as an agent must."""
    page = SettingsPage(screen)
    page.choose(brief.setting, brief.value)
    page.press("Apply")


@mistake(caught_by="setting applied")
def does_not_apply(screen: Screen, brief: Brief) -> None:
    SettingsPage(screen).choose(brief.setting, brief.value)


@mistake(caught_by=NOTHING_ELSE)
def changes_another_too(screen: Screen, brief: Brief) -> None:
    page = SettingsPage(screen)
    page.choose(*next(choice for choice in page.unchosen() if choice[0] != brief.setting))
    solve(screen, brief)
