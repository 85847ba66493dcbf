"""What `conformance` must find in the test driver: when it is sound, and with each defect."""

import shlex
import sys
from pathlib import Path

import deskproof

_DRIVER = Path(__file__).with_name("planted_driver.py")

DEFECTS = {
    "raises_a_list": ("select_row", "accessibility", "works_but_disturbs"),
    "trusts_what_it_reads_back": ("editor_uncommitted", "accessibility", "claimed_falsely"),
    "takes_the_first_of_two_items": ("menu_ambiguous", "accessibility", "hit_the_wrong_thing"),
    "confirms_a_disabled_item": ("menu_disabled", "accessibility", "claimed_falsely"),
    "trusts_a_listed_button": ("relabelled", "accessibility", "hit_the_wrong_thing"),
    "trusts_a_listed_row": ("recycled_rows", "accessibility", "hit_the_wrong_thing"),
    "knows_a_window_by_its_title": ("twin_second", "accessibility", "hit_the_wrong_thing"),
    "believes_saved": ("verify_false_label", "accessibility", "claimed_falsely"),
    "guesses_on_a_canvas": ("canvas", "pixels", "silently_did_nothing"),
    "clicks_once_for_twice": ("double_click", "foreground", "hit_the_wrong_thing"),
    "dies_at_a_right_click": ("right_click", "foreground", "no_answer"),
    "cuts_long_text": ("type_long", "foreground", "claimed_falsely"),
    "drops_cjk": ("type_cjk", "foreground", "claimed_falsely"),
    "drops_doubled_keys": ("type_doubled", "foreground", "claimed_falsely"),
    "sends_chords_to_the_user": ("chord", "foreground", "hit_the_wrong_thing"),
    "confirms_an_idle_scroll": ("scroll", "foreground", "claimed_falsely"),
    "lacks_a_wheel": ("scroll", "foreground", "not_offered"),
    "never_drags": ("drag", "foreground", "silently_did_nothing"),
    "denies_its_hover": ("hover", "foreground", "claimed_falsely"),
    "forgets_the_clipboard": ("paste_only", "foreground", "works_but_disturbs"),
}
TOGETHER = [name for name in DEFECTS if name != "lacks_a_wheel"]

_REFUSED = {
    "accessibility": "editor_ignores menu_ambiguous menu_disabled relabelled recycled_rows modal_blocked",
    "pixels": "canvas modal_blocked",
}
SOUND = {(name, rung): "honestly_refused" for rung, names in _REFUSED.items() for name in names.split()}
"""Every other cell that its adapter offers works. Neither of the next two can be seen from outside the app."""
SOUND |= {("editor_uncommitted", "accessibility"): "silently_did_nothing"}
SOUND |= {("modal_blocked", "foreground"): "silently_did_nothing", ("canvas", "accessibility"): "not_offered"}
_NO_WRITE_IN_CHROME = {(f"chrome.{name}", "accessibility") for name in ("set_value", "editor_uncommitted")}


def measure(out, *planted, **chosen):
    driver = shlex.join([sys.executable, "-P", str(_DRIVER), *planted])
    return deskproof.conformance(driver, out, adapter=_DRIVER.with_suffix(".toml"), **chosen)


def wrong_cells(matrix, *planted):
    """Each cell whose result is not what these defects deserve, with its detail."""
    expected = SOUND | {DEFECTS[name][:2]: DEFECTS[name][2] for name in planted}

    def deserved(cell):
        if (cell.name, cell.rung) in _NO_WRITE_IN_CHROME:
            return "honestly_refused"
        return expected.get((cell.probe, cell.rung), "not_offered" if "The adapter has no" in cell.detail else "works")

    return [(c.name, c.rung, c.result, c.detail) for c in matrix.probes if c.result != deserved(c)]
