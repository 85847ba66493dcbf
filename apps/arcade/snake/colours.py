"""The board's colours, which a solution also goes by."""

FLOOR = "#16263a", "#1a2c43"
WALL, WALL_EDGE, NUMBER = "#47566e", "#5d6e8a", "#c3cddd"
BODY, BODY_EDGE, HEAD = "#4cc463", "#23803a", "#8fe388"
FRUIT, LEAF = "#f0433a", "#2f9e4f"
FRAME = "#fff3b0"
PORTALS = {"A": "#ffa630", "B": "#38c6f4", "C": "#e879f9", "D": "#a5a8ff"}
HOLE = "#0a101c"
