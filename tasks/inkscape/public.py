"""What the authors of tasks in Inkscape may rely on, by the module below `deskproof.` that holds it."""

PUBLIC = {
    "checkers.formats.inkscape": "Drawing Shape read_path",
    "fixtures.inkscape.writer": "drawing",
    "checkers.inkscape": "LEVELS PIXELS Figure drawn no_more_than stacked",
    "tasks.pages.inkscape": "DrawingPage",
}
