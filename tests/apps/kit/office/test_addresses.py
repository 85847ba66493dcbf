import pytest

from deskproof.core.office import Person, emails_in, people_in
from deskproof.core.rules import Refused
from deskproof.core.text import matches

PEOPLE = {
    "p1": Person("Zoë O'Brien", "zoe@a.example", "Designer", "A"),
    "p2": Person("Omar Chen", "omar@a.example", "Recruiter", "A"),
    "p3": Person("Omar Chen", "omar@b.example", "IT Manager", "B"),
}


@pytest.mark.parametrize(
    "text",
    [
        "zoe@a.example",
        " ZOE@A.example, ",
        "Zoë O'Brien <zoe@a.example>;",
        "zoe o’brien",
        '"O\'Brien, Z" <zoe@a.example>',
    ],
)
def test_a_person_can_be_given_by_address_or_by_full_name(text):
    assert people_in(text, PEOPLE) == ("p1",)


def test_each_address_comes_once_in_the_order_given():
    assert emails_in("x@y.example; Zoë O'Brien, X@y.example", PEOPLE) == ("x@y.example", "zoe@a.example")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Omar Chen", "several people"),
        ("Zoë", "neither an email address"),
        ("zoe@a.example omar@a.example", "neither an email address"),
        ("zoe@a.example <omar@a.example>", "neither an email address"),
        ("x@y.example", "not in the directory"),
    ],
)
def test_an_entry_that_is_not_one_known_person_is_refused(text, cause):
    with pytest.raises(Refused, match=cause):
        people_in(text, PEOPLE)


def test_search_wants_every_word_but_no_accent_or_letter_case():
    assert matches("MULLER moller", "Greta Müller", "Møller Timber")
    assert not matches("muller oak", "Greta Müller", "Møller Timber")
