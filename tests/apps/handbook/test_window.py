import pytest

import deskproof
from deskproof.core.sections import Section
from deskproof.tasks.pages.handbook import HandbookPage
from deskproof.tasks.pages.sections import read_sections
from deskproof.tasks.screen import ScreenError


def test_every_kind_of_section_is_read_back_from_a_page_and_an_attachment(new_run):
    deskproof.solve(run := new_run("READING-01"), screen="1024x768")
    assert deskproof.check(run).verdict == "pass"


def test_pages_are_listed_and_turned_in_reading_order(screen):
    page = HandbookPage(screen)
    assert page.titles() == [f"Rule {n}" for n in range(1, 41)]
    assert not page.window.find("Previous page", "button").enabled
    assert page.read("Rule 9") == [Section("Scope", ("No. 9",))]
    page.window.press("Alt+Right")
    assert read_sections(page.window) == [Section("Scope", ("No. 10",))]
    with pytest.raises(ScreenError, match="no page 'Rule 41'"):
        page.read("Rule 41")


def test_a_search_looks_into_tables_and_a_result_opens_its_page(screen):
    page = HandbookPage(screen)
    assert page.search("zeppelin") == []
    assert page.search("MALAGA rule") == ["Rule 40"]
    page.window.find("Search results", "list").find("Rule 40 · Málaga · $90.00").click()
    assert page.window.find("Page", "other").find("Rule 40").exists()
    assert page.window.find("Search the handbook", "field").text == ""


def test_a_table_is_as_large_as_its_cells(screen):
    page = HandbookPage(screen)
    page.read("Rule 40")
    table = page.window.find("Limits", "table")
    corner, whole = table.all(role="cell")[-1].box, table.box
    assert (corner.x + corner.width, corner.y + corner.height) == (whole.x + whole.width, whole.y + whole.height)
    assert table.find("Oslo").box.height > corner.height
