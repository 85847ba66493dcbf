"""A page's form, and the rule that takes or refuses what was entered. The server and the stand-in share it."""

import re
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from deskproof.core.dates import parse_day
from deskproof.core.rules import Refused

YES, NO = "yes", "no"
MOST_FIELDS, MOST_CHOICES, LONGEST_VALUE = 20, 50, 500
_A_DAY = "2027-03-03"
_WHOLE_NUMBER = re.compile(r"[-+]?(?:[0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+)")


class FormField(Struct, frozen=True):
    """One thing that a form asks for. A tick box that is required must be ticked."""

    label: str
    kind: Literal["text", "number", "date", "choice", "tick"] = "text"
    required: bool = True
    choices: tuple[str, ...] = ()
    least: int = 0
    most: int = 999_999
    """With `least`, the range of a number, which the page states."""

    @property
    def hint(self) -> str:
        number = f"A whole number from {self.least:,} to {self.most:,}"
        return {"number": number, "date": "With its year, like 3 Mar 2027 or 2027-03-03"}.get(self.kind, "")

    def normal(self, entered: str) -> str:
        """The value as it is recorded. Raises Refused with the message for the field."""
        if len(entered) > LONGEST_VALUE:
            raise Refused(f"Use at most {LONGEST_VALUE} characters.")
        text = _tidied(entered)
        if self.kind == "tick":
            return self._tick(text or NO)
        if not text:
            if self.required:
                raise Refused("Choose one from the list." if self.kind == "choice" else "Fill this in.")
            return ""
        if self.kind == "choice" and text not in self.choices:
            raise Refused("Choose one from the list.")
        if self.kind == "date":
            if not re.search("[0-9]{4}", text):  # A site has no date of its own to take the year from.
                raise Refused("Write the day, the month and the year, like 3 Mar 2027.")
            return parse_day(text, _A_DAY)
        return self._number(text) if self.kind == "number" else text

    def _tick(self, text: str) -> str:
        if text not in (YES, NO):
            raise Refused(f"A box is ticked or not: “{YES}” or “{NO}”.")
        if self.required and text == NO:
            raise Refused("Tick this box to go on.")
        return text

    def _number(self, text: str) -> str:
        if not _WHOLE_NUMBER.fullmatch(text):
            raise Refused("Enter a whole number, in figures.")
        if not self.least <= (number := int(text.replace(",", ""))) <= self.most:
            raise Refused(f"Enter a number from {self.least:,} to {self.most:,}.")
        return str(number)


class Submission(Struct, frozen=True):
    """A form that a site has taken. It cannot be taken back."""

    host: str
    form: str
    fields: tuple[tuple[str, str], ...]
    """Every label with its value, in the form's order. They are pairs because a journal's keys are ASCII."""

    @property
    def values(self) -> dict[str, str]:
        """By label. A date is ISO, a number plain figures, a tick box `yes` or `no`, and what was left out is empty."""
        return dict(self.fields)


class Form(Struct, frozen=True):
    """What a page asks for, below its sections. No other form of its site has its name."""

    name: str
    submit: str
    """What its button says."""
    fields: tuple[FormField, ...]
    fails_once: bool = False
    """The first sound submission of a run is not saved, and the page says to try again."""

    def faults(self, entered: Mapping[str, str]) -> dict[str, str]:
        """The message for each field that is refused, by label."""
        found = {}
        for one in self.fields:
            try:
                one.normal(entered.get(one.label, ""))
            except Refused as refused:
                found[one.label] = str(refused)
        return found

    def submission(self, host: str, entered: Mapping[str, str]) -> Submission:
        """Raises Refused for what the site would not take."""
        unknown = dict.fromkeys(sorted(entered.keys() - {one.label for one in self.fields}), "There is no such field.")
        if faults := unknown | self.faults(entered):
            raise Refused(" ".join(f"{label}: {message}" for label, message in faults.items()))
        values = ((one.label, one.normal(entered.get(one.label, ""))) for one in self.fields)
        return Submission(host, self.name, tuple(values))

    def validate(self) -> None:
        """Raises ValueError if it is past a limit, or could not be filled in."""
        if not 0 < len({one.label for one in self.fields}) == len(self.fields) <= MOST_FIELDS:
            raise ValueError(f"the form {self.name!r} needs 1 to {MOST_FIELDS} fields, each with a label of its own")
        for one in self.fields:
            sound = {text for text in one.choices if 0 < len(text) <= LONGEST_VALUE and text == _tidied(text)}
            if one.kind == "choice" and not 0 < len(sound) == len(one.choices) <= MOST_CHOICES:
                raise ValueError(f"{one.label!r} needs 1 to {MOST_CHOICES} different choices, with no spare spaces")
            if one.least > one.most:
                raise ValueError(f"the range of {one.label!r} is empty")


def _tidied(text: str) -> str:
    return " ".join(text.split())
