"""Findings about the pages of Harbour Office."""

from typing import Any

from deskproof.apps.irtestapp.state import Signup
from deskproof.checkers.checks import Finding, all_of, finding
from deskproof.checkers.evidence import AppLog
from deskproof.checkers.state import compared
from deskproof.checkers.text import folded


@finding
def submitted(log: AppLog[Any], name: str, email: str, choice: str, noun: str) -> Finding:
    """The sign-up form was submitted with these values. `noun` is what the form calls the choice."""
    form: Signup = log.end.form
    if not form.submitted:
        return Finding(
            False, f"expected the form submitted for {name}; it was not submitted", [name, email, choice], None
        )
    return all_of(
        compared("Full name", name, form.name, folded(form.name) == folded(name)),
        compared("Email", email, form.email, folded(form.email) == folded(email)),
        compared(noun, choice, form.choice, form.choice == choice),
    )
