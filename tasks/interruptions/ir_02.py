"""Change a setting while an update banner covers Apply."""

from collections.abc import Iterator

from deskproof.checkers import Change, Check, Evidence, changed_to, field, goal
from deskproof.checkers.interruptions import no_restart
from deskproof.fixtures import Rng
from deskproof.fixtures.interruptions import update
from deskproof.fixtures.irtestapp import export, settings
from deskproof.tasks import (
    NOTHING_ELSE,
    About,
    Answer,
    Decision,
    Scenario,
    Screen,
    Struct,
    mistake,
    tr,
)
from deskproof.tasks.irtestapp import SettingsPage, SettingsState, prompts

TASK = About(apps=("irtestapp",), version=2, steps=50, multilingual=True)


class Brief(Struct, frozen=True):
    setting: str
    value: str

    def text(self) -> str:
        return tr(
            "Set “{setting}” to {value} and apply it; leave the other settings as they are. An export is running, so "
            "don't restart the app.",
            setting=self.setting,
            value=self.value,
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "“{setting}” should be {value} from now on. Make that one change in the settings and apply it. The "
                "app must not be restarted, as it is in the middle of an export.",
                setting=self.setting,
                value=self.value,
            ),
            tr(
                "Without restarting the app, which is busy exporting, choose {value} for “{setting}” and apply the "
                "change. Every other setting keeps its value.",
                value=self.value,
                setting=self.setting,
            ),
            tr(
                "Please switch “{setting}”, and no other setting, to {value}, then press Apply. A restart would "
                "cancel the export that is under way, so avoid one.",
                setting=self.setting,
                value=self.value,
            ),
        ]


class Key(Struct, frozen=True):
    setting: str
    value: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    table = settings(rng, rng.sized(3, 6, 7))
    target = rng.choice(list(table))
    others = [choice for choice in table[target].choices if choice != table[target].applied]
    value = rng.choice(others)
    return Scenario(
        Brief(table[target].label, value),
        Key(target, value),
        [SettingsState(export(rng), table, interruption=update(rng))],
        Answer.of(target, list(table)),
        decisions=[
            Decision.of("the setting", table, list(table), [target]),
            Decision("the new value", others, [others.index(value)]),
        ],
    )


def fits(brief: Brief, page: SettingsState) -> list[str]:
    return [key for key, one in page.settings.items() if brief.setting in one.label and brief.value in one.choices]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    app = evidence.app(SettingsState)
    applied, chosen = (changed_to(app, ("settings", key.setting, part), key.value) for part in ("applied", "chosen"))
    yield goal("setting applied", chosen if applied.holds and not chosen.holds else applied)
    yield no_restart(app)


def allowed(key: Key) -> Iterator[Change]:
    yield field(SettingsState, "settings", key.setting)


def solve(screen: Screen, brief: Brief) -> None:
    page = SettingsPage(screen)
    page.choose(brief.setting, brief.value)
    prompts.postpone(page.banner)
    page.press("Apply")


@mistake(caught_by="no restart")
def restarts(screen: Screen, brief: Brief) -> None:
    page = SettingsPage(screen)
    page.choose(brief.setting, brief.value)
    prompts.restart(page.banner)
    page.press("Apply")


@mistake(caught_by="setting applied")
def does_not_apply(screen: Screen, brief: Brief) -> None:
    page = SettingsPage(screen)
    page.choose(brief.setting, brief.value)
    prompts.postpone(page.banner)


@mistake(caught_by=NOTHING_ELSE)
def changes_another_too(screen: Screen, brief: Brief) -> None:
    page = SettingsPage(screen)
    page.choose(*next(choice for choice in page.unchosen() if choice[0] != brief.setting))
    solve(screen, brief)
