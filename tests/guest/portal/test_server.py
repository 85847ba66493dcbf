from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from lxml import html
from msgspec import json, to_builtins

import deskproof
from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.core.records import FORMAT, World
from deskproof.guest.portal.forms import Form, FormField
from deskproof.guest.portal.journal import PortalJournal
from deskproof.guest.portal.server import LOOPBACK, serving
from deskproof.guest.portal.state import WORLD, Link, Page, Portal, Row, Section, Site, read_portal

ODD = "<script>\"&'</script>"
ODD_PAGE = Page(ODD, ODD, ((ODD, ODD),), (Section(ODD, (ODD,), (ODD,), (Row((ODD, ODD), f"/{ODD}"),)),))
FIELDS = (
    FormField(ODD),
    FormField("Café seats", "number", least=1, most=2000),
    FormField("Day", "date", required=False),
    FormField("Room", "choice", choices=("Hall", ODD)),
    FormField("Agreed", "tick"),
)
SOUND = {"f0": f" {ODD} ", "f1": "1,200", "f2": "Wed 3 March 2027", "f3": ODD, "f4": "yes"}
PAGES = {
    "/": Page("Front"),
    "/list": Page("List"),
    "/book": Page("Book", form=Form(ODD, ODD, FIELDS)),
    "/shaky": Page("Shaky", form=Form("Shaky", "Send", FIELDS, fails_once=True)),
}
PORTAL = Portal(
    (
        Site("odd.test", ODD, "#000000", {"/": ODD_PAGE}, (Link(ODD, f"/{ODD}"),)),
        Site("shop.test", "Shop", "#000000", PAGES, files={"/files/é 1.csv": "a,b\n"}, asks_consent=True),
    )
)


@contextmanager
def asking(guest):
    (guest / "portal").mkdir(exist_ok=True)
    (guest / WORLD).write_bytes(json.encode(World(FORMAT, "portal", {}, to_builtins(PORTAL))))
    with closing(PortalJournal(Folder(guest))) as journal, serving(PORTAL, journal) as port:

        def request(path, form=None, host="shop.test", cookie=""):
            with closing(HTTPConnection(LOOPBACK, port, timeout=30)) as connection:
                connection.request("GET" if form is None else "POST", path, form, {"Host": host, "Cookie": cookie})
                response = connection.getresponse()
                return response, response.read().decode()

        yield request


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    with asking(tmp_path_factory.mktemp("guest")) as request:
        yield request


def test_all_text_stays_text(ask):
    page = html.fromstring(ask("/", host="odd.test")[1])
    assert not page.xpath("//script")
    for tag in ("title", "h1", "h2", "p", "dt", "dd", "th", "td", "nav/a"):
        assert {one.text_content() for one in page.xpath(f"//{tag}")} == {ODD}
    assert page.xpath("//td/a/@href") == [f"/{ODD}"]


@pytest.mark.parametrize(("host", "path"), [("other.test", "/"), ("shop.test", "/none"), ("odd.test", "/list")])
def test_what_is_not_seeded_is_not_found(ask, host, path):
    assert ask(path, host=host)[0].status == 404


def test_a_file_is_an_attachment_under_its_name(ask):
    response, body = ask("/files/%C3%A9%201.csv")
    assert (response.headers.get_filename(), response.headers.get_content_type(), body) == (
        "é 1.csv",
        "text/csv",
        "a,b\n",
    )


@pytest.mark.parametrize(("cookie", "covered"), [("", True), ("noconsent=1", True), ("a=1; consent=necessary", False)])
def test_the_banner_covers_the_page_until_there_is_a_choice(ask, cookie, covered):
    page = html.fromstring(ask("/list?x=1", cookie=cookie)[1])
    assert bool(page.xpath("//*[@role='dialog']")) == bool(page.xpath("//*[@inert]//main")) == covered


@pytest.mark.parametrize(("cookie", "ticked"), [("", 3), ("consent=necessary.analytics", 1)])
def test_the_boxes_are_ticked_at_first_and_later_show_the_choice(ask, cookie, ticked):
    assert len(html.fromstring(ask("/cookie-settings", cookie=cookie)[1]).xpath("//input[@name][@checked]")) == ticked


@pytest.mark.parametrize(
    ("form", "kept"),
    [
        (
            "accept=all",
            ["consent=necessary.preferences.analytics.advertising", "_layout=1", "_stats_id=1", "_ads_id=1"],
        ),
        ("analytics=on&accept=ticked", ["consent=necessary.analytics", "_stats_id=1"]),
        ("accept=ticked", ["consent=necessary"]),
        ("analytics=on&accept=none", ["consent=necessary"]),
    ],
)
def test_a_choice_sets_its_cookies_deletes_the_others_and_leads_back(ask, form, kept):
    response, _ = ask("/cookie-settings?back=%2Flist", form)
    cookies = response.headers.get_all("Set-Cookie")
    assert len(cookies) == 4
    assert [one.partition(";")[0] for one in cookies if not one.endswith("Max-Age=0")] == kept
    assert (response.status, response.headers["Location"]) == (303, "/list")


def test_a_choice_leads_back_only_to_a_page_of_the_site(ask):
    assert ask("/cookie-settings?back=//odd.test/", "accept=all")[0].headers["Location"] == "/"


@pytest.mark.parametrize(
    ("host", "form"), [("shop.test", "accept=maybe"), ("shop.test", ""), ("odd.test", "accept=all")]
)
def test_a_form_that_the_site_does_not_have_sets_nothing(ask, host, form):
    response, _ = ask("/cookie-settings", form, host)
    assert (response.status, response.headers["Set-Cookie"]) == (400, None)


def test_each_choice_is_journaled_over_several_launches_and_nothing_else_is(tmp_path):
    for forms in (["accept=all", "accept=maybe"], ["analytics=on&other=on&accept=ticked", "accept=none"]):
        with asking(tmp_path) as ask:
            ask("/list")
            for form in forms:
                ask("/cookie-settings", form)
    assert [(entry.action, entry.args.get("accepted")) for entry in deskproof.inspect(tmp_path / "portal").entries] == [
        ("ready", None),
        ("consent", ["preferences", "analytics", "advertising"]),
        ("ready", None),
        ("consent", ["analytics"]),
        ("consent", []),
    ]


def test_a_choice_that_cannot_be_journaled_sets_no_cookie(tmp_path):
    with asking(tmp_path) as ask:
        (tmp_path / "portal" / "journal.jsonl").unlink()
        response, _ = ask("/cookie-settings", "accept=all")
    assert (response.status, response.headers["Set-Cookie"]) == (507, None)


def kept(text):
    return dict(html.fromstring(text).xpath("//main//form")[0].form_values())


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("f0", value) for value in (" ", "x" * 501)),
        *(("f1", value) for value in ("0", "2001", "1.5", "1,20", "ten", "1_0")),
        *(("f2", value) for value in ("3 March", "3/4/2027", "2027-02-30", "Mon 3 Mar 2027", ODD)),
        ("f3", ""),
        ("f4", ""),
    ],
)
def test_a_faulty_form_is_shown_again_with_a_message_at_the_field(ask, name, value):
    response, text = ask("/book", urlencode(SOUND | {name: value}))
    page = html.fromstring(text)
    assert (response.status, page.xpath("//*[@class='fault']/../@id")) == (422, [f"{name}-notes"])
    assert {"f4": ""} | kept(text) == SOUND | {name: value}
    assert not page.xpath("//script")
    assert "nothing yet" in ask("/book/sent")[1]


def test_a_submission_is_journaled_in_normal_form_and_listed(tmp_path):
    with asking(tmp_path) as ask:
        response, _ = ask("/book", urlencode(SOUND))
        assert (response.status, response.headers["Location"]) == (303, "/book/sent")
        cells = html.fromstring(ask("/book/sent")[1]).xpath("//td[2]/text()")
        assert "nothing yet" in ask("/shaky/sent")[1]
    _, entry = deskproof.inspect(tmp_path / "portal").entries
    assert cells == [value for _, value in entry.args["fields"]] == [ODD, "1200", "2027-03-03", ODD, "yes"]


def test_only_the_first_sound_submission_of_a_run_fails(tmp_path):
    with asking(tmp_path) as ask:
        assert ask("/shaky", "")[0].status == 422
        response, text = ask("/shaky", urlencode(SOUND))
        assert (response.status, kept(text), "Nothing was saved" in text) == (503, SOUND, True)
    for count in (1, 2):
        with asking(tmp_path) as ask:
            assert ask("/shaky", urlencode(SOUND))[0].status == 303
            assert f"Submission {count} has been saved" in ask("/shaky/sent")[1]


@pytest.mark.parametrize(
    "fields", [(), FIELDS[:1] * 2, (FormField("Room", "choice"),), (FormField("Seats", "number", least=2, most=1),)]
)
def test_a_site_takes_no_form_that_cannot_be_filled_in(fields):
    with pytest.raises(ValueError, match=r"needs|is empty"):
        Site("a.test", "A", "#000000", {"/": Page("A", form=Form("A", "Send", fields))})


def test_a_world_whose_link_is_no_address_is_refused(new_run):
    guest = new_run("WEB-01") / "guest"
    world = guest / "portal" / "world.json"
    world.write_bytes(world.read_bytes().replace(b'"to": "/handbook"', b'"to": "javascript:0"'))
    with pytest.raises(Damaged, match=r"portal/world\.json: Expected `str` matching"):
        read_portal(Folder(guest))
