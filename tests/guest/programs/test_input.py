"""Input at full speed, with `stop` straight after it. Each program also shows the world's date."""

import json
import socket
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import deskproof
from deskproof.checkers.formats import calc, chrome, gnucash
from deskproof.checkers.gnucash_changes import new_transactions

TEXT = "Émile <Zoë> aa 1100 Łódź 東"


def today(run):
    return json.loads((run / "guest/launch.json").read_text("utf-8"))["now"][:10]


def test_calc_gets_every_key_and_no_key_overtakes_a_shortcut(new_run, desktop, xdotool):
    run = new_run("CALC-01")
    deskproof.launch(run, env=desktop)
    for row in range(1, 5):
        xdotool(("ctrl+shift+F5", "ctrl+a"), f"H{2 * row}\n{row}1100\n")
    xdotool(f'{TEXT}\n=TEXT(TODAY();"YYYY-MM-DD")\n', ("ctrl+s",))
    deskproof.stop(run)
    cells = calc.read_path(*run.glob("guest/documents/*")).sheets["Budget"].cells
    typed = {at: cell.value for at, cell in cells.items() if at.startswith("H")}
    assert typed == {"H2": 11100, "H4": 21100, "H6": 31100, "H8": 41100, "H9": TEXT, "H10": today(run)}


def test_gnucash_gets_every_key_and_offers_the_day_of_its_book(new_run, desktop, xdotool, xclient):
    run = new_run("GNC-01")
    deskproof.launch(run, env=desktop)
    xdotool(f"\t1100\t{TEXT}")
    xclient.press("Shift+<")  # As pyautogui types it.
    xclient.display.sync()
    xdotool("\t\t5500\n", ("ctrl+s",))
    deskproof.stop(run)
    start, end = (gnucash.read_path(run / folder / "documents/accounts.gnucash") for folder in ("start", "guest"))
    (new,) = new_transactions(start, end)
    assert (new.date, new.num, new.description, abs(new.splits[0].value)) == (today(run), "1100", f"{TEXT}<", 5500)
    newest = date.fromisoformat(max(one.date for one in start.transactions.values()))
    assert newest <= date.fromisoformat(new.date) < newest + timedelta(days=14)


def test_chrome_gets_every_key_and_dates_its_history_by_the_world(new_run, desktop, xdotool):
    run = new_run("WEB-04")
    url = chrome.read_path(run / "start/chrome").tabs[0].url + "?1100"
    deskproof.launch(run, env=desktop)
    xdotool(("ctrl+l",), f"{url}\n", ("ctrl+d",), f"{TEXT}\n")
    deskproof.stop(run)
    assert [one.title for one in chrome.read_path(run / "guest/chrome").filed() if one.url == url] == [TEXT]
    with closing(sqlite3.connect(run / "guest/chrome/Default/History")) as history:
        day = "date(max(last_visit_time) / 1000000 - 11644473600, 'unixepoch')"
        assert history.execute(f"SELECT {day} FROM urls").fetchone() == (today(run),)


def test_the_relay_lets_no_other_process_onto_the_display(new_run, desktop):
    (launched,) = deskproof.launch(new_run("GNC-01"), env=desktop)
    variables = Path(f"/proc/{launched.pid}/environ").read_text().split("\0")
    number = int(float(next(one for one in variables if one.startswith("DISPLAY=")).partition(":")[2]))
    with socket.socket(socket.AF_UNIX) as stranger:
        stranger.settimeout(60)
        stranger.connect(f"\0/tmp/.X11-unix/X{number}")
        assert stranger.recv(1) == b""
