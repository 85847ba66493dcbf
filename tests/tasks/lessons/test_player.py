"""A small lesson from end to end. It is also the example to write one from."""

from contextlib import ExitStack
from string import ascii_letters, digits, punctuation
from types import ModuleType

import pytest

from deskproof.core.guest_folder import guest_of
from deskproof.core.language import speaking
from deskproof.fixtures import company
from deskproof.fixtures.lessons import Field, ProgramFrame, Recorder, box, typed_in
from deskproof.runs.seeding import Salt, instance, write_run
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks import About, Answer, Scenario, Screen, Struct, Timeline
from deskproof.tasks.pages.lesson import LessonPage
from deskproof.tasks.task import Task

FRAME = ProgramFrame("Sign - Drawing", ["Select", "Rectangle"])
NAME, FILL = FRAME.field(0), FRAME.field(1)


def a_sign(film):
    FRAME.draw(film)
    FRAME.label(film, NAME, "Name")
    FRAME.label(film, FILL, "Fill")
    film.say("We begin with a rectangle.", 2000)
    FRAME.press(film, "Rectangle")
    shape = film.show(box((100, 150, 1, 1), "#999999"))
    film.drag((100, 150), (400, 300), {shape: (100, 150, 300, 150)})
    film.put(NAME, "rect1")
    film.type(FILL, "#0b8d3a")
    film.change(shape, fill="#0b8d3a")
    film.hold()
    film.say("No, that is the wrong colour.")
    film.type(FILL, "#0b3d8a")
    film.change(shape, fill="#0b3d8a")
    film.hold()


class Brief(Struct, frozen=True):
    def text(self):
        return "Watch."


@pytest.fixture
def playing(tmp_path):
    def play(record, **options):
        def generate(rng):
            record(film := Recorder())
            (line := Timeline()).window(0, 600_000)
            world = film.meeting(firm := company(rng), firm.colleagues[0], "A sign")
            return Scenario(Brief(), Brief(), [world], Answer(0, 0, 2), line)

        module = ModuleType("learn_99")
        vars(module).update(TASK=About(("meeting",), timed=True, lesson=True, multilingual=True), generate=generate)
        write_run(made := instance(Task(module), 0, Salt(), options), run := tmp_path / "run")
        backend = stack.enter_context(shown_offscreen(guest_of(run)))
        return made.scenario.worlds[0], (screen := Screen(backend)), LessonPage(screen)

    with ExitStack() as stack:
        yield play


def test_a_solution_reads_from_the_pixels_what_fits_reads_from_the_script(playing):
    world, _, page = playing(a_sign, playback="once")
    held = [one for one in typed_in(world, [NAME, FILL]) if one[1][1]]
    assert held == [
        ("We begin with a rectangle.", ("rect1", "#0b8d3a")),
        ("No, that is the wrong colour.", ("rect1", "#0b3d8a")),
    ]
    assert [one for one in page.readings([NAME, FILL]) if one[1][1]] == held
    assert not page.window.find("Pause").exists()


def test_the_tree_has_the_caption_and_none_of_the_picture(playing):
    _, screen, page = playing(a_sign)
    screen.wait(7)
    assert page.look().colour(250, 200) == "#0b8d3a"
    assert "We begin with a rectangle." in page.window.names()
    assert not [name for name in page.window.names() if "0b8d3a" in name or "rect1" in name or name == "Fill"]


@pytest.mark.parametrize(
    ("size", "align", "ground", "ink"), [(22, "left", "#ffffff", "#1c2026"), (18, "right", "#203040", "#ffd000")]
)
def test_every_printable_letter_is_read(playing, size, align, ground, ink):
    texts = [
        digits + ascii_letters,
        punctuation,
        "=IF(B2>=10,ROUND($C$2*(1-D1),2),0.5)",
        "Il1| O0o ,.;: rn m",
        ".",
        "-",
    ]
    fields = [Field((7 + row, 20 + 41 * row, 900, 32), size, align) for row in range(len(texts))]

    def record(film):
        film.show(box((0, 0, 960, 540), ground))
        for field, text in zip(fields, texts, strict=True):
            film.put(field, text, ink)
        film.hold()

    assert list(map(playing(record)[2].look().text, fields)) == texts


def test_a_text_in_another_script_is_read_among_those_that_it_may_be(playing):
    names = ["Nadia Müller", "Nadia Muller", "杜俊杰", "杜俊", "林俊杰"]
    fields = [Field((20, 20 + 40 * row, 300, 32)) for row in range(len(names) + 1)]

    def record(film):
        film.show(box((0, 0, 960, 540), "#ffffff"))
        for field, text in zip(fields, [*names, "Somebody else"], strict=True):
            film.put(field, text)
        film.hold()

    with speaking("zh"):
        frame = playing(record, language="zh")[2].look()
        assert [frame.text(field, names) for field in fields] == [*names, "\ufffd"]


def test_a_paused_lesson_stands_while_the_clock_goes_on_and_a_seek_shows_the_frame_of_that_time(playing):
    world, screen, page = playing(a_sign)
    time = page.window.find("Time in the lesson")
    screen.wait(7)
    page.window.press("Space")
    paused = page.look()
    screen.wait(60)
    assert (page.look().picture, time.names("label")) == (paused.picture, ["0:07 / 0:14"])
    page.window.find("Seek bar").click((0.9, 0.5))
    assert page.look().text(FILL) == "#0b3d8a"
    page.window.find("Back 5 s").click()
    assert page.look().text(FILL) == "#0b8d3a"
    page.window.find("Play").click()
    screen.wait(world.lesson.length / 1000)
    assert page.look().caption == "The lesson has ended."
    assert page.look().text(FILL) == ""
    page.window.find("Play").click()
    assert time.names("label") == ["0:00 / 0:14"]


def test_a_lesson_that_plays_once_takes_no_input(playing):
    _, screen, page = playing(a_sign, playback="once")
    screen.wait(7)
    page.window.press("Space", "Ctrl+Left")
    page.window.find("Progress of the lesson").click((0.1, 0.5))
    assert not screen.backend.shown["meeting"].store.state.playhead


def test_a_value_that_could_not_be_read_is_refused_when_it_is_written():
    with pytest.raises(ValueError, match="room for 10 letters"):
        Recorder().put(FILL, "12345678901")
    with pytest.raises(ValueError, match="too small"):
        Recorder().put(Field((0, 0, 200, 20), 12), "1")
