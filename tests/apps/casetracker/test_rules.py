import pytest

from deskproof.apps.casetracker import actions as do, actions_browsing as look
from deskproof.apps.casetracker.queries import PAGE_SIZE, listing, notes_on, related
from deskproof.apps.casetracker.state import NOBODY, OPEN, PRIORITIES, number_of
from deskproof.core.rules import Refused


def after(state, *actions):
    for action in actions:
        state = do.RULES.apply(state, action)
    return state


@pytest.fixture
def pair(world):
    """Two New cases with no links, the older first."""
    ends = {end for link in world.links.values() for end in (link.source, link.target)}
    return sorted(key for key, case in world.cases.items() if case.status == "New" and key not in ends)[:2]


@pytest.fixture
def contact(world):
    return next(person for key, person in world.people.items() if key not in world.staff())


def test_a_filed_case_takes_the_counters_number_and_is_shown(world, contact):
    state = after(
        world, do.FileCase("  It  broke ", " Badly.\n", contact.name.upper(), "High", labels=("mobile", "api"))
    )
    case = state.cases[state.opened]
    assert (number_of(state.opened), state.next_number) == (world.next_number, world.next_number + 1)
    assert (case.title, case.description, case.labels) == ("It broke", "Badly.", ("api", "mobile"))
    assert (state.people[case.reporter], case.status, case.owner, case.filed) == (contact, "New", NOBODY, world.now)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"title": " "}, "Give the case a title"),
        ({"title": "x" * 161}, "Shorten it to 160"),
        ({"reporter": ""}, "Say who reported"),
        ({"reporter": "who@far.example"}, "not in the directory"),
        ({"priority": "Dire"}, "no such priority"),
        ({"owner": "p99"}, "no such owner"),
        ({"labels": ("made up",)}, "no such label"),
    ],
)
def test_a_bad_new_case_is_refused_with_the_reason(world, contact, fields, words):
    with pytest.raises(Refused, match=words):
        after(world, do.FileCase(**{"title": "T", "description": "", "reporter": contact.email} | fields))


def test_a_case_has_one_reporter_and_a_customer_cannot_own_it(world, contact, pair):
    with pytest.raises(Refused, match="just one reporter"):
        after(world, do.FileCase("T", "", f"{contact.email}, {world.people[world.me].email}"))
    with pytest.raises(Refused, match="no such owner"):
        after(world, do.EditCases(tuple(pair), owner=world.cases[pair[0]].reporter))


def test_a_bulk_edit_changes_only_the_given_fields_and_writes_history(world, pair):
    state = after(world, do.EditCases(tuple(pair), priority="Low", add_labels=("verified",)))
    assert {key for key in state.cases if state.cases[key] is not world.cases[key]} == set(pair)
    for key in pair:
        assert (state.cases[key].status, state.cases[key].priority) == ("New", "Low")
        assert [note.text for note in notes_on(state.history, key)] == [
            "changed the priority from Normal to Low",
            "added the label “verified”",
        ]


def test_a_label_cannot_be_added_and_removed_at_once(world, pair):
    with pytest.raises(Refused, match="both added and removed"):
        after(world, do.EditCases(tuple(pair), add_labels=("api",), remove_labels=("api",)))


def test_saving_any_case_unchanged_changes_nothing(world):
    for key, case in world.cases.items():
        same = do.ReviseCase(key, case.title, case.description, world.people[case.reporter].address)
        assert after(world, same, do.EditCases((key,), case.status, case.priority, case.owner)) == world


@pytest.mark.parametrize("spelling", ["CS-{}", " cs {} ", "#{}", "{}", "cs{}"])
def test_a_link_is_the_same_from_either_end_and_in_any_spelling(world, pair, spelling):
    old, new = pair
    state = after(world, do.LinkCases(new, "duplicates", spelling.format(number_of(old))))
    assert state.links == after(world, do.LinkCases(old, "is duplicated by", new)).links
    assert [(one.relation, one.other) for one in related(state, new)] == [("duplicates", old)]
    assert [(one.relation, one.other) for one in related(state, old)] == [("is duplicated by", new)]


def test_relating_has_no_direction(world, pair):
    one, other = (after(world, do.LinkCases(a, "relates to", b)).links for a, b in (pair, pair[::-1]))
    assert one == other != world.links


def test_bad_links_and_empty_comments_are_refused(world, pair):
    old, new = pair
    state = after(world, do.LinkCases(old, "blocks", new))
    for action, words in [
        (do.LinkCases(new, "duplicates", old), "already linked"),
        (do.LinkCases(old, "blocks", old), "itself"),
        (do.LinkCases(old, "blocks", "CS-1"), "no case CS-1"),
        (do.LinkCases(old, "blocks", "the other one"), "written like"),
        (do.LinkCases(old, "", new), "Choose how"),
        (do.UnlinkCases("nothing"), "no such link"),
        (do.PostComment(old, " \n"), "Write the comment"),
        (look.ShowForm("link", (old, new)), "just one case"),
    ]:
        with pytest.raises(Refused, match=words):
            after(state, action)


def test_the_pages_hold_every_case_once_newest_first(world):
    pages = [listing(after(world, look.TurnPage(page))).shown for page in range(listing(world).pages)]
    assert len(pages[0]) == PAGE_SIZE
    assert [key for page in pages for key in page] == sorted(world.cases, key=number_of, reverse=True)
    assert listing(after(world, look.TurnPage(40))).shown == pages[-1]


def test_filters_combine_and_the_board_ignores_the_one_for_status(world):
    state = after(world, look.FilterCases(status=OPEN, label="billing"))
    billing = {key for key, case in world.cases.items() if "billing" in case.labels}
    assert set(listing(state).matching) == {key for key in billing if world.cases[key].status != "Closed"} != billing
    assert set(listing(after(state, look.ShowLayout("Board"))).matching) == billing


def test_search_reads_comments_and_ignores_accents(world, pair):
    state = after(world, do.PostComment(pair[0], "Seen in Málaga"), look.FilterCases("MALAGA seen"))
    assert listing(state).matching == [pair[0]]


def test_priorities_sort_by_weight(world):
    order = [world.cases[key].priority for key in listing(after(world, look.SortCases("Priority", False))).matching]
    assert list(dict.fromkeys(order)) == list(PRIORITIES)


def test_a_case_keeps_its_neighbours_when_an_edit_takes_it_out_of_the_filter(world):
    state = after(world, look.FilterCases(status="New"))
    first, second, third = listing(state).matching[:3]
    found = listing(after(state, look.ShowCase(second), do.EditCases((second,), status="Closed")))
    assert (found.before, found.after, second in found.matching) == (first, third, False)
