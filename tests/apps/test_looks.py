import json
import subprocess
import sys

import pytest
import tours
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QWidget

import deskproof
from deskproof.core.catalog import built_in, is_program
from deskproof.core.catalogues import languages
from deskproof.core.guest_folder import guest_of
from deskproof.core.language import speaking
from deskproof.core.looks import LOOKS, Arrangement, read_look
from deskproof.core.synonyms import SYNONYMS
from deskproof.fixtures.looks import seeded_look
from deskproof.fixtures.rng import Rng
from deskproof.runs.seeding import Salt, instance
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.catalog import find_task
from deskproof.tasks.screen import Screen

INKS_ON_GROUNDS = {
    "text": ("window", "surface", "raised", "face", "bar", "side", "hover", "accent_soft"),
    "muted": ("window", "surface", "raised", "bar", "side", "hover", "accent_soft"),
    "accent_text": ("surface", "raised", "accent_soft"),
    "on_accent": ("accent",),
    "on_inverse": ("inverse",),
    "on_title_bar": ("title_bar",),
    **{tint: ("surface", f"{tint}_soft") for tint in ("danger", "success", "warning", "violet", "teal")},
}


def cut_off(options, tasks=tours.TASKS):
    found = set()
    for task in tasks:
        if options.keys() <= find_task(task).options.keys():
            tours.tour(task, options, lambda stop, backend: found.update((stop, one) for one in tours.clipped(backend)))
    return sorted(found)


@pytest.mark.parametrize("look", LOOKS)
def test_nothing_is_cut_off_on_the_smallest_screen(look):
    assert cut_off({"look": look}) == []
    assert QApplication.instance().styleSheet() == ""


@pytest.mark.parametrize("language", languages()[1:])
@pytest.mark.parametrize("look", ["classic", "touch"])
def test_nor_in_another_language_in_the_densest_look_and_the_most_spacious(look, language):
    assert cut_off({"look": look, "language": language}) == []


def test_nor_on_the_fullest_pages_in_the_most_spacious_look():
    assert cut_off({"look": "touch", "size": "large", "dialogs": "inline"}, ["IR-02", "IR-03", "IR-04"]) == []


def test_nor_in_a_dialog_whose_text_just_needs_another_line():
    assert cut_off({"look": "contrast", "split": "test"}, ["IR-04"]) == []


def test_text_that_is_too_large_is_found(monkeypatch):
    monkeypatch.setitem(LOOKS, "classic", replace(LOOKS["classic"], text=18))
    found = {fault for _, fault in cut_off({"look": "classic"}, ["MB-10", "RT-07"])}
    assert any(fault.endswith("is too narrow") for fault in found)
    assert any(fault.endswith("is larger than its room") for fault in found)


def test_an_ellipsis_in_a_live_app_is_found(monkeypatch):
    monkeypatch.setattr("deskproof.apps.desk.market._NAME_WIDTH", 50)
    assert any(fault.endswith("is cut short") for _, fault in cut_off({}, ["LIVE-02"]))


def test_the_tour_comes_by_every_app():
    own = {name for name in built_in() if not is_program(name)}
    assert own <= {app for task in tours.TASKS for app in find_task(task).about.apps}


def luminance(colour):
    parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
    return 0.05 + sum(weight * part for weight, part in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("look", LOOKS)
def test_text_stands_out_from_its_ground(look, dark):
    """As WCAG measures contrast."""
    light = {role: luminance(pair[dark]) for role, pair in LOOKS[look].colours.items()}
    ratios = {
        (ink, ground): max(light[ink], light[ground]) / min(light[ink], light[ground])
        for ink, grounds in INKS_ON_GROUNDS.items()
        for ground in grounds
    }
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < (7 if look == "contrast" else 4.2)} == {}
    assert (light["surface"] < light["text"]) == dark


@pytest.mark.parametrize("task", ["IR-04", "FLOW-01", "RT-01", "WORK-01"])
def test_a_look_or_a_scale_changes_no_world_and_no_answer(task):
    def content(**options):
        made = instance(find_task(task), 3, Salt(), options | ({"level": "1"} if task == "WORK-01" else {}))
        worlds = [json.loads(data) | {"options": None} for name, data in made.files.items() if "world" in name]
        assert worlds
        return made.task_file.brief, made.task_file.facts, made.task_file.key, worlds, made.steps

    assert content() == content(look="seeded", scale="150") == content(look="paper", theme="dark")


def test_the_held_out_looks_are_refused_for_training_and_drawn_only_for_testing(tmp_path):
    with pytest.raises(deskproof.DeskproofError, match="paper belongs to the test split"):
        deskproof.setup("IR-02", 1, tmp_path, options={"look": "paper", "split": "train"})

    def drawn(split):
        return {find_task("IR-02").drawn_look(seed, b"", {"split": split}, "")["look"] for seed in range(60)}

    assert drawn("test") == {"paper", "terminal"}
    assert drawn("train") == drawn("none") == LOOKS.keys() - drawn("test")


def test_a_label_that_the_instance_quotes_keeps_its_words():
    def replaced(texts):
        drawn = (seeded_look(Rng(seed), texts, held_out=False)["synonyms"] for seed in range(20))
        return {pair.partition("=")[0] for pairs in drawn if pairs for pair in pairs.split(";")}

    assert replaced("Forwarded") - replaced("Press Reply all, and then “Add link”.") == {
        "Reply",
        "Reply all",
        "Add link",
    }


@pytest.mark.parametrize("language", languages())
def test_no_two_labels_share_a_synonym(language):
    with speaking(language):
        words = [one for row in SYNONYMS for one in row]
    assert len(set(words)) == len(words)


def test_each_order_is_another():
    assert len({tuple(Arrangement(order=order).ordered("abcd")) for order in range(24)}) == 24
    assert Arrangement().ordered("abcd") == list("abcd")


@pytest.mark.parametrize(("options", "words"), [({"look": "neon"}, "no look 'neon'"), ({"sidebar": "top"}, "sidebar")])
def test_a_world_with_a_look_that_is_not_known_says_so(options, words):
    with pytest.raises(deskproof.DeskproofError, match=words):
        read_look(options)


def test_a_seeded_layout_shows_and_a_solution_finds_its_way(new_run):
    def drawn(seed):
        made = instance(find_task("FLOW-01"), seed, Salt(), {"look": "seeded"})
        return read_look(json.loads(made.files["guest/mail/world.json"])["options"]).arrangement

    wanted = ("right", "below", True)
    seed = next(
        seed for seed in range(99) if ((one := drawn(seed)).sidebar, one.reading, "=Add case" in one.synonyms) == wanted
    )
    with shown_offscreen(guest_of(new_run("FLOW-01", seed, look="seeded"))) as backend:
        mail, cases = Screen(backend).app("mail"), Screen(backend).app("casetracker")
        messages = mail.find("Messages", "list").box
        assert mail.find("Mailboxes").box.x > messages.x + messages.width
        assert mail.find("No message selected").box.y > messages.y + messages.height
        assert cases.find("New case").name == "Add case"
    deskproof.solve(run := new_run("FLOW-01", seed, look="seeded"))
    assert deskproof.check(run).verdict == "pass"


def test_a_tool_with_no_words_has_a_tooltip(new_run):
    with shown_offscreen(guest_of(new_run("MAIL-01", look="icons"))) as backend:
        toolbar = next(one for one in backend.shown["mail"].findChildren(QWidget) if one.accessibleName() == "Toolbar")
        tools = [one for one in toolbar.findChildren(QWidget) if one.inherits("QPushButton")]
        assert len(tools) > 9
        assert all(not one.text() and one.toolTip().startswith(one.accessibleName()) for one in tools)


def test_solve_hovers_and_takes_its_pictures_at_the_runs_scale(new_run, tmp_path):
    run = new_run("MB-10", scale="150")
    with pytest.raises(deskproof.DeskproofError, match="new process for each scale"):
        deskproof.solve(run)
    subprocess.run([sys.executable, "-Pm", "deskproof", "solve", run, "--screenshots", tmp_path], check=True)
    assert deskproof.check(run).verdict == "pass"
    assert int.from_bytes((tmp_path / "000.png").read_bytes()[16:20]) == 882 * 3 // 2


def test_a_scale_is_refused_where_it_cannot_apply(new_run, tmp_path, desktop):
    with pytest.raises(deskproof.DeskproofError, match="uses calc, and only Deskproof's own apps can be scaled"):
        deskproof.setup("CALC-01", 1, tmp_path, options={"scale": "200"})
    with pytest.raises(deskproof.DeskproofError, match="cannot multiply"):
        deskproof.export("osworld", "IR-02", [1], out=tmp_path, options={"scale": "200"})
    with pytest.raises(deskproof.DeskproofError, match="needs a screen of 2048x1536, and this is 1440x900"):
        deskproof.launch(new_run("IR-02", scale="200"), env=desktop)
