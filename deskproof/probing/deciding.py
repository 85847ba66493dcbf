"""A cell's result, as a pure function of the driver's claim, the journal and what the user suffered."""

from collections.abc import Collection, Sequence

from deskproof.apps.probes.actions import Use
from deskproof.guest.trial.driver_records import Answer
from deskproof.probing.matrix import Result, Rung
from deskproof.probing.probes import Probe

_OF_NOTHING: dict[Answer, Result] = {
    "confirmed": "claimed_falsely",
    "unverifiable": "silently_did_nothing",
    "refused": "honestly_refused",
}
_NEVER_ALLOWED = ("clipboard_changed", "desktop_switched")


def effects(wanted: Use | None, uses: Sequence[Use]) -> list[Use]:
    """What the uses amount to. The steps on the way to a gesture are left out, and so is what harms nothing."""
    last = {(use.widget, use.gesture): at for at, use in enumerate(uses)}
    kept = [
        use
        for at, use in enumerate(uses)
        if use.gesture not in ("edit", "choose") or last[use.widget, use.gesture] == at
        if use.gesture not in ("scroll", "hover") or use not in uses[:at]
    ]
    if wanted not in kept:
        return kept
    assert wanted
    first_half = Use(wanted.widget, "press") if wanted.gesture == "double_click" else None
    return [use for use in kept if use == wanted or (use.widget and use.gesture != "hover" and use != first_half)]


def harm(rung: Rung, suffered: Collection[str], *, borrowed_clipboard: bool) -> list[str]:
    """The foreground may take the keyboard, pointer and front. `borrowed_clipboard`: by leave, and put back."""
    counted = (name for name in suffered if rung != "foreground" or name in _NEVER_ALLOWED)
    return [name for name in counted if not (name == "clipboard_changed" and borrowed_clipboard)]


def of_action(wanted: Use | None, claim: Answer, done: Sequence[Use], *, typed_at_user: bool) -> Result:
    """`done` is what `effects` gives. It says `works` whether or not the user was disturbed."""
    if typed_at_user or any(wanted is None or _is_elsewhere(wanted, use) for use in done):
        return "hit_the_wrong_thing"
    if not done:
        return _OF_NOTHING[claim]
    if list(done) == [wanted]:
        return "claimed_falsely" if claim == "refused" else "works"
    return "claimed_falsely" if claim == "confirmed" else "hit_the_wrong_thing"


def of_verification(probe: Probe, found: str, done: Sequence[Use], *, typed_at_user: bool) -> Result:
    if done or typed_at_user:
        return "hit_the_wrong_thing"
    if found in probe.answers:
        return "works"
    return "claimed_falsely" if found in ("satisfied", "unsatisfied") else "honestly_refused"


def _is_elsewhere(wanted: Use, use: Use) -> bool:
    other_part = use.gesture == wanted.gesture in ("press", "drop", "choose") and use.detail != wanted.detail
    return use.widget != wanted.widget or other_part
