"""The variations of the register in Harbour Probes."""

from collections.abc import Iterator

from deskproof.apps.probes import actions as do
from deskproof.apps.probes.state import Register
from deskproof.auditing.apps import Touched
from deskproof.core.rules import Action
from deskproof.fixtures.rng import Rng

_SLIP = "ZZ-000"


def browsing(state: Register, rng: Rng) -> list[Action]:
    return [do.OpenForm(rng.choice(state.order)), do.CloseForm(), do.Reload()]


def detours(state: Register, rng: Rng) -> Iterator[list[Action]]:
    key = rng.choice(state.order)
    yield _saving(state, key, _SLIP, state.holders[key].code)


def strays(state: Register, touched: Touched, rng: Rng) -> Iterator[list[Action]]:
    yield _saving(state, rng.choice([key for key in state.order if ("holders", key) not in touched]), _SLIP)


def _saving(state: Register, key: str, *codes: str) -> list[Action]:
    """Each code in turn, by the way that works."""
    if state.broken == "form":
        return [do.SaveRow(key, code) for code in codes]
    lost: list[Action] = [] if state.broken else [do.SaveRow(key, codes[0]), do.CloseNotice()]
    return [*lost, *(action for code in codes for action in (do.OpenForm(key), do.SaveForm(code)))]
