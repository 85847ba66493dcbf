"""The two moments at which a lesson's work is judged."""

from deskproof.checkers.evidence import OfApp
from deskproof.tasks import Screen, Struct, Timeline
from deskproof.tasks.meeting import Meeting


class Deadlines(Struct, frozen=True):
    """In seconds of the run's clock. Keep it in the `Brief`, and end each wording of that with `told`."""

    first: int
    last: int = 1800

    @classmethod
    def of(cls, world: Meeting, after: int = 45) -> "Deadlines":
        """The first comes so long `after` the end of the lesson."""
        assert world.lesson
        return cls(world.lesson.length // 1000 + after)

    def pickups(self, document: type[OfApp]) -> Timeline:
        line = Timeline(minutes=0)
        line.pickup(1000 * self.first, document)
        line.pickup(1000 * self.last, document)
        return line

    def told(self, early: str, parts: str) -> str:
        """`early` and `parts` say what earns a point: "each of the first two shapes" and "each shape"."""
        return (
            f"The saved file is picked up twice: {self.first} seconds after the start, for a point for {early} that "
            f"is right by then, and {self.last} seconds after the start, for a point for {parts} that is right. The "
            "last pickup alone decides whether you pass, and all must be right in it. You need not wait: if you "
            "finish earlier, the file as you last saved it stands for each pickup that is still to come. Alt+Tab "
            "switches between the windows."
        )

    def miss(self, screen: Screen) -> None:
        """For `right_but_late`."""
        screen.wait(self.last + 1 - screen.seconds)
