"""What the games of Harbour Arcade have in common. Each has a subclass that reads its board."""

from deskproof.tasks.picture import Picture
from deskproof.tasks.screen import Screen

_NEAR = 12
"""By how much red, green and blue may each differ within one colour."""


class ArcadePage:
    span: tuple[int, int]
    """The board's columns and rows."""

    def __init__(self, screen: Screen) -> None:
        self.screen, self.window = screen, screen.app("arcade")
        self.board = self.window.find("Game board").pinned()

    def points(self) -> int:
        return int(self.window.find("Score").names("label")[-1].partition("/")[0])

    def is_over(self) -> bool:
        return any(self.window.find(words, "label").exists() for words in ("You win", "Game over", "Time is up"))

    def wait_for(self, seconds: float) -> None:
        """Until the clock reads that."""
        self.screen.wait(seconds - self.screen.seconds)

    def press(self, *keys: str) -> None:
        self.board.press(*keys)

    def click(self, x: float, y: float) -> None:
        """In cells from the board's top left corner."""
        self.board.click((x / self.span[0], y / self.span[1]))

    def shows(self, picture: Picture, x: float, y: float, colour: str) -> bool:
        """Whether a picture of the board has a colour, such as `#f0433a`, at a place in cells."""
        found = picture.at(x / self.span[0], y / self.span[1])
        return all(abs(one - other) <= _NEAR for one, other in zip(found, bytes.fromhex(colour[1:]), strict=True))
