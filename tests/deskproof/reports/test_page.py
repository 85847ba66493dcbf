import base64
import json

import pytest
from lxml import html

import deskproof
from deskproof.checkers.checks import Check
from deskproof.guest.trial.driver_records import Call
from deskproof.guest.trial.records import Fired, Window
from deskproof.reports.page import pictures, replay

OPEN = "document.querySelector('dialog').open"
PICTURE = "document.querySelector('.screen img')"


@pytest.fixture
def page(tmp_path):
    def write(*paths, **options):
        deskproof.report(*paths, html=tmp_path / "page.html", **options)
        return tmp_path / "page.html"

    return write


def screenshots(run):
    return json.loads((run / "guest/trial/record.json").read_bytes())["screenshots"]


def shown_picture(browser, run):
    """Its place among the run's screenshots."""
    data = base64.b64decode(browser.value(f"{PICTURE}.decode().then(() => {PICTURE}.src)").partition(",")[2])
    return [(run / "guest" / one["file"]).read_bytes() for one in screenshots(run)].index(data)


def test_the_charts_are_drawn_to_the_figures(tmp_path, write_trials, page, browser):
    write_trials(tmp_path / "new/a", "P" * 23 + "D" * 9 + "F" * 8, said="done")
    write_trials(tmp_path / "new/b", "P" * 8 + "F" * 32, agent="beta")
    write_trials(tmp_path / "new/c", "PP", condition="foreground")
    write_trials(tmp_path / "old", "P" * 40)
    browser.open(page(tmp_path / "new", baseline=tmp_path / "old"))

    def spans(selector):
        return browser.value(f"""
            [...document.querySelector('.rates tbody tr').querySelectorAll('{selector}')].flatMap((mark) => {{
                const box = mark.getBBox(), width = mark.ownerSVGElement.getBoundingClientRect().width;
                return [box.x / width, (box.x + box.width) / width];
            }})""")

    assert spans(".mark line") == pytest.approx([0.422, 0.715], abs=0.005)
    assert spans(".split rect") == pytest.approx([0, 0.575, 0.575, 0.8, 0.8, 1], abs=0.005)
    assert browser.texts(".rates tbody tr")[0] == "alpha · background 23/40 42–71% 23 9 8 8/40"
    assert browser.texts(".conditions tbody tr") == ["alpha 2/2 34–100% 23/40 42–71%"]
    assert browser.texts(".fired tbody tr")[0] == "focus_lost 9/40 0/40"
    assert "the first is better" in browser.texts(".gaps tbody tr")[0]
    assert browser.texts(".verdict")[0].startswith("A drop beyond noise: 40 instances paired, 17 worse")
    assert browser.faults() == []


def test_a_replay_sets_each_call_beside_what_landed_and_ends_on_the_checks(recorded, page, browser):
    browser.open(page(recorded))
    browser.click(".trials a")
    browser.wait_for(OPEN)
    claims = [text.partition(" token")[0] for text in browser.texts(".claimed")]
    assert claims == ["click refused: stale", "click confirmed", "click confirmed", "click unverifiable"]
    landed = [text.split()[0] for text in browser.texts(".landed")]
    assert landed == ["nothing", "nothing", "leave_note", "answer_unsaved"]
    assert any(text.startswith("focus_lost") and "Notes" in text for text in browser.texts(".firing > div"))
    (ending,) = browser.texts(".steps > :last-child[aria-current]")
    assert "pass nothing else changed (guard)" in ending
    assert "fail user undisturbed focus_lost fired" in ending
    assert browser.faults() == []


def test_the_slider_keys_steps_and_play_move_through_the_screenshots(recorded, page, browser):
    times = [one["t"] for one in screenshots(recorded)]
    browser.open(page(recorded), "#trial-1")
    assert shown_picture(browser, recorded) == len(times) - 1
    for t, expected in ((0, 0), (times[2] - 1, 1), (times[2], 2)):
        browser.value(
            f"var s = document.querySelector('.lanes input'); s.value = {t}; s.dispatchEvent(new Event('input'))"
        )
        assert shown_picture(browser, recorded) == expected
    browser.press("ArrowLeft", 37)
    assert shown_picture(browser, recorded) == 1
    browser.click(".steps > li")
    browser.press("ArrowDown", 40)
    assert browser.texts("[aria-current]") == browser.texts(".steps > li")[1:2]
    browser.click(".play")
    browser.wait_for(
        "document.querySelector('.ending[aria-current]') && document.querySelector('.play').innerText == 'Play'"
    )
    assert shown_picture(browser, recorded) == len(times) - 1
    assert browser.faults() == []


def test_next_follows_the_filter_and_a_closed_replay_opens_again(tmp_path, write_trials, page, browser):
    write_trials(tmp_path / "a", "FPFD")
    browser.open(page(tmp_path / "a"))

    def choose(name, value):
        browser.value(f"var f = document.getElementById('{name}'); f.value = '{value}'")
        browser.value("f.dispatchEvent(new Event('input', {bubbles: true}))")
        return browser.texts(".trials a")

    assert choose("search", "FOCUS ir-02") == ["IR-02 · seed 3"]
    choose("search", "")
    assert choose("outcome", "failed") == ["IR-02 · seed 0", "IR-02 · seed 2"]
    browser.click(".trials a")
    browser.wait_for(OPEN)
    browser.click("#next")
    browser.wait_for("document.getElementById('next').disabled")
    assert browser.texts("dialog h2") == ["IR-02 · seed 2 failed"]
    browser.click("#close")
    browser.wait_for(f"!{OPEN} && location.hash != '#trial-3'")
    browser.click("a[href='#trial-3']")
    browser.wait_for(OPEN)
    assert browser.faults() == []


def test_agents_text_stays_text(tmp_path, recorded, record_calls, write_trials, page, browser, hostile):
    record_calls(recorded, [Call(t=5, tool=hostile, arguments={hostile: hostile}, code=hostile, text=hostile)])
    (recorded / "guest/trial/output.txt").write_text(hostile, encoding="utf-8")
    write_trials(
        tmp_path / "z<img src=x>",
        "F",
        agent=hostile,
        driver=hostile,
        labels={hostile: hostile},
        notes=(hostile,),
        checks=(Check(hostile, "goal", "fail", hostile),),
        fired=(Fired(1, "focus_lost", hostile, Window(1, hostile, hostile)),),
    )
    write_trials(tmp_path / "old", "P", labels={hostile: "other"})
    path = page(tmp_path, baseline=tmp_path / "old")
    tree = html.parse(path)
    assert (len(tree.xpath("//script")), tree.xpath("//*[@onerror]")) == (1, [])
    for number, places in ((1, (".claimed b", "pre")), (2, (".check b", ".firing", "dd", ".notes li"))):
        browser.open(path, f"#trial-{number}")
        for place in places:
            texts = browser.value(f"[...document.querySelectorAll('dialog {place}')].map((one) => one.textContent)")
            assert any("</script></template><img src=x onerror=" in text and "\\u202e" in text for text in texts)
        assert (browser.value("document.title"), browser.faults()) == ("Deskproof: 2 trials", [])


def test_the_pages_policy_stops_a_script_that_is_not_its_own(recorded, page, browser):
    path = page(recorded)
    path.write_bytes(path.read_bytes().replace(b"<main>", b"<script>document.title = 'ran'</script><main>"))
    browser.open(path)
    assert browser.value("document.title") == "Deskproof: 1 trial"


@pytest.mark.parametrize(
    "name", ["trial.json", "guest/irtestapp/journal.jsonl", "guest/trial/calls.jsonl", "guest/trial/screens/0001.png"]
)
def test_a_replay_names_a_damaged_file_and_shows_the_rest(recorded, page, name):
    (recorded / name).write_text("damaged\n")
    tree = html.parse(page(recorded))
    assert name in tree.xpath("string(//template//*[@class='notes'])")
    assert tree.xpath("//template/img")
    assert tree.xpath("//li[@class='firing']")


def test_a_screenshot_that_links_out_of_the_run_is_not_put_in_the_page(tmp_path, recorded, page):
    (private := tmp_path / "private.png").write_bytes(b"\x89PNG\r\n\x1a\nprivate")
    (link := recorded / "guest/trial/screens/0001.png").unlink()
    link.symlink_to(private)
    text = page(recorded).read_bytes()
    assert (base64.b64encode(private.read_bytes()) in text, b"a symbolic link" in text) == (False, True)


def test_a_page_past_its_limits_keeps_both_ends_and_says_so(recorded, page, monkeypatch):
    shots = screenshots(recorded)
    monkeypatch.setattr(
        pictures, "BUDGET", sum((recorded / "guest" / shots[at]["file"]).stat().st_size for at in (0, -1))
    )
    monkeypatch.setattr(replay, "_MOST_STEPS", 4)
    tree = html.parse(page(recorded))
    assert [t for t, _ in json.loads(tree.xpath("string(//@data-frames)"))] == [shots[0]["t"], shots[-1]["t"]]
    notes = tree.xpath("string(//template//*[@class='notes'])")
    assert f"2 of {len(shots)} screenshots" in notes
    assert "the first and last 2 are" in notes
    assert len(tree.xpath("//ol/li")) == 5
