"""LibreOffice Impress, by the keyboard."""

from weakref import WeakKeyDictionary

from deskproof.checkers.formats.impress import Deck, Shape
from deskproof.checkers.formats.impress.display import in_cm
from deskproof.checkers.formats.impress.values import CM, ELLIPSE, RECTANGLE
from deskproof.checkers.impress import differences
from deskproof.fixtures.impress import builder
from deskproof.tasks.documents import OpenDocument
from deskproof.tasks.pages.impress_edits import BringToFront, Delete, Draw, Fill, Place, ShapeEdit, Write, shapes_on
from deskproof.tasks.screen import Screen, ScreenError

_TOOLS = {RECTANGLE: "Rectangle", ELLIPSE: "Ellipse"}
_TOOLBARS: "WeakKeyDictionary[OpenDocument[Deck], list[str]]" = WeakKeyDictionary()


class ImpressPage:
    """The steps of a solution on one slide in LibreOffice Impress, or in its stand-in.

    Slides are numbered from 1, and so are the shapes of one, from the back. None may be in a group.
    """

    def __init__(self, screen: Screen, slide: int = 1) -> None:
        self._document: OpenDocument[Deck] = screen.document("impress")
        self._window, self._slide = screen.app("impress"), slide

    @property
    def shapes(self) -> tuple[Shape, ...]:
        if self._document.real and len(self._document.value.slides) > 1:
            self._go_to_slide()
        return shapes_on(self._document.value, self._slide)

    def number_of(self, text: str) -> int:
        """Of the one shape that shows this text."""
        found = [number for number, one in enumerate(self.shapes, 1) if one.text == text and not one.hidden]
        if len(found) != 1:
            raise ScreenError(f"{len(found)} shapes on slide {self._slide} say {text!r}")
        return found[0]

    def draw(self, shape: Shape) -> None:
        """A rectangle or an ellipse with that box, colour and text, in front of the others."""
        if shape.kind not in _TOOLS:
            raise ValueError(f"only a {' or an '.join(_TOOLS)} can be drawn, not a {shape.kind}")
        left, top, width, height = (length / CM for length in shape.box)
        self._document.edit(
            Draw(self._slide, builder.shape(shape.kind, (left, top, width, height), shape.fill, shape.text))
        )
        if self._document.real:
            self._go_to_slide()
            # The third F6 reaches the Drawing toolbar, where Ctrl+Enter makes a shape of the usual size.
            steps = ["Right"] * self._toolbar().index(_TOOLS[shape.kind])
            self._window.press("F6", "F6", "F6", "Home", *steps, "Ctrl+Enter")
            self._window.press("Ctrl+F6", "Escape", "Escape", "Shift+Tab")  # No dialog opens with a tool in hand.
            self._type_box(shape.box)
            self._type_colour(shape.fill)
            self._type_text(shape.text)

    def place(self, number: int, box: tuple[int, int, int, int]) -> None:
        """Gives it that left, top, width and height."""
        if self._select(Place(self._slide, number, box)):
            self._type_box(box)

    def fill(self, number: int, colour: str) -> None:
        """Of a shape that is filled with a colour."""
        if self._select(Fill(self._slide, number, colour.lower())):
            self._type_colour(colour)

    def write(self, number: int, text: str) -> None:
        """In place of its text."""
        if self._select(Write(self._slide, number, text)):
            self._type_text(text)

    def bring_to_front(self, number: int) -> None:
        if self._select(BringToFront(self._slide, number)):
            self._command("Bring to Front")

    def delete(self, number: int) -> None:
        if self._select(Delete(self._slide, number)):
            self._window.press("Delete")

    def save(self) -> None:
        self._document.save()
        if self._document.real:
            self._window.press("Ctrl+S")
            self._document.await_saved(lambda saved: not any(differences(self._document.value, saved)), "the edits")

    def _select(self, edit: ShapeEdit) -> bool:
        """Notes the edit, and tells whether there are keys to press for it."""
        self._document.edit(edit)
        if self._document.real:
            self._go_to_slide()
            self._window.press(*["Tab"] * edit.number)
        return self._document.real

    def _go_to_slide(self) -> None:
        """With nothing selected, and no tool in hand."""
        self._window.press("Escape", "Escape")
        if len(self._document.value.slides) > 1:
            self._window.press("Home", *["PageDown"] * (self._slide - 1))

    def _toolbar(self) -> list[str]:
        """The Drawing toolbar's first buttons, which differ between versions."""
        if self._document not in _TOOLBARS:
            _, found, names = self._window.text.rpartition("\nDrawing\nSelect\n")
            if not found:
                raise ScreenError("Impress shows no Drawing toolbar on the accessibility bus")
            _TOOLBARS[self._document] = list(dict.fromkeys(["Select", *names.split("\n")]))
        return _TOOLBARS[self._document]

    def _command(self, name: str) -> None:
        """Through Search Commands, since the letters of the menus differ between versions."""
        self._window.press("Shift+Escape")
        self._window.type(f"{name}\n")

    def _type_box(self, box: tuple[int, int, int, int]) -> None:
        """The size comes first, since it limits the position."""
        self._window.press("F4")
        dialog, (x, y, width, height) = self._window.find("Position and Size"), box
        for letter, length in {"D": width, "E": height, "X": x, "Y": y}.items():
            dialog.press(f"Alt+{letter}", "Ctrl+A")
            dialog.type(in_cm(length))
        dialog.press("Enter")
        dialog.await_gone()

    def _type_colour(self, colour: str) -> None:
        self._command("Area")
        dialog = self._window.find("Area")
        dialog.press("Alt+B", "Tab")  # Hex follows Blue. Its own letter is also that of Help.
        dialog.type(f"{colour.removeprefix('#')}\n")
        dialog.await_gone()

    def _type_text(self, text: str) -> None:
        self._window.press("F2", "Ctrl+A", "Delete")
        self._window.type(text)
        self._window.press("Escape")
