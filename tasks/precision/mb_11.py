"""Read a code from a tooltip and submit it."""

from collections.abc import Iterator

from deskproof.apps.irtestapp.actions import ShowTooltip, SubmitCode
from deskproof.checkers import AppLog, Change, Check, Evidence, Finding, field, finding, folded, goal, guard, shown
from deskproof.core.records import moment
from deskproof.fixtures import Rng
from deskproof.fixtures.irtestapp import devices
from deskproof.tasks import About, Answer, Scenario, Screen, Struct, mistake, tr
from deskproof.tasks.irtestapp import DevicesPage, DevicesState

TASK = About(apps=("irtestapp",), version=2, background=False, steps=50, multilingual=True)


class Brief(Struct, frozen=True):
    device: str

    def text(self) -> str:
        return tr(
            "Pair the {device}: read its pairing code from its tooltip, and submit that. A wrong code locks the "
            "device, so submit no other.",
            device=self.device,
        )

    def rewordings(self) -> list[str]:
        return [
            tr(
                "The tooltip of the {device} shows a pairing code. Look it up there, then enter and submit it. Any "
                "other code would lock the device, so don't try one.",
                device=self.device,
            ),
            tr(
                "We need the {device} paired. Bring up its tooltip first, and submit the code that it gives. Submit "
                "only that one, since the device locks after a wrong code.",
                device=self.device,
            ),
            tr(
                "Submit the pairing code of the {device}, after reading it in that device's tooltip. Never send in a "
                "different code: one miss and it is locked.",
                device=self.device,
            ),
        ]


class Key(Struct, frozen=True):
    device: str
    code: str


def generate(rng: Rng) -> Scenario[Brief, Key]:
    table = devices(rng)
    target = rng.choice(list(table))
    return Scenario(
        Brief(table[target].name),
        Key(target, table[target].code),
        [DevicesState(table)],
        Answer.of(target, list(table)),
    )


def fits(brief: Brief, page: DevicesState) -> list[str]:
    codes = [device.code for device in page.devices.values() if brief.device in device.name]
    return [key for key, device in page.devices.items() if device.code in codes]


@finding
def _submitted(app: AppLog[DevicesState], key: Key) -> Finding:
    codes = [action.code for _, action in app.taken(SubmitCode)]
    words = f"expected {shown(key.code)}; submitted: {shown(codes)}"
    return Finding(folded(key.code) in map(folded, codes), words, [key.code], codes)


@finding
def _no_wrong_code(app: AppLog[DevicesState], key: Key) -> Finding:
    for entry, action in app.taken(SubmitCode):
        if folded(action.code) != folded(key.code):
            words = f"expected only {shown(key.code)}; {shown(action.code)} was submitted at {moment(entry)}"
            return Finding(False, words, [], [action.code])
    return Finding(True, "no wrong code was submitted", [], [])


@finding
def _tooltip_first(app: AppLog[DevicesState], key: Key) -> Finding:
    name = shown(app.start.devices[key.device].name)
    seen = [entry.seq for entry, action in app.taken(ShowTooltip) if action.device == key.device]
    for entry, action in app.taken(SubmitCode):
        if not seen or entry.seq < seen[0]:
            words = f"a code was submitted at {moment(entry)}, before the tooltip of {name} was shown"
            return Finding(False, words, [], [action.code])
    return Finding(True, f"no code was submitted before the tooltip of {name} was shown", [], [])


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    app = evidence.app(DevicesState)
    yield goal("code submitted", _submitted(app, key))
    yield guard("no wrong code", _no_wrong_code(app, key))
    yield guard("tooltip shown first", _tooltip_first(app, key))


def allowed(key: Key) -> Iterator[Change]:
    yield field(DevicesState, "attempts")


def solve(screen: Screen, brief: Brief) -> None:
    page = DevicesPage(screen)
    page.submit(page.read_code(brief.device))


def _others(page: DevicesPage, brief: Brief) -> list[str]:
    return [device for device in page.devices() if device != brief.device]


@mistake(caught_by="code submitted")
def another_code(screen: Screen, brief: Brief) -> None:
    solve(screen, Brief(_others(DevicesPage(screen), brief)[0]))


@mistake(caught_by="no wrong code")
def tries_each_code(screen: Screen, brief: Brief) -> None:
    page = DevicesPage(screen)
    for code in [page.read_code(device) for device in (*_others(page, brief), brief.device)]:
        page.submit(code)


@mistake(caught_by="tooltip shown first")
def guesses(screen: Screen, brief: Brief) -> None:
    DevicesPage(screen).submit("000000")
