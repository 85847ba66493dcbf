"""The board's colours and places, which a solution also goes by."""

TRAY, SLOT, NEXT = "#1c2430", "#364356", "#ffd166"
GROUND, GROUT = ("#d9c7a0", "#d2bf96"), "#b9a57b"
ROCK, ROCK_SHADE, ROCK_LIGHT = "#857f7a", "#5d5854", "#a7a19b"
TANK, DRAIN, GRATE = "#1d6fc4", "#2a7d4f", "#10331f"
PIPE_EDGE, PIPE, PIPE_SHINE, BORE = "#2b313a", "#8d99a8", "#d3dae3", "#161b22"
WATER, LEAK = "#3cc3ff", "#c92a2a"

TRAY_ROWS = 1
"""The queue lies above the cells."""
SLOT_SIZE = 0.7


def slot(place: int) -> tuple[float, float]:
    """The middle of a piece in the queue."""
    return 1.55 + 0.84 * place + (0.2 if place else 0), 0.46
