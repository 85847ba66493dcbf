import pytest
from msgspec.structs import replace

from deskproof.apps.chat import queries
from deskproof.apps.chat.actions import RULES, Post


def rows(state):
    return queries.main_rows(state, queries.Index(state.messages))


@pytest.mark.parametrize(
    ("view", "query", "keys"),
    [
        ("messages", "", ["m8", "m10"]),
        ("pins", "", ["m10"]),
        ("threads", "", ["m8"]),
        ("mentions", "", ["m9"]),
        ("search", "BRULEE", ["m9"]),
        ("search", "o'brien", ["m11", "m9"]),
        ("search", "zoe #general", ["m10", "m9"]),
    ],
)
def test_each_view_lists_its_messages_in_order(small, view, query, keys):
    assert list(rows(replace(small, view=view, query=query))) == keys


def test_a_row_is_named_by_all_that_it_shows(small):
    assert queries.row_names(rows(small)) == {
        "m8": "Hana Chen, Mon 1 Mar 2027 10:00, 1 reply, Done 1: Lunch?",
        "m10": "Zoë Kaya, Wed 3 Mar 2027 08:00, pinned: See #plans",
    }


def test_a_day_has_one_divider_and_twin_messages_have_different_names(small):
    listed = rows(RULES.apply(RULES.apply(small, Post("c1", "Hi")), Post("c1", "Hi")))
    assert [row.divider for row in listed.values()] == ["Monday 1 March", "Today, Wednesday 3 March", "", ""]
    assert len(set(queries.row_names(listed).values())) == 4


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("@Hana Chen, ask @zoë kaya", [("@Hana Chen", True), ("@zoë kaya", False)]),
        ("@here: see #plans.", [("@here", True), ("#plans", False)]),
        ("@Hanako, hana@Hana, #plansb, #1", []),
    ],
)
def test_only_whole_known_names_are_mentions(small, text, found):
    assert [(text[start:end], me) for start, end, me in queries.mentions(small, text)] == found
