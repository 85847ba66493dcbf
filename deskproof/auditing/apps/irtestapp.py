"""The variations of Harbour Office."""

from collections.abc import Iterator

from deskproof.apps.irtestapp import actions as do, state as pages
from deskproof.auditing.apps import Touched
from deskproof.core.rules import Action
from deskproof.fixtures.rng import Rng


def browsing(state: pages.State, rng: Rng) -> list[Action]:
    match state:
        case pages.InvoicesState():
            return [do.Hover(key) for key in (*rng.sample(sorted(state.invoices), 3), None)]
        case pages.DevicesState():
            return [do.ShowTooltip(key) for key in rng.shuffled(sorted(state.devices))]
        case pages.NotesState():
            other = rng.choice(sorted(state.notes))
            return [
                do.LeaveNote(state.notes[state.open].text, other),
                do.LeaveNote(state.notes[other].text, state.open),
            ]
    return []


def detours(state: pages.State, rng: Rng) -> Iterator[list[Action]]:
    match state:
        case pages.AgendaState():
            yield [do.DropRow(state.order[0], rng.between(1, len(state.order) - 1)), do.DropRow(state.order[0], 0)]
        case pages.OnboardingState() if not state.form.submitted:
            yield [do.Next("Some One", "some.one@example.com"), do.ChooseTeam(rng.choice(state.teams)), do.Back()]
        case pages.WorkshopState() if not state.form.submitted:
            yield [do.ChooseSession(rng.choice(state.sessions))]
        case pages.SettingsState():
            key = rng.choice(sorted(state.settings))
            change = _other_value(state, key, rng)
            yield [change, do.Revert()]
            yield [change, do.Apply(), do.ChooseSetting(key, state.settings[key].applied), do.Apply()]
        case pages.NotesState():
            edit, text = do.LeaveNote("A slip", state.open), state.notes[state.open].text
            yield [edit, do.AnswerUnsaved("discard")]
            yield [edit, do.AnswerUnsaved("save"), do.LeaveNote(text, state.open), do.AnswerUnsaved("save")]


def strays(state: pages.State, touched: Touched, rng: Rng) -> Iterator[list[Action]]:
    """A submitted form takes no further action, so the two forms have none."""
    match state:
        case pages.AgendaState():
            yield [do.DropRow(state.order[0], rng.between(1, len(state.order) - 1))]
        case pages.InvoicesState():
            row = rng.choice(sorted(state.invoices))
            yield [do.Hover(row), do.PressButton(row, rng.choice(state.buttons))]
        case pages.DevicesState():
            yield [do.SubmitCode("000000")]
        case pages.SettingsState():
            key = rng.choice([key for key in sorted(state.settings) if ("settings", key) not in touched])
            yield [_other_value(state, key, rng), do.Apply()]
        case pages.NotesState():
            key = rng.choice([key for key in sorted(state.notes) if ("notes", key) not in touched])
            yield [
                do.LeaveNote(state.notes[state.open].text, key),
                do.LeaveNote("A slip", key),
                do.AnswerUnsaved("save"),
            ]


def _other_value(state: pages.SettingsState, key: str, rng: Rng) -> do.ChooseSetting:
    setting = state.settings[key]
    return do.ChooseSetting(key, rng.choice([value for value in setting.choices if value != setting.applied]))
